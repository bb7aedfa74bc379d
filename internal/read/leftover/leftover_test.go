package leftover_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/leftover"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/testkit/formattest"
)

// catches reports whether any line of a text completes a board.
func catches(net *leftover.Net, template string) (caught bool) {
	for line := range strings.Lines(formattest.Expand(template)) {
		caught = net.Text([]byte(line)) || caught
	}
	return caught
}

func TestTheNetCatchesMostOfABoard(t *testing.T) {
	for name, template := range map[string]string{
		"one word":     "see $P here",
		"two bands":    formattest.Solution[:54],
		"dots":         strings.ReplaceAll(formattest.Puzzle, "0", "."),
		"rows":         "$P9«row: @\n»",
		"cells":        "$S,«(@)\n»",
		"tags":         "$P1«<td class=\"cell\">@</td>\n»",
		"empty fields": strings.ReplaceAll(formattest.Expand("$P1«@,»"), "0", ""),
		"wide text":    "$P1«@\x00»",
	} {
		if !catches(new(leftover.Net), template) {
			t.Errorf("%s got through", name)
		}
	}
}

func TestTheNetLetsOtherTextThrough(t *testing.T) {
	for name, template := range map[string]string{
		"half a board": formattest.Solution[:40],
		"prose":        strings.Repeat("In step 1 we put a 5 there, and that leaves only one place for the 7 in this box.\n", 40),
		"dates":        strings.Repeat("2024-05-17\n", 40),
		"decimals":     strings.Repeat("0.12345678, ", 40),
		"numbers":      strings.Repeat("12, 345, 67, 89, ", 40),
		"mask":         strings.Repeat("1 0 1 1 0 0 1 0 1\n", 9),
		"zeros":        strings.Repeat("0", 200),
		"borders":      strings.Repeat("1\n------+-------+------\n", 20),
		"encoded data": strings.Repeat(formattest.Puzzle[:36]+"abcdef"+formattest.Puzzle[36:]+"fedcba", 20),
		"settings":     settings(),
		"digests":      strings.Repeat("da39a3ee5e6b4b0d3255bfef95601890afd80709\n", 20),
	} {
		if catches(new(leftover.Net), template) {
			t.Errorf("%s was caught", name)
		}
	}
}

// settings returns a board's digits, each under a name of its own.
func settings() string {
	var lines strings.Builder
	for n, digit := range formattest.Puzzle {
		fmt.Fprintf(&lines, "option%c%c: %c\n", 'a'+n/9, 'a'+n%9, digit)
	}
	return lines.String()
}

func TestResetForgetsTheCellsSoFar(t *testing.T) {
	var net leftover.Net
	if catches(&net, formattest.Solution[:45]) || net.IsEmpty() {
		t.Fatal("five rows should wait in the net")
	}
	if net.Reset(); !net.IsEmpty() || catches(&net, formattest.Solution[45:]) {
		t.Error("the first rows still count")
	}
}

func TestTheNetGoesThroughAValue(t *testing.T) {
	list := row.Value{Kind: row.List}
	for _, sign := range []byte(formattest.Puzzle) {
		cell := row.Value{Kind: row.Word, Text: []byte{sign}}
		if sign == '0' {
			cell = row.Value{}
		}
		list.Items = append(list.Items, row.Value{Kind: row.Object, Items: []row.Value{cell}})
	}
	if !new(leftover.Net).Value(&list) {
		t.Error("a board of nested cells and nulls got through")
	}
	if list.Items = list.Items[:40]; new(leftover.Net).Value(&list) {
		t.Error("half of one was caught")
	}
}

func TestABoardIsGluedOnlyIfItTouchesTheWords(t *testing.T) {
	for comment, want := range map[string]bool{
		"# easy ones$P": true, "# level 1$P": true, "# from 2024$S": true,
		"# was $P": false, "#$P": false, "# old: $P $S": false, "# short": false,
		"# words" + strings.Repeat("-", 81): false, "# id" + strings.Repeat("1", 81): false,
	} {
		if got := leftover.IsGlued([]byte(formattest.Expand(comment))); got != want {
			t.Errorf("%s: got %v", comment, got)
		}
	}
}
