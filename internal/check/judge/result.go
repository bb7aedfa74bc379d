package judge

import (
	"cmp"
	"slices"

	"example.com/sudoku"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/engine/symmetry"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

// A Verdict is the first thing that is wrong with a board.
type Verdict uint8

// The verdicts, in the order in which they are listed.
const (
	OK Verdict = iota
	Conflict
	Incomplete
	Unsolvable
	Multiple
	Undecided
	WrongAnswer
	OffStyle
	Duplicate
	Malformed
	Verdicts // how many there are
)

func (v Verdict) String() string {
	return [...]string{"ok", "conflict", "incomplete", "unsolvable", "multiple", "undecided", "wrong-answer", "off-style", "duplicate", "malformed"}[v]
}

// An Origin names one text, table or sheet.
type Origin struct {
	File, Member, Sheet string

	// Locate is set for data sets, whose positions are no lines.
	Locate func(text.Position) source.Place
}

// A Result is a record and what was found out about it. Evidence is worked out
// only for results that are reported.
type Result struct {
	*plan.Record
	Origins

	Verdict Verdict
	Also    []Verdict // that it hides

	Conflicts []sudoku.Conflict // Conflict
	// OtherShape, if not zero, is a shape of boxes under which the board would pass.
	OtherShape sudoku.Shape

	// Cells are the blanks of an Incomplete board, the filled cells to blame on an
	// Unsolvable one, or those of an OffStyle one that Reason is about.
	Cells       []sudoku.Cell
	Irreducible bool   // Unsolvable: the budget let Cells be cut to the least
	Reason      string // Unsolvable if there is a plain one, Undecided, OffStyle

	// Solutions are two for Multiple. Solving sets one for other boards too.
	Solutions []sudoku.Grid

	Faults  sudoku.AnswerCheck // of the answer or the response
	Match   *Match             // Duplicate
	Grading *Grading

	Draft []byte // see Config.Drafts

	searched bool
	entry    int // in its run
	key      int // among the batch's, or -1
	textEnd  int // of the passing boards that were written before it
}

// Origins say where a record stands, where its answer does, and where its Err does.
type Origins struct{ Origin, AnswerOrigin, ErrOrigin *Origin }

// OriginsOf returns the origins of a record that stands in one place.
func OriginsOf(o *Origin) Origins { return Origins{o, o, o} }

// Passed reports whether there is nothing to report.
func (r *Result) Passed() bool {
	if r.Grading != nil {
		return r.Grading.Outcome == Correct
	}
	return r.Verdict == OK
}

// add notes something that is wrong.
func (r *Result) add(v Verdict) {
	if r.Verdict == OK {
		r.Verdict = v
	} else if v != r.Verdict {
		r.Also = append(r.Also, v)
	}
}

// A Match is the earlier board that one repeats.
type Match struct {
	First     Location
	Reference bool
	Mode      match.Mode
	Mapping   symmetry.Symmetry // unless the mode is Exact
}

// A Location is where a record starts.
type Location struct {
	Origin *Origin
	Start  text.Position
	Index  int
}

// CellsOf returns each cell that is in some conflict, in reading order.
func CellsOf(conflicts []sudoku.Conflict) (cells []sudoku.Cell) {
	for _, conflict := range conflicts {
		cells = append(cells, conflict.Cells...)
	}
	slices.SortFunc(cells, func(a, b sudoku.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	return slices.Compact(cells)
}
