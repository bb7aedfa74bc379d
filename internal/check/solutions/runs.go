package solutions

import (
	"bytes"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/fastpath"
)

// PassRun reports whether a run can be judged as it is. If not, add its records.
func (b *Book) PassRun(origin *judge.Origin, run *fastpath.Run) bool {
	if b == nil || run.Unanswered() == 0 {
		return b == nil || len(b.held) == 0
	}
	b.enter(origin)
	run.Fill(0, &b.scratch)
	isNamed := b.isNamedPart || b.scratch.IsSolution
	switch {
	case len(b.held) > 0:
		return false
	case b.isMixed() && !isNamed:
		b.puzzles.hasForgotten = true
		return true
	case run.Puzzles.AllFull && !isNamed && b.wasSolution && b.puzzles.isEmpty():
		// They are not packed, since a finding may need the places of their cells.
		for n := 0; n < run.Len() && b.wantsGrids() && !b.grids.isCut(); n++ {
			run.Fill(n, &b.scratch)
			b.grids.add(entryOf(&b.scratch, origin))
		}
		return true
	case run.Puzzles.AllFull:
		return b.puzzles.isEmpty() && isNamed && b.solutions.hasForgotten
	case !run.Puzzles.NoneFull, isNamed, b.wasSolution, !b.solutions.isEmpty(), !b.grids.isEmpty():
		return false
	}
	if run.IsMixed { // its records wait one by one, as long as there is room
		return b.puzzles.isCut()
	}
	b.puzzles.addRun(run, origin)
	return true
}

// Alternates reports whether solutions have been standing straight after their puzzles.
func (b *Book) Alternates() bool {
	return b != nil && b.lead > 1 && len(b.held) == 0 && b.wasJustAfter && b.solutions.isEmpty() && b.grids.isEmpty()
}

// PassPairs takes the first records of a run that are each a puzzle and then its right solution,
// and returns their number. They need no more judging.
func (b *Book) PassPairs(origin *judge.Origin, run *fastpath.Run) int {
	if b.enter(origin); !b.Alternates() || !b.wasSolution || b.isNamedPart || b.isMixed() || b.puzzles.count == MaxWaiting {
		return 0
	}
	first := run.Record(0)
	size := first.Puzzle.Grid.Size()
	if first.InCode || first.IsSolution {
		return 0
	}
	n := run.LeadingPairs(size, size/2+1)
	for i := 0; i < n && !b.isRenumbered && first.Label != ""; i += 2 {
		if !bytes.Equal(run.AppendLabel(nil, i), run.AppendLabel(nil, i+1)) {
			n = i
		}
	}
	if b.lead, b.fits = b.lead+n/2, b.fits+n/2; n > 0 {
		b.turnPage()
	}
	return n
}
