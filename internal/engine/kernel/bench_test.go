package kernel

import (
	"fmt"
	"slices"
	"testing"

	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/reference"
)

// benchBoards is too many for a branch predictor to learn, and few enough for L2.
const benchBoards = 3000

// ordinaryPuzzles returns valid puzzles of 25 givens, with their answers. Valid
// boards are the baseline's worst case, since it stops at the first repeat.
func ordinaryPuzzles() (puzzles, answers []testkit.Board) {
	rng := testkit.Rand(11)
	for range benchBoards {
		answer := testkit.Solved(rng, testkit.Classic())
		puzzles, answers = append(puzzles, answer.Keep(rng, 25)), append(answers, answer)
	}
	return puzzles, answers
}

// measure times run, which must set every output to want.
func measure[T comparable](b *testing.B, name string, want, spoilt T, run func(outputs []T)) {
	b.Run(name, func(b *testing.B) {
		outputs := slices.Repeat([]T{spoilt}, benchBoards)
		for b.Loop() {
			run(outputs)
		}
		if i := slices.IndexFunc(outputs, func(got T) bool { return got != want }); i >= 0 {
			b.Fatalf("board %d gave %v, want %v", i, outputs[i], want)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/benchBoards, "ns/board")
	})
}

func BenchmarkKernel(b *testing.B) {
	var (
		rows                               [][][]byte
		boards                             [][81]byte
		lines, table                       []byte
		lineStarts, tableStarts, solutions []uint32
	)
	puzzles, answers := ordinaryPuzzles()
	for i, puzzle := range puzzles {
		rows, boards = append(rows, puzzle.Rows()), append(boards, [81]byte(puzzle.Digits))
		lineStarts = append(lineStarts, uint32(len(lines)))
		lines = fmt.Appendf(lines, "%s\n", puzzle)

		table = fmt.Appendf(table, "%d,", i)
		tableStarts, solutions = append(tableStarts, uint32(len(table))), append(solutions, uint32(len(table)+82))
		table = fmt.Appendf(table, "%s,%s,25,1.5\n", puzzle, answers[i])
	}

	measure(b, "reference/Bitmask", true, false, func(results []bool) {
		for i, board := range rows {
			results[i] = reference.Bitmask(board)
		}
	})
	for _, e := range engines {
		measure(b, e.name+"/Valid", true, false, func(results []bool) {
			for i := range boards {
				results[i] = e.valid(&boards[i])
			}
		})
		var board [81]byte
		measure(b, e.name+"/ValidOfCopy", true, false, func(results []bool) {
			for i := range boards {
				board = boards[i] // as a method with a value receiver does
				results[i] = e.valid(&board)
			}
		})
		measure(b, e.name+"/ValidEach", true, false, func(results []bool) { e.validEach(boards, results) })
		measure(b, e.name+"/Screen", Pass, Fail, func(verdicts []Verdict) { e.screen(lines, lineStarts, verdicts) })
		measure(b, e.name+"/ScreenAnswers", Pass, Fail, func(verdicts []Verdict) {
			e.screenAnswers(table, tableStarts, solutions, verdicts)
		})
		measure(b, e.name+"/ScreenAnswersAlone", Pass, Fail, func(verdicts []Verdict) {
			e.screenAnswers(table, solutions, solutions, verdicts)
		})
		var digits [81]byte
		measure(b, e.name+"/Decode", true, false, func(results []bool) {
			for i, start := range lineStarts {
				results[i] = e.decode(&digits, boardAt(lines, start)) && digits[80] == boards[i][80]
			}
		})
	}
}
