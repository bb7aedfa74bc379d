//go:build !(amd64 || arm64) || purego

package solver

func round(boards *laneBoards, busy laneSet) outcome { return roundPortable(boards, busy) }

func fork(boards *laneBoards, lane int, to *snapshot) rating { return forkPortable(boards, lane, to) }

func deduce(m *masks, p *position) (steps int64, alive bool) { return deducePortable(m, p) }
