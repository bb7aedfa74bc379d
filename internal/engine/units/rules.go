// Package units lists the groups of cells in which no digit may stand twice.
// The root package and the solver derive every rule from its one [Table].
package units

// A Kind tells units apart. Its values are those of sudoku.Unit.
type Kind uint8

// The kinds of unit, and their number.
const (
	Row Kind = iota
	Column
	Box
	Diagonal
	Window
	Region

	Kinds = 6
)

// String names a kind below Kinds.
func (k Kind) String() string {
	return [Kinds]string{"row", "column", "box", "diagonal", "window", "region"}[k]
}

// Rules says which units a board has. The zero value is rows, columns and boxes.
// It converts to and from sudoku.Rules.
type Rules struct {
	added   uint8  // a bit for each Kind after Box
	regions string // the region of each cell, numbered from 0 in order of first cells
}

// With adds the units of a kind. Regions replace the boxes, and need a map too.
func (r Rules) With(kind Kind) Rules {
	r.added |= 1 << kind
	return r
}

// WithRegions replaces the boxes by a map in the form that [Rules.Regions] returns.
func (r Rules) WithRegions(regions string) Rules {
	r.regions = regions
	return r.With(Region)
}

// WithoutRegions brings the boxes back.
func (r Rules) WithoutRegions() Rules { return Rules{added: r.added &^ (1 << Region)} }

// Has reports whether there are units of a kind.
func (r Rules) Has(kind Kind) bool {
	if kind == Box {
		return !r.Has(Region)
	}
	return kind < Box || r.added>>kind&1 != 0
}

// Regions returns the region of each cell, one byte each, or "" with no map.
// Regions are numbered from 0 in the order of their first cells.
func (r Rules) Regions() string { return r.regions }
