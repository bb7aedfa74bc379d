package rewrite

import (
	"context"
	"sync"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/rewrite/parquet"
)

// A parquetCopier notes the rows to drop, and copies a file once all of it is judged.
type parquetCopier struct {
	writer   *parquet.Copier
	part     *source.Part // nil until it has started
	dropped  parquet.Rows
	releases []func() // of the files that wait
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
	waits, err := c.writer.Add(ctx, c.part.Parquet, c.dropped)
	if waits {
		release := sync.OnceFunc(c.part.Keep())
		c.releases = append(c.releases, release)
		context.AfterFunc(ctx, release) // in case the run is cut short
	}
	return asRefusal(err)
}

func (c *parquetCopier) close(ctx context.Context) error {
	err := c.writer.Close(ctx)
	for _, release := range c.releases {
		release()
	}
	return asRefusal(err)
}

func asRefusal(err error) error {
	if dataset.IsWorded(err) {
		return refusal(err.Error())
	}
	return err
}
