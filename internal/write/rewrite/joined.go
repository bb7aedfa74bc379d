package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
)

// A joined is the texts that a Filter has written as one. It is the sink that reads them
// back, in which all must pass.
type joined struct {
	deaf
	parts          []joinedPart
	kept, readBack tally

	faultIndex int // of the record that did not pass, or 0
}

var _ pipeline.Follower = (*joined)(nil)

type joinedPart struct {
	origin *judge.Origin
	before int // boards
}

// A tally counts boards, and sums up their shapes, symbols and rules.
type tally struct {
	boards int
	kinds  uint64
}

// tallyOf returns that of so many records like one.
func tallyOf(r *plan.Record, count int) tally {
	type kind struct {
		shape sudoku.Shape
		one   string // the symbol for it
		rules sudoku.Rules
	}
	symbols := r.Puzzle.Alphabet()
	return tally{count, uint64(count) * maphash.Comparable(seed, kind{r.Puzzle.Grid.Shape(), symbols[:min(1, len(symbols))], r.Rules})}
}

func (t *tally) add(more tally) { t.boards, t.kinds = t.boards+more.boards, t.kinds+more.kinds }

func (j *joined) Judged(s judge.Stretch) error {
	j.readBack.add(tallyOf(s.First, s.Count))
	return nil
}

func (j *joined) Result(r *judge.Result) error {
	var finding strings.Builder
	printer := report.NewText(report.Streams{Out: &finding, Err: io.Discard}, report.TextOptions{})
	err := cmp.Or(printer.Result(r), printer.Flush())
	line, _, _ := strings.Cut(finding.String(), "\n")
	j.faultIndex = r.Index
	return cmp.Or(err, errors.New(line))
}

func (j *joined) Problem(p *pipeline.Problem) error { return errors.New(report.ProblemText(p)) }

// end refuses an output that does not read as the boards that were kept.
func (j *joined) end(b *readBack) error {
	fault := b.end()
	switch found := j.readBack.boards; {
	case found+j.kept.boards == 0, fault == nil && j.readBack == j.kept:
		return nil
	case fault != nil:
	case found != j.kept.boards:
		fault = fmt.Errorf("the output has %s, want %d", text.Plural(found, "board"), j.kept.boards)
	default:
		fault = errors.New("some boards get other symbols, boxes or rules")
	}
	if len(j.parts) == 1 {
		return refuse(j.parts[0].origin, text.Position{}, "the records that were kept do not read the same without the others (%v)%s", fault, useConvert)
	}
	message := fmt.Sprintf("the records do not read the same once the inputs are joined (%v); filter them apart", fault)
	for _, part := range slices.Backward(j.parts) {
		if part.before < j.faultIndex {
			return refuse(part.origin, text.Position{}, "%s", message)
		}
	}
	return refusal(message)
}
