package scan_test

import (
	"os"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/scan"
)

func TestNoMethodPanicsOnNilOrZero(t *testing.T) {
	api, err := os.ReadFile("../internal/api/api.txt")
	if err != nil {
		t.Fatal(err)
	}
	const board = "12..34..2.4.4..1\n"
	record, err := scan.NewReader(strings.NewReader(board)).Read()
	if err != nil {
		t.Fatal(err)
	}
	samples := []any{
		record.Puzzle, scan.Board{Grid: record.Puzzle.Grid}, record.Start, *scan.NewReader(strings.NewReader(board)), *scan.NewReader(nil),
		scan.Error{Err: scan.ErrMalformed}, sudoku.Cell{Row: 1, Col: 2}, sudoku.Cell{Row: -1, Col: 99}, 2, -1, 99,
	}
	for _, fault := range testkit.ZeroFaults(string(api), "scan", samples...) {
		t.Error(fault)
	}
}
