package solver

import "example.com/sudoku/internal/engine/units"

// A Layout gives the units of a board. It is a [Shape], for the plain rules, or
// what [Shape.With] returns.
type Layout interface{ table() *units.Table }

// A Shape gives the rows and columns of one box. Their product, at most 25, is
// the size of the board.
type Shape struct{ BoxRows, BoxCols int }

// Rules converts from sudoku.Rules.
type Rules = units.Rules

// With returns the layout of the shape under rules, which must fit it:
//
//	solver.Shape(grid.Shape()).With(solver.Rules(rules))
func (s Shape) With(rules Rules) Layout {
	return tabled{units.Layout{BoxRows: s.BoxRows, BoxCols: s.BoxCols, Rules: rules}.Table()}
}

func (s Shape) table() *units.Table { return s.With(Rules{}).table() }

type tabled struct{ units *units.Table }

func (t tabled) table() *units.Table { return t.units }

const maxSize = 25

func classic() Shape { return Shape{3, 3} }

func isClassic(table *units.Table) bool { return table.Layout == units.Layout{BoxRows: 3, BoxCols: 3} }

// sees reports whether digit stands in a unit of cell.
func sees(table *units.Table, digits []byte, cell int, digit byte) bool {
	for _, unit := range table.Around(cell) {
		for _, peer := range table.Units[unit].Cells {
			if digits[peer] == digit {
				return true
			}
		}
	}
	return false
}
