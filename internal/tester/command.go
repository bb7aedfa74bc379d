package tester

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync/atomic"

	"example.com/sudoku/internal/tester/suite"
)

// Command tests a program that reads a board on each line, and answers each
// with a line of true or false.
func Command(ctx context.Context, args []string, opts Options) Result {
	r := test(ctx, strings.Join(args, " "), opts, func(string) (asker, error) {
		return func(cases []suite.Case, opts Options) (transcript, error) {
			t, err := askCommand(ctx, args, cases, opts, true)
			if err != nil || !t.stopped {
				return t, err
			}
			return locateStop(t, len(cases), func(n int) (transcript, error) { return askCommand(ctx, args, cases[:n], opts, false) })
		}, nil
	})
	r.isCommand = true
	return r
}

func boardLines(cases []suite.Case, cells Cells) []byte {
	var lines []byte
	for _, c := range cases {
		lines = append(append(lines, c.Board.String()...), '\n')
	}
	if cells == Ints {
		return bytes.ReplaceAll(lines, []byte("."), []byte("0"))
	}
	return lines
}

// askCommand takes the lines of true and false for the answers. With anyWords, a
// program that prints just one line for each board may answer in other words too.
func askCommand(ctx context.Context, args []string, cases []suite.Case, opts Options, anyWords bool) (transcript, error) {
	// All boards are sent at once, since the program may answer only at the end of its input.
	out := &output{want: len(cases)}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin, cmd.Stdout = bytes.NewReader(boardLines(cases, opts.Cells)), out
	end, err := supervise(ctx, cmd, opts.Timeout, func() int { return int(out.progress.Load()) })
	if err != nil {
		return transcript{}, err
	}
	out.endLine()
	lines := out.booleans
	if len(lines) > len(cases) {
		return transcript{}, errors.New("it printed true or false more often than it was given a board")
	} else if anyWords && end.clean && len(out.lines) == len(cases) {
		lines = out.lines
	} else if end.outOfTime && len(out.lines) > len(lines) {
		lines = nil // nothing says which boards the answers belong to
	}
	t := transcript{syntax: syntax{isLine: true, ints: opts.Cells == Ints}}
	for i, line := range lines {
		if says, ok := parseBoolean(line); ok {
			t.answers = append(t.answers, answer{outcome: cases[i].Judge(says)})
		} else {
			t.answers = append(t.answers, answer{suite.NotBoolean, fmt.Sprintf("%q", line)})
		}
	}
	failedToStart := len(cases) == 0 && !end.clean
	if t.stopped = (len(lines) < len(cases) || failedToStart) && !end.outOfTime; t.stopped {
		if t.answers = append(t.answers, end.answer); end.clean {
			t.answers[len(lines)].message += ", and gave no true or false for this board"
		}
	}
	return t, nil
}

// locateStop finds the board on which a program stopped, by giving it the first
// n boards for several n. Its last answer does not tell, since more may have
// been lost in its buffer.
func locateStop(stopped transcript, boards int, askFirst func(n int) (transcript, error)) (transcript, error) {
	var finished transcript
	var err error
	good, bad := 0, boards
	try := func(n int) bool {
		if err != nil || n <= good || n >= bad {
			return false
		}
		var t transcript
		if t, err = askFirst(n); len(t.answers) == n && !t.stopped {
			good, finished = n, t
		} else if bad = n; t.stopped {
			stopped = t
		}
		return good == n
	}
	answered := len(stopped.answers) - 1
	try(answered)
	try(answered + 1)
	// A failure may cost a whole timeout and a success does not, so climb and do not bisect.
	for _, step := range []int{256, 16, 1} {
		for try(good + step) {
		}
	}
	last := stopped.answers[len(stopped.answers)-1]
	if err == nil && good == 0 {
		if finished, err = askFirst(0); finished.stopped {
			return transcript{}, errors.New(last.message)
		}
	}
	stopped.answers = append(finished.answers, last)
	return stopped, err
}

func parseBoolean(line string) (value, ok bool) {
	value = strings.EqualFold(line, "true")
	return value, value || strings.EqualFold(line, "false")
}

// An output collects a program's lines in bounded memory: at most one more than it wants.
type output struct {
	want            int
	line            []byte
	lines, booleans []string
	progress        atomic.Int64 // negative once there are too many answers
}

func (o *output) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		o.line = append(o.line, part[:min(len(part), max(0, 2*longestMessage-len(o.line)))]...)
		if part[len(part)-1] == '\n' {
			o.endLine()
		}
	}
	return len(p), nil
}

func (o *output) endLine() {
	line := shorten(strings.TrimPrefix(string(o.line), "\ufeff"))
	if o.line = o.line[:0]; line == "" || len(o.booleans) > o.want {
		return
	}
	if len(o.lines) <= o.want {
		o.lines = append(o.lines, line)
	}
	if _, ok := parseBoolean(line); ok {
		o.booleans = append(o.booleans, line)
	}
	if len(o.booleans) > o.want {
		o.progress.Store(-1)
	} else {
		o.progress.Store(int64(len(o.lines) + len(o.booleans)))
	}
}
