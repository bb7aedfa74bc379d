//go:build !purego

package solver

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

func round(boards *laneBoards, busy laneSet) (o outcome) {
	if !useAVX2 {
		return roundPortable(boards, busy)
	}
	o.dead, o.solved, o.stalled = roundAVX2(boards)
	return o
}

func fork(boards *laneBoards, lane int, to *snapshot) rating {
	if !useAVX2 {
		return forkPortable(boards, lane, to)
	}
	return forkAVX2(boards, lane, to, &peersOf)
}

func deduce(m *masks, p *position) (steps int64, alive bool) {
	if !useAVX2 {
		return deducePortable(m, p)
	}
	return deduceAVX2(m, p)
}

//go:noescape
func deduceAVX2(m *masks, p *position) (steps int64, alive bool)

//go:noescape
func roundAVX2(boards *laneBoards) (dead, solved, stalled uint16)

//go:noescape
func forkAVX2(boards *laneBoards, lane int, to *snapshot, peers *[81]cellSet) rating
