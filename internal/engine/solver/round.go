package solver

import "unsafe"

//go:generate go run -C gen . -out ../tuned_amd64.s -neon ../tuned_arm64.s

const (
	laneCount = 32
	allDigits = 1<<9 - 1 // a set of digits has bit d-1 for digit d
)

// A vector holds one set of digits for each lane. AVX-512 takes it whole, AVX2
// and NEON in parts, and portable code four lanes to a word.
type vector [laneCount / 4]uint64

func (v *vector) lanes() *[laneCount]uint16 { return (*[laneCount]uint16)(unsafe.Pointer(v)) }

// A triad sums up the three cells that a box shares with a row or a column.
// Reasoning about triads yields naked singles, hidden singles and locked
// candidates all at once.
type triad struct {
	present  vector // digits that may be in it
	optional vector // digits not known to be in it
}

// A laneBox is one box of 32 boards. The generator knows its layout.
type laneBox struct {
	cells      [9]vector // candidates, in reading order
	rows, cols [3]triad  // scratch space of a round
}

// laneBoards holds 32 boards of 9x9, box by box.
type laneBoards [9]laneBox

// A laneSet has a bit for each lane.
type laneSet = uint32

// An outcome says what a round left in each lane. Dead outranks solved, which
// outranks stalled. A lane in none of them needs another round.
type outcome struct {
	dead    laneSet // a cell has no candidate, or a digit no place in a unit
	solved  laneSet
	stalled laneSet // the last sweep changed nothing
}
