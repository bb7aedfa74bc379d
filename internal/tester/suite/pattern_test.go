package suite

import (
	"slices"
	"strings"
	"testing"

	"example.com/sudoku"
)

// comparing returns a validator that finds a repeat where two cells that see each other hold one digit.
func comparing(sees func(a, b sudoku.Cell, digit byte) bool) func(Case) bool {
	return func(c Case) bool {
		text := c.Board.String()
		for i := range 81 {
			for j := i + 1; j < 81 && text[i] != '.'; j++ {
				if text[i] == text[j] && sees(sudoku.Cell{Row: i / 9, Col: i % 9}, sudoku.Cell{Row: j / 9, Col: j % 9}, text[i]) {
					return false
				}
			}
		}
		return true
	}
}

func outcomesOf(validator func(Case) bool) (outcomes []Outcome) {
	for _, c := range Cases() {
		outcomes = append(outcomes, c.Judge(validator(c)))
	}
	return outcomes
}

func TestPattern(t *testing.T) {
	type cell = sudoku.Cell
	box := func(c cell) int { return c.Row/3*3 + c.Col/3 }
	inLine := func(a, b cell) bool { return a.Row == b.Row || a.Col == b.Col }
	peers := func(a, b cell) bool { return inLine(a, b) || box(a) == box(b) }
	for want, validator := range map[string]func(Case) bool{
		"":                              func(c Case) bool { return c.Valid },
		"It misses every repeat.":       func(Case) bool { return true },
		"It rejects every valid board.": func(Case) bool { return false },

		"It misses every repeat, and rejects every valid board.":                         func(c Case) bool { return !c.Valid },
		"It rejects every valid board that has a blank.":                                 func(c Case) bool { return c.Board.Solved() },
		"It rejects some valid boards, even the empty one.":                              func(c Case) bool { return c.Valid && c.clues() >= 17 },
		"It rejects some valid boards.":                                                  func(c Case) bool { return c.Valid && !strings.Contains(c.Board.String(), "9") },
		"It rejects some valid boards that have no solution, though only repeats count.": func(c Case) bool { return c.Valid && c.Group != "unsolvable" },
		"It misses some repeats in rows, columns and boxes.":                             func(c Case) bool { return c.Valid || c.Group == "between" },

		"It misses repeats in boxes; rows and columns are right.":      comparing(func(a, b cell, _ byte) bool { return inLine(a, b) }),
		"It misses repeats in columns and boxes; rows are right.":      comparing(func(a, b cell, _ byte) bool { return a.Row == b.Row }),
		"It misses repeats in box 9; rows and columns are right.":      comparing(func(a, b cell, _ byte) bool { return inLine(a, b) || peers(a, b) && box(a) < 8 }),
		"It misses some repeats in boxes; rows and columns are right.": comparing(func(a, b cell, _ byte) bool { return inLine(a, b) || peers(a, b) && a.Col < b.Col }),
		"It misses repeats of the digit 9.":                            comparing(func(a, b cell, digit byte) bool { return peers(a, b) && digit != '9' }),
		"It misses repeats that have a cell in row 9.":                 comparing(func(a, b cell, _ byte) bool { return peers(a, b) && b.Row < 8 }),
		"It misses repeats that have a cell in column 1.":              comparing(func(a, b cell, _ byte) bool { return peers(a, b) && a.Col*b.Col > 0 }),
		"It rejects some valid boards, such as one whose equal digits share no row, column or box.": comparing(func(a, b cell, _ byte) bool {
			return peers(a, b) || a.Row == a.Col && b.Row == b.Col
		}),
	} {
		if got := Pattern(outcomesOf(validator)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNothingIsCalledRightWithoutProof(t *testing.T) {
	outcomes := outcomesOf(comparing(func(a, b sudoku.Cell, _ byte) bool { return a.Row == b.Row || a.Col == b.Col }))
	for want, outcomes := range map[string][]Outcome{
		"It misses some repeats in boxes.":                                            outcomes[:len(outcomes)-1],
		"It misses some repeats in boxes, and does not finish on at least one board.": slices.Concat(outcomes[:5000], []Outcome{Timeout}),
		"It misses repeats in boxes, and crashes on one board.":                       slices.Concat([]Outcome{Crash}, outcomes[1:]),
	} {
		if got := Pattern(outcomes); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
