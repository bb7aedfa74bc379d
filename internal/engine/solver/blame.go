package solver

import (
	"context"
	"slices"
)

// A Blame is the evidence that a board is unsolvable.
type Blame struct {
	// Cells are the indexes, ascending, of filled cells that already cannot be
	// completed. There are none if the rules allow no solution at all.
	Cells []int
	// Irreducible says that clearing any one of them lets the rest be completed.
	// It is false when the budget or the context ended before that was shown.
	Irreducible bool
	// Reason is true of the whole board. Fewer cells than make it true may be to blame.
	Reason Reason
}

// Each pass over the suspects allows a trial more steps than the one before, so
// that a hard trial cannot spend the budget while easy ones wait.
const (
	firstTrialSteps  = 1 << 16
	trialStepsGrowth = 4
)

// Blame finds the filled cells to blame on a board known to be unsolvable.
// The budget covers the whole job.
func (s *Solver) Blame(ctx context.Context, layout Layout, digits []byte, budget int64) Blame {
	work := newMeter(ctx, budget)
	return s.blame(&work, layout, digits)
}

func (s *Solver) blame(work *meter, layout Layout, digits []byte) Blame {
	reason, suspects := plainReason(layout.table(), digits)
	if suspects == nil {
		suspects = filledCells(digits)
	}
	board := make([]byte, len(digits))
	for _, cell := range suspects {
		board[cell] = digits[cell]
	}
	for steps := int64(firstTrialSteps); len(suspects) > 0 && !work.ended(); steps *= trialStepsGrowth {
		suspects = slices.DeleteFunc(suspects, func(cell int) bool {
			return s.tryWithout(work, steps, layout, board, cell)
		})
	}
	cells := filledCells(board)
	if len(cells) == 0 {
		reason = Reason{kind: noBoard}
	}
	return Blame{Cells: cells, Irreducible: len(suspects) == 0, Reason: reason}
}

// tryWithout clears a cell of an unsolvable board if the board is then still
// unsolvable. It reports whether that question was settled within steps.
func (s *Solver) tryWithout(work *meter, steps int64, layout Layout, board []byte, cell int) (settled bool) {
	if work.ended() {
		return false
	}
	digit := board[cell]
	board[cell] = 0
	trial := newMeter(work.ctx, min(steps, work.left()))
	result := s.solve(&trial, layout, board, 1)
	work.spent += trial.spent
	if result.Count > 0 || result.Stopped {
		board[cell] = digit
	}
	return !result.Stopped
}

func filledCells(digits []byte) []int {
	var cells []int
	for cell, digit := range digits {
		if digit != 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}
