package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/testkit"
)

func TestKnownCases(t *testing.T) {
	for _, c := range testkit.Cases() {
		for _, engine := range judge.Engines() {
			if _, s := checked(t, textOf(c.Board.String()), Options{Checks: judge.Checks{Engine: engine}}); (s.Verdicts[judge.OK] == 1) != c.Valid || s.Boards != 1 {
				t.Errorf("%s with %s: %v", c.Note, engine, s.Verdicts)
			}
		}
		if _, s := checked(t, textOf(c.Board.String()), Options{Checks: judge.Checks{Require: judge.Unique}}); s.Only.Verdict.String() != c.Verdict {
			t.Errorf("%s: got %v, want %s", c.Note, s.Only.Verdict, c.Verdict)
		}
	}
}

func mixedBoards(n int) string {
	rng := testkit.Rand(3)
	var text strings.Builder
	for range n {
		shape := []testkit.Shape{testkit.Classic(), testkit.Classic(), {BoxRows: 3, BoxCols: 4}}[rng.IntN(3)]
		board := testkit.Puzzle(rng, shape, shape.Size()*shape.Size()*(4+rng.IntN(4))/10)
		if at := rng.IntN(len(board.Digits)); rng.IntN(3) == 0 {
			board.Digits[at] = byte(1 + rng.IntN(9))
		}
		fmt.Fprintln(&text, board.String()[rng.IntN(21)/20:])
	}
	return text.String()
}

func TestWorkersChangeNothing(t *testing.T) {
	text := strings.Repeat(mixedBoards(300), 2)
	for _, opts := range []Options{
		{Checks: judge.Checks{Require: judge.Unique}, All: true, Duplicates: true},
		{Checks: judge.Checks{Require: judge.Solvable}, MaxFindings: 70},
		{Checks: judge.Checks{Require: judge.Unique, Budget: 3}},
		{Checks: judge.Checks{Engine: judge.HashSet}},
	} {
		opts.Jobs = 1
		alone, summary := checked(t, textOf(text), opts)
		if summary.Boards != 600 || summary.Verdicts[judge.OK] == 0 || summary.Verdicts[judge.Conflict] == 0 {
			t.Fatalf("%+v: the boards are too much alike: %v", opts, summary.Verdicts)
		}
		for _, opts.Jobs = range []int{2, 7} {
			if shared, _ := checked(t, textOf(text), opts); shared.String() != alone.String() {
				t.Errorf("%+v differs from one worker", opts)
			}
		}
	}
}

func TestLimitOnFindingsKeepsTheCounts(t *testing.T) {
	text := mixedBoards(200)
	_, all := checked(t, textOf(text), Options{Checks: judge.Checks{Require: judge.Unique}})
	sink, some := checked(t, textOf(text), Options{Checks: judge.Checks{Require: judge.Unique}, MaxFindings: 5})
	if len(sink.results) != 5 || some.Verdicts != all.Verdicts || some.Unreported != all.Boards-all.Verdicts[judge.OK]-5 {
		t.Errorf("got %d findings and %+v, want the counts %v", len(sink.results), some, all.Verdicts)
	}
}

// A hook is a sink that calls a function for each result.
type hook struct {
	log
	call func() error
}

func (h *hook) Result(*judge.Result) error { return h.call() }

func TestCancellingEndsABlockedRead(t *testing.T) {
	for _, require := range []judge.Requirement{judge.Valid, judge.Unique} {
		pipe, feed := io.Pipe()
		go func() { _, _ = io.WriteString(feed, strings.Repeat("1", 81)+"\n") }()
		ctx, cancel := context.WithCancel(t.Context())
		sink := &hook{call: func() error { cancel(); return nil }}
		inputs := streamOf(pipe)
		summary, err := Check(ctx, inputs, Options{Checks: judge.Checks{Require: require}, Jobs: 2}, sink)
		if !errors.Is(err, context.Canceled) || summary.Verdicts[judge.Conflict] != 1 {
			t.Errorf("%s: got %v, %v", require, summary.Verdicts, err)
		}
		feed.Close()
	}
}

func TestSinkErrorEndsTheRun(t *testing.T) {
	full, calls := errors.New("disk full"), 0
	sink := &hook{call: func() error { calls++; return full }}
	if _, err := Check(t.Context(), textOf(mixedBoards(300)), Options{Checks: judge.Checks{Require: judge.Unique}, Jobs: 3}, sink); !errors.Is(err, full) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestLimitOnBoards(t *testing.T) {
	text := mixedBoards(10)
	if _, err := Check(t.Context(), textOf(text), Options{MaxBoards: 9}, new(log)); !errors.Is(err, ErrTooManyBoards) {
		t.Errorf("got %v", err)
	}
	if _, summary := checked(t, textOf(text), Options{MaxBoards: 10}); summary.Boards != 10 {
		t.Errorf("got %d boards", summary.Boards)
	}
}
