package solver

import (
	"slices"
	"testing"

	"example.com/sudoku/internal/testkit"
)

// surveySlowly lists the cells without which a search for limit solutions finds one.
func surveySlowly(v testkit.Variant, board testkit.Board, limit int) []int {
	return slices.DeleteFunc(filledCells(board.Digits), func(cell int) bool {
		rest := board.Clone()
		rest.Digits[cell] = 0
		return len(v.Solutions(rest, limit)) != 1
	})
}

func TestSurveysAgreeWithSlowSolver(t *testing.T) {
	var s Solver
	spare, culprits := 0, 0
	check := func(v testkit.Variant, board testkit.Board) {
		count := len(v.Solutions(board, 2))
		wantSpare, wantCulprits := Survey{Count: count}, Survey{Count: min(count, 1)}
		switch count {
		case 0:
			wantCulprits.Cells = surveySlowly(v, board, 1)
		case 1:
			wantSpare.Cells = surveySlowly(v, board, 2)
		}
		spare, culprits = spare+len(wantSpare.Cells), culprits+len(wantCulprits.Cells)
		for _, pair := range [][2]Survey{
			{s.Spare(t.Context(), layoutOf(v), board.Digits, 0), wantSpare},
			{s.Culprits(t.Context(), layoutOf(v), board.Digits, 0), wantCulprits},
		} {
			if got, want := pair[0], pair[1]; got.Stopped || got.Count != want.Count || !slices.Equal(got.Cells, want.Cells) {
				t.Fatalf("%+v %v: got %+v, want %+v", v, board, got, want)
			}
		}
	}
	eachVariantBoard(t, 1, check)
	rng := testkit.Rand(23)
	for range 20 {
		check(testkit.Variant{Shape: testkit.Classic()}, mixedBoard(rng, testkit.Classic()))
	}
	if min(spare, culprits) < 50 {
		t.Errorf("only %d spare clues and %d culprits", spare, culprits)
	}
}

// The lanes give up on most of these trials, and the learning search takes over.
func TestCulpritsOfASparseBoard(t *testing.T) {
	board := parseClassic(norvigImpossible)
	want := slices.DeleteFunc(filledCells(board.Digits), func(cell int) bool {
		rest := board.Clone()
		rest.Digits[cell] = 0
		return learnOnly(t.Context(), rest, 1).Count == 0
	})
	if got := new(Solver).Culprits(t.Context(), classic(), board.Digits, DefaultBudget); got.Stopped || len(want) == 0 || !slices.Equal(got.Cells, want) {
		t.Errorf("got %+v, want %v", got, want)
	}
}

func TestSurveyCutShortIsStillTrue(t *testing.T) {
	var s Solver
	rng := testkit.Rand(24)
	for _, mix := range append(testkit.Variants(testkit.Classic())[:2], testkit.Variant{Shape: testkit.Shape{BoxRows: 2, BoxCols: 3}}) {
		v, solution := solvedVariant(t, rng, mix)
		layout := layoutOf(v)
		board := minimalUnder(t, rng, layout, solution)
		copy(board.Digits, solution.Digits[:v.Size()])
		whole, midway := s.Spare(t.Context(), layout, board.Digits, 0), false
		for budget := int64(1); ; budget += 1 + budget/8 {
			got := s.Spare(t.Context(), layout, board.Digits, budget)
			if slices.ContainsFunc(got.Cells, func(cell int) bool { return !slices.Contains(whole.Cells, cell) }) || !got.Stopped && len(got.Cells) != len(whole.Cells) {
				t.Fatalf("%v: budget %d gave %+v, and none %+v", board, budget, got, whole)
			}
			if !got.Stopped {
				break
			}
			midway = midway || len(got.Cells) > 0
		}
		if !midway {
			t.Errorf("%v: no budget ended midway", board)
		}
	}
}
