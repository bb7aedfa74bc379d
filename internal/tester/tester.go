// Package tester runs someone's own Sudoku validator on the suite, and reports
// the boards that it gets wrong. It runs that code with the user's rights, so
// the server must never import it.
package tester

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/sudoku/internal/tester/suite"
)

// Cells is the form in which a validator gets a board's cells.
type Cells string

// The forms. Auto is Strings, except that in Go the parameter's type decides.
const (
	Auto    Cells = "auto"
	Strings Cells = "strings" // "5" and "."
	Ints    Cells = "ints"    // 5 and 0
)

// Options say how to call a validator.
type Options struct {
	Function string // if empty, the exercise's names are tried
	Cells    Cells
	Timeout  time.Duration // for one answer
}

// timeoutsPerRun bounds a run in which every answer is slow, but none too slow.
const timeoutsPerRun = 12

// A Result is what was found out about one validator.
type Result struct {
	Name     string // of the file or the command
	Function string
	Err      error // why it could not be tested

	Tested, Wrong int       // boards
	Failures      []Failure // the simplest of each outcome, the simplest of all first
	Pattern       string
	Notes         []string

	isCommand bool
}

// A Failure is one board that a validator got wrong.
type Failure struct {
	suite.Case
	Outcome suite.Outcome
	Message string // of a crash or a timeout, or the value that is no boolean
	Literal string // the board in the validator's language
}

// A transcript is what one process made of some boards.
type transcript struct {
	function, note string
	syntax         syntax
	answers        []answer
	stopped        bool // the last answer is the crash or timeout that ended it
}

type answer struct {
	outcome suite.Outcome
	message string
}

func (t transcript) outcomes() (outcomes []suite.Outcome, wrong int) {
	for _, a := range t.answers {
		if outcomes = append(outcomes, a.outcome); a.outcome != suite.Right {
			wrong++
		}
	}
	return outcomes, wrong
}

// lacksDefinition reports whether a crash may be for want of a name that a failed
// load did not define. If the load failed in the same way, the function is at fault.
func (t transcript) lacksDefinition(a answer) bool {
	kind, _, _ := strings.Cut(a.message, ":")
	return (kind == "NameError" || kind == "ReferenceError") && !strings.HasSuffix(t.note, a.message)
}

// An asker gives boards to a new process of one validator.
type asker func([]suite.Case, Options) (transcript, error)

// test runs the suite on the validator that prepare makes ready in a temporary folder.
func test(ctx context.Context, name string, opts Options, prepare func(dir string) (asker, error)) Result {
	r := Result{Name: name}
	dir, err := os.MkdirTemp("", "sudoku-test-")
	if err != nil {
		return Result{Name: name, Err: err}
	}
	defer func() { _ = os.RemoveAll(dir) }() // the result stands either way
	ask, err := prepare(dir)
	if err == nil {
		err = r.examine(ask, opts)
	}
	if err = errors.Join(err, ctx.Err()); err != nil {
		return Result{Name: name, Function: r.Function, Err: err}
	}
	return r
}

func (r *Result) examine(ask asker, opts Options) error {
	cases := suite.Cases()
	t, err := ask(cases, opts)
	if err != nil {
		return err
	}
	r.Function = t.function
	isRightAlone := func(i int) bool {
		if i == 0 {
			return false
		}
		alone, err := ask(cases[i:i+1], opts)
		return err == nil && slices.Equal(alone.answers, []answer{{outcome: suite.Right}})
	}
	// A wait that does not recur was a slow program or machine, and no endless loop.
	if last := len(t.answers) - 1; t.stopped && t.answers[last].outcome == suite.Timeout && isRightAlone(last) {
		t.answers = t.answers[:last]
	}
	outcomes, wrong := t.outcomes()
	r.Tested, r.Wrong = len(outcomes), wrong
	if t.note != "" {
		if i := slices.IndexFunc(t.answers, t.lacksDefinition); i >= 0 {
			return fmt.Errorf("%s; after that, %s", t.note, t.answers[i].message)
		}
		r.Notes = append(r.Notes, t.note)
	}
	if wrong == 0 && r.Tested < len(cases) {
		return fmt.Errorf("too slow: it answered %s of %s boards in time; raise --timeout", number(r.Tested), number(len(cases)))
	} else if wrong == 0 {
		return nil
	}

	shown := map[suite.Outcome]bool{suite.Right: true}
	for i, a := range t.answers {
		if endedRun := t.stopped && i == len(t.answers)-1; !shown[a.outcome] || endedRun && a.outcome != suite.Right {
			shown[a.outcome] = true
			r.Failures = append(r.Failures, Failure{cases[i], a.outcome, a.message, t.syntax.literal(cases[i].Board)})
		}
	}
	first := slices.IndexFunc(outcomes, func(o suite.Outcome) bool { return o != suite.Right })
	if outcomes[first] != suite.Timeout && isRightAlone(first) {
		r.Pattern = "It is right when that board is the only one, so look for state that is kept between calls."
		return nil
	}
	r.Pattern = suite.Pattern(outcomes)
	if opts.Cells == Auto && r.Tested == len(cases) {
		opts.Cells = Ints
		ints, err := ask(cases, opts)
		if outcomes, n := ints.outcomes(); err == nil && len(outcomes) == len(cases) && outcomes[0] == suite.Right && n < wrong {
			r.Notes = append(r.Notes, "it does better on numbers, with 0 for a blank; if it is written for those, pass --cells ints")
		}
	}
	return nil
}
