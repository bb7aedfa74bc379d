package solver

import "math/bits"

const (
	restartUnit      = 100
	firstClauseLimit = 2000 // clauses kept before half are forgotten
	clauseLimitStep  = 300  // how that limit then grows
	groupsPerStep    = 32   // choosing a guess scans every group, this many in the time of a step
)

// A learner is a conflict-driven clause-learning search over a cover.
type learner struct {
	trail
	store    clauseStore
	analysis analysis
	chooser  chooser

	deadEnds    int // since the last restart
	restarts    uint
	restartUnit int // restarts come at Luby multiples of this many dead ends
	clauseLimit int
}

// solve searches one board. Room has space for two solutions.
func (l *learner) solve(work *meter, layout Layout, digits []byte, limit int, room []byte) Result {
	l.load(layout, digits)
	return l.search(work, limit, room)
}

func (l *learner) search(work *meter, limit int, room []byte) (result Result) {
	for !work.endedLately() {
		if end, dead := l.propagate(work); dead {
			if l.level() == 0 {
				return result
			}
			l.learnFrom(end)
			continue
		}
		if l.deadEnds >= l.restartUnit*luby(l.restarts+1) {
			if l.restart(); !l.ruleOutUnmatched() {
				return result
			}
			continue
		}
		work.spent += int64(l.groups() / groupsPerStep)
		if next, found := l.chooser.choose(&l.trail); found {
			l.guess(next)
			continue
		}
		l.readSolution(result.nextSolution(room, l.size*l.size))
		if result.reached(limit) || l.level() == 0 {
			return result
		}
		l.excludeSolution()
	}
	result.Stopped = true
	return result
}

func (l *learner) load(layout Layout, digits []byte) {
	l.reset(layout)
	l.store.reset(len(l.holds))
	l.analysis.reset(len(l.seats))
	l.chooser.reset(&l.cover)
	l.deadEnds, l.restarts = 0, 0
	l.restartUnit, l.clauseLimit = restartUnit, firstClauseLimit
	for cell, digit := range digits {
		if digit != 0 {
			l.assert(placed(candidate(cell*l.size+int(digit)-1)), byChoice)
		}
	}
}

// propagate draws every consequence of the trail, or stops at a dead end.
func (l *learner) propagate(work *meter) (end deadEnd, dead bool) {
	for !dead && l.propagated < len(l.literals) {
		next := l.literals[l.propagated]
		l.propagated++
		work.spent++
		if next.isPlacement() {
			end, dead = l.ruleOutRivals(next.candidate())
		} else {
			end, dead = l.placeSingles(next.candidate())
		}
		if watches := len(l.store.watches[next.negated()]); watches > 0 && !dead {
			work.spent += int64(watches)
			end, dead = l.store.propagate(&l.trail, next.negated())
		}
	}
	return end, dead
}

func (l *learner) learnFrom(end deadEnd) {
	l.deadEnds++
	learnt, glue := l.analyse(end)
	l.chooser.age()
	l.jumpBack(learnt, glue)
}

// excludeSolution forbids the guesses in force, which lead to just one solution.
func (l *learner) excludeSolution() {
	learnt := l.analysis.learnt[:0]
	for level := l.level() - 1; level >= 0; level-- {
		learnt = append(learnt, l.literals[l.guesses[level]].negated())
	}
	l.analysis.learnt = learnt
	l.jumpBack(learnt, permanent)
}

// jumpBack stores a failed clause, whose two latest literals come first, and
// returns to the level at which it implies the first.
func (l *learner) jumpBack(learnt []literal, glue int32) {
	l.chooser.remember(&l.trail)
	if len(learnt) == 1 {
		l.backtrack(0)
		l.assert(learnt[0], byChoice)
		return
	}
	l.backtrack(l.levelOf(learnt[1]))
	l.assert(learnt[0], byClause.of(l.store.add(learnt, glue)))
}

// restart takes back every guess but keeps what was learnt.
func (l *learner) restart() {
	l.deadEnds = 0
	l.restarts++
	l.backtrack(0)
	if len(l.store.clauses) > l.clauseLimit {
		l.store.forgetHalf()
		l.clauseLimit += clauseLimitStep
	}
}

// luby returns the nth term, from 1, of 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
func luby(n uint) int {
	for n&(n+1) != 0 {
		n -= 1<<(bits.Len(n)-1) - 1
	}
	return int(n+1) / 2
}

func (l *learner) readSolution(solution []byte) {
	for cell := range solution {
		solution[cell] = byte(bits.Len32(l.open[cell]))
	}
}
