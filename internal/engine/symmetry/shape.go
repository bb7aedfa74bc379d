package symmetry

import (
	"errors"
	"fmt"

	"example.com/sudoku/internal/engine/kernel"
)

const (
	// MaxSize is the size of the largest board that a Symmetry applies to.
	MaxSize = 25

	// maxFormSize is the size of the largest board that has a canonical form here.
	// A row of it fits in a word, a nibble a cell.
	maxFormSize = 9
)

var (
	// ErrShape reports a shape whose canonical forms are not worked out.
	ErrShape = errors.New("equivalence is decided only for boxes of 2x2, 2x3, 3x2, 2x4, 4x2 and 3x3")
	// ErrConflict reports a board that has no canonical form because it breaks the rules.
	ErrConflict = errors.New("board has a conflict")
)

// A Shape gives the rows and columns of one box. Their product is the size of the board.
type Shape struct{ BoxRows, BoxCols int }

// Size returns the number of rows, which is also the number of columns and the largest digit.
func (s Shape) Size() int { return s.BoxRows * s.BoxCols }

func (s Shape) square() bool { return s.BoxRows == s.BoxCols }

// Supported reports whether boards of this shape have a canonical form. Larger
// boards, and boxes one cell thick, have too many symmetries to search in good time.
func (s Shape) Supported() bool {
	return min(s.BoxRows, s.BoxCols) >= 2 && max(s.BoxRows, s.BoxCols) <= maxFormSize && s.Size() <= maxFormSize
}

// Check returns an error that wraps [ErrShape] unless the shape is supported.
func (s Shape) Check() error {
	if !s.Supported() {
		return fmt.Errorf("board is %[1]dx%[1]d with boxes of %dx%d: %w", s.Size(), s.BoxRows, s.BoxCols, ErrShape)
	}
	return nil
}

// Valid reports whether no digit stands twice in a unit. The shape must be supported.
func (s Shape) Valid(digits []byte) bool {
	size := s.Size()
	if size == maxFormSize {
		return kernel.Valid((*[81]byte)(digits))
	}
	var rows, columns, boxes [maxFormSize]uint16
	for row := range size {
		for column, digit := range digits[row*size:][:size] {
			box, bit := row/s.BoxRows*s.BoxRows+column/s.BoxCols, uint16(1)<<digit&^1
			if (rows[row]|columns[column]|boxes[box])&bit != 0 {
				return false
			}
			rows[row] |= bit
			columns[column] |= bit
			boxes[box] |= bit
		}
	}
	return true
}
