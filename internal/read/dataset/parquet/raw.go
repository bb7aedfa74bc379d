package parquet

import (
	"io"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

// A Raw is a file as it is stored, for copying: leaves of levels and values, with no
// regard to what they mean. Its functions must run within dataset.Guard.
type Raw struct {
	Schema   []format.SchemaElement `thrift:"2,required"`
	Rows     int64                  `thrift:"3,required"`
	Groups   []RawGroup             `thrift:"4,required"`
	Metadata []format.KeyValue      `thrift:"5,optional"`

	// Encoded is Schema byte for byte, with the types that the library does not know.
	Encoded [][]byte

	file   *file
	leaves []*field
}

// A RawGroup is a row group.
type RawGroup struct {
	Chunks []struct {
		Meta struct {
			Path []string `thrift:"3,required"`
		} `thrift:"3,optional"`
	} `thrift:"1,required"`
	Rows    int64                  `thrift:"3,required"`
	Sorting []format.SortingColumn `thrift:"4,optional"`
}

// A Leaf is a column of values, and the highest levels of its entries; see field.
type Leaf struct {
	Path           []string
	Type           format.Type
	Lists, Present uint8
}

// OpenRaw reads a file's footer.
func OpenRaw(r *io.SectionReader) (*Raw, error) {
	footer, err := readFooter(r)
	if err != nil {
		return nil, err
	}
	raw := &Raw{file: &file{r, dataset.Options{Budget: new(dataset.Budget)}, footer.Groups, new(atomic.Int64)}}
	for _, path := range footer.root.paths() {
		leaf := path[len(path)-1]
		if raw.leaves = append(raw.leaves, leaf); leaf.isBytes() {
			leaf.kind = row.Text // so that a decimal keeps its length
		}
	}
	if _, err := decodeThrift(footer.stored, raw); err != nil {
		return nil, errFooter
	}
	raw.Encoded, err = splitSchema(footer.stored)
	return raw, err
}

// splitSchema returns the elements of a footer's first list, which only its version precedes.
func splitSchema(footer []byte) (elements [][]byte, err error) {
	r := new(thrift.CompactProtocol).NewReaderFromBytes(footer)
	if _, err := r.ReadField(); err != nil {
		return nil, errFooter
	}
	_, _ = r.ReadInt32() // the next read fails too
	if field, err := r.ReadField(); err != nil || field != (thrift.Field{ID: 1, Type: thrift.LIST, Delta: true}) {
		return nil, errFooter
	}
	list, err := r.ReadList()
	for i := int32(0); i < list.Size && err == nil; i++ {
		from := r.BytesRead()
		err = thrift.NewDecoder(r).Decode(new(struct{}))
		elements = append(elements, footer[from:r.BytesRead()])
	}
	return elements, err
}

// Leaves returns how many chunks each row group has.
func (r *Raw) Leaves() int { return len(r.leaves) }

// A RawChunk is a leaf's pages in one row group.
type RawChunk struct {
	Leaf
	Codec      format.CompressionCodec
	Dictionary *dataset.Array // nil if there is none

	chunk *chunk
}

// Chunk opens a leaf in a row group that has rows.
func (r *Raw) Chunk(group, leaf int) (*RawChunk, error) {
	f := r.leaves[leaf]
	column := newLeafColumn(r.file, f.name, []*field{f})
	column.groups = column.groups[group:]
	if err := column.startGroup(); err != nil {
		return nil, err
	}
	c := &RawChunk{Leaf: Leaf{r.Groups[group].Chunks[leaf].Meta.Path, f.Type, f.lists, f.present}, Codec: column.chunk.codec, chunk: column.chunk}
	if c.chunk.isIndexed {
		d, err := c.chunk.dictionary()
		if err != nil {
			return nil, err
		}
		c.Dictionary = d.values
	}
	return c, nil
}

// Close gives back the memory of the dictionary.
func (c *RawChunk) Close() { c.chunk.users.Release() }

// A RawPage is the entries of one page: values, nulls and empty lists.
type RawPage struct {
	Entries int

	// Repetitions is nil outside lists, and Definitions if all entries are values.
	Repetitions, Definitions []byte

	// Values has no nulls. If IsIndexed, its Index has their places in the dictionary.
	Values    *dataset.Array
	IsIndexed bool

	stored *storedPage
}

// Packed returns a plain page of the first version as it is stored, without its header,
// and its size unpacked. For any other it returns nil.
func (c *RawChunk) Packed(buffer []byte, page *RawPage) (packed []byte, size int, err error) {
	p := page.stored
	if p.Type != format.DataPage || p.encoding != format.Plain {
		return nil, 0, nil
	}
	packed = slices.Grow(buffer[:0], int(p.CompressedPageSize))[:p.CompressedPageSize]
	return packed, int(p.UncompressedPageSize), dataset.ReadAt(c.chunk.file.SectionReader, packed, p.offset)
}

// Pages yields the pages in order, each valid until the next. If onlyIndexed, it
// ends before the first that does not use the dictionary.
func (c *RawChunk) Pages(onlyIndexed bool) iter.Seq2[*RawPage, error] {
	return func(yield func(*RawPage, error) bool) {
		var memory dataset.Memory
		defer memory.Release()
		for next := c.chunk.next; next.unread > 0; memory.Release() {
			var page *RawPage
			stored, err := next.advance(c.chunk.file)
			if err == nil && onlyIndexed && !usesDictionary(stored.encoding) {
				return
			} else if err == nil {
				page, err = c.chunk.decodeRaw(stored, &memory)
			}
			if !yield(page, err) || err != nil {
				return
			}
		}
	}
}

func (c *chunk) decodeRaw(stored *storedPage, memory *dataset.Memory) (*RawPage, error) {
	p, err := c.readPiece(stored, memory)
	if err != nil {
		return nil, err
	}
	page := &RawPage{Entries: p.entries, IsIndexed: usesDictionary(p.encoding), stored: stored}
	if c.leaf.lists > 0 {
		if page.Repetitions, err = c.decodeRepetitions(p, p.entries, memory); err != nil {
			return nil, err
		}
	}
	if page.Definitions, err = c.decodeDefinitions(p, memory); err == nil {
		page.Values, err = c.decodePiece(p, memory)
	}
	return page, err
}
