package solver

import "math/bits"

// A lone puzzle starts with few lanes, and each dead end earns it another, since
// work done ahead is wasted where solutions abound. It seldom has use for them all.
const (
	firstWidth = 2
	maxWidth   = laneCount / 2
)

// spread finishes the last puzzle of a batch, with idle lanes working ahead on the
// other sides of its guesses. Its result and its count of rounds are those of one
// lane working alone: the lanes are kept in the order in which that one would
// have met their work, and only the first may report a solution.
func (l *lockstep) spread(lane int) {
	search := &l.lanes[lane]
	left := search.began + l.maxRounds - l.rounds
	rounds := l.searchAhead(lane, left)
	l.results[search.puzzle].Stopped = rounds > left
	l.rounds, l.busy = l.rounds+min(rounds, left), 0
}

// searchAhead returns the rounds that one lane would take, or gives up beyond most.
func (l *lockstep) searchAhead(start int, most int64) (rounds int64) {
	var (
		lists [2][laneCount]int
		spent [laneCount]int64 // a lane's rounds, with those of the lanes that ended just before it
		width = firstWidth
		group = start &^ (maxWidth - 1) // the lanes in use lie together, so that a round can skip the rest
	)
	order, next := append(lists[0][:0], start), lists[1][:0]
	for len(order) > 0 {
		o := round(l.boards, l.busy)
		var carried int64
		for _, lane := range order {
			spent[lane] += carried + 1
			carried = 0
			search, bit, first := &l.lanes[lane], laneSet(1)<<lane, len(next) == 0
			ended := o.dead&bit != 0
			switch {
			case first && spent[lane] > most:
				return spent[lane]
			case ended:
				width = min(width+1, maxWidth)
			case o.solved&bit != 0 && !first:
				spent[lane]-- // it waits its turn, and is found solved again
			case o.solved&bit != 0:
				if l.record(lane) {
					return spent[lane]
				}
				ended = true
			case o.stalled&bit != 0:
				l.guess(lane)
			}
			if ended && !l.backtrack(lane) {
				carried = spent[lane]
				l.busy &^= bit
				continue
			}
			next = append(next, lane)
			if len(search.untried) > 0 && bits.OnesCount32(l.busy) < width {
				idle := group + bits.TrailingZeros32(^l.busy>>group)
				heir := &l.lanes[idle]
				heir.puzzle, heir.untried, search.untried = search.puzzle, search.untried, heir.untried[:0]
				l.backtrack(idle)
				l.busy |= 1 << idle
				next, spent[idle] = append(next, idle), 0
			}
		}
		rounds += carried
		order, next = next, order[:0]
	}
	return rounds
}
