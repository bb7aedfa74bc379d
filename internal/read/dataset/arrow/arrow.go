// Package arrow reads Arrow's IPC streams and files, which include Feather
// version 2, as tables.
package arrow

import (
	"io"
	"slices"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

const (
	what      = "Arrow file"
	pageBytes = 256 << 10
	pageRows  = 16 << 10
)

// Open reads a file's schema. A struct is given as one column for each member,
// with dots in its name.
func Open(r *io.SectionReader, opts dataset.Options) (*dataset.Table, error) {
	f := &file{SectionReader: r, opts: opts}
	if err := dataset.Guard(what, f.start); err != nil {
		return nil, err
	}
	before := &batch{file: f}
	before.link()
	return &dataset.Table{Format: "arrow", Columns: columns(f.schema.fields, nil, "", before)}, nil
}

func columns(fields, parents []*field, prefix string, b *batch) (all []dataset.Column) {
	for _, f := range fields {
		if f.Kind == row.Object && len(f.children) > 0 {
			all = append(all, columns(f.children, append(slices.Clip(parents), f), prefix+f.Name+".", b)...)
		} else {
			all = append(all, &column{name: prefix + f.Name, field: f, parents: parents, batch: b})
		}
	}
	return all
}

type column struct {
	name    string
	field   *field
	parents []*field // the structs around it
	batch   *batch
	done    int64 // rows of the batch
	started bool
}

func (c *column) Name() string { return c.name }

func (c *column) Next() (func() (dataset.Page, error), error) {
	for c.done == c.batch.rows {
		next, err := c.batch.next()
		if err != nil {
			return nil, err
		}
		c.batch, c.done = next, 0
	}
	b, from, first := c.batch, c.done, !c.started
	pages := b.weigh(c.field)/pageBytes + 1
	rows := min((b.rows-1)/pages+1, b.rows-from, pageRows)
	c.done, c.started = from+rows, true
	if err := b.opts.Budget.Spend(rows); err != nil {
		return nil, err
	}
	return b.opts.PageWork(what, first, func(memory *dataset.Memory) (*dataset.Array, error) {
		s := slicer{batch: b, memory: memory}
		a := s.array(c.field, from, int(rows))
		for _, parent := range c.parents {
			s.markNulls(a, parent, from)
		}
		return a, s.err
	}), nil
}
