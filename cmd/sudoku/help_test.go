package main

import (
	"io"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/spf13/pflag"
)

func TestHelpListsEachFlagOnce(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		_, usage, _ := strings.Cut(strings.ToLower(cmd.UsageString()), "flags:\n")
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if n := strings.Count(usage, "    --"+flag.Name+" ") + strings.Count(usage, ", --"+flag.Name+" "); n != 1 {
				t.Errorf("the help of %s lists --%s %d times", cmd.Name(), flag.Name, n)
			}
		})
	}
}

func TestFlagGroupsNameFlagsOfCheck(t *testing.T) {
	for _, group := range flagGroups {
		for name := range strings.FieldsSeq(group.names) {
			if newCheckCommand().Flags().Lookup(name) == nil {
				t.Errorf("%s has --%s, which check lacks", group.title, name)
			}
		}
	}
}

func TestTerminalIsToldThatValidIsNotSolvable(t *testing.T) {
	const hint = "--require solvable"
	for args, want := range map[string]bool{
		classic:                       true,
		"-q " + classic:               false,
		"-o json " + classic:          false,
		"--require unique " + classic: false,
		classic + " " + classic:       false,
		classic + "," + solution:      false,
		solution:                      false,
		"536" + classic[3:]:           false,
	} {
		terminal, tty, err := pty.Open()
		if err != nil {
			t.Skip("no pseudo-terminal:", err)
		}
		cmd := command(t, "sudoku", strings.Fields("check "+args)...)
		cmd.Stdout = tty
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		tty.Close()
		screen, _ := io.ReadAll(terminal)
		_ = cmd.Wait()
		terminal.Close()
		if text := string(screen); strings.Contains(text, hint) != want || !strings.Contains(text, "board") {
			t.Errorf("check %s: want a hint: %v; got\n%s", args, want, text)
		}
	}
	if piped, err := command(t, "sudoku", "check", classic).Output(); err != nil || strings.Contains(string(piped), hint) {
		t.Errorf("a pipe got %v\n%s", err, piped)
	}
}
