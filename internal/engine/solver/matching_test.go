package solver

import (
	"testing"

	"example.com/sudoku/internal/testkit"
)

func TestMatchingRulesOutOnlyTheImpossible(t *testing.T) {
	rng := testkit.Rand(13)
	var l learner
	ruled := 0
	for range 300 {
		board := mixedBoard(rng, testkit.Shape{BoxRows: 2, BoxCols: 3 + rng.IntN(2)})
		work := newMeter(t.Context(), 0)
		l.load(Shape(board.Shape), board.Digits)
		if _, dead := l.propagate(&work); dead {
			continue
		}
		before := len(l.literals)
		if !l.ruleOutUnmatched() && countSlowly(board, 1) != 0 {
			t.Fatalf("%v is called unsolvable", board)
		}
		for _, out := range l.literals[before:] {
			ruled++
			tried, c := board.Clone(), int(out.candidate())
			tried.Digits[c/board.Size()] = byte(c%board.Size() + 1)
			if countSlowly(tried, 1) != 0 {
				t.Fatalf("%v is ruled out, yet solvable", tried)
			}
		}
	}
	if ruled < 100 {
		t.Errorf("only %d candidates were ruled out", ruled)
	}
}

// Two boxes hold 1 to 16 below the first row, which leaves those digits 15 cells in it.
func TestPigeonholeOnLargeBoard(t *testing.T) {
	board := testkit.Empty(testkit.Shape{BoxRows: 5, BoxCols: 5})
	for box := range 2 {
		for d := range 16 {
			board.Digits[(1+(d/5+box)%4)*25+5*box+d%5] = byte(d + 1)
		}
	}
	if !board.Valid() {
		t.Fatalf("%v has a conflict", board)
	}
	board = board.Shuffle(testkit.Rand(14))
	checkResult(t, board, new(Solver).Solve(t.Context(), Shape{5, 5}, board.Digits, 2, DefaultBudget/25), 0)
}
