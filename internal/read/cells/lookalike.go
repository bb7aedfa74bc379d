package cells

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"example.com/sudoku/internal/read/text"
)

// These tell cells from other things that are written with the same signs.

var (
	hexChars  = text.SetOf(text.DigitChars + "abcdefABCDEF-")
	ruleChars = text.SetOf("-=+_*~|:!.'`,; \t")
	strokes   = text.SetOf("-=+_*~")
)

// IsCount reports whether a word is a number that could count or number boards.
func IsCount(word []byte) bool {
	word = bytes.TrimSuffix(word, []byte("."))
	return len(word) > 0 && len(word) <= LongestCount && text.Digits.HoldsAll(word) && (word[0] != '0' || len(word) <= 2)
}

// IsDate reports whether a word is written like 2024-05-17 or 17.05.2024.
func IsDate(word []byte) bool {
	return len(word) == len("2024-05-17") && text.Digits.Count(word) == len("20240517") && date.Match(word)
}

var date = regexp.MustCompile(`^((19|20)\d\d\D[01]\d\D\d\d|[0-3]\d\D[0-3]\d\D(19|20)\d\d)$`)

var nonZero = text.SetOf(text.DigitChars[1:])

// IsHash reports whether a word is a hexadecimal digest or a UUID.
func IsHash(word []byte) bool {
	switch len(word) {
	case 16, 32, 36, 40, 56, 64, 96, 128:
		return hexChars.HoldsAll(word) && text.Letters.Count(word) > MaxTypos && nonZero.HoldsAny(word)
	}
	return false
}

// IsRule reports whether a line is drawn like a border. It may yet be a row of
// blanks: nine dashes are both.
func IsRule(line []byte) bool {
	// A typo does not unmake a border that is too long or too varied for a row of blanks.
	typo := ruleChars.Leading(line)
	if typo < len(line) && !ruleChars.HoldsAll(line[typo+1:]) {
		return false
	}
	n := strokes.Count(line)
	if n < 3 || n <= bytes.Count(line, []byte(".")) {
		return false
	}
	isDrawn := bytes.Contains(line, []byte("===")) || len(line) > ClassicSize+MaxTypos && bytes.Contains(line, []byte("---")) &&
		(bytes.ContainsAny(line, ".:+*'") || bytes.Count(line, []byte("|")) > SmallSize)
	return typo == len(line) || Mostly(n, len(line)) && isDrawn
}

// IsRounded reports whether a word is a board that a spreadsheet rounded to
// something like 4.0E+80.
func IsRounded(word []byte) bool { return exponentOf(word) >= ClassicSize-1 }

// exponentOf returns the power of ten in a number such as 4.0E+80, or 0.
func exponentOf(word []byte) int {
	e := slices.IndexFunc(word[:min(len(word), LongestNumber)], func(b byte) bool { return b|0x20 == 'e' })
	if e < 1 || !text.Digits[word[0]] || text.Digits.Count(word[:e]) < e-1 {
		return 0
	}
	exponent, err := strconv.Atoi(string(word[e+1:]))
	if err != nil || word[e+1] != '+' && word[1] != '.' || exponent > MaxSize*MaxSize {
		return 0
	}
	return exponent
}

// IsPencilMarks reports whether a word lists several different digits.
func IsPencilMarks(word []byte) bool {
	var seen uint
	for _, b := range word {
		if b < '1' || b > '9' || seen&(1<<(b-'0')) != 0 {
			return false
		}
		seen |= 1 << (b - '0')
	}
	return len(word) > 1
}

// IsProse reports whether a long text has too many words to be a board and
// nothing else. It looks only at the start.
func IsProse(value []byte) bool {
	start := value[:min(len(value), ClassicCells)]
	words := 0
	for i := 1; i < len(start); i++ {
		// Past "p", small letters are symbols of no board but the largest.
		if b := start[i]; b >= 'r' && b <= 'w' && b != 'u' && text.Letters[start[i-1]] {
			words++
		}
	}
	return words > MaxTypos && bytes.IndexByte(start, ' ') >= 0
}

// The characters that part cells and words.
var (
	WordBreaks = text.SetOf(" \t,;:|/=&\"'`()[]{}<>") // between a board and its company
	RowBreaks  = text.SetOf(" \t,;|:!\"'`()[]{}")     // between the cells of a row
)

// IsBoardWord reports whether a word is written like a whole board of its length.
func (s *Settings) IsBoardWord(word []byte) bool {
	size := s.SizeOf(len(word))
	if size == 0 || !s.AllFit(word, size) {
		return false
	}
	if IsRule(word) { // an empty 9x9 board may be all dashes
		return size == ClassicSize && bytes.Count(word, word[:1]) == len(word)
	}
	return size > ClassicSize || !IsHash(word)
}

// IsAttempt reports whether a word that is longer than a row is a board, whole
// or damaged.
func (s *Settings) IsAttempt(word []byte) bool {
	if s.IsBoardWord(word) {
		return true
	}
	if len(word) <= MaxRow || IsRule(word) || IsHash(word) {
		return false
	}
	size := s.Intended(word)
	// Among letters that fit a large alphabet, only digits and blanks tell cells from names and keys.
	return s.MostlyFit(word, size) && (s.symbols != "" || Plain.Count(word) > len(word)/4 || size == s.Last)
}

// IsDecimal reports whether a word is a number with a fraction, as 96.3 is and 5.0 is not.
func IsDecimal(word []byte) bool {
	whole, fraction, ok := bytes.Cut(bytes.TrimPrefix(word, []byte("-")), []byte("."))
	return ok && len(word) < HalfBoard && len(whole) > 0 && text.Digits.HoldsAll(whole) && text.Digits.HoldsAll(fraction) && len(bytes.Trim(fraction, "0")) > 0
}

// AreCells reports whether a field is written like a board, whole or damaged: in
// one word, or in cells with separators and brackets between them.
func (s *Settings) AreCells(field []byte) bool {
	if len(field) < ShortestBoard || len(field) > MaxValue {
		return IsRounded(field)
	}
	if s.IsAttempt(field) || IsRounded(field) {
		return true
	}
	// Blanks may be spelt out, and large boards have letters.
	signs := Plain.Count(field) + bytes.Count(bytes.ToLower(field), []byte("nul")) + bytes.Count(field, []byte("None"))
	others := text.Letters.Count(field)
	isWord := !WordBreaks.HoldsAny(field)
	switch {
	case !text.Digits.HoldsAny(field) || IsDecimal(field) || IsHash(field):
		return false
	case isWord:
		return Mostly(signs, len(field)) && s.AllFit(field, Side(len(field))+1)
	}
	return signs >= SmallCells && others <= 4*signs && !IsProse(field) && WordBreaks.Count(field) >= SmallSize-1
}

// MayHoldBoard reports whether a field is cells, or a text with enough of them to quote a board.
func (s *Settings) MayHoldBoard(field []byte) bool {
	isText := bytes.ContainsAny(field[:min(len(field), MaxValue)], " \n")
	return s.AreCells(field) || isText && Plain.Count(field) >= ClassicCells && text.Digits.Count(field) >= FewestGivens
}
