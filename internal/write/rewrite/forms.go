package rewrite

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// A Form is a way to write boards.
type Form string

// The forms. The zero value means Line.
const (
	Line    Form = "line"
	Grid    Form = "grid"
	CSV     Form = "csv"
	JSONL   Form = "jsonl"
	Parquet Form = "parquet"
)

// Forms lists them, the default first.
func Forms() []Form { return []Form{Line, Grid, CSV, JSONL, Parquet} }

// isTyped reports whether a form keeps any id apart from the boards.
func (f Form) isTyped() bool { return f == JSONL || f == Parquet }

func (f Form) cannotHold(what, how, advice string) string {
	if !f.isTyped() {
		advice = "use --to jsonl, or " + advice
	}
	return fmt.Sprintf("%s would not read back the same from --to %s%s; %s", what, f, how, advice)
}

// Blanks lists the signs for an empty cell, the default first.
func Blanks() []string { return []string{".", "0", "_", "-", "*"} }

const csvColumns, rulesName = "id,puzzle,solution", "variant"

// An entry is what is written of a record. Boards are digits.
type entry struct {
	id             string
	shape          sudoku.Shape
	puzzle, answer []byte
	rules          sudoku.Rules
}

// fill sets an entry to a record that is not malformed.
func (e *entry) fill(r *plan.Record) {
	*e = entry{r.ID, r.Puzzle.Grid.Shape(), r.Puzzle.Grid.AppendDigits(e.puzzle[:0]), e.answer[:0], r.Rules}
	if r.HasAnswer {
		e.answer = r.Answer.Grid.AppendDigits(e.answer)
	}
}

// rulesText is empty for the plain rules.
func (e *entry) rulesText() string {
	if e.rules == (sudoku.Rules{}) {
		return ""
	}
	return e.rules.String()
}

// A spelling is a set of choices within a form. Zero is the plainest.
type spelling uint8

const (
	otherID    spelling = 1 << iota // a tab after it on a line; no "###" before it above a grid, which keeps it from being a row
	cellsApart                      // so that a small board is no cut-off large one
)

// A speller writes entries in one form.
type speller struct {
	form    Form
	symbols [32]byte
}

func newSpeller(form Form, blank string) (s speller) {
	s.form = form
	copy(s.symbols[:], blank+"123456789ABCDEFGHIJKLMNOP")
	return s
}

// canHold reports whether an id is text that the form can show.
func (s *speller) canHold(id string) bool {
	return s.form.isTyped() || !strings.ContainsFunc(id, func(char rune) bool {
		return unicode.IsControl(char) && (s.form != CSV || !strings.ContainsRune("\t\r\n", char))
	})
}

// spellingOf returns how an entry is written. AfterLarge says that there has been a 9x9
// board or a line with a tab, beside which a small board could be a cut-off one.
func (s *speller) spellingOf(e *entry, afterLarge bool) (how spelling) {
	size, id := e.shape.Size(), []byte(e.id)
	isDashes := func(digits []byte) bool { return s.symbols[0] == '-' && bytes.Count(digits, []byte{0}) == len(digits) }
	if size != cells.ClassicSize && isDashes(e.puzzle) { // or it is a ruled line
		how = cellsApart
	}
	switch isSmall := size < cells.ClassicSize; {
	case s.form == Grid && isDashes(e.puzzle[:size]) && len(id) < cells.ShortestBoard: // or that underlines a heading
		return otherID
	case s.form != Line:
	case e.id == "" && isSmall && afterLarge:
		return cellsApart
	case e.id == "":
	case cells.WordBreaks.HoldsAny(id), names.IDOf(e.id) != e.id, isSmall && (afterLarge || len(id) >= cells.ShortestBoard):
		return how | otherID
	}
	return how
}

// appendEntry gives Parquet the text that is read in the same way, which is JSON Lines.
func (s *speller) appendEntry(dst []byte, e *entry, how spelling) []byte {
	switch s.form {
	case Grid:
		return s.appendGrid(dst, e, how)
	case CSV:
		dst = s.appendField(append(appendCSVField(dst, e.id), ','), e.puzzle, how)
		if dst = s.appendField(append(dst, ','), e.answer, how); e.rules != (sudoku.Rules{}) {
			dst = appendCSVField(append(dst, ','), e.rules.String())
		}
	case JSONL, Parquet:
		dst = s.appendObject(dst, e, how)
	default:
		separator := " \t"[how&otherID]
		if e.id != "" {
			dst = append(append(dst, e.id...), separator)
		}
		if dst = s.appendCells(dst, e.puzzle, how); len(e.answer) > 0 {
			dst = s.appendCells(append(dst, separator), e.answer, how)
		}
	}
	return append(dst, '\n')
}

func (s *speller) appendCells(dst, digits []byte, how spelling) []byte {
	if how&cellsApart == 0 {
		dst = append(dst, digits...)
		signs := dst[len(dst)-len(digits):]
		for i, digit := range signs {
			signs[i] = s.symbols[digit&31]
		}
		return dst
	}
	for i, digit := range digits {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = append(dst, s.symbols[digit&31])
	}
	return dst
}

func (s *speller) appendField(dst, digits []byte, how spelling) []byte {
	if s.symbols[0] == '-' {
		return appendCSVField(dst, string(s.appendCells(nil, digits, how)))
	}
	return s.appendCells(dst, digits, how)
}

// appendCSVField puts a space before what a spreadsheet would take for a formula.
// Unlike an apostrophe, it is no part of the value when that is read back.
func appendCSVField(dst []byte, value string) []byte {
	if value != "" && strings.IndexByte("=+-@\t\r\n", value[0]) >= 0 {
		value = " " + value
	} else if !strings.ContainsAny(value, ",;\"\t\r\n#/|") {
		return append(dst, value...)
	}
	return append(append(append(dst, '"'), strings.ReplaceAll(value, `"`, `""`)...), '"')
}

func (s *speller) appendObject(dst []byte, e *entry, how spelling) []byte {
	if dst = append(dst, '{'); e.id != "" {
		dst = append(appendJSONString(append(dst, `"id":`...), e.id), ',')
	}
	if dst = s.appendCells(append(dst, `"puzzle":"`...), e.puzzle, how); len(e.answer) > 0 {
		dst = s.appendCells(append(dst, `","solution":"`...), e.answer, how)
	}
	if dst = append(dst, '"'); e.rules != (sudoku.Rules{}) {
		dst = appendJSONString(append(dst, `,"`+rulesName+`":`...), e.rules.String())
	}
	return append(dst, '}')
}

var nameChars = text.SetOf(text.LetterChars + text.DigitChars + "_")

func appendJSONString(dst []byte, value string) []byte {
	if nameChars.HoldsAll([]byte(value)) {
		return append(append(append(dst, '"'), value...), '"')
	}
	quoted, _ := json.Marshal(value) // a string always can be
	return append(dst, quoted...)
}

// appendGrid ends each grid with an empty line.
func (s *speller) appendGrid(dst []byte, e *entry, how spelling) []byte {
	if e.id != "" && how&otherID == 0 {
		dst = append(dst, "### "...)
	}
	if e.id != "" {
		dst = append(append(dst, e.id...), '\n')
	}
	if dst = s.appendRows(dst, e.puzzle, e.shape.Size()); len(e.answer) > 0 {
		dst = s.appendRows(append(dst, "Solution:\n"...), e.answer, e.shape.Size())
	}
	return dst
}

func (s *speller) appendRows(dst, digits []byte, size int) []byte {
	for ; len(digits) > 0; digits = digits[size:] {
		dst = append(s.appendCells(dst, digits[:size], cellsApart), '\n')
	}
	return append(dst, '\n')
}
