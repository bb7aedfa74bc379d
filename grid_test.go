package sudoku_test

import (
	"bytes"
	"reflect"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func TestZeroGridIsTheEmptyClassicBoard(t *testing.T) {
	var zero sudoku.Grid
	if board, ok := zero.Board(); !ok || board != (sudoku.Board{}) || zero.Size() != 9 || zero.String() != board.String() {
		t.Errorf("got %v of size %d", zero, zero.Size())
	}
	filled, _ := zero.With(sudoku.Cell{}, 5)
	cleared, _ := filled.With(sudoku.Cell{}, 0)
	for i, empty := range []sudoku.Grid{cleared, sudoku.Board{}.Grid(), asGrid(t, testkit.Empty(testkit.Classic()))} {
		if empty != zero {
			t.Errorf("empty grid %d is not == the zero Grid", i)
		}
	}
	if filled == zero || asGrid(t, testkit.Empty(testkit.Shape{BoxRows: 1, BoxCols: 9})) == zero {
		t.Error("a different grid is == the zero Grid")
	}
}

func TestGridConvertsBothWays(t *testing.T) {
	rng := testkit.Rand(7)
	for _, shape := range testkit.Shapes() {
		b := testkit.Random(rng, shape)
		grid := asGrid(t, b)
		if grid.Shape() != sudoku.Shape(shape) || grid.Size() != b.Size() || grid.String() != b.String() || !reflect.DeepEqual(grid.Ints(), b.Ints()) {
			t.Fatalf("%v %v came out as %v %v", shape, b, grid.Shape(), grid)
		}
		if got := grid.AppendDigits([]byte{99}); !bytes.Equal(got, append([]byte{99}, b.Digits...)) {
			t.Fatalf("%v: AppendDigits = %v", b, got)
		}
		if got, err := grid.AppendText([]byte("id,")); string(got) != "id,"+b.String() || err != nil {
			t.Fatalf("%v: AppendText = %s, %v", b, got, err)
		}
		if got, err := sudoku.ParseGrid(grid.Shape(), b.String()); got != grid || err != nil {
			t.Fatalf("ParseGrid(%v) = %v, %v", b, got, err)
		}
		if got, err := sudoku.GridFromInts(grid.Shape(), b.Ints()); got != grid || err != nil {
			t.Fatalf("GridFromInts(%v) = %v, %v", b, got, err)
		}
		if _, ok := grid.Board(); ok != (shape == testkit.Classic()) {
			t.Fatalf("%v: Board reports %t", shape, ok)
		}
	}
}

func TestGridSharesNoMemoryWithItsCaller(t *testing.T) {
	b := testkit.Solved(testkit.Rand(8), testkit.Classic())
	grid, want := asGrid(t, b), b.String()
	clear(b.Digits)
	clear(grid.AppendDigits(nil))
	if grid.String() != want {
		t.Errorf("got %v, want %v", grid, want)
	}
}

// The sizes leave 0, 1 and 4 bytes after the last whole word. The backgrounds
// are the two extremes, between which a stray carry would show.
func TestNewGridChecksEveryByteInEveryCell(t *testing.T) {
	for _, size := range []int{4, 6, 9, 25} {
		shape, _ := sudoku.DefaultShape(size)
		for _, background := range []byte{0, byte(size)} {
			digits := bytes.Repeat([]byte{background}, size*size)
			for index := range digits {
				for value := range 256 {
					digits[index] = byte(value)
					_, err := sudoku.NewGrid(shape, digits)
					if value > size {
						refusal{sudoku.ErrValue, index / size, index % size, -1}.check(t, err)
					} else if err != nil {
						t.Fatalf("size %d, %d in cell %d: %v", size, value, index, err)
					}
				}
				digits[index] = background
			}
		}
	}
}

func TestNewGridChecksTheLength(t *testing.T) {
	for _, length := range []int{0, 7, 35, 37, 81} {
		unplaced(sudoku.ErrDimensions).check(t, errorOf(sudoku.NewGrid(sudoku.Shape{BoxRows: 2, BoxCols: 3}, make([]byte, length))))
	}
}
