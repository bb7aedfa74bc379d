package main

import (
	"fmt"
	"iter"
	"strings"

	"example.com/sudoku/internal/testkit"
)

// The verdicts, as the command's summary spells them.
const (
	ok          = "ok"
	conflict    = "conflict"
	malformed   = "malformed"
	wrongAnswer = "wrong-answer"
	duplicate   = "duplicate"
)

// A record is a puzzle as it is written to a file, with the verdict that it deserves.
type record struct {
	puzzle
	verdict string
}

// appendGivens appends the board, less one cell if it is to be malformed.
func (r *record) appendGivens(dst []byte) []byte {
	if r.verdict == malformed {
		return append(dst, r.givens[1:]...)
	}
	return append(dst, r.givens[:]...)
}

// findings returns, for each line that reports the record, the phrases that it must hold.
func (r *record) findings() (lines [][]string) {
	if r.verdict == malformed {
		return [][]string{{"80 cells"}}
	}
	for _, c := range r.givens.board().Conflicts() {
		names := make([]string, len(c.Cells))
		for i, cell := range c.Cells {
			names[i] = fmt.Sprintf("r%dc%d", cell/9+1, cell%9+1)
		}
		lines = append(lines, []string{
			fmt.Sprintf(": %d appears", c.Digit),
			fmt.Sprintf(" in %s %d: %s", c.Kind, c.Index+1, strings.Join(names, ", ")),
		})
	}
	return lines
}

// faults say which share of the records is damaged, and in what ways.
type faults struct {
	share    float64
	verdicts []string
}

func planting(share float64, verdicts ...string) faults { return faults{share, verdicts} }

// seededRecords yields count different puzzles: the seeds, relabelled anew each
// time round. If faults are wanted, the last record always has one.
func (l *lab) seededRecords(count int, f faults) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		rng := testkit.Rand(2)
		broken := make([]line, len(l.seeds))
		for i, seed := range l.seeds {
			broken[i] = lineOf(seed.givens.board().WithConflict(rng))
		}
		var names *relabelling
		var r record
		for i := range count {
			seed := i % len(l.seeds)
			if seed == 0 {
				names = nthRelabelling(i / len(l.seeds))
			}
			r = record{puzzle{names.apply(l.seeds[seed].givens), names.apply(l.seeds[seed].solution)}, ok}
			if f.share > 0 && i > 0 && (i == count-1 || rng.Float64() < f.share) {
				r.verdict = f.verdicts[rng.IntN(len(f.verdicts))]
			}
			switch r.verdict {
			case conflict:
				r.givens = names.apply(broken[seed])
			case wrongAnswer:
				r.solution[0], r.solution[1] = r.solution[1], r.solution[0]
			case duplicate:
				r.puzzle = l.seeds[0]
			}
			if !yield(&r) {
				return
			}
		}
	}
}

func properRecords(puzzles []puzzle) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		for _, p := range puzzles {
			if !yield(&record{p, ok}) {
				return
			}
		}
	}
}
