//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// The child holds a named pipe open, so the pipe ends only when the child has.
func TestNoProcessOutlivesATest(t *testing.T) {
	for name, c := range map[string]struct {
		then   string
		signal os.Signal
		status int
	}{
		"exit":      {"sed 's/.*/true/'", nil, 1},
		"interrupt": {"wait", os.Interrupt, 130},
		"hang-up":   {"wait", syscall.SIGHUP, 130},
	} {
		t.Run(name, func(t *testing.T) {
			if c.signal == syscall.SIGHUP && signal.Ignored(syscall.SIGHUP) {
				t.Skip("run under nohup")
			}
			dir, temp := t.TempDir(), t.TempDir()
			if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
				t.Fatal(err)
			}
			script := "if mkdir first; then exec 3>pipe; sleep 3600 >&3 2>&3 & fi; " + c.then
			cmd := command(t, "sudoku", "test", "--timeout", "1h", "--", "sh", "-c", script)
			cmd.Dir, cmd.Env = dir, append(cmd.Env, "TMPDIR="+temp)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			pipe, err := os.Open(filepath.Join(dir, "pipe"))
			if err != nil {
				t.Fatal(err)
			}
			defer pipe.Close()
			if c.signal != nil {
				_ = cmd.Process.Signal(c.signal)
			}
			_, _ = io.Copy(io.Discard, pipe)
			status := statusOf(cmd.Wait())
			if left, _ := os.ReadDir(temp); status != c.status || len(left) > 0 {
				t.Errorf("exit status %d, want %d; left behind: %v", status, c.status, left)
			}
		})
	}
}

func TestAFolderOfValidators(t *testing.T) {
	dir := t.TempDir()
	const script = "open('ran', 'w')\n"
	for name, text := range map[string]string{
		"class/ann/a.go":              strings.Replace(page(t, "examples/solution.go"), "[i/3*3+j%3]", "[i%3*3+j%3]", 1),
		"class/bob\u009b.go":          page(t, "examples/solution.go"),
		"class/notes.txt":             "",
		"class/setup.py":              script,
		"class/.git/hook.py":          script + "# isValidSudoku",
		"class/node_modules/index.js": "isValidSudoku",
		"outside.py":                  script + "# isValidSudoku",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../outside.py", filepath.Join(dir, "class/link.py")); err != nil {
		t.Fatal(err)
	}
	run := func(status int, args ...string) string {
		cmd := command(t, "sudoku", append([]string{"test"}, args...)...)
		cmd.Dir = dir
		output, err := cmd.Output()
		if statusOf(err) != status {
			t.Errorf("%v: got %v, want status %d", args, err, status)
		}
		return string(output)
	}
	const want = `class/ann/a.go: ok: isValidSudoku is right on all 5,900 boards.
class/bob\u009b.go: wrong: isValidSudoku says true, but 1 appears twice in box 2: r1c4, r2c5. ` +
		`It misses repeats in boxes 2, 3, 4, 6, 7 and 8; rows and columns are right. 272 of 5,900 boards are wrong.
class/link.py: error: it is a link, which may lead out of the folder; name it to run it
class/setup.py: error: it has no function isValidSudoku or is_valid_sudoku; name another with --function
4 validators: 1 ok, 1 wrong, 2 error; 1 file passed over
`
	if got := run(2, "class"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("a script was run that holds no validator")
	}
	run(0, "class/ann")

	line, summary, _ := strings.Cut(run(1, "-o", "json", "class/bob\u009b.go"), "\n")
	var result struct {
		File, Verdict string
		Tested, Wrong int
		Failures      []struct{ Outcome, Literal string }
	}
	if err := json.Unmarshal([]byte(line), &result); err != nil || strings.Contains(line, "\u009b") {
		t.Fatalf("%v in %q", err, line)
	}
	if got := fmt.Sprint(result); !strings.HasPrefix(got, "{class/bob\u009b.go wrong 5900 272 [{missed [][]byte{{'.','.','.','1',") {
		t.Errorf("got %q", got)
	}
	if summary != `{"type":"summary","validators":1,"verdicts":{"wrong":1}}`+"\n" {
		t.Errorf("got %q", summary)
	}
}
