package plan

import (
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/walk"
)

// A set is like rows, which share a plan.
type set struct {
	key  setKey
	lead []string // the path to the puzzle in its objects, once one has shown that
	*schema
	plan   *Plan
	sample []*entry // while there is to be a new plan
	kept   int      // rows of it that are from the one before

	toldPlan       *Plan
	told           map[*column]bool // as unread
	missingAnswers int              // before the first one
}

type setKey struct {
	format, name string
	header       *row.Header
	isBare       bool
}

// setOf returns the set of a row. Data sets that were joined may each have their
// puzzles under another key, and are then sets of their own.
func (p *Planner) setOf(r *walk.Row) *set {
	const mostSets, mostColumns = 16, 4096 // where every row brings keys of its own
	key := setKey{r.Format, r.Set, r.Header, r.Set == "" && (r.IsScalar() || r.Kind == row.Cells)}
	latest := func(fits func(*set) bool) *set {
		for i, s := range slices.Backward(p.sets) {
			if s.key == key && len(s.columns) <= mostColumns && fits(s) {
				last := len(p.sets) - 1
				p.sets[i], p.sets[last] = p.sets[last], s
				return s
			}
		}
		return nil
	}
	var lead []string
	if r.Kind == row.Object && r.Header == nil && p.opts.PuzzleField == "" {
		if s := latest(func(s *set) bool { return s.hasLeadIn(&r.Value) }); s != nil {
			return s
		}
		lead = p.leadOf(&r.Value)
	}
	s := latest(func(s *set) bool { return lead == nil || s.lead == nil })
	if s == nil {
		s = &set{key: key, schema: newSchema(r, p.opts, &p.found)}
		p.sets = append(p.sets[max(0, len(p.sets)-mostSets):], s)
	}
	if s.lead == nil {
		s.lead = lead
	}
	return s
}

// leadOf returns the path to an object's first sure puzzle, or nil.
func (p *Planner) leadOf(object *row.Value) []string {
	for i := range object.Items {
		m := &object.Items[i]
		sense := names.Of(m.Name).Sense
		isPuzzle := func(b *cells.RawBoard) bool {
			return p.Finder.IsSure(b) && (sense == names.Puzzle || !b.IsNearlyFull())
		}
		if sense != names.Puzzle && sense != names.Unknown {
			continue
		}
		if m.Kind != row.Object || m.IsSequence() {
			if p.Any(m, isPuzzle) {
				return []string{m.Name}
			}
		} else if inner := p.leadOf(m); inner != nil {
			return append([]string{m.Name}, inner...)
		}
	}
	return nil
}

func (s *set) hasLeadIn(v *row.Value) bool {
	for _, name := range s.lead {
		v = v.Member(name)
	}
	return s.lead != nil && v != nil
}
