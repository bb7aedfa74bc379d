package sudoku_test

import (
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func TestAllocations(t *testing.T) {
	solved := testkit.Solved(testkit.Rand(11), testkit.Classic())
	board, grid, rows := asBoard(t, solved), asGrid(t, solved), solved.Rows()
	large := asGrid(t, testkit.Solved(testkit.Rand(11), testkit.Shape{BoxRows: 5, BoxCols: 5}))
	broken := sudoku.MustParse("8" + classicText[1:])
	boards, results, buffer := make([]sudoku.Board, 100), make([]bool, 100), make([]byte, 0, 81)

	for _, test := range []struct {
		name string
		most float64
		run  func() (ok bool)
	}{
		{"Board.Valid", 0, board.Valid},
		{"Board.Solved", 0, board.Solved},
		{"Grid.Valid", 0, grid.Valid},
		{"Grid.Valid, 25x25", 0, large.Valid},
		{"ValidEach", 0, func() bool { return sudoku.ValidEach(boards, results) == nil }},
		{"Parse", 0, func() bool { return errorOf(sudoku.Parse(classicText)) == nil }},
		{"FromRows", 0, func() bool { return errorOf(sudoku.FromRows(rows)) == nil }},
		{"Board.With", 0, func() bool { return errorOf(board.With(sudoku.Cell{}, 1)) == nil }},
		{"Board.AppendText", 0, func() bool { return errorOf(board.AppendText(buffer)) == nil }},
		{"Grid.AppendText", 0, func() bool { return errorOf(grid.AppendText(buffer)) == nil }},
		{"Grid.AppendDigits", 0, func() bool { return len(grid.AppendDigits(buffer)) == 81 }},
		{"NewGrid", 1, func() bool { return errorOf(sudoku.NewGrid(grid.Shape(), solved.Digits)) == nil }},
		{"Conflicts, none", 0, func() bool { return board.Conflicts() == nil }},
		{"Conflicts, two", 2, func() bool { return len(broken.Conflicts()) == 2 }},
	} {
		ok := false
		if got := testing.AllocsPerRun(20, func() { ok = test.run() }); got > test.most || !ok {
			t.Errorf("%s: %v allocations, want at most %v; succeeded: %t", test.name, got, test.most, ok)
		}
	}
}
