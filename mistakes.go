package sudoku

import (
	"cmp"
	"context"
	"slices"
)

// WrongEntries returns, in reading order, every entry of the player that differs
// from the solution of the puzzle b, in a conflict or not. The entries are what
// state holds in the puzzle's blanks; only [Board.CheckAnswer] notices a changed given.
//
// The error is [ErrUnsolvable] or [ErrMultipleSolutions] unless b has exactly
// one solution, or the context's if that ends first.
func (b Board) WrongEntries(ctx context.Context, state Board) ([]Cell, error) {
	return b.Grid().WrongEntries(ctx, state.Grid())
}

// WrongEntries is like [Board.WrongEntries]. If the shapes differ it returns an
// [*InputError] that wraps [ErrDimensions].
func (g Grid) WrongEntries(ctx context.Context, state Grid) ([]Cell, error) {
	return Rules{}.WrongEntries(ctx, g, state)
}

// WrongEntries is like [Grid.WrongEntries].
func (r Rules) WrongEntries(ctx context.Context, puzzle, state Grid) ([]Cell, error) {
	if err := puzzle.checkSameShape(state); err != nil {
		return nil, err
	}
	solutions, err := r.Solutions(ctx, puzzle, 2)
	if err := cmp.Or(err, checkProper(len(solutions))); err != nil {
		return nil, err
	}
	var wrong []Cell
	givens, solution := puzzle.view().digits, solutions[0].view().digits
	for i, entry := range state.view().digits {
		if givens[i] == 0 && entry != 0 && entry != solution[i] {
			wrong = append(wrong, puzzle.Shape().cellAt(i))
		}
	}
	return wrong, nil
}

// Mistakes returns, in reading order, the player's entries that are legal but
// wrong: they are in no conflict, yet differ from the solution of the puzzle b.
// The entries are what state holds in the puzzle's blanks; the givens count as
// they stand in b, whatever state holds there. To mark an entry for as long as it
// is wrong, use [Board.WrongEntries].
//
// The error is [ErrUnsolvable] or [ErrMultipleSolutions] unless b has exactly
// one solution, or the context's if that ends first.
func (b Board) Mistakes(ctx context.Context, state Board) ([]Cell, error) {
	return b.Grid().Mistakes(ctx, state.Grid())
}

// Mistakes is like [Board.Mistakes]. If the shapes differ it returns an
// [*InputError] that wraps [ErrDimensions].
func (g Grid) Mistakes(ctx context.Context, state Grid) ([]Cell, error) {
	return Rules{}.Mistakes(ctx, g, state)
}

// Mistakes is like [Grid.Mistakes].
func (r Rules) Mistakes(ctx context.Context, puzzle, state Grid) ([]Cell, error) {
	wrong, err := r.WrongEntries(ctx, puzzle, state)
	if err != nil {
		return nil, err
	}
	played := view{puzzle.Shape(), state.AppendDigits(nil)}
	for i, given := range puzzle.view().digits {
		played.digits[i] = cmp.Or(given, played.digits[i])
	}
	conflicts := played.conflicts(r)
	var legal []Cell
	for _, cell := range wrong {
		if !slices.ContainsFunc(conflicts, func(c Conflict) bool { return slices.Contains(c.Cells, cell) }) {
			legal = append(legal, cell)
		}
	}
	return legal, nil
}
