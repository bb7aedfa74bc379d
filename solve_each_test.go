package sudoku_test

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

// mixedBoards returns the known cases, and then boards with no solution, one or many.
func mixedBoards(tb testing.TB, count int) (boards []sudoku.Board) {
	for _, known := range testkit.Cases() {
		boards = append(boards, asBoard(tb, known.Board))
	}
	for rng := testkit.Rand(30); len(boards) < count; {
		board := testkit.Puzzle(rng, testkit.Classic(), 28+rng.IntN(30))
		if rng.IntN(4) == 0 {
			board = board.WithConflict(rng)
		}
		boards = append(boards, asBoard(tb, board))
	}
	return boards
}

func TestBatchesAgreeWithOneBoardAtATime(t *testing.T) {
	boards := mixedBoards(t, 1100) // more than the solver takes at once
	for budget, wantErrs := range map[int64][2]error{0: {nil, sudoku.ErrUnsolvable}, 4: {sudoku.ErrBudget, sudoku.ErrBudget}} {
		ctx := sudoku.WithBudget(t.Context(), budget)
		counts, solutions := make([]int, len(boards)), slices.Clone(boards)
		countErr, solveErr := sudoku.CountEach(ctx, boards, counts), sudoku.SolveEach(ctx, solutions, solutions)
		if !errors.Is(countErr, wantErrs[0]) || !errors.Is(solveErr, wantErrs[1]) {
			t.Errorf("budget %d: errors %v and %v, want %v", budget, countErr, solveErr, wantErrs)
		}
		for i, board := range boards {
			found, err := board.Solutions(ctx, 2)
			count := len(found)
			if err != nil {
				count = -1
			}
			solution, err := board.Solve(ctx)
			if errors.Is(err, sudoku.ErrBudget) {
				solution = board
			}
			if counts[i] != count || solutions[i] != solution || err == nil && !board.CheckAnswer(solution).Correct() {
				t.Fatalf("budget %d, %v: got %d and %v, want %d and %v", budget, board, counts[i], solutions[i], count, solution)
			}
		}
		if kinds := slices.Compact(slices.Sorted(slices.Values(counts))); len(kinds) < 3 {
			t.Errorf("budget %d: only the counts %v", budget, kinds)
		}
	}
}

func TestBatchesEndWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, boards := range [][]sudoku.Board{mixedBoards(t, 1100), {sudoku.MustParse(classicText)}} {
		counts, solutions := make([]int, len(boards)), make([]sudoku.Board, len(boards))
		if err := sudoku.CountEach(ctx, boards, counts); !errors.Is(err, context.Canceled) || slices.Max(counts) != -1 {
			t.Errorf("CountEach: error %v, highest count %d", err, slices.Max(counts))
		}
		if err := sudoku.SolveEach(ctx, boards, solutions); !errors.Is(err, context.Canceled) || !slices.Equal(solutions, boards) {
			t.Errorf("SolveEach: error %v, boards copied: %t", err, slices.Equal(solutions, boards))
		}
	}
}

func TestBatchesWriteOnlyWhatFits(t *testing.T) {
	var noContext context.Context
	puzzle := sudoku.MustParse(classicText)
	boards, counts, solutions := []sudoku.Board{puzzle, puzzle, puzzle}, []int{7, 7}, []sudoku.Board{puzzle, puzzle}
	unplaced(sudoku.ErrDimensions).check(t, sudoku.CountEach(noContext, boards, counts))
	unplaced(sudoku.ErrDimensions).check(t, sudoku.SolveEach(noContext, boards, solutions))
	if counts[0] != 7 || solutions[0] != puzzle {
		t.Errorf("a refused call wrote %v and %v", counts, solutions)
	}
	err := cmp.Or(
		sudoku.CountEach(noContext, nil, nil), sudoku.CountEach(noContext, boards[:1], counts),
		sudoku.SolveEach(noContext, nil, nil), sudoku.SolveEach(noContext, boards[:1], solutions),
	)
	if err != nil || !slices.Equal(counts, []int{1, 7}) || !solutions[0].Solved() || solutions[1] != puzzle {
		t.Errorf("got %v and %v, error %v", counts, solutions, err)
	}
}

// Calls share their scratch space through a pool, so no result may point into it.
func TestSearchesAtTheSameTime(t *testing.T) {
	var group sync.WaitGroup
	for boards := range slices.Chunk(mixedBoards(t, 400), 50) {
		group.Go(func() {
			kept := make([][]sudoku.Grid, len(boards))
			for i, board := range boards {
				kept[i], _ = board.Grid().Solutions(t.Context(), 2)
			}
			counts := make([]int, len(boards))
			err := sudoku.CountEach(t.Context(), boards, counts)
			for i, board := range boards {
				wrong := slices.ContainsFunc(kept[i], func(solution sudoku.Grid) bool {
					check, _ := board.Grid().CheckAnswer(solution)
					return !check.Correct()
				})
				if wrong || err != nil || len(kept[i]) != counts[i] {
					t.Errorf("%v: solutions %v, count %d, error %v", board, kept[i], counts[i], err)
				}
			}
		})
	}
	group.Wait()
}
