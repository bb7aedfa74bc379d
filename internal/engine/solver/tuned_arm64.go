//go:build !purego

package solver

// neonLanes is the number of lanes in a register. Go requires NEON on arm64.
const neonLanes = 8

func round(boards *laneBoards, busy laneSet) outcome {
	return roundInParts(roundNEON, neonLanes, boards, busy)
}

func fork(boards *laneBoards, lane int, to *snapshot) rating {
	return forkNEON(boards, lane, to, &peersOf)
}

func deduce(m *masks, p *position) (steps int64, alive bool) { return deducePortable(m, p) }

//go:noescape
func roundNEON(boards *laneBoards, lane int) (dead, solved, stalled uint32)

//go:noescape
func forkNEON(boards *laneBoards, lane int, to *snapshot, peers *[81]cellSet) rating
