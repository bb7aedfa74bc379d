// Package parquet copies chosen rows of Parquet files to one. It works on pages and
// copies the schema as it is stored, so it need not understand any column's type.
//
// The root package of parquet-go is not used: it adds half to the command's start-up
// time, and writes a schema anew from what it understood of it.
package parquet

import (
	"cmp"
	"context"
	"io"
	"reflect"

	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
)

const magic = "PAR1"

// A Writer writes one file, which takes its schema and metadata from the first that is added.
type Writer struct {
	out    io.Writer
	offset int64
	err    error // of a write

	first  *footer
	groups []format.RowGroup
	rows   int64

	codecs map[format.CompressionCodec]compress.Codec
	stored []byte // a page as it is in a file
	page   page
}

// Starts reports whether a file starts as Parquet does.
func Starts(file io.ReaderAt) bool {
	var head [len(magic)]byte
	n, _ := file.ReadAt(head[:], 0)
	return string(head[:n]) == magic
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Write counts what is written.
func (w *Writer) Write(p []byte) (n int, _ error) {
	if w.err == nil {
		n, w.err = w.out.Write(p)
		w.offset += int64(n)
	}
	return n, w.err
}

// Add copies the rows of a file that are not dropped. Package dataset/parquet must
// have read all of the file without an error: the sizes in it are trusted.
func (w *Writer) Add(ctx context.Context, file *io.SectionReader, dropped Rows) error {
	err := dataset.Guard("Parquet file", func() error { return w.add(ctx, file, dropped) })
	return cmp.Or(w.err, ctx.Err(), err)
}

func (w *Writer) add(ctx context.Context, file *io.SectionReader, dropped Rows) error {
	f, err := readFooter(file)
	switch {
	case err != nil:
		return err
	case w.first == nil:
		w.first = f
		_, _ = io.WriteString(w, magic) // the error is kept
	case !reflect.DeepEqual(f.Schema[1:], w.first.Schema[1:]):
		return dataset.Failf("its columns are not those of the files before it; filter them apart")
	}
	leaves, from := leavesOf(f.Schema), int64(0)
	for _, group := range f.RowGroups {
		kept := format.RowGroup{NumRows: group.NumRows - dropped.count(from, from+group.NumRows), FileOffset: w.offset}
		for i := 0; i < len(leaves) && kept.NumRows > 0; i++ {
			c := chunk{Writer: w, leaf: leaves[i], file: file, dropped: dropped, row: from - 1, whole: kept.NumRows == group.NumRows}
			if err := c.copy(ctx, &group.Columns[i].MetaData); err != nil {
				return err
			}
			kept.Columns = append(kept.Columns, format.ColumnChunk{MetaData: c.meta})
			kept.TotalByteSize += c.meta.TotalUncompressedSize
		}
		if from += group.NumRows; kept.NumRows > 0 {
			kept.TotalCompressedSize, kept.SortingColumns, kept.Ordinal = w.offset-kept.FileOffset, group.SortingColumns, int16(len(w.groups))
			w.groups, w.rows = append(w.groups, kept), w.rows+kept.NumRows
		}
	}
	return nil
}

// Close writes the footer, unless no file was added.
func (w *Writer) Close() error {
	if w.first == nil {
		return nil
	}
	stored, err := w.first.with(w.rows, w.groups)
	if err == nil {
		_, err = w.Write(stored)
	}
	return err
}

// Rows is a set of rows, counted from 0.
type Rows []uint64

// Add puts a row in the set.
func (r *Rows) Add(row int64) {
	for int64(len(*r)) <= row/64 {
		*r = append(*r, 0)
	}
	(*r)[row/64] |= 1 << (row % 64)
}

func (r Rows) has(row int64) bool { return row>>6 < int64(len(r)) && r[row>>6]>>(row&63)&1 != 0 }

func (r Rows) count(from, to int64) (n int64) {
	for row := from; row < to; row++ {
		if r.has(row) {
			n++
		}
	}
	return n
}
