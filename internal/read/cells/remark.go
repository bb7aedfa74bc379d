package cells

import (
	"unicode/utf8"

	"example.com/sudoku/internal/read/text"
)

// These are quick tests of a value beside a board. They spare the search for boards in it.

// IsRemark reports whether a text is a digest, or words with too few cells among them for a 9x9 board.
func IsRemark(value []byte) bool {
	if IsProse(value) || IsHash(value) {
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
	var digits, letters [16]int // by value
	blanks, tooLarge := 0, 0
	for _, b := range value {
		switch {
		case Blanks[b] || b >= utf8.RuneSelf:
			blanks++
		case text.Digits[b]:
			digits[b-'0']++
			tooLarge++
		case b|0x20 >= 'a' && b|0x20 <= 'i':
			letters[b&15]++
		}
	}
	fitDigits, fitLetters := 0, 0
	for size := 1; size < ClassicSize; size++ {
		fitDigits, fitLetters, tooLarge = fitDigits+digits[size], fitLetters+letters[size], tooLarge-digits[size]
		if size >= SmallSize && size%2 == 0 && tooLarge <= MaxTypos && Mostly(blanks+max(fitDigits, fitLetters), size*size) {
			return false
		}
	}
	return true
}
