package solver

import (
	"context"
	"slices"
)

// A Survey is what came of clearing the filled cells of a board, one at a time.
type Survey struct {
	// Count is the number of the board's own solutions that were found.
	Count int
	// Cells are the indexes, ascending, of those that passed the trial.
	Cells []int
	// Stopped says that the budget or the context ended first. What Cells holds
	// is still true, but there may be more.
	Stopped bool
}

// Spare finds the clues of a proper puzzle without any one of which it is still
// proper. So the puzzle is minimal if Count is 1, there are no Cells, and the
// survey was not Stopped. The budget covers the whole job.
func (s *Solver) Spare(ctx context.Context, layout Layout, digits []byte, budget int64) Survey {
	work := newMeter(ctx, budget)
	own := s.solve(&work, layout, digits, 2)
	if own.Stopped || own.Count != 1 {
		return Survey{Count: own.Count, Stopped: own.Stopped}
	}
	cells, stopped := s.withOneSolution(&work, layout, digits, filledCells(digits), 2)
	return Survey{1, cells, stopped}
}

// Culprits finds the cells of an unsolvable board without any one of which it is
// solvable. Count is 1 if it is solvable as it is. The budget covers the whole job.
func (s *Solver) Culprits(ctx context.Context, layout Layout, digits []byte, budget int64) Survey {
	work := newMeter(ctx, budget)
	own := s.solve(&work, layout, digits, 1)
	if own.Stopped || own.Count != 0 {
		return Survey{Count: own.Count, Stopped: own.Stopped}
	}
	// A culprit is part of every contradiction, so of the plainest too.
	_, suspects := plainReason(layout.table(), digits)
	if suspects == nil {
		suspects = filledCells(digits)
	}
	cells, stopped := s.withOneSolution(&work, layout, digits, suspects, 1)
	return Survey{0, cells, stopped}
}

// withOneSolution keeps the cells without which a search for limit solutions finds just one.
func (s *Solver) withOneSolution(work *meter, layout Layout, digits []byte, cells []int, limit int) (kept []int, stopped bool) {
	var quick []Result
	if isClassic(layout.table()) && !work.ended() {
		quick = s.tryInLanes(work, (*[81]byte)(digits), cells, limit)
	}
	board := slices.Clone(digits)
	for i, cell := range cells {
		var result Result
		if quick != nil && !quick[i].Stopped {
			result = quick[i]
		} else {
			board[cell] = 0
			result = s.solve(work, layout, board, limit)
			board[cell] = digits[cell]
		}
		if result.Stopped {
			stopped = true
		} else if result.Count == 1 {
			kept = append(kept, cell)
		}
	}
	return kept, stopped
}

// tryInLanes searches the board without each of the cells, all side by side.
func (s *Solver) tryInLanes(work *meter, digits *[81]byte, cells []int, limit int) []Result {
	t := &s.trials
	t.boards, t.results = resized(t.boards, len(cells)), resized(t.results, len(cells))
	for i, cell := range cells {
		t.boards[i] = *digits
		t.boards[i][cell] = 0
	}
	trial := newMeter(work.ctx, min(work.left(), QuickBudget))
	s.solveClassic(&trial, t.boards, limit, t.results)
	work.spent += trial.spent
	return t.results
}
