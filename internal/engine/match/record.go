package match

import (
	"encoding/binary"
	"slices"

	"example.com/sudoku/internal/engine/symmetry"
)

// A record is a board as keys and entries hold it:
//
//	class     a varint of the rules and the shape
//	cells     two to a byte where they fit
//	symmetry  8 bytes, unless the mode that applies is Exact
//
// The class and the cells are its form. The cells are first the board as it was
// written. Once the record is settled they are its canonical form, and the
// symmetry is the one that led there.
type record []byte

const (
	sideBits     = 5
	symmetrySize = 8
)

func appendForm(dst []byte, b *Board) []byte {
	class := (uint64(b.Rules)<<sideBits|uint64(b.Shape.BoxRows))<<sideBits | uint64(b.Shape.BoxCols)
	dst = binary.AppendUvarint(dst, class)
	if b.Shape.Size() >= 16 {
		return append(dst, b.Digits...)
	}
	start, length := len(dst), (len(b.Digits)+1)/2
	dst = slices.Grow(dst, length)[:start+length]
	pack(dst[start:], b.Digits)
	return dst
}

// shape also returns the length of the class.
func (r record) shape() (shape symmetry.Shape, classSize int) {
	const mask = 1<<sideBits - 1
	class, classSize := binary.Uvarint(r)
	return symmetry.Shape{BoxRows: int(class >> sideBits & mask), BoxCols: int(class & mask)}, classSize
}

// pack puts the first half of the digits in the low nibbles, and the rest in the high ones.
func pack(cells, digits []byte) {
	if len(digits) == len(smallBoard{}) {
		packClassic((*[41]byte)(cells), (*smallBoard)(digits))
		return
	}
	copy(cells, digits)
	for i, digit := range digits[len(cells):] {
		cells[i] |= digit << 4
	}
}

func packClassic(cells *[41]byte, digits *smallBoard) {
	word := func(i int) {
		binary.LittleEndian.PutUint64(cells[i:], binary.LittleEndian.Uint64(digits[i:])|binary.LittleEndian.Uint64(digits[len(cells)+i:])<<4)
	}
	word(0)
	word(8)
	word(16)
	word(24)
	word(32)
	cells[40] = digits[40]
}

// A smallBoard has room for any board that has a canonical form.
type smallBoard [81]byte

// unpack returns the cells of a record that has a symmetry.
func (r record) unpack(room *smallBoard) (shape symmetry.Shape, digits []byte) {
	shape, classSize := r.shape()
	digits = room[:shape.Size()*shape.Size()]
	cells := r[classSize : len(r)-symmetrySize]
	for i, pair := range cells {
		digits[i] = pair & 15
	}
	for i, pair := range cells[:len(digits)/2] {
		digits[len(cells)+i] = pair >> 4
	}
	return shape, digits
}

// settle puts the canonical form in place of the digits that the record holds.
func (r record) settle(finder *symmetry.Finder, shape symmetry.Shape, digits []byte) {
	var room smallBoard
	form, end := room[:len(digits)], len(r)-symmetrySize
	s := finder.CanonicalOfValid(form, shape, digits)
	pack(r[end-(len(form)+1)/2:end], form)
	binary.LittleEndian.PutUint64(r[end:], uint64(s.Pack()))
}

// toCanonical returns the symmetry of a settled record.
func (r record) toCanonical(shape symmetry.Shape) symmetry.Symmetry {
	return symmetry.Packed(binary.LittleEndian.Uint64(r[len(r)-symmetrySize:])).Unpack(shape.Size())
}
