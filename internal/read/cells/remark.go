package cells

import (
	"unicode/utf8"

	"example.com/sudoku/internal/read/text"
)

// These are quick tests of a value beside a board. They spare the search for boards in it.

// IsRemark reports whether a text is a digest, or words with too few cells among them for a 9x9 board.
func IsRemark(value []byte) bool {
	if IsHash(value) || IsProse(value) {
		return true
	}
	const mostLettersPerLate = 12 // English has one in four
	return len(value) < MaxSize*MaxSize && mayBeCell.Count(value) < HalfBoard && lateLetters.Count(value)*mostLettersPerLate >= len(value)
}

var (
	lateLetters = text.SetOf("qrstuvwyz") // are symbols of no board but the largest
	mayBeCell   = func() *text.Set {
		set := *text.SetOf(text.DigitChars + ",;\t") // an empty field is a blank
		for b := range set {
			set[b] = set[b] || Blanks[b] || b >= 0xc0
		}
		return &set
	}()
)

// IsWord reports whether a text is mostly letters, of which some fit no row of its length. Nor is it a cell.
func IsWord(value []byte) bool {
	letters, largest := 0, 0
	for _, b := range value {
		if text.Letters[b] {
			letters, largest = letters+1, max(largest, int(leastSize[b]))
		}
	}
	return letters > MaxTypos && 2*letters >= len(value) && largest > len(value) && SignOf(value) == Odd
}

// IsNoSmallBoard reports whether a text that is too short for a 9x9 board cannot be a
// smaller one either, as a date, a UUID or a measurement mostly cannot.
func IsNoSmallBoard(value []byte) bool {
	const dateLength, longestTime = len("2024-05-17"), len("2024-05-17T10:00:00.000000+00:00")
	switch n := len(value); {
	case n > SmallCells && n < 6*6 && IsDecimal(value):
		return true
	case n >= MostOfBoard, n > LongestID && Plain.HoldsAll(value): // it may be several in a row
		return false
	case n >= dateLength && n <= longestTime && value[4] == '-' && value[7] == '-' && (value[0] == '1' && value[1] == '9' || value[0] == '2' && value[1] == '0'):
		return true
	}
	var counts uint64
	for _, b := range value {
		counts += smallSigns[b]
	}
	count := func(n int) int { return int(byte(counts >> (8 * n))) }
	for n := range 3 {
		size := SmallSize + 2*n
		if count(allDigits)-count(n) <= MaxTypos && Mostly(count(allBlanks)+max(count(n), count(firstLetters+n)), size*size) {
			return false
		}
	}
	return true
}

// Which byte of smallSigns counts what. The first three are the digits of 4x4, 6x6 and 8x8
// boards, and the next three their letters.
const firstLetters, allDigits, allBlanks = 3, 6, 7

var smallSigns = func() (table [256]uint64) {
	for b := range table {
		switch {
		case Blanks[b] || b >= utf8.RuneSelf:
			table[b] = 1 << (8 * allBlanks)
		case text.Digits[b]:
			table[b] = 1 << (8 * allDigits)
		}
	}
	for n := range 3 {
		for i := range SmallSize + 2*n {
			table['1'+i] += 1 << (8 * n)
			table['a'+i] += 1 << (8 * (firstLetters + n))
			table['A'+i] = table['a'+i]
		}
	}
	return table
}()
