package sudoku_test

import (
	"encoding/json"
	"math"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

// applyJSON follows a symmetry's JSON form to the letter.
func applyJSON(t *testing.T, text []byte, b testkit.Board) testkit.Board {
	t.Helper()
	var mapping struct {
		Transpose             bool
		Rows, Columns, Digits []int
	}
	if err := json.Unmarshal(text, &mapping); err != nil {
		t.Fatal(err)
	}
	if mapping.Transpose {
		b = b.Transpose()
	}
	changed, size := testkit.Empty(b.Shape), b.Size()
	for i := range changed.Digits {
		if digit := b.Digits[(mapping.Rows[i/size]-1)*size+mapping.Columns[i%size]-1]; digit != 0 {
			changed.Digits[i] = byte(mapping.Digits[digit-1])
		}
	}
	return changed
}

func TestSymmetriesAtEveryShape(t *testing.T) {
	rng := testkit.Rand(5)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	apply := func(g sudoku.Grid, s sudoku.Symmetry) sudoku.Grid {
		t.Helper()
		changed, err := g.Apply(s)
		check(err)
		return changed
	}
	for _, shape := range testkit.Shapes() {
		for range 12 {
			b := testkit.Random(rng, shape)
			s, err := sudoku.RandomSymmetry(sudoku.Shape(shape), rng)
			check(err)
			next, err := sudoku.RandomSymmetry(sudoku.Shape(shape), rng)
			check(err)
			both, err := s.Then(next)
			check(err)
			text, err := json.Marshal(s)
			check(err)
			var decoded sudoku.Symmetry
			check(json.Unmarshal(text, &decoded))
			rebuilt, err := sudoku.NewSymmetry(s.Parts())
			check(err)

			grid := asGrid(t, b)
			switch changed := apply(grid, s); {
			case changed != asGrid(t, applyJSON(t, text, b)):
				t.Fatalf("%s turns %v into %v", text, b, changed)
			case len(changed.Conflicts()) != len(grid.Conflicts()):
				t.Fatalf("%s changes the number of conflicts of %v", text, b)
			case apply(changed, s.Inverse()) != grid:
				t.Fatalf("the inverse of %s does not undo it", text)
			case apply(changed, next) != apply(grid, both):
				t.Fatalf("%s and then another is not their product", text)
			case decoded != s || rebuilt != s:
				t.Fatalf("%s does not read back", text)
			}
		}
	}
}

func TestRandomSymmetryReachesEverySymmetry(t *testing.T) {
	const count = 2 * 8 * 8 * 24
	rng, seen := testkit.Rand(6), map[sudoku.Symmetry]bool{}
	for range 15 * count {
		s, err := sudoku.RandomSymmetry(sudoku.Shape{BoxRows: 2, BoxCols: 2}, rng)
		if err != nil {
			t.Fatal(err)
		}
		seen[s] = true
	}
	if len(seen) != count {
		t.Errorf("got %d symmetries of 4x4, want %d", len(seen), count)
	}
	if s, err := sudoku.RandomSymmetry(sudoku.Shape{BoxRows: 3, BoxCols: 3}, nil); err != nil || s == (sudoku.Symmetry{}) {
		t.Errorf("with the global source: got %v, %v", s, err)
	}
	unplaced(sudoku.ErrShape).check(t, errorOf(sudoku.RandomSymmetry(sudoku.Shape{}, rng)))
}

func TestZeroSymmetryIsThe9x9Identity(t *testing.T) {
	var zero sudoku.Symmetry
	board := sudoku.MustParse(classicText)
	if got, err := board.Apply(zero); got != board || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	const nine = "[1,2,3,4,5,6,7,8,9]"
	if got, _ := json.Marshal(zero); string(got) != `{"transpose":false,"rows":`+nine+`,"columns":`+nine+`,"digits":`+nine+`}` {
		t.Errorf("got %s", got)
	}
	s, _ := sudoku.RandomSymmetry(sudoku.Shape{BoxRows: 3, BoxCols: 3}, testkit.Rand(7))
	if both, err := s.Then(s.Inverse()); both != zero || err != nil || zero.Inverse() != zero || zero.String() != "unchanged" {
		t.Errorf("there and back: got %v, %v", both, err)
	}
}

func TestBadSymmetriesAreRefused(t *testing.T) {
	lines, digits := []int{0, 1, 2, 3}, []int{1, 2, 3, 4}
	for _, c := range []struct {
		rows, columns, digits []int
		want                  error
	}{
		{nil, nil, nil, sudoku.ErrDimensions},
		{make([]int, 260), lines, digits, sudoku.ErrDimensions},
		{lines, lines[:3], digits, sudoku.ErrDimensions},
		{lines, lines, nil, sudoku.ErrDimensions},
		{digits, lines, digits, sudoku.ErrValue},
		{lines, lines, lines, sudoku.ErrValue},
		{lines, []int{0, 1, 1, 3}, digits, sudoku.ErrValue},
		{lines, lines, []int{math.MinInt, 2, 3, 4}, sudoku.ErrValue},
	} {
		unplaced(c.want).check(t, errorOf(sudoku.NewSymmetry(false, c.rows, c.columns, c.digits)))
	}
	const lists = `"rows":[1,2,3,4],"columns":[1,2,3,4],"digits":[1,2,3,4]`
	for text, want := range map[string]error{
		`[]`:                            sudoku.ErrValue,
		`{` + lists + `}`:               sudoku.ErrValue,
		`{"transpose":1,` + lists + `}`: sudoku.ErrValue,
		`{"transpose":true}`:            sudoku.ErrDimensions,
		`{"transpose":true,"rows":[0,1,2,3],"columns":[1,2,3,4],"digits":[1,2,3,4]}`:   sudoku.ErrValue,
		`{"transpose":true,"rows":[1.5,2,3,4],"columns":[1,2,3,4],"digits":[1,2,3,4]}`: sudoku.ErrValue,
	} {
		var s sudoku.Symmetry
		unplaced(want).check(t, json.Unmarshal([]byte(text), &s))
		if s != (sudoku.Symmetry{}) {
			t.Errorf("%s: changed the symmetry", text)
		}
	}
	s, _ := sudoku.NewSymmetry(true, lines, lines, digits)
	if kept := s; json.Unmarshal([]byte("null"), &s) != nil || s.UnmarshalJSON([]byte("{")) == nil || s != kept {
		t.Error("null must be accepted and a cut text refused, and neither may change the symmetry")
	}
	unplaced(sudoku.ErrDimensions).check(t, errorOf(s.Then(sudoku.Symmetry{})))
	unplaced(sudoku.ErrDimensions).check(t, errorOf(sudoku.Board{}.Apply(s)))
}

func TestApplyRefusesWhatBreaksTheBoxes(t *testing.T) {
	grid := asGrid(t, testkit.Solved(testkit.Rand(8), testkit.Shape{BoxRows: 2, BoxCols: 3}))
	unmoved, digits := []int{0, 1, 2, 3, 4, 5}, []int{1, 2, 3, 4, 5, 6}
	for _, c := range []struct {
		transpose     bool
		rows, columns []int
	}{
		{true, unmoved, unmoved},
		{false, []int{0, 2, 1, 3, 4, 5}, unmoved},
		{false, unmoved, []int{0, 1, 3, 2, 4, 5}},
	} {
		s, err := sudoku.NewSymmetry(c.transpose, c.rows, c.columns, digits)
		if err != nil {
			t.Fatal(err)
		}
		got, err := grid.Apply(s)
		if unplaced(sudoku.ErrValue).check(t, err); got != grid {
			t.Errorf("%v: changed the grid", c)
		}
	}
}
