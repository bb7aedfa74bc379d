package parquet

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/compress/brotli"
	"github.com/parquet-go/parquet-go/compress/gzip"
	"github.com/parquet-go/parquet-go/compress/lz4"
	"github.com/parquet-go/parquet-go/compress/snappy"
	"github.com/parquet-go/parquet-go/compress/uncompressed"
	"github.com/parquet-go/parquet-go/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	stored "example.com/sudoku/internal/read/dataset/parquet"
)

// pageBytes is the size of values at which a page is full.
const pageBytes = 1 << 20

// A chunk writes the pages of one leaf in one row group.
type chunk struct {
	*file
	stored.Leaf
	meta chunkMeta
}

// A page is the entries that wait to be written. Its buffers serve one after another.
type page struct {
	repetitions, definitions []byte

	// The values are places in the dictionary, or else plain.
	indexes []int32
	plain   []byte

	runs, encoded, packed []byte
}

func (f *file) newChunk(leaf stored.Leaf, codec format.CompressionCodec) *chunk {
	f.begin()
	c := &chunk{f, leaf, chunkMeta{Type: leaf.Type, Encodings: []format.Encoding{format.RLE}, Path: leaf.Path, Codec: codec}}
	if leaf.Lists == 0 { // within lists, readers differ on what counts as a null
		c.meta.Statistics = new(statistics)
	}
	return c
}

// addLevels adds an entry. If that is a value, the value must be added too.
func (p *page) addLevels(repetition, definition byte) {
	p.repetitions, p.definitions = append(p.repetitions, repetition), append(p.definitions, definition)
}

func (c *chunk) addPlain(value []byte) {
	if c.Type == format.ByteArray {
		c.page.plain = binary.LittleEndian.AppendUint32(c.page.plain, uint32(len(value)))
	}
	c.page.plain = append(c.page.plain, value...)
}

// addRow adds a value, or nil for a null, to an optional leaf at the top of the schema.
func (c *chunk) addRow(value []byte) {
	if len(c.page.plain) >= pageBytes {
		c.writeData(format.Plain)
	}
	if value == nil {
		c.page.addLevels(0, 0)
		return
	}
	c.page.addLevels(0, 1)
	c.addPlain(value)
}

// writeDictionary writes so many plain values as the dictionary.
func (c *chunk) writeDictionary(count int) {
	c.meta.DictionaryOffset = c.offset
	header := &format.DictionaryPageHeader{NumValues: int32(count), Encoding: format.Plain}
	packed, size := c.pack(c.appendPlain(c.page.encoded[:0]))
	c.writePage(pageHeader{Type: format.DictionaryPage, Dictionary: header}, format.Plain, packed, size)
}

// writeData writes the entries, if there are any, in the first version of pages,
// which every reader knows.
func (c *chunk) writeData(encoding format.Encoding) {
	p := &c.page
	if len(p.definitions) == 0 {
		return
	}
	data := c.appendLevels(c.appendLevels(p.encoded[:0], p.repetitions, c.Lists), p.definitions, c.Present)
	if encoding == format.Plain {
		data = c.appendPlain(data)
	} else {
		p.runs = c.keep(new(rle.DictionaryEncoding).EncodeInt32(p.runs, p.indexes))
		data = append(data, p.runs...)
	}
	packed, size := c.pack(data)
	c.writePacked(encoding, packed, size)
}

// writePacked writes the entries, which have been encoded and compressed.
func (c *chunk) writePacked(encoding format.Encoding, packed []byte, size int) {
	entries := len(c.page.definitions)
	if c.meta.Entries == 0 {
		c.meta.DataOffset = c.offset
	}
	if c.meta.Entries += int64(entries); c.meta.Statistics != nil {
		c.meta.Statistics.Nulls += int64(entries - bytes.Count(c.page.definitions, []byte{c.Present}))
	}
	c.writePage(pageHeader{Type: format.DataPage, Data: &dataHeader{int32(entries), encoding, format.RLE, format.RLE}}, encoding, packed, size)
}

func (c *chunk) appendLevels(dst, levels []byte, highest uint8) []byte {
	if highest == 0 {
		return dst
	}
	c.page.runs = c.keep((&rle.Encoding{BitWidth: bits.Len8(highest)}).EncodeLevels(c.page.runs, levels))
	return append(binary.LittleEndian.AppendUint32(dst, uint32(len(c.page.runs))), c.page.runs...)
}

func (c *chunk) appendPlain(dst []byte) []byte {
	if c.Type != format.Boolean {
		return append(dst, c.page.plain...)
	}
	for i, bit := range c.page.plain {
		if i%8 == 0 {
			dst = append(dst, 0)
		}
		dst[len(dst)-1] |= bit << (i % 8)
	}
	return dst
}

// pack compresses a page, and returns its size before that.
func (c *chunk) pack(data []byte) (packed []byte, size int) {
	c.page.encoded = data
	return c.keep(c.codec(c.meta.Codec).Encode(c.page.packed[:0], data)), len(data)
}

// writePage also empties the page.
func (c *chunk) writePage(h pageHeader, encoding format.Encoding, packed []byte, size int) {
	p, m := &c.page, &c.meta
	*p = page{p.repetitions[:0], p.definitions[:0], p.indexes[:0], p.plain[:0], p.runs, p.encoded, packed}
	h.Bytes, h.StoredBytes = int32(size), int32(len(packed))
	header := c.keep(thrift.Marshal(compact, h))
	c.write(header)
	c.write(packed)
	m.Bytes, m.StoredBytes = m.Bytes+int64(len(header)+size), m.StoredBytes+int64(len(header)+len(packed))
	if !slices.Contains(m.Encodings, encoding) {
		m.Encodings = append(m.Encodings, encoding)
	}
	if last := len(m.Pages) - 1; last < 0 || m.Pages[last].PageType != h.Type || m.Pages[last].Encoding != encoding {
		m.Pages = append(m.Pages, format.PageEncodingStats{PageType: h.Type, Encoding: encoding})
	}
	m.Pages[len(m.Pages)-1].Count++
}

func (f *file) codec(name format.CompressionCodec) compress.Codec {
	if f.codecs == nil {
		f.codecs = map[format.CompressionCodec]compress.Codec{
			format.Uncompressed: new(uncompressed.Codec), format.Snappy: new(snappy.Codec), format.Gzip: &gzip.Codec{Level: gzip.DefaultCompression},
			format.Brotli: new(brotli.Codec), format.Zstd: new(zstd.Codec), format.Lz4Raw: new(lz4.Codec),
		}
	}
	return f.codecs[name]
}
