package sudoku_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func checkAnswerSlowly(t *testing.T, puzzle, answer testkit.Board) sudoku.AnswerCheck {
	t.Helper()
	want := sudoku.AnswerCheck{Conflicts: asGrid(t, answer).Conflicts()}
	for i, given := range puzzle.Digits {
		if given == 0 && answer.Digits[i] == 0 {
			want.Blanks = append(want.Blanks, asCell(i, puzzle.Size()))
		}
		if given != 0 && given != answer.Digits[i] {
			want.Changed = append(want.Changed, asCell(i, puzzle.Size()))
		}
	}
	return want
}

func TestCheckAnswerGoesByTheRules(t *testing.T) {
	rng := testkit.Rand(2)
	for _, shape := range testkit.Shapes() {
		solution := testkit.Solved(rng, shape)
		puzzle := solution.Keep(rng, len(solution.Digits)/3)
		for _, answer := range []testkit.Board{
			solution, puzzle, solution.Relabel(rng), solution.WithConflict(rng),
			solution.Keep(rng, len(solution.Digits)-1), testkit.Random(rng, shape),
		} {
			want := checkAnswerSlowly(t, puzzle, answer)
			got, err := asGrid(t, puzzle).CheckAnswer(asGrid(t, answer))
			if err != nil || !reflect.DeepEqual(got, want) || got.Correct() != (answer.Solved() && want.Changed == nil) {
				t.Fatalf("%v answered %v:\ngot  %+v, %v\nwant %+v", puzzle, answer, got, err, want)
			}
			if shape == testkit.Classic() && !reflect.DeepEqual(asBoard(t, puzzle).CheckAnswer(asBoard(t, answer)), want) {
				t.Fatalf("%v answered %v: Board and Grid differ", puzzle, answer)
			}
		}
	}
}

// Givens are compared several at a time, so each position and digit gets its turn.
func TestCheckAnswerSeesAnyChangedGiven(t *testing.T) {
	for _, shape := range []testkit.Shape{{BoxRows: 2, BoxCols: 2}, testkit.Classic(), {BoxRows: 1, BoxCols: 17}} {
		solution := testkit.Solved(testkit.Rand(3), shape)
		answer := asGrid(t, solution)
		for i, right := range solution.Digits {
			for given := range byte(shape.Size() + 1) {
				puzzle := testkit.Empty(shape)
				puzzle.Digits[i] = given
				if check, err := asGrid(t, puzzle).CheckAnswer(answer); err != nil || check.Correct() != (given == 0 || given == right) {
					t.Fatalf("%v answered %v: %+v, %v", puzzle, answer, check, err)
				}
			}
		}
	}
}

func TestAnswerOfAnotherShapeIsRefused(t *testing.T) {
	wide := testkit.Solved(testkit.Rand(4), testkit.Shape{BoxRows: 2, BoxCols: 3})
	puzzle := asGrid(t, wide)
	for _, other := range []sudoku.Grid{{}, asGrid(t, wide.Transpose())} {
		for _, err := range []error{errorOf(puzzle.CheckAnswer(other)), errorOf(puzzle.Mistakes(t.Context(), other))} {
			if !errors.Is(err, sudoku.ErrDimensions) {
				t.Errorf("%v boxes: error %v", other.Shape(), err)
			}
		}
	}
}

func TestCorrectAnswerDoesNotAllocate(t *testing.T) {
	solution := testkit.Solved(testkit.Rand(5), testkit.Classic())
	puzzle, answer := asBoard(t, solution.Keep(testkit.Rand(5), 30)), asBoard(t, solution)
	puzzleGrid, answerGrid := puzzle.Grid(), answer.Grid()
	allocations := testing.AllocsPerRun(10, func() {
		check, err := puzzleGrid.CheckAnswer(answerGrid)
		if err != nil || !check.Correct() || !puzzle.CheckAnswer(answer).Correct() {
			t.Error("the answer is called wrong")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestMistakes(t *testing.T) {
	// firstRow replaces the classic puzzle's 53..7...., which is solved by 534678912.
	firstRow := func(row string) string { return row + classicText[9:] }
	for _, test := range []struct {
		name, puzzle, state, want string
		err                       error
	}{
		{"nothing entered", classicText, classicText, "[]", nil},
		{"all right", classicText, firstRow("534678912"), "[]", nil},
		{"legal but wrong", classicText, firstRow("53127..4."), "[r1c3 r1c4 r1c8]", nil},
		{"entries in conflict", classicText, firstRow("53227..4."), "[r1c8]", nil},
		{"in conflict with a given that the state omits", classicText, firstRow("..7....4."), "[r1c8]", nil},
		{"a changed given is no entry", classicText, firstRow("13..7...."), "[]", nil},
		{"no solution", firstRow("531.7...."), classicText, "[]", sudoku.ErrUnsolvable},
		{"several solutions", sudoku.Board{}.String(), classicText, "[]", sudoku.ErrMultipleSolutions},
	} {
		puzzle, state := sudoku.MustParse(test.puzzle), sudoku.MustParse(test.state)
		check := func(cells []sudoku.Cell, err error) {
			if fmt.Sprint(cells) != test.want || !errors.Is(err, test.err) {
				t.Errorf("%s: got %v, %v; want %s, %v", test.name, cells, err, test.want, test.err)
			}
		}
		check(puzzle.Mistakes(t.Context(), state))
		check(puzzle.Grid().Mistakes(t.Context(), state.Grid()))
	}
}

func BenchmarkGridCheckAnswer(b *testing.B) {
	rng := testkit.Rand(6)
	pairs := make([][2]sudoku.Grid, 2048)
	for i := range pairs {
		solution := testkit.Solved(rng, testkit.Classic())
		pairs[i] = [2]sudoku.Grid{asGrid(b, solution.Keep(rng, 25)), asGrid(b, solution)}
	}
	for i := 0; b.Loop(); i++ {
		pair := &pairs[i%2048]
		if check, err := pair[0].CheckAnswer(pair[1]); err != nil || !check.Correct() {
			b.Fatal(check, err)
		}
	}
}
