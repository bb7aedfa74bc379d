package parquet

import (
	"math"
	"slices"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A joinedColumn is a list of structs, or a map. Each of its leaves is stored
// apart, in pages that end at different rows, so Next has to decode them.
type joinedColumn struct {
	top    *field
	leaves []*leafColumn
	rests  []window // of each leaf's last page
}

// A window is a page from some row on. Windows share pages, so none is released.
type window struct {
	page dataset.Page
	from int
}

func (c *joinedColumn) Name() string { return c.leaves[0].name }

func (c *joinedColumn) Next() (func() (dataset.Page, error), error) {
	page := &joinedPage{top: c.top, rows: math.MaxInt}
	for i, leaf := range c.leaves {
		rest := &c.rests[i]
		for rest.page == nil || rest.from == rest.page.Rows() {
			decode, err := leaf.Next()
			if err != nil {
				return nil, err
			}
			*rest = window{}
			if rest.page, err = decode(); err != nil {
				return nil, err
			}
		}
		page.rows = min(page.rows, rest.page.Rows()-rest.from)
	}
	page.windows = slices.Clone(c.rests)
	for i := range c.rests {
		c.rests[i].from += page.rows
	}
	return func() (dataset.Page, error) { return page, nil }, nil
}

type joinedPage struct {
	top     *field
	windows []window
	rows    int
}

func (p *joinedPage) Rows() int                     { return p.rows }
func (p *joinedPage) Boards(int) ([]byte, []uint32) { return nil, nil }
func (p *joinedPage) Release()                      {}

func (p *joinedPage) Longest() (n int) {
	for _, w := range p.windows {
		n += w.page.Longest()
	}
	return n
}

func (p *joinedPage) Value(row int, at text.Position) row.Value {
	v := p.windows[0].page.Value(p.windows[0].from+row, at)
	for _, w := range p.windows[1:] {
		join(&v, w.page.Value(w.from+row, at))
	}
	p.top.makeMaps(&v)
	return v
}

// join adds to a value what its next leaf says of it.
func join(v *row.Value, leaf row.Value) {
	switch {
	case v.Kind == row.Null || leaf.Kind == row.Broken:
		leaf.Name = v.Name
		*v = leaf
	case v.Kind != leaf.Kind:
	case v.Kind == row.List:
		for i, item := range leaf.Items {
			if i == len(v.Items) {
				v.Items = append(v.Items, row.Value{})
			}
			join(&v.Items[i], item)
		}
	case v.Kind == row.Object:
		if last := &v.Items[len(v.Items)-1]; last.Name == leaf.Items[0].Name {
			join(last, leaf.Items[0])
		} else {
			v.Items = append(v.Items, leaf.Items[0])
		}
	}
}

// makeMaps turns the lists that stand for maps into objects.
func (f *field) makeMaps(v *row.Value) {
	if v.Kind != f.kind {
		return
	}
	for i := range v.Items {
		f.children[min(i, len(f.children)-1)].makeMaps(&v.Items[i])
	}
	if f.isMap {
		*v = dataset.MapOf(*v)
	}
}
