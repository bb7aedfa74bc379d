//go:build !purego

package solver

// neonLanes is the number of lanes in a register. Go requires NEON on arm64.
const neonLanes = 8

func round(boards *laneBoards, busy laneSet) (o outcome) {
	for lane := 0; lane < laneCount; lane += neonLanes {
		if busy>>lane&(1<<neonLanes-1) != 0 {
			dead, solved, stalled := roundNEON(boards, lane)
			o.dead |= dead << lane
			o.solved |= solved << lane
			o.stalled |= stalled << lane
		}
	}
	return o
}

func fork(boards *laneBoards, lane int, to *snapshot) rating {
	return forkNEON(boards, lane, to, &peersOf)
}

func deduce(m *masks, p *position) (steps int64, alive bool) { return deducePortable(m, p) }

// roundNEON works on the neonLanes lanes from lane on, and counts from there in its results.
//
//go:noescape
func roundNEON(boards *laneBoards, lane int) (dead, solved, stalled uint16)

//go:noescape
func forkNEON(boards *laneBoards, lane int, to *snapshot, peers *[81]cellSet) rating
