//go:build (amd64 || arm64) && !purego

package solver

// A partRound works on the lanes that fit in a register, from lane on, and counts
// from there in its results.
type partRound func(boards *laneBoards, lane int) (dead, solved, stalled laneSet)

// roundInParts skips the parts in which no lane is busy.
func roundInParts(part partRound, width int, boards *laneBoards, busy laneSet) (o outcome) {
	for lane := 0; lane < laneCount; lane += width {
		if busy>>lane&(1<<width-1) != 0 {
			dead, solved, stalled := part(boards, lane)
			o.dead |= dead << lane
			o.solved |= solved << lane
			o.stalled |= stalled << lane
		}
	}
	return o
}
