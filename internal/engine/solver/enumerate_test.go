package solver

import (
	"slices"
	"testing"

	"example.com/sudoku/internal/testkit"
)

func checkEnumeration(t *testing.T, board testkit.Board, limit, want int) {
	t.Helper()
	var solutions [][]byte
	stopped := new(Solver).Enumerate(t.Context(), Shape(board.Shape), board.Digits, limit, 0, func(solution []byte) {
		solutions = append(solutions, slices.Clone(solution))
	})
	if stopped || len(solutions) != want {
		t.Fatalf("%v: %d solutions, stopped %t; want %d", board, len(solutions), stopped, want)
	}
	checkSolutions(t, board, solutions)
}

func TestEnumerateFindsEverySmallGrid(t *testing.T) {
	checkEnumeration(t, testkit.Empty(testkit.Shape{BoxRows: 2, BoxCols: 2}), 1000, 288)
	checkEnumeration(t, testkit.Empty(testkit.Shape{BoxRows: 1, BoxCols: 4}), 1000, 576) // the Latin squares
}

func TestEnumerateAgreesWithSlowSolver(t *testing.T) {
	rng := testkit.Rand(11)
	for _, shape := range smallShapes() {
		for range 20 {
			board, limit := mixedBoard(rng, shape), 1+rng.IntN(30)
			checkEnumeration(t, board, limit, countSlowly(board, limit))
		}
	}
}

func TestEnumerateEndsWithTheContext(t *testing.T) {
	for _, polls := range []int{0, 50} {
		if !new(Solver).Enumerate(&countdown{t.Context(), polls}, classic(), make([]byte, 81), 1<<30, 0, func([]byte) {}) {
			t.Errorf("not stopped after %d polls", polls)
		}
	}
}
