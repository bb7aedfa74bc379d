// Package npy reads NumPy arrays of boards as columns.
package npy

import (
	"bufio"
	"io"

	"example.com/sudoku/internal/read/dataset"
)

const (
	what      = ".npy array"
	pageBytes = 128 << 10
)

// An Array is an open array.
type Array struct {
	Rows int64

	// Refusal says why the array is not read, if it is not. Plain adds that it
	// plainly holds no boards, and Boardlike that it does.
	Refusal          string
	Plain, Boardlike bool

	// Numbers is the length of a one-dimensional array that could be one board.
	// Doubtful says that they look more like ids or ratings.
	Numbers  int64
	Doubtful bool

	layout
	header  Header
	element dataset.Number
	opts    dataset.Options
	stream  *bufio.Reader     // at the next row; used if random is nil
	random  *io.SectionReader // all the elements
}

// Open takes the bytes after a header: at random if those are not nil, as they
// may be only unless the header needs that, or else as a stream.
func Open(h Header, stream io.Reader, random *io.SectionReader, opts dataset.Options) *Array {
	a := &Array{header: h, element: h.element(), opts: opts, random: random}
	if random == nil {
		a.stream = bufio.NewReaderSize(dataset.Guarded(what, stream), pageBytes)
	}
	if !a.findLayout() {
		a.refuse()
	}
	if a.classes > 0 {
		a.opts.ShiftedTokens = false
	}
	return a
}

// Paired reports whether each row is two boards.
func (a *Array) Paired() bool { return a.boards == 2 }

// Columns returns one column with a name or, if the array is Paired, two without.
func (a *Array) Columns(name string) []dataset.Column {
	if a.Paired() {
		return []dataset.Column{&column{Array: a}, &column{Array: a, board: 1}}
	}
	return []dataset.Column{&column{Array: a, name: name}}
}

type column struct {
	*Array
	name  string
	board int // within a row
	done  int64
	err   error // for the next call
}

func (c *column) Name() string { return c.name }

func (c *column) Next() (func() (dataset.Page, error), error) {
	if c.err == nil && c.done == c.Rows {
		c.err = c.checkEnd()
	}
	if c.err != nil {
		return nil, c.err
	}
	from, size := c.done, c.rowBytes()
	rows := int(min(c.Rows-from, int64(max(pageBytes/size, 1))))
	if err := c.opts.Budget.Spend(int64(rows * size / c.boards)); err != nil {
		return nil, err
	}
	var streamed dataset.Memory
	var data []byte
	if c.random == nil {
		data = streamed.Bytes(rows * size)
		n, err := io.ReadFull(c.stream, data)
		rows, c.err = n/size, dataset.Explain(what, err)
	} else if whole := c.wholeRows(); whole < from+int64(rows) {
		rows, c.err = int(whole-from), dataset.CutOff(what)
	}
	if c.done += int64(rows); rows == 0 {
		return nil, c.err
	}
	return c.opts.PageWork(what, from == 0, func(memory *dataset.Memory) (_ *dataset.Array, err error) {
		if *memory = streamed; data == nil {
			data, err = c.read(from, rows, memory)
		}
		if err != nil {
			return nil, err
		}
		return c.decode(data, rows, c.board, memory), nil
	}), nil
}

// wholeRows counts the rows that a file has all of, which may be more than it declares.
func (a *Array) wholeRows() int64 {
	stored := a.random.Size() / int64(a.element.Size)
	others := int64(a.elements() - 1)
	switch {
	case !a.header.fortran:
		return stored / (others + 1)
	case others > 0 && stored/others < a.Rows:
		return 0
	}
	return stored - others*a.Rows
}

// read returns rows in C order.
func (a *Array) read(from int64, rows int, memory *dataset.Memory) ([]byte, error) {
	size, stride := a.element.Size, a.rowBytes()
	data := memory.Bytes(rows * stride)
	if !a.header.fortran {
		return data, dataset.ReadAt(a.random, data, from*int64(stride))
	}
	// Fortran order stores the first element of every row, then the next, with
	// the first index varying fastest.
	run := memory.Bytes(rows * size)
	for stored := range a.elements() {
		if err := dataset.ReadAt(a.random, run, (int64(stored)*a.Rows+from)*int64(size)); err != nil {
			return nil, err
		}
		element, rest := 0, stored
		for _, n := range a.axes {
			element, rest = element*n+rest%n, rest/n
		}
		for i := range size {
			for row := range rows {
				data[row*stride+element*size+i] = run[row*size+i]
			}
		}
	}
	return data, nil
}

// sample returns the elements of the first rows, as far as they can be read.
func (a *Array) sample() (values []float64) {
	rows := int(min(a.Rows, int64(max(pageBytes/a.rowBytes(), 1))))
	var data []byte
	if a.random == nil {
		data, _ = a.stream.Peek(rows * a.rowBytes())
	} else {
		data, _ = a.read(0, int(min(int64(rows), a.wholeRows())), new(dataset.Memory))
	}
	for ; len(data) >= a.element.Size; data = data[a.element.Size:] {
		values = append(values, a.element.Value(data))
	}
	return values
}

// checkEnd returns io.EOF if nothing follows the array.
func (a *Array) checkEnd() error {
	var rest io.Reader = a.stream
	if a.random != nil {
		rest = io.NewSectionReader(a.random, a.Rows*int64(a.rowBytes()), 1)
	}
	if _, err := io.ReadFull(rest, make([]byte, 1)); err != nil {
		return err
	}
	return dataset.Failf("more data follows the .npy array; save one array to a file, or several as .npz")
}
