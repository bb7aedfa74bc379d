package fastpath

import (
	"bytes"
	"math/bits"
	"slices"
	"unicode/utf8"
	"unsafe"

	"example.com/sudoku/internal/read/cells"
)

// A site is where a board stands in a row, and how its cells are written.
type site struct {
	mark           // of its first cell
	size, slot int // the slot is its offset among the gathered boards of a row

	spansLines bool

	// Cells of one byte.
	cells  []int16    // from the mark; nil if they stand side by side
	rows   []int16    // where each starts, if its cells stand side by side and are 16 at most
	signs  *[256]byte // for the kernel; nil if it reads them as they are
	hasDot bool       // a dot may be a blank, as in a list of numbers it is not

	// Cells of varying width, with the text after each.
	spellings *spellings
	breaks    []cellBreak
	forks     *forks // may be nil

	// A picky site takes only boards that have the traits of its model.
	isPicky                  bool
	traits                   traits
	needsSymbols, needsFills bool // whether those have symbols and hasEmptyRow

	isLike []bool // whether it has the cells of each earlier site, if that matters
}

// traits are what the careful reader may go by, besides a board's place.
type traits struct {
	isSure, isNearlyFull, isFull, hasEmptyRow bool
	lacksOnlyLast                             bool // as an empty field, that blank looks like a spare separator

	symbols uint32 // a bit for each digit
}

func (s *site) in(boards []byte) []byte { return boards[s.slot:][:s.size*s.size] }

// isPlain reports whether the kernel can judge its cells as they are written.
func (s *site) isPlain() bool {
	return s.signs == nil && s.spellings == nil && !s.isPicky && s.isLike == nil
}

// noSign is what the kernel is given for a sign that the model's alphabet has not.
const noSign = 0

// gather copies cells of one byte side by side, and reports false if it sees that one is no cell.
func (s *site) gather(board, data []byte) bool {
	to, from := unsafe.Pointer(unsafe.SliceData(board)), unsafe.Pointer(unsafe.SliceData(data))
	switch {
	case s.cells == nil:
		copy(board, data)
	case s.rows != nil:
		gatherRows(to, from, s.rows)
	default:
		gatherCells(to, from, s.cells)
	}
	if signs := s.signs; signs != nil {
		for i, sign := range board {
			board[i] = signs[sign]
		}
		return bytes.IndexByte(board, noSign) < 0
	}
	return s.hasDot || bytes.IndexByte(board, '.') < 0
}

func gatherRows(board, source unsafe.Pointer, rows []int16) {
	to := 0
	for _, row := range rows {
		*(*[padding]byte)(unsafe.Add(board, to)) = *(*[padding]byte)(unsafe.Add(source, row))
		to += len(rows)
	}
}

func gatherCells(board, source unsafe.Pointer, cells []int16) {
	cell := func(offset int16) byte { return *(*byte)(unsafe.Add(source, offset)) }
	for ; len(cells) >= 4; cells, board = cells[4:], unsafe.Add(board, 4) {
		four := (*[4]byte)(board)
		four[0], four[1], four[2], four[3] = cell(cells[0]), cell(cells[1]), cell(cells[2]), cell(cells[3])
	}
	for i, offset := range cells {
		*(*byte)(unsafe.Add(board, i)) = cell(offset)
	}
}

// traitsOf is exact only for a valid board. No other passes.
func (s *site) traitsOf(board []byte) (t traits) {
	size, blanks := s.size, countBlanks(board)
	givens := len(board) - blanks
	if s.needsSymbols || givens <= 2*size { // or it must have three
		for digit := byte(1); int(digit) <= size; digit++ {
			if bytes.IndexByte(board, cells.PlainSign(digit)) >= 0 {
				t.symbols |= 1 << digit
			}
		}
	}
	t.isSure = givens >= min(size*size/4, 2*size-1) && (givens > 2*size || bits.OnesCount32(t.symbols) > 2)
	t.lacksOnlyLast = blanks == 1 && countBlanks(board[len(board)-1:]) == 1
	if t.isNearlyFull, t.isFull = blanks <= size/2, blanks == 0; !s.needsSymbols {
		t.symbols = 0
	}
	for ; s.needsFills && len(board) > 0; board = board[size:] {
		t.hasEmptyRow = t.hasEmptyRow || countBlanks(board[:size]) == size
	}
	return t
}

func haveSameCells(a, b []byte) bool {
	return bytes.Equal(a, b) || slices.EqualFunc(a, b, func(x, y byte) bool { return x == y || max(x, y) < '1' })
}

func countBlanks(signs []byte) int {
	return bytes.Count(signs, []byte(".")) + bytes.Count(signs, []byte("0"))
}

// digitBits has a bit for each of the kernel's signs but the blanks.
var digitBits = func() (table [256]uint32) {
	for digit := byte(1); digit <= cells.MaxSize; digit++ {
		table[cells.PlainSign(digit)] = 1 << digit
	}
	return table
}()

// holds reports whether labels are a map of regions, in none of which a board repeats a digit.
func (s *site) holds(labels, board []byte) bool {
	var sums, unions [utf8.RuneSelf]uint64 // the high half of a sum counts the cells
	for i, label := range labels {
		bit := uint64(digitBits[board[i]])
		sums[label], unions[label] = sums[label]+bit+1<<32, unions[label]|bit
	}
	for region := range s.size {
		if label := cells.PlainSign(byte(region + 1)); sums[label] != unions[label]+uint64(s.size)<<32 {
			return false
		}
	}
	return true
}
