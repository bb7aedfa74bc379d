package scan

import (
	"example.com/sudoku"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A Format is one of the ways in which text holds a board.
type Format string

// The formats.
const (
	Line  Format = "line"  // a run of cells on one line, alone or in company
	Grid  Format = "grid"  // a stack of rows
	Table Format = "table" // a field of a delimited table
	JSON  Format = "json"  // a value in JSON, ipuz or pasted source code
	XML   Format = "xml"   // an element or attribute of XML, as in OpenSudoku
	YAML  Format = "yaml"  // a value in YAML
	TOML  Format = "toml"  // a value in TOML
)

// A Position is a place in the text. Lines and columns count from 1, and
// columns count characters.
type Position struct{ Line, Column int }

// String returns "line:column".
func (p Position) String() string { return text.Position(p).String() }

// A Record is one puzzle and what the text says about it.
type Record struct {
	Index  int      // counts the stream's records from 1, malformed ones included
	Start  Position // where the record starts
	Format Format
	ID     string // the text's own name for the record, if it has one

	// Err says why the record is malformed. When it is not nil, Puzzle and
	// Answer are not set.
	Err *Error

	Puzzle    Board
	Answer    Board // of the same shape as Puzzle
	HasAnswer bool

	Response    string // free text, read only when Reader.Responses is set
	HasResponse bool
}

// A Board is a grid together with the way it was written.
type Board struct {
	Grid sudoku.Grid

	written cells.Board
}

// Position returns where a cell stands in the text. For a cell outside the
// board it returns where the first cell stands.
func (b Board) Position(c sudoku.Cell) Position { return Position(b.written.Position(c)) }

// Symbol returns a digit, counted from 1, as the text writes it: "A" or "10"
// for 10, say. It returns "." for 0.
func (b Board) Symbol(digit int) string { return b.written.Symbol(digit) }

func recordOf(r *plan.Record) Record {
	public := Record{
		Index: r.Index, Start: Position(r.Start), Format: Format(r.Format), ID: r.ID, Err: errorOf(r.Err),
		Puzzle: Board{r.Puzzle.Grid, r.Puzzle}, Answer: Board{r.Answer.Grid, r.Answer}, HasAnswer: r.HasAnswer,
	}
	if n := len(r.Responses); n > 0 {
		public.Response, public.HasResponse = logs.Text(r.Responses[n-1]), true
	}
	return public
}

// unreadRecord returns cells that make no board as a malformed record.
func unreadRecord(u *row.Unread, index int) Record {
	return Record{Index: index, Start: Position(u.At), Format: Line, Err: errorOf(text.Malformed(u.At, "%s", u.Reason))}
}
