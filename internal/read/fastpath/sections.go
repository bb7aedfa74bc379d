package fastpath

import (
	"bytes"
	"sync/atomic"

	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/work"
)

// A section has about so many records, which bounds the memory of their events.
const (
	sectionRecords = 512
	mostEvents     = 8 * sectionRecords
	longestSection = 256 << 10
)

// sections runs the careful reader on all workers, for rows that have no layout. A fork of it
// guesses where a record starts in a later section, and reads on. Its events count only if the
// reader arrives there in the very same state, so a wrong guess costs nothing but time.
type sections struct {
	pool    *work.Pool
	reader  *read.Reader
	records int // in a section

	queue []*section
	ready []plan.Event // of the last one that was entered

	// Where the next section starts.
	offset int64
	at     text.Position

	// Where the reader was when the last was sent.
	sentOffset  int64
	sentRecords int

	misses int   // sections in a row that were of no use
	resume int64 // the offset from which to try again
}

// A section is a part of the text, with what a fork made of it.
type section struct {
	text        []byte // goes on past its end
	offset, end int64
	at          text.Position
	last        byte // of a step
	task        *work.Task
	isDropped   atomic.Bool

	entry, exit *read.State // nil if the fork failed
	events      []plan.Event
	before      int // the fork's count of records at the entry
	records     int
}

// next returns an event of the section that was last entered.
func (s *sections) next() (event plan.Event, ok bool) {
	if ok = len(s.ready) > 0; ok {
		event, s.ready[0], s.ready = s.ready[0], plan.Event{}, s.ready[1:]
	}
	return event, ok
}

// isBusy reports whether some text ahead is being read.
func (s *sections) isBusy() bool { return len(s.queue) > 0 }

// step is called between the reader's steps. It sends off sections that start before an
// offset, and moves the reader past one that it has come to.
func (s *sections) step(until int64) {
	offset := s.reader.Input().Offset()
	if !s.isBusy() && offset >= s.resume {
		s.send(until)
	}
	if !s.isBusy() || offset < s.queue[0].offset || !s.pool.Wait(s.queue[0].task) {
		return
	}
	first := s.queue[0]
	if first.exit != nil && offset < first.entry.Offset {
		return
	}
	if state, ok := s.reader.State(); !ok || first.exit == nil || !state.Equal(first.entry) {
		// The others were forked from the same state, which may be out of date.
		s.close()
		s.misses = min(s.misses+1, 10)
		s.resume = offset + (first.end-first.offset)<<s.misses/2
		return
	}
	for _, event := range first.events {
		if event.Record != nil {
			event.Record.Index += s.reader.Records() - first.before
		}
	}
	s.send(until)
	s.queue[0], s.queue, s.ready, s.misses = nil, s.queue[1:], first.events, 0
	s.reader.SkipTo(first.exit, first.records)
}

// send fills the queue, as far as the text has arrived.
func (s *sections) send(until int64) {
	in := s.reader.Input()
	step, records := in.Marked(), s.reader.Records()-s.sentRecords
	if len(step) == 0 || records <= s.records/32 || max(s.offset, in.Offset()) >= until {
		return
	}
	state, ok := s.reader.State()
	if !ok {
		return
	}
	size := int(min(longestSection, (state.Offset-s.sentOffset)*int64(s.records)/int64(records)))
	if s.sentOffset, s.sentRecords = state.Offset, s.reader.Records(); !s.isBusy() {
		s.offset, s.at = state.Offset, state.At
	}
	for fork := s.reader.Fork(state); len(s.queue) <= min(mostAhead, 2*s.pool.Size()) && s.offset < until; {
		from := int(s.offset - in.Offset())
		window := in.FillNow(from + 2*size)
		if len(window) < from+2*size {
			s.resume = in.Offset() + int64(size)
			return
		}
		next := &section{text: window[from:], offset: s.offset, at: s.at, last: step[len(step)-1]}
		cut := size + next.cut(next.text[size:])
		next.end = s.offset + int64(cut)
		next.task = s.pool.Go(func(int) { next.read(fork, state) })
		s.queue, s.offset, s.at = append(s.queue, next), next.end, s.at.After(next.text[:cut])
	}
}

// cut returns the next place where a step may start, or 0.
func (s *section) cut(rest []byte) int { return bytes.IndexByte(rest, s.last) + 1 }

// read tries one place after another, until a few good records follow. Those are not
// kept: they give the fork what the reader will know of the records just before.
func (s *section) read(fork *read.Fork, model *read.State) {
	const mostTries, warmUp = 256, 2
	rest, offset, at := s.text, s.offset, s.at
	for try := 0; try < mostTries && offset < s.end && !s.isDropped.Load(); try++ {
		r := fork.Read(text.PartOf(rest, offset, at))
		good := 0
		isBad := func(e plan.Event) bool {
			if e.Record != nil {
				good++
			}
			return e.Record != nil && e.Record.Err != nil || e.Unread != nil
		}
		if entry := s.readUntil(r, func() bool { return good >= warmUp }, isBad); entry != nil && entry.Resembles(model) {
			s.entry, s.before = entry, r.Records()
			s.readRest(r)
			return
		}
		n := s.cut(rest)
		if n == 0 || r.Input().Err() != nil {
			return
		}
		rest, offset, at = rest[n:], offset+int64(n), at.After(rest[:n])
	}
}

func (s *section) readRest(r *read.Reader) {
	s.events = make([]plan.Event, 0, sectionRecords)
	isDone := func() bool { return r.Input().Offset() >= s.end || len(s.events) > mostEvents }
	exit := s.readUntil(r, isDone, func(e plan.Event) bool {
		s.events = append(s.events, e)
		return len(s.events) > 2*mostEvents
	})
	if exit != nil && exit.IsWithinSame(s.entry) {
		s.exit, s.records = exit, r.Records()-s.before
	}
}

// readUntil returns the fork's first state once it is done. That is nil if an event
// is refused, or if the fork has looked past the text that it has.
func (s *section) readUntil(r *read.Reader, isDone func() bool, refuses func(plan.Event) bool) *read.State {
	for !s.isDropped.Load() && r.Advance() == nil && r.Input().Err() == nil {
		for event, ok := r.Next(); ok; event, ok = r.Next() {
			if refuses(event) {
				return nil
			}
		}
		if isDone() {
			if state, ok := r.State(); ok {
				return state
			}
		}
	}
	return nil
}

// close drops the sections that were sent.
func (s *sections) close() {
	for _, section := range s.queue {
		section.isDropped.Store(true)
	}
	s.queue, s.offset = nil, 0
}
