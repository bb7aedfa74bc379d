package read

import (
	"bytes"
	"iter"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// OnIdle has a function called with previews whenever the source keeps the Reader
// waiting. What is read, and so every record, is the same with pauses and without.
//
// Responses are the exception: whoever sends one may be waiting for its grade, so their
// fields are chosen from the rows that have come, and the function gets those records.
func (r *Reader) OnIdle(show func(plan.Event)) {
	r.stream.In.OnIdle = func(paused bool) {
		if r.opts.Responses {
			if paused {
				r.Flush()
				for event, ok := r.Next(); ok; event, ok = r.Next() {
					show(event)
				}
			}
			return
		}
		if !paused && r.AwaitsSolution() {
			return
		}
		var items []row.Item
		if paused && r.canReread && r.stream.Last != format.Table {
			items = r.reread()
		}
		for _, preview := range r.Preview(items) {
			if preview.Err != nil && (!paused || r.isUnfinished(preview)) {
				return
			}
			show(plan.Event{Record: preview})
		}
	}
}

// isUnfinished reports whether a preview may be malformed only for want of the rest.
func (r *Reader) isUnfinished(preview *plan.Record) bool {
	if preview.Start.Before(r.step.Start) { // its answer may have begun
		return !preview.Err.Position.Before(r.step.Start)
	}
	return !preview.IsNearlyWhole() || preview.Format == format.Table
}

// reread returns what the text of the unfinished step gives, if it were all.
func (r *Reader) reread() []row.Item {
	in := r.stream.In
	pending := in.Marked()
	if pending = pending[:cap(pending)]; len(pending) > text.HeadSize {
		return nil
	}
	var all text.Input
	all.Reset(pending[:bytes.LastIndexAny(pending, "\r\n]},>")+1], r.step.Start)
	if last := bytes.LastIndexAny(pending, "\r\n"); !bytes.ContainsAny(pending[last+1:], "[{<\"") {
		all.Reset(pending[:last+1], r.step.Start)
	}
	s := r.newStream(&all, new(*r.Settings))
	s.Last, s.LastNumber, s.MayGoOn = r.stream.Last, r.stream.LastNumber, true
	chosen := r.syntax
	if chosen == nil {
		chosen, _ = chooseSyntax(&s, r.name)
	}
	for chosen(&s); s.Err == nil; {
		s.Step()
	}
	return s.Items
}

// A LiveReader is a Reader whose Read also returns previews. A read that has given
// one waits in a coroutine.
type LiveReader struct {
	reader *Reader
	yield  func(plan.Event, error) bool
	next   func() (plan.Event, error, bool)
	stop   func()
}

// NewLive returns a LiveReader.
func NewLive(r *Reader) *LiveReader {
	l := &LiveReader{reader: r}
	r.OnIdle(func(early plan.Event) {
		if !l.yield(early, nil) {
			panic(l) // or the step would go on to read the source
		}
	})
	return l
}

// Read is that of a Reader.
func (l *LiveReader) Read() (event plan.Event, err error) {
	if l.next == nil {
		l.next, l.stop = iter.Pull2(func(yield func(plan.Event, error) bool) {
			defer func() {
				if cause := recover(); cause != nil && cause != l {
					panic(cause)
				}
			}()
			l.yield = yield
			event, err := l.reader.Read()
			l.next = nil
			yield(event, err)
		})
	}
	if event, err, _ = l.next(); l.next == nil {
		l.Close()
	}
	return event, err
}

// Close ends a read that waits.
func (l *LiveReader) Close() {
	if l.stop != nil {
		l.stop()
	}
}
