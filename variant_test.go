package sudoku_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func asRules(tb testing.TB, v testkit.Variant) (rules sudoku.Rules) {
	tb.Helper()
	if v.Diagonals {
		rules = rules.WithDiagonals()
	}
	if v.Windows {
		rules = rules.WithWindows()
	}
	if v.Regions == nil {
		return rules
	}
	rules, err := rules.WithRegionInts(slices.Collect(slices.Chunk(v.Regions, v.Size())))
	if err != nil {
		tb.Fatal(err)
	}
	return rules
}

func indexesOf(cells []sudoku.Cell, size int) (indexes []int) {
	for _, cell := range cells {
		indexes = append(indexes, cell.Row*size+cell.Col)
	}
	return indexes
}

func asOracleConflicts(conflicts []sudoku.Conflict, size int) (converted []testkit.Conflict) {
	for _, c := range conflicts {
		converted = append(converted, testkit.Conflict{Kind: c.Unit.String(), Index: c.Index, Digit: c.Digit, Cells: indexesOf(c.Cells, size)})
	}
	return converted
}

// must is for calls that cannot fail in the test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRulesAgreeWithOracle(t *testing.T) {
	rng := testkit.Rand(30)
	valid := 0
	for _, shape := range testkit.Shapes() {
		size := shape.Size()
		for _, v := range testkit.Variants(shape) {
			rng.Shuffle(len(v.Regions), func(i, j int) { v.Regions[i], v.Regions[j] = v.Regions[j], v.Regions[i] })
			rules, units := asRules(t, v), v.Units()
			var listed []testkit.Unit
			for unit := range sudoku.Region + 2 {
				for index, cells := range must(rules.Units(sudoku.Shape(shape), unit)) {
					listed = append(listed, testkit.Unit{Kind: unit.String(), Index: index, Cells: indexesOf(cells, size)})
				}
			}
			if !reflect.DeepEqual(listed, units) || mustRules(t, rules.String()) != rules {
				t.Fatalf("%v %v: units are %v, want %v", shape, rules, listed, units)
			}
			for _, b := range []testkit.Board{testkit.Random(rng, shape), testkit.Puzzle(rng, shape, size)} {
				grid, want := asGrid(t, b), v.Conflicts(b)
				if got := asOracleConflicts(must(rules.Conflicts(grid)), size); !reflect.DeepEqual(got, want) || must(rules.Valid(grid)) != (want == nil) {
					t.Fatalf("%v %v: got %v, want %v", rules, b, got, want)
				}
				if want == nil {
					valid++
				}
				checkMoves(t, rules, units, b, rng.IntN(size)*(size+1))
				checkMoves(t, rules, units, b, rng.IntN(size*size))
			}
		}
	}
	if valid < 100 {
		t.Errorf("only %d boards were valid", valid)
	}
}

func checkMoves(t *testing.T, rules sudoku.Rules, units []testkit.Unit, b testkit.Board, index int) {
	grid, cell := asGrid(t, b), asCell(index, b.Size())
	blockers := make([][]int, b.Size()+1)
	for other, digit := range b.Digits {
		if other != index && slices.ContainsFunc(units, func(u testkit.Unit) bool {
			return slices.Contains(u.Cells, index) && slices.Contains(u.Cells, other)
		}) {
			blockers[digit] = append(blockers[digit], other)
		}
	}
	candidates := must(rules.Candidates(grid, cell))
	for digit := 1; digit <= b.Size(); digit++ {
		got := indexesOf(must(rules.Blockers(grid, cell, digit)), b.Size())
		if !slices.Equal(got, blockers[digit]) || slices.Contains(candidates, digit) != (got == nil) {
			t.Fatalf("%v %v: %d at %v has blockers %v, want %v; candidates %v", rules, b, digit, cell, got, blockers[digit], candidates)
		}
	}
}

// eachProperPuzzle visits a puzzle with one solution under every mix of rules.
func eachProperPuzzle(t *testing.T, rng *rand.Rand, visit func(v testkit.Variant, puzzle, solution testkit.Board)) {
	for _, shape := range []testkit.Shape{{BoxRows: 2, BoxCols: 2}, {BoxRows: 5, BoxCols: 1}, {BoxRows: 2, BoxCols: 3}, testkit.Classic()} {
		for _, v := range testkit.Variants(shape) {
			digits := must(asRules(t, v).Solve(t.Context(), asGrid(t, testkit.Empty(shape)))).AppendDigits(nil)
			solution := testkit.New(shape.BoxRows, shape.BoxCols, digits).Relabel(rng)
			v = v.Bend(rng, solution)
			if v.Conflicts(solution) != nil || slices.Contains(digits, 0) {
				t.Fatalf("%+v: %v is no solution", v, solution)
			}
			puzzle := solution.Keep(rng, len(digits)*2/5)
			for len(v.Solutions(puzzle, 2)) != 1 {
				puzzle = solution.Keep(rng, len(digits)*2/5)
			}
			visit(v, puzzle, solution)
		}
	}
}

// whereClearing lists the filled cells without which the oracle finds one solution of up to limit.
func whereClearing(v testkit.Variant, b testkit.Board, limit int) (indexes []int) {
	for index, digit := range b.Digits {
		rest := b.Clone()
		if rest.Digits[index] = 0; digit != 0 && len(v.Solutions(rest, limit)) == 1 {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func TestAGameUnderEveryRule(t *testing.T) {
	rng, ctx := testkit.Rand(31), t.Context()
	hidden, dead := 0, 0
	eachProperPuzzle(t, rng, func(v testkit.Variant, p, s testkit.Board) {
		rules, puzzle, size := asRules(t, v), asGrid(t, p), v.Size()
		same := func(what string, got []sudoku.Cell, want []int) {
			if !slices.Equal(indexesOf(got, size), want) {
				t.Errorf("%v %v: %s are %v, want %v", rules, p, what, got, want)
			}
		}
		if got := must(rules.Solutions(ctx, puzzle, 3)); len(got) != 1 || got[0] != asGrid(t, s) || !must(rules.CheckAnswer(puzzle, got[0])).Correct() {
			t.Fatalf("%v %v: solutions are %v, want %v", rules, p, got, s)
		}
		same("spare clues", must(rules.SpareClues(ctx, puzzle)), whereClearing(v, p, 2))

		answer := s.ShuffleRows(rng)
		if got := must(rules.CheckAnswer(asGrid(t, testkit.Empty(v.Shape)), asGrid(t, answer))); !reflect.DeepEqual(asOracleConflicts(got.Conflicts, size), v.Conflicts(answer)) {
			t.Errorf("%v %v: as an answer it has the conflicts %v", rules, answer, got.Conflicts)
		}

		state := v.Disturb(rng, p)
		if len(v.Solutions(state, 1)) == 0 {
			dead++
			same("culprits", must(rules.Culprits(ctx, asGrid(t, state))), whereClearing(v, state, 1))
			if got := must(rules.Contradiction(ctx, asGrid(t, state))); len(got.Cells) == 0 {
				t.Errorf("%v %v: contradiction is %v", rules, state, got)
			}
		}
		state.Digits[slices.Index(state.Digits, 0)] = byte(1 + rng.IntN(size))
		var wrong, legal []int
		for index, digit := range state.Digits {
			if digit != 0 && digit != s.Digits[index] {
				wrong = append(wrong, index)
				if !slices.ContainsFunc(v.Conflicts(state), func(c testkit.Conflict) bool { return slices.Contains(c.Cells, index) }) {
					legal = append(legal, index)
				}
			}
		}
		hidden += len(wrong) - len(legal)
		same("wrong entries", must(rules.WrongEntries(ctx, puzzle, asGrid(t, state))), wrong)
		same("mistakes", must(rules.Mistakes(ctx, puzzle, asGrid(t, state))), legal)
	})
	if min(hidden, dead) < 5 {
		t.Errorf("only %d wrong entries in conflicts, and %d dead boards", hidden, dead)
	}
}

func TestSurveysNeedTheRightKindOfBoard(t *testing.T) {
	ctx, puzzle, broken := t.Context(), sudoku.MustParse(classicText), sudoku.MustParse("8"+classicText[1:])
	for i, test := range [][2]error{
		{errorOf(puzzle.Culprits(ctx)), sudoku.ErrSolvable},
		{errorOf(broken.SpareClues(ctx)), sudoku.ErrUnsolvable},
		{errorOf(sudoku.Board{}.SpareClues(ctx)), sudoku.ErrMultipleSolutions},
		{errorOf(broken.WrongEntries(ctx, puzzle)), sudoku.ErrUnsolvable},
		{errorOf(sudoku.Board{}.WrongEntries(ctx, puzzle)), sudoku.ErrMultipleSolutions},
		{errorOf(puzzle.Grid().WrongEntries(ctx, mustGrid(t, "2x3:"+sixText))), sudoku.ErrDimensions},
	} {
		if !errors.Is(test[0], test[1]) {
			t.Errorf("%d: got %v, want %v", i, test[0], test[1])
		}
	}
}

func TestEverySearchKeepsToABudget(t *testing.T) {
	const hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	puzzle, dead := sudoku.MustParse(hard), sudoku.MustParse("82"+hard[2:])
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, call := range map[string]func(context.Context) error{
		"Solve":         func(ctx context.Context) error { return errorOf(puzzle.Solve(ctx)) },
		"Solutions":     func(ctx context.Context) error { return errorOf(sudoku.Board{}.Solutions(ctx, 50)) },
		"Contradiction": func(ctx context.Context) error { return errorOf(dead.Contradiction(ctx)) },
		"Culprits":      func(ctx context.Context) error { return errorOf(dead.Culprits(ctx)) },
		"SpareClues":    func(ctx context.Context) error { return errorOf(puzzle.SpareClues(ctx)) },
		"Mistakes":      func(ctx context.Context) error { return errorOf(puzzle.Mistakes(ctx, dead)) },
		"diagonal": func(ctx context.Context) error {
			return errorOf(sudoku.Rules{}.WithDiagonals().Solve(ctx, sudoku.Grid{}))
		},
		"6x6": func(ctx context.Context) error { return errorOf(mustGrid(t, "2x3:"+sixText).Solutions(ctx, 2)) },
	} {
		ample := sudoku.WithBudget(t.Context(), 1_000_000)
		got := []error{call(sudoku.WithBudget(ample, 3)), call(ample), call(sudoku.WithBudget(ample, 0)), call(sudoku.WithBudget(cancelled, 3))}
		if want := []error{sudoku.ErrBudget, nil, nil, context.Canceled}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	// Each solution is quick to find, but the budget is for them all.
	if _, err := (sudoku.Board{}).Solutions(sudoku.WithBudget(t.Context(), 10_000), 1<<30); !errors.Is(err, sudoku.ErrBudget) {
		t.Errorf("got %v", err)
	}
}
