package testkit

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Solutions finds up to limit solutions by plain backtracking. Sparse boards can take very long.
func (v Variant) Solutions(b Board, limit int) (solutions []Board) {
	if len(v.Conflicts(b)) > 0 {
		return nil
	}
	b, peers := b.Clone(), v.Peers()
	var search func()
	search = func() {
		cell, taken := mostConstrained(b.Digits, peers)
		if cell < 0 {
			solutions = append(solutions, b.Clone())
			return
		}
		for digit := 1; digit <= b.Size() && len(solutions) < limit; digit++ {
			if taken>>digit&1 == 0 {
				b.Digits[cell] = byte(digit)
				search()
			}
		}
		b.Digits[cell] = 0
	}
	search()
	return solutions
}

// mostConstrained returns the blank that sees the most digits, or -1, and those digits.
func mostConstrained(digits []byte, peers [][]int) (best int, bestTaken uint32) {
	best = -1
	for cell, digit := range digits {
		if digit != 0 {
			continue
		}
		taken := uint32(1)
		for _, peer := range peers[cell] {
			taken |= 1 << digits[peer]
		}
		if bits.OnesCount32(taken) > bits.OnesCount32(bestTaken) {
			best, bestTaken = cell, taken
		}
	}
	return best, bestTaken
}

// Disturb returns the board with a random digit in a random blank where that
// makes no conflict, or as it is if a few tries find none.
func (v Variant) Disturb(rng *rand.Rand, b Board) Board {
	b, units := b.Clone(), v.Units()
	for range 4 * b.Size() {
		cell, digit := rng.IntN(len(b.Digits)), byte(1+rng.IntN(b.Size()))
		if b.Digits[cell] == 0 && !slices.ContainsFunc(peersIn(units, cell), func(peer int) bool { return b.Digits[peer] == digit }) {
			b.Digits[cell] = digit
			break
		}
	}
	return b
}
