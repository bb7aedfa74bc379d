package parquet

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
)

var errColumnLength = errors.New("a column does not have as many rows as its row group")

// A leafColumn gives out the pages of one leaf.
type leafColumn struct {
	file *file
	name string
	path []*field // from the column's top
	leaf *field

	repetitions, definitions *byteTable // the levels that there may be

	groups  []rowGroup // still to come
	chunk   *chunk
	next    cursor
	started bool
}

// A chunk is a leaf's pages in one row group.
type chunk struct {
	*leafColumn
	codec      format.CompressionCodec
	rows       int64
	dictionary func() (*dictionary, error)
	isIndexed  bool     // it has a dictionary
	tallies    []*tally // of a list's pages; only Next touches it

	memory dataset.Memory // of the dictionary
	users  *dataset.Lease // its pages, and its column until that moves on
}

// A cursor stands before a page of a chunk.
type cursor struct {
	offset int64
	unread int64 // entries
}

// A tally is the rows that start in a page, once someone has counted them.
type tally struct {
	page *storedPage
	rows atomic.Pointer[int]
}

func newLeafColumn(f *file, name string, path []*field) *leafColumn {
	leaf := path[len(path)-1]
	return &leafColumn{
		file: f, name: name, path: path, leaf: leaf, groups: f.groups,
		repetitions: levelTable(leaf.lists), definitions: levelTable(leaf.present),
	}
}

func (c *leafColumn) Name() string { return c.name }

func (c *leafColumn) Next() (decode func() (dataset.Page, error), err error) {
	if c.next.unread == 0 && len(c.groups) == 0 {
		return nil, io.EOF
	}
	var page *storedPage
	if err = dataset.Guard(what, func() error { page, err = c.nextDataPage(); return err }); err != nil {
		return nil, err
	}
	chunk, after, first := c.chunk, c.next, !c.started
	c.started = true
	release := chunk.users.Keep()
	if c.leaf.lists > 0 {
		chunk.tallies = append(chunk.tallies, &tally{page: page})
	}
	tallies := chunk.tallies
	return c.file.opts.PageWork(what, first, func(m *dataset.Memory) (*dataset.Array, error) {
		m.OnRelease = release
		if c.leaf.lists == 0 {
			return chunk.decodeFlat(page, m)
		}
		return chunk.decodeLists(tallies, after, m)
	}), nil
}

func (c *leafColumn) nextDataPage() (*storedPage, error) {
	if c.next.unread == 0 {
		if err := c.startGroup(); err != nil {
			return nil, err
		}
	}
	from := c.next.offset
	page, err := c.next.advance(c.file)
	if err != nil {
		return nil, err
	}
	return page, c.charge(page, from)
}

// charge pays for a page. Runs and deltas unpack once more, to a byte or more for each entry.
func (c *leafColumn) charge(page *storedPage, from int64) error {
	c.file.passed.Add(page.end - from)
	return c.file.opts.Budget.Spend(page.offset - from + int64(page.size()+page.entries))
}

// advance returns the next page of data that is not empty.
func (c *cursor) advance(f *file) (*storedPage, error) {
	for {
		page, err := readHeader(f.SectionReader, c.offset)
		switch {
		case err != nil:
			return nil, err
		case page.Type == format.DictionaryPage || int64(page.entries) > c.unread:
			return nil, errPageValues
		}
		if c.offset, c.unread = page.end, c.unread-int64(page.entries); page.entries > 0 {
			return page, nil
		}
	}
}

// startGroup moves to the first page of data in the next row group.
func (c *leafColumn) startGroup() error {
	group := &c.groups[0]
	if c.leaf.chunk >= len(group.Chunks) {
		return errors.New("a row group lacks a column")
	}
	stored := &group.Chunks[c.leaf.chunk]
	switch meta := &stored.Meta; {
	case stored.Encryption != nil:
		return dataset.Failf("the Parquet column %q is encrypted; decrypt the file first", c.name)
	case stored.Path != "":
		return dataset.Failf("the Parquet file only lists data kept in other files; check those")
	case meta.Values < group.Rows || c.leaf.lists == 0 && meta.Values != group.Rows:
		return errColumnLength
	}
	offset := stored.Meta.DataOffset
	if earlier := stored.Meta.DictionaryOffset; earlier > 0 && earlier < offset {
		offset = earlier
	}
	page, err := readHeader(c.file.SectionReader, offset)
	if err != nil {
		return err
	}
	next := &chunk{leafColumn: c, codec: stored.Meta.Codec, rows: group.Rows, isIndexed: page.Type == format.DictionaryPage}
	next.dictionary = sync.OnceValues(func() (*dictionary, error) { return next.readDictionary(page) })
	if next.isIndexed {
		if err := c.charge(page, offset); err != nil {
			return err
		}
		offset = page.end
	}
	next.users = dataset.NewLease(next.memory.Release)
	if c.chunk != nil {
		c.chunk.users.Release()
	}
	c.groups, c.chunk, c.next = c.groups[1:], next, cursor{offset, stored.Meta.Values}
	return nil
}
