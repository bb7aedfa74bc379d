package fastpath

import (
	"slices"

	"example.com/sudoku/internal/read"
)

// mostModels bounds the ways in which the records of a family are written.
const mostModels = 64

// A family is the layouts that the rows of one pattern have had, as when a key is
// optional or a field is quoted only where it must be. Families are immutable.
type family struct {
	layouts     []*layout
	models      []*model
	firstModels []uint8 // of each layout

	// isMixed says that its records differ in more than their text: in their boards'
	// kind, in having an answer, or in their lines. They can only be counted together.
	isMixed bool

	hasAnswers, isGathered, onlyPasses, hasKinds bool // some record is so, or of another kind
	notesFullness                                bool
}

func familyOf(notesFullness bool, layouts ...*layout) *family {
	f := &family{layouts: layouts, notesFullness: notesFullness}
	for _, l := range layouts {
		f.firstModels, f.models = append(f.firstModels, uint8(len(f.models))), append(f.models, l.models...)
		f.isGathered, f.onlyPasses = f.isGathered || !l.isInPlace, f.onlyPasses || l.onlyPasses
	}
	for _, m := range f.models {
		f.isMixed, f.hasAnswers = f.isMixed || !m.isLike(f.models[0]), f.hasAnswers || m.record.HasAnswer
		f.hasKinds = f.hasKinds || m.kind.Kind != f.models[0].kind.Kind || m.regions != nil
	}
	return f
}

// with returns the family with one more layout, or nil if that cannot join it. The family may be nil.
func (f *family) with(l *layout, mayMix bool) *family {
	if f == nil || len(f.models) >= mostModels {
		return nil
	}
	first, m := f.models[0], l.models[0]
	if l.pattern != first.pattern || l.last != first.last || l.newline != first.newline || l.standsAlone || first.standsAlone ||
		(l.lines == 0) != (first.lines == 0) || m.record.Format != first.record.Format || m.record.IsSolution != first.record.IsSolution ||
		!mayMix && !m.isLike(first) {
		return nil
	}
	return familyOf(f.notesFullness, append(slices.Clip(f.layouts), l)...)
}

// isLike reports whether a run that is not mixed could have records of both models.
func (m *model) isLike(other *model) bool {
	a, b := &m.record, &other.record
	return len(m.models) == 1 && m.regions == nil && m.kind.Kind == other.kind.Kind && a.Puzzle.Alphabet() == b.Puzzle.Alphabet() &&
		a.HasAnswer == b.HasAnswer && m.lines == other.lines && m.skipped == other.skipped &&
		m.startLine == other.startLine && a.Extent.Len() == b.Extent.Len() && a.Extent.From-a.Start.Line == b.Extent.From-b.Start.Line
}

// has reports whether a step is written in one of the layouts. The family may be nil.
func (f *family) has(step *read.Step, room *[]byte) bool {
	return f != nil && slices.ContainsFunc(f.layouts, func(l *layout) bool {
		return l.pattern == step.Pattern && l.skipped == step.Skipped && l.matches(step.Text, room)
	})
}

// grewFrom reports whether what was found with another family is right for this one too.
func (f *family) grewFrom(older *family) bool {
	return older != nil && older.layouts[0] == f.layouts[0]
}
