package symmetry

import (
	"math"
	"math/bits"
)

// A partialSearch is the search for the canonical form of a board with blanks.
//
// It builds the form row by row, and keeps every candidate that gives the least
// rows so far. Columns and stacks that are still blank stay tied instead of being
// tried in each order, so there are few candidates unless the board is symmetric.
// All candidates have the same rows so far, and so the same ties.
type partialSearch struct {
	candidates, next      []candidate
	columnTies, stackTies ties
	labelsUsed            uint64
	after                 [2 * transposed]uint32 // for each blank line, the twins that are placed before it
}

// searchPartial returns a candidate that gives the board's least form.
func (f *Finder) searchPartial() *candidate {
	f.placeFirstRow()
	for range f.size - 1 {
		f.commit(f.leastNextRow())
	}
	return &f.candidates[0]
}

// placeFirstRow relies on the least row being the one with the most empty
// boxes, then the most boxes with one clue, and so on.
func (f *Finder) placeFirstRow() {
	width := f.shape.BoxCols
	f.columnTies, f.stackTies, f.labelsUsed = newTies(nibble), newTies(nibble*width), 0
	for stack := range f.shape.BoxRows {
		f.columnTies.pairs |= 0x111 & (1<<(nibble*(width-1)) - 1) << (nibble * width * stack)
		f.stackTies.pairs |= 1 << (nibble * width * stack) >> (nibble * width)
	}
	var best, sparsest, blank uint32
	for lines := f.all; lines != 0; lines &= lines - 1 {
		line, bit := lowestBit(uint64(lines))&31, lines&-lines
		filled, score := f.filled[line], uint32(0)
		if filled == 0 {
			blank |= bit
		}
		for range f.shape.BoxRows {
			score += 1 << 16 >> (nibble * bits.OnesCount32(filled&(1<<(width&31)-1)) & 31)
			filled >>= width & 31
		}
		if score > best {
			sparsest = 0
		}
		if score >= best {
			sparsest |= bit
		}
		best = max(best, score)
	}
	f.orderTwins(blank)

	f.next = f.next[:0]
	var row uint64
	for ; sparsest != 0; sparsest &= sparsest - 1 {
		if line := lowestBit(uint64(sparsest)); f.after[line] == 0 {
			c := candidate{columns: 0x012345678>>(nibble*(maxFormSize-f.size)) | math.MaxUint64<<(nibble*f.size), labels: noLabels, left: f.side(line)}
			row, c.columns = f.sort(c.read(&f.lines[line]), c.columns)
			f.next = append(f.next, c.place(line))
		}
	}
	f.commit(row)
}

// orderTwins fixes one order for the blank lines of a band, and for blank bands,
// since every order gives the same board.
func (f *Finder) orderTwins(blank uint32) {
	clear(f.after[:])
	var blankBands uint32
	for lines := blank; lines != 0; lines &= lines - 1 {
		line, bit := lowestBit(uint64(lines)), lines&-lines
		twins := f.band[line]
		if twins&^blank == 0 {
			blankBands |= twins
			twins = blankBands & f.side(line)
		}
		f.after[line] = twins & blank & (bit - 1)
	}
}

// leastNextRow returns the least row that any candidate can go on with, and
// leaves the candidates that do in f.next.
func (f *Finder) leastNextRow() (least uint64) {
	least = math.MaxUint64
	next, movable := f.next[:0], f.columnTies.reach()|f.stackTies.reach()
	for i := range f.candidates {
		c := &f.candidates[i]
		for lines := f.nextLines(c); lines != 0; lines &= lines - 1 {
			line := lowestBit(uint64(lines)) & 31
			row, columns := c.read(&f.lines[line]), c.columns
			if row&movable != 0 {
				row, columns = f.sort(row, columns)
			}
			if row > least || f.after[line]&c.left != 0 {
				continue
			}
			if row < least {
				least, next = row, next[:0]
			}
			next = append(next, c.place(line))
			next[len(next)-1].columns = columns
		}
	}
	f.next = next
	return least
}

func (f *Finder) sort(row, columns uint64) (sortedRow, movedColumns uint64) {
	return f.stackTies.sort(f.columnTies.sort(row, columns))
}

// commit makes f.next the candidates, and labels the digits that are new in their latest row.
func (f *Finder) commit(row uint64) {
	next := f.columnTies.branch(f.next, f.columnTies.settle(row))
	next = f.stackTies.branch(next, f.stackTies.settle(row))
	fresh := row & (row >> 1) & (row >> 2) & (row >> 3) & 0x111111111
	for fresh != 0 {
		shift := uint(bits.Len64(fresh)-1) & 63
		fresh &^= 1 << shift
		f.labelsUsed++
		for i := range next {
			c := &next[i]
			c.labels ^= (unlabelled ^ f.labelsUsed) << (f.lines[c.latest&31][nibbleAt(c.columns, shift)] & 63)
		}
	}
	f.candidates, f.next = next, f.candidates
}
