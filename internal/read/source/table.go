package source

import (
	"cmp"
	"path"
	"path/filepath"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/dataset/arrow"
	"example.com/sudoku/internal/read/dataset/parquet"
	"example.com/sudoku/internal/read/text"
)

func (w *walker) datasetOptions() dataset.Options {
	return dataset.Options{ShiftedTokens: w.opts.ShiftedTokens, Budget: &w.budget}
}

func locateRow(at text.Position) Place { return Place{Row: int64(at.Line)} }

func (w *walker) emitTable(part Part, table *dataset.Table, err error) {
	if err == nil {
		part.Table, part.Locate = table, locateRow
	}
	w.emit(part, err)
}

func (w *walker) parquet(in input) {
	// Spark and Dask keep copies of the footers beside a set of files.
	if name := in.part.Name(); in.part.Found && (name == "_metadata" || name == "_common_metadata") {
		w.passOver(in.part)
		return
	}
	// Pages of lists are read twice, so the bytes read would mislead.
	pages := &meter{total: in.random.Size()}
	if in.plain != nil {
		in.part.Progress = pages.progress
	}
	table, err := parquet.Open(in.random, w.datasetOptions(), &pages.done)
	in.part.Parquet, in.part.Keep = in.random, in.lease.Keep
	w.emitTable(in.part, table, err)
	pages.done.Store(pages.total)
}

func (w *walker) arrow(in input) {
	table, err := arrow.Open(in.random, w.datasetOptions())
	w.emitTable(in.part, table, err)
}

// Name returns that of the member or file, without its folders.
func (p *Part) Name() string { return path.Base(cmp.Or(p.Member, filepath.ToSlash(p.File))) }
