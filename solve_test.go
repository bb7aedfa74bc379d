package sudoku_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func TestSolvingKnownCases(t *testing.T) {
	for _, known := range testkit.Cases() {
		board := asBoard(t, known.Board)
		want := map[string]int{"ok": 1, "multiple": 2}[known.Verdict]

		solutions, err := board.Solutions(t.Context(), 2)
		if err != nil || len(solutions) != want || want == 2 && solutions[0] == solutions[1] {
			t.Fatalf("%s: Solutions = %v, %v; want %d", known.Note, solutions, err, want)
		}
		for _, solution := range solutions {
			if !board.CheckAnswer(solution).Correct() {
				t.Errorf("%s: %v is no solution", known.Note, solution)
			}
		}

		solution, solveErr := board.Solve(t.Context())
		contradiction, err := board.Contradiction(t.Context())
		switch {
		case want > 0 && (solveErr != nil || solution != solutions[0] || !errors.Is(err, sudoku.ErrSolvable)):
			t.Errorf("%s: Solve = %v, %v; Contradiction's error is %v", known.Note, solution, solveErr, err)
		case want == 0 && (!errors.Is(solveErr, sudoku.ErrUnsolvable) || err != nil):
			t.Errorf("%s: Solve's error is %v, Contradiction's %v", known.Note, solveErr, err)
		case want == 0:
			checkContradiction(t, known.Board, contradiction)
		}
	}
}

func checkContradiction(t *testing.T, board testkit.Board, contradiction sudoku.Contradiction) {
	t.Helper()
	blamed := testkit.Empty(board.Shape)
	for _, cell := range contradiction.Cells {
		i := cell.Row*board.Size() + cell.Col
		blamed.Digits[i] = board.Digits[i]
	}
	grid := asGrid(t, blamed)
	if _, err := grid.Solve(t.Context()); !errors.Is(err, sudoku.ErrUnsolvable) || !contradiction.Irreducible {
		t.Fatalf("%v: solving %+v gives %v", board, contradiction, err)
	}
	for _, cell := range contradiction.Cells {
		rest, err := grid.With(cell, 0)
		if err != nil {
			t.Fatal(err)
		}
		if solution, err := rest.Solve(t.Context()); err != nil || !solution.Solved() {
			t.Errorf("%v: %v is not needed in %v: %v", board, cell, contradiction.Cells, err)
		}
	}
}

func TestSolvingGridsOfEveryShape(t *testing.T) {
	rng := testkit.Rand(1)
	for _, shape := range testkit.Shapes() {
		board := testkit.Puzzle(rng, shape, shape.Size()*shape.Size()*3/4)
		puzzle := asGrid(t, board)
		solution, err := puzzle.Solve(t.Context())
		if check, _ := puzzle.CheckAnswer(solution); err != nil || solution.Shape() != puzzle.Shape() || !check.Correct() {
			t.Errorf("%v: Solve = %v, %v", puzzle, solution, err)
		}
		board = board.WithConflict(rng)
		contradiction, err := asGrid(t, board).Contradiction(t.Context())
		if err != nil || len(contradiction.Cells) != 2 {
			t.Fatalf("%v: Contradiction = %+v, %v", board, contradiction, err)
		}
		if shape.Size() <= 12 {
			checkContradiction(t, board, contradiction)
		}
	}
}

func TestSolutionsHonoursAnyLimit(t *testing.T) {
	empty := asGrid(t, testkit.Empty(testkit.Shape{BoxRows: 2, BoxCols: 2}))
	for _, limit := range []int{1, 2, 3, 287, 288, math.MaxInt} {
		solutions, err := empty.Solutions(t.Context(), limit)
		distinct := map[sudoku.Grid]bool{}
		for _, solution := range solutions {
			if solution.Solved() {
				distinct[solution] = true
			}
		}
		if want := min(limit, 288); err != nil || len(solutions) != want || len(distinct) != want {
			t.Errorf("limit %d: %d solutions, %d right and distinct, error %v", limit, len(solutions), len(distinct), err)
		}
	}
	for _, limit := range []int{0, -1} {
		if _, err := empty.Solutions(t.Context(), limit); !errors.Is(err, sudoku.ErrValue) {
			t.Errorf("limit %d: error %v", limit, err)
		}
	}
}

func TestSolvingLeavesTheZeroGridAlone(t *testing.T) {
	var zero sudoku.Grid
	solutions, err := zero.Solutions(t.Context(), 5)
	if err != nil || len(solutions) != 5 || slices.Max(zero.AppendDigits(nil)) != 0 {
		t.Errorf("%d solutions, error %v; the zero grid is now %v", len(solutions), err, zero)
	}
}

func TestSolvingEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	board := sudoku.MustParse(classicText)
	grid := asGrid(t, testkit.Empty(testkit.Shape{BoxRows: 4, BoxCols: 4}))
	for i, err := range []error{
		errorOf(board.Solve(ctx)), errorOf(board.Solutions(ctx, 3)), errorOf(board.Contradiction(ctx)), errorOf(board.Mistakes(ctx, board)),
		errorOf(grid.Solve(ctx)), errorOf(grid.Solutions(ctx, 3)), errorOf(grid.Contradiction(ctx)), errorOf(grid.Mistakes(ctx, grid)),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: error %v", i, err)
		}
	}
}

func BenchmarkBoardSolve(b *testing.B) {
	puzzle := sudoku.MustParse(classicText)
	for b.Loop() {
		if solution, err := puzzle.Solve(b.Context()); err != nil || !puzzle.CheckAnswer(solution).Correct() {
			b.Fatal(solution, err)
		}
	}
}
