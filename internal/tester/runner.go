package tester

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/sudoku/internal/tester/suite"
)

// A runner loads a file and calls its function. Its arguments are a file of
// boards, a file for its messages, the form of the cells, the file to load, and
// the names to look for. The standard streams are left to the loaded code.
//
// A message is a line with a word and perhaps a text:
//
//	error TEXT     the file cannot be tested
//	missing        it has no such function
//	note TEXT      a statement failed while the file was loaded
//	type T         in Go, the type of a board
//	quote Q        in Go, the quotation mark of a cell; none for numbers
//	ready NAME     the function was found; one of the following comes for each board
//	true, false, crash TEXT, not-boolean TEXT
//	fatal TEXT     a crash that ends the run: filling the stack for every board takes too long
//
//go:embed runners
var runners embed.FS

// A language makes a file ready to run in dir, and returns the runner's command.
type language func(ctx context.Context, dir, path string, names []string) ([]string, error)

var languages = map[string]language{".py": python, ".js": javaScript, ".mjs": javaScript, ".cjs": javaScript, ".go": buildGo}

func languageOf(path string) language { return languages[strings.ToLower(filepath.Ext(path))] }

func python(_ context.Context, dir, _ string, _ []string) ([]string, error) {
	return interpret(dir, "runner.py", pythons, "-B")
}

func javaScript(_ context.Context, dir, _ string, _ []string) ([]string, error) {
	return interpret(dir, "runner.cjs", []string{"node", "nodejs"}, "--experimental-vm-modules", "--no-warnings")
}

func interpret(dir, runner string, programs []string, flags ...string) ([]string, error) {
	program, err := findProgram(programs...)
	if err != nil {
		return nil, err
	}
	script := filepath.Join(dir, runner)
	return slices.Concat([]string{program}, flags, []string{script}), copyRunner(runner, script)
}

func findProgram(names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("it needs %s, which is not on the PATH", names[0])
}

func copyRunner(name, to string) error {
	text, err := runners.ReadFile("runners/" + name)
	return errors.Join(err, os.WriteFile(to, text, 0o600))
}

// functions returns the plain names to look for.
func (o Options) functions() []string {
	if o.Function != "" {
		return []string{o.Function}
	}
	return []string{"isValidSudoku", "is_valid_sudoku", "IsValidSudoku"}
}

var errNoFunction = errors.New("no function")

func (o Options) noFunction() error {
	if o.Function != "" {
		return fmt.Errorf("it has no function %s", o.Function)
	}
	return errors.New("it has no function isValidSudoku or is_valid_sudoku; name another with --function")
}

// Test tests the function in a Python, JavaScript or Go file.
func (f File) Test(ctx context.Context, opts Options) Result {
	// The exercise calls the method, so that comes before a function of the same name.
	var names []string
	for _, name := range opts.functions() {
		if !strings.Contains(name, ".") {
			names = append(names, "Solution."+name)
		}
	}
	names = append(names, opts.functions()...)
	r := test(ctx, f.Path, opts, func(dir string) (asker, error) {
		if err := f.check(opts); err != nil {
			return nil, err
		}
		path, err := filepath.Abs(f.Path)
		if err != nil {
			return nil, err
		}
		command, err := languageOf(path)(ctx, dir, path, names)
		return func(cases []suite.Case, opts Options) (transcript, error) {
			boards, messages := filepath.Join(dir, "boards"), filepath.Join(dir, "messages")
			if err := errors.Join(os.WriteFile(boards, boardLines(cases, Strings), 0o600), os.WriteFile(messages, nil, 0o600)); err != nil {
				return transcript{}, err
			}
			cmd := exec.Command(command[0], slices.Concat(command[1:], []string{boards, messages, string(opts.Cells), path}, names)...)
			// Sets get one order on every run, and any text can be printed.
			cmd.Env = append(os.Environ(), "PYTHONHASHSEED=0", "PYTHONIOENCODING=utf-8")
			return askRunner(ctx, cmd, messages, cases, opts)
		}, err
	})
	if errors.Is(r.Err, errNoFunction) {
		r.Err = opts.noFunction()
	}
	return r
}

func askRunner(ctx context.Context, cmd *exec.Cmd, messages string, cases []suite.Case, opts Options) (transcript, error) {
	file, err := os.Open(messages)
	if err != nil {
		return transcript{}, err
	}
	defer func() { _ = file.Close() }() // it is only read
	end, err := supervise(ctx, cmd, opts.Timeout, func() int {
		size, _ := file.Seek(0, io.SeekEnd)
		return int(size)
	})
	text, readErr := os.ReadFile(messages)
	if err := errors.Join(err, readErr); err != nil {
		return transcript{}, err
	}
	t := transcript{syntax: syntax{quote: `"`, ints: opts.Cells == Ints}}
	for line := range strings.Lines(string(text)) {
		switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case "error":
			return t, errors.New(shorten(rest))
		case "note":
			t.note = "the file did not run to its end: " + shorten(rest)
		case "type":
			t.syntax.goType = rest
		case "quote":
			t.syntax.quote, t.syntax.ints = rest, rest == ""
		case "ready":
			t.function = rest
		case "true", "false", string(suite.Crash), string(suite.NotBoolean):
			if len(t.answers) == len(cases) {
				return t, errors.New("it gave more answers than there are boards")
			} else if says, ok := parseBoolean(word); ok {
				t.answers = append(t.answers, answer{outcome: cases[len(t.answers)].Judge(says)})
			} else {
				t.answers = append(t.answers, answer{suite.Outcome(word), shorten(rest)})
			}
		case "fatal":
			end = ending{answer: answer{suite.Crash, shorten(rest)}}
		case "missing":
			if t.note != "" {
				return t, errors.New(t.note)
			}
			return t, errNoFunction
		}
	}
	switch {
	case t.function == "" && end.outcome == suite.Crash:
		return t, fmt.Errorf("while the file was loaded, %s", end.message)
	case t.function == "":
		return t, fmt.Errorf("it did not load within %s; look for a loop outside the function, or raise --timeout", opts.Timeout)
	case len(t.answers) < len(cases) && !end.outOfTime:
		t.answers, t.stopped = append(t.answers, end.answer), true
	}
	return t, nil
}
