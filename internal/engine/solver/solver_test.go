package solver

import (
	"context"
	"fmt"
	"reflect"
	"testing"

	"example.com/sudoku/internal/testkit"
)

func smallShapes() []testkit.Shape {
	var shapes []testkit.Shape
	for _, s := range []Shape{{2, 2}, {1, 5}, {2, 3}, {3, 2}, {7, 1}, {2, 4}, {3, 3}, {3, 4}} {
		shapes = append(shapes, testkit.Shape(s))
	}
	return shapes
}

// learnOnly bypasses the lockstep search, which would otherwise take nearly every 9x9 board.
func learnOnly(ctx context.Context, board testkit.Board, limit int) Result {
	work := newMeter(ctx, 0)
	return new(learner).solve(&work, Shape(board.Shape), board.Digits, limit, make([]byte, 2*len(board.Digits)))
}

// learnRestlessly restarts, matches and forgets at every chance, which small
// boards would otherwise never need.
func learnRestlessly(ctx context.Context, board testkit.Board) Result {
	work := newMeter(ctx, 0)
	var l learner
	l.load(Shape(board.Shape), board.Digits)
	l.restartUnit, l.clauseLimit = 1, -4*clauseLimitStep
	return l.search(&work, 2, make([]byte, 2*len(board.Digits)))
}

func TestSolveAgreesWithSlowSolver(t *testing.T) {
	var s Solver // shared, so that one board's leftovers would spoil the next
	for _, shape := range smallShapes() {
		rng := testkit.Rand(1)
		var seen [3]int
		for range 150 {
			board := mixedBoard(rng, shape)
			want := countSlowly(board, 2)
			seen[want]++
			checkResult(t, board, s.Solve(t.Context(), Shape(shape), board.Digits, 2, 0), want)
			checkResult(t, board, s.Solve(t.Context(), Shape(shape), board.Digits, 1, 0), min(want, 1))
		}
		if min(seen[0], seen[1], seen[2]) == 0 {
			t.Errorf("%v: boards with 0, 1 and more solutions: %v; want some of each", shape, seen)
		}
	}
}

// Boards at the edge of uniqueness make both searches guess and backtrack.
func TestSearchesAgreeNearMinimalPuzzles(t *testing.T) {
	var s Solver
	rng := testkit.Rand(2)
	for i := range 90 {
		board := minimalPuzzle(t, rng, testkit.Classic())
		switch i % 3 {
		case 1:
			cells := filledCells(board.Digits)
			board.Digits[cells[rng.IntN(len(cells))]] = 0
		case 2:
			for added := false; !added; {
				added = addLegalDigit(rng, board)
			}
		}
		want := countSlowly(board, 2)
		checkResult(t, board, s.Solve(t.Context(), classic(), board.Digits, 2, 0), want)
		checkResult(t, board, learnOnly(t.Context(), board, 2), want)
		checkResult(t, board, learnRestlessly(t.Context(), board), want)
	}
}

func TestKnownCasesUnderSymmetries(t *testing.T) {
	const budget = DefaultBudget / 100
	var s Solver
	rng := testkit.Rand(3)
	for _, known := range testkit.Cases() {
		want := map[string]int{"ok": 1, "multiple": 2}[known.Verdict]
		for range 12 {
			board := known.Board.Shuffle(rng).Rotate()
			checkResult(t, board, s.Solve(t.Context(), classic(), board.Digits, 2, budget), want)
			checkResult(t, board, learnOnly(t.Context(), board, 2), want)
			checkResult(t, board, learnRestlessly(t.Context(), board), want)
			if want == 0 && !s.Blame(t.Context(), classic(), board.Digits, budget).Irreducible {
				t.Errorf("%v: blame did not finish", board)
			}
		}
	}
}

func TestSparseBoardsOfEveryShape(t *testing.T) {
	var s Solver
	rng := testkit.Rand(4)
	for _, shape := range testkit.Shapes() {
		board := testkit.Puzzle(rng, shape, rng.IntN(2)*(shape.Size()-2))
		checkResult(t, board, s.Solve(t.Context(), Shape(shape), board.Digits, 2, DefaultBudget/25), 2)
	}
}

func TestMinimal16x16(t *testing.T) {
	board := testkit.Parse(testkit.Shape{BoxRows: 4, BoxCols: 4}, minimal16)
	var s Solver
	rng := testkit.Rand(5)
	for range 3 {
		board = board.Shuffle(rng)
		checkResult(t, board, s.Solve(t.Context(), Shape{4, 4}, board.Digits, 2, DefaultBudget/10), 1)
		checkResult(t, board, learnRestlessly(t.Context(), board), 1)
	}
}

// Boards a little under half full are the hardest of their size.
func TestLongSearchOn25x25(t *testing.T) {
	board := testkit.Puzzle(testkit.Rand(9), testkit.Shape{BoxRows: 5, BoxCols: 5}, 275)
	checkResult(t, board, new(Solver).Solve(t.Context(), Shape{5, 5}, board.Digits, 2, DefaultBudget), 2)
}

func TestResultDependsOnTheBoardAlone(t *testing.T) {
	boards := variedClassics(testkit.Rand(6), 100)
	arrays, results := classicArrays(boards), make([]Result, len(boards))
	var batch, single Solver
	for _, budget := range []int64{0, 1, 3, 10, 200, lockstepRounds, lockstepRounds + 1000} {
		for limit := 1; limit <= 2; limit++ {
			batch.SolveEach(t.Context(), arrays, limit, budget, results)
			for i, board := range boards {
				if alone := single.Solve(t.Context(), classic(), board.Digits, limit, budget); !reflect.DeepEqual(results[i], alone) {
					t.Fatalf("%v, limit %d, budget %d:\nin a batch %v\nalone      %v", board, limit, budget, results[i], alone)
				}
			}
		}
	}
}

// A lone puzzle is spread over the lanes, which must show in neither its result
// nor its steps, wherever the budget ends.
func TestSpreadTakesTheStepsOfOneLane(t *testing.T) {
	rng := testkit.Rand(15)
	var spread, paired Solver
	for i := range 120 {
		board := parseClassic(inkalaPuzzle).Shuffle(rng)
		for _, cell := range rng.Perm(81)[:i%4*3] {
			board.Digits[cell] = 0
		}
		if i%3 == 0 {
			addLegalDigit(rng, board)
		}
		limit, twice, results := 1+rng.IntN(2), classicArrays([]testkit.Board{board, board}), make([]Result, 2)
		compare := func(budget int64) (steps int64) {
			alone, both := newMeter(t.Context(), budget), newMeter(t.Context(), budget)
			got := spread.solve(&alone, classic(), board.Digits, limit)
			paired.solveClassic(&both, twice, limit, results)
			if !reflect.DeepEqual(got, results[0]) || alone.spent != both.spent {
				t.Fatalf("%v, limit %d, budget %d:\nspread   %d %v\none lane %d %v", board, limit, budget, alone.spent, got, both.spent, results[0])
			}
			return alone.spent
		}
		steps := compare(QuickBudget)
		for _, budget := range []int64{steps, max(1, steps-1), 1 + rng.Int64N(steps)} {
			compare(budget)
		}
	}
}

func TestSolveEachAtEveryLength(t *testing.T) {
	rng := testkit.Rand(7)
	var s Solver
	var boards []testkit.Board
	var counts []int
	for range 2*laneCount + 2 {
		results := make([]Result, len(boards))
		s.SolveEach(t.Context(), classicArrays(boards), 2, 0, results)
		for i, board := range boards {
			checkResult(t, board, results[i], counts[i])
		}
		next := mixedBoard(rng, testkit.Classic())
		boards, counts = append(boards, next), append(counts, countSlowly(next, 2))
	}
}

func TestSolveEachDoesNotAllocate(t *testing.T) {
	boards := classicArrays(variedClassics(testkit.Rand(8), 64))
	results := make([]Result, len(boards))
	var s Solver
	if n := testing.AllocsPerRun(3, func() { s.SolveEach(t.Context(), boards, 2, 0, results) }); n != 0 {
		t.Errorf("%v allocations a batch", n)
	}
}

func TestBudgetIsAThreshold(t *testing.T) {
	for _, board := range []testkit.Board{
		parseClassic(inkalaPuzzle),
		parseClassic(norvigImpossible),
		testkit.Empty(testkit.Shape{BoxRows: 3, BoxCols: 4}),
	} {
		var s Solver
		shape := Shape(board.Shape)
		work := newMeter(t.Context(), 0)
		want := s.solve(&work, shape, board.Digits, 2).Count
		checkResult(t, board, s.Solve(t.Context(), shape, board.Digits, 2, work.spent+1), want)
		for _, budget := range []int64{1, work.spent / 2} {
			got := s.Solve(t.Context(), shape, board.Digits, 2, budget)
			if !got.Stopped || got.Count > want {
				t.Errorf("%v: budget %d of %d steps gave %v", board, budget, work.spent, got)
			}
			checkSolutions(t, board, got.Solutions[:got.Count])
		}
	}
}

// countdown is a context that ends after it has been asked a number of times.
type countdown struct {
	context.Context
	polls int
}

func (c *countdown) Err() error {
	if c.polls--; c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationIsPrompt(t *testing.T) {
	for _, board := range []testkit.Board{
		parseClassic(norvigImpossible),
		testkit.Puzzle(testkit.Rand(9), testkit.Shape{BoxRows: 5, BoxCols: 5}, 275),
	} {
		for polls := range 3 {
			work := newMeter(&countdown{t.Context(), polls}, 0)
			got := new(Solver).solve(&work, Shape(board.Shape), board.Digits, 2)
			if !got.Stopped || work.spent > int64(2*polls*pollInterval) {
				t.Errorf("%v: stopped %t after %d polls and %d steps", board, got.Stopped, polls, work.spent)
			}
		}
	}
}

func TestCancelledBatchGuessesNothing(t *testing.T) {
	puzzle := parseClassic(inkalaPuzzle)
	boards, results := make([][81]byte, 256), make([]Result, 256)
	for i := range boards {
		boards[i] = [81]byte(puzzle.Digits)
	}
	new(Solver).SolveEach(&countdown{t.Context(), 1}, boards, 2, 0, results)
	if results[0].Stopped || !results[255].Stopped {
		t.Fatalf("first stopped %t, last stopped %t; want the end to come midway", results[0].Stopped, results[255].Stopped)
	}
	for _, result := range results {
		if !result.Stopped {
			checkResult(t, puzzle, result, 1)
		}
	}
}

func TestLuby(t *testing.T) {
	var got []int
	for n := range uint(15) {
		got = append(got, luby(n+1))
	}
	if want := "[1 1 2 1 1 2 4 1 1 2 1 1 2 4 8]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// FuzzSolve reads moves as pairs of a cell and a digit, and holds the two
// searches to each other and to their evidence.
func FuzzSolve(f *testing.F) {
	for _, known := range testkit.Cases() {
		var moves []byte
		for _, cell := range filledCells(known.Board.Digits) {
			moves = append(moves, byte(cell), known.Board.Digits[cell])
		}
		f.Add(uint8(6), moves)
	}
	f.Add(uint8(2), []byte{0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 11, 6})
	f.Fuzz(func(t *testing.T, shapeIndex uint8, moves []byte) {
		shapes := smallShapes()[:7]
		board := testkit.Empty(shapes[int(shapeIndex)%len(shapes)])
		for ; len(moves) >= 2; moves = moves[2:] {
			board.Digits[int(moves[0])%len(board.Digits)] = moves[1] % byte(board.Size()+1)
		}
		want := learnOnly(t.Context(), board, 2).Count
		if board.Size() <= 5 {
			want = countSlowly(board, 2)
		}
		var s Solver
		checkResult(t, board, s.Solve(t.Context(), Shape(board.Shape), board.Digits, 2, DefaultBudget), want)
		if want == 0 {
			checkBlame(t, board, s.Blame(t.Context(), Shape(board.Shape), board.Digits, DefaultBudget))
		}
	})
}
