package sudoku

import (
	"strconv"

	"example.com/sudoku/internal/engine/units"
)

// A Unit is a kind of group of cells in which no digit may stand twice.
type Unit uint8

// The units, in the order in which their conflicts are listed. Only [Rules] add
// those after Box.
const (
	Row Unit = iota
	Column
	Box
	Diagonal
	Window
	Region

	unitKinds = units.Kinds
)

const unitNames = "a row, column, box, diagonal, window or region"

// String returns "row", "column", "box", "diagonal", "window" or "region".
func (u Unit) String() string {
	if u >= unitKinds {
		return "Unit(" + strconv.Itoa(int(u)) + ")"
	}
	return units.Kind(u).String()
}

// MarshalText returns what [Unit.String] does, and fails for an unknown unit.
func (u Unit) MarshalText() ([]byte, error) {
	if u >= unitKinds {
		return nil, refuse(ErrValue, "%v is not %s", u, unitNames)
	}
	return []byte(u.String()), nil
}

// UnmarshalText reads what MarshalText writes.
func (u *Unit) UnmarshalText(text []byte) error {
	for unit := range Unit(unitKinds) {
		if string(text) == unit.String() {
			return store(u, unit, nil)
		}
	}
	return refuse(ErrValue, "%.20q is not %s", text, unitNames)
}
