package symmetry

import "math/bits"

// A row of the form is a word with a nibble for each cell, the first cell
// highest, so that words compare as strings do.
const (
	nibble = 4

	// unlabelled stands for a digit that no row above holds. Whichever it is, it
	// gets the next label, which is above all those in use.
	unlabelled = 15
)

func nibbleAt(word uint64, shift uint) uint64 { return word >> (shift & 63) & 15 }

func lowestBit(set uint64) uint { return uint(bits.TrailingZeros64(set)) }

// Ties say which neighbouring parts of a row, all columns or all stacks, may
// still change places because both are blank in every row so far.
type ties struct {
	pairs uint64 // the lowest bit of each part that is tied with the part above it
	width uint   // of a part, in bits
	mask  uint64 // of the lowest part
}

func newTies(width int) ties { return ties{width: uint(width), mask: 1<<width - 1} }

// reach returns the bits of all the tied parts.
func (t *ties) reach() uint64 { return (t.pairs | t.pairs<<(t.width&63)) * t.mask }

// sort makes a row the least that the ties allow, and moves its columns alike.
// It is a bubble sort without branches on the cells.
func (t *ties) sort(row, columns uint64) (sortedRow, movedColumns uint64) {
	width, mask := t.width&63, t.mask
	for pass := t.pairs; pass != 0; pass &= pass >> width {
		for pairs := pass; pairs != 0; pairs &= pairs - 1 {
			part := (pairs & -pairs) * mask
			swap := part & uint64(int64(row&part-row>>width&part)>>63)
			cells, places := (row^row>>width)&swap, (columns^columns>>width)&swap
			row ^= cells | cells<<width
			columns ^= places | places<<width
		}
	}
	return row, columns
}

// settle keeps the ties that a sorted row leaves blank. It returns those between
// parts that hold only unlabelled digits, alike, so that either may come first.
func (t *ties) settle(row uint64) (open uint64) {
	for pairs := t.pairs; pairs != 0; pairs &= pairs - 1 {
		pair := pairs & -pairs
		if part := pair * t.mask; row&part != 0 {
			t.pairs &^= pair
			if (row^row>>(t.width&63))&part == 0 {
				open |= pair
			}
		}
	}
	return open
}

// branch adds a copy of each candidate for every other order of the open parts.
func (t *ties) branch(candidates []candidate, open uint64) []candidate {
	var runStart uint
	for pairs := open; pairs != 0; pairs &= pairs - 1 {
		low := lowestBit(pairs)
		if open<<t.width>>low&1 == 0 {
			runStart = low
		}
		high := low + t.width
		for _, c := range candidates {
			for other := runStart; other < high; other += t.width {
				difference := (c.columns>>other ^ c.columns>>high) & t.mask
				candidates = append(candidates, c)
				candidates[len(candidates)-1].columns ^= difference<<other | difference<<high
			}
		}
	}
	return candidates
}
