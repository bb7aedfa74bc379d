package rewrite

import (
	"hash/maphash"
	"sync"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
)

// A ledger lists the entries that have been converted and not yet read back. It is
// the sink of that reading, and ends it at the first that differs.
type ledger struct {
	deaf
	form Form

	mu      sync.Mutex
	waiting []receipt
	// Lists of boards were joined or changed, so solutions that stand apart may have
	// lost their places.
	isRearranged bool
}

var _ pipeline.Follower = (*ledger)(nil)

// A receipt is what is remembered of an entry.
type receipt struct {
	origin *judge.Origin
	at     text.Position
	checksum
}

type checksum struct{ id, boards uint64 }

var seed = maphash.MakeSeed()

func (e *entry) checksum() checksum {
	return checksum{maphash.String(seed, e.id), maphash.Bytes(seed, e.puzzle) + 3*maphash.Bytes(seed, e.answer) +
		5*maphash.String(seed, e.rulesText()) + uint64(e.shape.BoxRows)}
}

func (l *ledger) add(receipts []receipt, isRearranged bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting, l.isRearranged = append(l.waiting, receipts...), isRearranged
}

// Judged compares the first record of a stretch, since the others are read as that is.
func (l *ledger) Judged(s judge.Stretch) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		return refusal("the output would have more boards than were written; use --no-ids")
	}
	r, want := s.First, &l.waiting[0]
	var got entry
	if r.Err == nil {
		got.fill(r)
	}
	switch sum := got.checksum(); {
	case r.Err != nil:
		return l.refuse(want, "the record", " ("+r.Err.Message+")", "try another --blank, or --no-ids")
	case sum.id != want.id:
		return l.refuse(want, "the id", "", "leave ids out with --no-ids")
	case sum.boards != want.boards && r.Partner == plan.NoPartner, r.Undecided != "", len(r.MoreAnswers) > 0, s.Count > len(l.waiting):
		return l.refuse(want, "the record", "", "try another --blank, --no-ids or --answer-field none")
	}
	l.waiting = l.waiting[s.Count:]
	return nil
}

// end refuses an entry that was never read back.
func (l *ledger) end() error {
	if len(l.waiting) == 0 {
		return nil
	}
	return l.refuse(&l.waiting[0], "the record", "", "try another --blank, or --no-ids")
}

func (l *ledger) refuse(r *receipt, what, how, advice string) error {
	return refuse(r.origin, r.at, "%s", l.form.cannotHold(what, how, advice))
}

// Result refuses a solution that is whole and valid, and is held against another puzzle.
func (l *ledger) Result(r *judge.Result) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.isRearranged && len(l.waiting) > 0 && r.Partner != plan.NoPartner && r.Verdict == judge.WrongAnswer && r.Answer.Grid.Solved() {
		return refuse(l.waiting[0].origin, l.waiting[0].at, "in the output, a solution that stands apart would be paired with the wrong puzzle; "+
			"convert the puzzles that have solutions by themselves, with their ids")
	}
	return nil
}

func (l *ledger) Problem(p *pipeline.Problem) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.isRearranged && p.Position.Line > 0 {
		return refusal("the records would not read back as one file: " + report.ProblemText(p))
	}
	return nil
}
