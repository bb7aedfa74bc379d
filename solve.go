package sudoku

import (
	"context"
	"errors"
	"strconv"
)

var (
	// ErrUnsolvable reports a board with no solution. A board with a conflict has none.
	ErrUnsolvable = errors.New("board has no solution")
	// ErrSolvable reports that a board has no [Contradiction].
	ErrSolvable = errors.New("board has a solution")
	// ErrMultipleSolutions reports a board with several solutions where one is needed.
	ErrMultipleSolutions = errors.New("board has more than one solution")
)

// A Contradiction shows why a board has no solution.
type Contradiction struct {
	// Cells are filled cells, in reading order, that cannot be completed even
	// with the rest of the board cleared.
	Cells []Cell
	// Irreducible says that clearing any one of Cells lets the others be
	// completed. It is false when the context or the budget ended first.
	Irreducible bool
	// Reason is a fact about the board, such as "r1c9 has no candidate" or
	// "7 has no place in box 4". It is empty when there is none so plain.
	Reason string
}

// Solve returns a solution, always the same one if there are several.
// The error is [ErrUnsolvable], or the context's if that ends first.
func (b Board) Solve(ctx context.Context) (Board, error) {
	return solveAs(ctx, Rules{}, b.view(), view.toBoard)
}

// Solve is like [Board.Solve]. Some large grids take hours, so give the context a deadline.
func (g Grid) Solve(ctx context.Context) (Grid, error) {
	return Rules{}.Solve(ctx, g)
}

// Solve is like [Grid.Solve].
func (r Rules) Solve(ctx context.Context, g Grid) (Grid, error) {
	return solveAs(ctx, r, g.view(), view.toGrid)
}

// Solutions returns limit different solutions, or all of them if there are fewer:
// none for an unsolvable board. With a limit of 2, one solution proves that the
// board is a proper puzzle.
//
// The error is an [*InputError] for a limit below 1, or the context's if that ends first.
func (b Board) Solutions(ctx context.Context, limit int) ([]Board, error) {
	return solutionsAs(ctx, Rules{}, b.view(), limit, view.toBoard)
}

// Solutions is like [Board.Solutions].
func (g Grid) Solutions(ctx context.Context, limit int) ([]Grid, error) {
	return Rules{}.Solutions(ctx, g, limit)
}

// Solutions is like [Board.Solutions].
func (r Rules) Solutions(ctx context.Context, g Grid, limit int) ([]Grid, error) {
	return solutionsAs(ctx, r, g.view(), limit, view.toGrid)
}

// Contradiction finds the cells to blame for a board that has no solution.
// The error is [ErrSolvable], or the context's if that ends before the board is
// known to be unsolvable. If it ends later, the result is true but not irreducible.
// Each of the two parts may take the whole of a budget.
func (b Board) Contradiction(ctx context.Context) (Contradiction, error) {
	return b.Grid().Contradiction(ctx)
}

// Contradiction is like [Board.Contradiction]. Its reason writes digits as numbers, 1 to 25.
func (g Grid) Contradiction(ctx context.Context) (Contradiction, error) {
	return Rules{}.Contradiction(ctx, g)
}

func (v view) toBoard() Board { return Board{[classicCells]uint8(v.digits)} }

func solveAs[T any](ctx context.Context, r Rules, v view, convert func(view) T) (solution T, err error) {
	s, err := newSearch(ctx, r, v.shape)
	if err != nil {
		return solution, err
	}
	defer s.release()
	switch result := s.Solve(s.ctx, s.layout, v.digits, 1, s.budget); {
	case result.Stopped:
		return solution, s.whyStopped()
	case result.Count == 0:
		return solution, ErrUnsolvable
	default:
		return convert(view{v.shape, result.Solutions[0]}), nil
	}
}

func solutionsAs[T any](ctx context.Context, r Rules, v view, limit int, convert func(view) T) ([]T, error) {
	if limit < 1 {
		return nil, refuse(ErrValue, "limit is %d, want 1 or more", limit)
	}
	s, err := newSearch(ctx, r, v.shape)
	if err != nil {
		return nil, err
	}
	defer s.release()
	var solutions []T
	stopped := s.Enumerate(s.ctx, s.layout, v.digits, limit, s.budget, func(digits []byte) {
		solutions = append(solutions, convert(view{v.shape, digits}))
	})
	if stopped {
		return nil, s.whyStopped()
	}
	return solutions, nil
}

// Contradiction is like [Grid.Contradiction]. It has no Cells if the rules allow
// no solution even of the empty board, as some maps of regions do.
func (r Rules) Contradiction(ctx context.Context, g Grid) (Contradiction, error) {
	s, err := newSearch(ctx, r, g.Shape())
	if err != nil {
		return Contradiction{}, err
	}
	defer s.release()
	switch result := s.Solve(s.ctx, s.layout, g.view().digits, 1, s.budget); {
	case result.Stopped:
		return Contradiction{}, s.whyStopped()
	case result.Count > 0:
		return Contradiction{}, ErrSolvable
	}
	blame := s.Blame(s.ctx, s.layout, g.view().digits, s.budget)
	return Contradiction{g.Shape().cellsAt(blame.Cells), blame.Irreducible, blame.Reason.Text(strconv.Itoa)}, nil
}
