// Package fastpath reads inputs on all workers. The careful reader learns each
// pattern and remains the only judge of what a format is; this package finds the
// records that are written just like one that it has read, and has the vector
// kernel judge them where they lie.
package fastpath

import (
	"sync/atomic"
	"unsafe"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/work"
)

const boardLength = cells.ClassicCells

// A Source yields the items of one input in order. Its last error is that of
// read.Reader.Read.
type Source interface {
	Next() (Item, error)
	// IsSure reports whether a record is a Sudoku by its arithmetic.
	IsSure(*plan.Record) bool
	// HasSure reports whether any row so far has held one, be it a record or not.
	HasSure() bool
	// AllowRuns lets records come in runs from now on.
	AllowRuns()
	Close()
}

// An Item is an event or a run. The taker of a run must release it.
type Item struct {
	plan.Event
	Run *Run
}

// Options say how a Source shares its work.
type Options struct {
	Pool *work.Pool

	// EverySkip keeps records that have titles out of runs, so that each is told.
	EverySkip bool

	// MayMix allows mixed runs, for a caller that only counts the records that pass.
	MayMix bool

	// NoteFullness asks for Boards.NoneFull and AllFull where records have no answers.
	NoteFullness bool

	// BeforeWaiting is called before live input keeps the caller of Next waiting.
	// It may take its time until arrived reports true.
	BeforeWaiting func(arrived func() bool)

	// OnIdle, if set, is given previews while live input keeps the reader waiting.
	OnIdle func(plan.Event)

	// These override the size of one read, and how many records a section has.
	ChunkSize, SectionRecords int
}

// Boards are boards in the signs that the kernel reads, with its verdicts.
type Boards struct {
	Text     []byte
	Starts   []uint32
	Verdicts []kernel.Verdict

	// If one of these is set, none of the boards is full, or all are.
	NoneFull, AllFull bool

	kind *judged
}

// noteFullness looks at few cells of a puzzle, since one of its first is blank.
func (b *Boards) noteFullness() {
	const ones = '1' * eachByte // both blanks are below that digit
	base, full, last := unsafe.Pointer(unsafe.SliceData(b.Text)), 0, b.kind.cells()-8
	for _, start := range b.Starts {
		blanks := load(base, int(start)) - ones
		if blanks&highBits != 0 {
			continue
		}
		for at := last; at > 0; at -= 8 {
			blanks |= load(base, int(start)+at) - ones
		}
		if blanks&highBits == 0 {
			full++
		}
	}
	b.NoneFull, b.AllFull = full == 0, full == len(b.Starts)
}

// At returns the nth board.
func (b *Boards) At(n int) []byte { return b.Text[b.Starts[n]:][:b.kind.cells()] }

func (b Boards) slice(from, to int) Boards {
	if b.Starts != nil {
		b.Starts = b.Starts[from:to]
	}
	if b.Verdicts != nil {
		b.Verdicts = b.Verdicts[from:to]
	}
	return b
}

// A Run is consecutive whole records. If its Answers have no verdicts of their own,
// a puzzle passes only if its answer is right.
type Run struct {
	Puzzles, Answers Boards
	Index            int // of the first record
	Skipped          int // lines of titles, in all of the run as it was given

	// A mixed run has records of several kinds, all of which pass. Only its records
	// and their counts may be asked for.
	IsMixed  bool
	hasKinds bool
	sums     []sums // of a mixed run, by the maker's numbers

	first   int // among the maker's records
	maker   maker
	partner *Run // whose puzzles are the Answers
	holds   []*hold
}

// A maker knows where the records of a run stand.
type maker interface {
	start(n int) text.Position
	id(n int) string
	appendLabel(dst []byte, n int) []byte
	fill(n int, r *plan.Record)
}

// Len returns the number of records.
func (r *Run) Len() int { return len(r.Puzzles.Starts) }

// Answered returns how many of the records have answers.
func (r *Run) Answered() int {
	switch {
	case r.IsMixed:
		return int(r.sums[r.first+r.Len()].answers - r.sums[r.first].answers)
	case r.Answers.Starts != nil:
		return r.Len()
	}
	return 0
}

// Unanswered returns how many have none, and are not further boards beside a puzzle.
func (r *Run) Unanswered() int {
	n := r.Len() - r.Answered()
	if r.IsMixed {
		n -= int(r.sums[r.first+r.Len()].further - r.sums[r.first].further)
	}
	return n
}

// AppendPassing appends the numbers of the records that have nothing wrong that needs no search.
func (r *Run) AppendPassing(dst []int, mustBeFull bool) []int {
	var full, kept [256]kernel.Verdict // all Pass unless they are asked for
	for from := 0; from < r.Len(); from += len(kept) {
		to := min(from+len(kept), r.Len())
		puzzles, answers, valid := r.Puzzles.slice(from, to), r.Answers.slice(from, to), kept[:]
		if mustBeFull {
			puzzles.kind.Compare(puzzles.Text, puzzles.Text, puzzles.Starts, puzzles.Starts, full[:])
		}
		if answers.Verdicts != nil {
			puzzles.kind.Compare(puzzles.Text, answers.Text, puzzles.Starts, answers.Starts, kept[:])
			valid = answers.Verdicts
		}
		for n, verdict := range puzzles.Verdicts {
			if verdict|valid[n]|full[n]|kept[n] == kernel.Pass {
				dst = append(dst, from+n)
			}
		}
	}
	return dst
}

// LeadingPairs counts the first records that are each a puzzle with at least so many givens
// and blanks, and then its solution.
func (r *Run) LeadingPairs(givens, blanks int) (n int) {
	b := &r.Puzzles
	if r.hasKinds || r.Unanswered() < r.Len() {
		return 0
	}
	for ; n+1 < r.Len(); n += 2 {
		puzzle := b.At(n)
		own := countBlanks(puzzle)
		if own < blanks || len(puzzle)-own < givens || b.Verdicts[n+1] != kernel.Pass || !b.kind.Completes(b.Text[b.Starts[n]:], b.Text[b.Starts[n+1]:]) {
			break
		}
	}
	return n
}

// Start returns where the nth record starts.
func (r *Run) Start(n int) text.Position { return r.maker.start(r.first + n) }

// ID returns the nth record's id.
func (r *Run) ID(n int) string { return r.maker.id(r.first + n) }

// AppendLabel appends the nth record's label.
func (r *Run) AppendLabel(dst []byte, n int) []byte { return r.maker.appendLabel(dst, r.first+n) }

// Kind returns that of every record.
func (r *Run) Kind() Kind { return r.Puzzles.kind.Kind }

// Fill sets a record to what the careful reader would give for the nth.
func (r *Run) Fill(n int, into *plan.Record) {
	r.maker.fill(r.first+n, into)
	if into.Index = r.Index + n; r.partner != nil {
		var answer plan.Record
		r.partner.Fill(n, &answer)
		into.Answer, into.HasAnswer = answer.Puzzle, true
	}
}

// Record returns the nth record.
func (r *Run) Record(n int) *plan.Record {
	made := new(plan.Record)
	r.Fill(n, made)
	return made
}

// Take splits off the first n records, as a run that must be released too.
func (r *Run) Take(n int) *Run {
	head := *r
	head.Puzzles, head.Answers = r.Puzzles.slice(0, n), r.Answers.slice(0, n)
	head.retain()
	r.Drop(n)
	return &head
}

// Drop forgets the first n records.
func (r *Run) Drop(n int) {
	all := r.Len()
	r.Puzzles, r.Answers, r.Index, r.first = r.Puzzles.slice(n, all), r.Answers.slice(n, all), r.Index+n, r.first+n
	if r.partner != nil {
		rest := *r.partner
		rest.Drop(n)
		r.partner = &rest
	}
}

// Pair gives a run without answers another, as long, whose puzzles are those.
func (r *Run) Pair(answers *Run) {
	r.Answers, r.partner = answers.Puzzles, answers
	r.holds = append(r.holds[:len(r.holds):len(r.holds)], answers.holds...)
}

func (r *Run) retain() {
	for _, h := range r.holds {
		h.users.Add(1)
	}
}

// Release gives the run's memory back.
func (r *Run) Release() {
	for _, h := range r.holds {
		h.release()
	}
}

// A hold counts the users of a chunk or a page.
type hold struct {
	users atomic.Int32
	free  func()
}

func (h *hold) release() {
	if h.users.Add(-1) == 0 {
		h.free()
	}
}

// leading returns how many verdicts come before the first that is the given one.
func leading(verdicts []kernel.Verdict, stop kernel.Verdict) int {
	if n := kernel.Index(verdicts, stop); n >= 0 {
		return n
	}
	return len(verdicts)
}
