// Package source turns files, folders, standard input and archives into
// parts: streams of text, tables and sheets. Containers are told by their
// content. The package knows no text format.
package source

import (
	"cmp"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/text"
)

// ErrTooLarge is wrapped by every error that reports a size past a limit.
var ErrTooLarge = dataset.ErrTooLarge

// Options says how containers are read. The zero value is ready to use.
type Options struct {
	// ShiftedTokens reads a data set's boards of integers as HRM and TRM store
	// them: 0 for padding, 1 for a blank, 2 to 10 for the digits.
	ShiftedTokens bool

	// MaxUnpacked, when positive, caps the bytes that one file unpacks to, in
	// memory or streamed, summed over all its layers. Past it the error wraps
	// ErrTooLarge. It also keeps the package from using temporary files.
	MaxUnpacked int64

	// Outputs are the files that are being written. They are passed over in a
	// folder, and refused if they are named.
	Outputs []fs.FileInfo

	// Members, if set, is given the names in each zip archive. It may say which of them
	// count, and what is wrong with the archive as a whole.
	Members func(names []string) (counts []bool, err error)

	exclude []string
	named   string // the path that the user gave
}

// A File is an input that is not yet open.
type File struct {
	Name string
	Size int64 // -1 unless it is a regular file

	// Parts may run beside that of another File. An error comes with a Part that
	// holds the names, which the error's text does not repeat; iteration then
	// goes on with the next member.
	Parts iter.Seq2[*Part, error]
}

// A Place is a position in a data set.
type Place struct {
	Row  int64  // from 1, in a table
	Cell string // such as "C5", on a sheet

	// File and Member are set if the column stands elsewhere than its part.
	File, Member string
}

// A Part is one stream of text, one table or one sheet. All reading of it, the
// decoding of pages too, must be over before the next iteration.
type Part struct {
	File   string // the path as given or walked, or the name passed to Stream
	Member string // the member of an archive; nested names are joined with "/"
	Sheet  string // the sheet of a workbook

	// One of Text, Table and Rows is set, unless Unread is. Each yields all that
	// a cut-off or corrupt container still holds, then an error that names the
	// cause. A file that is passed over has an empty Text.
	Text  io.Reader
	Table *dataset.Table
	Rows  dataset.Sheet

	// Unread says why something that holds boards, or may, was not read.
	Unread string

	// PassedOver says why a part has an empty Text in place of its own.
	PassedOver string

	// Random holds the same bytes as Text when those are a plain regular file.
	// Otherwise it is nil.
	Random *io.SectionReader

	// Parquet holds the file that Table is read from, if it is of that kind.
	Parquet *io.SectionReader

	// Keep lets Parquet be read after the iteration too, until release is called.
	Keep func() (release func())

	// Live reports that the input may pause, as a pipe, terminal or socket does.
	Live bool

	// Found reports that the user did not name this part: it was found in a
	// folder, an archive or a workbook, and need not hold a board.
	Found bool

	// Locate words a value's position. It is nil for text. It may be called at
	// any time, from any goroutine.
	Locate func(text.Position) Place

	// Progress counts the bytes of the outermost input that have been consumed.
	// The total is 0 when unknown. It may be called from any goroutine.
	Progress func() (done, total int64)
}

// Stream returns a stream, such as standard input or a request body, as a File.
func Stream(name string, r io.Reader, opts Options) File {
	return newFile(name, regularSize(r), opts, func(w *walker) {
		if opts.isOutput(infoOf(r)) {
			w.emit(Part{File: name}, errIsOutput)
		} else {
			w.reader(Part{File: name}, r)
		}
	})
}

var errIsOutput = dataset.Failf("this file is also the output; write to another")

func (o *Options) isOutput(info fs.FileInfo) bool {
	return info != nil && info.Mode().IsRegular() && slices.ContainsFunc(o.Outputs, func(out fs.FileInfo) bool { return os.SameFile(info, out) })
}

func newFile(name string, size int64, opts Options, read func(*walker)) File {
	return File{Name: name, Size: size, Parts: func(yield func(*Part, error) bool) {
		read(&walker{opts: opts, yield: yield, budget: dataset.Budget{What: "the unpacked input", Limit: opts.MaxUnpacked}})
	}}
}

// A walker descends through the containers of one file and yields what it finds.
type walker struct {
	opts    Options
	budget  dataset.Budget // shared by all layers
	meter   meter
	yield   func(*Part, error) bool
	stopped bool // the caller has left its loop

	arrayTables int // how many tables of .npy boards were yielded
}

func (w *walker) emit(part Part, err error) {
	if part.Text == nil && part.Table == nil && part.Rows == nil && part.Unread == "" {
		part.Text = strings.NewReader("")
		part.PassedOver = cmp.Or(part.PassedOver, w.opts.whyLeftOut(part), "no board found")
	}
	if part.Progress == nil {
		part.Progress = w.meter.progress
	}
	if !w.stopped {
		w.stopped = true // and stays so if the caller panics
		w.stopped = !w.yield(&part, err)
	}
}

// passOver yields a part with no text, so that the caller counts it.
func (w *walker) passOver(part Part) { w.emit(part, nil) }

// leaveUnread names what may hold boards. If the user asked for it, that is an error.
func (w *walker) leaveUnread(part Part, reason string) {
	if !part.Found {
		w.emit(part, dataset.Failf("%s", reason))
		return
	}
	part.Unread = reason
	w.emit(part, nil)
}
