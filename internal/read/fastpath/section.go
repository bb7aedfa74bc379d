package fastpath

import (
	"bytes"
	"sync/atomic"

	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/work"
)

// A section is a part of the text, with what a fork made of it.
type section struct {
	*Options
	text        []byte // goes on past its end
	offset, end int64
	at          text.Position
	last        byte // of a step
	task        *work.Task
	isDropped   atomic.Bool

	entry, exit *read.State // nil if the fork failed
	items       []Item
	passes      *passes
	before      int // the fork's count of records at the entry
	records     int
}

// cut returns the next place where a step may start, or 0.
func (s *section) cut(rest []byte) int { return bytes.IndexByte(rest, s.last) + 1 }

// read tries one place after another, until a few good records follow. Those are not
// kept: they give the fork what the reader will know of the records just before.
func (s *section) read(fork *read.Fork) {
	const mostTries, mostStrange, warmUp = 256, 8, 2
	strange := 0 // tries whose records were good, but of another kind
	rest, offset, at := s.text, s.offset, s.at
	for try := 0; try < mostTries && strange < mostStrange && offset < s.end && !s.isDropped.Load(); try++ {
		r := fork.Read(text.PartOf(rest, offset, at))
		good := 0
		isBad := func(e plan.Event) bool {
			if e.Record != nil {
				good++
			}
			return e.Record != nil && e.Record.Err != nil || e.Unread != nil
		}
		if entry := s.readUntil(r, func() bool { return good >= warmUp }, isBad); entry != nil && fork.Resembles(entry) {
			s.entry, s.before = entry, r.Records()
			s.readRest(r)
			return
		} else if entry != nil {
			strange++
		}
		n := s.cut(rest)
		if n == 0 || r.Input().Err() != nil {
			return
		}
		rest, offset, at = rest[n:], offset+int64(n), at.After(rest[:n])
	}
}

func (s *section) readRest(r *read.Reader) {
	events := 0
	s.passes = newPasses()
	defer s.passes.release()
	isDone := func() bool { return r.Input().Offset() >= s.end || events > mostEvents }
	exit := s.readUntil(r, isDone, func(e plan.Event) bool {
		if events++; s.add(e) {
			r.Reuse(e.Record)
		}
		return events > 2*mostEvents
	})
	if exit != nil && exit.IsWithinSame(s.entry) {
		s.exit, s.records = exit, r.Records()-s.before
	}
}

// add reports whether it has taken a copy of the event's record.
func (s *section) add(e plan.Event) (isCopied bool) {
	var run *Run
	if len(s.items) > 0 {
		run = s.items[len(s.items)-1].Run
	}
	switch {
	case e.Skipped != nil && run != nil && !s.EverySkip:
		run.Skipped += 1 + e.Skipped.Lines
	case e.Record != nil && s.MayMix && isPlainPass(e.Record):
		if run == nil {
			run = s.passes.newRun(e.Record.Index)
			run.retain()
			s.items = append(s.items, Item{Run: run})
		}
		s.passes.add(run, e.Record)
		return true
	default:
		s.items = append(s.items, Item{Event: e})
	}
	return false
}

// renumber has the records count on from so many.
func (s *section) renumber(before int) {
	for _, item := range s.items {
		if item.Record != nil {
			item.Record.Index += before - s.before
		} else if item.Run != nil {
			item.Run.Index += before - s.before
		}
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
		if r.Recycle(); isDone() {
			if state, ok := r.State(); ok {
				return state
			}
		}
	}
	return nil
}
