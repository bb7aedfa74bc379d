//go:build !purego

package solver

import "golang.org/x/sys/cpu"

// avx2Lanes is the number of lanes in a register.
const avx2Lanes = 16

var (
	useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT
	// Processors from before VBMI lower their clock for AVX-512.
	useAVX512 = useAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI
)

func round(boards *laneBoards, busy laneSet) (o outcome) {
	switch {
	case useAVX512 && busy>>avx2Lanes != 0:
		o.dead, o.solved, o.stalled = roundAVX512(boards, 0)
		return o
	case useAVX2:
		return roundInParts(roundAVX2, avx2Lanes, boards, busy)
	}
	return roundPortable(boards, busy)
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
func roundAVX2(boards *laneBoards, lane int) (dead, solved, stalled uint32)

//go:noescape
func roundAVX512(boards *laneBoards, lane int) (dead, solved, stalled uint32)

//go:noescape
func forkAVX2(boards *laneBoards, lane int, to *snapshot, peers *[81]cellSet) rating
