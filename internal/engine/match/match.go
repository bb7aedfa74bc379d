// Package match finds the boards that repeat an earlier one, cell for cell or in disguise.
//
// The work has two halves. A [Keyer] for each worker turns batches of boards into
// [Keys], which is the costly half. One goroutine then gives the keys to the
// [Index] in input order. The matches depend only on the boards and their order.
//
// A hash only finds the entry to compare with: a match is two equal boards, or
// two equal canonical forms.
package match

import (
	"errors"

	"example.com/sudoku/internal/engine/symmetry"
)

// A Mode says what makes two boards match.
type Mode uint8

const (
	// Exact boards have the same cells.
	Exact Mode = iota
	// Equivalent boards are the same up to a symmetry. A board with a conflict,
	// or with rules of its own, falls back to Exact.
	Equivalent
	// Solution matches boards whose only solutions are equivalent. A board with
	// none or several falls back to Equivalent.
	Solution
)

// A Use says what the index does with a batch.
type Use uint8

const (
	// LookUpAndAdd reports the boards that match, and remembers the others.
	LookUpAndAdd Use = iota
	// LookUp reports the boards that match, and remembers none.
	LookUp
	// AddReference reports nothing, and remembers the boards that are new as references.
	AddReference
)

// A Board is one board of a batch. Boards of different shapes or rules never match.
type Board struct {
	Shape symmetry.Shape
	// Rules is 0 for plain Sudoku, and any other number for each other set of rules.
	Rules int
	// Digits are Size*Size values, row by row, from 0 for a blank to Size.
	Digits []byte
}

// A Location is where a board stands. The index only keeps it.
type Location struct{ Origin, Line, Column, Index int }

// A Match is a board that repeats an earlier one.
type Match struct {
	Board     int      // its place in the Keys
	First     Location // of the earliest board that it matches
	Reference bool     // whether that one is a reference
	Mode      Mode     // the one that applied, after any falling back

	entry address
}

// A Gap is a board that was keyed for a stricter mode than was asked, so that a
// match may be missed. The user must be told.
type Gap struct {
	Board int // its place in the Keys
	// Err wraps [symmetry.ErrShape], and then the board matches only exactly;
	// or is [ErrUndecided], and then it falls back to Equivalent.
	Err error
}

// ErrUndecided reports that the budget ended before a board's solutions were counted.
var ErrUndecided = errors.New("the search for the board's only solution ran out of budget")
