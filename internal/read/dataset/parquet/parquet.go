// Package parquet reads Parquet files as tables.
package parquet

import (
	"io"
	"slices"
	"sync/atomic"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

const what = "Parquet file"

// A file is what the columns of one table share.
type file struct {
	*io.SectionReader
	opts   dataset.Options
	groups []rowGroup
	passed *atomic.Int64
}

// Open reads a file's footer. A struct is given as one column for each member,
// with dots in its name. The bytes of each page that is given out are added to passed.
func Open(r *io.SectionReader, opts dataset.Options, passed *atomic.Int64) (table *dataset.Table, err error) {
	err = dataset.Guard(what, func() error {
		footer, err := readFooter(r)
		if err != nil {
			return err
		}
		groups := slices.DeleteFunc(footer.Groups, func(g rowGroup) bool { return g.Rows == 0 })
		table = &dataset.Table{Format: "parquet", Columns: (&file{r, opts, groups, passed}).columns(footer.root, "")}
		return nil
	})
	return table, err
}

func (f *file) columns(parent *field, prefix string) (columns []dataset.Column) {
	for _, top := range parent.children {
		name := prefix + top.name
		if top.kind == row.Object {
			columns = append(columns, f.columns(top, name+".")...)
			continue
		}
		var leaves []*leafColumn
		for _, path := range top.paths() {
			leaves = append(leaves, newLeafColumn(f, name, path))
		}
		if len(leaves) == 1 {
			columns = append(columns, leaves[0])
		} else {
			columns = append(columns, &joinedColumn{top: top, leaves: leaves, rests: make([]window, len(leaves))})
		}
	}
	return columns
}
