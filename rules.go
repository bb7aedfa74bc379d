package sudoku

import "example.com/sudoku/internal/engine/units"

// Rules lists the units of a board. The zero Rules are the plain ones, which the
// methods of [Board] and [Grid] follow: rows, columns and boxes. Others add
// diagonals or windows, or replace the boxes by regions, in any mix.
//
// Rules are a small immutable value: copy them, compare them with == and use
// them as a map key. Every method that takes a grid fails as [Rules.Fit] does.
type Rules units.Rules

// WithDiagonals returns the rules with two more units: the diagonal from r1c1,
// then the other one.
func (r Rules) WithDiagonals() Rules { return r.with(Diagonal) }

// WithWindows returns the rules with the windows of Windoku: squares that stand
// one cell from the edge and from each other, numbered like boxes. A 4x4 board
// has one, a 9x9 four, a 16x16 nine and a 25x25 sixteen. They fit no other size.
func (r Rules) WithWindows() Rules { return r.with(Window) }

func (r Rules) with(unit Unit) Rules { return Rules(units.Rules(r).With(units.Kind(unit))) }

// Has reports whether the rules have units of a kind.
func (r Rules) Has(unit Unit) bool { return units.Rules(r).Has(units.Kind(unit)) }

// Fit returns nil if a grid of the given shape can be judged by the rules, and
// otherwise an [*InputError] that wraps [ErrShape].
func (r Rules) Fit(shape Shape) error {
	if err := shape.checkLegal(); err != nil {
		return err
	}
	size := shape.Size()
	if _, ok := units.WindowSide(size); r.Has(Window) && !ok {
		return refuse(ErrShape, "windows need a board of 4x4, 9x9, 16x16 or 25x25, not %[1]dx%[1]d", size)
	}
	switch mapped := len(units.Rules(r).Regions()); {
	case !r.Has(Region) || mapped == shape.cellCount():
		return nil
	case mapped == 0:
		return refuse(ErrShape, "a jigsaw needs a map of its regions")
	default:
		return refuse(ErrShape, "the map of regions has %d cells, but the board has %d", mapped, shape.cellCount())
	}
}

// table needs rules that fit the shape.
func (r Rules) table(shape Shape) *units.Table {
	return units.Layout{BoxRows: shape.BoxRows, BoxCols: shape.BoxCols, Rules: units.Rules(r)}.Table()
}

// Units returns the cells of each unit of a kind, in reading order, so that a
// game can draw them. The units are in the order of [Conflict.Index].
func (r Rules) Units(shape Shape, unit Unit) ([][]Cell, error) {
	if err := r.Fit(shape); err != nil || !r.Has(unit) {
		return nil, err
	}
	cells := make([]Cell, 0, shape.cellCount())
	for _, one := range r.table(shape).Of(units.Kind(unit)) {
		for _, index := range one.Cells {
			cells = append(cells, shape.cellAt(int(index)))
		}
	}
	return splitRows(cells, shape.Size()), nil
}

// Valid is like [Board.Valid].
func (r Rules) Valid(g Grid) (bool, error) {
	if r == (Rules{}) {
		return g.Valid(), nil
	}
	if err := r.Fit(g.Shape()); err != nil {
		return false, err
	}
	return g.view().validUnder(r), nil
}

// Conflicts is like [Board.Conflicts], in the order of the [Unit] constants.
func (r Rules) Conflicts(g Grid) ([]Conflict, error) {
	if err := r.Fit(g.Shape()); err != nil {
		return nil, err
	}
	return g.view().conflicts(r), nil
}

// Blockers is like [Board.Blockers].
func (r Rules) Blockers(g Grid, c Cell, digit int) ([]Cell, error) {
	if err := r.Fit(g.Shape()); err != nil {
		return nil, err
	}
	return g.view().blockers(r, c, digit)
}

// Candidates is like [Board.Candidates].
func (r Rules) Candidates(g Grid, c Cell) ([]int, error) {
	if err := r.Fit(g.Shape()); err != nil {
		return nil, err
	}
	return g.view().candidates(r, c)
}
