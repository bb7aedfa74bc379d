package sudoku

import "context"

// SpareClues returns, in reading order, the clues without any one of which the
// puzzle b still has one solution. The puzzle is minimal if there are none.
// Two spare clues cannot always both go.
//
// The error is [ErrUnsolvable] or [ErrMultipleSolutions] unless b has exactly
// one solution, or the context's if that ends first.
func (b Board) SpareClues(ctx context.Context) ([]Cell, error) { return b.Grid().SpareClues(ctx) }

// SpareClues is like [Board.SpareClues].
func (g Grid) SpareClues(ctx context.Context) ([]Cell, error) { return Rules{}.SpareClues(ctx, g) }

// SpareClues is like [Board.SpareClues].
func (r Rules) SpareClues(ctx context.Context, puzzle Grid) ([]Cell, error) {
	s, err := newSearch(ctx, r, puzzle.Shape())
	if err != nil {
		return nil, err
	}
	defer s.release()
	survey := s.Spare(s.ctx, s.layout, puzzle.view().digits, s.budget)
	if survey.Stopped {
		return nil, s.whyStopped()
	}
	return puzzle.Shape().cellsAt(survey.Cells), checkProper(survey.Count)
}

// Culprits returns, in reading order, the cells of an unsolvable board without
// any one of which it is solvable. If one entry is wrong it is among them, so
// this serves where the givens are not known. There are none if more must go:
// see [Board.Contradiction].
//
// The error is [ErrSolvable], or the context's if that ends first.
func (b Board) Culprits(ctx context.Context) ([]Cell, error) { return b.Grid().Culprits(ctx) }

// Culprits is like [Board.Culprits].
func (g Grid) Culprits(ctx context.Context) ([]Cell, error) { return Rules{}.Culprits(ctx, g) }

// Culprits is like [Board.Culprits].
func (r Rules) Culprits(ctx context.Context, g Grid) ([]Cell, error) {
	s, err := newSearch(ctx, r, g.Shape())
	if err != nil {
		return nil, err
	}
	defer s.release()
	switch survey := s.Culprits(s.ctx, s.layout, g.view().digits, s.budget); {
	case survey.Stopped:
		return nil, s.whyStopped()
	case survey.Count > 0:
		return nil, ErrSolvable
	default:
		return g.Shape().cellsAt(survey.Cells), nil
	}
}

// checkProper fails unless a puzzle's number of solutions is 1.
func checkProper(solutions int) error {
	switch {
	case solutions == 0:
		return ErrUnsolvable
	case solutions > 1:
		return ErrMultipleSolutions
	}
	return nil
}
