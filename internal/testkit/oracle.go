package testkit

import "slices"

// A Unit is a group of cells in which no digit may repeat.
type Unit struct {
	Kind  string // such as "row"
	Index int    // from 0
	Cells []int  // indexes into Board.Digits, rising
}

// Units returns the rows, then the columns, then the boxes: 27 units for a 9x9 board.
func (s Shape) Units() []Unit {
	size := s.Size()
	units := make([]Unit, 0, 3*size)
	add := func(kind string, height, width int) {
		for top := 0; top < size; top += height {
			for left := 0; left < size; left += width {
				cells := make([]int, size)
				for i := range cells {
					cells[i] = (top+i/width)*size + left + i%width
				}
				units = append(units, Unit{kind, len(units) % size, cells})
			}
		}
	}
	add("row", 1, size)
	add("column", size, 1)
	add("box", s.BoxRows, s.BoxCols)
	return units
}

// Peers returns the other cells that share a unit with cell, rising.
func (s Shape) Peers(cell int) []int { return peersIn(s.Units(), cell) }

func peersIn(units []Unit, cell int) []int {
	var peers []int
	for _, unit := range units {
		if slices.Contains(unit.Cells, cell) {
			peers = append(peers, unit.Cells...)
		}
	}
	slices.Sort(peers)
	return slices.DeleteFunc(slices.Compact(peers), func(peer int) bool { return peer == cell })
}

// A Conflict is a digit that stands more than once in a unit.
type Conflict struct {
	Kind  string // as in Unit
	Index int
	Digit int
	Cells []int // the unit's cells that hold Digit, rising
}

// Conflicts looks for every digit in every unit, in the order of [Shape.Units].
func (b Board) Conflicts() []Conflict { return b.conflictsIn(b.Units()) }

func (b Board) conflictsIn(units []Unit) []Conflict {
	var conflicts []Conflict
	var holders []int
	for _, unit := range units {
		for digit := 1; digit <= b.Size(); digit++ {
			holders = holders[:0]
			for _, cell := range unit.Cells {
				if int(b.Digits[cell]) == digit {
					holders = append(holders, cell)
				}
			}
			if len(holders) > 1 {
				conflicts = append(conflicts, Conflict{unit.Kind, unit.Index, digit, slices.Clone(holders)})
			}
		}
	}
	return conflicts
}

// Valid reports whether the board has no conflict.
func (b Board) Valid() bool { return len(b.Conflicts()) == 0 }

// Solved reports whether the board is full and valid.
func (b Board) Solved() bool { return !slices.Contains(b.Digits, 0) && b.Valid() }
