package plan

import (
	"errors"
	"maps"
	"slices"

	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/read/walk"
)

// A State is all that a Planner carries over from one row to the next, but for its counts.
// It shares no memory that changes.
type State struct {
	memory
	pairing
	walker walk.State
	sets   []*set
	last   Record // only its puzzle
}

var errNeedsPlan = text.Errorf(errors.ErrUnsupported, text.Position{}, "a row needs a new plan")

// Fork returns a Planner with the same options and no rows, for another goroutine. It makes no
// plans, since their samples are shared, and ends with an error at a row that needs one.
func (p *Planner) Fork() *Planner {
	fork := New(p.Finder.Fork(), *p.opts)
	fork.index, fork.Wide, fork.isFork = p.index, p.Wide, true
	return fork
}

// IsIdle reports whether all rows have given their events, apart from a record that stays open.
func (p *Planner) IsIdle() bool {
	held := len(p.events) - p.next
	return p.log == nil && p.err == nil && len(p.items)+len(p.waiting) == 0 && p.net.IsEmpty() && (held == 0 || held == 1 && p.open != nil)
}

// State returns that of a Planner that IsIdle.
func (p *Planner) State() State {
	s := State{memory: p.memory, pairing: p.pairing, walker: p.walker.State, last: Record{Puzzle: p.lastRecord().Puzzle}}
	if s.open, s.sets = copyOfOpen(p.open, 0), copyOfSets(p.sets, nil); s.open == nil {
		s.openTitle, s.passed = names.Title{}, 0 // they no longer matter
	}
	return s
}

// Recycle has a fork that IsIdle use the memory of its rows again.
func (p *Planner) Recycle() {
	if p.entry, p.joined = nil, nil; p.open != nil {
		p.openBoard = *p.open.raw
		p.open.raw = &p.openBoard
	}
	p.Lease.Renew()
}

// Reuse gives back a record that Next has given, and that nobody keeps.
func (p *Planner) Reuse(r *Record) { p.spare = append(p.spare, r) }

func (p *Planner) newRecord() (r *Record) {
	if len(p.spare) == 0 {
		return new(Record)
	}
	r, p.spare = p.spare[len(p.spare)-1], p.spare[:len(p.spare)-1]
	return r
}

// Restore has a Planner that IsIdle go on as another would, which has read some more records.
func (p *Planner) Restore(s State, records int) {
	p.index += records
	p.memory, p.pairing, p.sets = s.memory, s.pairing, copyOfSets(s.sets, &p.found)
	p.walker.State = s.walker
	p.entry, p.joined, p.plan, p.records = nil, nil, nil, append(p.records[:0], s.last)
	p.open, p.events, p.next = copyOfOpen(s.open, p.index), nil, 0
	if p.open != nil {
		p.events = []Event{{Record: p.open}}
	}
}

// Columns returns how many all its sets have. A State takes as long to copy.
func (p *Planner) Columns() (n int) {
	for _, s := range p.sets {
		n += len(s.columns)
	}
	return n
}

func copyOfOpen(r *Record, index int) *Record {
	if r == nil {
		return nil
	}
	r = new(*r)
	r.Index, r.Prompt, r.raw = index, nil, new(*r.raw)
	return r
}

func copyOfSets(sets []*set, found *[3]bool) (copies []*set) {
	for _, s := range sets {
		s = new(*s)
		s.schema, s.told = new(*s.schema), maps.Clone(s.told)
		s.found, s.columns, s.byName, s.children = found, slices.Clip(s.columns), maps.Clone(s.byName), slices.Clone(s.children)
		for i := range s.children {
			s.children[i] = slices.Clip(s.children[i])
		}
		copies = append(copies, s)
	}
	return copies
}
