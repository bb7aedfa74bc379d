package parquet

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"reflect"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
	stored "example.com/sudoku/internal/read/dataset/parquet"
)

const what = "Parquet file"

// A Copier copies chosen rows of some files to one, which takes its schema and
// metadata from the first. It need not understand any column's type.
type Copier struct {
	file
	first   *input
	waiting []*input

	// The one dictionary that each column has had, or nil if it has had several.
	categories map[string]*dictionary
}

// An input is a file, and the rows of it that are not wanted.
type input struct {
	*stored.Raw
	metadata
	dropped Rows
	index   *rangeIndex // that becomes a column
}

// A dictionary stands for all equal ones of a leaf. They keep the same values, in
// their first order, since they may be a column's list of categories.
type dictionary struct {
	places []int32 // of each value among those that are kept, or unused
	size   int32
}

const unused = -1

// NewCopier returns a Copier to out.
func NewCopier(out io.Writer) *Copier {
	return &Copier{file: file{out: out}, categories: map[string]*dictionary{}}
}

// Add copies the rows of a file that are not dropped. Package dataset/parquet must have
// read all of the file without an error. If the file waits, Close will read it.
func (c *Copier) Add(ctx context.Context, file *io.SectionReader, dropped Rows) (waits bool, _ error) {
	err := c.guard(ctx, func() error {
		raw, err := stored.OpenRaw(file)
		if err != nil {
			return err
		}
		in := &input{Raw: raw, metadata: parseMetadata(raw.Metadata), dropped: dropped}
		if r := in.rangeIndex(); r != nil && c.needsColumn(in, r) {
			in.index = r
		}
		if c.first = cmp.Or(c.first, in); !reflect.DeepEqual(in.columns(), c.first.columns()) {
			return dataset.Failf("its columns are not those of the files before it; filter them apart")
		}
		// Which categories are left depends on the files to come.
		if c.waiting, waits = append(c.waiting, in), c.first.hasCategories(); waits {
			return nil
		}
		return c.copyWaiting(ctx)
	})
	return waits, err
}

// Close writes the rest, unless no file was added.
func (c *Copier) Close(ctx context.Context) error {
	if c.first == nil {
		return nil
	}
	return c.guard(ctx, func() error {
		if err := c.copyWaiting(ctx); err != nil {
			return err
		}
		schema := c.first.Encoded
		if index := c.first.index; index != nil {
			root := c.first.Schema[0]
			root.NumChildren.V++
			schema = slices.Concat(c.encode(root), schema[1:], c.encode(index.element()))
		}
		return c.end(schema, c.amendMetadata())
	})
}

func (c *Copier) guard(ctx context.Context, work func() error) error {
	err := dataset.Guard(what, work)
	return cmp.Or(c.err, ctx.Err(), err)
}

// needsColumn reports whether an index is more than the numbers of the rows.
func (c *Copier) needsColumn(in *input, r *rangeIndex) bool {
	switch {
	case r.Name != nil:
		return true
	case c.first != nil:
		return len(in.columns()) < len(c.first.columns())
	}
	return r.Start != 0 || r.Step != 1
}

func (in *input) columns() []format.SchemaElement {
	if in.index == nil {
		return in.Schema[1:]
	}
	return append(slices.Clip(in.Schema[1:]), in.index.element())
}

// A part is a row group of which some rows are kept.
type part struct {
	*input
	group        int
	from, kept   int64         // its first row, and how many are
	dictionaries []*dictionary // of each leaf
}

// copyWaiting reads the dictionaries twice, since each stands before the rows that use it.
func (c *Copier) copyWaiting(ctx context.Context) error {
	var parts []part
	known := map[dictionaryKey]*dictionary{}
	for _, in := range c.waiting {
		from := int64(0)
		for i, group := range in.Groups {
			p := part{in, i, from, group.Rows - in.dropped.count(from, from+group.Rows), make([]*dictionary, in.Leaves())}
			if from += group.Rows; p.kept == 0 {
				continue
			}
			if err := p.eachChunk(func(leaf int, old *stored.RawChunk) error { return p.markUsed(ctx, leaf, old, known) }); err != nil {
				return err
			}
			parts = append(parts, p)
		}
	}
	c.waiting = nil
	for _, d := range known {
		d.renumber()
	}
	for i := range parts {
		if err := c.copyPart(ctx, &parts[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *part) eachChunk(visit func(leaf int, old *stored.RawChunk) error) error {
	for leaf := range p.Leaves() {
		old, err := p.Chunk(p.group, leaf)
		if err != nil {
			return err
		}
		err = visit(leaf, old)
		if old.Close(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Copier) copyPart(ctx context.Context, p *part) error {
	group, codec := rowGroup{Rows: p.kept, Sorting: p.Groups[p.group].Sorting}, format.Uncompressed
	err := p.eachChunk(func(leaf int, old *stored.RawChunk) error {
		d, name := p.dictionaries[leaf], old.Path[0]
		if before, ok := c.categories[name]; !ok || before != d {
			if c.categories[name] = d; ok {
				c.categories[name] = nil
			}
		}
		to := c.newChunk(old.Leaf, old.Codec)
		err := p.copyChunk(ctx, to, old, d)
		group.add(to)
		codec = old.Codec
		return cmp.Or(c.err, err)
	})
	if err == nil && p.index != nil {
		to := c.newChunk(stored.Leaf{Path: []string{p.index.column}, Type: format.Int64, Present: 1}, codec)
		var value [8]byte
		for row := p.from; row < p.from+p.Groups[p.group].Rows; row++ {
			if !p.dropped.has(row) {
				to.addRow(binary.LittleEndian.AppendUint64(value[:0], uint64(p.index.Start+row*p.index.Step)))
			}
		}
		to.writeData(format.Plain)
		group.add(to)
	}
	c.groups = append(c.groups, group)
	return err
}

type dictionaryKey struct {
	leaf int
	sum  [sha256.Size]byte
}

func keyOf(leaf int, values *dataset.Array) (key dictionaryKey) {
	hash := sha256.New()
	var sized []byte
	for i := range values.Len {
		sized = append(binary.AppendUvarint(sized[:0], uint64(len(values.Bytes(i)))), values.Bytes(i)...)
		hash.Write(sized)
	}
	return dictionaryKey{leaf, [sha256.Size]byte(hash.Sum(nil))}
}

// markUsed notes which values of a chunk's dictionary the kept rows have.
func (p *part) markUsed(ctx context.Context, leaf int, old *stored.RawChunk, known map[dictionaryKey]*dictionary) error {
	if old.Dictionary == nil {
		return nil
	}
	key := keyOf(leaf, old.Dictionary)
	if known[key] == nil {
		known[key] = &dictionary{places: slices.Repeat([]int32{unused}, old.Dictionary.Len)}
	}
	d, row := known[key], p.from-1
	p.dictionaries[leaf] = d
	for page, err := range old.Pages(true) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for s := range p.dropped.keptSpans(page, old.Present, &row) {
			for _, index := range page.Values.Index[s.fromValue:s.toValue] {
				d.places[index] = 0
			}
		}
	}
	return nil
}

func (d *dictionary) renumber() {
	for i, place := range d.places {
		if place != unused {
			d.places[i] = d.size
			d.size++
		}
	}
}

func (p *part) copyChunk(ctx context.Context, to *chunk, old *stored.RawChunk, d *dictionary) error {
	encoding, row, out := format.Plain, p.from-1, &to.page
	if d != nil && d.size > 0 {
		for i, place := range d.places {
			if place != unused {
				to.addPlain(old.Dictionary.Bytes(i))
			}
		}
		to.writeDictionary(int(d.size))
		encoding = format.RLEDictionary
	}
	for page, err := range old.Pages(false) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if !page.IsIndexed {
			encoding = format.Plain
		}
		for s := range p.dropped.keptSpans(page, old.Present, &row) {
			out.repetitions = appendLevels(out.repetitions, page.Repetitions, s, 0)
			out.definitions = appendLevels(out.definitions, page.Definitions, s, old.Present)
			if s.to-s.from == page.Entries {
				if packed, size, err := old.Packed(out.packed, page); err != nil {
					return err
				} else if packed != nil { // to compress is most of the work
					to.writePacked(format.Plain, packed, size)
					break
				}
			}
			for i := s.fromValue; i < s.toValue; i++ {
				if encoding == format.Plain {
					to.addPlain(page.Values.Bytes(i))
				} else {
					out.indexes = append(out.indexes, d.places[page.Values.Index[i]])
				}
			}
		}
		to.writeData(encoding)
	}
	return nil
}

// appendLevels appends those of a span. If a page has none, all have the usual one.
func appendLevels(dst, levels []byte, s span, usual byte) []byte {
	if levels != nil {
		return append(dst, levels[s.from:s.to]...)
	}
	for range s.to - s.from {
		dst = append(dst, usual)
	}
	return dst
}
