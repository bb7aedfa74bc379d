package solver

import (
	"testing"

	"example.com/sudoku/internal/testkit"
)

func benchmarkBatches(b *testing.B, count int, next func() testkit.Board) {
	const batchSize = 256
	boards := make([]testkit.Board, count)
	for i := range boards {
		boards[i] = next()
	}
	arrays, results := classicArrays(boards), make([]Result, batchSize)
	var s Solver
	pass := func(check func(board int, result *Result)) {
		for first := 0; first < count; first += batchSize {
			s.SolveEach(b.Context(), arrays[first:first+batchSize], 2, DefaultBudget, results)
			for i := range results {
				check(first+i, &results[i])
			}
		}
	}
	pass(func(board int, result *Result) { checkResult(b, boards[board], *result, 1) })
	for b.Loop() {
		pass(func(board int, result *Result) {
			if result.Count != 1 || result.Stopped {
				b.Fatalf("%v: %v", boards[board], *result)
			}
		})
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/board")
}

// Random minimal puzzles are about as hard as a newspaper's hardest.
func BenchmarkSolveEachMinimal(b *testing.B) {
	rng := testkit.Rand(1)
	benchmarkBatches(b, 2048, func() testkit.Board { return minimalPuzzle(b, rng, testkit.Classic()) })
}

// One very hard puzzle in many disguises, so the searches differ but not by much.
func BenchmarkSolveEachHard(b *testing.B) {
	rng, puzzle := testkit.Rand(2), parseClassic(inkalaPuzzle)
	benchmarkBatches(b, 512, func() testkit.Board { return puzzle.Shuffle(rng) })
}

func BenchmarkSolveMinimal16x16(b *testing.B) {
	board := testkit.Parse(testkit.Shape{BoxRows: 4, BoxCols: 4}, minimal16)
	var s Solver
	var result Result
	for b.Loop() {
		result = s.Solve(b.Context(), Shape{4, 4}, board.Digits, 2, DefaultBudget)
	}
	checkResult(b, board, result, 1)
}

func BenchmarkBlameSparse(b *testing.B) {
	board := parseClassic(norvigImpossible)
	var s Solver
	var blame Blame
	for b.Loop() {
		blame = s.Blame(b.Context(), classic(), board.Digits, DefaultBudget)
	}
	checkBlame(b, board, blame)
}

// Minimal puzzles have the fewest clues, so they are harder than published ones.
// Each jigsaw has a map of its own, and the time includes making its table.
func BenchmarkSolveMinimalVariant(b *testing.B) {
	names := []string{"diagonal", "windoku", "diagonal+windoku", "jigsaw", "jigsaw+diagonal", "jigsaw+windoku", "all"}
	for i, mix := range testkit.Variants(testkit.Classic())[1:] {
		b.Run(names[i], func(b *testing.B) {
			rng := testkit.Rand(3)
			rules, boards := make([]Rules, 200), make([]testkit.Board, 200)
			for i := range boards {
				v, solution := solvedVariant(b, rng, mix)
				rules[i], boards[i] = rulesOf(v), minimalUnder(b, rng, layoutOf(v), solution)
			}
			var s Solver
			for b.Loop() {
				for i, board := range boards {
					if got := s.Solve(b.Context(), classic().With(rules[i]), board.Digits, 2, DefaultBudget); got.Count != 1 || got.Stopped {
						b.Fatalf("%v: %v", board, got)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(boards)), "ns/board")
		})
	}
}

func BenchmarkSpareOfMinimal(b *testing.B) {
	rng, boards := testkit.Rand(4), make([]testkit.Board, 256)
	for i := range boards {
		boards[i] = minimalPuzzle(b, rng, testkit.Classic())
	}
	var s Solver
	for b.Loop() {
		for _, board := range boards {
			if got := s.Spare(b.Context(), classic(), board.Digits, DefaultBudget); got.Count != 1 || got.Cells != nil || got.Stopped {
				b.Fatalf("%v: %v", board, got)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(boards)), "ns/board")
}
