// Package cells says whether a run of signs is a board, a damaged one, or none,
// and gives a board its alphabet. limits.go has every threshold with its reason.
package cells

import (
	"bytes"
	"strconv"

	"example.com/sudoku/internal/read/text"
)

// A sign is one cell as it is written, before an alphabet gives it a value:
// a printable ASCII character, or one of these.
const (
	Empty  = 0x01     // an empty field, null, -1 or pencil marks
	Odd    = text.Odd // anything that no board holds
	number = 0x80     // plus a number from 10 to 99
)

// BlankChars are the signs for a blank.
const BlankChars = ".0-_*?xX+\x01"

// Sets of signs.
var (
	Blanks = text.SetOf(BlankChars)
	Plain  = text.SetOf(text.DigitChars + BlankChars) // the cells of a board in digits
)

// ParseFloat would also take Go's syntax for numbers.
var decimalChars = text.SetOf(text.DigitChars + ".eE+-")

// LetterIndex counts letters of either case from 0.
func LetterIndex(letter byte) int { return int(letter|0x20) - 'a' }

// SignOf reads a word or field that stands for one cell.
func SignOf(word []byte) byte {
	if len(word) == 1 {
		return word[0]
	}
	return signOfLonger(word)
}

func signOfLonger(word []byte) byte {
	switch string(word) {
	case "", "-1", "-1.", "-1.0", "null", "NULL", "None", "nil", "undefined", "..", "--", "__", `\0`:
		return Empty
	}
	switch digits := text.Digits.Leading(word); {
	case digits == 1 && string(word[1:]) == ".0":
		return word[0]
	case digits == 2 && len(word) == 2:
		return SignOfNumber(int64(10*(word[0]-'0') + word[1] - '0'))
	case len(word) > LongestNumber, digits == 0 && word[0] != '-', digits == len(word), !decimalChars.HoldsAll(word):
		return Odd
	}
	value, err := strconv.ParseFloat(string(word), 64)
	if err != nil || value != float64(int64(value)) || value == 0 && word[0] == '-' {
		return Odd
	}
	return SignOfNumber(int64(value))
}

// SignOfNumber reads a number that stands for one cell.
func SignOfNumber(value int64) byte {
	switch {
	case value == -1:
		return Empty
	case value < 0 || value > 99:
		return Odd
	case value < 10:
		return '0' + byte(value)
	}
	return number + byte(value)
}

// SignText returns a sign as it is written.
func SignText(sign byte) string {
	if sign >= number {
		return strconv.Itoa(int(sign - number))
	}
	return string(rune(sign))
}

// A Run collects cells with their positions.
type Run struct {
	Signs     []byte
	Positions []text.Position
	odd       string // how the first Odd is written
}

// Reset empties the run.
func (c *Run) Reset() { *c = Run{Signs: c.Signs[:0], Positions: c.Positions[:0]} }

// Add adds a sign.
func (c *Run) Add(sign byte, at text.Position) {
	c.Signs, c.Positions = append(c.Signs, sign), append(c.Positions, at)
}

// AddOdd adds something that is no cell, for an error to name.
func (c *Run) AddOdd(written []byte, at text.Position) {
	if bytes.IndexByte(c.Signs, Odd) < 0 {
		c.odd = text.Decode(written[:min(len(written), 4*LongestNumber)])
	}
	c.Add(Odd, at)
}

// AddWord adds the cell that a span of a line holds.
func (c *Run) AddWord(l *text.Line, s text.Span) {
	if sign := SignOf(s.In(l.Text)); sign != Odd || c.odd != "" {
		c.Add(sign, l.At(s.From))
	} else {
		c.AddOdd(l.Original(s), l.At(s.From))
	}
}

// AddChars adds each character of a span as a cell. A space is a blank.
func (c *Run) AddChars(l *text.Line, s text.Span) {
	for i := s.From; i < s.To; i++ {
		if l.Text[i] == ' ' {
			c.Add(Empty, l.At(i))
		} else {
			c.AddWord(l, text.Span{From: i, To: i + 1})
		}
	}
}

// Part returns some of the cells.
func (c *Run) Part(from, to int) *Run { return &Run{c.Signs[from:to], c.Positions[from:to], c.odd} }
