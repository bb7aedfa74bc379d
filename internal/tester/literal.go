package tester

import (
	"strings"

	"example.com/sudoku"
)

// A syntax says how a validator's language writes a board.
type syntax struct {
	isLine bool // as a command reads it
	ints   bool
	quote  string // around a cell that is no number
	goType string
}

func (s syntax) literal(board sudoku.Board) string {
	text, quote := board.String(), s.quote
	if s.ints {
		text, quote = strings.ReplaceAll(text, ".", "0"), ""
	}
	if s.isLine {
		return text
	}
	opening, closing := "[", "]"
	if s.goType != "" {
		opening, closing = "{", "}"
	}
	rows := make([]string, 9)
	for i := range rows {
		rows[i] = opening + quote + strings.Join(strings.Split(text[9*i:][:9], ""), quote+","+quote) + quote + closing
	}
	return s.goType + opening + strings.Join(rows, ",") + closing
}
