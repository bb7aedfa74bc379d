package sudoku

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"example.com/sudoku/internal/engine/solver"
)

// ErrBudget reports a search that used up the budget set by [WithBudget].
var ErrBudget = errors.New("search ran out of budget")

type budgetKey struct{}

// WithBudget returns a context in which each call that searches may take about
// the given number of steps, and then fails with [ErrBudget]. Unlike a deadline,
// a budget gives the same result on every machine and under any load. [CountEach]
// and [SolveEach] allow that many steps to each board.
//
// An ordinary 9x9 puzzle takes tens of steps. The command's default, 50 million,
// lasts some seconds. A budget of 0 or less means none.
func WithBudget(ctx context.Context, steps int64) context.Context {
	return context.WithValue(cmp.Or(ctx, context.Background()), budgetKey{}, steps)
}

// A search is what one call gives to the solver.
type search struct {
	solver.Solver
	ctx    context.Context
	budget int64
	layout solver.Layout
	found  []solver.Result // for a batch
}

// searches saves each call the allocation of a solver's scratch space.
var searches = sync.Pool{New: func() any { return new(search) }}

func newSearch(ctx context.Context, r Rules, shape Shape) (*search, error) {
	if err := r.Fit(shape); err != nil {
		return nil, err
	}
	s := searches.Get().(*search)
	s.ctx, s.layout = cmp.Or(ctx, context.Background()), solver.Shape(shape).With(solver.Rules(r))
	s.budget, _ = s.ctx.Value(budgetKey{}).(int64)
	return s, nil
}

// release ends the use of a search, and of the solutions that it found.
func (s *search) release() {
	s.ctx = nil
	searches.Put(s)
}

// whyStopped is the error of a search that did not finish.
func (s *search) whyStopped() error { return cmp.Or(s.ctx.Err(), ErrBudget) }
