package judge

import (
	"context"
	"errors"
	"slices"
	"sort"
	"sync"

	"example.com/sudoku"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/engine/symmetry"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// Repeats remembers the boards of a run, to find those that repeat another.
type Repeats struct {
	index *match.Index
	mode  match.Mode
	use   match.Use

	origins []*Origin
	matches []match.Match
	row     openRow

	// Refusals are the kinds of board that could not be matched as asked, each
	// with the first such, since the caller last emptied it.
	Refusals []Refusal
	refused  map[string]bool

	mu      sync.Mutex
	classes map[class]int
}

// An openRow is the last records that pass or fail together: those on the same lines, and a
// puzzle with the solution just below it.
type openRow struct {
	origin *Origin
	span   text.Span
	boards []match.Handle
	failed bool
}

// A Refusal is a board for which a match may be missed.
type Refusal struct {
	Location
	Reason string
}

// Boards of different classes never match.
type class struct {
	rules     sudoku.Rules
	undecided string
}

// NewRepeats returns an empty memory. Unless amongThemselves is set, boards are
// only compared with the references.
func NewRepeats(mode match.Mode, amongThemselves bool, budget int64) *Repeats {
	r := &Repeats{index: match.NewIndex(mode, budget), mode: mode, use: match.LookUp, classes: map[class]int{{}: 0}, refused: map[string]bool{}}
	if amongThemselves {
		r.use = match.LookUpAndAdd
	}
	return r
}

// Close gives the memory back.
func (r *Repeats) Close() { r.index.Close() }

func (r *Repeats) isCostly() bool { return r.mode != match.Exact }

func (r *Repeats) classOf(c class) int {
	if c == (class{}) {
		return 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, ok := r.classes[c]; !ok {
		r.classes[c] = len(r.classes)
	}
	return r.classes[c]
}

// makeKeys gives every whole board of a batch a key.
func (j *Judge) makeKeys(ctx context.Context, b *Batch) {
	const atOnce = 256 // so that the digits stay in the cache
	if j.keyer == nil {
		j.keyer, j.unpacked = j.Repeats.index.NewKeyer(), make([]byte, 0, atOnce*cells.ClassicCells+cells.MaxCells)
	}
	if b.keys.Reset(j.Repeats.use); j.Task == Remembering {
		b.keys.Reset(match.AddReference)
	}
	flush := func() {
		_ = j.keyer.Append(ctx, &b.keys, j.keyed) // a batch is dropped once the context has ended
		j.keyed, j.unpacked = j.keyed[:0], j.unpacked[:0]
	}
	keys, results := 0, 0
	add := func(shape sudoku.Shape, class int) []byte {
		if len(j.unpacked) >= atOnce*cells.ClassicCells {
			flush()
		}
		from := len(j.unpacked)
		j.unpacked = j.unpacked[:from+shape.Size()*shape.Size()]
		j.keyed, keys = append(j.keyed, match.Board{Shape: symmetry.Shape(shape), Rules: class, Digits: j.unpacked[from:]}), keys+1
		return j.unpacked[from:]
	}
	for i := range b.items {
		it := &b.items[i]
		it.firstKey = keys
		if r := it.record; r != nil && r.Err == nil {
			r.Puzzle.Grid.AppendDigits(add(r.Puzzle.Grid.Shape(), j.Repeats.classOf(class{r.Rules, r.Undecided}))[:0])
		} else if it.run != nil {
			kind := it.run.Kind()
			for n, class := 0, j.Repeats.classOf(class{rules: kind.Rules}); n < it.run.Len(); n++ {
				cells.DecodePlain(add(kind.Shape, class), it.run.Puzzles.At(n))
			}
		}
		for ; results < it.results; results++ {
			if r := &b.results[results]; r.Err == nil {
				r.key = it.firstKey + r.entry
			} else {
				r.key = -1
			}
		}
	}
	flush()
	for i := range b.results {
		if r := &b.results[i]; r.key >= 0 && r.Verdict != OK {
			b.keys.Fail(r.key)
		}
	}
}

// itemOf returns the item that has a key.
func (b *Batch) itemOf(key int) *item {
	return &b.items[sort.Search(len(b.items), func(i int) bool { return b.items[i].firstKey > key })-1]
}

func (it *item) locate(key int) Location {
	if it.run == nil {
		return Location{it.Origin, it.record.Start, it.record.Index}
	}
	return Location{it.Origin, it.run.Start(key - it.firstKey), it.run.Index + key - it.firstKey}
}

func (r *Repeats) matchesIn(b *Batch) []match.Match {
	if r == nil || len(b.items) == 0 {
		return nil
	}
	r.matches = r.matches[:0]
	results := 0
	for i := range b.items {
		it := &b.items[i]
		last := it.results - 1
		r.matchItem(b, it, last >= results && b.results[last].Verdict != OK && b.results[last].entry >= it.keys()-1)
		results = it.results
	}
	for _, gap := range b.keys.Gaps() {
		if errors.Is(gap.Err, match.ErrUndecided) {
			r.refuse(b.itemOf(gap.Board).locate(gap.Board), "the search for a solution to match used up its budget; raise --budget")
		} else {
			r.refuse(b.itemOf(gap.Board).locate(gap.Board), gap.Err.Error()+"; such boards were matched only exactly")
		}
	}
	if i := slices.IndexFunc(b.items, hasOtherRules); r.isCostly() && i >= 0 {
		r.refuse(b.items[i].locate(b.items[i].firstKey), "--match finds disguises only under the plain rules; boards with others were matched only exactly")
	}
	return r.matches
}

// matchItem adds an item's matches. Failed says that its last board has a finding.
func (r *Repeats) matchItem(b *Batch, it *item, failed bool) {
	if len(r.origins) == 0 || r.origins[len(r.origins)-1] != it.Origin {
		r.origins = append(r.origins, it.Origin)
	}
	before, end, record := len(r.matches), it.firstKey+it.keys(), it.record
	if record != nil && record.Err == nil {
		end++
	}
	r.matches = r.index.Match(r.matches, &b.keys, end, func(key int) match.Location {
		at := it.locate(key)
		return match.Location{Origin: len(r.origins) - 1, Line: at.Start.Line, Column: at.Start.Column, Index: at.Index}
	})
	if record == nil {
		failed = failed || len(r.matches) > before && r.matches[len(r.matches)-1].Board == end-1
		r.row = openRow{origin: it.Origin, boards: append(r.row.boards[:0], r.index.Last()), failed: failed}
		return
	}
	if len(r.matches) > before && record.Partner == plan.JustBefore {
		if m := r.matches[before]; !m.Reference && m.First.Index == record.Index-1 && r.origins[m.First.Origin] == it.Origin {
			r.matches = r.matches[:before] // a solution does not repeat its own puzzle
		}
	}
	span := SpanOf(record)
	if it.Origin != r.row.origin || record.Partner != plan.JustBefore && (span.From == 0 || span.From >= r.row.span.To) {
		r.row = openRow{origin: it.Origin, boards: r.row.boards[:0]}
	}
	if r.row.span = span; record.Err == nil {
		r.row.boards = append(r.row.boards, r.index.Last())
	}
	if r.row.failed = r.row.failed || failed || len(r.matches) > before; r.row.failed {
		for _, board := range r.row.boards {
			r.index.Fail(board)
		}
		r.row.boards = r.row.boards[:0]
	}
}

// SpanOf returns the lines or the row that a record can be cut out with, or zero.
func SpanOf(r *plan.Record) text.Span {
	if r.Format == "parquet" {
		return text.Span{From: r.Start.Line, To: r.Start.Line + 1}
	}
	return r.Extent
}

func hasOtherRules(it item) bool {
	if it.run != nil {
		return it.run.Kind().Rules != sudoku.Rules{}
	}
	return it.record.Err == nil && (it.record.Rules != sudoku.Rules{} || it.record.Undecided != "")
}

func (r *Repeats) refuse(at Location, reason string) {
	if !r.refused[reason] {
		r.refused[reason], r.Refusals = true, append(r.Refusals, Refusal{at, reason})
	}
}

func (c *Config) markRepeat(b *Batch, result *Result, m match.Match) {
	first := Location{c.Repeats.origins[m.First.Origin], text.Position{Line: m.First.Line, Column: m.First.Column}, m.First.Index}
	result.add(Duplicate)
	if result.Match = (&Match{First: first, Reference: m.Reference, Mode: m.Mode}); m.Mode != match.Exact && !c.Unheard.Load() {
		result.Match.Mapping = c.Repeats.index.Mapping(&b.keys, m)
	}
}

// tellRepeat makes a result of a board that was counted as passing.
func (c *Config) tellRepeat(b *Batch, it *item, m match.Match, to Listener) error {
	if it.tally.Passed--; c.Unheard.Load() {
		if it.tally.Duplicates++; m.Reference {
			it.tally.Leaked++
		}
		return nil
	}
	r := &Result{Record: new(plan.Record), Origins: it.Origins}
	if it.run.Fill(m.Board-it.firstKey, r.Record); r.HasAnswer {
		it.tally.Answers--
	}
	c.markRepeat(b, r, m)
	return to.Result(r)
}
