package solutions

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
)

// MaxWaiting is how many boards are remembered for their partners.
const MaxWaiting = 1 << 14

const longestLabel = 128

// An entry is what is remembered of a record. A damaged one has no grid, and keeps its place.
type entry struct {
	cells.Board
	size        int // 0 if it is damaged
	origin      *judge.Origin
	index       int // of its record
	label, list string
	rules       sudoku.Rules
	isUndecided bool
	isPaired    bool
}

func entryOf(r *plan.Record, origin *judge.Origin) *entry {
	label := strings.Clone(r.Label[:min(len(r.Label), longestLabel)])
	e := &entry{Board: r.Puzzle, origin: origin, index: r.Index, label: label, list: r.Group, rules: r.Rules, isUndecided: r.Undecided != ""}
	if r.Err == nil {
		e.size = r.Puzzle.Grid.Size()
	}
	return e
}

func (e *entry) sharesName(other *entry) bool {
	return e.label == other.label && (e.label != "" || e.list != "" && e.list == other.list)
}

// follows reports whether a board comes straight after another, and under no heading.
func (e *entry) follows(other *entry) bool {
	return e.origin == other.origin && e.index == other.index+1 && !names.TitleOf(e.label).Plural
}

// A group is consecutive boards of one kind.
type group struct {
	entries  []*entry
	packed   []packedRun // that follow those
	size     int
	next     int // after the last that got its partner
	unpaired int
	isCut    bool           // more came than are remembered
	byLabel  map[string]int // -1 where several share one; made when it is first needed
	lists    map[string]int // where each starts; -1 as above
	lastList string
}

// A shelf holds the boards that wait for their partners.
type shelf struct {
	groups       []*group
	count        int
	hasForgotten bool
	isNewPart    bool

	adding  *group // nil after the page has turned
	current *group // of the last partner
	misses  int    // partners in a row that did not fit
}

func (s *shelf) isEmpty() bool { return len(s.groups) == 0 }

// isCut reports whether the boards that now come are past remembering.
func (s *shelf) isCut() bool { return s.adding != nil && s.adding.isCut }

// turnPage says that boards of another kind or place follow.
func (s *shelf) turnPage() {
	s.adding, s.current, s.misses = nil, nil, 0
}

// room makes room for up to n boards in the last group, at the cost of the oldest.
func (s *shelf) room(n int) int {
	if s.adding == nil {
		s.adding = new(group)
		s.groups = append(s.groups, s.adding)
	}
	for s.count+n > MaxWaiting && len(s.groups) > 1 {
		s.drop(s.groups[0])
		s.hasForgotten = true
	}
	if s.count+n > MaxWaiting {
		n, s.adding.isCut, s.hasForgotten = MaxWaiting-s.count, true, true
	}
	s.count, s.adding.size, s.adding.unpaired = s.count+n, s.adding.size+n, s.adding.unpaired+n
	return n
}

func (s *shelf) drop(g *group) {
	if i := slices.Index(s.groups, g); i == 0 {
		s.groups = s.groups[1:]
	} else {
		s.groups = slices.Delete(s.groups, i, i+1)
	}
	s.count -= g.size
}

// seek goes on at the start of a list, if only one has that name.
func (s *shelf) seek(list string) {
	if s.isEmpty() {
		return
	}
	g := cmp.Or(s.current, s.groups[len(s.groups)-1])
	if n, ok := g.lists[list]; ok && n >= 0 {
		g.next, s.current, s.misses = n, g, 0
	}
}

func (s *shelf) add(e *entry) {
	if s.room(1) == 0 {
		return
	}
	g := s.adding
	if e.list != "" && e.list != g.lastList {
		if g.lastList = e.list; g.lists == nil {
			g.lists = map[string]int{}
		}
		index(g.lists, e.list, g.size-1)
	}
	if len(g.packed) > 0 {
		g.packed[len(g.packed)-1].after = append(g.packed[len(g.packed)-1].after, e)
	} else {
		g.entries = append(g.entries, e)
	}
}

// A packedRun is puzzles as they are written, without their places, and the entries that came next. Most
// files have no solutions apart, so their entries are never made.
type packedRun struct {
	model  *entry
	signs  []byte
	labels []byte // each ends with a zero
	after  []*entry
}

func (s *shelf) addRun(run *fastpath.Run, origin *judge.Origin) {
	n := s.room(run.Len())
	if n == 0 {
		return
	}
	p := packedRun{model: entryOf(run.Record(0), origin), signs: make([]byte, 0, n*len(run.Puzzles.At(0)))}
	for i := range n {
		if p.signs = append(p.signs, run.Puzzles.At(i)...); p.model.label != "" {
			p.labels = run.AppendLabel(p.labels, i)
		}
		p.labels = append(p.labels, 0)
	}
	s.adding.packed = append(s.adding.packed, p)
}

func (g *group) unpack() {
	for _, p := range g.packed {
		for signs := range slices.Chunk(p.signs, p.model.size*p.model.size) {
			e := new(*p.model)
			e.Board = p.model.Like(signs, p.model.Start)
			p.model.index++
			label, rest, _ := bytes.Cut(p.labels, []byte{0})
			e.label, p.labels, g.entries = string(label[:min(len(label), longestLabel)]), rest, append(g.entries, e)
		}
		g.entries = append(g.entries, p.after...)
	}
	g.packed = nil
}

// partner returns the board that goes with one of the other kind: by its label, or
// else by order. Content tells in which group that is. It may be nil.
func (s *shelf) partner(own *entry, fit func(*entry) bool) (partner *entry, fits bool) {
	if s.isEmpty() {
		return nil, false
	}
	for _, g := range s.likelyGroups() {
		places := []int{g.placeOf(own, s.misses), g.placeOf(own, 0)}
		if last := len(g.entries) - 1; s.current == nil && last >= 0 && own.follows(g.entries[last]) {
			places = append(places, last)
		} else if g == s.current {
			places = places[:1]
		}
		for _, n := range places {
			if n < len(g.entries) && fit(g.entries[n]) {
				return s.take(g, n), true
			}
		}
	}
	if s.current == nil || s.current.unpaired == 0 && !s.current.isCut {
		s.current = s.groups[len(s.groups)-1]
	}
	n := s.current.placeOf(own, s.misses)
	s.misses++
	switch g := s.current; {
	case n >= len(g.entries), s.hasForgotten && !g.isCut && g.unpaired == g.size:
		return nil, false
	default:
		return g.entries[n], false
	}
}

// likelyGroups returns all for the first board of a part, and then only a few.
func (s *shelf) likelyGroups() []*group {
	const few = 8
	last := len(s.groups) - 1
	if s.isNewPart {
		s.isNewPart = false
		return append([]*group{s.groups[last]}, s.groups[:last]...)
	}
	likely := slices.Concat([]*group{s.current, s.groups[last]}, s.groups[:min(last, few)])
	if s.current == nil || s.current.unpaired == 0 {
		return likely[1:]
	}
	return likely
}

func (s *shelf) take(g *group, n int) *entry {
	e := g.entries[n]
	if !e.isPaired {
		e.isPaired, g.unpaired = true, g.unpaired-1
	}
	if g.next, s.current, s.misses = n+1, g, 0; g.unpaired == 0 {
		s.drop(g)
	} else if g.next == g.size && g.unpaired == g.size-1 && !g.isCut { // the others are still to come
		g.next = 0
	}
	return e
}

// placeOf returns where a board's partner is: under its label, or so many past the next.
func (g *group) placeOf(own *entry, past int) int {
	if g.unpack(); own.label == "" {
		return g.next + past
	}
	if g.byLabel == nil {
		g.indexLabels()
	}
	for _, key := range keysOf(own.label) {
		if n, ok := g.byLabel[key]; ok && n >= 0 {
			return n
		}
	}
	return g.next + past
}

// holds reports whether a grid solves any of the first puzzles of the group.
func (g *group) holds(solution *entry) bool {
	return slices.ContainsFunc(g.entries[:min(len(g.entries), sampleSize)], func(puzzle *entry) bool {
		return !puzzle.isPaired && keeps(solution, puzzle)
	})
}

func (g *group) indexLabels() {
	g.byLabel = map[string]int{}
	for n, e := range g.entries {
		for _, key := range keysOf(e.label) {
			index(g.byLabel, key, n)
		}
	}
}

func index(places map[string]int, key string, n int) {
	if _, isShared := places[key]; isShared {
		n = -1
	}
	places[key] = n
}

// keysOf returns a label, and its numbers, which "Puzzle 3" and "Answer 3" share.
func keysOf(label string) []string {
	if number := names.TitleOf(label).Number; number != "" {
		return []string{label, "\x00" + number}
	}
	return []string{label}
}
