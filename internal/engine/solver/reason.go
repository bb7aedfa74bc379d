package solver

import (
	"fmt"
	"slices"

	"example.com/sudoku/internal/engine/units"
)

// A Reason is a fact that shows at a glance why a board cannot be
// completed. The zero value says that there is none so plain.
type Reason struct {
	kind     reasonKind
	row, col int // of noCandidate
	unitKind units.Kind
	unit     int
	digit    int
}

type reasonKind int

const (
	noReason reasonKind = iota
	repeated
	noCandidate
	noPlace
	noBoard
)

// Text puts the reason into words, such as "r1c9 has no candidate" or "7 has no
// place in box 4", with digits written by symbol. It is "" when there is none.
func (r Reason) Text(symbol func(digit int) string) string {
	switch r.kind {
	case repeated:
		return fmt.Sprintf("%s appears twice in %s %d", symbol(r.digit), r.unitKind, r.unit+1)
	case noCandidate:
		return fmt.Sprintf("r%dc%d has no candidate", r.row+1, r.col+1)
	case noPlace:
		return fmt.Sprintf("%s has no place in %s %d", symbol(r.digit), r.unitKind, r.unit+1)
	case noBoard:
		return "even the empty board has no solution under these rules"
	default:
		return ""
	}
}

// plainReason looks for a Reason, and returns with it the filled cells that
// make it true, ascending.
func plainReason(table *units.Table, digits []byte) (Reason, []int) {
	c := census{table, digits, make([][maxSize + 1]int16, len(table.Units))}
	reason, cells := c.take()
	if cells == nil {
		reason, cells = c.findNoCandidate()
	}
	if cells == nil {
		reason, cells = c.findNoPlace()
	}
	slices.Sort(cells)
	return reason, slices.Compact(cells)
}

// A census knows where each digit stands in each unit.
type census struct {
	table   *units.Table
	digits  []byte
	holders [][maxSize + 1]int16 // by unit and digit: a cell plus 1, or 0
}

// take fills in the census, unless it meets a repeat.
func (c *census) take() (Reason, []int) {
	for cell, digit := range c.digits {
		for _, u := range c.table.Around(cell) {
			holder, unit := &c.holders[u][digit], &c.table.Units[u]
			if digit != 0 && *holder != 0 {
				return Reason{kind: repeated, unitKind: unit.Kind, unit: unit.Index, digit: int(digit)}, []int{int(*holder) - 1, cell}
			}
			*holder = int16(cell) + 1
		}
	}
	return Reason{}, nil
}

// blocker returns a filled cell that bars digit from cell, which may be that
// cell itself, or -1.
func (c *census) blocker(cell, digit int) int {
	for _, unit := range c.table.Around(cell) {
		if holder := int(c.holders[unit][digit]) - 1; holder >= 0 && holder != cell {
			return holder
		}
	}
	if held := int(c.digits[cell]); held != 0 && held != digit {
		return cell
	}
	return -1
}

func (c *census) findNoCandidate() (Reason, []int) {
	size := c.table.Size()
	blockers := make([]int, size)
	for cell := range c.digits {
		if allBlocked(blockers, func(n int) int { return c.blocker(cell, n+1) }) {
			return Reason{kind: noCandidate, row: cell / size, col: cell % size}, blockers
		}
	}
	return Reason{}, nil
}

func (c *census) findNoPlace() (Reason, []int) {
	size := c.table.Size()
	blockers := make([]int, size)
	for _, unit := range c.table.Units {
		for digit := 1; digit <= size; digit++ {
			if allBlocked(blockers, func(n int) int { return c.blocker(int(unit.Cells[n]), digit) }) {
				return Reason{kind: noPlace, unitKind: unit.Kind, unit: unit.Index, digit: digit}, blockers
			}
		}
	}
	return Reason{}, nil
}

// allBlocked fills blockers from blocker, until that finds none.
func allBlocked(blockers []int, blocker func(n int) int) bool {
	for n := range blockers {
		if blockers[n] = blocker(n); blockers[n] < 0 {
			return false
		}
	}
	return true
}
