package fastpath

import (
	"bytes"
	"math/bits"
	"unicode/utf8"
	"unsafe"

	"example.com/sudoku/internal/read/text"
)

// longestSpelling leaves room in a word for the byte that ends a cell.
const longestSpelling = 7

// spellings are the texts that a model has for its cells, such as 7, 12 and null.
// Each is found by a hash under which no two meet.
type spellings struct {
	factor uint64
	width  int // of all of them, or 0 if they differ
	byHash [256]spelling

	// By sign: the width of the text, and how far in the cell's position is, past a quote or a space.
	widths, insets [utf8.RuneSelf]int8
}

type spelling struct {
	word uint64 // with a 1 above its bytes
	sign byte   // for the kernel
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

// index finds a factor for all the spellings.
func (s *spellings) index(all []spelling) {
next:
	for s.factor = 0x9e3779b97f4a7c15; ; s.factor = s.factor*0x5851f42d4c957f2d | 1 {
		clear(s.byHash[:])
		for _, one := range all {
			slot := &s.byHash[one.word*s.factor>>56]
			if slot.sign != noSign {
				continue next
			}
			*slot = one
		}
		return
	}
}

// read writes the signs of a spelt board, and returns where it ends, or -1.
func (s *site) read(data []byte, at int, board []byte) int {
	if s.forks != nil && at+8*len(board) <= len(data) {
		return s.forks.read(data, at, board)
	}
	base, known, breaks := unsafe.Pointer(unsafe.SliceData(data)), s.spellings, s.breaks[:len(board)]
	for i := range breaks {
		if at > len(data) {
			return -1
		}
		after, word, width := &breaks[i], load(base, at), known.width
		if width == 0 { // found with no branch, since cells vary
			others := word ^ after.stop
			width = bits.TrailingZeros64((others-eachByte)&^others&highBits|1<<63) >> 3
		}
		end := uint64(1) << (8 * width & 63)
		word, at = word&(end-1)|end, at+width
		cell := &known.byHash[word*known.factor>>56]
		if (cell.word^word)|(load(base, at)^after.want)&after.mask != 0 || len(after.text) > 8 && !startsAt(data, at, after.text) {
			return -1
		}
		board[i], at = cell.sign, at+len(after.text)
	}
	return at
}

func startsAt(data []byte, at int, want []byte) bool {
	return at < len(data) && bytes.HasPrefix(data[at:], want)
}

// positionsOf returns where each cell of a spelt board stands, given its text and where that starts.
func (s *site) positionsOf(signs, written []byte, at text.Position) []text.Position {
	positions := make([]text.Position, len(s.breaks))
	for i, after := range s.breaks {
		width := int(s.spellings.widths[signs[i]]) + len(after.text)
		positions[i], at, written = at.Right(int(s.spellings.insets[signs[i]])), at.After(written[:width]), written[width:]
	}
	return positions
}
