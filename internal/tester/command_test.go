//go:build unix

package tester

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/sudoku/internal/tester/suite"
)

// program holds its answers back until its input ends. It runs one more statement for each board.
func program(statement string) []string {
	return []string{"python3", "-c", `
import os, sys
answers = []
for line in sys.stdin:
    keys = [(kind, n, v) for i, v in enumerate(line[:81]) if v != "." for kind, n in enumerate((i // 9, i % 9, (i // 27, i % 9 // 3)))]
    answer = len(keys) == len(set(keys))
    ` + statement + `
    answers.append(answer)
print(*answers, sep="\r\n", end="")`}
}

func TestCommand(t *testing.T) {
	for statement, want := range map[string]string{
		`pass`:                       "ok: it is right on all 5,900 boards.",
		`print("checking", line)`:    "ok: it is right",
		`answer = True`:              "wrong: it says true, but 1 appears twice in row 1",
		`answer = int(answer)`:       `wrong: it gives "1", which is no boolean; want true. It gives no boolean for every board.`,
		`if not answer: continue`:    "wrong: *gave no true or false for this board*after 731 of 5,900 boards, and 1 of those",
		`if line[0] == "3": 1 / 0`:   "wrong: it crashes: the program ended (exit status 1): ZeroDivisionError*after 4 of 5,900 boards, and 1 of those",
		`while True: print("true")`:  "error: it printed true or false more often",
		`this is not Python at all.`: "error: the program ended (exit status 1): SyntaxError",
	} {
		t.Run(statement, func(t *testing.T) {
			t.Parallel()
			need(t, "python3")
			r := Command(t.Context(), program(statement), patient)
			r.Name = "program"
			wantLine(t, r, want)
		})
	}
}

func TestAProgramThatNeverAnswers(t *testing.T) {
	hasty := Options{Cells: Auto, Timeout: 50 * time.Millisecond}
	wantLine(t, Command(t.Context(), []string{"sh", "-c", "while :; do echo busy; done"}, hasty), "error: no answer within 50ms")
}

// stoppingAt stands for a program that loops on one board, and flushes its answers 1,000 at a time.
func stoppingAt(board int) asker {
	return func(cases []suite.Case, _ Options) (transcript, error) {
		right := []answer{{outcome: suite.Right}}
		at := slices.Index(cases, suite.Cases()[board])
		if at < 0 {
			return transcript{answers: slices.Repeat(right, len(cases))}, nil
		}
		return transcript{answers: append(slices.Repeat(right, at/1000*1000), answer{suite.Timeout, "no answer"}), stopped: true}, nil
	}
}

func TestTheBoardOfAStopIsFoundBehindABuffer(t *testing.T) {
	cases := suite.Cases()
	for _, board := range []int{0, 1, 256, 999, 1000, 4321, len(cases) - 1} {
		var r Result
		err := r.examine(func(cases []suite.Case, opts Options) (transcript, error) {
			askFirst := func(n int) (transcript, error) { return stoppingAt(board)(cases[:n], opts) }
			stopped, _ := askFirst(len(cases))
			return locateStop(stopped, len(cases), askFirst)
		}, patient)
		if err != nil || r.Wrong != 1 || r.Failures[0].Case != cases[board] {
			t.Fatalf("board %d: got %v, %+v", board, err, r)
		}
		wantLine(t, r, "wrong: it gives no answer, so it may loop without end")
	}
}

func TestAWaitThatDoesNotRecurIsNeitherAFindingNorAPass(t *testing.T) {
	err := new(Result).examine(func(cases []suite.Case, opts Options) (transcript, error) {
		if len(cases) == 1 {
			return stoppingAt(0)(cases, opts)
		}
		return stoppingAt(2000)(cases, opts)
	}, patient)
	if err == nil || !strings.Contains(err.Error(), "too slow: it answered 2,000 of") {
		t.Errorf("got %v", err)
	}
}
