package sudoku_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
)

func TestEveryByteInEveryCell(t *testing.T) {
	for index := range 81 {
		cell := asCell(index, 9)
		for value := range 256 {
			text := []byte(classicText)
			text[index] = byte(value)
			parsed, parseErr := sudoku.Parse(string(text))
			built, rowsErr := sudoku.FromRows(slices.Collect(slices.Chunk(text, 9)))
			switch {
			case value == '.' || '1' <= value && value <= '9':
				if parseErr != nil || rowsErr != nil || parsed != built || parsed.String() != string(text) {
					t.Fatalf("%s: Parse = %v, %v; FromRows = %v, %v", text, parsed, parseErr, built, rowsErr)
				}
				continue
			case value == '0':
				if parseErr != nil || parsed.String() != strings.ReplaceAll(string(text), "0", ".") {
					t.Fatalf("%s: Parse = %v, %v", text, parsed, parseErr)
				}
			case strings.IndexByte(" \t\n\v\f\r", byte(value)) >= 0:
				refusal{sudoku.ErrDimensions, -1, -1, 81}.check(t, parseErr)
			default:
				refusal{sudoku.ErrValue, cell.Row, cell.Col, index}.check(t, parseErr)
			}
			refusal{sudoku.ErrValue, cell.Row, cell.Col, -1}.check(t, rowsErr)
		}
	}
}

func TestParseIgnoresWhiteSpace(t *testing.T) {
	for _, space := range []string{" ", "\t", "\r\n", "\u00a0", "\u3000"} {
		text := space + strings.Join(strings.Split(classicText, ""), space) + space
		if b, err := sudoku.Parse(text); err != nil || b.String() != classicText {
			t.Errorf("with %q: got %v, %v", space, b, err)
		}
	}
}

func TestParseRefusals(t *testing.T) {
	for _, test := range []struct {
		text    string
		want    refusal
		message string
	}{
		{"", refusal{sudoku.ErrDimensions, -1, -1, 0}, "offset 0: board has 0 cells, want 81"},
		{"5", refusal{sudoku.ErrDimensions, -1, -1, 1}, "offset 1: board has 1 cell, want 81"},
		{classicText[1:], refusal{sudoku.ErrDimensions, -1, -1, 80}, "offset 80: board has 80 cells, want 81"},
		{classicText + " 12", refusal{sudoku.ErrDimensions, -1, -1, 82}, "offset 82: board has 83 cells, want 81"},
		{classicText + ";", refusal{sudoku.ErrValue, -1, -1, 81}, `offset 81: ";" is not a digit from 1 to 9, or '.' for a blank`},
		{"53..7....\n6O", refusal{sudoku.ErrValue, 1, 1, 11}, `r2c2 (offset 11): "O" is not a digit from 1 to 9, or '.' for a blank`},
		{"\u00a0５", refusal{sudoku.ErrValue, 0, 0, 2}, `r1c1 (offset 2): "５" is not a digit from 1 to 9, or '.' for a blank`},
		{"\x1b[2J", refusal{sudoku.ErrValue, 0, 0, 0}, `r1c1 (offset 0): "\x1b" is not a digit from 1 to 9, or '.' for a blank`},
		{"\xff", refusal{sudoku.ErrValue, 0, 0, 0}, `r1c1 (offset 0): "\xff" is not a digit from 1 to 9, or '.' for a blank`},
	} {
		b, err := sudoku.Parse(test.text)
		test.want.check(t, err)
		if err.Error() != test.message || b != (sudoku.Board{}) {
			t.Errorf("Parse(%q) = %v, %q, want the zero Board and %q", test.text, b, err, test.message)
		}
	}
}

func TestMustParsePanicsWithTheCause(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "board has 3 cells") {
			t.Errorf("panicked with %q", message)
		}
	}()
	sudoku.MustParse("123")
}

func TestWrongDimensionsAreRefused(t *testing.T) {
	empty := testkit.Empty(testkit.Classic())
	checkDimensions(t, empty.Rows(), sudoku.FromRows)
	checkDimensions(t, empty.Ints(), sudoku.FromInts)
	checkDimensions(t, empty.Ints(), func(rows [][]int) (sudoku.Grid, error) {
		return sudoku.GridFromInts(sudoku.Shape(empty.Shape), rows)
	})
}

func checkDimensions[T, B any](t *testing.T, rows [][]T, build func([][]T) (B, error)) {
	t.Helper()
	for _, wrong := range [][][]T{nil, rows[:8], slices.Concat(rows, rows[:1])} {
		unplaced(sudoku.ErrDimensions).check(t, errorOf(build(wrong)))
	}
	for row, cells := range rows {
		for _, wrong := range [][]T{nil, cells[:8], slices.Concat(cells, cells[:1])} {
			ragged := slices.Clone(rows)
			ragged[row] = wrong
			refusal{sudoku.ErrDimensions, row, -1, -1}.check(t, errorOf(build(ragged)))
		}
	}
}

func TestIntsOutOfRangeAreRefused(t *testing.T) {
	for _, value := range []int{-1, 10, '5', 256, 261, math.MaxInt, math.MinInt} {
		rows := sudoku.Board{}.Ints()
		rows[7][2] = value
		want := refusal{sudoku.ErrValue, 7, 2, -1}
		want.check(t, errorOf(sudoku.FromInts(rows)))
		want.check(t, errorOf(sudoku.GridFromInts(sudoku.Shape{BoxRows: 3, BoxCols: 3}, rows)))
	}
}

func TestParseGridTakesOnlyTheSymbolsOfItsSize(t *testing.T) {
	for size := 4; size <= 25; size++ {
		shape, last := sudoku.Shape{BoxRows: 1, BoxCols: size}, size*size-1
		for value := int('!'); value < 256; value++ {
			grid, err := sudoku.ParseGrid(shape, strings.Repeat(".", last)+string([]byte{byte(value)}))
			want := strings.IndexByte("0123456789ABCDEFGHIJKLMNOP"[:size+1], byte(value))
			if want < 0 && value != '.' {
				refusal{sudoku.ErrValue, size - 1, size - 1, last}.check(t, err)
			} else if got, _ := grid.At(asCell(last, size)); err != nil || got != max(want, 0) {
				t.Fatalf("size %d: %q read as %d, %v", size, byte(value), got, err)
			}
		}
	}
}
