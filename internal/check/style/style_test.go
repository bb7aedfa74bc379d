package style

import (
	"fmt"
	"strings"
	"testing"

	"example.com/sudoku"
)

func grid(t *testing.T, text string) (g sudoku.Grid) {
	t.Helper()
	if err := g.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return g
}

func describe(fault *Fault) string {
	if fault == nil {
		return ""
	}
	return fmt.Sprint(fault.Reason, " ", fault.Cells)
}

func TestClues(t *testing.T) {
	for _, test := range []struct {
		text  string
		count int
		want  string
	}{
		{"24-36", 24, ""}, {"24-36", 36, ""}, {" 24 - 36 ", 30, ""},
		{"24-36", 23, "has 23 clues, want 24 to 36 []"},
		{"24-36", 37, "has 37 clues, want 24 to 36 []"},
		{"24", 24, ""}, {"24", 25, "has 25 clues, want 24 []"}, {"24", 1, "has 1 clue, want 24 []"},
		{"24-", 81, ""}, {"24-", 23, "has 23 clues, want at least 24 []"},
		{"-36", 0, ""}, {"-36", 37, "has 37 clues, want at most 36 []"},
		{"0", 0, ""}, {"0", 1, "has 1 clue, want 0 []"},
	} {
		puzzle := grid(t, strings.Repeat("1", test.count)+strings.Repeat(".", 81-test.count))
		clues, err := ParseClues(test.text)
		if got := describe(clues.Check(puzzle)); got != test.want || err != nil {
			t.Errorf("%q with %d: got %q, %v; want %q", test.text, test.count, got, err, test.want)
		}
		if fault := (Clues{}).Check(puzzle); fault != nil {
			t.Errorf("no range gave %v", fault)
		}
	}
	for _, text := range []string{"", "-", " - ", "x", "24-x", "36-24", "1-2-3", "--3", "+3", "2.5", "626", "626-", "99999999999999999999"} {
		if got, err := ParseClues(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestSymmetry(t *testing.T) {
	for _, test := range []struct{ name, puzzle, want string }{
		{"rotational", "2x2:12.. .... .... ..34", ""},
		{"rotational", "1x5:..... ..... ..1.. ..... .....", ""},
		{"rotational", "2x2:12.. .... .... ...4", "has 1 clue with no partner under a half turn [r1c2]"},
		{"mirror", "2x2:1..2 .34. .... ....", ""},
		{"mirror", "2x2:1... .2.. .3.. 4...", ""},
		{"mirror", "2x2:1..2 .34. 2... ....", "has 1 clue with no partner in the left-right mirror [r3c1]"},
		{"mirror", "2x2:1.3. .2.. .3.. 4...", "has 1 clue with no partner in the top-bottom mirror [r1c3]"},
		{"mirror", "2x2:12.. .... .... ..34", "has 4 clues with no partner in the left-right mirror [r1c1 r1c2 r4c3 r4c4]"},
		{"diagonal", "2x2:12.. 3... .... ....", ""},
		{"diagonal", "2x2:..12 ...3 .... ....", ""},
		{"diagonal", "2x2:12.4 3... .... ....", "has 1 clue with no partner across the diagonal from the top left [r1c4]"},
		{"diagonal", "2x2:4.12 ...3 .... ....", "has 1 clue with no partner across the diagonal from the top right [r1c1]"},
	} {
		symmetry, err := ParseSymmetry(test.name)
		if got := describe(symmetry.Check(grid(t, test.puzzle))); got != test.want || err != nil {
			t.Errorf("%s %s: got %q, %v; want %q", test.name, test.puzzle, got, err, test.want)
		}
		if fault := Symmetry("").Check(grid(t, test.puzzle)); fault != nil {
			t.Errorf("no symmetry gave %v", fault)
		}
	}
	for _, text := range []string{"", "radial"} {
		if _, err := ParseSymmetry(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestSpare(t *testing.T) {
	cells := []sudoku.Cell{{}, {Row: 1}}
	for count, want := range []string{"", "is not minimal: 1 clue can go [r1c1]", "is not minimal: any one of 2 clues can go [r1c1 r2c1]"} {
		if got := describe(Spare(cells[:count])); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
