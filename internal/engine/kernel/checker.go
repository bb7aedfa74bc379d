package kernel

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unsafe"

	"example.com/sudoku/internal/engine/units"
)

// A Checker screens boards of any size and any units, from their table. In text a cell
// is '1' to '9' and then 'A' on, or '.'; up to 9x9 a blank may also be '0'.
//
// As the vector routines do, it takes a group of boards at once: the same cell of each
// stands side by side, with a bit for its digit.
type Checker struct {
	size, cells int
	isClassic   bool // the vector routines see to rows, columns and boxes
	blank       byte // besides '.'

	puzzleBits, answerBits [256]uint32 // by sign

	units [][]uint16
	used  []uint16 // the cells that are in them
}

const noCell = 1 << 31

// NewChecker returns the Checker of a layout.
func NewChecker(layout units.Layout) *Checker {
	const signs = "123456789ABCDEFGHIJKLMNOP"
	size, all := layout.Size(), layout.Table().Units
	c := &Checker{size: size, cells: size * size, blank: '.'}
	if size <= 9 {
		c.blank = '0'
	}
	for sign := range c.answerBits {
		c.answerBits[sign] = noCell
	}
	for digit := range size {
		c.answerBits[signs[digit]] = 1 << digit
	}
	c.puzzleBits = c.answerBits
	c.puzzleBits['.'], c.puzzleBits[c.blank] = 0, 0
	if c.isClassic = layout.BoxRows == 3 && layout.BoxCols == 3 && layout.Rules.Has(units.Box); c.isClassic {
		all = all[3*size:]
	}
	for _, unit := range all {
		c.units = append(c.units, unit.Cells)
	}
	c.used = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.units...))))
	return c
}

// Screen is like the function [Screen].
func (c *Checker) Screen(text []byte, starts []uint32, verdicts []Verdict) {
	if verdicts = verdicts[:len(starts)]; c.isClassic {
		Screen(text, starts, verdicts)
	} else {
		for i := range verdicts {
			verdicts[i] = Pass
		}
	}
	c.screenUnits(text, starts, verdicts, &c.puzzleBits, NotCells)
}

// ScreenAnswers is like the function [ScreenAnswers].
func (c *Checker) ScreenAnswers(text []byte, puzzles, answers []uint32, verdicts []Verdict) {
	if verdicts, answers = verdicts[:len(puzzles)], answers[:len(puzzles)]; c.isClassic {
		ScreenAnswers(text, puzzles, answers, verdicts)
	} else {
		for i, start := range puzzles {
			if verdicts[i] = Pass; !c.keepsGivens(text[start:][:c.cells:len(text)-int(start)], text[answers[i]:]) {
				verdicts[i] = Fail
			}
		}
	}
	c.screenUnits(text, answers, verdicts, &c.answerBits, Fail)
}

// screenUnits changes the verdict of each board that has passed so far, and has a repeat or a sign with no bit.
func (c *Checker) screenUnits(text []byte, starts []uint32, verdicts []Verdict, bits *[256]uint32, ifStray Verdict) {
	switch {
	case c.units == nil:
	case c.size <= 8:
		screenGroups[uint8](c, text, starts, verdicts, bits, ifStray)
	case c.size <= 16:
		screenGroups[uint16](c, text, starts, verdicts, bits, ifStray)
	default:
		screenGroups[uint32](c, text, starts, verdicts, bits, ifStray)
	}
}

// A column is one cell of a group of boards, each in a lane that is as wide as its digits need.
type column [4]uint64

func screenGroups[Lane uint8 | uint16 | uint32](c *Checker, text []byte, starts []uint32, verdicts []Verdict, bits *[256]uint32, ifStray Verdict) {
	var columns [25 * 25]column
	const columnSize = unsafe.Sizeof(column{})
	laneSize := unsafe.Sizeof(Lane(0))
	for len(starts) > 0 {
		group := starts[:min(len(starts), int(columnSize/laneSize))]
		for i, start := range group {
			board := unsafe.Pointer(unsafe.SliceData(text[start:][: c.cells : len(text)-int(start)]))
			if spread[Lane](unsafe.Add(unsafe.Pointer(&columns), uintptr(i)*laneSize), board, c.used, bits)&noCell != 0 && verdicts[i] == Pass {
				verdicts[i] = ifStray
			}
		}
		var repeats column
		for _, unit := range c.units {
			repeats.add(unsafe.Pointer(&columns), unit)
		}
		if repeats != (column{}) {
			for i, lane := range unsafe.Slice((*Lane)(unsafe.Pointer(&repeats)), len(group)) {
				if lane != 0 && verdicts[i] == Pass {
					verdicts[i] = Fail
				}
			}
		}
		starts, verdicts = starts[len(group):], verdicts[len(group):]
	}
}

// spread writes a board's bits into its lane of each column, and returns their union.
//
//go:noinline
func spread[Lane uint8 | uint16 | uint32](lane, board unsafe.Pointer, cells []uint16, bits *[256]uint32) (all uint32) {
	for _, cell := range cells {
		bit := bits[*(*byte)(unsafe.Add(board, cell))]
		all |= bit
		*(*Lane)(unsafe.Add(lane, uintptr(cell)*unsafe.Sizeof(column{}))) = Lane(bit)
	}
	return all
}

// add adds the digits that repeat in a unit. Its variables are apart so that they stay in registers.
func (repeats *column) add(columns unsafe.Pointer, unit []uint16) {
	var seen0, seen1, seen2, seen3, twice0, twice1, twice2, twice3 uint64
	for _, cell := range unit {
		bits := (*column)(unsafe.Add(columns, uintptr(cell)*unsafe.Sizeof(column{})))
		twice0, seen0 = twice0|seen0&bits[0], seen0|bits[0]
		twice1, seen1 = twice1|seen1&bits[1], seen1|bits[1]
		twice2, seen2 = twice2|seen2&bits[2], seen2|bits[2]
		twice3, seen3 = twice3|seen3&bits[3], seen3|bits[3]
	}
	*repeats = column{repeats[0] | twice0, repeats[1] | twice1, repeats[2] | twice2, repeats[3] | twice3}
}

// Completes is like the function [Completes].
func (c *Checker) Completes(puzzle, answer []byte) bool {
	if c.size == 9 {
		return Completes((*[81]byte)(puzzle), (*[81]byte)(answer))
	}
	answer = answer[:c.cells]
	return c.keepsGivens(puzzle[:c.cells], answer) && bytes.IndexByte(answer, '.') < 0 && bytes.IndexByte(answer, c.blank) < 0
}

// Compare sets verdicts[i] to Pass if the board at answers[i] completes that at puzzles[i], and
// otherwise to Fail. For a board that is not all cells it may be either.
func (c *Checker) Compare(puzzleText, answerText []byte, puzzles, answers []uint32, verdicts []Verdict) {
	i := 0
	if c.size == 9 {
		i = compareGroups(puzzleText, answerText, puzzles, answers, verdicts)
	}
	for ; i < len(puzzles); i++ {
		if verdicts[i] = Pass; !c.Completes(puzzleText[puzzles[i]:], answerText[answers[i]:]) {
			verdicts[i] = Fail
		}
	}
}

// keepsGivens reports whether each byte of a puzzle is blank or the answer's.
func (c *Checker) keepsGivens(puzzle, answer []byte) bool {
	const eachByte, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	differs := func(a, b uint64) uint64 { return (a^b)&low + low | (a ^ b) }
	blank, changed := uint64(c.blank)*eachByte, uint64(0)
	for at, last := 0, len(puzzle)-8; at < last+8; at += 8 {
		p, a := binary.LittleEndian.Uint64(puzzle[min(at, last):]), binary.LittleEndian.Uint64(answer[min(at, last):])
		changed |= differs(p, a) & differs(p, '.'*eachByte) & differs(p, blank)
	}
	return changed&^low == 0
}
