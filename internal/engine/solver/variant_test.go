package solver

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"example.com/sudoku/internal/engine/units"
	"example.com/sudoku/internal/testkit"
)

func rulesOf(v testkit.Variant) (rules Rules) {
	if v.Diagonals {
		rules = rules.With(units.Diagonal)
	}
	if v.Windows {
		rules = rules.With(units.Window)
	}
	if v.Regions == nil {
		return rules
	}
	regions := make([]byte, len(v.Regions))
	for _, unit := range v.Units() {
		for _, cell := range unit.Cells {
			regions[cell] = byte(unit.Index) // the regions come last
		}
	}
	return rules.WithRegions(string(regions))
}

func layoutOf(v testkit.Variant) Layout { return Shape(v.Shape).With(rulesOf(v)) }

// solvedVariant returns v with random regions, if it has any, and a random solution.
func solvedVariant(tb testing.TB, rng *rand.Rand, v testkit.Variant) (testkit.Variant, testkit.Board) {
	tb.Helper()
	var s Solver
	for range 1000 {
		seed := testkit.Empty(v.Shape)
		for range v.Size() - 1 {
			seed = v.Disturb(rng, seed)
		}
		if found := s.Solve(tb.Context(), layoutOf(v), seed.Digits, 1, DefaultBudget); found.Count == 1 {
			solution := testkit.New(v.BoxRows, v.BoxCols, found.Solutions[0])
			v = v.Bend(rng, solution)
			checkVariantResult(tb, v, seed, found, 1)
			return v, solution
		}
	}
	tb.Fatalf("%+v: found no solution", v)
	return v, testkit.Board{}
}

// minimalUnder takes from a solution every clue that it can.
func minimalUnder(tb testing.TB, rng *rand.Rand, layout Layout, solution testkit.Board) testkit.Board {
	tb.Helper()
	var s Solver
	board := solution.Clone()
	for _, cell := range rng.Perm(len(board.Digits)) {
		board.Digits[cell] = 0
		result := s.Solve(tb.Context(), layout, board.Digits, 2, DefaultBudget)
		if result.Stopped {
			tb.Fatalf("%v: undecided", board)
		}
		if result.Count == 2 {
			board.Digits[cell] = solution.Digits[cell]
		}
	}
	return board
}

func checkVariantResult(tb testing.TB, v testkit.Variant, board testkit.Board, got Result, want int) {
	tb.Helper()
	if got.Count != want || got.Stopped || want == 2 && slices.Equal(got.Solutions[0], got.Solutions[1]) {
		tb.Fatalf("%+v %v: got %v, want %d different solutions", v, board, got, want)
	}
	for _, digits := range got.Solutions[:want] {
		solution := testkit.New(v.BoxRows, v.BoxCols, digits)
		changed := slices.ContainsFunc(filledCells(board.Digits), func(cell int) bool { return digits[cell] != board.Digits[cell] })
		if changed || slices.Contains(digits, 0) || v.Conflicts(solution) != nil {
			tb.Fatalf("%+v %v: %v is no solution", v, board, solution)
		}
	}
}

// eachVariantBoard visits boards that may have no solution, one or many, under
// every mix of rules.
func eachVariantBoard(t *testing.T, each int, visit func(v testkit.Variant, board testkit.Board)) {
	rng := testkit.Rand(20)
	for _, shape := range []Shape{{2, 2}, {1, 5}, {2, 3}, {2, 4}, {3, 3}} {
		for _, mix := range testkit.Variants(testkit.Shape(shape)) {
			for range each {
				v, solution := solvedVariant(t, rng, mix)
				cells := len(solution.Digits)
				board := solution.Keep(rng, cells/4+rng.IntN(cells/6))
				visit(v, board)
				visit(v, v.Disturb(rng, board))
				board.Digits[rng.IntN(cells)] = byte(1 + rng.IntN(v.Size()))
				visit(v, board)
			}
		}
	}
}

func TestVariantsAgreeWithSlowSolver(t *testing.T) {
	var s Solver // shared, so that one table's leftovers would spoil the next
	var seen [3]int
	eachVariantBoard(t, 8, func(v testkit.Variant, board testkit.Board) {
		all, layout := len(v.Solutions(board, 6)), layoutOf(v)
		want := min(all, 2)
		seen[want]++
		checkVariantResult(t, v, board, s.Solve(t.Context(), layout, board.Digits, 2, 0), want)
		checkVariantResult(t, v, board, s.Solve(t.Context(), layout, board.Digits, 1, 0), min(want, 1))

		work := newMeter(t.Context(), 0)
		s.learner.load(layout, board.Digits)
		s.learner.restartUnit = 1
		checkVariantResult(t, v, board, s.learner.search(&work, 2, make([]byte, 2*len(board.Digits))), want)

		found := map[string]bool{}
		s.Enumerate(t.Context(), layout, board.Digits, 6, 0, func(solution []byte) {
			checkVariantResult(t, v, board, Result{Count: 1, Solutions: [2][]byte{solution}}, 1)
			found[string(solution)] = true
		})
		if len(found) != all {
			t.Fatalf("%+v %v: enumerated %d solutions, want %d", v, board, len(found), all)
		}
	})
	if min(seen[0], seen[1], seen[2]) < 50 {
		t.Errorf("boards with 0, 1 and more solutions: %v; want many of each", seen)
	}
}

// Boards at the edge of uniqueness make the bitboard search guess and backtrack.
func TestBitboardNearMinimalPuzzles(t *testing.T) {
	var s Solver
	rng := testkit.Rand(21)
	for _, mix := range testkit.Variants(testkit.Classic())[1:] {
		for range 5 {
			v, solution := solvedVariant(t, rng, mix)
			layout := layoutOf(v)
			puzzle := minimalUnder(t, rng, layout, solution)
			fewer, clues := puzzle.Clone(), filledCells(puzzle.Digits)
			fewer.Digits[clues[rng.IntN(len(clues))]] = 0
			for _, board := range []testkit.Board{puzzle, fewer, v.Disturb(rng, puzzle), v.Disturb(rng, fewer)} {
				work := newMeter(t.Context(), 0)
				want := new(learner).solve(&work, layout, board.Digits, 2, make([]byte, 2*81)).Count
				checkVariantResult(t, v, board, s.Solve(t.Context(), layout, board.Digits, 2, 0), want)
			}
			if got := s.Solve(t.Context(), layout, puzzle.Digits, 2, 1); !got.Stopped && got.Count != 1 {
				t.Fatalf("%+v %v: one step gave %v", v, puzzle, got)
			}
		}
	}
}

func TestLargeVariants(t *testing.T) {
	rng := testkit.Rand(22)
	for _, mix := range testkit.Variants(testkit.Shape{BoxRows: 4, BoxCols: 4}) {
		v, solution := solvedVariant(t, rng, mix)
		board := solution.Keep(rng, 160)
		checkVariantResult(t, v, board, new(Solver).Solve(t.Context(), layoutOf(v), board.Digits, 2, 0), len(v.Solutions(board, 2)))
	}
}

func TestBlameUnderVariants(t *testing.T) {
	var s Solver
	kinds := map[units.Kind]bool{}
	eachVariantBoard(t, 8, func(v testkit.Variant, board testkit.Board) {
		// It can take seconds to fill a nearly empty 9x9 jigsaw that has further units.
		if v.Size() == 9 && v.Regions != nil && (v.Diagonals || v.Windows) || len(v.Solutions(board, 1)) > 0 {
			return
		}
		layout := layoutOf(v)
		blame := s.Blame(t.Context(), layout, board.Digits, DefaultBudget)
		blamed := blamedBoard(t, board, blame)
		if !blame.Irreducible || v.Size() <= 5 && len(v.Solutions(blamed, 1)) > 0 {
			t.Fatalf("%+v %v: got %+v", v, board, blame)
		}
		checkVariantResult(t, v, blamed, s.Solve(t.Context(), layout, blamed.Digits, 1, 0), 0)
		for _, cell := range blame.Cells {
			rest := blamed.Clone()
			rest.Digits[cell] = 0
			checkVariantResult(t, v, rest, s.Solve(t.Context(), layout, rest.Digits, 1, 0), 1)
		}
		facts, text := plainFacts(v, board), blame.Reason.Text(strconv.Itoa)
		if (text != "" || len(facts) > 0) && !slices.Contains(facts, text) {
			t.Fatalf("%+v %v: reason %q, want one of %q", v, board, text, facts)
		}
		kinds[blame.Reason.unitKind] = true
	})
	if len(kinds) != units.Kinds {
		t.Errorf("reasons named the units %v; want every kind", kinds)
	}
}

func TestRulesThatAllowNoSolution(t *testing.T) {
	// The first region makes r2c1 equal r1c1, which shares its column.
	v := testkit.Variant{Shape: testkit.Shape{BoxRows: 2, BoxCols: 2}, Regions: []int{1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3}}
	board := testkit.Parse(v.Shape, "12..............")
	blame := new(Solver).Blame(t.Context(), layoutOf(v), board.Digits, 0)
	if v.Solutions(testkit.Empty(v.Shape), 1) != nil || blame.Cells != nil || !blame.Irreducible || blame.Reason.kind != noBoard {
		t.Errorf("got %+v", blame)
	}
}

// With its boxes given as regions, the board goes to the bitboard search, which loses its way.
func TestLearnerTakesOverFromBitboard(t *testing.T) {
	var s Solver
	v, rng, handed := testkit.Variants(testkit.Classic())[4], testkit.Rand(25), 0
	for range 4 {
		board := parseClassic(norvigImpossible).Shuffle(rng)
		if s.Solve(t.Context(), layoutOf(v), board.Digits, 2, bitboardRounds).Stopped {
			handed++
		}
		checkVariantResult(t, v, board, s.Solve(t.Context(), layoutOf(v), board.Digits, 2, DefaultBudget), 0)
	}
	if handed == 0 {
		t.Error("no board needed the learning search")
	}
}
