package response

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/testkit"
)

// pieces are what the search reacts to.
var pieces = []string{
	"", "<answer>", "<answer ", "</answer>", "<", ">", "<think>", "</think>", "```", "~~~", `\boxed{`, `\boxed{no}`, `\color{`, "{", "}", "[", "]",
	"\n", "\r", " ", "5", ".", ",", ": ", "**", `"`, `\`, "or", "Row 1: ", "Box 1 (", "--", "é", "x", "5 3 4 6 7 8 9 1 2\n",
	solution, puzzle, draft + "\n", solution[1:] + "\n", spaced(solution), transposed(solution) + "\nso\n",
}

// holdToLinearWork repeats two pieces around a third, which is how quadratic
// searches show, and counts the steps.
func holdToLinearWork(t *testing.T, given *cells.Board, first, middle, last string) {
	const repeats, passes = 200, 16
	text := strings.Repeat(first, repeats) + middle + strings.Repeat(last, repeats)
	for _, mode := range []Mode{Auto, Tag} {
		s := searchFor(text, given)
		if _, _ = s.finalAnswer(mode); s.steps > passes*len(text)+cells.MaxCells {
			t.Fatalf("%s: %d steps for %d bytes of %q, %q, %q", mode, s.steps, len(text), first, middle, last)
		}
	}
}

func TestWorkIsLinear(t *testing.T) {
	rng, given := testkit.Rand(1), boardOf(t, puzzle)
	some := func() string { return pieces[rng.IntN(len(pieces))] + pieces[rng.IntN(len(pieces))] }
	holdToLinearWork(t, given, "", tagged(solution), "<answer>")
	holdToLinearWork(t, given, `\boxed{no}`, "\n"+solution, "\nsome more words")
	for range 300 {
		holdToLinearWork(t, given, some(), some(), some())
	}
}

func FuzzWorkIsLinear(f *testing.F) {
	for i, piece := range pieces {
		f.Add(piece, tagged(solution), pieces[(7*i+1)%len(pieces)])
	}
	given := boardOf(f, puzzle)
	f.Fuzz(func(t *testing.T, first, middle, last string) { holdToLinearWork(t, given, first, middle, last) })
}

func TestAFloodOfNearBoardsIsRefused(t *testing.T) {
	flood := strings.Repeat(solution[1:]+"\nand so on\n", 2000)
	if _, err := FinalAnswer(tagged(draft+"\n"+flood+solution), boardOf(t, puzzle), Tag); !errors.Is(err, errTooMuch) {
		t.Errorf("got %v", err)
	}
	if _, err := FinalAnswer(flood+solution, boardOf(t, puzzle), Auto); err != nil {
		t.Errorf("the flood before an answer gave %v", err)
	}
}

func TestDirectReadingAgreesWithTheGeneralReader(t *testing.T) {
	rng, given, read := testkit.Rand(2), boardOf(t, puzzle), 0
	for name, text := range shapes(solution[:60] + puzzle[60:]) {
		for range 300 {
			at := rng.IntN(len(text))
			slipped := text[:at] + []string{"", "5", ".", " ", "\n", ",", "|", "-"}[rng.IntN(8)] + text[at+rng.IntN(2):]
			s := searchFor(slipped, given)
			all := span{0, len(slipped)}
			if board, ok := s.readDirectly(all); ok {
				read++
				for _, found := range s.readGenerally(passage{lines: all, cells: all}) {
					if found.err == nil && found.grid != board {
						t.Errorf("%s: read %v, not %v, from\n%s", name, board, found.grid, slipped)
					}
				}
			}
		}
	}
	if read < 300 {
		t.Errorf("only %d texts were read directly", read)
	}
}

// reasoning writes so many bytes of deductions, quoted rows, candidates and drafts.
func reasoning(rng *rand.Rand, solved testkit.Board, length int, drafts bool) string {
	var text strings.Builder
	for digit := func() int { return 1 + rng.IntN(9) }; text.Len() < length; {
		row := strings.Join(strings.Split(solved.Keep(rng, 60).String()[9*rng.IntN(9):][:9], ""), " ")
		switch kind := rng.IntN(40); {
		case kind == 0 && drafts:
			text.WriteString("So far:\n" + spaced(solved.Keep(rng, 60).String()) + "\n")
		case kind < 10:
			fmt.Fprintf(&text, "Row %d is now %s, so it still needs %d and %d.\n", digit(), row, digit(), digit())
		case kind < 20:
			fmt.Fprintf(&text, "- r%dc%d: candidates {%d, %d, %d}\n", digit(), digit(), digit(), digit(), digit())
		default:
			fmt.Fprintf(&text, "In box %d the %d can only go in r%dc%d, since column %d already has one. Place it.\n", digit(), digit(), digit(), digit(), digit())
		}
	}
	return text.String()
}

func BenchmarkFinalAnswer(b *testing.B) {
	for _, c := range []struct {
		name, format string
		after        int
	}{
		{"tag", "<answer>\n%s</answer>", 0},
		{"fence", "Final answer:\n```\n%s```\nEvery row has each digit once.", 0},
		{"bare", "Final answer:\n%s", 0},
		{"bare then checks", "Final answer:\n%s\nNow a check.\n", 1000},
		{"none", "%.0s", 4000},
	} {
		rng := testkit.Rand(3)
		texts, puzzles := make([]string, 256), make([]*cells.Board, 256)
		for i := range texts {
			solved := testkit.Solved(rng, testkit.Classic())
			puzzles[i] = boardOf(b, solved.Keep(rng, 28).String())
			texts[i] = reasoning(rng, solved, 3800-c.after, true) + fmt.Sprintf(c.format, spaced(solved.String())) + reasoning(rng, solved, c.after, false)
		}
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := FinalAnswer(texts[i%256], puzzles[i%256], Auto); (err != nil) != (c.name == "none") {
					b.Fatal(err, texts[i%256])
				}
			}
		})
	}
}
