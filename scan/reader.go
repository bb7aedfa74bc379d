package scan

import (
	"io"
	"runtime"

	"example.com/sudoku"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// NoAnswers, as [Reader.AnswerField], leaves all answers unread.
const NoAnswers = "none"

// A Reader reads records from a stream of text. Its exported fields are for
// what detection cannot know; set them before the first call of Read.
//
// A line or a single value may be 16 MiB long and values may nest 64 deep.
// YAML and TOML may be 32 MiB in all, with 2,000,000 lines and commas.
type Reader struct {
	// Format, if set, is the only format that is read.
	Format Format

	// Shape, if set, is the shape of every board. Otherwise the number of
	// cells gives the size, and boxes are wide unless a drawing's borders or a
	// "box" field show another shape.
	Shape sudoku.Shape

	// Symbols, if set, lists what stands for the digits from 1 up, either
	// side by side ("0123456789ABCDEF") or parted by commas.
	Symbols string

	// PuzzleField and AnswerField, if set, name the field to read, or give its
	// path, such as "doc.question" or "messages[-1].content". A column may also
	// be given by its number, from 1.
	PuzzleField, AnswerField string

	// Responses reads each record's answer as free text into
	// [Record.Response], from a field such as "response" or "completion".
	// Of several samples, that is the last.
	Responses bool

	// Live says that the source may pause, as a pipe or a terminal does. A
	// stack of rows is complete when the next line shows that it is; on live
	// input Read also returns it after a short silence. If what follows changes
	// that record, Read returns it again as it then is. The Reader may have one
	// read of the source outstanding between calls of Read.
	Live bool

	// OnSkip, if set, is called for each line that plainly holds no board.
	OnSkip func(line int, text string)

	source   io.Reader
	next     func() (plan.Event, error)
	previews plan.Previews
	records  int
	skipped  int
}

// NewReader returns a Reader of r, which it buffers.
func NewReader(r io.Reader) *Reader { return &Reader{source: r} }

// Read returns the next record. A malformed record is no error of Read; see
// [Record.Err].
//
// The error is [io.EOF] at the end of a stream that held at least one record,
// an [*Error] when the text cannot be read on, or else the source's own. All
// records before the trouble are returned first, and later calls repeat it.
func (r *Reader) Read() (Record, error) {
	if r == nil || r.source == nil {
		return Record{}, &Error{Message: "the Reader has no source; make it with NewReader", Err: ErrOption}
	}
	if r.next == nil {
		r.start()
	}
	for {
		switch event, err := r.next(); {
		case err != nil:
			if placed, ok := err.(*text.Error); ok { //nolint:errorlint // an error of the source stays as it is
				err = errorOf(placed)
			}
			return Record{}, err
		case event.Skipped != nil:
			if r.skipped += 1 + event.Skipped.Lines; r.OnSkip != nil {
				r.OnSkip(event.Skipped.Line, text.Decode(event.Skipped.Text))
			}
		case event.Record != nil && r.isNew(event.Record):
			record := recordOf(event.Record)
			r.records++
			record.Index = r.records
			return record, nil
		case event.Unread != nil && !event.Unread.Settled && event.Unread.Field == "":
			r.records++
			return unreadRecord(event.Unread, r.records), nil
		}
	}
}

func (r *Reader) start() {
	opts := read.Options{Format: string(r.Format), Shape: r.Shape, Symbols: r.Symbols}
	opts.PuzzleField, opts.AnswerField = r.PuzzleField, r.AnswerField
	if r.Responses {
		opts = logs.Reading(opts, logs.Either)
	}
	reader := read.New(r.source, "", opts)
	if r.next = reader.Read; r.Live {
		live := read.NewLive(reader)
		r.next = live.Read
		runtime.AddCleanup(r, (*read.LiveReader).Close, live)
	}
}

// isNew reports whether a record has not been returned during a pause.
func (r *Reader) isNew(record *plan.Record) bool {
	if record.Preview {
		return r.previews.IsNew(record)
	}
	return !r.previews.WereLike(record)
}

// Skipped returns how many lines so far plainly held no board: titles,
// comments, statistics. Empty lines, table headers, borders and source code
// do not count.
func (r *Reader) Skipped() int {
	if r == nil {
		return 0
	}
	return r.skipped
}
