package sudoku_test

import (
	"math"
	"slices"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func TestOnlyLegalShapesAreTaken(t *testing.T) {
	legal := testkit.Shapes()
	// Four times the first of these overflows to 4.
	sides := []int{math.MaxInt/2 + 2, math.MaxInt, math.MinInt, 258}
	for side := -3; side <= 27; side++ {
		sides = append(sides, side)
	}
	for _, rows := range sides {
		for _, cols := range sides {
			shape := sudoku.Shape{BoxRows: rows, BoxCols: cols}
			parsed, err := sudoku.ParseShape(shape.String())
			if slices.Contains(legal, testkit.Shape(shape)) {
				if parsed != shape || err != nil {
					t.Errorf("ParseShape(%q) = %v, %v", shape, parsed, err)
				}
				continue
			}
			want := unplaced(sudoku.ErrShape)
			want.check(t, err)
			want.check(t, errorOf(sudoku.NewGrid(shape, make([]byte, 16))))
			want.check(t, errorOf(sudoku.ParseGrid(shape, "")))
			want.check(t, errorOf(sudoku.GridFromInts(shape, nil)))
		}
	}
}

func TestParseShapeSyntax(t *testing.T) {
	if shape, err := sudoku.ParseShape("2X3"); shape != (sudoku.Shape{BoxRows: 2, BoxCols: 3}) || err != nil {
		t.Errorf("got %v, %v", shape, err)
	}
	for _, text := range []string{"", "9", "x", "3x", "x3", "3x3x3", " 3x3", "+3x3", "3*3", "3.0x3"} {
		unplaced(sudoku.ErrShape).check(t, errorOf(sudoku.ParseShape(text)))
	}
}

func TestDefaultShapesAreWide(t *testing.T) {
	want := map[int]string{4: "2x2", 6: "2x3", 8: "2x4", 9: "3x3", 12: "3x4", 16: "4x4", 25: "5x5"}
	for size := -1; size <= 36; size++ {
		shape, ok := sudoku.DefaultShape(size)
		if name, known := want[size]; ok != known || ok && shape.String() != name {
			t.Errorf("DefaultShape(%d) = %v, %t", size, shape, ok)
		}
	}
}
