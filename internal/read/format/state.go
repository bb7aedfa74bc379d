package format

// A Learner is a format that carries something over from one step to the next.
type Learner interface {
	Learnt() Lesson
	// Recall takes what the same format has learnt in any stream.
	Recall(Lesson)
}

// A Lesson is all that a format carries over. It shares no memory that changes.
type Lesson struct {
	Habits any

	// Within stands for the long value that the format is in, between two of its items.
	// Only a reader that has seen the start of that value can read its end.
	Within any
}

// A State is all that a stream carries over from one step to the next.
type State struct {
	last       string
	lastNumber []byte
	lastSize   int
	habits     []any

	Within []any // see Lesson
}

// State reports false if the stream is in the middle of something.
func (s *Stream) State() (state State, ok bool) {
	if len(s.held)+len(s.Items) > 0 || s.Err != nil || !s.In.CanJump() {
		return state, false
	}
	state, ok = State{last: s.Last, lastNumber: s.LastNumber, lastSize: s.Cells.Last}, s.Resume == nil
	for _, f := range s.Learners {
		lesson := f.Learnt()
		state.habits, state.Within, ok = append(state.habits, lesson.Habits), append(state.Within, lesson.Within), ok || lesson.Within != nil
	}
	return state, ok
}

// Restore has a stream go on as another of the same syntax would.
func (s *Stream) Restore(state State) {
	s.Last, s.LastNumber, s.Cells.Last = state.last, state.lastNumber, state.lastSize
	for i, f := range s.Learners {
		f.Recall(Lesson{state.habits[i], state.Within[i]})
	}
}
