package solver

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// pollRounds is the number of rounds between looks at the context.
const pollRounds = 1 << 10

// A lockstep is a backtracking search of 32 boards of 9x9 at once. A round
// draws consequences in every lane together. Then each lane that needs it
// guesses, backtracks or takes the next board, on its own, so no board's search
// depends on another's. The last board of a batch gets the help of the idle lanes.
type lockstep struct {
	boards *laneBoards // allocated apart, which aligns it
	lanes  [laneCount]laneSearch
	busy   laneSet
	rounds int64
	batch
	waiting int // the first board of the batch not yet begun
}

// A batch is the work of one run.
type batch struct {
	puzzles   [][81]byte
	results   []Result
	room      []byte // two solutions a puzzle
	limit     int
	maxRounds int64 // for each puzzle
}

type laneSearch struct {
	puzzle  int
	began   int64      // the round count at that time
	untried []snapshot // the other side of each guess in force
}

// run searches a batch, and returns the number of rounds that took. A puzzle
// not decided within maxRounds, or before the context ends, is left Stopped.
func (l *lockstep) run(ctx context.Context, work batch) (rounds int64) {
	if l.boards == nil {
		l.boards = new(laneBoards)
	}
	l.batch, l.waiting, l.busy, l.rounds = work, 0, 0, 0
	for i := range work.puzzles {
		work.results[i] = Result{Stopped: true}
	}
	for lane := range min(laneCount, len(work.puzzles)) {
		l.takeNext(lane)
	}
	for l.busy != 0 && ctx.Err() == nil {
		for pause := min(l.rounds+pollRounds, l.dropOverdue()); l.busy != 0 && l.rounds < pause; {
			if l.busy&(l.busy-1) != 0 {
				l.step()
			} else {
				l.spread(bits.TrailingZeros32(l.busy))
			}
		}
	}
	l.batch = batch{}
	return l.rounds
}

func (l *lockstep) step() {
	o := round(l.boards, l.busy)
	l.rounds++
	dead := o.dead & l.busy
	solved := o.solved & l.busy &^ dead
	stalled := o.stalled & l.busy &^ (dead | solved)
	for ; stalled != 0; stalled &= stalled - 1 {
		l.guess(bits.TrailingZeros32(stalled))
	}
	for ; solved != 0; solved &= solved - 1 {
		if lane := bits.TrailingZeros32(solved); l.record(lane) || !l.backtrack(lane) {
			l.finish(lane)
		}
	}
	for ; dead != 0; dead &= dead - 1 {
		if lane := bits.TrailingZeros32(dead); !l.backtrack(lane) {
			l.finish(lane)
		}
	}
}

// dropOverdue gives up on the puzzles that have had their rounds, and returns
// the round count at which the next one may have.
func (l *lockstep) dropOverdue() (due int64) {
	due = math.MaxInt64
	for busy := l.busy; busy != 0; busy &= busy - 1 {
		lane := bits.TrailingZeros32(busy)
		if l.rounds-l.lanes[lane].began >= l.maxRounds {
			l.takeNext(lane)
		}
		due = min(due, l.lanes[lane].began+l.maxRounds)
	}
	return due
}

func (l *lockstep) takeNext(lane int) {
	if l.waiting == len(l.puzzles) {
		l.busy &^= 1 << lane
		return
	}
	search := &l.lanes[lane]
	search.puzzle, search.began, search.untried = l.waiting, l.rounds, search.untried[:0]
	l.boards.load(lane, &l.puzzles[l.waiting])
	l.busy |= 1 << lane
	l.waiting++
}

func (l *lockstep) guess(lane int) {
	search := &l.lanes[lane]
	depth := len(search.untried)
	search.untried = slices.Grow(search.untried, 1)[:depth+1]
	other := &search.untried[depth]
	cell := other.guessCell(fork(l.boards, lane, other))
	candidates := other[cell]
	other[cell] = candidates & (candidates - 1)
	*l.boards.cell(lane, cell) = candidates & -candidates
}

// record keeps a lane's solution, and reports whether its puzzle has enough.
func (l *lockstep) record(lane int) bool {
	puzzle := l.lanes[lane].puzzle
	result := &l.results[puzzle]
	l.boards.readSolution(lane, (*[81]byte)(result.nextSolution(l.room[2*81*puzzle:], 81)))
	return result.reached(l.limit)
}

// backtrack takes the other side of a lane's latest guess, if there is one.
func (l *lockstep) backtrack(lane int) bool {
	search := &l.lanes[lane]
	last := len(search.untried) - 1
	if last < 0 {
		return false
	}
	l.boards.restore(lane, &search.untried[last])
	search.untried = search.untried[:last]
	return true
}

func (l *lockstep) finish(lane int) {
	l.results[l.lanes[lane].puzzle].Stopped = false
	l.takeNext(lane)
}
