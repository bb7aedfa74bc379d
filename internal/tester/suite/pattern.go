package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku"
)

// An Outcome is what came of giving a validator one board.
type Outcome string

// The outcomes. All but Right count as wrong.
const (
	Right      Outcome = "right"
	Missed     Outcome = "missed"   // true for an invalid board
	Rejected   Outcome = "rejected" // false for a valid one
	Crash      Outcome = "crash"
	NotBoolean Outcome = "not-boolean"
	Timeout    Outcome = "timeout"
)

// Judge returns the outcome of an answer.
func (c Case) Judge(says bool) Outcome {
	switch {
	case says == c.Valid:
		return Right
	case says:
		return Missed
	}
	return Rejected
}

// Pattern says in one sentence what the failures have in common. The outcomes
// are those of the first so many Cases. It claims only what they show.
func Pattern(outcomes []Outcome) string {
	r := results(outcomes)
	var clauses []string
	rightUnits := ""
	if missed := r.cases(Missed); missed != nil {
		var clause string
		clause, rightUnits = r.describeMissed(missed)
		clauses = append(clauses, clause)
	}
	if rejected := r.cases(Rejected); rejected != nil {
		clauses = append(clauses, r.describeRejected(rejected))
	}
	if slices.Contains(r, Crash) {
		clauses = append(clauses, "crashes on "+r.which(Crash))
	}
	if slices.Contains(r, NotBoolean) {
		clauses = append(clauses, "gives no boolean for "+r.which(NotBoolean))
	}
	if slices.Contains(r, Timeout) {
		clauses = append(clauses, "does not finish on "+r.which(Timeout))
	}
	switch {
	case clauses == nil:
		return ""
	case len(clauses) == 1 && rightUnits != "" && len(r) == len(Cases()):
		return "It " + clauses[0] + "; " + rightUnits + " are right."
	}
	return "It " + strings.Join(clauses, ", and ") + "."
}

type results []Outcome

func (r results) cases(outcome Outcome) (cases []Case) {
	for i, o := range r {
		if o == outcome {
			cases = append(cases, Cases()[i])
		}
	}
	return cases
}

// exactly reports whether the whole suite was answered, and the boards with
// this outcome are just those that fit.
func (r results) exactly(outcome Outcome, fits func(Case) bool) bool {
	return slices.EqualFunc(r, Cases(), func(o Outcome, c Case) bool { return (o == outcome) == fits(c) })
}

// which names the boards that have an outcome.
func (r results) which(outcome Outcome) string {
	switch n := len(r.cases(outcome)); {
	case n == len(Cases()):
		return "every board"
	case r.exactly(outcome, func(c Case) bool { return c.Valid }):
		return "every valid board"
	case r.exactly(outcome, func(c Case) bool { return !c.Valid }):
		return "every invalid board"
	case n == 1 && len(r) < len(Cases()):
		return "at least one board"
	case n == 1:
		return "one board"
	}
	return "some boards"
}

// missesJust reports whether a board is missed exactly when all its conflicts fit.
func (r results) missesJust(fits func(sudoku.Conflict) bool) bool {
	return r.exactly(Missed, func(c Case) bool { return !c.Valid && all(c.Board.Conflicts(), fits) })
}

// describeMissed also names the kinds of unit in which no repeat was missed.
func (r results) describeMissed(missed []Case) (clause, rightUnits string) {
	if r.missesJust(func(sudoku.Conflict) bool { return true }) {
		return "misses every repeat", ""
	}
	for n := range 9 {
		switch {
		case r.missesJust(func(c sudoku.Conflict) bool { return c.Digit == n+1 }):
			return fmt.Sprintf("misses repeats of the digit %d", n+1), ""
		case r.missesJust(goneWithout(func(c sudoku.Cell) bool { return c.Row == n })):
			return fmt.Sprintf("misses repeats that have a cell in row %d", n+1), ""
		case r.missesJust(goneWithout(func(c sudoku.Cell) bool { return c.Col == n })):
			return fmt.Sprintf("misses repeats that have a cell in column %d", n+1), ""
		}
	}
	var faulty [3][9]bool
	for _, c := range missed {
		for _, conflict := range c.Board.Conflicts() {
			faulty[conflict.Unit][conflict.Index] = true
		}
	}
	var wrong, right []string
	for kind, plural := range []string{"rows", "columns", "boxes"} {
		var numbers []string
		for i, isFaulty := range faulty[kind] {
			if isFaulty {
				numbers = append(numbers, strconv.Itoa(i+1))
			}
		}
		switch len(numbers) {
		case 0:
			right = append(right, plural)
		case 1:
			wrong = append(wrong, sudoku.Unit(kind).String()+" "+numbers[0])
		case 9:
			wrong = append(wrong, plural)
		default:
			wrong = append(wrong, plural+" "+list(numbers))
		}
	}
	if r.missesJust(func(c sudoku.Conflict) bool { return faulty[c.Unit][c.Index] }) {
		return "misses repeats in " + list(wrong), list(right)
	}
	return "misses some repeats in " + list(wrong), list(right)
}

// goneWithout fits the conflicts that one cannot see without the skipped cells.
func goneWithout(skipped func(sudoku.Cell) bool) func(sudoku.Conflict) bool {
	return func(c sudoku.Conflict) bool { return len(slices.DeleteFunc(c.Cells, skipped)) < 2 }
}

func (r results) describeRejected(rejected []Case) string {
	switch {
	case r.which(Rejected) == "every valid board":
		return "rejects every valid board"
	case r.exactly(Rejected, func(c Case) bool { return c.Valid && c.clues() < 81 }):
		return "rejects every valid board that has a blank"
	case rejected[0].clues() == 0:
		return "rejects some valid boards, even the empty one"
	case all(rejected, isUnsolvable):
		return "rejects some valid boards that have no solution, though only repeats count"
	case rejected[0].Group == "pair":
		return "rejects some valid boards, such as one whose equal digits share no row, column or box"
	}
	return "rejects some valid boards"
}

func isUnsolvable(c Case) bool {
	_, err := c.Board.Solve(context.Background())
	return errors.Is(err, sudoku.ErrUnsolvable)
}

func all[T any](items []T, fits func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !fits(item) })
}

// list joins words as in "a, b and c".
func list(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}
