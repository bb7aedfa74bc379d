package sudoku_test

import (
	"slices"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/reference"
)

// variedBoards returns too many different boards for a branch predictor to learn,
// yet few enough to stay in the L2 cache. They are valid, with 24 to 35 givens as
// in published puzzles, so no engine can stop early.
func variedBoards[T any](b *testing.B, convert func(testing.TB, testkit.Board) T) []T {
	rng := testkit.Rand(12)
	boards := make([]T, 4096)
	for i := range boards {
		boards[i] = convert(b, testkit.Puzzle(rng, testkit.Classic(), 24+rng.IntN(12)))
	}
	return boards
}

// timePerBoard times a pass over boards, which must count every one as right.
func timePerBoard[T any](b *testing.B, boards []T, pass func(boards []T) (right int)) {
	b.ReportAllocs()
	for b.Loop() {
		if right := pass(boards); right != len(boards) {
			b.Fatalf("%d of %d answers were right", right, len(boards))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(boards)), "ns/board")
}

// oneByOne costs an indirect call a board, which only the fastest engines would notice.
func oneByOne[T any](isRight func(T) bool) func([]T) int {
	return func(boards []T) (right int) {
		for _, board := range boards {
			if isRight(board) {
				right++
			}
		}
		return right
	}
}

func asRows(_ testing.TB, b testkit.Board) [][]byte { return b.Rows() }

func BenchmarkHashSet(b *testing.B) {
	timePerBoard(b, variedBoards(b, asRows), oneByOne(reference.HashSet))
}

func BenchmarkBitmask(b *testing.B) {
	timePerBoard(b, variedBoards(b, asRows), oneByOne(reference.Bitmask))
}

func BenchmarkValid(b *testing.B) {
	timePerBoard(b, variedBoards(b, asBoard), func(boards []sudoku.Board) (right int) {
		for i := range boards {
			if boards[i].Valid() {
				right++
			}
		}
		return right
	})
}

func BenchmarkValidEach(b *testing.B) {
	boards := variedBoards(b, asBoard)
	results := make([]bool, len(boards))
	timePerBoard(b, boards, func(boards []sudoku.Board) int {
		clear(results)
		if err := sudoku.ValidEach(boards, results); err != nil || slices.Contains(results, false) {
			return 0
		}
		return len(results)
	})
}

func BenchmarkConflicts(b *testing.B) {
	rng := testkit.Rand(13)
	broken := variedBoards(b, func(tb testing.TB, puzzle testkit.Board) sudoku.Board {
		return asBoard(tb, puzzle.WithConflict(rng))
	})
	timePerBoard(b, broken, oneByOne(func(board sudoku.Board) bool { return board.Conflicts() != nil }))
}

func BenchmarkParse(b *testing.B) {
	texts := variedBoards(b, func(_ testing.TB, puzzle testkit.Board) string { return puzzle.String() })
	timePerBoard(b, texts, oneByOne(func(text string) bool { return errorOf(sudoku.Parse(text)) == nil }))
}

func BenchmarkFromRows(b *testing.B) {
	timePerBoard(b, variedBoards(b, asRows), oneByOne(func(rows [][]byte) bool { return errorOf(sudoku.FromRows(rows)) == nil }))
}

func BenchmarkNewGrid(b *testing.B) {
	digits := variedBoards(b, func(_ testing.TB, puzzle testkit.Board) []byte { return puzzle.Digits })
	timePerBoard(b, digits, oneByOne(func(digits []byte) bool {
		return errorOf(sudoku.NewGrid(sudoku.Shape{BoxRows: 3, BoxCols: 3}, digits)) == nil
	}))
}

func BenchmarkGridAppendText(b *testing.B) {
	buffer := make([]byte, 0, 81)
	timePerBoard(b, variedBoards(b, asGrid), oneByOne(func(grid sudoku.Grid) bool {
		text, err := grid.AppendText(buffer)
		return len(text) == 81 && err == nil
	}))
}

func BenchmarkMove(b *testing.B) {
	cell := sudoku.Cell{Row: 4, Col: 2}
	timePerBoard(b, variedBoards(b, asBoard), oneByOne(func(board sudoku.Board) bool {
		return errorOf(board.Blockers(cell, 5)) == nil && errorOf(board.Candidates(cell)) == nil
	}))
}

func BenchmarkSolve(b *testing.B) {
	timePerBoard(b, variedBoards(b, asBoard), oneByOne(func(board sudoku.Board) bool { return errorOf(board.Solve(b.Context())) == nil }))
}
