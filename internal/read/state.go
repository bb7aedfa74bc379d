package read

import (
	"reflect"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// A State is all that a Reader carries over from one step to the next. Readers
// in equal states give the same events for the text that follows.
type State struct {
	Offset int64
	At     text.Position

	stream  format.State
	planner plan.State
	columns int
}

// mostColumns keeps a State small where rows bring keys of their own.
const mostColumns = 1024

// State reports false if the Reader is in the middle of something, or has events to give.
func (r *Reader) State() (_ *State, ok bool) {
	if r.err != nil || r.syntax == nil || !r.IsIdle() || r.Columns() > mostColumns {
		return nil, false
	}
	stream, ok := r.stream.State()
	if !ok {
		return nil, false
	}
	return &State{r.stream.In.Offset(), r.stream.In.At(), stream, r.Planner.State(), r.Columns()}, true
}

// Equal reports whether two states are the same, and at the same place.
func (s *State) Equal(other *State) bool { return reflect.DeepEqual(s, other) }

// IsWithinSame reports whether two states are between the items of one long value, or of none.
func (s *State) IsWithinSame(other *State) bool {
	return reflect.DeepEqual(s.stream.Within, other.stream.Within)
}

// A Fork reads later parts of a Reader's text, on any goroutine.
type Fork struct {
	model Reader
	state *State
}

// Fork takes the Reader's State.
func (r *Reader) Fork(state *State) *Fork {
	return &Fork{Reader{Planner: r.Planner.Fork(), opts: r.opts, syntax: r.syntax, isDocument: r.isDocument}, state}
}

// Resembles reports whether nothing between the fork and a state has looked like another kind of text.
func (f *Fork) Resembles(later *State) bool {
	return later.IsWithinSame(f.state) && later.columns == f.state.columns
}

// Read returns a Reader that takes a part of the text as if that came straight after the fork.
func (f *Fork) Read(part *text.Input) *Reader {
	r := new(f.model)
	r.Planner = r.Planner.Fork()
	r.stream = r.newStream(part, r.Settings)
	r.syntax(&r.stream)
	r.stream.Restore(f.state.stream)
	r.Restore(f.state.planner, 0)
	return r
}

// Recycle has a fork use the memory of its rows again, if it is done with them. A format
// that holds such memory from one step to the next must have called Lease.Keep.
func (r *Reader) Recycle() {
	if r.IsIdle() {
		r.Planner.Recycle()
	}
}

// SkipTo moves the Reader to where a fork has come from its present State, past some
// records. The two must be within the same value. The source must go on from there.
func (r *Reader) SkipTo(state *State, records int) {
	in := r.stream.In
	in.Jump(int(state.Offset-in.Offset()), state.At)
	r.stream.Restore(state.stream)
	r.Restore(state.planner, records)
	r.step = Step{}
}
