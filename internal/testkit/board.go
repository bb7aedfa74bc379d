// Package testkit gives the module's tests an oracle, seeded random boards
// and known cases. It imports no other package of the module, so that it shares
// no mistake with the code it judges. Misuse panics.
package testkit

import (
	"fmt"
	"slices"
	"strings"
)

// A Shape is the height and width of a box. It converts to and from sudoku.Shape.
type Shape struct{ BoxRows, BoxCols int }

// Classic returns the shape of a 9x9 board.
func Classic() Shape { return Shape{3, 3} }

// Shapes returns every legal shape: all boxes of 4 to 25 cells.
func Shapes() []Shape {
	var shapes []Shape
	for rows := 1; rows <= 25; rows++ {
		for cols := 1; rows*cols <= 25; cols++ {
			if rows*cols >= 4 {
				shapes = append(shapes, Shape{rows, cols})
			}
		}
	}
	return shapes
}

// Size returns the number of cells in a unit.
func (s Shape) Size() int { return s.BoxRows * s.BoxCols }

// A Board is a shape and its raw digits, row by row, with 0 for a blank.
// No method changes its receiver.
type Board struct {
	Shape
	Digits []byte
}

// New returns a copy of digits as a board with the given boxes.
func New(boxRows, boxCols int, digits []byte) Board {
	shape := Shape{boxRows, boxCols}
	if len(digits) != shape.Size()*shape.Size() {
		panic(fmt.Sprintf("testkit: %d cells for boxes of %v", len(digits), shape))
	}
	return Board{shape, slices.Clone(digits)}
}

// Empty returns a board of blanks.
func Empty(shape Shape) Board { return Board{shape, make([]byte, shape.Size()*shape.Size())} }

const symbols = ".123456789ABCDEFGHIJKLMNOP"

// Parse reads what [Board.String] writes.
func Parse(shape Shape, text string) Board {
	b := New(shape.BoxRows, shape.BoxCols, []byte(text))
	for i, symbol := range b.Digits {
		digit := strings.IndexByte(symbols[:shape.Size()+1], symbol)
		if digit < 0 {
			panic(fmt.Sprintf("testkit: %q in %q", symbol, text))
		}
		b.Digits[i] = byte(digit)
	}
	return b
}

// Clone returns a board with digits of its own.
func (b Board) Clone() Board { return Board{b.Shape, slices.Clone(b.Digits)} }

// String returns one character a cell: '.' for a blank, then 1-9A-P.
func (b Board) String() string {
	text := make([]byte, len(b.Digits))
	for i, digit := range b.Digits {
		text[i] = symbols[digit]
	}
	return string(text)
}

// Rows returns the characters of [Board.String], one slice a row.
func (b Board) Rows() [][]byte {
	return slices.Collect(slices.Chunk([]byte(b.String()), b.Size()))
}

// Ints returns the digits, one slice a row.
func (b Board) Ints() [][]int {
	rows := make([][]int, b.Size())
	for i, digit := range b.Digits {
		rows[i/b.Size()] = append(rows[i/b.Size()], int(digit))
	}
	return rows
}
