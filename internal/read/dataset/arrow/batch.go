package arrow

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/pierrec/lz4/v4"

	"example.com/sudoku/internal/read/dataset"
)

// A batch is some rows of all columns, or the values of one dictionary.
type batch struct {
	*file
	rows         int64
	nodes        []int64 // the length and the nulls of each field
	buffers      []buffer
	extraBuffers []int64 // before each field of views, and after the last
	dictionaries map[int64]func() (*dataset.Array, error)

	// next is read once for all columns. It returns io.EOF after the last.
	next func() (*batch, error)
}

type buffer struct {
	offset, size int64
	unpack       func() ([]byte, error) // nil if the batch is not compressed
}

func (b *batch) link() {
	f, dictionaries := b.file, b.dictionaries
	b.next = sync.OnceValues(func() (next *batch, err error) {
		for more := true; more && next == nil && err == nil; {
			more = false
			err = f.nextMessage(func(kind byte, header table, body, size int64) (err error) {
				const id, data, isDelta = 0, 1, 2
				switch more = true; {
				case kind == batchMessage:
					next, err = f.parseBatch(header, body, size, f.schema.fields, dictionaries)
					return err
				case kind != dictionaryMessage || f.schema.dictionaries[header.long(id)] == nil:
					return errMetadata
				case header.byte(isDelta) != 0:
					return dataset.Failf("Arrow dictionaries that grow by deltas are not supported; save it as Parquet")
				}
				values := f.schema.dictionaries[header.long(id)]
				stored, err := f.parseBatch(header.child(data), body, size, []*field{values}, dictionaries)
				dictionaries = maps.Collect(maps.All(dictionaries))
				dictionaries[header.long(id)] = sync.OnceValues(func() (*dataset.Array, error) {
					s := slicer{batch: stored, memory: new(dataset.Memory)} // never released: pages share it
					a := s.array(values, 0, s.count(stored.rows))
					return a, s.err
				})
				return err
			})
		}
		if err != nil || next == nil {
			return nil, cmp.Or(dataset.Explain(what, err), io.EOF)
		}
		next.link()
		return next, nil
	})
}

func (f *file) parseBatch(t table, body, size int64, fields []*field, dictionaries map[int64]func() (*dataset.Array, error)) (*batch, error) {
	const length, nodes, buffers, compression, variadicCounts = 0, 1, 2, 3, 4
	b := &batch{file: f, rows: t.long(length), nodes: t.longs(nodes, 2), extraBuffers: []int64{0}, dictionaries: dictionaries}
	for extent := range slices.Chunk(t.longs(buffers, 2), 2) {
		if extent[0] < 0 || extent[1] < 0 || extent[1] > size-extent[0] {
			return nil, errMetadata
		}
		stored := buffer{offset: body + extent[0], size: extent[1]}
		if t.has(compression) && stored.size > 0 {
			codec := t.child(compression).byte(0)
			stored.unpack = sync.OnceValues(func() ([]byte, error) { return f.unpack(stored.offset, stored.size, codec) })
		}
		b.buffers = append(b.buffers, stored)
	}
	for i, count := range t.longs(variadicCounts, 1) {
		if count < 0 || count > int64(len(b.buffers)) {
			return nil, errMetadata
		}
		b.extraBuffers = append(b.extraBuffers, b.extraBuffers[i]+count)
	}
	var end place
	for _, top := range fields {
		if end = top.end; b.nodes[2*top.first.nodes] != b.rows {
			return nil, errMetadata
		}
	}
	if b.rows < 0 || len(b.nodes) != 2*end.nodes || len(b.buffers) != b.bufferAt(end) {
		return nil, errMetadata
	}
	return b, nil
}

func (b *batch) bufferAt(p place) int { return p.buffers + int(b.extraBuffers[p.views]) }

// weigh estimates the bytes of a field's values.
func (b *batch) weigh(f *field) (size int64) {
	const usualRatio = 4
	for _, stored := range b.buffers[b.bufferAt(f.first):b.bufferAt(f.end)] {
		if size += min(stored.size, b.Size()); stored.unpack != nil {
			size += (usualRatio - 1) * min(stored.size, b.Size())
		}
	}
	return size
}

var errBufferTooLarge = dataset.TooLarge("an Arrow buffer", maxBuffer, "write smaller batches")

// unpack reads a compressed buffer, which starts with its unpacked size.
func (f *file) unpack(offset, size int64, codec byte) (_ []byte, err error) {
	const lz4Frame, zstd, asItIs = 0, 1, -1
	switch {
	case size > f.Size()-offset:
		return nil, io.ErrUnexpectedEOF
	case size > maxBuffer:
		return nil, errBufferTooLarge
	case size < 8:
		return nil, errMetadata
	}
	var scratch dataset.Memory
	defer scratch.Release()
	stored := scratch.Bytes(int(size))
	if err := dataset.ReadAt(f.SectionReader, stored, offset); err != nil {
		return nil, err
	}
	size, stored = int64(binary.LittleEndian.Uint64(stored)), stored[8:]
	if size == asItIs {
		return bytes.Clone(stored), f.opts.Budget.Spend(int64(len(stored)))
	}
	if uint64(size) > maxBuffer {
		return nil, errBufferTooLarge
	}
	if err := f.opts.Budget.Spend(size); err != nil || size == 0 {
		return nil, err
	}
	unpacked, n := make([]byte, size), 0
	switch codec {
	case lz4Frame:
		n, err = dataset.ReadExactly(lz4.NewReader(bytes.NewReader(stored)), unpacked)
	case zstd:
		n, err = dataset.Unzstd(unpacked, stored)
	}
	if err != nil || n != len(unpacked) {
		return nil, errors.New("a buffer does not unpack")
	}
	return unpacked, nil
}
