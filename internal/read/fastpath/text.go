package fastpath

import (
	"cmp"
	"io"
	"slices"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/plan"
)

// A Text is the Source of a text.
type Text struct {
	chunks   chunks
	sections sections
	reader   *read.Reader
	shared   bool

	allowed    bool
	family     *family
	misses     int  // steady records in a row that had none of its layouts
	lessons    int  // layouts that it was to gain
	known      int  // steady records in a row that had one
	run        *Run // that follows the events that are left
	hasStepped bool // since the last run
	isAtCut    bool // that run ended where the next chunk has begun
	room       []byte

	// Since runs were last found to pay: records that were read one by one, and in runs.
	alone, inRuns int
	pause         int64 // the length of the last, in bytes
	nextTry       int64 // the offset from which runs are looked for again
}

// A TextInput is the bytes of a text.
type TextInput struct {
	Name   string
	Stream io.Reader
	File   *io.SectionReader // the same bytes, if they are a regular file
	Live   bool
	Shared bool // others read on from the stream afterwards
}

// OpenText starts to read a text.
func OpenText(in TextInput, reading read.Options, opts Options) *Text {
	opts.ChunkSize = cmp.Or(opts.ChunkSize, chunkSize)
	opts.SectionRecords = cmp.Or(opts.SectionRecords, sectionRecords)
	t := &Text{chunks: chunks{Options: opts, file: in.File, stream: in.Stream, live: in.Live}, shared: in.Shared}
	t.reader = read.New(&t.chunks, in.Name, reading)
	t.sections = sections{chunks: &t.chunks, reader: t.reader}
	if in.Live && opts.OnIdle != nil {
		t.reader.OnIdle(opts.OnIdle)
	}
	return t
}

// IsSure is part of [Source].
func (t *Text) IsSure(r *plan.Record) bool { return t.reader.IsSure(r) }

// HasSure is part of [Source].
func (t *Text) HasSure() bool { return t.reader.HasSure() }

// AllowRuns is part of [Source].
func (t *Text) AllowRuns() { t.allowed = true }

// Close is part of [Source].
func (t *Text) Close() {
	if t.run != nil {
		t.run.Release()
	}
	t.sections.drop()
	t.chunks.close(t.shared)
}

// BytesRead may be called from any goroutine.
func (t *Text) BytesRead() int64 {
	if t.chunks.isDecoded.Load() {
		return 2 * t.chunks.given.Load()
	}
	return t.chunks.given.Load()
}

// Next is part of [Source].
func (t *Text) Next() (Item, error) {
	for {
		if item, ok := t.sections.next(); ok {
			return item, nil
		}
		if event, ok := t.reader.Next(); ok {
			return Item{Event: event}, nil
		}
		switch run := t.run; {
		case run != nil:
			t.run = nil
			return Item{Run: run}, nil
		case t.isAtCut:
			if t.isAtCut = false; t.chunks.isInOverlap(t.chunks.current, t.reader.Input().Offset()) {
				t.chunks.turn()
			}
			t.run = t.takeRun()
		case t.allowed && t.hasStepped:
			t.hasStepped, t.run = false, t.nextRun()
		default:
			if err := t.reader.Advance(); err != nil {
				return Item{}, err
			}
			t.hasStepped = true
		}
	}
}

func (t *Text) nextRun() *Run {
	if !t.mayPay() {
		t.sections.step(t.nextTry)
		return nil
	}
	if step, ok := t.reader.SteadyStep(); ok && t.hasLayout(step) {
		return t.takeRun()
	}
	return nil
}

// mayPay reports whether to look for runs. Where they leave more steps to one core than each
// worker would have in sections, the search is given up for ever longer.
func (t *Text) mayPay() bool {
	const longestPause = 256 << 20
	offset, trial := t.reader.Input().Offset(), 2*t.chunks.SectionRecords
	if offset < t.nextTry || t.sections.isBusy() {
		return false
	}
	if t.alone++; t.alone < trial {
		return true
	}
	pays := t.inRuns >= trial*min(t.chunks.Pool.Size(), mostAhead)
	if t.alone, t.inRuns = 0, 0; !pays {
		t.pause = min(4*t.pause+8*int64(t.chunks.ChunkSize), longestPause)
		t.family, t.lessons, t.misses, t.nextTry = nil, 0, 0, offset+t.pause
		t.chunks.known.Store(nil)
	}
	return pays
}

// hasLayout reports whether a step is written in a known layout. A few records in a row
// that have none start a new family, ever more rarely while none lasts. A family that
// has lasted is given new layouts at once, for as long as its runs pay for them.
func (t *Text) hasLayout(step *read.Step) bool {
	const firstTry, freeLessons, mostLessons = 4, mostModels / 2, 4 * mostModels
	if t.family.has(step, &t.room) {
		t.misses, t.known = 0, t.known+1
		return true
	}
	t.misses, t.known = t.misses+1, 0
	isDue := t.misses >= firstTry && t.misses&(t.misses-1) == 0 || t.misses%1024 == 0
	mayJoin := t.family != nil && t.family.layouts[0].pattern == step.Pattern && t.lessons < min(mostLessons, freeLessons+t.inRuns)
	if !isDue && !mayJoin || step.Skipped > 0 && t.chunks.EverySkip || !t.reader.Input().CanJump() {
		return false
	}
	if mayJoin {
		t.lessons++
	}
	template := t.reader.Template(step.Skipped)
	if template == nil {
		return false
	}
	l := learn(step, template, mayJoin, t.chunks.MayMix)
	if l == nil {
		return false
	}
	switch grown := t.family.with(l, t.chunks.MayMix); {
	case grown != nil:
		t.family = grown
	case isDue:
		t.family = familyOf(t.chunks.NoteFullness, l)
	default:
		return false
	}
	return true
}

// takeRun takes the records that follow with the family's layouts. The last before anything
// else is left to the careful reader, since what comes next may belong to it.
func (t *Text) takeRun() *Run {
	const mostScreenings = 2 // of one chunk for different families
	in, model := t.reader.Input(), t.family.models[0]
	c := t.chunks.holding(in.Offset())
	if c == nil || !in.CanJump() {
		return nil
	}
	at := uint32(in.Offset() - c.offset)
	first, isStart := slices.BinarySearch(c.found.starts, at)
	if c.found.family != t.family || !isStart && model.isCrowded {
		if t.known < 2 && t.family.grewFrom(c.found.family) {
			return nil // it is still growing, and each time would cost the rest of the chunk
		}
		if !t.family.grewFrom(c.found.family) || model.isCrowded {
			c.screened++
		}
		if c.screened > mostScreenings {
			return nil
		}
		t.chunks.known.Store(&anchor{t.family, in.Offset()})
		if c.users.Load() > 1 {
			c.found = new(found)
		}
		c.found.screen(t.family, c.text, int(at))
		first, isStart = slices.BinarySearch(c.found.starts, at)
	}
	f := c.found
	if !isStart {
		return nil
	}
	rowOf := func(n int) int { // the records of a row have one start
		for n > first && f.starts[n-1] == f.starts[n] {
			n--
		}
		return n
	}
	last := rowOf(rowOf(first+leading(f.puzzles.Verdicts[first:], kernel.NotCells)) - 1)
	if last <= first {
		return nil
	}
	maker := &textMaker{f, first, in.At()}
	run := &Run{
		Puzzles: f.puzzles.slice(first, last), Index: t.reader.Records() + 1, Skipped: (last - first) * model.skipped,
		first: first, maker: maker, holds: []*hold{&c.hold}, IsMixed: t.family.isMixed, hasKinds: t.family.hasKinds,
	}
	if run.IsMixed {
		run.Skipped, run.sums = int(f.sums[last].skipped-f.sums[first].skipped), f.sums
	} else if model.record.HasAnswer {
		run.Answers = f.answers.slice(first, last)
	}
	run.retain()
	t.reader.Pass(run.Len())
	t.inRuns += run.Len()
	in.Jump(int(f.starts[last]-at), maker.after(last))
	t.chunks.skipTo(in.Offset())
	t.isAtCut = t.chunks.isInOverlap(c, in.Offset())
	return run
}
