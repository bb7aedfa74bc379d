package sudoku_test

import (
	"context"
	"errors"
	"math"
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

func TestSearchAllocations(t *testing.T) {
	ctx, board := context.Background(), sudoku.MustParse(classicText)
	boards := mixedBoards(t, 1100)
	counts, solutions := make([]int, len(boards)), make([]sudoku.Board, len(boards))
	for _, test := range []struct {
		name string
		most float64
		run  func() (ok bool)
	}{
		{"Board.Solve", 0, func() bool { return errorOf(board.Solve(ctx)) == nil }},
		{"Board.Solutions", 1, func() bool { return errorOf(board.Solutions(ctx, 2)) == nil }},
		{"CountEach", 0, func() bool { return sudoku.CountEach(ctx, boards, counts) == nil }},
		{"SolveEach", 0, func() bool { return errors.Is(sudoku.SolveEach(ctx, boards, solutions), sudoku.ErrUnsolvable) }},
	} {
		// A call may find no scratch space to reuse: the race detector drops it at random.
		ok, fewest := false, math.Inf(1)
		for try := 0; try < 30 && fewest > test.most; try++ {
			fewest = min(fewest, testing.AllocsPerRun(1, func() { ok = test.run() }))
		}
		if fewest > test.most || !ok {
			t.Errorf("%s: %v allocations, want at most %v; succeeded: %t", test.name, fewest, test.most, ok)
		}
	}
}
