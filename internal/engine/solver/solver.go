// Package solver decides whether a board can be finished, and finds the
// evidence: its solutions, or the filled cells to blame.
//
// There are three searches. The lockstep search (lockstep.go) runs 32 plain
// 9x9 boards side by side, one a vector lane. The bitboard search (bitboard.go)
// takes a 9x9 board with any other table of units. The learning search
// (learner.go) remembers the cause of every dead end; it takes the other shapes,
// and the few 9x9 boards on which backtracking loses its way.
//
// Work is counted in steps, so that a budget gives the same result on every
// machine. In the first two searches a step is one round of deductions over a
// board. In the learning search it is one candidate placed or ruled out, one
// learnt clause visited, or a like share of choosing a guess.
package solver

import "context"

// DefaultBudget is the number of steps a board may take unless told otherwise.
// It lasts some seconds, and is over a hundred times what minimal 16x16 puzzles take.
const DefaultBudget int64 = 50_000_000

// lockstepRounds is how long a 9x9 board stays in the lockstep search before the
// learning search starts over on it. Very hard puzzles need under half as many.
const lockstepRounds = 1 << 12

// bitboardRounds is the same for the bitboard search.
const bitboardRounds = 1 << 15

// QuickBudget is the largest budget that keeps a plain 9x9 board to the lockstep
// search. What is decided within it is decided alike within any larger one.
const QuickBudget int64 = lockstepRounds

// A Solver is reusable scratch space for one goroutine. The zero value is ready.
type Solver struct {
	lockstep lockstep
	bitboard bitboard
	learner  learner
	single   struct { // the batch of one that Solve makes
		board  [1][81]byte
		result [1]Result
	}
	trials struct { // the batch that a Survey makes
		boards  [][81]byte
		results []Result
	}
	solutions []byte // backs the Solutions of the latest results
}

// A Result is what a search found. It depends only on the board, the limit and
// the budget, unless the context ends.
type Result struct {
	// Count is the number of solutions found, up to the limit.
	Count int
	// Solutions holds them as raw digits, row by row, until the Solver's next call.
	Solutions [2][]byte
	// Stopped says that the budget or the context ended before the limit was
	// reached or the search exhausted.
	Stopped bool
}

// Solve looks for up to limit solutions, where limit is 1 or 2. Digits are raw,
// row by row, with 0 for a blank. A board with a conflict has no solution.
// A budget of 0 or less means no budget.
func (s *Solver) Solve(ctx context.Context, layout Layout, digits []byte, limit int, budget int64) Result {
	work := newMeter(ctx, budget)
	return s.solve(&work, layout, digits, limit)
}

// SolveEach is Solve for many plain 9x9 boards, each with a budget of its own.
// Results must be at least as long as boards.
func (s *Solver) SolveEach(ctx context.Context, boards [][81]byte, limit int, budget int64, results []Result) {
	work := newMeter(ctx, budget)
	s.solveClassic(&work, boards, limit, results)
}

func (s *Solver) solve(work *meter, layout Layout, digits []byte, limit int) Result {
	if work.left() <= 0 {
		return Result{Stopped: true}
	}
	table := layout.table()
	if isClassic(table) {
		s.single.board[0] = [81]byte(digits)
		s.solveClassic(work, s.single.board[:], limit, s.single.result[:])
		return s.single.result[0]
	}
	s.solutions = resized(s.solutions, 2*len(digits))
	if table.Size() == 9 && table.Rules != (Rules{}) {
		trial := newMeter(work.ctx, min(work.left(), bitboardRounds))
		result := s.bitboard.solve(&trial, table, digits, limit, s.solutions)
		if work.spent += trial.spent; !result.Stopped || work.ended() {
			return result
		}
	}
	return s.learner.solve(work, layout, digits, limit, s.solutions)
}

// solveClassic allows each board all that is left on the meter, and then
// charges the meter for them all.
func (s *Solver) solveClassic(work *meter, boards [][81]byte, limit int, results []Result) {
	s.solutions = resized(s.solutions, 2*81*len(boards))
	budget := work.left()
	work.spent += s.lockstep.run(work.ctx, batch{boards, results, s.solutions, limit, min(budget, lockstepRounds)})
	if budget <= lockstepRounds {
		return
	}
	for i := range boards {
		if results[i].Stopped && work.ctx.Err() == nil {
			rest := newMeter(work.ctx, budget-lockstepRounds)
			results[i] = s.learner.solve(&rest, classic().With(Rules{}), boards[i][:], limit, s.solutions[2*81*i:])
			work.spent += rest.spent
		}
	}
}

func (r *Result) reached(limit int) bool { return r.Count >= min(limit, len(r.Solutions)) }

// nextSolution counts one more solution and returns its part of room, which
// has space for two, for the caller to fill.
func (r *Result) nextSolution(room []byte, cells int) []byte {
	start := r.Count * cells
	solution := room[start : start+cells : start+cells]
	r.Solutions[r.Count] = solution
	r.Count++
	return solution
}

// resized returns a slice of length n and of any content, reusing s if it can.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
