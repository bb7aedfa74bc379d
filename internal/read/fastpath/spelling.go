package fastpath

import (
	"bytes"
	"math/bits"
	"unsafe"
)

// longestSpelling leaves room in a word for the byte that ends a cell.
const longestSpelling = 7

// spellings are the texts that a model has for its cells, such as 7, 12 and null.
// Each is found by a hash under which no two meet.
type spellings struct {
	factor uint64
	width  int // of all of them, or 0 if they differ
	byHash [256]spelling
}

type spelling struct {
	word  uint64
	sign  byte // for the kernel
	width int8
	inset int8 // of the cell's position, past a quote or a space
}

// A cellBreak is the text between two cells.
type cellBreak struct {
	stop       uint64 // its first byte, or after the last cell the one that follows, in every byte
	want, mask uint64
	text       []byte
}

func wordOf(text []byte) (word uint64) {
	for i, b := range text[:min(len(text), 8)] {
		word |= uint64(b) << (8 * i)
	}
	return word
}

func maskOf(width int) uint64 { return 1<<(8*uint(width)) - 1 }

func newSpellings(all []spelling, width int) *spellings {
next:
	for factor := uint64(0x9e3779b97f4a7c15); ; factor = factor*0x5851f42d4c957f2d | 1 {
		s := &spellings{factor: factor, width: width}
		for _, one := range all {
			slot := &s.byHash[one.word*factor>>56]
			if slot.sign != noSign {
				continue next
			}
			*slot = one
		}
		return s
	}
}

// read writes the signs of a spelt board, and returns where it ends, or -1. It also
// writes where each cell stands, unless offsets is nil.
func (s *site) read(data []byte, at int, board []byte, offsets []int) int {
	base, known := unsafe.Pointer(unsafe.SliceData(data)), s.spellings
	for i := range board {
		if at > len(data) {
			return -1
		}
		after, word, width := &s.breaks[i], load(base, at), known.width
		if width == 0 { // found with no branch, since cells vary
			others := word ^ after.stop
			width = bits.TrailingZeros64((others-eachByte)&^others&highBits) >> 3
		}
		word &= maskOf(width)
		cell := &known.byHash[word*known.factor>>56]
		if cell.word != word || cell.sign == noSign || int(cell.width) != width || load(base, at+width)&after.mask != after.want {
			return -1
		}
		if board[i] = cell.sign; offsets != nil {
			offsets[i] = at + int(cell.inset)
		}
		if at += width; len(after.text) > 8 && !bytes.HasPrefix(data[min(at, len(data)):], after.text) {
			return -1
		}
		at += len(after.text)
	}
	return at
}
