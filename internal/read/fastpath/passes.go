package fastpath

import (
	"sync"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// passes holds the records of a section that pass, for a caller that only counts them.
// They make mixed runs, so that they cost the one who reads in order nothing.
type passes struct {
	hold
	records  []plan.Record
	sums     []sums
	starts   []uint32 // a run has one for each record
	verdicts []kernel.Verdict
}

var sparePasses sync.Pool

func newPasses() *passes {
	p, ok := sparePasses.Get().(*passes)
	if !ok {
		p = new(passes)
		p.free = func() { sparePasses.Put(p) }
	}
	p.records, p.sums, p.starts, p.verdicts = p.records[:0], append(p.sums[:0], sums{}), p.starts[:0], p.verdicts[:0]
	p.users.Store(1)
	return p
}

// isPlainPass reports whether a record passes, and cannot be the solution of another.
func isPlainPass(r *plan.Record) bool {
	if r.Err != nil || r.Undecided != "" || r.Struck != nil || r.MoreAnswers != nil || r.IsSolution {
		return false
	}
	grid := r.Puzzle.Grid
	if r.HasAnswer {
		check, err := r.Rules.CheckAnswer(grid, r.Answer.Grid)
		return err == nil && check.Correct()
	}
	isValid, _ := r.Rules.Valid(grid)
	return isValid && (r.Further || cells.Givens(grid) < grid.Size()*grid.Size())
}

// newRun returns an empty run, which holds the records only once it is retained.
func (p *passes) newRun(index int) *Run {
	return &Run{Index: index, IsMixed: true, hasKinds: true, first: len(p.records), maker: p, holds: []*hold{&p.hold}}
}

// add adds a copy of a record to the last run.
func (p *passes) add(to *Run, r *plan.Record) {
	sum := p.sums[len(p.records)]
	if r.HasAnswer {
		sum.answers++
	} else if r.Further {
		sum.further++
	}
	p.records, p.sums = append(p.records, *r), append(p.sums, sum)
	p.starts, p.verdicts = append(p.starts, 0), append(p.verdicts, kernel.Pass)
	to.Puzzles, to.sums = Boards{Starts: p.starts[to.first:], Verdicts: p.verdicts[to.first:], NoneFull: true}, p.sums
}

func (p *passes) start(n int) text.Position { return p.records[n].Start }

func (p *passes) id(n int) string { return p.records[n].ID }

func (p *passes) appendLabel(dst []byte, n int) []byte { return append(dst, p.records[n].Label...) }

func (p *passes) fill(n int, r *plan.Record) { *r = p.records[n] }
