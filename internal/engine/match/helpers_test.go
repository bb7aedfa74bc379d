package match

import (
	"context"
	"math/rand/v2"

	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/engine/symmetry"
	"example.com/sudoku/internal/testkit"
)

var classic = symmetry.Shape{BoxRows: 3, BoxCols: 3}

func plain(b testkit.Board) Board { return Board{Shape: symmetry.Shape(b.Shape), Digits: b.Digits} }

func forTests(b Board) testkit.Board {
	return testkit.Board{Shape: testkit.Shape(b.Shape), Digits: b.Digits}
}

func solve(s *solver.Solver, b testkit.Board) solver.Result {
	return s.Solve(context.Background(), solver.Shape(b.Shape), b.Digits, 2, 0)
}

// scrambledGrid returns a full 9x9 board that, unlike most of testkit's, has no pattern.
func scrambledGrid(rng *rand.Rand) testkit.Board {
	return testkit.New(3, 3, solve(new(solver.Solver), testkit.Puzzle(rng, testkit.Classic(), 14)).Solutions[0])
}

// properPuzzle returns a puzzle whose only solution is the given board.
func properPuzzle(rng *rand.Rand, solved testkit.Board) testkit.Board {
	var s solver.Solver
	puzzle := solved.Clone()
	for _, cell := range rng.Perm(len(puzzle.Digits)) {
		if puzzle.Digits[cell] = 0; solve(&s, puzzle).Count > 1 {
			puzzle.Digits[cell] = solved.Digits[cell]
		}
	}
	return puzzle
}

func properPuzzles(rng *rand.Rand, count int) []Board {
	boards := make([]Board, count)
	for i := range boards {
		boards[i] = plain(properPuzzle(rng, scrambledGrid(rng)))
	}
	return boards
}
