// Package style holds a puzzle to a publisher's house style: how many clues it
// has, and in what pattern.
package style

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/sudoku"
)

// A Fault says how a puzzle is off style.
type Fault struct {
	Reason string
	Cells  []sudoku.Cell // in reading order; none if no clue is more at fault than another
}

// Clues is a range of numbers of clues. The zero value allows any.
type Clues struct {
	least int
	below int // one more than the most, or 0 for no limit
}

const mostClues = 25 * 25

// ParseClues reads a range that includes its ends: "24-36", "24", "24-" or "-36".
func ParseClues(text string) (Clues, error) {
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	least, leastOK := parseEnd(from, 0)
	most, mostOK := parseEnd(to, math.MaxInt16)
	switch {
	case !leastOK || !mostOK || strings.TrimSpace(from+to) == "":
		return Clues{}, fmt.Errorf("%.20q is not a range of clues, want one such as 24-36, 24, 24- or -36", text)
	case least > mostClues:
		return Clues{}, fmt.Errorf("no board has %d clues; the largest has %d cells", least, mostClues)
	case least > most:
		return Clues{}, fmt.Errorf("the range of clues runs backwards, want %d-%d", most, least)
	case most >= mostClues && least < most:
		return Clues{least: least}, nil
	}
	return Clues{least, most + 1}, nil
}

func parseEnd(text string, missing int) (n int, ok bool) {
	if text = strings.TrimSpace(text); text == "" {
		return missing, true
	}
	number, err := strconv.ParseUint(text, 10, 15)
	return int(number), err == nil
}

// Check returns nil if the puzzle's number of clues is in the range.
func (c Clues) Check(puzzle sudoku.Grid) *Fault {
	var room [mostClues]byte
	digits := puzzle.AppendDigits(room[:0])
	count := len(digits) - bytes.Count(digits, []byte{0})
	if count >= c.least && (c.below == 0 || count < c.below) {
		return nil
	}
	return &Fault{Reason: fmt.Sprintf("has %s, want %s", clues(count), c.inWords())}
}

func (c Clues) inWords() string {
	switch most := c.below - 1; {
	case c.below == 0:
		return fmt.Sprint("at least ", c.least)
	case c.least == most:
		return fmt.Sprint(most)
	case c.least == 0:
		return fmt.Sprint("at most ", most)
	default:
		return fmt.Sprint(c.least, " to ", most)
	}
}

// Spare returns the fault of a puzzle that should be minimal, or nil if it has no spare clues.
func Spare(cells []sudoku.Cell) *Fault {
	switch len(cells) {
	case 0:
		return nil
	case 1:
		return &Fault{"is not minimal: 1 clue can go", cells}
	}
	return &Fault{"is not minimal: any one of " + clues(len(cells)) + " can go", cells}
}

func clues(count int) string {
	if count == 1 {
		return "1 clue"
	}
	return strconv.Itoa(count) + " clues"
}
