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
	chunks chunks
	reader *read.Reader
	shared bool

	allowed    bool
	layout     *layout
	misses     int  // steady records in a row that did not have it
	run        *Run // that follows the events that are left
	hasStepped bool // since the last run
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
	t := &Text{chunks: chunks{Options: opts, file: in.File, stream: in.Stream, live: in.Live}, shared: in.Shared}
	t.reader = read.New(&t.chunks, in.Name, reading)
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
	t.chunks.close(t.shared)
}

// BytesRead may be called from any goroutine.
func (t *Text) BytesRead() int64 { return t.chunks.given.Load() }

// Next is part of [Source].
func (t *Text) Next() (Item, error) {
	for {
		if event, ok := t.reader.Next(); ok {
			return Item{Event: event}, nil
		}
		switch run := t.run; {
		case run != nil:
			t.run = nil
			return Item{Run: run}, nil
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
	if step, ok := t.reader.SteadyStep(); ok && t.hasLayout(step) {
		return t.takeRun()
	}
	return nil
}

// hasLayout reports whether a step is written as the known layout says. It learns
// another ever more rarely while none lasts.
func (t *Text) hasLayout(step *read.Step) bool {
	const firstTry = 4
	if t.layout != nil && t.layout.pattern == step.Pattern && t.layout.skipped == step.Skipped && t.layout.matches(step.Text) {
		t.misses = 0
		return true
	}
	t.misses++
	isDue := t.misses >= firstTry && t.misses&(t.misses-1) == 0 || t.misses%1024 == 0
	if !isDue || step.Skipped > 0 && t.chunks.EverySkip || !t.reader.Input().CanJump() {
		return false
	}
	template := t.reader.Template()
	if template == nil {
		return false
	}
	l := learn(step, template)
	if l != nil {
		t.layout, l.notesFullness = l, t.chunks.NoteFullness
	}
	return l != nil
}

// takeRun takes the records that follow with the layout. The last before anything
// else is left to the careful reader, since what comes next may belong to it.
func (t *Text) takeRun() *Run {
	const mostScreenings = 2
	in, l := t.reader.Input(), t.layout
	c := t.chunks.holding(in.Offset())
	if c == nil || !in.CanJump() {
		return nil
	}
	at := uint32(in.Offset() - c.offset)
	first, isStart := slices.BinarySearch(c.found.starts, at)
	if c.found.layout != l || !isStart && l.needsValid {
		if c.screened++; c.screened > mostScreenings {
			return nil
		}
		t.chunks.known.Store(&anchor{l, in.Offset()})
		if c.users.Load() > 1 {
			c.found = new(found)
		}
		c.found.screen(l, c.text, int(at))
		first, isStart = slices.BinarySearch(c.found.starts, at)
	}
	f := c.found
	if !isStart {
		return nil
	}
	last := first + leading(f.puzzles.Verdicts[first:], kernel.NotCells) - 1
	if last <= first {
		return nil
	}
	maker := &textMaker{f, first, in.At()}
	run := &Run{
		Puzzles: f.puzzles.slice(first, last), Index: t.reader.Records() + 1, Skipped: l.skipped,
		first: first, maker: maker, holds: []*hold{&c.hold},
	}
	if l.model.HasAnswer {
		run.Answers = f.answers.slice(first, last)
	}
	run.retain()
	t.reader.Pass(run.Len())
	in.Jump(int(f.starts[last]-at), maker.after(last))
	t.chunks.given.Store(max(t.chunks.given.Load(), in.Offset()))
	return run
}
