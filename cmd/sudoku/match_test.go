package main

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/sudoku/internal/testkit"
)

type mapping struct {
	Transpose             bool
	Rows, Columns, Digits []int
}

// apply follows the manual's recipe, and shares no code with the command.
func (m mapping) apply(board string) string {
	var mapped []byte
	for _, row := range m.Rows {
		for _, column := range m.Columns {
			cell := board[(row-1)*len(m.Rows)+column-1]
			if m.Transpose {
				cell = board[(column-1)*len(m.Rows)+row-1]
			}
			if cell != '.' {
				cell = byte('0' + m.Digits[cell-'1'])
			}
			mapped = append(mapped, cell)
		}
	}
	return string(mapped)
}

func TestEveryDisguiseIsFoundAndItsMappingHolds(t *testing.T) {
	rng := testkit.Rand(1)
	for box, shape := range map[string]testkit.Shape{
		"2x2": {BoxRows: 2, BoxCols: 2}, "2x3": {BoxRows: 2, BoxCols: 3}, "3x2": {BoxRows: 3, BoxCols: 2},
		"2x4": {BoxRows: 2, BoxCols: 4}, "3x3": testkit.Classic(),
	} {
		var boards []string
		for givens := range shape.Size()*shape.Size() + 1 {
			board := testkit.Puzzle(rng, shape, givens)
			boards = append(boards, board.String(), board.Shuffle(rng).String(), board.Shuffle(rng).String())
		}
		cmd := command(t, "sudoku", "check", "--match", "equivalent", "--box", box, "--output", "json")
		cmd.Stdin = strings.NewReader(strings.Join(boards, "\n"))
		output, _ := cmd.Output()
		disguises := 0
		for line := range strings.Lines(string(output)) {
			var finding struct {
				Index   int
				First   struct{ Index int }
				Mapping mapping
			}
			if err := json.Unmarshal([]byte(line), &finding); err != nil {
				t.Fatal(err)
			}
			if finding.First.Index > 0 && finding.Mapping.apply(boards[finding.First.Index-1]) != boards[finding.Index-1] {
				t.Errorf("the mapping does not hold: %s", line)
			}
			if finding.First.Index > 0 && finding.Index%3 != 1 {
				disguises++
			}
		}
		if want := len(boards) / 3 * 2; disguises != want {
			t.Errorf("%s: %d disguises found, want %d", box, disguises, want)
		}
	}
}
