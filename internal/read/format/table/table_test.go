package table_test

import (
	"testing"

	"example.com/sudoku/internal/read/format/table"
	"example.com/sudoku/internal/testkit/formattest"
)

var tables = formattest.Loose(table.New)

func TestFieldsAreNamedByTheHeader(t *testing.T) {
	const want = `{id:"é" puzzle:"$P"}; {id:"2" puzzle:"$S"}`
	tables.Check(t, []formattest.Case{
		{"commas", "id,puzzle\né,$P\n2,$S\n", want},
		{"semicolons", "id;puzzle\né;$P\n2;$S", want},
		{"tabs", "id\tpuzzle\né\t$P\n2\t$S\n", want},
		{"quotes", "\"id\",\"puzzle\"\n\"é\",\"$P\"\n\"2\",\"$S\"\n", want},
		{"unknown names", "nr,rätsel\n1,$P\n", `{nr:"1" rätsel:"$P"}`},
		{"no header", "1,$P\n2,$S\n", `{"1" "$P"}; {"2" "$S"}`},
		{"second header", "id,puzzle\n1,$P\nboard;name\n$S;x\n", `{id:"1" puzzle:"$P"}; {board:"$S" name:"x"}`},
	})
}

func TestAMarkdownTable(t *testing.T) {
	rows := tables.Rows("| id | puzzle |\n|---|---|\n| é | $P |\n")
	if len(rows) != 1 || rows[0].Member("id").String() != "é" || rows[0].Member("puzzle").String() != formattest.Puzzle {
		t.Fatalf("got %+v", rows)
	}
	if at := rows[0].Member("puzzle").At.String(); at != "3:7" {
		t.Errorf("the puzzle is at %s, want 3:7", at)
	}
}

func TestQuotedFields(t *testing.T) {
	tables.Check(t, []formattest.Case{
		{"separator and quote", "note,puzzle\n\"a, \"\"b\"\" 7\",$P\n", `{note:"a, \"b\" 7" puzzle:"$P"}`},
		{"several lines", "puzzle,id\n\"$P9«@\n»\",1\n$S,2\n", `{puzzle:"$P9«@\n»" id:"1"}; {puzzle:"$S" id:"2"}`},
	})
}

func TestWhatSurroundsTheRows(t *testing.T) {
	tables.Check(t, []formattest.Case{
		{"comments", "# pack\nid,puzzle\n1,$P\n# gone\n2,$S\n", `comment 1; {id:"1" puzzle:"$P"}; comment 4; {id:"2" puzzle:"$S"}`},
		{"id like a comment", "id,puzzle\n#A12,$P\n", `{id:"#A12" puzzle:"$P"}`},
		{"empty row", "id,puzzle\n1,$P\n,\n2,$S\n", `{id:"1" puzzle:"$P"}; {id:"2" puzzle:"$S"}`},
		{"totals", "id,puzzle\n1,$P\nTotal,1\n", `{id:"1" puzzle:"$P"}; title 3`},
		{"no boards", "name,age\nAnn,31\n", "skipped 1; skipped 2"},
	})
}

func TestADamagedRowIsStillARow(t *testing.T) {
	const head, whole, want = "id,puzzle,solution\n", "1,$P,$S\n", `{id:"1" puzzle:"$P" solution:"$S"}`
	tables.Check(t, []formattest.Case{
		{"first has lost its boards", head + "7,,\n" + whole, `{id:"7" puzzle:"" solution:""}; ` + want},
		{"lost separator", head + whole + "2,$P$S\n" + whole, want + "; <broken>; " + want},
		{"extra separator", head + whole + "2,,$P,$S\n" + whole, want + "; <broken>; " + want},
		{"open quote", head + whole + "2,\"$P\n" + whole, want + "; <broken>; " + want},
	})
}

func TestRowsShareTheirHeader(t *testing.T) {
	rows := tables.Rows("id,puzzle\n1,$P\n2,$P\nboard;name;level\n$S;x;1\n")
	if len(rows) != 3 || rows[0].Header != rows[1].Header {
		t.Fatalf("got %+v", rows)
	}
	if first, second := rows[0].Header.Dialect, rows[2].Header.Dialect; first != "2 columns parted by commas" || second != "3 columns parted by semicolons" {
		t.Errorf("got %q and %q", first, second)
	}
}
