package tester

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"example.com/sudoku/internal/tester/suite"
)

// An ending is how a process ended.
type ending struct {
	answer           // for the board that it was working on, if there was one
	clean     bool   // it exited with status 0
	outOfTime bool   // it was still answering when the time for the run was up
	stderr    string // the end of it
}

// supervise runs cmd until it exits, or until what progress returns has stayed
// the same for the timeout, or is negative. It then ends all that cmd started.
func supervise(ctx context.Context, cmd *exec.Cmd, timeout time.Duration, progress func() int) (ending, error) {
	if err := ctx.Err(); err != nil {
		return ending{}, err
	}
	var stderr tail
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second // its children may hold the pipes open
	kill, err := startGroup(cmd)
	if err != nil {
		return ending{}, err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState has the status
		close(exited)
	}()
	end, hasExited := watch(ctx, exited, timeout, progress)
	kill()
	<-exited
	if end.stderr = string(stderr); hasExited {
		end.clean = cmd.ProcessState.Success()
		end.answer = answer{suite.Crash, fmt.Sprintf("the program ended (%s)", cmd.ProcessState)}
		if cause := lastError(end.stderr); cause != "" {
			end.message += ": " + cause
		}
	}
	return end, ctx.Err()
}

// watch counts ticks and reads no clock, so time spent suspended is not held against the process.
func watch(ctx context.Context, exited <-chan struct{}, timeout time.Duration, progress func() int) (end ending, hasExited bool) {
	const tick = 20 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var idle, total time.Duration
	for last := 0; idle < timeout; idle, total = idle+tick, total+tick {
		select {
		case <-exited:
			return ending{}, true
		case <-ctx.Done():
			return ending{}, false
		case <-ticker.C:
		}
		if now := progress(); now < 0 || total/timeoutsPerRun >= timeout {
			return ending{outOfTime: true}, false
		} else if now != last {
			last, idle = now, 0
		}
	}
	return ending{answer: answer{suite.Timeout, "no answer within " + timeout.String()}}, false
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const keep = 64 << 10
	if *t = append(*t, p...); len(*t) > 2*keep {
		*t = append((*t)[:0], (*t)[len(*t)-keep:]...)
	}
	return len(p), nil
}

var errorLine = regexp.MustCompile(`(?im)^(\S.*)?(error|exception|panic).*: .*`)

// lastError picks the cause from a traceback, where it may be the first line or the last.
func lastError(stderr string) string {
	stderr = strings.TrimSpace(stderr)
	var cause string
	if lines := errorLine.FindAllString(stderr, -1); lines != nil {
		cause = lines[len(lines)-1]
	}
	return shorten(cmp.Or(cause, stderr[strings.LastIndexByte(stderr, '\n')+1:]))
}

const longestMessage = 300

func shorten(message string) string {
	if message = strings.TrimSpace(message); len(message) > longestMessage {
		return strings.ToValidUTF8(message[:longestMessage], "") + "..."
	}
	return message
}
