// Package format says what a text format is, and reads loose text line by line.
// Each folder below it reads one syntax and yields rows. None imports another, and
// none knows which field is a puzzle or an answer.
package format

import (
	"bytes"
	"unicode/utf8"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/scratch"
	"example.com/sudoku/internal/read/text"
)

// The names of the formats. Source code goes by the name of JSON.
const (
	Line  = "line"
	Grid  = "grid"
	Table = "table"
	JSON  = "json"
	XML   = "xml"
	YAML  = "yaml"
	TOML  = "toml"
)

// A Format is one of the shapes that may mix in loose text.
type Format interface {
	// Read is given the input's next line, and reports whether it took it. It has
	// then moved the input past all that it read, and otherwise not at all.
	Read(l *text.Line) bool
}

// A Streamer is a Format that reads by bytes, so that its lines may be of any
// length. Only such formats are given a line that is Partial.
type Streamer interface {
	Format
	ReadsBytes()
}

// A Follower is a first Format that may know the next line for its own before that is folded.
type Follower interface {
	// ReadNext is like Read.
	ReadNext() bool
}

// A Stream is what the formats share: where they read, and what they have given.
type Stream struct {
	In    *text.Input
	Cells *cells.Settings
	row.Queue

	// Formats are offered each line of loose text, in order.
	Formats []Format

	// Learners are those that have a state, and any that has the whole input.
	Learners []Learner

	// Only is the name of the one format that the user allows, or empty.
	Only string

	// MayGoOn says that the input is only what has come so far.
	MayGoOn bool

	// FreeText says that a row is wanted even if it has no cells.
	FreeText bool

	// Fields are the names that the user expects in a header.
	Fields []string

	// Last is the format of the last row. LastNumber is the last title that was only
	// a number, for as long as each board has a title.
	Last       string
	LastNumber []byte

	// Resume, while it is set, is the step of a format that has the whole input,
	// or is in the middle of a long value.
	Resume func()

	// Err, once set, ends the input.
	Err error

	// Repeat is how the last step could recur.
	Repeat Repeat

	// Measure, if that step has set it, finds the end of any value of its format.
	Measure Measure

	held []text.Line
	rows scratch.Pool[row.Row]
}

// A Repeat says whether text like that of one step would be read in just the
// same way, with other cells and other free values.
type Repeat uint8

// The kinds of Repeat.
const (
	Once           Repeat = iota
	Repeats               // if more such text follows it
	RepeatsIfValid        // and only if its board has no conflict
)

// A Measure returns the width of the value that a text starts with, and what is written: all of a
// list, or a scalar without its quotes. The width is 0 for an object, and for a list that could
// hold a board, unless such a list would be ignored.
type Measure func(text []byte, isIgnored bool) (width int, written []byte)

// Step reads one row with the lines above it, or a few lines that hold none. It
// sets Err at the end.
func (s *Stream) Step() {
	if s.Repeat, s.Measure = Once, nil; s.Resume != nil {
		s.Resume()
		return
	}
	if len(s.Formats) > 0 {
		if f, ok := s.Formats[0].(Follower); ok && f.ReadNext() {
			return
		}
	}
	for range cells.MaxRow {
		l := s.nextLine()
		switch {
		case l == nil, len(l.Raw) > 0 && (s.takeZeros(l) || s.offer(l)):
			return
		case emptyFields.HoldsAll(l.Text):
			s.In.SkipLines(1)
		default:
			s.Hold(l)
		}
	}
}

var emptyFields = text.SetOf(Separators + " ")

// nextLine returns nil if there is none, or if a Streamer took a long one.
func (s *Stream) nextLine() *text.Line {
	l := s.In.Head()
	if l != nil && l.Partial {
		if s.offer(l) {
			return nil
		}
		l = s.In.Line(0)
	}
	if l == nil {
		if s.Err = s.In.Err(); s.Err == nil || len(s.In.Window()) > text.MaxRecord {
			s.Err = TooLong(s.In.At(), "line")
		}
	}
	return l
}

func (s *Stream) offer(l *text.Line) bool {
	for _, f := range s.Formats {
		if l.Partial {
			if _, ok := f.(Streamer); !ok {
				continue
			}
		}
		if f.Read(l) {
			return true
		}
	}
	return false
}

// takeZeros takes a line with zero bytes, which no text has.
func (s *Stream) takeZeros(l *text.Line) bool {
	if isPlain := &l.Raw[0] == &l.Text[0]; isPlain || bytes.IndexByte(l.Raw, 0) < 0 {
		return false
	}
	first, count := bytes.IndexByte(l.Raw, 0), bytes.Count(l.Raw, []byte{0})
	switch isOneRun := first+count == bytes.LastIndexByte(l.Raw, 0)+1; {
	case text.IsWide(l.Raw):
		s.Err = text.Errorf(text.ErrUnsupported, l.Start, "the encoding changes here; %s before you join files", text.UseIconv)
	case !isOneRun, !utf8.Valid(l.Raw) && s.Last == "":
		s.Err = text.Binary(l.Start)
	default:
		at := l.Start.After(l.Raw[:first])
		hole := row.BrokenValue(at, l.Text, "found %s, as a crash or a failed copy leaves", text.Plural(count, "zero byte"))
		s.Emit(row.Row{Value: row.CellsValue(*hole.Board), Format: Line, Raw: l.Raw, Extent: Extent(l, 1)})
		s.In.SkipLines(1)
	}
	return true
}

// Emit gives a row, after the lines that were held before it.
func (s *Stream) Emit(r row.Row) {
	s.SkipHeld(len(s.held), row.Stray)
	s.Last = r.Format
	s.Items = append(s.Items, row.Item{Row: s.rows.Copy(s.Cells.Lease, &r)})
}

// TooLong returns the error for a line or a value that is past the limit.
func TooLong(at text.Position, what string) *text.Error {
	return text.Errorf(text.ErrLimit, at, "%s is longer than the limit of %d MiB", what, text.MaxRecord>>20)
}

// SyntaxError returns the error that ends a document which its parser refuses.
func SyntaxError(at text.Position, language, cause string) *text.Error {
	return text.Errorf(text.ErrSyntax, at, "%s syntax error: %s", language, cause)
}

// Extent returns n lines from one on, unless that is only the rest of a line.
func Extent(l *text.Line, n int) text.Span {
	if l.Start.Column > 1 {
		return text.Span{}
	}
	return text.Span{From: l.Start.Line, To: l.Start.Line + n}
}
