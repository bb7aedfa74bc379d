package fastpath

import (
	"example.com/sudoku"
	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/engine/units"
	"example.com/sudoku/internal/read/plan"
)

// A Kind is what the boards of a run have in common.
type Kind struct {
	Shape sudoku.Shape
	Rules sudoku.Rules
}

var classic = Kind{Shape: sudoku.Shape{BoxRows: 3, BoxCols: 3}}

// IsClassic reports whether the boards are 9x9 under the plain rules.
func (k Kind) IsClassic() bool { return k == classic }

func (k Kind) cells() int { return k.Shape.Size() * k.Shape.Size() }

// A judged kind has the checker for its boards.
type judged struct {
	Kind
	*kernel.Checker
}

func kindOf(r *plan.Record) Kind { return Kind{r.Puzzle.Grid.Shape(), r.Rules} }

// withoutRegions leaves the rows, the columns and any diagonals.
func (k Kind) withoutRegions() Kind {
	latin := Kind{Shape: sudoku.Shape{BoxRows: 1, BoxCols: k.Shape.Size()}}
	if k.Rules.Has(sudoku.Diagonal) {
		latin.Rules = latin.Rules.WithDiagonals()
	}
	return latin
}

func (k Kind) judged() *judged {
	return &judged{k, kernel.NewChecker(units.Layout{BoxRows: k.Shape.BoxRows, BoxCols: k.Shape.BoxCols, Rules: units.Rules(k.Rules)})}
}

// leaveFailures gives the careful reader every board that did not pass. What it makes
// of a small board, or of a large one's signs, may depend on whether that is valid.
func leaveFailures(verdicts []kernel.Verdict) {
	for i := leading(verdicts, kernel.Fail); i < len(verdicts); i += leading(verdicts[i:], kernel.Fail) {
		verdicts[i] = kernel.NotCells
	}
}
