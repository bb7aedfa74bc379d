package sudoku

import (
	"sync"

	"example.com/sudoku/internal/engine/symmetry"
)

// ErrConflict reports a board that breaks the rules where a valid one is needed.
var ErrConflict = symmetry.ErrConflict

var finders = sync.Pool{New: func() any { return new(symmetry.Finder) }}

// Canonical returns the board's canonical form, and a symmetry that leads from b
// to it. Two boards are the same puzzle in disguise if and only if their forms are ==.
//
// The form is the minlex form: of all the boards that symmetries lead to, the one
// whose text is least, with blanks first. Any valid board has one, whatever its
// number of solutions. The error is [ErrConflict], and then b is returned unchanged.
func (b Board) Canonical() (Board, Symmetry, error) {
	var form Board
	s, err := b.view().canonical(form.cells[:])
	if err != nil {
		return b, Symmetry{}, err
	}
	return form, s, nil
}

// Canonical is like [Board.Canonical] for boxes of 2x2, 2x3, 3x2, 2x4, 4x2 and
// 3x3. For any other shape the error is an [*InputError] that wraps [ErrShape].
func (g Grid) Canonical() (Grid, Symmetry, error) {
	v := g.view()
	if err := symmetry.Shape(v.shape).Check(); err != nil {
		return g, Symmetry{}, refuse(ErrShape, "%v", err)
	}
	var room [classicCells]uint8
	form := view{v.shape, room[:len(v.digits)]}
	s, err := v.canonical(form.digits)
	if err != nil {
		return g, Symmetry{}, err
	}
	return form.toGrid(), s, nil
}

func (v view) canonical(dst []uint8) (Symmetry, error) {
	finder := finders.Get().(*symmetry.Finder)
	defer finders.Put(finder)
	moves, err := finder.Canonical(dst, symmetry.Shape(v.shape), v.digits)
	return toSymmetry(moves), err
}
