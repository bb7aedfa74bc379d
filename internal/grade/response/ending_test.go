package response

import (
	"errors"
	"strings"
	"testing"

	"example.com/sudoku"
)

func tagged(text string) string { return "<answer>" + text + "</answer>" }
func fenced(text string) string { return "```\n" + text + "```\n" }

// shapes writes a board in the ways that models do.
func shapes(board string) map[string]string {
	return map[string]string{
		"line":     board,
		"rows":     grid(board, "", "", "\n"),
		"spaced":   spaced(board),
		"commas":   grid(board, "", ", ", "\n"),
		"labelled": grid(board, "Row #: ", " ", "\n"),
		"table":    grid(board, "| ", " | ", " |\n"),
		"array":    "[" + strings.TrimSuffix(grid(board, "[", ", ", "],\n"), ",\n") + "]",
		"JSON":     `{"grid": [` + strings.TrimSuffix(grid(board, "[", ",", "],"), ",") + "]}",
		"LaTeX":    `\begin{array}{ccccccccc}` + "\n" + grid(board, "", " & ", " \\\\\n") + `\end{array}`,
	}
}

func TestACutAnywhereNeverMakesTheDraftCount(t *testing.T) {
	given := boardOf(t, puzzle)
	for _, before := range []string{spaced(solution), fenced(spaced(solution)), "<think>" + tagged(solution) + "</think>"} {
		for _, opening := range []string{"Final answer:\n", "Final answer: ", "<answer>\n", "Here:\n```text\n", `So $\boxed{`} {
			for name, final := range shapes(draft) {
				for cut := len(before+opening) % 3; cut <= strings.LastIndex(final, "9"); cut += 3 {
					if inFirstRow := countDigits(final[:cut]) < 11; inFirstRow && strings.HasPrefix(opening, "Final") && strings.ContainsAny(final[:cut], `Rg\`) {
						continue // a word follows the colon, and too little else to tell
					}
					text := before + "\nThat looks off.\n" + opening + final[:cut]
					if board, err := FinalAnswer(text, given, Auto); err == nil {
						t.Errorf("%s: took %v from\n%s", name, board, text)
						break
					}
				}
			}
		}
	}
}

func TestSeveralBoardsAreNoAnswer(t *testing.T) {
	given := boardOf(t, puzzle)
	for name, right := range shapes(solution) {
		for other, wrong := range shapes(draft) {
			for _, pair := range [][2]string{{right, wrong}, {wrong, right}} {
				either, both := pair[0]+"\nor\n"+pair[1], "Option A:\n"+pair[0]+"\nOption B:\n"+pair[1]+"\n"
				for _, text := range []string{tagged(either), tagged(both), "<answer>" + both, fenced(both), either, fenced(pair[0]+"\n") + "or maybe\n" + fenced(pair[1]+"\n")} {
					if board, err := FinalAnswer(text, given, Auto); !errors.Is(err, errHedged) {
						t.Fatalf("%s and %s: got %v, %v from\n%s", name, other, board, err, text)
					}
				}
			}
		}
	}
}

func TestEndings(t *testing.T) {
	step := solution[:40] + puzzle[40:]
	for _, c := range []struct {
		text      string
		auto, tag error
	}{
		{tagged(solution), nil, nil},
		{"<answer>" + solution + "</answer", nil, nil},
		{`<answer id="1">` + solution + "</answer>", nil, nil},
		{solution, nil, errNoTag},
		{"<answer>" + solution, nil, errNoTag},
		{tagged(draft) + " Corrected: " + tagged(solution), nil, nil},
		{tagged(solution) + " as <answer> tags are for 9 rows", nil, nil},
		{tagged(solution) + "<answer><answer>", errCutTag, nil},
		{tagged(solution) + "\nNo: <answ", errCutOff, nil},
		{tagged(draft) + "<answer>" + solution, nil, errCutTag},
		{tagged(solution) + "\nNo:\n" + spaced(draft)[:70], errCutOff, nil},
		{tagged(solution) + "\nAgain:\n" + spaced(solution)[:120], nil, nil},
		{tagged(solution) + "\nConfidence: 99.5", nil, nil},
		{tagged(solution) + "\nIt is in the <answer></answer> tags above.", nil, nil},
		{tagged(solution) + "\nCheck: row 1: 5+3+4+6+7+8+9+1+2 = 45", nil, nil},
		{tagged(spaced(solution) + "Column 3 needed 4 or 9. If r9c9 = 2 it fails.\nRow sums: 45 45 45 45 45"), nil, nil},
		{tagged(spaced(solution) + "(9,9) = 2"), errAmended, errAmended},
		{tagged(spaced(solution) + "or 9 7"), errAmended, errAmended},
		{tagged(puzzle), errEcho, errEcho},

		{tagged(draft + " or " + solution), errHedged, errHedged},
		{tagged(solution + "\n" + draft + "\n" + solution), errHedged, errHedged},
		{tagged(spaced(draft) + spaced(solution)), errHedged, errHedged},
		{tagged(`["` + draft + `", "` + solution + `"]`), errHedged, errHedged},
		{tagged(draft[:70] + "." + draft[71:] + "\n" + solution), errHedged, errHedged},
		{tagged(draft + strings.Repeat("\nMore words.", 500) + "\n" + solution), errHedged, errHedged},
		{tagged(fenced(spaced(draft)) + fenced(spaced(solution))), errHedged, errHedged},
		{tagged(draft) + " or " + tagged(solution), errHedged, nil},
		{`\boxed{` + draft + `} or \boxed{` + solution + `}`, errHedged, errNoTag},
		{"Either " + draft + " or " + solution + ".", errHedged, errNoTag},
		{draft + "\nOr rather:\n" + solution, nil, errNoTag},
		{tagged(spaced(solution) + "\nOn one line: " + solution), nil, nil},
		{tagged(spaced(puzzle) + "\nbecomes\n" + spaced(step) + "\nand\n" + spaced(solution)), nil, nil},
		{tagged("9" + puzzle[1:] + "\n" + solution), nil, nil},
		{tagged(spaced(solution) + "Columns:\n" + spaced(transposed(solution))), nil, nil},

		{"<think>" + spaced(solution) + "Hmm, but then", errCutThinking, errNoTag},
		{"<think>So:\n" + spaced(solution), nil, errNoTag},
		{spaced(solution) + "```", nil, errNoTag},
		{fenced(spaced(solution)) + "The answer is", errCutOff, errNoTag},
		{fenced(spaced(solution)) + "Let me check this answer:", nil, errNoTag},
		{fenced(spaced(solution)) + "Confidence in the answer: 95", nil, errNoTag},
		{fenced(spaced(solution)) + "Check:\n" + spaced(solution)[:120], nil, errNoTag},
		{fenced(spaced(solution)) + "Final answer:\n" + spaced(solution)[:36], errCutOff, errNoTag},
		{fenced(spaced(solution)) + "Each row has:\n1 2 3 4 5 6 7 8 9", nil, errNoTag},
		{spaced(solution) + "\n" + spaced(draft)[:30], errCutOff, errNoTag},
	} {
		for mode, want := range map[Mode]error{Auto: c.auto, Tag: c.tag} {
			board, err := FinalAnswer(c.text, boardOf(t, puzzle), mode)
			if !errors.Is(err, want) || err == nil && board.String() != solution {
				t.Errorf("%s: got %v, %v, want %v from\n%.400s", mode, board, err, want, c.text)
			}
		}
	}
}

func TestLastPuzzle(t *testing.T) {
	example := solution[:40] + strings.Repeat(".", 41)
	for name, text := range shapes(strings.ReplaceAll(puzzle, ".", "0")) {
		prompt := "Use 1 to 9.\nPuzzle:\n" + spaced(example) + "Solution:\n" + spaced(solution) + "\nPuzzle:\n" + text +
			"\nLay it out like this:\n" + fenced(strings.Repeat("1 2 3 1 2 3 1 2 3\n", 9)) + "or\n" + strings.Repeat("_ _ _ _ _ _ _ _ _\n", 9)
		if got := boardOf(t, prompt).Grid.String(); got != puzzle {
			t.Errorf("%s: got %s", name, got)
		}
	}
	for prompt, want := range map[string]string{
		"Solve 12..34..2.4.4..1 now.":                "12..34..2.4.4..1",
		"Solve:\n1 2 _ _\n3 4 _ _\n2 _ 4 _\n4 _ _ 1": "12..34..2.4.4..1",
		solution:                             solution,
		strings.ReplaceAll(puzzle, ".", "-"): puzzle,
	} {
		if got := boardOf(t, prompt).Grid.String(); got != want {
			t.Errorf("%q: got %s", prompt, got)
		}
	}
	for prompt, want := range map[string]string{
		"Solve it.": "no board",
		puzzle[1:]:  "80 cells",
		spaced(example) + "Now:\n" + spaced(puzzle)[:8*18]: "8 rows",
	} {
		if board, err := LastPuzzle(prompt, sudoku.Shape{}, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v", prompt, board.Grid, err)
		}
	}
}
