package grid_test

import (
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/format/grid"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit/formattest"
)

var grids = formattest.Loose(grid.New)

// edited returns the rows of the puzzle with one change.
func edited(old, with string) string {
	return strings.Replace(formattest.Expand("$P9«@\n»"), old, with, 1)
}

// drawn returns a board with borders around boxes of some shape.
func drawn(board string, size, boxRows, boxCols int) string {
	var b strings.Builder
	rule := strings.Repeat("+"+strings.Repeat("-", 2*boxCols+1), size/boxCols) + "+\n"
	for i, sign := range board {
		if i%(size*boxRows) == 0 {
			b.WriteString(rule)
		}
		if i%boxCols == 0 {
			b.WriteString("| ")
		}
		if b.WriteString(string(sign) + " "); i%size == size-1 {
			b.WriteString("|\n")
		}
	}
	return b.String() + rule
}

func TestAStackOfRows(t *testing.T) {
	grids.Check(t, []formattest.Case{
		{"parted by an empty line", "$P9«@\n»\n$S9«@\n»", "<$P>; <$S>"},
		{"gapless", "$P9«@\n»$S9«@\n»", "<$P>; <$S>"},
		{"spaced and indented", "$P_«  @\n»", "<$P>"},
		{"commas", "$P,«@\n»", "<$P>"},
		{"empty fields", strings.NewReplacer("0", "", " ", "").Replace(formattest.Expand("$P,«@\n»")), "<$P>"},
		{"rows in brackets", "$P,«[@]\n»", "<$P>"},
		{"both axes labelled", ", A, B, C, D, E, F, G, H, I\n$P,«^, @\n»", "<$P>"},
		{"drawn", drawn(formattest.Puzzle, 9, 3, 3), "<$P>"},
		{"nine dashes as an empty row", strings.ReplaceAll(edited("600195000", "---------"), "0", "-"), "<530070000000000000" + formattest.Puzzle[18:] + ">"},
		{"pencil marks", strings.ReplaceAll(formattest.Expand("$P_«@\n»"), "0", "124"), "<$P>"},
		{"an empty last row above words", "1 2 _ 4\n3 _ _ _\n4 _ 1 _\n_ _ _ _\nSolve it.\n", "<1204300040100000>; skipped 5"},
		{"4x4", "12..\n34..\n2.4.\n4..1\n", "<1200340020404001>"},
		{"prose", "Nothing to see\nin these 2 lines\n", "skipped 1; skipped 2"},
	})
}

func TestATitleIsItsGridsLabel(t *testing.T) {
	grids.Check(t, []formattest.Case{
		{"words", "Grid 01\n$P9«@\n»Grid 02\n$S9«@\n»", "title 1; Grid 01=<$P>; title 11; Grid 02=<$S>"},
		{"nine digits", "No. 202400001\n$P9«@\n»No. 202400002\n$S9«@\n»", "title 1; No. 202400001=<$P>; title 11; No. 202400002=<$S>"},
		{"a number that could be a row", "99.\n1234\n3400\n0100\n0001\n\nKey\n1234\n3412\n2143\n4321\n\n100.\n1234\n3400\n0100\n0001\n",
			"title 1; 99.=<1234340001000001>; title 7; Key=<1234341221434321>; title 13; 100.=<1234340001000001>"},
		{"rows that count on by chance", "0203\n0020\n1002\n0341\n====\n0103\n0204\n1340\n0001\n", "<0203002010020341>; <0103020413400001>"},
		{"first rows that count on by chance", "0000\n2000\n0030\n0400\n2100\n0001\n0000\n0000\n", "<0000200000300400>; <2100000100000000>"},
		{"sections", "[Puzzle]\n$P9«@\n»[State]\n$S9«@\n»", "title 1; Puzzle=<$P>; title 11; State=<$S>"},
		{"lost grid", "Grid 1\n$P9«@\n»Grid 2\nGrid 3\n$S9«@\n»", "title 1; Grid 1=<$P>; Grid 2=<damaged>; title 12; Grid 3=<$S>"},
	})
}

func TestDamageStaysInItsGrid(t *testing.T) {
	const whole, want = "$S9«@\n»", "<$S>; <damaged>; <$S>"
	grids.Check(t, []formattest.Case{
		{"lost row", whole + "\n" + edited("400803001\n", "") + "\n" + whole, want},
		{"extra row", whole + "\n" + edited("400803001\n", "400803001\n400803001\n") + "\n" + whole, want},
		{"short row", whole + edited("400803001", "40080301") + whole, want},
		{"long row", whole + edited("400803001", "4008030010") + whole, want},
	})
}

func TestBordersGiveTheShapeOfTheBoxes(t *testing.T) {
	for shape, board := range map[sudoku.Shape]string{
		{BoxRows: 2, BoxCols: 3}: "123456456123231564564231312645645312",
		{BoxRows: 3, BoxCols: 2}: "142536253614361425415263526341634152",
	} {
		rows := grids.Rows(drawn(board, 6, shape.BoxRows, shape.BoxCols))
		if len(rows) != 1 || string(rows[0].Board.Signs) != board || rows[0].Board.Shape != shape {
			t.Errorf("%v: got %+v", shape, rows)
		}
	}
}

func TestAGridsExtentHasItsTitleAndBorders(t *testing.T) {
	rows := grids.Rows("\nGrid 1\n" + drawn(formattest.Puzzle, 9, 3, 3) + "\nThe end\n")
	if want := (text.Span{From: 2, To: 16}); len(rows) != 1 || rows[0].Extent != want {
		t.Errorf("got %+v, want one row on %v", rows, want)
	}
}
