package fastpath

import (
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/text"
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
	*Options
	reader *read.Reader

	queue []*section
	ready []Item // of the last one that was entered

	// Where the next section starts.
	offset int64
	at     text.Position

	// Where the reader was when the last was sent.
	sentOffset  int64
	sentRecords int

	misses int   // sections in a row that were of no use
	resume int64 // the offset from which to try again
}

// next returns an item of the section that was last entered.
func (s *sections) next() (item Item, ok bool) {
	if ok = len(s.ready) > 0; ok {
		item, s.ready[0], s.ready = s.ready[0], Item{}, s.ready[1:]
	}
	return item, ok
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
	if !s.isBusy() || offset < s.queue[0].offset || !s.Pool.Wait(s.queue[0].task) {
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
	first.renumber(s.reader.Records())
	s.send(until)
	s.queue[0], s.queue, s.ready, s.misses = nil, s.queue[1:], first.items, 0
	s.reader.SkipTo(first.exit, first.records)
}

// send fills the queue, as far as the text has arrived.
func (s *sections) send(until int64) {
	in := s.reader.Input()
	step, records := in.Marked(), s.reader.Records()-s.sentRecords
	if len(step) == 0 || records <= s.SectionRecords/32 || max(s.offset, in.Offset()) >= until {
		return
	}
	state, ok := s.reader.State()
	if !ok {
		return
	}
	size := int(min(longestSection, (state.Offset-s.sentOffset)*int64(s.SectionRecords)/int64(records)))
	if s.sentOffset, s.sentRecords = state.Offset, s.reader.Records(); !s.isBusy() {
		s.offset, s.at = state.Offset, state.At
	}
	for fork := s.reader.Fork(state); len(s.queue) <= min(mostAhead, 2*s.Pool.Size()) && s.offset < until; {
		from := int(s.offset - in.Offset())
		window := in.FillNow(from + 2*size)
		if len(window) < from+2*size {
			s.resume = in.Offset() + int64(size)
			return
		}
		next := &section{Options: s.Options, text: window[from:], offset: s.offset, at: s.at, last: step[len(step)-1]}
		cut := size + next.cut(next.text[size:])
		next.end = s.offset + int64(cut)
		next.task = s.Pool.Go(func(int) { next.read(fork, state) })
		s.queue, s.offset, s.at = append(s.queue, next), next.end, s.at.After(next.text[:cut])
	}
}

// close drops the sections that were sent.
func (s *sections) close() {
	for _, section := range s.queue {
		section.isDropped.Store(true)
	}
	s.queue, s.offset = nil, 0
}
