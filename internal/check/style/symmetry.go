package style

import (
	"fmt"
	"slices"

	"example.com/sudoku"
)

// A Symmetry is one that the pattern of clues must have. The zero value asks for none.
type Symmetry string

// The symmetries. Mirror and Diagonal may be about either of their two axes.
const (
	Rotational Symmetry = "rotational"
	Mirror     Symmetry = "mirror"
	Diagonal   Symmetry = "diagonal"
)

// A pairing gives each cell its partner. Last is the index of the last row.
type pairing struct {
	symmetry Symmetry
	words    string
	partner  func(row, col, last int) (int, int)
}

var pairings = [...]pairing{
	{Rotational, "under a half turn", func(row, col, last int) (int, int) { return last - row, last - col }},
	{Mirror, "in the left-right mirror", func(row, col, last int) (int, int) { return row, last - col }},
	{Mirror, "in the top-bottom mirror", func(row, col, last int) (int, int) { return last - row, col }},
	{Diagonal, "across the diagonal from the top left", func(row, col, _ int) (int, int) { return col, row }},
	{Diagonal, "across the diagonal from the top right", func(row, col, last int) (int, int) { return last - col, last - row }},
}

// ParseSymmetry reads "rotational", "mirror" or "diagonal".
func ParseSymmetry(text string) (Symmetry, error) {
	if !slices.ContainsFunc(pairings[:], func(p pairing) bool { return p.symmetry == Symmetry(text) }) {
		return "", fmt.Errorf("%.20q is not a symmetry, want %s, %s or %s", text, Rotational, Mirror, Diagonal)
	}
	return Symmetry(text), nil
}

// Check returns nil if the puzzle's clues have the symmetry, whatever their digits.
// Otherwise it lists those with no partner, about the axis that leaves the fewest.
func (s Symmetry) Check(puzzle sudoku.Grid) *Fault {
	var room [mostClues]byte
	digits := puzzle.AppendDigits(room[:0])
	var words string
	var fewest []sudoku.Cell
	for _, p := range &pairings {
		if p.symmetry != s {
			continue
		}
		lone := p.unpaired(digits, puzzle.Size())
		if lone == nil {
			return nil
		}
		if fewest == nil || len(lone) < len(fewest) {
			words, fewest = p.words, lone
		}
	}
	if fewest == nil {
		return nil
	}
	return &Fault{fmt.Sprintf("has %s with no partner %s", clues(len(fewest)), words), fewest}
}

func (p pairing) unpaired(digits []byte, size int) (cells []sudoku.Cell) {
	for row := range size {
		for col, digit := range digits[row*size:][:size] {
			if digit == 0 {
				continue
			}
			if r, c := p.partner(row, col, size-1); digits[r*size+c] == 0 {
				cells = append(cells, sudoku.Cell{Row: row, Col: col})
			}
		}
	}
	return cells
}
