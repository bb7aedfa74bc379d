package sudoku_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func TestZeroBoardIsEmpty(t *testing.T) {
	var b sudoku.Board
	if b.String() != strings.Repeat(".", 81) || !b.Valid() || b.Solved() || b.Conflicts() != nil {
		t.Errorf("got %v: valid %t, solved %t, conflicts %v", b, b.Valid(), b.Solved(), b.Conflicts())
	}
}

func TestBoardConvertsBothWays(t *testing.T) {
	rng := testkit.Rand(5)
	for range 200 {
		b := testkit.Random(rng, testkit.Classic())
		board := asBoard(t, b)
		if board.String() != b.String() || !reflect.DeepEqual(board.Rows(), b.Rows()) || !reflect.DeepEqual(board.Ints(), b.Ints()) {
			t.Fatalf("%v came out as %v, %q, %v", b, board, board.Rows(), board.Ints())
		}
		if got, err := sudoku.FromRows(b.Rows()); got != board || err != nil {
			t.Fatalf("FromRows(%v) = %v, %v", b, got, err)
		}
		if got, err := sudoku.FromInts(b.Ints()); got != board || err != nil {
			t.Fatalf("FromInts(%v) = %v, %v", b, got, err)
		}
		if got, ok := board.Grid().Board(); got != board || !ok || board.Grid() != asGrid(t, b) {
			t.Fatalf("%v came back from its Grid as %v, %t", b, got, ok)
		}
	}
}

func TestBoardText(t *testing.T) {
	var b sudoku.Board
	if err := b.UnmarshalText([]byte(classicText)); err != nil {
		t.Fatal(err)
	}
	refusal{sudoku.ErrDimensions, -1, -1, 3}.check(t, b.UnmarshalText([]byte("999")))
	if text, err := b.MarshalText(); string(text) != classicText || err != nil {
		t.Errorf("MarshalText = %s, %v", text, err)
	}
	if text, err := b.AppendText([]byte("id,")); string(text) != "id,"+classicText || err != nil {
		t.Errorf("AppendText = %s, %v", text, err)
	}
}

func TestAppendingToOneRowSparesTheNext(t *testing.T) {
	b := sudoku.MustParse(classicText)
	rows, ints := b.Rows(), b.Ints()
	rows[0], ints[0] = append(rows[0], '1'), append(ints[0], 1)
	if rows[1][0] != '6' || ints[1][0] != 6 {
		t.Errorf("second rows are %q and %v", rows[1], ints[1])
	}
}

func TestWithChangesOneCellOfACopy(t *testing.T) {
	board := sudoku.MustParse(classicText)
	grid := board.Grid()
	for index := range 81 {
		for digit := range 10 {
			cell, want := asCell(index, 9), sudoku.MustParse(fmt.Sprintf("%s%d%s", classicText[:index], digit, classicText[index+1:]))
			if got, err := board.With(cell, digit); got != want || err != nil {
				t.Fatalf("Board.With(%v, %d) = %v, %v", cell, digit, got, err)
			}
			if got, err := grid.With(cell, digit); got != want.Grid() || err != nil {
				t.Fatalf("Grid.With(%v, %d) = %v, %v", cell, digit, got, err)
			}
		}
	}
	if board.String() != classicText || grid.String() != classicText {
		t.Errorf("the originals became %v and %v", board, grid)
	}
}

func TestBadMovesAreRefused(t *testing.T) {
	t.Run("Board", func(t *testing.T) { checkBadMoves(t, sudoku.MustParse(classicText), 9) })
	t.Run("zero Grid", func(t *testing.T) { checkBadMoves(t, sudoku.Grid{}, 9) })
	t.Run("6x6", func(t *testing.T) {
		checkBadMoves(t, asGrid(t, testkit.Solved(testkit.Rand(6), testkit.Shape{BoxRows: 2, BoxCols: 3})), 6)
	})
}

func checkBadMoves[B interface {
	comparable
	anyBoard
	With(sudoku.Cell, int) (B, error)
}](t *testing.T, b B, size int) {
	checkMove := func(want refusal, cell sudoku.Cell, digit int) {
		want.check(t, errorOf(b.Blockers(cell, digit)))
		got, err := b.With(cell, digit)
		want.check(t, err)
		if got != b {
			t.Errorf("the refused With(%v, %d) returned %v", cell, digit, got)
		}
	}
	for _, n := range []int{-1, size, 256, math.MaxInt, math.MinInt} {
		for _, cell := range []sudoku.Cell{{Row: n, Col: 1}, {Row: 1, Col: n}} {
			want := refusal{sudoku.ErrOutside, cell.Row, cell.Col, -1}
			want.check(t, errorOf(b.At(cell)))
			want.check(t, errorOf(b.Candidates(cell)))
			checkMove(want, cell, 1)
		}
	}
	for _, digit := range []int{-1, size + 1, '1', 256, 257, math.MaxInt, math.MinInt} {
		checkMove(refusal{sudoku.ErrValue, 1, 2, -1}, sudoku.Cell{Row: 1, Col: 2}, digit)
	}
}

func TestValidEachWritesOnlyItsResults(t *testing.T) {
	results := make([]bool, 40)
	unplaced(sudoku.ErrDimensions).check(t, sudoku.ValidEach(make([]sudoku.Board, 41), results))
	if err := sudoku.ValidEach(nil, nil); err != nil || slices.Contains(results, true) {
		t.Fatalf("got %v, %v before any board was checked", results, err)
	}
	err := sudoku.ValidEach(make([]sudoku.Board, 33), results)
	if err != nil || slices.Contains(results[:33], false) || slices.Contains(results[33:], true) {
		t.Errorf("got %v, %v, want 33 results and the rest untouched", results, err)
	}
}
