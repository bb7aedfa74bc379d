package sudoku_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

var shapesWithForms = []testkit.Shape{
	{BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, {BoxRows: 3, BoxCols: 2},
	{BoxRows: 2, BoxCols: 4}, {BoxRows: 4, BoxCols: 2}, {BoxRows: 3, BoxCols: 3},
}

// canComeNext reports whether line may follow order, with groups of the given length kept whole.
func canComeNext(order []int, line, length int) bool {
	return !slices.Contains(order, line) && (len(order)%length == 0 || order[len(order)-1]/length == line/length)
}

// lineOrders returns every order of size lines that keeps their groups whole.
func lineOrders(size, length int) [][]int {
	orders := [][]int{nil}
	for range size {
		var longer [][]int
		for _, order := range orders {
			for line := range size {
				if canComeNext(order, line, length) {
					longer = append(longer, append(slices.Clone(order), line))
				}
			}
		}
		orders = longer
	}
	return orders
}

func bothWays(b testkit.Board) []testkit.Board {
	if b.BoxRows != b.BoxCols {
		return []testkit.Board{b}
	}
	return []testkit.Board{b, b.Transpose()}
}

// bruteForceForm tries every symmetry, each relabelling included.
func bruteForceForm(b testkit.Board) []byte {
	size := b.Size()
	least, text := []byte{255}, make([]byte, len(b.Digits))
	rowOrders, columnOrders, labellings := lineOrders(size, b.BoxRows), lineOrders(size, b.BoxCols), lineOrders(size, size)
	for _, b := range bothWays(b) {
		for _, rows := range rowOrders {
			for _, columns := range columnOrders {
				for _, labels := range labellings {
					for i := range text {
						if text[i] = b.Digits[rows[i/size]*size+columns[i%size]]; text[i] != 0 {
							text[i] = byte(labels[text[i]-1] + 1)
						}
					}
					if bytes.Compare(text, least) < 0 {
						least = slices.Clone(text)
					}
				}
			}
		}
	}
	return least
}

// plainForm tries every order of the columns, and every order of the rows until
// it falls behind. It labels digits as they come.
func plainForm(b testkit.Board) []byte {
	size, least := b.Size(), bytes.Repeat([]byte{255}, len(b.Digits))
	var extend func(b testkit.Board, columns, rows []int, text []byte, labels [10]byte)
	extend = func(b testkit.Board, columns, rows []int, text []byte, labels [10]byte) {
		if len(rows) == size {
			copy(least, text)
		}
		for row := range size {
			if !canComeNext(rows, row, b.BoxRows) {
				continue
			}
			text, labels := text, labels
			for _, column := range columns {
				digit := b.Digits[row*size+column]
				if digit != 0 && labels[digit] == 0 {
					labels[digit] = slices.Max(labels[:]) + 1
				}
				text = append(text, labels[digit])
			}
			if bytes.Compare(text, least[:len(text)]) <= 0 {
				extend(b, columns, append(rows, row), text, labels)
			}
		}
	}
	rows, text := make([]int, 0, size), make([]byte, 0, len(least))
	for _, b := range bothWays(b) {
		for _, columns := range lineOrders(size, b.BoxCols) {
			extend(b, columns, rows, text, [10]byte{})
		}
	}
	return least
}

// canonical also checks that the symmetry leads to the form.
func canonical(t *testing.T, b testkit.Board) []byte {
	t.Helper()
	grid := asGrid(t, b)
	form, s, err := grid.Canonical()
	if err != nil {
		t.Fatalf("%v: %v", b, err)
	}
	if applied, err := grid.Apply(s); err != nil || applied != form {
		t.Fatalf("%v: the symmetry leads to %v, %v, and not to the form %v", b, applied, err, form)
	}
	if board, ok := grid.Board(); ok {
		if boardForm, boardSymmetry, err := board.Canonical(); err != nil || boardForm.Grid() != form || boardSymmetry != s {
			t.Fatalf("%v: as a Board it gives %v, %v, and as a Grid %v", b, boardForm, err, form)
		}
	}
	return form.AppendDigits(nil)
}

// patterned returns the full board with the most symmetries.
func patterned(shape testkit.Shape) testkit.Board {
	b, size := testkit.Empty(shape), shape.Size()
	for i := range b.Digits {
		row, column := i/size, i%size
		b.Digits[i] = byte((row%b.BoxRows+column/b.BoxCols)%b.BoxRows*b.BoxCols + (row/b.BoxRows+column)%b.BoxCols + 1)
	}
	return b
}

// symmetricBoards returns parts of the patterned board that keep many of its symmetries.
func symmetricBoards(shape testkit.Shape) (boards []testkit.Board) {
	for _, keep := range []func(row, column int, digit byte) bool{
		func(_, _ int, _ byte) bool { return true },
		func(row, _ int, _ byte) bool { return row == 0 },
		func(row, _ int, _ byte) bool { return row < shape.BoxRows },
		func(row, _ int, _ byte) bool { return row%shape.BoxRows == 0 },
		func(row, column int, _ byte) bool { return row == column },
		func(row, column int, _ byte) bool { return row != column },
		func(row, column int, _ byte) bool { return row/shape.BoxRows == column/shape.BoxCols },
		func(_, _ int, digit byte) bool { return digit == 1 },
		func(_, _ int, digit byte) bool { return digit != 1 },
	} {
		b := patterned(shape)
		for i, digit := range b.Digits {
			if !keep(i/b.Size(), i%b.Size(), digit) {
				b.Digits[i] = 0
			}
		}
		boards = append(boards, b)
	}
	return boards
}

func TestCanonicalFormOf4x4IsThatOfBruteForce(t *testing.T) {
	rng, shape := testkit.Rand(1), shapesWithForms[0]
	boards := symmetricBoards(shape)
	for i := range 17 * 30 {
		boards = append(boards, testkit.Puzzle(rng, shape, i%17))
	}
	for _, b := range boards {
		want := bruteForceForm(b)
		if got, plain := canonical(t, b), plainForm(b); !bytes.Equal(got, want) || !bytes.Equal(plain, want) {
			t.Fatalf("%v: got %v, and from the plain twin %v, want %v", b, got, plain, want)
		}
	}
}

func TestCanonicalFormIsThatOfThePlainTwin(t *testing.T) {
	rng := testkit.Rand(2)
	for _, shape := range shapesWithForms {
		boards, cells := symmetricBoards(shape), shape.Size()*shape.Size()
		for clues := 3; clues < cells; clues++ {
			boards = append(boards, testkit.Puzzle(rng, shape, clues))
		}
		for range 20 {
			full, err := asGrid(t, testkit.Puzzle(rng, shape, shape.Size())).Solve(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			boards = append(boards, testkit.Solved(rng, shape), testkit.Board{Shape: shape, Digits: full.AppendDigits(nil)})
		}
		for _, b := range boards {
			if got, want := canonical(t, b.Shuffle(rng)), plainForm(b); !bytes.Equal(got, want) {
				t.Fatalf("%v %v: got %v, want %v", shape, b, got, want)
			}
		}
	}
}

func TestDisguisesShareTheirCanonicalForm(t *testing.T) {
	rng := testkit.Rand(3)
	for _, shape := range shapesWithForms {
		cells := shape.Size() * shape.Size()
		for i := range 1500 {
			b := testkit.Puzzle(rng, shape, min(cells, i%(cells+10)))
			if i%4 == 0 {
				b = patterned(shape).Keep(rng, rng.IntN(cells+1))
			}
			if form, other := canonical(t, b), canonical(t, b.Shuffle(rng)); !bytes.Equal(form, other) {
				t.Fatalf("%v %v: got %v, and in disguise %v", shape, b, form, other)
			}
		}
	}
}

func TestEmptyBoardIsItsOwnForm(t *testing.T) {
	if form, s, err := (sudoku.Grid{}).Canonical(); form != (sudoku.Grid{}) || s != (sudoku.Symmetry{}) || err != nil {
		t.Errorf("got %v, %v, %v", form, s, err)
	}
}

func TestCanonicalRefusesConflictsAndOtherShapes(t *testing.T) {
	rng := testkit.Rand(4)
	for _, shape := range testkit.Shapes() {
		b, want := testkit.Puzzle(rng, shape, 9), sudoku.ErrShape
		if slices.Contains(shapesWithForms, shape) {
			b, want = b.WithConflict(rng), sudoku.ErrConflict
		}
		if form, _, err := asGrid(t, b).Canonical(); !errors.Is(err, want) || form != asGrid(t, b) {
			t.Errorf("%v: got %v, %v, want the grid and %q", shape, form, err, want)
		}
	}
	board := asBoard(t, testkit.Empty(testkit.Classic()).WithConflict(rng))
	if form, _, err := board.Canonical(); !errors.Is(err, sudoku.ErrConflict) || form != board {
		t.Errorf("got %v, %v, want the board and ErrConflict", form, err)
	}
}
