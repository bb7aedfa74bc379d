package kernel

import (
	"encoding/binary"
	"unsafe"

	"example.com/sudoku/internal/engine/units"
)

// A Checker screens boards of any size and any units, from their table. In text a cell
// is '1' to '9' and then 'A' on, or '.'; up to 9x9 a blank may also be '0'.
//
// Each unit has as many bits of a word as there are digits, so that one product puts a
// cell's digit into all the units of that word. No digit repeats where the sum of the
// products equals their union.
type Checker struct {
	cells     int
	isClassic bool // the vector routines see to rows, columns and boxes
	blank     byte // besides '.'
	bitOf     [256]uint64
	words     []word
}

// A word is some units, and the cells that are in them.
type word struct {
	full  uint64
	cells []placedCell
}

type placedCell struct {
	index uintptr
	units uint64 // the lowest bit of each
}

const (
	wordBits = 58 // so that no sum overflows
	noCell   = 1 << 63
)

// NewChecker returns the Checker of a layout.
func NewChecker(layout units.Layout) *Checker {
	const signs = "123456789ABCDEFGHIJKLMNOP"
	size, all := layout.Size(), layout.Table().Units
	c := &Checker{cells: size * size, blank: '.', isClassic: layout.BoxRows == 3 && layout.BoxCols == 3 && layout.Rules.Has(units.Box)}
	if size <= 9 {
		c.blank = '0'
	}
	for sign := range c.bitOf {
		c.bitOf[sign] = noCell
	}
	c.bitOf['.'], c.bitOf[c.blank] = 0, 0
	for digit := range size {
		c.bitOf[signs[digit]] = 1 << digit
	}
	if c.isClassic {
		all = all[3*size:]
	}
	for ; len(all) > 0; all = all[min(len(all), wordBits/size):] {
		c.words = append(c.words, wordOf(all[:min(len(all), wordBits/size)], size))
	}
	return c
}

func wordOf(some []units.Unit, size int) (w word) {
	byCell := make([]uint64, size*size)
	for n, unit := range some {
		for _, cell := range unit.Cells {
			byCell[cell] |= 1 << (n * size)
		}
	}
	for cell, in := range byCell {
		if in != 0 {
			w.cells = append(w.cells, placedCell{uintptr(cell), in})
		}
	}
	w.full = 1<<(len(some)*size) - 1
	return w
}

// Screen is like the function [Screen].
func (c *Checker) Screen(text []byte, starts []uint32, verdicts []Verdict) {
	if verdicts = verdicts[:len(starts)]; c.isClassic {
		if Screen(text, starts, verdicts); c.words == nil {
			return
		}
	}
	for i, start := range starts {
		if !c.isClassic || verdicts[i] == Pass {
			verdicts[i] = c.verdictOf(text[start:][: c.cells : len(text)-int(start)])
		}
	}
}

func (c *Checker) verdictOf(board []byte) Verdict {
	base := unsafe.Pointer(unsafe.SliceData(board))
	var seen, repeats uint64
	for i := range c.words {
		var sum, union uint64
		for _, cell := range c.words[i].cells {
			bit := c.bitOf[*(*byte)(unsafe.Add(base, cell.index))]
			seen, sum, union = seen|bit, sum+bit*cell.units, union|bit*cell.units
		}
		repeats |= sum ^ union
	}
	switch {
	case seen&noCell != 0:
		return NotCells
	case repeats != 0:
		return Fail
	}
	return Pass
}

// ScreenAnswers is like the function [ScreenAnswers].
func (c *Checker) ScreenAnswers(text []byte, puzzles, answers []uint32, verdicts []Verdict) {
	if verdicts = verdicts[:len(puzzles)]; c.isClassic {
		if ScreenAnswers(text, puzzles, answers, verdicts); c.words == nil {
			return
		}
	}
	for i, start := range answers[:len(puzzles)] {
		answer := text[start:][: c.cells : len(text)-int(start)]
		switch {
		case !c.isClassic && !c.keepsGivens(text[puzzles[i]:][:c.cells:len(text)-int(puzzles[i])], answer), !c.fillsUnits(answer):
			verdicts[i] = Fail
		case !c.isClassic:
			verdicts[i] = Pass
		}
	}
}

// fillsUnits needs no sum: as many cells as digits have them all only if none repeats.
// A sign that is no cell leaves a digit out, as a blank does.
func (c *Checker) fillsUnits(board []byte) bool {
	base := unsafe.Pointer(unsafe.SliceData(board))
	var missing uint64
	for i := range c.words {
		var union uint64
		for _, cell := range c.words[i].cells {
			union |= c.bitOf[*(*byte)(unsafe.Add(base, cell.index))] * cell.units
		}
		missing |= union ^ c.words[i].full
	}
	return missing == 0
}

// Completes is like the function [Completes].
func (c *Checker) Completes(puzzle, answer []byte) bool {
	if c.cells == len([81]byte{}) {
		return Completes((*[81]byte)(puzzle), (*[81]byte)(answer))
	}
	return c.keepsGivens(puzzle[:c.cells], answer[:c.cells]) && c.fillsUnits(answer[:c.cells])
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
