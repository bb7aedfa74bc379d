package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func page(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(repository(t), name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// pages names every page of the manual, from the repository's root.
func pages(t *testing.T) []string {
	names, err := fs.Glob(os.DirFS(repository(t)), "docs/*.md")
	if err != nil || len(names) == 0 {
		t.Fatalf("no pages in docs: %v", err)
	}
	return append(names, "README.md", "CONTRIBUTING.md", "CHANGELOG.md")
}

func fences(language string) *regexp.Regexp {
	return regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
}

// TestConsoleSessions runs each command that the pages show, and compares what
// a terminal would get.
func TestConsoleSessions(t *testing.T) {
	commands := 0
	for _, name := range pages(t) {
		text := page(t, name)
		got := fences("console").ReplaceAllStringFunc(text, func(session string) string {
			rerun := "```console\n"
			for line := range strings.Lines(session) {
				if words, ok := strings.CutPrefix(line, "$ "); ok {
					args := strings.Fields(strings.Replace(words, "go run ./cmd/sudoku", "sudoku", 1))
					cmd := command(t, args[0], args[1:]...)
					cmd.Dir = repository(t)
					output, _ := cmd.CombinedOutput()
					rerun, commands = rerun+line+string(output), commands+1
				}
			}
			return rerun + "```"
		})
		if got == text {
			continue
		}
		if !*update {
			t.Errorf("%s does not show what its commands print; run this test with -update and read the difference", name)
		} else if err := os.WriteFile(filepath.Join(repository(t), name), []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if commands == 0 {
		t.Error("no commands")
	}
}

func TestFormatExamplesAreTheClassicBoard(t *testing.T) {
	examples := 0
	for _, section := range strings.Split(page(t, "docs/formats.md"), "\n## ")[1:] {
		format, _, _ := strings.Cut(section, "\n")
		if format != strings.ToLower(format) {
			format = "" // a topic, whose examples may be in any format
		}
		for _, example := range fences("text").FindAllStringSubmatch(section, -1) {
			examples++
			cmd := command(t, "sudoku", "check", "--all", "--output", "json", "--verbose")
			cmd.Stdin = strings.NewReader(example[1])
			output, err := cmd.CombinedOutput()
			text := string(output)
			if err != nil || strings.Count(text, classic) != strings.Count(text, `"type":"board"`) || !strings.Contains(text, "format: "+format) {
				t.Errorf("%s\ngave %v\n%s", example[1], err, text)
			}
		}
	}
	if examples == 0 {
		t.Error("no examples")
	}
}

// The command's page must at least point to every command and flag, and no page may name a flag that is gone.
func TestEveryFlagIsDocumented(t *testing.T) {
	flagName := regexp.MustCompile(`--[a-z][a-z-]*`)
	index := page(t, "docs/command.md")
	listed := flagName.FindAllString(index, -1)
	known := map[string]bool{"--help": true, "--version": true}
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(index, "sudoku "+cmd.Name()) {
			t.Errorf("%s is not in docs/command.md", cmd.Name())
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			known["--"+flag.Name] = true
			if !slices.Contains(listed, "--"+flag.Name) {
				t.Errorf("%s --%s is not in docs/command.md", cmd.Name(), flag.Name)
			}
		})
	}
	for _, name := range pages(t) {
		if name == "CONTRIBUTING.md" || name == "docs/performance.md" {
			continue // these have the benchmark's flags
		}
		for _, flag := range flagName.FindAllString(otherPrograms.ReplaceAllString(page(t, name), ""), -1) {
			if !known[flag] {
				t.Errorf("%s names %s, which no command has", name, flag)
			}
		}
	}
}

var otherPrograms = regexp.MustCompile(`(?i).*\bcurl\b.*|.*(GNU |\n)parallel .*`)

func TestLibraryExampleRuns(t *testing.T) {
	example := fences("go").FindStringSubmatch(page(t, "README.md"))[1]
	program := filepath.Join(t.TempDir(), "main.go")
	source := fmt.Sprintf("package main\nimport (\"fmt\"; \"log\"; %q)\nfunc main() {\n%s}\n", "example.com/sudoku", example)
	if err := os.WriteFile(program, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "go", "run", program).CombinedOutput()
	for _, comment := range regexp.MustCompile(`Println.* // (.*?)( \.\.\.)?\n`).FindAllStringSubmatch(example, -1) {
		if err != nil || !strings.Contains(string(output), comment[1]+"\n") {
			t.Errorf("want %q; got %v\n%s", comment[1], err, output)
		}
	}
}

// TestConsoleSessions runs the game.
func TestGuideShowsTheGameAsItIs(t *testing.T) {
	if shown := fences("go").FindStringSubmatch(page(t, "docs/library.md"))[1]; shown != page(t, "examples/game/main.go") {
		t.Errorf("docs/library.md differs from examples/game/main.go:\n%s", shown)
	}
}
