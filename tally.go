package sudoku

import (
	"math/bits"

	"example.com/sudoku/internal/engine/units"
)

// A tally is the sum of one word for each cell of a group: nothing for a blank,
// and for digit d, bit d and bit 32. So the high half counts the filled cells.
// The low half has as many bits set unless a digit repeats, for adding a bit to
// itself carries, and leaves fewer. It cannot overflow: 25 << 25 is below 1 << 32.
type tally uint64

// tallyOf is a table so that blanks cost no branch, and spans a byte so that
// indexing costs no bounds check.
var tallyOf = func() (table [256]tally) {
	for digit := 1; digit <= maxSize; digit++ {
		table[digit] = 1<<32 | 1<<digit
	}
	return table
}()

// flag returns the set of just index if a digit repeats, and otherwise the empty set.
func (t tally) flag(index int) smallSet {
	lostBits := uint32(t>>32) - uint32(bits.OnesCount32(uint32(t)))
	return smallSet(-lostBits>>31) << (index & 31)
}

// faultyPlainUnits sums the columns one band at a time: those sums also make the boxes.
func (v view) faultyPlainUnits(faulty *[unitKinds]smallSet) {
	size, boxRows, boxCols := v.shape.Size(), v.shape.BoxRows, v.shape.BoxCols
	var columns, band [maxSize]tally
	for top := 0; top < size; top += boxRows {
		for row := top; row < top+boxRows; row++ {
			faulty[Row] |= tallyRow(v.row(row), band[:]).flag(row)
		}
		for stack := range boxRows {
			faulty[Box] |= moveTallies(columns[stack*boxCols:], band[stack*boxCols:][:boxCols]).flag(top + stack)
		}
	}
	for col, column := range columns[:size] {
		faulty[Column] |= column.flag(col)
	}
}

// faultyUnits returns, for each Unit, the indexes of those in which a digit repeats.
func (v view) faultyUnits(r Rules) (faulty [unitKinds]smallSet) {
	if v.faultyPlainUnits(&faulty); r == (Rules{}) {
		return faulty
	}
	if !r.Has(Box) {
		faulty[Box] = 0
	}
	if regions := units.Rules(r).Regions(); regions != "" { // a table for each map would cost more than the check
		var totals [maxSize]tally
		for cell, digit := range v.digits[:len(regions)] {
			totals[regions[cell]] += tallyOf[digit]
		}
		for region, total := range totals[:v.shape.Size()] {
			faulty[Region] |= total.flag(region)
		}
		r = Rules(units.Rules(r).WithoutRegions())
	}
	for _, unit := range r.table(v.shape).Units {
		if Unit(unit.Kind) > Box {
			faulty[unit.Kind] |= v.tallyCells(unit.Cells).flag(unit.Index)
		}
	}
	return faulty
}

func (v view) tallyCells(indexes []uint16) (total tally) {
	for _, index := range indexes {
		total += tallyOf[v.digits[index]]
	}
	return total
}

// tallyRow adds each digit to its column, and returns the row's total.
func tallyRow(digits []uint8, columns []tally) (total tally) {
	columns = columns[:len(digits)]
	for col, digit := range digits {
		cell := tallyOf[digit]
		columns[col] += cell
		total += cell
	}
	return total
}

// moveTallies adds src to dst, clears src and returns its total.
func moveTallies(dst, src []tally) (total tally) {
	dst = dst[:len(src)]
	for i, t := range src {
		dst[i] += t
		total += t
		src[i] = 0
	}
	return total
}
