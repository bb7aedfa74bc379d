package reward

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/sudoku/internal/grade/response"
	"example.com/sudoku/internal/testkit"
)

func pick(rng *rand.Rand, choices ...string) string { return choices[rng.IntN(len(choices))] }

// A hedger writes boards, and rows of them, in one of the ways that models do.
type hedger struct{ before, between, after string }

func (h hedger) rows(board string, size, from, to int) (written string) {
	for row := from; row < to; row++ {
		cells := strings.Join(strings.Split(board[row*size:][:size], ""), h.between)
		written += strings.ReplaceAll(h.before, "#", fmt.Sprint(row+1)) + cells + h.after
	}
	return written
}

// hedge returns a response that offers two boards, and the same with its last alone.
func hedge(rng *rand.Rand, right string, size int, mode response.Mode) (both, last string) {
	h := []hedger{{"", "", ""}, {"", "", "\n"}, {"", " ", "\n"}, {"Row #: ", " ", "\n"}, {"| ", " | ", " |\n"}, {"[", ", ", "]\n"}}[rng.IntN(6)]
	row, a := rng.IntN(size), rng.IntN(size)
	at, with := row*size+a, row*size+(a+1+rng.IntN(size-1))%size
	other := []byte(right)
	other[at], other[with] = other[with], other[at]
	first, second := right, string(other)
	if rng.IntN(3) == 0 {
		first, second = second, first
	}
	whole, link := h.rows(second, size, 0, size), pick(rng, "\nor\n", " or ", "\nOr maybe:\n", "\nAlternatively\n", "\n\n", "\nAnother option: ")
	offer := whole
	switch rng.IntN(3) {
	case 0:
		offer = h.rows(second, size, row, row+1)
		if rng.IntN(2) == 0 {
			link, offer = " (or ", strings.TrimSpace(offer)+")"
		}
	case 1:
		offer = fmt.Sprintf("r%dc%d = %c, r%[1]dc%[4]d = %c", row+1, a+1, second[at], with%size+1, second[with])
	}
	wrap := pick(rng, "<answer>%s</answer>", "<answer>\n```\n%s\n```\n</answer>")
	if mode == response.Auto {
		wrap = pick(rng, wrap, "So:\n```\n%s\n```\nDone.", `\boxed{%s}`)
		if offer == whole && rng.IntN(2) == 0 {
			draft := fmt.Sprintf(pick(rng, "```\n%s\n```", `\boxed{%s}`, "%s"), h.rows(first, size, 0, size)) + "\nNo, that fails. It is:\n"
			final := fmt.Sprintf(pick(rng, "```\n%s\n```", `\boxed{%s}`, "%s"), whole)
			return draft + final, final
		}
	}
	return fmt.Sprintf(wrap, strings.TrimSpace(h.rows(first, size, 0, size))+link+offer), fmt.Sprintf(wrap, whole)
}

func TestNoHedgeScoresAboveItsLastBoard(t *testing.T) {
	rng := testkit.Rand(3)
	for _, mode := range []response.Mode{response.Tag, response.Auto} {
		g, earned := grader{Options: Options{Extract: mode}}, 0
		for _, p := range []struct {
			puzzle, solution string
			size             int
		}{{classic, solution, 9}, {"1.3.5.4..1.32.4.6..6..3.3.2.4.6..3.2", "123456456123234561561234312645645312", 6}, {"12..34..2.4.4..1", "1234341221434321", 4}} {
			for range 600 {
				both, last := hedge(rng, p.solution, p.size, mode)
				hedged, alone := g.grade(t.Context(), lineOf(p.puzzle, both)), g.grade(t.Context(), lineOf(p.puzzle, last))
				if hedged.partial > alone.partial {
					t.Fatalf("%s: %v against %v alone, for\n%s", mode, hedged.partial, alone.partial, both)
				}
				earned += int(alone.partial)
			}
		}
		if earned < 400 {
			t.Errorf("%s: only %d boards alone were correct", mode, earned)
		}
	}
}
