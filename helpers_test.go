package sudoku_test

import (
	"errors"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

const classicText = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

func asBoard(tb testing.TB, b testkit.Board) sudoku.Board {
	tb.Helper()
	board, err := sudoku.Parse(b.String())
	if err != nil {
		tb.Fatal(err)
	}
	return board
}

func asGrid(tb testing.TB, b testkit.Board) sudoku.Grid {
	tb.Helper()
	grid, err := sudoku.NewGrid(sudoku.Shape(b.Shape), b.Digits)
	if err != nil {
		tb.Fatal(err)
	}
	return grid
}

func asCell(index, size int) sudoku.Cell { return sudoku.Cell{Row: index / size, Col: index % size} }

// A refusal is the exported part of the InputError that a test expects.
type refusal struct {
	err              error
	row, col, offset int
}

func (want refusal) check(tb testing.TB, err error) {
	tb.Helper()
	var got *sudoku.InputError
	if !errors.As(err, &got) || !errors.Is(err, want.err) {
		tb.Fatalf("got error %v, want an InputError that wraps %q", err, want.err)
	}
	if got.Row != want.row || got.Col != want.col || got.Offset != want.offset {
		tb.Fatalf("%v: got row %d, col %d, offset %d, want %d, %d, %d", err, got.Row, got.Col, got.Offset, want.row, want.col, want.offset)
	}
}

func unplaced(err error) refusal { return refusal{err, -1, -1, -1} }

// errorOf drops the value that comes with an error.
func errorOf[T any](_ T, err error) error { return err }

const (
	sixText = "1.3.5..5.1.32.4.6..6.2.43.5.1..1.3.5"
	fourMap = "1112312233423444"
)

func mustGrid(tb testing.TB, text string) (grid sudoku.Grid) {
	tb.Helper()
	if err := grid.UnmarshalText([]byte(text)); err != nil {
		tb.Fatal(err)
	}
	return grid
}

func mustRules(tb testing.TB, text string) sudoku.Rules {
	tb.Helper()
	rules, err := sudoku.ParseRules(text)
	if err != nil {
		tb.Fatal(err)
	}
	return rules
}
