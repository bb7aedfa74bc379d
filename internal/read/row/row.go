package row

import "example.com/sudoku/internal/read/text"

// A Row is what a format or a data set knows of one record, or of one document.
type Row struct {
	// Value is the row itself: an Object of fields, a List, or a bare board.
	Value

	Format string

	// Set names the collection that the row belongs to, such as "levels[]". Rows
	// of one set get one plan.
	Set string

	// Header is set for a row of a table. Rows under one header point to the same.
	Header *Header

	// Label is the title above a bare board, the words before it, or its key. If
	// it is Text, it is also the board's id.
	Label Value

	// Company is the other words on a line of boards.
	Company []Value

	// Pack is what the document around the row says.
	Pack *Pack

	// InCode says that the row is a part of a program, where most values are no boards.
	InCode, InComment bool

	// Struck lists the candidates that the row takes from its board.
	Struck []Candidate

	// Raw is the first line of the row's text, and Lines how many it fills. If it
	// proves to be no record, they are skipped. Both may be zero.
	Raw   []byte
	Lines int

	// Extent is the lines that hold the row and nothing else, with its title and
	// borders. It is zero if the row shares its lines, or is part of a document.
	Extent text.Span
}

// A Header stands for the columns of one table.
type Header struct {
	// Dialect describes the table to a user, as in "parted by commas".
	Dialect string
}

// A Pack is the other members of an object that holds a collection of rows.
type Pack struct {
	Members []Value
	Outer   *Pack // may be nil
}

// A Candidate is a digit in a cell, which is counted from 0 in reading order.
type Candidate struct{ Cell, Digit int }

// A Skipped is text that holds no board.
type Skipped struct {
	Kind  SkipKind
	Line  int
	Lines int    // how many more follow that one
	Text  []byte // of the first
}

// A SkipKind says what skipped text is.
type SkipKind uint8

// The kinds of skipped text. Strict reading allows all but Stray.
const (
	Stray SkipKind = iota
	Comment
	Title   // of a board or a table, or another part of a file's own form
	Section // a line of a part of a file that is known to hold no boards
)

func (k SkipKind) String() string { return [...]string{"skipped", "comment", "title", "title"}[k] }

// An Unread is something that holds boards, or may, and is not checked.
type Unread struct {
	At            text.Position // may be zero
	Field, Reason string

	// Settled says that the user chose to leave it out.
	Settled bool
}

// An Item is one thing that a format gives. One of its fields is set.
type Item struct {
	Row     *Row
	Skipped *Skipped
	Unread  *Unread
}

// A Queue takes what a format gives, in order.
type Queue struct{ Items []Item }

// Add adds a row.
func (q *Queue) Add(r Row) { q.Items = append(q.Items, Item{Row: &r}) }

// Skip adds text that holds no board.
func (q *Queue) Skip(s Skipped) { q.Items = append(q.Items, Item{Skipped: &s}) }

// Refuse adds boards that cannot be read.
func (q *Queue) Refuse(at text.Position, reason string) {
	q.Items = append(q.Items, Item{Unread: &Unread{At: at, Reason: reason}})
}
