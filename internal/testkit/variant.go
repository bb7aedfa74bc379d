package testkit

import (
	"math/rand/v2"
	"slices"
)

// A Variant is a shape, and the units that it has besides the plain ones.
type Variant struct {
	Shape
	Diagonals, Windows bool
	Regions            []int // a label for each cell; nil keeps the boxes
}

// Units returns the rows, columns, boxes, diagonals, windows and regions, in that
// order. Regions are numbered by their first cells.
func (v Variant) Units() []Unit {
	size, units := v.Size(), v.Shape.Units()
	if v.Regions != nil {
		units = units[:2*size]
	}
	add := func(kind string, index int, holds func(row, col int) bool) {
		unit := Unit{Kind: kind, Index: index}
		for cell := range size * size {
			if holds(cell/size, cell%size) {
				unit.Cells = append(unit.Cells, cell)
			}
		}
		units = append(units, unit)
	}
	if v.Diagonals {
		add("diagonal", 0, func(row, col int) bool { return row == col })
		add("diagonal", 1, func(row, col int) bool { return row+col == size-1 })
	}
	if v.Windows {
		starts := map[int][]int{4: {1}, 9: {1, 5}, 16: {1, 6, 11}, 25: {1, 7, 13, 19}}[size]
		side := len(starts) + 1
		for i, top := range starts {
			for j, left := range starts {
				add("window", i*len(starts)+j, func(row, col int) bool {
					return top <= row && row < top+side && left <= col && col < left+side
				})
			}
		}
	}
	var seen []int
	for _, label := range v.Regions {
		if !slices.Contains(seen, label) {
			add("region", len(seen), func(row, col int) bool { return v.Regions[row*size+col] == label })
			seen = append(seen, label)
		}
	}
	return units
}

// Conflicts is like [Board.Conflicts].
func (v Variant) Conflicts(b Board) []Conflict { return b.conflictsIn(v.Units()) }

// Peers returns what [Shape.Peers] does, for every cell.
func (v Variant) Peers() [][]int {
	units, peers := v.Units(), make([][]int, v.Size()*v.Size())
	for cell := range peers {
		peers[cell] = peersIn(units, cell)
	}
	return peers
}

// Variants returns every mix of diagonals, windows and regions that a shape can
// have, the plain one first. Its Regions are the boxes, to be changed by [Variant.Bend].
func Variants(shape Shape) []Variant {
	boxes := make([]int, shape.Size()*shape.Size())
	for _, box := range shape.Units()[2*shape.Size():] {
		for _, cell := range box.Cells {
			boxes[cell] = box.Index
		}
	}
	var variants []Variant
	for _, regions := range [][]int{nil, boxes} {
		variants = append(variants, Variant{shape, false, false, regions}, Variant{shape, true, false, regions})
		if slices.Contains([]int{4, 9, 16, 25}, shape.Size()) {
			variants = append(variants, Variant{shape, false, true, regions}, Variant{shape, true, true, regions})
		}
	}
	return variants
}

// Bend returns the variant with other regions, if it has any, of which solution
// is still a solution. It trades cells of equal digits, and keeps regions in one piece.
func (v Variant) Bend(rng *rand.Rand, solution Board) Variant {
	v.Regions = slices.Clone(v.Regions)
	for range 150 * len(v.Regions) {
		a, b := rng.IntN(len(v.Regions)), rng.IntN(len(v.Regions))
		if solution.Digits[a] != solution.Digits[b] {
			continue
		}
		v.Regions[a], v.Regions[b] = v.Regions[b], v.Regions[a]
		if !v.connected(a) || !v.connected(b) {
			v.Regions[a], v.Regions[b] = v.Regions[b], v.Regions[a]
		}
	}
	return v
}

// connected reports whether the whole region of start can be reached from it.
func (v Variant) connected(start int) bool {
	size, reached := v.Size(), []int{start}
	for i := 0; i < len(reached); i++ {
		for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			row, col := reached[i]/size+step[0], reached[i]%size+step[1]
			if cell := row*size + col; min(row, col) >= 0 && max(row, col) < size && v.Regions[cell] == v.Regions[start] && !slices.Contains(reached, cell) {
				reached = append(reached, cell)
			}
		}
	}
	return len(reached) == size
}
