package kernel_test

import (
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/engine/units"
	"example.com/sudoku/internal/testkit"
)

// The root package, which goes through the units one by one, is the plain twin.
func TestCheckerAgreesWithTheRules(t *testing.T) {
	const signs = ".0123456789ABCGPQa \x00\xb1"
	rng := testkit.Rand(1)
	for _, c := range []struct{ shape, rules string }{
		{"2x2", ""}, {"2x2", "diagonal"}, {"2x3", ""}, {"3x2", ""}, {"3x3", ""}, {"3x3", "diagonal"}, {"3x3", "windoku"},
		{"3x3", "diagonal,windoku"}, {"3x3", "jigsaw"}, {"3x4", ""}, {"4x4", ""}, {"5x5", ""},
	} {
		shape, _ := sudoku.ParseShape(c.shape)
		size, rules := shape.Size(), sudoku.Rules{}
		if c.rules == "jigsaw" {
			rules, _ = sudoku.ParseRules("jigsaw:111222333111222333111222333444555666444555666444555669777888699777888999777888999")
		} else if c.rules != "" {
			rules, _ = sudoku.ParseRules(c.rules)
		}
		empty, _ := sudoku.NewGrid(shape, make([]byte, size*size))
		solved, err := rules.Solve(t.Context(), empty)
		if err != nil || (rules == sudoku.Rules{}) != (c.rules == "") {
			t.Fatal(c, err)
		}
		gridOf := func(text []byte) (sudoku.Grid, bool) {
			digits := make([]byte, len(text))
			for i, sign := range text {
				if digits[i] = byte(strings.IndexByte(".123456789ABCDEFGHIJKLMNOP", sign)); sign == '0' && size <= 9 {
					digits[i] = 0
				}
			}
			grid, err := sudoku.NewGrid(shape, digits)
			return grid, err == nil
		}
		checker, seen := kernel.NewChecker(units.Layout{BoxRows: shape.BoxRows, BoxCols: shape.BoxCols, Rules: units.Rules(rules)}), map[[2]kernel.Verdict]bool{}
		for range 1500 {
			text := []byte(solved.String() + solved.String())
			for i := range size * size {
				if rng.IntN(3) > 0 {
					text[i] = '.'
				}
			}
			for range rng.IntN(3) {
				text[rng.IntN(len(text))] = []byte{signs[rng.IntN(len(signs))], text[len(text)-1-rng.IntN(size)]}[rng.IntN(2)]
			}
			puzzle, isPuzzle := gridOf(text[:size*size])
			answer, isAnswer := gridOf(text[size*size:])
			want := [2]kernel.Verdict{kernel.NotCells, kernel.Fail}
			if valid, _ := rules.Valid(puzzle); isPuzzle && valid {
				want[0] = kernel.Pass
			} else if isPuzzle {
				want[0] = kernel.Fail
			}
			if faults, _ := rules.CheckAnswer(puzzle, answer); isPuzzle && isAnswer && faults.Correct() {
				want[1] = kernel.Pass
			}
			var got [2]kernel.Verdict
			checker.Screen(text, []uint32{0}, got[:1])
			checker.ScreenAnswers(text, []uint32{0}, []uint32{uint32(size * size)}, got[1:])
			if seen[got] = true; got != want {
				t.Fatalf("%v: got %v, want %v for %q", c, got, want, text)
			}
		}
		if len(seen) < 4 {
			t.Errorf("%v: only %v", c, seen)
		}
	}
}
