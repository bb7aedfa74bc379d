package cells

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/text"
)

// Alphabets, one sign a digit. A board of size n uses the first n.
const (
	mixedUpper = "123456789ABCDEFGHIJKLMNOP"
	mixedLower = "123456789abcdefghijklmnop"
	upper      = "ABCDEFGHIJKLMNOPQRSTUVWXY"
	lower      = "abcdefghijklmnopqrstuvwxy"
	decimal    = "123456789\x8a\x8b\x8c\x8d\x8e\x8f\x90\x91\x92\x93\x94\x95\x96\x97\x98\x99"
)

const noDigit = 0xff

// An alphabet gives each sign its digit: 0 for a blank, or noDigit.
type alphabet struct {
	symbols string
	digit   [256]byte
}

func (a *alphabet) use(symbols string) {
	if a.symbols == symbols {
		return
	}
	a.symbols = symbols
	for sign := range a.digit {
		a.digit[sign] = noDigit
		if Blanks[sign] {
			a.digit[sign] = 0
		}
	}
	for i := range len(symbols) {
		if text.Letters[symbols[i]] {
			a.digit[symbols[i]^0x20] = byte(i + 1)
		}
	}
	// A second pass, so that "a" and "A" may be different symbols.
	for i := range len(symbols) {
		a.digit[symbols[i]] = byte(i + 1)
	}
}

// ParseSymbols reads symbols that stand side by side or are parted by commas.
func ParseSymbols(list string) (string, error) {
	separator := ""
	if strings.Contains(list, ",") {
		separator = ","
	}
	var signs []byte
	for symbol := range strings.SplitSeq(list, separator) {
		sign := SignOf(text.Fold([]byte(strings.TrimSpace(symbol))))
		switch {
		case sign <= ' ' || sign == Odd || sign == '.' || sign == ',' || sign == '|':
			return "", fmt.Errorf("%s cannot be a symbol", text.Quote(symbol))
		case bytes.IndexByte(signs, sign) >= 0:
			return "", fmt.Errorf("the symbol %s stands twice", text.Quote(symbol))
		}
		signs = append(signs, sign)
	}
	if len(signs) < 4 || len(signs) > MaxSize {
		return "", fmt.Errorf("there are %d symbols, want 4 to %d", len(signs), MaxSize)
	}
	return string(signs), nil
}

// census is what the signs of one board say about its alphabet.
type census struct {
	digits, numbers int
	beyondMixed     int // letters that A-Y reaches at this size, but 1-9A-P does not
	lowerCase       bool
	zero            bool
	otherBlank      bool
	top             bool // the last symbol of an alphabet that starts at 1
}

func takeCensus(signs []byte, size int) census {
	var c census
	if Plain.HoldsAll(signs) {
		zeros := bytes.Count(signs, []byte("0"))
		c.digits = text.Digits.Count(signs) - zeros
		c.zero, c.otherBlank = zeros > 0, c.digits+zeros < len(signs)
		return c
	}
	for _, sign := range signs {
		switch {
		case sign == '0':
			c.zero = true
		case Blanks[sign]:
			c.otherBlank = true
		case text.Digits[sign]:
			c.digits++
		case text.Letters[sign]:
			c.lowerCase = sign >= 'a'
			if value := LetterIndex(sign) + 10; value > size && LetterIndex(sign) < size {
				c.beyondMixed++
			} else if value == size {
				c.top = true
			}
		case sign >= number:
			c.numbers++
			c.top = c.top || int(sign-number) == size
		}
	}
	return c
}

// inferSymbols finds the alphabet of a board, and refuses to guess whether 0
// is a symbol or a blank.
func inferSymbols(signs []byte, size int) (string, error) {
	const hexSize = 16
	c := takeCensus(signs, size)
	symbols, lettersOnly := mixedUpper, upper
	if c.lowerCase {
		symbols, lettersOnly = mixedLower, lower
	}
	// On a small board a letter or two is a typo, not an alphabet.
	if c.beyondMixed > c.digits+c.numbers && (size > ClassicSize || c.beyondMixed > 2) {
		return lettersOnly[:size], nil
	}
	if c.numbers > 0 {
		symbols = decimal
	}
	switch {
	case size <= ClassicSize || !c.zero:
	case c.otherBlank && !c.top && size == hexSize:
		return "0" + symbols[:size-1], nil
	case c.otherBlank && c.top && (c.numbers > 0 || size != hexSize):
	case c.otherBlank, size == hexSize && !c.top && c.numbers == 0 && text.Letters.HoldsAny(signs):
		return "", errors.New("cannot tell whether 0 is a blank or a symbol; name the symbols with --symbols")
	}
	return symbols[:size], nil
}

// SymbolsByAnswer returns an alphabet from 0 if a puzzle has no 0 and its answer shows that
// 0 is a symbol, and otherwise "".
func SymbolsByAnswer(puzzle, answer *RawBoard) string {
	zero := []byte("0")
	if answer.Size != puzzle.Size || bytes.Contains(puzzle.Signs, zero) || bytes.Count(answer.Signs, zero) > puzzle.Size+MaxTypos {
		return ""
	}
	if symbols, _ := inferSymbols(slices.Concat(puzzle.Signs, answer.Signs), puzzle.Size); strings.HasPrefix(symbols, "0") {
		return symbols
	}
	return ""
}

// describeSymbols returns an alphabet as "1 to 9".
func describeSymbols(symbols string) string {
	for _, known := range [...]string{decimal, upper, lower, mixedUpper, mixedLower} {
		if strings.HasPrefix(known, strings.TrimPrefix(symbols, "0")) {
			return SignText(symbols[0]) + " to " + SignText(symbols[len(symbols)-1])
		}
	}
	listed := make([]string, len(symbols))
	for i := range listed {
		listed[i] = SignText(symbols[i])
	}
	return "one of " + strings.Join(listed, " ")
}

// FromZero returns the alphabet of a board of up to 9x9 that counts from 0.
func FromZero(size int) string { return "0" + decimal[:size-1] }

// CountsFromZero says how a board of up to 9x9 speaks of FromZero: for it, with
// a 0 as rare as a digit beside another sign for the blanks; or against it.
func CountsFromZero(d *RawBoard) (speaksFor, against bool) {
	if d.Size > ClassicSize || bytes.IndexByte(d.Signs, '0'+byte(d.Size)) >= 0 || text.Letters.Count(d.Signs) > Blanks.Count(d.Signs) {
		return false, true
	}
	zeros := bytes.Count(d.Signs, []byte("0"))
	others := Blanks.Count(d.Signs) - zeros
	return zeros > 0 && others > zeros, zeros > d.Size+MaxTypos || others == 0
}
