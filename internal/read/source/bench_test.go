package source

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

// drain reads a part the way that a check of correct boards does.
func drain(b *testing.B, part *Part) {
	b.Helper()
	switch {
	case part.Table != nil:
		for _, column := range part.Table.Columns {
			for decode, err := column.Next(); !dataset.IsEnd(err); decode, err = column.Next() {
				must(b, err)
				page, err := decode()
				must(b, err)
				page.Release()
			}
		}
	case part.Rows != nil:
		settings, _ := cells.NewSettings(sudoku.Shape{}, "")
		for err := error(nil); !dataset.IsEnd(err); err = part.Rows.Next(new(row.Queue), settings) {
			must(b, err)
		}
	case part.Text != nil:
		_, err := io.Copy(io.Discard, part.Text)
		must(b, err)
	}
}

// BenchmarkRead reads small fixtures, which weigh opening a file, and the
// files that SUDOKU_BENCH_FILES lists.
func BenchmarkRead(b *testing.B) {
	paths := filepath.SplitList(os.Getenv("SUDOKU_BENCH_FILES"))
	for _, name := range []string{"boards.csv", "boards.csv.gz", "flat.npy", "duckdb.parquet", "duckdb-lists.parquet", "shared.xlsx"} {
		paths = append(paths, filepath.Join("testdata", name))
	}
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for part, err := range openPath(path, Options{}) {
					must(b, err)
					drain(b, part)
				}
			}
		})
	}
}
