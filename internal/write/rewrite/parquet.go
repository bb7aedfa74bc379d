package rewrite

import (
	"context"
	"io"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/rewrite/parquet"
)

// A parquetCopier notes the rows to drop, and copies a file once all of it is judged.
type parquetCopier struct {
	writer  *parquet.Writer
	started bool
	file    *io.SectionReader
	dropped parquet.Rows
}

func (c *parquetCopier) start(file *io.SectionReader) error {
	if file == nil || !parquet.Starts(file) {
		return refusal("Parquet is filtered only from a plain file or standard input; unpack it to a file first")
	}
	c.started, c.file, c.dropped = true, file, nil
	return nil
}

func (c *parquetCopier) take(rows text.Span, keep bool) error {
	for row := rows.From; !keep && row < rows.To; row++ {
		c.dropped.Add(int64(row - 1))
	}
	return nil
}

// end leaves a damaged file out altogether.
func (c *parquetCopier) end(ctx context.Context, whole bool) error {
	if !whole {
		return nil
	}
	err := c.writer.Add(ctx, c.file, c.dropped)
	if err != nil && dataset.IsWorded(err) {
		return refusal(err.Error())
	}
	return err
}
