package code

import (
	"maps"
	"slices"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A program is a format.Learner wherever it holds no value.
type program struct{ *reader }

type habits struct {
	frames []frame
	held   int
	last   tokenKind
	set    string
	groups map[string]bool
}

func (p program) Learnt() format.Lesson {
	holdsValue := func(f frame) bool { return !f.isBlock || len(f.items)+len(f.parts) > 0 || f.joins }
	if !p.state().isIdle || slices.ContainsFunc(p.frames, holdsValue) {
		return format.Lesson{}
	}
	h := habits{slices.Clone(p.frames), p.held, p.last, p.set, maps.Clone(p.groups)}
	for i := range h.frames {
		f := &h.frames[i]
		f.items, f.parts, f.joined = nil, nil, row.Spliced{}
	}
	return format.Lesson{Habits: h, Within: true} // its frames are all there is to know
}

func (p program) Recall(l format.Lesson) {
	h := l.Habits.(habits)
	p.frames, p.held, p.last, p.set, p.groups = slices.Clone(h.frames), h.held, h.last, h.set, maps.Clone(h.groups)
	p.keyAt = text.Position{}
}
