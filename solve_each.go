package sudoku

import (
	"context"
	"slices"

	"example.com/sudoku/internal/engine/solver"
)

// CountEach sets counts[i] to the number of solutions of boards[i]: 0, 1, or 2 for
// several. A board with a conflict has 0, which is no error. CountEach is several
// times as fast as a loop over [Board.Solutions], and allocates nothing for each
// board. It runs on the calling goroutine; to use more cores, split the slices.
//
// Each board has the whole of a budget from [WithBudget]. A board that is undecided
// when its budget or the context ends gets -1, and the error is then [ErrBudget] or
// the context's. All other counts are right even so.
//
// If counts is shorter than boards it writes nothing and returns an [*InputError]
// that wraps [ErrDimensions]. If it is longer, the rest stays as it is.
func CountEach(ctx context.Context, boards []Board, counts []int) error {
	if err := checkRoom("counts", len(counts), boards); err != nil {
		return err
	}
	return searchEach(ctx, boards, 2, func(i int, found *solver.Result) {
		counts[i] = found.Count
		if found.Stopped {
			counts[i] = -1
		}
	})
}

// SolveEach sets solutions[i] to the solution that [Board.Solve] gives for
// boards[i], which need not be the only one. The two may be the same slice. Its
// speed, its budget and its rule for the length of solutions are like [CountEach]'s.
//
// A board with no solution, such as one with a conflict, gets the zero Board. One
// that is undecided when its budget or the context ends gets a copy of itself. So
// [Board.Solved] tells which results are solutions; all are if the error is nil.
//
// If a board is undecided the error is [ErrBudget] or the context's. Otherwise, if
// one has no solution, it is [ErrUnsolvable].
func SolveEach(ctx context.Context, boards, solutions []Board) error {
	if err := checkRoom("solutions", len(solutions), boards); err != nil {
		return err
	}
	unsolvable := false
	err := searchEach(ctx, boards, 1, func(i int, found *solver.Result) {
		switch {
		case found.Stopped:
			solutions[i] = boards[i]
		case found.Count == 0:
			solutions[i], unsolvable = Board{}, true
		default:
			solutions[i].cells = [classicCells]uint8(found.Solutions[0])
		}
	})
	if err == nil && unsolvable {
		return ErrUnsolvable
	}
	return err
}

// batchSize bounds the scratch space. In a smaller batch more of the time goes to
// its last boards, which leave the solver's lanes idle.
const batchSize = 1024

// searchEach visits the result of every board, and fails if any was stopped.
func searchEach(ctx context.Context, boards []Board, limit int, visit func(i int, found *solver.Result)) error {
	s, err := newSearch(ctx, Rules{}, classicShape())
	if err != nil {
		return err
	}
	defer s.release()
	stopped := false
	for first := 0; first < len(boards); first += batchSize {
		batch := cellsOf(boards[first:min(first+batchSize, len(boards))])
		s.found = slices.Grow(s.found[:0], len(batch))[:len(batch)]
		s.SolveEach(s.ctx, batch, limit, s.budget, s.found)
		for i := range s.found {
			stopped = stopped || s.found[i].Stopped
			visit(first+i, &s.found[i])
		}
	}
	if stopped {
		return s.whyStopped()
	}
	return nil
}
