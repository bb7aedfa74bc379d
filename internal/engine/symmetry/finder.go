package symmetry

import (
	"bytes"
	"math"
)

// A Finder is reusable scratch space for one goroutine. The zero value is ready.
type Finder struct {
	shape Shape
	size  int

	// Lines are the board's rows and, from the index transposed on, its columns.
	// A cell holds the shift of its digit's nibble in a candidate's labels.
	lines  [2 * transposed][16]uint8
	filled [2 * transposed]uint32 // for each line, a bit for each filled cell
	band   [2 * transposed]uint32 // for each line, the lines of its band
	all    uint32                 // the lines in use

	partialSearch
	full fullSearch
}

const transposed = 16

// A candidate is the part of a symmetry that the rows so far have fixed.
type candidate struct {
	columns uint64 // where each cell of a row comes from; laid out as a row is
	labels  uint64 // a nibble for each digit, and the lowest for a blank
	rows    uint64 // a nibble for each row placed, the latest lowest
	left    uint32 // the lines not yet placed
	latest  uint8  // the line placed last
}

const noLabels = math.MaxUint64 &^ 15

// Canonical writes a board's canonical form to dst, which must not overlap
// digits, and returns a symmetry that leads to it: always the same one for the
// same board. The error is [ErrConflict], or wraps [ErrShape].
func (f *Finder) Canonical(dst []byte, shape Shape, digits []byte) (Symmetry, error) {
	if err := shape.Check(); err != nil {
		return Symmetry{}, err
	}
	if !shape.Valid(digits) {
		return Symmetry{}, ErrConflict
	}
	return f.CanonicalOfValid(dst, shape, digits), nil
}

// CanonicalOfValid is Canonical for a board known to be valid and of a supported shape.
func (f *Finder) CanonicalOfValid(dst []byte, shape Shape, digits []byte) Symmetry {
	f.load(shape, digits)
	var best *candidate
	if Full(digits) {
		best = f.searchFull()
	} else {
		best = f.searchPartial()
	}
	s := f.symmetryOf(best)
	s.Apply(dst, digits)
	return s
}

// Full reports whether a board has no blank.
func Full(digits []byte) bool { return bytes.IndexByte(digits, 0) < 0 }

func (f *Finder) load(shape Shape, digits []byte) {
	if shape != f.shape {
		f.reshape(shape)
	}
	size := f.size
	clear(f.filled[transposed:])
	for row := range size {
		var filled uint32
		for column, digit := range digits[row*size:][:size] {
			f.lines[row&15][column&15], f.lines[transposed+column&15][row&15] = digit*nibble, digit*nibble
			bit := (uint32(digit) + 15) >> 4
			filled |= bit << (column & 15)
			f.filled[transposed+column&15] |= bit << (row & 15)
		}
		f.filled[row] = filled
	}
}

func (f *Finder) reshape(shape Shape) {
	f.shape, f.size = shape, shape.Size()
	f.all = 1<<f.size - 1
	if shape.square() {
		f.all |= f.all << transposed
	}
	for row := range f.size {
		f.band[row] = (1<<shape.BoxRows - 1) << (row - row%shape.BoxRows)
		f.band[transposed+row] = f.band[row] << transposed
	}
	f.full.opening = uint32(shape.BoxCols) << opened
	for column := range f.size {
		f.full.stack[column] = uint8(nibble * (column / shape.BoxCols))
		f.full.siblings[column] = (1<<shape.BoxCols - 1) << (column - column%shape.BoxCols)
	}
}

// side returns the lines that run the same way as line.
func (f *Finder) side(line uint) uint32 { return f.all & (0xffff << (line & transposed)) }

// nextLines returns the rest of a candidate's band, or at the end of a band all the lines left.
func (f *Finder) nextLines(c *candidate) uint32 {
	if lines := c.left & f.band[c.latest&31]; lines != 0 {
		return lines
	}
	return c.left
}

// symmetryOf completes a candidate that has all its rows.
func (f *Finder) symmetryOf(c *candidate) Symmetry {
	s := Symmetry{Size: uint8(f.size), Transpose: c.latest >= transposed}
	for i := range f.size {
		shift := uint(nibble * (f.size - 1 - i))
		label := nibbleAt(c.labels, uint(nibble*(i+1)))
		if label == unlabelled {
			f.labelsUsed++
			label = f.labelsUsed
		}
		s.Rows[i], s.Columns[i], s.Digits[i] = uint8(nibbleAt(c.rows, shift)), uint8(nibbleAt(c.columns, shift)), uint8(label-1)
	}
	return s
}

// read returns a line as the candidate orders and labels it. Beyond a small
// board's size, the columns point at blanks.
func (c *candidate) read(line *[16]uint8) uint64 {
	columns, labels := c.columns, c.labels
	cell := func(shift uint) uint64 { return nibbleAt(labels, uint(line[nibbleAt(columns, shift)])) << shift }
	return cell(0) | cell(4) | cell(8) | cell(12) | cell(16) | cell(20) | cell(24) | cell(28) | cell(32)
}

func (c candidate) place(line uint) candidate {
	return candidate{c.columns, c.labels, c.rows<<nibble | uint64(line&15), c.left &^ (1 << (line & 31)), uint8(line)}
}
