// Package dataset says what binary data sets yield: tables of typed columns, or
// sheets of rows. The folders below it read one kind of file each, and know
// nothing of puzzles and answers.
package dataset

import (
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A Table is columns with the same number of rows. A value's position is its row
// and the number of its column, both from 1.
type Table struct {
	Format  string // such as "parquet"
	Columns []Column
}

// A Column yields its values page by page. One goroutine at a time calls Next.
type Column interface {
	Name() string

	// Next returns the work of decoding the next page, or io.EOF after the last.
	// It does only what must be done in order. The work may run on any goroutine,
	// beside that of other pages and beside later calls of Next, or never.
	Next() (decode func() (Page, error), err error)
}

// A Page is consecutive whole values of one column. Its methods, but for Boards, may be
// called from several goroutines at once.
type Page interface {
	Rows() int

	// Value returns a row's value, Pinned at the given position and without a
	// name. It stays valid after Release.
	Value(row int, at text.Position) row.Value

	// Boards returns where in text each row stands as the signs of a board of
	// some size: a string of that length, or a flat or square list of numbers as their characters. A
	// number outside 0 to 9 is any sign but a digit or a dot. Other rows have the
	// start NoBoard. Starts may be nil if the boards stand side by side, or if text is nil.
	Boards(size int) (text []byte, starts []uint32)

	// Longest returns the most bytes or cells that any value has, and 1 for numbers.
	Longest() int

	// Release gives the page's memory back for another page.
	Release()
}

// NoBoard is the start of a row that is no such board.
const NoBoard = ^uint32(0)

// A Sheet yields rows one by one. A value's position is its row and its column on
// the sheet, both from 1.
type Sheet interface {
	// Next queues what comes next, or returns io.EOF after the last.
	Next(*row.Queue, *cells.Settings) error
}
