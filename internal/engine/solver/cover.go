package solver

import (
	"slices"

	"example.com/sudoku/internal/engine/units"
)

// A candidate is one digit in one cell, numbered cell*size + digit-1.
type candidate uint16

// A cover states a table of units as groups of candidates, of which a solution
// takes exactly one each: the digits of a cell, then the places of each digit in
// each unit, rows first.
type cover struct {
	table   *units.Table
	size    int
	members []candidate // group g is members[g*size:][:size]
	seats   [][]seat    // by candidate; the first is in its cell
}

// A seat is a candidate's place in a group.
type seat struct{ group, index uint16 }

func newCover(table *units.Table) cover {
	size, all := table.Size(), slices.Concat(table.Units, table.Implied)
	cells := size * size
	c := cover{table, size, make([]candidate, (cells+len(all)*size)*size), make([][]seat, cells*size)}
	add := func(group, index, cell, digit int) {
		member := candidate(cell*size + digit)
		c.members[group*size+index] = member
		c.seats[member] = append(c.seats[member], seat{uint16(group), uint16(index)})
	}
	unitCounts := make([]int, cells)
	for _, unit := range all {
		for _, cell := range unit.Cells {
			unitCounts[cell]++
		}
	}
	room := make([]seat, len(c.members))
	for cell, count := range unitCounts {
		for digit := range size {
			c.seats[cell*size+digit], room = room[:0], room[1+count:]
			add(cell, digit, cell, digit)
		}
	}
	for u, unit := range all {
		for n, cell := range unit.Cells {
			for digit := range size {
				add(cells+u*size+digit, n, int(cell), digit)
			}
		}
	}
	return c
}

func (c *cover) groups() int { return len(c.members) / c.size }

func (c *cover) group(g int) []candidate { return c.members[g*c.size:][:c.size] }
