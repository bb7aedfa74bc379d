package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/sudoku/internal/testkit"
)

const (
	inkalaPuzzle     = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	norvigImpossible = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
	minimal16        = "E.A1F..G...8..C.2..6BC.....4..9....D.6..G7A..8..F7...AD..3..B.264..E.5.69C.3..A....5C..B.F.G..4.C.9..G...A1E...532B.........F7..A.........7.1.........4D....7.F.D..........9.2B......19.4.8..D...3.26.5E.....9........CF.167....8.4.....F.E.3.D.B...A.G8.43.C..2"
)

func parseClassic(text string) testkit.Board { return testkit.Parse(testkit.Classic(), text) }

// countSlowly counts solutions up to limit by plain backtracking.
func countSlowly(board testkit.Board, limit int) int {
	return len(testkit.Variant{Shape: board.Shape}.Solutions(board, limit))
}

// checkSolutions fails unless the solutions are full, valid, different, and keep the givens.
func checkSolutions(tb testing.TB, board testkit.Board, solutions [][]byte) {
	tb.Helper()
	seen := map[string]bool{}
	for _, digits := range solutions {
		solution := testkit.Board{Shape: board.Shape, Digits: digits}
		if len(digits) != len(board.Digits) || !solution.Solved() || seen[string(digits)] {
			tb.Fatalf("%v: solution %v is wrong or repeated", board, solution)
		}
		seen[string(digits)] = true
		for cell, given := range board.Digits {
			if given != 0 && digits[cell] != given {
				tb.Fatalf("%v: solution %v changes cell %d", board, solution, cell)
			}
		}
	}
}

func checkResult(tb testing.TB, board testkit.Board, got Result, want int) {
	tb.Helper()
	if got.Count != want || got.Stopped {
		tb.Fatalf("%v: count %d, stopped %t; want count %d", board, got.Count, got.Stopped, want)
	}
	checkSolutions(tb, board, got.Solutions[:got.Count])
}

// mixedBoard returns a board that may have no solution, one or many.
func mixedBoard(rng *rand.Rand, shape testkit.Shape) testkit.Board {
	cells := shape.Size() * shape.Size()
	fewest := cells / 3
	if shape.Size() > 9 {
		fewest = cells * 3 / 5 // or the slow solver is too slow
	}
	board := testkit.Puzzle(rng, shape, fewest+rng.IntN(cells/4))
	switch rng.IntN(8) {
	case 0:
		return board.WithConflict(rng)
	case 1, 2, 3:
		for range 2 * shape.Size() {
			if addLegalDigit(rng, board) {
				break
			}
		}
	}
	return board
}

// addLegalDigit tries one random move, and makes it if it causes no conflict.
func addLegalDigit(rng *rand.Rand, board testkit.Board) bool {
	cell, digit := rng.IntN(len(board.Digits)), byte(1+rng.IntN(board.Size()))
	if board.Digits[cell] != 0 || slices.ContainsFunc(board.Peers(cell), func(peer int) bool { return board.Digits[peer] == digit }) {
		return false
	}
	board.Digits[cell] = digit
	return true
}

// minimalPuzzle returns a proper puzzle from which no given can be taken.
func minimalPuzzle(tb testing.TB, rng *rand.Rand, shape testkit.Shape) testkit.Board {
	tb.Helper()
	return minimalUnder(tb, rng, Shape(shape), testkit.Solved(rng, shape))
}

func classicArrays(boards []testkit.Board) [][81]byte {
	arrays := make([][81]byte, len(boards))
	for i, board := range boards {
		arrays[i] = [81]byte(board.Digits)
	}
	return arrays
}

// variedClassics mixes quick boards with the known cases, some of which are slow.
func variedClassics(rng *rand.Rand, count int) []testkit.Board {
	var boards []testkit.Board
	for _, known := range testkit.Cases() {
		boards = append(boards, known.Board)
	}
	for len(boards) < count {
		boards = append(boards, mixedBoard(rng, testkit.Classic()))
	}
	rng.Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
	return boards
}
