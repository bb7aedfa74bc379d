package solver

import (
	"math/bits"
	"slices"

	"example.com/sudoku/internal/engine/units"
)

// A mask has a bit for each cell of a 9x9 board, in reading order.
type mask struct{ low, high uint64 }

func wholeBoard() mask { return mask{1<<64 - 1, 1<<(81-64) - 1} }

func maskOf(cell int) mask { return mask{1 << uint(cell), 1 << uint(cell-64)} }

func (m mask) and(o mask) mask     { return mask{m.low & o.low, m.high & o.high} }
func (m mask) or(o mask) mask      { return mask{m.low | o.low, m.high | o.high} }
func (m mask) xor(o mask) mask     { return mask{m.low ^ o.low, m.high ^ o.high} }
func (m mask) without(o mask) mask { return mask{m.low &^ o.low, m.high &^ o.high} }
func (m mask) empty() bool         { return m.low|m.high == 0 }
func (m mask) count() int          { return bits.OnesCount64(m.low) + bits.OnesCount64(m.high) }

// oneIfAny, first and withoutFirst take no branch, which would be a coin toss.
func (m mask) oneIfAny() uint {
	either := m.low | m.high
	return uint((either | -either) >> 63)
}

func (m mask) first() int {
	low := bits.TrailingZeros64(m.low)
	return (low + bits.TrailingZeros64(m.high)&-(low>>6)) & 127
}

func (m mask) withoutFirst() mask {
	low, borrow := bits.Sub64(m.low, 1, 0)
	return mask{m.low & low, m.high & (m.high - borrow)}
}

// A unitSet has a bit for each unit of a table, then for each implied one, and
// then for each leftover.
type unitSet = uint64

// partners swaps the leftovers of each pair, which are an even bit and the next.
func partners(leftovers unitSet) unitSet {
	const even = 0x5555_5555_5555_5555
	return leftovers&even<<1 | leftovers>>1&even
}

// A tally is a count for each bit of a unitSet, in binary: one word for each place.
type tally struct{ ones, twos, fours, eights unitSet }

const maxTally = 15

// decrement takes 1 from the counts of a set.
func (t *tally) decrement(set unitSet) {
	t.ones ^= set
	set &= t.ones
	t.twos ^= set
	set &= t.twos
	t.fours ^= set
	t.eights ^= set & t.fours
}

// masks is a 9x9 table of units as sets. Its arrays are rounded up to powers of
// two, which spares the bounds checks. The generator knows its layout.
type masks struct {
	units       [64]mask
	peers       [128]mask    // by cell, itself left out
	unitsAround [128]unitSet // by cell
	allUnits    unitSet
	leftovers   unitSet // pairs of sets that are no units, but hold the same digits
	sizes       tally
}

func (m *masks) firstUnit(set unitSet) mask { return m.units[bits.TrailingZeros64(set)&63] }

func (m *masks) fill(table *units.Table) {
	*m = masks{}
	for _, list := range [...][]units.Unit{table.Units, table.Implied} {
		for _, unit := range list {
			m.add(unit.Cells)
		}
	}
	if table.Rules.Has(units.Region) {
		rows, columns, regions := m.units[:9], m.units[9:18], (*[9]mask)(m.units[18:])
		m.addLeftovers(rows, regions)
		m.addLeftovers(columns, regions)
	}
	// Counting down from all ones leaves the complement of each size.
	left := tally{^unitSet(0), ^unitSet(0), ^unitSet(0), ^unitSet(0)}
	for cell := range 81 {
		m.peers[cell] = m.peers[cell].without(maskOf(cell))
		left.decrement(m.unitsAround[cell])
	}
	m.sizes = tally{^left.ones, ^left.twos, ^left.fours, ^left.eights}
}

func (m *masks) add(cells []uint16) {
	u := bits.Len64(m.allUnits)
	var unit mask
	for _, cell := range cells {
		unit = unit.or(maskOf(int(cell)))
	}
	for _, cell := range cells {
		m.unitsAround[cell] |= 1 << u
		m.peers[cell] = m.peers[cell].or(unit)
	}
	m.units[u] = unit
	m.allUnits |= 1 << u
}

// addLeftovers applies the law of leftovers. The first n lines hold the same
// digits as any n regions, so the cells that are only in the lines hold the same
// as those only in the regions. The regions that lie most within leave the fewest.
func (m *masks) addLeftovers(lines []mask, regions *[9]mask) {
	var inLines mask
	for n, line := range lines[:len(lines)-1] {
		inLines = inLines.or(line)
		var ranked [9]int // the cells shared, and below them the region
		for r, region := range regions {
			ranked[r] = region.and(inLines).count()<<4 | r
		}
		slices.Sort(ranked[:])
		var inRegions mask
		for _, rank := range ranked[8-n:] {
			inRegions = inRegions.or(regions[rank&15])
		}
		m.addPartners(inLines.without(inRegions), inRegions.without(inLines))
	}
}

// addPartners adds two leftovers, if they fit in a unitSet and a tally.
func (m *masks) addPartners(a, b mask) {
	u := (bits.Len64(m.allUnits|m.leftovers) + 1) &^ 1
	if a.empty() || a.count() > maxTally || u == len(m.units) {
		return
	}
	for i, cells := range [...]mask{a, b} {
		m.units[u+i] = cells
		m.leftovers |= 1 << (u + i)
		for ; !cells.empty(); cells = cells.withoutFirst() {
			m.unitsAround[cells.first()] |= 1 << (u + i)
		}
	}
}
