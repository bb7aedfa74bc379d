package line_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/format/line"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/testkit/formattest"
)

var lines = formattest.Loose(line.New, line.NewShort)

func TestABoardOnALine(t *testing.T) {
	lines.Check(t, []formattest.Case{
		{"alone", "$P\n\n$S", "<$P>; <$S>"},
		{"indented", "  $P \t\n", "<$P>"},
		{"dots", strings.ReplaceAll(formattest.Puzzle, "0", ".") + "\n", "<$P>"},
		{"dashes", strings.ReplaceAll(formattest.Puzzle, "0", "-") + "\n", "<$P>"},
		{"spaces for blanks", strings.ReplaceAll(formattest.Puzzle, "0", " ") + "\n", "<$P>"},
		{"4x4", "12..34..2.4.4..1\n", "<1200340020404001>"},
		{"rows joined by slashes", strings.TrimSuffix(formattest.Expand("$P9«@/»"), "/"), "<$P>"},
		{"rows joined by spaces", "$P9«@ »\n", "<$P>"},
		{"cells joined by commas", strings.TrimSuffix(formattest.Expand("$P1«@,»"), ","), "<$P>"},
		{"HoDoKu", ":0000:x:5+" + formattest.Puzzle[1:] + ":315 527:::\n", "<$P>"},
	})
}

func TestABoardInCompany(t *testing.T) {
	lines.Check(t, []formattest.Case{
		{"id and rating", "00ab12345678 $P  6.6\n", "00ab12345678=<$P>"},
		{"id beyond ASCII", "é1 $P\n", "é1=<$P>"},
		{"two boards", "$P $S\n", "{<$P> <$S>}"},
		{"comment that quotes a board", "$P # not $S\n", "<$P>"},
		{"label above", "Puzzle 3\n$P\n", "title 1; Puzzle 3=<$P>"},
		{"comments and prose", "# $S\n// note\nSome words of no account here\n$P\n", "comment 1; comment 2; skipped 3; <$P>"},
		{"digest", "da39a3ee5e6b4b0d3255bfef95601890afd80709\n", "skipped 1"},
	})
}

func TestDamageStaysOnItsLine(t *testing.T) {
	lines.Check(t, []formattest.Case{
		{"80 cells", "$P\n" + formattest.Puzzle[1:] + "\n$S\n", "<$P>; <damaged>; <$S>"},
		{"82 cells", "$P0\n$S\n", "<damaged>; <$S>"},
		{"cut to five", "$P\n53007\n$S\n", "<$P>; <damaged>; <$S>"},
		{"zero bytes", "$P\n5300\x00\x00\x00\n$S\n", "<$P>; <damaged>; <$S>"},
		{"colour codes", "\x1b[32m$P\x1b[0m\n$S\n", "<damaged>; <$S>"},
		{"packed link", "https://example.com/?bd=S9B" + strings.Repeat("0a", 81) + "\n$S\n", "unread 1:1; <$S>"},
	})
}

// A trace of a solver that fills the cells in order has such a line.
func TestAnEmptyLastFieldIsABlankAfterOthersWere(t *testing.T) {
	filled := formattest.Expand("$S")[:80]
	withCommas := func(board string) string { return strings.Join(strings.Split(board, ""), ",") }
	puzzle, lastLacking := withCommas(formattest.Puzzle)+"\n", withCommas(filled)+",\n"
	withEmpties := strings.ReplaceAll(puzzle, "0", "")
	lines.Check(t, []formattest.Case{
		{"after empty fields", withEmpties + lastLacking, "<$P>; <" + filled + "0>"},
		{"after zeros", puzzle + lastLacking, "<$P>; <damaged>"},
		{"after a spare comma", withEmpties + "$S1«@,»\n" + lastLacking, "<$P>; <$S>; <damaged>"},
		{"among zeros", withEmpties + withCommas(formattest.Puzzle[1:]) + ",\n", "<$P>; <damaged>"},
	})
}

func TestStruckCandidatesAreKept(t *testing.T) {
	rows := lines.Rows(":0000:x:$P:315 527:::\n")
	if want := []row.Candidate{{Cell: 4, Digit: 3}, {Cell: 15, Digit: 5}}; len(rows) != 1 || !slices.Equal(rows[0].Struck, want) {
		t.Errorf("got %+v, want one row that strikes %v", rows, want)
	}
}
