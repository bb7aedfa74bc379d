// Package row holds what every format and data set yields: rows of named values
// that know where they stand, and nothing of what they mean.
package row

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// A Kind is the type of a Value.
type Kind uint8

// The kinds.
const (
	Null     Kind = iota
	Text          // a string, a field or a cell of a sheet
	Word          // a number or another scalar that has no quotes
	List          // Items without names
	Object        // Items with names, in their order
	Cells         // a run, a stack or an array of cells that the format has parted: Board
	Broken        // what the format could not read: Board.Err says why
	Streamed      // a long collection whose items were given as rows of their own
)

// A Value is a field of a row, or an item in one.
type Value struct {
	Kind Kind

	// Pinned says that all within the value stands at At, as in a data set.
	Pinned bool

	Name  string        // as a member of an Object; empty in a table with no header
	At    text.Position // of the first character of Text, or of the opening bracket
	Text  []byte        // as its Syntax spells it, without quotes
	Items []Value

	// Board is set for Cells and Broken. For other kinds it remembers what a
	// search of the value found.
	Board *cells.RawBoard

	Syntax *Syntax // of a scalar; may be nil
}

// CellsValue returns a board as a value.
func CellsValue(b cells.RawBoard) Value { return Value{Kind: Cells, At: b.Start, Board: &b} }

// BrokenValue returns the value for text that could not be read.
func BrokenValue(at text.Position, written []byte, format string, args ...any) Value {
	b := cells.Damaged(at, nil, format, args...)
	for _, sign := range written {
		if cells.Plain[sign] && len(b.Signs) < cells.MaxCells {
			b.Signs = append(b.Signs, sign)
		}
	}
	return Value{Kind: Broken, At: at, Board: &b}
}

// LostValue returns the value for a board that is known to be meant, and cannot be read.
func LostValue(at text.Position, format string, args ...any) Value {
	return Value{Kind: Broken, At: at, Board: new(cells.Lost(at, format, args...))}
}

// IsScalar reports whether the value is Null, Text or a Word.
func (v *Value) IsScalar() bool { return v.Kind <= Word }

// IsEmpty reports whether the value is null, white space or an empty list.
func (v *Value) IsEmpty() bool {
	switch v.Kind {
	case Text:
		return len(bytes.TrimSpace(v.Text)) == 0
	case List:
		return len(v.Items) == 0
	}
	return v.Kind == Null
}

// Start returns where the value starts, with its quote.
func (v *Value) Start() text.Position {
	if v.Syntax != nil && v.Syntax.Quoted {
		return v.At.Right(-1)
	}
	return v.At
}

// Member returns the first item that has one of some names, or nil. The value may be nil.
func (v *Value) Member(names ...string) *Value {
	for _, name := range names {
		for i := range v.Children() {
			if v.Items[i].Name == name {
				return &v.Items[i]
			}
		}
	}
	return nil
}

// Children returns the items of a value that may be nil.
func (v *Value) Children() []Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// Any reports whether some item passes a test.
func (v *Value) Any(test func(*Value) bool) bool {
	for i := range v.Items {
		if test(&v.Items[i]) {
			return true
		}
	}
	return false
}

// Count returns how many scalars the value is or has. An empty list counts as one.
func (v *Value) Count() (n int) {
	for i := range v.Items {
		n += v.Items[i].Count()
	}
	return max(1, n)
}

// IsSequence reports whether the value is a list, or an object that is keyed by the
// numbers of its items, as Pandas writes a column.
func (v *Value) IsSequence() bool {
	if v.Kind != Object {
		return v.Kind == List
	}
	isNumbered := func(i int) bool { return cells.IsCount([]byte(v.Items[i].Name)) }
	return len(v.Items) > 0 && isNumbered(0) && isNumbered(len(v.Items)-1)
}
