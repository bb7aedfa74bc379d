package solver

import (
	"math/bits"

	"example.com/sudoku/internal/engine/units"
)

// A mask has a bit for each cell of a 9x9 board, in reading order.
type mask struct{ low, high uint64 }

func wholeBoard() mask { return mask{1<<64 - 1, 1<<(81-64) - 1} }

func maskOf(cell int) mask { return mask{1 << uint(cell), 1 << uint(cell-64)} }

func (m mask) and(o mask) mask     { return mask{m.low & o.low, m.high & o.high} }
func (m mask) or(o mask) mask      { return mask{m.low | o.low, m.high | o.high} }
func (m mask) without(o mask) mask { return mask{m.low &^ o.low, m.high &^ o.high} }
func (m mask) empty() bool         { return m.low|m.high == 0 }
func (m mask) has(cell int) bool   { return !m.and(maskOf(cell)).empty() }
func (m mask) count() int          { return bits.OnesCount64(m.low) + bits.OnesCount64(m.high) }

// first and withoutFirst take no branch, which would be a coin toss.
func (m mask) first() int {
	low := bits.TrailingZeros64(m.low)
	return (low + bits.TrailingZeros64(m.high)&-(low>>6)) & 127
}

func (m mask) withoutFirst() mask {
	low, borrow := bits.Sub64(m.low, 1, 0)
	return mask{m.low & low, m.high & (m.high - borrow)}
}

// A unitSet has a bit for each unit of a table, and then for each implied one.
type unitSet = uint64

// masks is a 9x9 table of units as sets. Its arrays are rounded up to powers of
// two, which spares the bounds checks.
type masks struct {
	table       *units.Table
	allUnits    unitSet
	units       [64]mask
	unitsAround [128]unitSet // by cell
	peers       [128]mask    // by cell, itself left out
	// leftovers are pairs of sets that hold the same digits.
	leftovers [][2]mask
}

func (m *masks) fill(table *units.Table) {
	*m = masks{table: table, leftovers: m.leftovers[:0]}
	for _, list := range [...][]units.Unit{table.Units, table.Implied} {
		for _, unit := range list {
			m.add(unit.Cells)
		}
	}
	for cell := range 81 {
		m.peers[cell] = m.peers[cell].without(maskOf(cell))
	}
	if table.Rules.Has(units.Region) {
		rows, columns, regions := m.units[:9], m.units[9:18], m.units[18:27]
		m.addLeftovers(rows, regions)
		m.addLeftovers(columns, regions)
	}
}

func (m *masks) add(cells []uint16) {
	u := bits.Len64(m.allUnits)
	m.allUnits |= 1 << u
	for _, cell := range cells {
		m.units[u] = m.units[u].or(maskOf(int(cell)))
	}
	for _, cell := range cells {
		m.unitsAround[cell] |= 1 << u
		m.peers[cell] = m.peers[cell].or(m.units[u])
	}
}

// addLeftovers applies the law of leftovers. The first n lines hold the same
// digits as any n regions, so the cells that are only in the lines hold the same
// as those only in the regions. The regions that lie most within leave the fewest.
func (m *masks) addLeftovers(lines, regions []mask) {
	var inLines mask
	for n, line := range lines[:len(lines)-1] {
		inLines = inLines.or(line)
		var inRegions mask
		for range n + 1 {
			var best mask
			most := -1
			for _, region := range regions {
				if shared := region.and(inLines).count(); shared > most && region.and(inRegions).empty() {
					best, most = region, shared
				}
			}
			inRegions = inRegions.or(best)
		}
		if only := inLines.without(inRegions); !only.empty() {
			m.leftovers = append(m.leftovers, [2]mask{only, inRegions.without(inLines)})
		}
	}
}
