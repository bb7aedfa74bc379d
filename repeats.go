package sudoku

import (
	"iter"
	"math/bits"
	"slices"

	"example.com/sudoku/internal/engine/units"
)

// A smallSet holds digits, or indexes of units: bit n is set for each member n.
type smallSet uint32

func setOf(member uint8) smallSet { return 1 << (member % 32) }

func (s smallSet) count() int             { return bits.OnesCount32(uint32(s)) }
func (s smallSet) least() int             { return bits.TrailingZeros32(uint32(s)) }
func (s smallSet) withoutLeast() smallSet { return s & (s - 1) }

// The methods below take rules that fit the view's shape.

func (v view) validUnder(r Rules) bool { return v.faultyUnits(r) == [unitKinds]smallSet{} }

func (v view) conflicts(r Rules) []Conflict {
	faulty, count := v.faultyUnits(r), 0
	for _, indexes := range &faulty {
		count += indexes.count()
	}
	if count == 0 {
		return nil
	}
	// The conflicts share one array of cells. Both are sized for the usual one pair a unit.
	conflicts, cells := make([]Conflict, 0, count), make([]Cell, 0, 2*count)
	table, size := r.table(v.shape), uint16(v.shape.Size()) // narrow operands divide faster
	for unit, indexes := range &faulty {
		for ; indexes != 0; indexes = indexes.withoutLeast() {
			members := table.Of(units.Kind(unit))[indexes.least()].Cells
			var places [32]smallSet
			for digits := v.locateDigits(members, &places); digits != 0; digits = digits.withoutLeast() {
				first := len(cells)
				for rest := places[digits.least()]; rest != 0; rest = rest.withoutLeast() {
					index := members[rest.least()]
					cells = append(cells, Cell{int(index / size), int(index % size)})
				}
				conflicts = append(conflicts, Conflict{Unit(unit), indexes.least(), digits.least(), cells[first:len(cells):len(cells)]})
			}
		}
	}
	return conflicts
}

// locateDigits notes which members of a unit hold each digit, and returns the
// digits that several hold.
func (v view) locateDigits(members []uint16, places *[32]smallSet) (repeated smallSet) {
	var seen smallSet
	place := setOf(0)
	for _, index := range members {
		digit := v.digits[index]
		repeated |= seen & setOf(digit)
		seen |= setOf(digit)
		places[digit%32] |= place
		place <<= 1
	}
	return repeated &^ setOf(0)
}

// peers yields the index and digit of each other cell in each unit of c, so some twice.
func (v view) peers(r Rules, c Cell) iter.Seq2[int, uint8] {
	return func(yield func(int, uint8) bool) {
		table, own := r.table(v.shape), v.shape.indexOf(c)
		for _, unit := range table.Around(own) {
			for _, index := range table.Units[unit].Cells {
				if int(index) != own && !yield(int(index), v.digits[index]) {
					return
				}
			}
		}
	}
}

func (v view) blockers(r Rules, c Cell, digit int) ([]Cell, error) {
	if err := v.checkMove(c, digit); err != nil || digit == 0 {
		return nil, err
	}
	indexes := make([]int, 0, units.MaxPerCell)
	for index, held := range v.peers(r, c) {
		if int(held) == digit {
			indexes = append(indexes, index)
		}
	}
	slices.Sort(indexes)
	return v.shape.cellsAt(slices.Compact(indexes)), nil
}

func (v view) candidates(r Rules, c Cell) ([]int, error) {
	if err := c.checkWithin(v.shape.Size()); err != nil {
		return nil, err
	}
	var taken smallSet
	for _, held := range v.peers(r, c) {
		taken |= setOf(held)
	}
	var candidates []int
	for digit := 1; digit <= v.shape.Size(); digit++ {
		if taken&setOf(uint8(digit)) == 0 {
			candidates = append(candidates, digit)
		}
	}
	return candidates, nil
}
