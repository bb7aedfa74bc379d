package solver

import (
	"context"
	"slices"
)

// Enumerate calls visit with up to limit different solutions, for any limit of
// 1 or more. A solution is valid during its visit only. It reports whether the
// context ended first, or the budget, which covers the whole job.
func (s *Solver) Enumerate(ctx context.Context, layout Layout, digits []byte, limit int, budget int64, visit func(solution []byte)) (stopped bool) {
	work := newMeter(ctx, budget)
	result := s.solve(&work, layout, digits, min(limit, 2))
	if result.Stopped {
		return true
	}
	if result.Count == 2 && limit > 2 {
		// With digits or visit in a field, every caller's would move to the heap.
		e := enumeration{solver: s, work: work, layout: layout, givens: slices.Clone(digits), wanted: limit}
		return e.visitFrom(result.Solutions[0], 0, visit)
	}
	for _, solution := range result.Solutions[:result.Count] {
		visit(solution)
	}
	return false
}

type enumeration struct {
	solver *Solver
	work   meter
	layout Layout
	givens []byte
	wanted int
}

// visitFrom visits a solution and all that agree with it before the cell from.
// It splits those by the first cell where they differ from it and by their
// digit there, so none is met twice.
func (e *enumeration) visitFrom(solution []byte, from int, visit func(solution []byte)) (stopped bool) {
	board, table := slices.Clone(solution), e.layout.table()
	visit(solution)
	e.wanted--
	for cell := len(board) - 1; cell >= from; cell-- {
		if e.givens[cell] != 0 {
			continue
		}
		taken := board[cell]
		for digit := byte(1); int(digit) <= table.Size() && e.wanted > 0; digit++ {
			if digit == taken || sees(table, board, cell, digit) {
				continue
			}
			board[cell] = digit
			result := e.solver.solve(&e.work, e.layout, board, 1)
			if result.Stopped || result.Count > 0 && e.visitFrom(result.Solutions[0], cell+1, visit) {
				return true
			}
		}
		board[cell] = 0
	}
	return false
}
