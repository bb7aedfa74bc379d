//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// converse starts the command with pipes on both ends.
func converse(t *testing.T, args ...string) (*exec.Cmd, io.WriteCloser, *bufio.Reader) {
	cmd := command(t, "sudoku", args...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return cmd, in, bufio.NewReader(out)
}

// ask sends text and waits for a line. If none comes, the test times out.
func ask(t *testing.T, in io.Writer, out *bufio.Reader, text, want string) {
	t.Helper()
	if _, err := io.WriteString(in, text); err != nil {
		t.Fatal(err)
	}
	if line, err := out.ReadString('\n'); !strings.Contains(line, want) {
		t.Fatalf("got %q, %v; want %q", line, err, want)
	}
}

func TestEachBoardIsAnsweredAtOnce(t *testing.T) {
	conflict := "536" + classic[3:]
	var grid string
	for row := range 9 {
		grid += conflict[9*row:][:9] + "\n"
	}
	for _, require := range []string{"valid", "unique"} {
		cmd, in, out := converse(t, "check", "--require", require)
		ask(t, in, out, classic+"\n"+conflict+"\n", "<stdin>:2:10: 6 appears twice")
		ask(t, in, out, grid, "<stdin>:4:1: 6 appears twice")
		ask(t, in, out, `{"puzzle":"`+conflict+`"}`, "<stdin>:12:21: 6 appears twice")
		in.Close()
		ask(t, io.Discard, out, "", "4 boards: 1 ok, 3 conflict")
		if status := statusOf(cmd.Wait()); status != 1 {
			t.Errorf("exit status %d", status)
		}
	}
}

func TestGradeAnswersEveryLine(t *testing.T) {
	cmd, in, out := converse(t, "grade", "--output", "json")
	ask(t, in, out, `{"puzzle":"`+classic+`","response":"`+solution+`"}`+"\n", `"outcome":"correct"`)
	ask(t, in, out, `{"puzzle":"`+classic+`","response":"cut`+"\n", `"outcome":"bad-puzzle"`)
	ask(t, in, out, `{"puzzle":null,"response":""}`+"\n", `"outcome":"bad-puzzle"`)
	ask(t, in, out, `{"puzzle":"`+classic+`"}`+"\n", `"outcome":"no-answer"`)
	for _, line := range []string{"{}", "null", "oops", `{"puzzle":"` + classic + `",`} {
		ask(t, in, out, line+"\n", `"outcome":"bad-puzzle"`)
	}
	in.Close()
	ask(t, io.Discard, out, "", `"solve_rate":null`)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("two lines were cut, yet %v", cmd.ProcessState)
	}
}

func TestInterruptKeepsWhatWasReported(t *testing.T) {
	cmd, in, out := converse(t, "check", "--all")
	ask(t, in, out, classic+"\n", "ok")
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(out)
	if status := statusOf(cmd.Wait()); status != 130 || !strings.HasSuffix(string(rest), "1 board: 1 ok; interrupted\n") {
		t.Errorf("exit status %d after %q", status, rest)
	}
}

func TestFailedWriteIsTrouble(t *testing.T) {
	for _, args := range [][]string{{"check"}, {"check", "-o", "json"}, {"solve"}, {"--help"}, {"version"}, {"completion", "bash"}} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		cmd := command(t, "sudoku", args...)
		cmd.Stdin, cmd.Stdout = strings.NewReader(classic), writer
		if status := statusOf(cmd.Run()); status != 2 {
			t.Errorf("%v: exit status %d", args, status)
		}
		writer.Close()
	}
}

func TestTerminalGetsProgressAndColour(t *testing.T) {
	terminal, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer terminal.Close()
	cmd := command(t, "sudoku", "check")
	in, _ := cmd.StdinPipe()
	cmd.Stdout, cmd.Stderr = tty, tty
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	tty.Close()
	_, _ = io.WriteString(in, "536"+classic[3:]+"\n")
	var screen []byte
	for buf := make([]byte, 1024); !strings.Contains(string(screen), "\x1b[K1 board  <stdin>"); {
		n, err := terminal.Read(buf)
		if screen = append(screen, buf[:n]...); err != nil {
			t.Fatalf("no progress in %q", screen)
		}
	}
	in.Close()
	rest, _ := io.ReadAll(terminal)
	_ = cmd.Wait()
	if text := string(rest); !strings.Contains(text, "\r\x1b[K\r\n") || !strings.Contains(text, "\x1b[1;31m[6]") {
		t.Errorf("want the bar erased, then a grid in colour; got %q", text)
	}
}
