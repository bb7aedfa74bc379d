package reference_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/reference"
)

func checkBoth(t *testing.T, rows [][]byte, want bool) {
	t.Helper()
	if hashSet, bitmask := reference.HashSet(rows), reference.Bitmask(rows); hashSet != want || bitmask != want {
		t.Fatalf("%q: HashSet = %t, Bitmask = %t, want %t", rows, hashSet, bitmask, want)
	}
}

func emptyRows() [][]byte { return testkit.Empty(testkit.Classic()).Rows() }

func TestKnownCases(t *testing.T) {
	for _, c := range testkit.Cases() {
		checkBoth(t, c.Board.Rows(), c.Valid)
	}
}

func TestEveryByteInEveryCell(t *testing.T) {
	for cell := range 81 {
		rows := emptyRows()
		for value := range 256 {
			rows[cell/9][cell%9] = byte(value)
			checkBoth(t, rows, strings.IndexByte(".123456789", byte(value)) >= 0)
		}
	}
}

func TestWrongDimensionsAreFalse(t *testing.T) {
	checkBoth(t, nil, false)
	checkBoth(t, emptyRows()[:8], false)
	checkBoth(t, append(emptyRows(), []byte("1........")), false)
	for row := range 9 {
		for _, cells := range []string{"", "........", ".........1"} {
			checkBoth(t, slices.Replace(emptyRows(), row, row+1, []byte(cells)), false)
		}
	}
}

func Example() {
	board := [][]byte{
		[]byte("83..7...."),
		[]byte("6..195..."),
		[]byte(".98....6."),
		[]byte("8...6...3"),
		[]byte("4..8.3..1"),
		[]byte("7...2...6"),
		[]byte(".6....28."),
		[]byte("...419..5"),
		[]byte("....8..79"),
	}
	fmt.Println(reference.HashSet(board), reference.Bitmask(board))

	board[0][0] = '5'
	fmt.Println(reference.HashSet(board), reference.Bitmask(board))
	// Output:
	// false false
	// true true
}
