package units

import (
	"math"
	"sync/atomic"
)

const (
	maxSize = 25
	// MaxPerCell is a row, a column, a box or region, both diagonals and a window.
	MaxPerCell = 6
)

// A Layout is all that decides a board's units. Its rules must fit its boxes.
type Layout struct {
	BoxRows, BoxCols int
	Rules            Rules
}

// Size returns the number of cells in every unit.
func (l Layout) Size() int { return l.BoxRows * l.BoxCols }

// A Unit is one group of cells.
type Unit struct {
	Kind  Kind
	Index int      // among those of its kind
	Cells []uint16 // places in reading order, rising
}

// A Table lists the units of a layout. It is shared: nothing may write to it.
type Table struct {
	Layout
	// Units are the rows, the columns, the boxes or regions, the diagonals and the windows.
	Units []Unit
	// Implied are groups that no rule names, yet in which no solution repeats a digit.
	Implied []Unit

	byKind [Kinds][]Unit
	byCell []membership
}

type membership struct {
	count uint8
	units [MaxPerCell]uint8
}

// Of returns the units of one kind, by index.
func (t *Table) Of(kind Kind) []Unit { return t.byKind[kind] }

// Around returns the places in Units of those that hold a cell, rising.
func (t *Table) Around(cell int) []uint8 {
	m := &t.byCell[cell]
	return m.units[:m.count]
}

var (
	// regularTables is indexed by the sides of a box, then by diagonals and windows.
	regularTables [maxSize + 1][maxSize + 1][4]atomic.Pointer[Table]
	// There is no end to maps, so only the latest is kept. A game asks for no other.
	latestJigsaw atomic.Pointer[Table]
)

// Table returns the layout's units.
func (l Layout) Table() *Table {
	kept := &latestJigsaw
	if l.Rules.regions == "" {
		kept = &regularTables[l.BoxRows][l.BoxCols][l.Rules.added>>Diagonal&3]
	}
	t := kept.Load()
	if t == nil || kept == &latestJigsaw && t.Layout != l {
		t = newTable(l)
		kept.Store(t)
	}
	return t
}

// WindowSide returns the side of a board's windows, or false if it can have
// none. Windows are square, and stand one cell from the edge and from each other.
func WindowSide(size int) (side int, ok bool) {
	side = int(math.Sqrt(float64(size)))
	return side, side*side == size
}

func newTable(l Layout) *Table {
	size := l.Size()
	t := &Table{Layout: l, Units: make([]Unit, 0, 4*size+2), byCell: make([]membership, size*size)}
	t.add(Row, partition(size, func(row, _ int) int { return row }))
	t.add(Column, partition(size, func(_, col int) int { return col }))
	if regions := l.Rules.regions; regions != "" {
		t.add(Region, partition(size, func(row, col int) int { return int(regions[row*size+col]) }))
	} else {
		t.add(Box, partition(size, func(row, col int) int { return row/l.BoxRows*l.BoxRows + col/l.BoxCols }))
	}
	if l.Rules.Has(Diagonal) {
		t.add(Diagonal, diagonals(size))
	}
	if l.Rules.Has(Window) {
		t.addWindows()
	}
	return t
}

func (t *Table) add(kind Kind, groups [][]uint16) {
	first := len(t.Units)
	for index, cells := range groups {
		for _, cell := range cells {
			m := &t.byCell[cell]
			m.units[m.count] = uint8(len(t.Units))
			m.count++
		}
		t.Units = append(t.Units, Unit{kind, index, cells})
	}
	t.byKind[kind] = t.Units[first:]
}

// partition sorts the cells of a board into size groups of size cells.
func partition(size int, groupOf func(row, col int) int) [][]uint16 {
	groups, room := make([][]uint16, size), make([]uint16, size*size)
	for g := range groups {
		groups[g] = room[g*size:][:0:size]
	}
	for row := range size {
		for col := range size {
			g := groupOf(row, col)
			groups[g] = append(groups[g], uint16(row*size+col))
		}
	}
	return groups
}

func diagonals(size int) [][]uint16 {
	falling, rising := make([]uint16, size), make([]uint16, size)
	for row := range size {
		falling[row], rising[row] = uint16(row*size+row), uint16(row*size+size-1-row)
	}
	return [][]uint16{falling, rising}
}

// addWindows takes the lines between windows as one more band and one more stack.
// The rows of a band hold each digit once for every stack, so what its windows
// leave over is a unit too. The same goes for columns.
func (t *Table) addWindows() {
	side, _ := WindowSide(t.Size())
	between := side - 1
	bandOf := func(line int) int {
		if line%(side+1) == 0 {
			return between
		}
		return line / (side + 1)
	}
	var windows [][]uint16
	for g, cells := range partition(t.Size(), func(row, col int) int { return bandOf(row)*side + bandOf(col) }) {
		if g/side == between || g%side == between {
			t.Implied = append(t.Implied, Unit{Window, len(t.Implied), cells})
		} else {
			windows = append(windows, cells)
		}
	}
	t.add(Window, windows)
}
