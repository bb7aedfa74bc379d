// Package leftover is the net under the reader. It is given whatever no record has
// claimed, knows no format, and asks one thing: is most of a board left here?
package leftover

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sync"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// farthest is how many other signs may stand between two cells, as tags do.
const farthest = 32

// A Net follows the cells in consecutive texts. The zero value is empty.
type Net struct {
	signs  []byte
	leads  []uint32 // a hash of the letters before each cell
	others int      // since the last cell
	lead   uint32
}

// Reset forgets the cells so far, since something was claimed after them.
func (n *Net) Reset() { *n = Net{signs: n.signs[:0], leads: n.leads[:0]} }

// IsEmpty reports whether the net holds no cells.
func (n *Net) IsEmpty() bool { return len(n.signs) == 0 }

// Text takes the next text, and reports whether it completes most of a board.
func (n *Net) Text(written []byte) bool {
	if bytes.Contains(written, []byte("</t")) || bytes.Contains(written, []byte("</T")) {
		written = withPlainCells(written)
	}
	if len(n.signs) == 0 && !text.Digits.HoldsAny(written) {
		return false
	}
	for at := 0; at < len(written); {
		if at == 0 || !wordChars[written[at-1]] {
			at += dataLength(written[at:])
		}
		if at == len(written) {
			break
		}
		run := written[at : at+runChars.Leading(written[at:])]
		if len(run) == 0 {
			if written[at] > ' ' {
				n.others++
			}
			if text.Letters[written[at]] {
				n.lead = 31*n.lead + uint32(written[at])
			}
			if isEmptyField := at > 0 && written[at-1] == written[at] && separators[written[at]]; isEmptyField && n.take(blank, false) {
				return true
			}
			at++
			continue
		}
		touchesWord := at > 0 && text.Letters[written[at-1]] || at+len(run) < len(written) && text.Letters[written[at+len(run)]]
		if at += len(run); n.take(run, touchesWord) {
			return true
		}
	}
	return false
}

var wordChars = text.SetOf(text.DigitChars + text.LetterChars)

// dataLength returns the length of the encoded data that starts a text, or 0. That is
// a word longer than any board, with letters all through it.
func dataLength(written []byte) int {
	n := wordChars.Leading(written)
	if n <= cells.MaxCells || text.Letters.Count(written[:n]) < n/cells.ClassicCells+cells.MaxRow {
		return 0
	}
	return n
}

// Catches reports whether a value has most of a board by itself. It empties the net.
func (n *Net) Catches(v *row.Value) bool {
	n.Reset()
	return mostCells(v) >= cells.MostOfBoard && n.Value(v)
}

func mostCells(v *row.Value) int {
	if v.IsScalar() {
		return max(1, len(v.Text))
	}
	n := 0
	for i := range v.Items {
		n += mostCells(&v.Items[i])
	}
	return n
}

// Value is Text for all the scalars in a value.
func (n *Net) Value(v *row.Value) bool {
	switch v.Kind {
	case row.Null:
		return n.take(blank, false)
	case row.Cells, row.Broken:
		return false // these have been judged as boards
	}
	return n.Text(v.Bytes()) || v.Any(n.Value)
}

var (
	blank      = []byte(".")
	separators = text.SetOf(",;\t")
)

// Zero bytes stand between the cells of text in a wider encoding.
var runChars = text.SetOf(text.DigitChars + "._-*?\x00")

// take adds a run if it is one cell, or as long as a row. Other numbers end a board.
func (n *Net) take(run []byte, touchesWord bool) bool {
	if bytes.IndexByte(run, 0) >= 0 {
		run = bytes.ReplaceAll(run, []byte{0}, nil)
	}
	isShort, hasDigit := len(run) < cells.ClassicSize-1, text.Digits.HoldsAny(run)
	switch {
	case touchesWord && len(run) <= cells.MaxRow, cells.IsRule(run), len(run) == 0:
		n.others += len(run)
		return false
	case len(run) == 1, len(run) == 3 && bytes.Count(run, []byte(".")) > 1:
	case isShort, cells.IsDecimal(run), cells.IsDate(run), !hasDigit && len(run) > cells.ClassicSize:
		n.Reset()
		return false
	}
	if n.others > farthest {
		n.Reset()
	}
	for _, sign := range run {
		n.signs, n.leads, n.others, n.lead = append(n.signs, sign), append(n.leads, n.lead), 0, 0
		if len(n.signs) < cells.MostOfBoard {
			continue
		}
		if cells.Resembles(n.signs, cells.ClassicSize) && n.standAlike() {
			n.Reset()
			return true
		}
		n.signs, n.leads = slices.Delete(n.signs, 0, cells.ClassicSize), slices.Delete(n.leads, 0, cells.ClassicSize)
	}
	return false
}

// standAlike tells cells from settings: the words between cells can only name rows and columns.
func (n *Net) standAlike() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(n.leads)))) <= 2*cells.ClassicSize
}

// IsGlued reports whether a comment has a board stuck to its words, as a lost line
// end leaves it. One that stands apart is only quoted.
func IsGlued(comment []byte) bool {
	if cells.Plain.Count(comment) < cells.ClassicCells {
		return false
	}
	for at := 0; at+cells.ClassicCells <= len(comment); at++ {
		n := cells.Plain.Leading(comment[at:])
		touchesWord := at > 0 && text.Letters[comment[at-1]]
		if at += n; n < cells.ClassicCells || n == cells.ClassicCells && !touchesWord {
			continue
		}
		board := comment[at-cells.ClassicCells : at]
		isFlagged := bytes.IndexByte(board, '+') >= 0 // a plus may mark a cell, and make the board longer
		if n < 2*cells.ClassicCells && !isFlagged && cells.Resembles(board, cells.ClassicSize) {
			return true
		}
	}
	return false
}

var tableCell = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<td\b[^<>]*>(?:\s|&\w+;|</?(?:input|span|div|b)\b(?:value="?(\d)|[^<>])*>)*(\d?)\s*(?:</\w+>)*?</td>`)
})

// withPlainCells shows the blanks of an HTML table, which are otherwise not there to count.
func withPlainCells(written []byte) []byte {
	return tableCell().ReplaceAllFunc(written, func(cell []byte) []byte {
		parts := tableCell().FindSubmatch(cell)
		return []byte(" " + cmp.Or(string(parts[1]), string(parts[2]), ".") + " ")
	})
}
