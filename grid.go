package sudoku

import (
	"slices"
	"unsafe"

	"example.com/sudoku/internal/engine/kernel"
)

// A Grid is a Sudoku board of any size from 4x4 to 25x25. It is an immutable
// value: copy it, compare it with == and use it as a map key. The zero Grid is
// the empty 9x9 board.
//
// Like a [Board], a Grid can hold conflicts but never a digit above its size.
type Grid struct {
	// The empty 9x9 board leaves both fields zero, so that equal grids are ==.
	shape Shape
	cells string // row by row; 0 is a blank
}

const (
	blankRow   = "\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	blankBand  = blankRow + blankRow + blankRow
	blankBoard = blankBand + blankBand + blankBand
)

// NewGrid copies size*size digits, row by row. They are the values 1 to size
// and 0 for a blank, not characters. Anything else is an [*InputError].
func NewGrid(shape Shape, digits []byte) (Grid, error) {
	if err := shape.checkLegal(); err != nil {
		return Grid{}, err
	}
	if len(digits) != shape.cellCount() {
		return Grid{}, wrongCount("board", len(digits), "cell", shape.cellCount())
	}
	if largest := uint8(shape.Size()); anyAbove(digits, largest) {
		i := slices.IndexFunc(digits, func(digit uint8) bool { return digit > largest })
		return Grid{}, badDigit(shape.cellAt(i), int(digits[i]), shape.Size())
	}
	return view{shape, digits}.toGrid(), nil
}

// ParseGrid reads one character a cell, row by row: '1' to '9', then 'A' to 'P'
// for 10 to 25, and '.' or '0' for a blank. White space is ignored. Anything
// else is an [*InputError].
//
// Text in another alphabet, such as 0 to F, must be translated first.
func ParseGrid(shape Shape, s string) (Grid, error) {
	return buildGrid(shape, func(v view) error { return v.readText(s) })
}

// GridFromInts reads size rows of size numbers, 1 to size and 0 for a blank.
// Anything else is an [*InputError].
func GridFromInts(shape Shape, rows [][]int) (Grid, error) {
	return buildGrid(shape, func(v view) error { return v.readInts(rows) })
}

// buildGrid returns the grid that fill writes into a blank view.
func buildGrid(shape Shape, fill func(view) error) (Grid, error) {
	if err := shape.checkLegal(); err != nil {
		return Grid{}, err
	}
	v := view{shape, make([]uint8, shape.cellCount())}
	if err := fill(v); err != nil {
		return Grid{}, err
	}
	return v.toGrid(), nil
}

func (v view) toGrid() Grid {
	if v.shape == classicShape() && string(v.digits) == blankBoard {
		return Grid{}
	}
	return Grid{v.shape, string(v.digits)}
}

// view lends out the bytes of a string: nothing may write to them.
func (g Grid) view() view {
	if g.cells == "" {
		g = Grid{classicShape(), blankBoard}
	}
	return view{g.shape, unsafe.Slice(unsafe.StringData(g.cells), len(g.cells))}
}

// Shape returns the shape of the grid's boxes.
func (g Grid) Shape() Shape {
	if g.cells == "" {
		return classicShape()
	}
	return g.shape
}

// Size returns the number of rows, which is also the number of columns and the largest digit.
func (g Grid) Size() int { return g.Shape().Size() }

// Board returns the same board as a [Board]. It reports false unless the boxes are 3x3.
func (g Grid) Board() (Board, bool) {
	v := g.view()
	if v.shape != classicShape() {
		return Board{}, false
	}
	return v.toBoard(), true
}

// Valid is like [Board.Valid]. It does not allocate.
func (g Grid) Valid() bool {
	v := g.view()
	if v.shape == classicShape() {
		return kernel.Valid((*[classicCells]byte)(v.digits))
	}
	return v.validUnder(Rules{})
}

// Solved reports whether the grid is full and valid.
func (g Grid) Solved() bool { return g.view().full() && g.Valid() }

// Conflicts is like [Board.Conflicts].
func (g Grid) Conflicts() []Conflict { return g.view().conflicts(Rules{}) }

// At returns the digit in cell c, or 0 for a blank.
func (g Grid) At(c Cell) (int, error) { return g.view().at(c) }

// With is like [Board.With].
func (g Grid) With(c Cell, digit int) (Grid, error) {
	changed := view{g.Shape(), g.AppendDigits(nil)}
	if err := changed.set(c, digit); err != nil {
		return g, err
	}
	return changed.toGrid(), nil
}

// Blockers is like [Board.Blockers].
func (g Grid) Blockers(c Cell, digit int) ([]Cell, error) {
	return g.view().blockers(Rules{}, c, digit)
}

// Candidates is like [Board.Candidates].
func (g Grid) Candidates(c Cell) ([]int, error) { return g.view().candidates(Rules{}, c) }

// Ints returns the grid in the form that [GridFromInts] reads.
func (g Grid) Ints() [][]int { return g.view().ints() }

// AppendDigits appends the grid to dst in the form that [NewGrid] reads.
func (g Grid) AppendDigits(dst []byte) []byte { return append(dst, g.view().digits...) }

// String returns the cells on one line in the form that [ParseGrid] reads, with
// '.' for a blank. It leaves out the shape; [Grid.MarshalText] keeps it.
func (g Grid) String() string { return string(g.view().appendText(make([]byte, 0, classicCells))) }

// AppendText appends what [Grid.String] returns to dst. The error is always nil.
func (g Grid) AppendText(dst []byte) ([]byte, error) { return g.view().appendText(dst), nil }
