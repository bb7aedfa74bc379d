package fastpath

import (
	"slices"
)

// mostLayouts bounds the ways in which the records of a family are written.
const mostLayouts = 64

// A family is the layouts that the records of one pattern have had, as when a key is
// optional or a field is quoted only where it must be. Families are immutable.
type family struct {
	layouts []*layout

	// isMixed says that its records differ in more than their text: in their boards'
	// kind, in having an answer, or in their lines. They can only be counted together.
	isMixed bool

	hasAnswers, isGathered bool // some layout is so
}

func familyOf(layouts ...*layout) *family {
	f := &family{layouts: layouts}
	for _, l := range layouts {
		f.isMixed = f.isMixed || !l.isLike(layouts[0])
		f.hasAnswers, f.isGathered = f.hasAnswers || l.model.HasAnswer, f.isGathered || l.isGathered()
	}
	return f
}

// with returns the family with one more layout, or nil if that cannot join it. The family may be nil.
func (f *family) with(l *layout, mayMix bool) *family {
	if f == nil || len(f.layouts) == mostLayouts {
		return nil
	}
	first := f.layouts[0]
	if l.pattern != first.pattern || l.last != first.last || l.standsAlone || first.standsAlone || (l.lines == 0) != (first.lines == 0) ||
		l.model.Format != first.model.Format || l.model.IsSolution != first.model.IsSolution || !mayMix && !l.isLike(first) {
		return nil
	}
	return familyOf(append(slices.Clip(f.layouts), l)...)
}

// isLike reports whether a run could have records of both layouts.
func (l *layout) isLike(other *layout) bool {
	a, b := &l.model, &other.model
	return l.kind.Kind == other.kind.Kind && a.HasAnswer == b.HasAnswer && l.lines == other.lines && l.skipped == other.skipped &&
		l.startLine == other.startLine && a.Extent.Len() == b.Extent.Len() && a.Extent.From-a.Start.Line == b.Extent.From-b.Start.Line
}

// has reports whether a step is written in one of the layouts. The family may be nil.
func (f *family) has(pattern any, skipped int, written []byte) bool {
	return f != nil && slices.ContainsFunc(f.layouts, func(l *layout) bool {
		return l.pattern == pattern && l.skipped == skipped && l.matches(written)
	})
}

// grewFrom reports whether what was found with another family is right for this one too.
func (f *family) grewFrom(older *family) bool {
	return older != nil && older.layouts[0] == f.layouts[0]
}
