package logs

import (
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/rules"
)

// likeliestPuzzle returns the field that is likeliest to be a record's puzzle. It may be empty.
func (r *record) likeliestPuzzle() (best field) {
	bestRank := 0
	for _, f := range r.fields {
		rank := r.rankAsPuzzle(f)
		if rank == 0 {
			continue
		} else if bestRank == 0 {
			best, bestRank = f, rank
		}
		// A board under no name that has all the givens of another is an attempt at that.
		switch a, b := r.Board(best.value), r.Board(f.value); {
		case f.kind == unknown && cells.Extends(b, a):
		case rank > bestRank, rank == bestRank && f.meaning.Rank < best.meaning.Rank && f.meaning.IsBoard(),
			best.kind == unknown && cells.Extends(a, b):
			best, bestRank = f, rank
		}
	}
	return best
}

func (r *record) rankAsPuzzle(f field) int {
	isNamed := f.kind == question
	switch {
	case f.meaning.Rank == names.Flagged:
		return 1
	case r.set.puzzleFlag.given != "", f.inList, f.rules.Field != rules.None, !isNamed && (f.kind != unknown || r.mode == Responses):
		return 0
	}
	switch b := r.Board(f.value); {
	case b.Present() && f.meaning.Certain, isNamed && b.IsPuzzle() && !b.Embedded:
		return 6
	case b.IsPuzzle() && !b.Embedded && r.Finder.IsSure(b):
		return 5
	case isNamed && b.Present() && (b.Err != nil || b.IsPuzzle()):
		return 4
	case b.IsPuzzle() && r.Finder.IsSure(b):
		return 3
	case isNamed && f.meaning.Certain:
		return 2
	case isNamed && r.mode == Whole:
		return 1
	}
	return 0
}

// chooseID returns the column that names the records, or nil.
func (s *set) chooseID(r *record) (best *column) {
	order := func(c *column) []int {
		if c.name == "custom_id" { // what a batch is joined on; other ids are the service's own
			return nil
		}
		return []int{len(c.path) - len(c.name), c.meaning.Rank}
	}
	for _, f := range r.fields {
		isID := f.kind == id && !f.inList && (f.meaning.Certain || !r.Board(f.value).Present())
		if isID && (best == nil || slices.Compare(order(f.column), order(best)) < 0) {
			best = f.column
		}
	}
	// A table's first column, if it has no name, is an index.
	if best == nil && r.Header != nil && len(r.fields) > 1 && r.fields[0].name == "1" && !r.Board(r.fields[0].value).Present() {
		return r.fields[0].column
	}
	return best
}
