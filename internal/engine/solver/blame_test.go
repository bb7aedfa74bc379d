package solver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/sudoku/internal/testkit"
)

// blamedBoard returns the blamed cells alone.
func blamedBoard(t testing.TB, board testkit.Board, blame Blame) testkit.Board {
	t.Helper()
	blamed := testkit.Empty(board.Shape)
	for _, cell := range blame.Cells {
		blamed.Digits[cell] = board.Digits[cell]
	}
	if !slices.Equal(blame.Cells, filledCells(blamed.Digits)) {
		t.Fatalf("%v: blamed cells %v are not all filled and ascending", board, blame.Cells)
	}
	return blamed
}

// checkBlame verifies a finished blame. Sparse unsolvable boards would hang the
// slow solver, so it takes only the small ones.
func checkBlame(t testing.TB, board testkit.Board, blame Blame) {
	t.Helper()
	blamed := blamedBoard(t, board, blame)
	if !blame.Irreducible {
		t.Fatalf("%v: blame did not finish", board)
	}
	checkResult(t, blamed, learnOnly(t.Context(), blamed, 1), 0)
	if board.Size() <= 5 && countSlowly(blamed, 1) != 0 {
		t.Fatalf("%v: the blamed cells %v can be completed", board, blamed)
	}
	var s Solver
	for _, cell := range blame.Cells {
		rest := blamed.Clone()
		rest.Digits[cell] = 0
		checkResult(t, rest, s.Solve(t.Context(), Shape(rest.Shape), rest.Digits, 1, 0), 1)
	}
	facts, text := plainFacts(testkit.Variant{Shape: board.Shape}, board), blame.Reason.Text(strconv.Itoa)
	if (text != "" || len(facts) > 0) && !slices.Contains(facts, text) {
		t.Fatalf("%v: reason %q, want one of %q", blamed, text, facts)
	}
}

// plainFacts lists every plain reason that is true of a board.
func plainFacts(v testkit.Variant, board testkit.Board) (facts []string) {
	for _, c := range v.Conflicts(board) {
		facts = append(facts, fmt.Sprintf("%d appears twice in %s %d", c.Digit, c.Kind, c.Index+1))
	}
	size, peers := board.Size(), v.Peers()
	fits := make([]uint32, len(board.Digits))
	for cell, held := range board.Digits {
		fits[cell] = 1<<(size+1) - 2
		for _, peer := range peers[cell] {
			fits[cell] &^= 1 << board.Digits[peer]
		}
		if held != 0 {
			fits[cell] = 1 << held
		} else if fits[cell] == 0 {
			facts = append(facts, fmt.Sprintf("r%dc%d has no candidate", cell/size+1, cell%size+1))
		}
	}
	for _, unit := range v.Units() {
		for digit := 1; digit <= size; digit++ {
			if !slices.ContainsFunc(unit.Cells, func(cell int) bool { return fits[cell]>>digit&1 != 0 }) {
				facts = append(facts, fmt.Sprintf("%d has no place in %s %d", digit, unit.Kind, unit.Index+1))
			}
		}
	}
	return facts
}

func TestBlameIsIrreducibleAndItsReasonTrue(t *testing.T) {
	var s Solver
	kinds := map[reasonKind]int{}
	rng := testkit.Rand(10)
	for _, shape := range smallShapes() {
		for unsolvable := 0; unsolvable < 150/shape.Size(); {
			board := mixedBoard(rng, shape)
			if countSlowly(board, 1) == 0 {
				unsolvable++
				blame := s.Blame(t.Context(), Shape(shape), board.Digits, DefaultBudget)
				checkBlame(t, board, blame)
				kinds[blame.Reason.kind]++
			}
		}
	}
	if len(kinds) != 4 {
		t.Errorf("kinds of reason: %v; want some of each", kinds)
	}
}

func TestReasonText(t *testing.T) {
	letter := func(digit int) string { return string(rune('a' + digit - 1)) }
	for text, want := range map[string]string{
		"12.. ...3 .... ....": "c has no place in row 1",
		"1.2. .3.. .4.. ....": "r1c2 has no candidate",
		"1... .... 1... ....": "a appears twice in column 1",
	} {
		board := testkit.Parse(testkit.Shape{BoxRows: 2, BoxCols: 2}, strings.ReplaceAll(text, " ", ""))
		if got := new(Solver).Blame(t.Context(), Shape{2, 2}, board.Digits, 0).Reason.Text(letter); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestBlameCutShortIsStillUnsolvable(t *testing.T) {
	board := parseClassic(norvigImpossible)
	var s Solver
	for _, blame := range []Blame{
		s.Blame(t.Context(), classic(), board.Digits, 1),
		s.Blame(t.Context(), classic(), board.Digits, 10_000),
		s.Blame(&countdown{t.Context(), 0}, classic(), board.Digits, 0),
		s.Blame(&countdown{t.Context(), 20}, classic(), board.Digits, 0),
	} {
		if blame.Irreducible {
			t.Errorf("%v is called irreducible", blame.Cells)
		}
		blamed := blamedBoard(t, board, blame)
		checkResult(t, blamed, learnOnly(t.Context(), blamed, 1), 0)
	}
}
