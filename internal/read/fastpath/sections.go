package fastpath

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/text"
)

// These bound the memory of the sections that are read ahead.
const (
	sectionRecords = 512
	mostEvents     = 8 * sectionRecords
	longestSection = 128 << 10
)

// fewestRecords is the least that a section is worth, or the time goes into finding the first.
const fewestRecords = 16

// sections runs the careful reader on all workers, for rows that have no layout. A fork of it
// guesses where a record starts in a later section, and reads on. Its events count only if the
// reader arrives there in the very same state, so a wrong guess costs nothing but time.
type sections struct {
	*chunks
	reader *read.Reader

	sent  []*section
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
func (s *sections) isBusy() bool { return len(s.sent) > 0 }

// step is called between the reader's steps. It sends off sections that start before an
// offset, and moves the reader past one that it has come to.
func (s *sections) step(until int64) {
	offset := s.reader.Input().Offset()
	if !s.isBusy() && offset >= s.resume && s.canSizeSections() {
		if state, ok := s.reader.State(); ok {
			s.send(state, until)
		}
	}
	if !s.isBusy() || offset < s.sent[0].offset || !s.Pool.Wait(s.sent[0].task) {
		return
	}
	first := s.sent[0]
	if first.exit != nil && offset < first.entry.Offset {
		return
	}
	state, ok := s.reader.State()
	if !ok || first.exit == nil || !state.Equal(first.entry) {
		// The others were forked from the same state, which may be out of date.
		s.drop()
		s.misses = min(s.misses+1, 10)
		s.resume = offset + (first.end-first.offset)<<s.misses/2
		return
	}
	first.renumber(s.reader.Records())
	if s.canSizeSections() {
		s.send(state, until)
	}
	s.sent[0], s.sent, s.ready, s.misses = nil, s.sent[1:], first.items, 0
	s.reader.SkipTo(first.exit, first.records)
	s.skipTo(first.exit.Offset)
}

// canSizeSections reports whether the reader has shown how its steps end, and how wide its records are.
func (s *sections) canSizeSections() bool {
	return len(s.reader.Input().Marked()) > 0 && s.reader.Records()-s.sentRecords > s.SectionRecords/fewestRecords
}

// send forks the reader, in its present state, for as much text as has arrived and keeps the workers busy.
func (s *sections) send(state *read.State, until int64) {
	in := s.reader.Input()
	step, records := in.Marked(), s.reader.Records()-s.sentRecords
	width, last := int((state.Offset-s.sentOffset)/int64(records))+1, step[len(step)-1]
	size := min(longestSection, width*s.SectionRecords) * 4 / max(4, s.ahead()) // more workers take shorter ones
	margin := 2*overlap + fewestRecords*width
	s.sentOffset, s.sentRecords, s.resume = state.Offset, s.reader.Records(), state.Offset+int64(size)
	if width > longestSection/fewestRecords || size < width {
		return
	}
	if !s.isBusy() {
		windowEnd := state.Offset + int64(len(in.Window()))
		rest := s.peek(windowEnd, margin)
		cut := bytes.IndexByte(rest, last) + 1
		s.offset, s.at = windowEnd+int64(cut), state.At.After(slices.Concat(in.Window(), rest[:cut]))
	}
	for fork := s.reader.Fork(state); len(s.sent) <= s.ahead() && s.offset < until; {
		next := &section{Options: &s.Options, text: bytes.Clone(s.peek(s.offset, size+margin)), offset: s.offset, at: s.at, last: last}
		if next.text == nil {
			return
		}
		cut := size + next.cut(next.text[size:size+margin/2])
		next.end = s.offset + int64(cut)
		next.task = s.Pool.Go(func(int) { next.read(fork) })
		s.sent, s.offset, s.at = append(s.sent, next), next.end, s.at.After(next.text[:cut])
	}
}

// drop gives up the sections that were sent.
func (s *sections) drop() {
	for _, section := range s.sent {
		section.isDropped.Store(true)
	}
	s.sent = nil
}
