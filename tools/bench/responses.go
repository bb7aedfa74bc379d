package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/testkit"
)

// The outcomes beside conflict, as grade's summary spells them.
const (
	correct  = "correct"
	noAnswer = "no-answer"
)

// responses is a log of a model's reasoning, 2 to 6 KB a record, and counts the
// outcomes that it deserves. The tags are all that differs between its two forms.
func responses(tagged bool, outcomes map[string]int) format {
	rng := testkit.Rand(10)
	return format{write: func(dst []byte, id int, r *record) []byte {
		outcome := pick(rng, correct, correct, correct, correct, correct, correct, conflict, conflict, conflict, noAnswer)
		outcomes[outcome]++
		// Where no answer follows, a draft would count as one.
		text := reasoning(rng, r.puzzle, outcome != noAnswer) + conclusion(rng, r.puzzle, outcome, tagged)
		// Go quotes these characters as JSON does.
		return fmt.Appendf(dst, `{"id": %d, "puzzle": "%v", "response": %s}`+"\n", id, r.givens, strconv.Quote(text))
	}}
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// Each step takes a row, a column, a box, the right digit and another.
var steps = []string{
	"Row %[1]d is missing %[4]c, and column %[2]d is the only place left for it.",
	"So r%[1]dc%[2]d = %[4]c.",
	"Cell (%[1]d, %[2]d) can be %[5]d or %[4]c; let me check box %[3]d before I decide.",
	"Wait, that can't be right: a %[5]d there would leave nothing for column %[2]d. I need to go back.",
	"In box %[3]d, the %[4]c has to go in row %[1]d (a \"hidden single\").",
	"Hmm, let me try %[5]d at R%[1]dC%[2]d and see whether it leads to a contradiction.",
	"\n- **R%[1]dC%[2]d**: candidates {%[4]c, %[5]d} → %[4]c\n",
	"Looking at column %[2]d again, the other cells all see a %[4]c already, which rules them out.",
	"\n\n### Box %[3]d\n\nI'll go through the empty cells one at a time.",
}

func reasoning(rng *rand.Rand, p puzzle, drafts bool) string {
	var text strings.Builder
	text.WriteString(pick(rng, "Let me work through this step by step.\n\n", "<think>\nOkay, a Sudoku. ", "We need to fill in the grid. "))
	known := p.givens
	for length := 1700 + rng.IntN(4000); text.Len() < length; {
		cell := rng.IntN(cells)
		row, column := cell/9, cell%9
		switch dice := rng.IntN(50); {
		case dice == 0 && drafts:
			fmt.Fprintf(&text, "\n\nThe grid so far:\n\n%s\n\n", drawn(rng, known))
		case dice < 5:
			fmt.Fprintf(&text, "\nRow %d is now %s, so let me go on from there.\n", row+1, spaced(known[9*row:9*row+9], " "))
		default:
			known[cell] = p.solution[cell]
			fmt.Fprintf(&text, pick(rng, steps...)+" ", row+1, column+1, row/3*3+column/3+1, known[cell], 1+rng.IntN(9))
		}
	}
	if strings.HasPrefix(text.String(), "<think>") {
		text.WriteString("\n</think>")
	}
	return text.String()
}

func conclusion(rng *rand.Rand, p puzzle, outcome string, tagged bool) string {
	if outcome == noAnswer {
		return pick(rng, "\n\nI could not finish this one.", " Now the next cell to")
	}
	answer := p.solution
	if outcome == conflict {
		cell := slices.Index(p.givens[:], '.')
		answer[cell] = '1' + (answer[cell]-'0')%9
	}
	board := drawn(rng, answer)
	// Drafts have no fence, since grade prefers a fenced board to a later bare one.
	if rng.IntN(3) == 0 {
		board = "```\n" + board + "\n```"
	}
	if tagged {
		board = "<answer>\n" + board + "\n</answer>"
	}
	return pick(rng, "\n\nFinal answer:\n", "\n\nHere is the completed grid:\n\n") + board + pick(rng, "", "\n", "\n\nEach row, column and box has every digit once.")
}

// drawn writes a board in one of the ways that models do.
func drawn(rng *rand.Rand, board line) string {
	rows := func(between string) (rows []string) {
		for row := range slices.Chunk(board[:], 9) {
			rows = append(rows, spaced(row, between))
		}
		return rows
	}
	switch rng.IntN(4) {
	case 0:
		return board.String()
	case 1:
		return strings.Join(rows(""), "\n")
	case 2:
		return strings.ReplaceAll("[["+strings.Join(rows(", "), "],\n [")+"]]", ".", "0")
	default:
		return strings.Join(rows(" "), "\n")
	}
}

func spaced(signs []byte, between string) string {
	return strings.Join(strings.Split(string(signs), ""), between)
}
