package solver

import "math/bits"

// firstWidth is the number of lanes that a lone puzzle starts with. Each dead end
// earns it another, since work done ahead is wasted where solutions abound.
const firstWidth = 2

// spread searches a batch of one puzzle, with idle lanes working ahead on the
// other sides of its guesses. Its result and its count of rounds are those of one
// lane working alone: the lanes are kept in the order in which that one would
// have met their work, and only the first may report a solution.
func (l *lockstep) spread() (rounds int64) {
	var (
		lists  [2][laneCount]int
		ahead  [laneCount]int64 // a lane's rounds, with those of the lanes that ended just before it
		result = &l.results[0]
		width  = firstWidth
	)
	order, next := lists[0][:1], lists[1][:0]
	for len(order) > 0 {
		o := round(l.boards, l.busy)
		var carried int64
		for _, lane := range order {
			ahead[lane] += carried + 1
			carried = 0
			search, bit, first := &l.lanes[lane], laneSet(1)<<lane, len(next) == 0
			if first && ahead[lane] > l.maxRounds {
				return l.maxRounds
			}
			ended := o.dead&bit != 0
			switch {
			case ended:
				width = min(width+1, laneCount)
			case o.solved&bit != 0 && !first:
				ahead[lane]-- // it waits its turn, and is found solved again
			case o.solved&bit != 0:
				if ended = true; l.record(lane) {
					result.Stopped = false
					return ahead[lane]
				}
			case o.stalled&bit != 0:
				l.guess(lane)
			}
			if ended && !l.backtrack(lane) {
				carried = ahead[lane]
				l.busy &^= bit
				continue
			}
			next = append(next, lane)
			if idle := bits.TrailingZeros16(^l.busy); idle < width && len(search.untried) > 0 {
				heir := &l.lanes[idle]
				heir.puzzle, heir.untried, search.untried = 0, search.untried, heir.untried[:0]
				l.backtrack(idle)
				l.busy |= 1 << idle
				next, ahead[idle] = append(next, idle), 0
			}
		}
		rounds += carried
		order, next = next, order[:0]
	}
	result.Stopped = rounds > l.maxRounds
	return min(rounds, l.maxRounds)
}
