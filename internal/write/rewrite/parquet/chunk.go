package parquet

import (
	"bufio"
	"context"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/compress/brotli"
	"github.com/parquet-go/parquet-go/compress/gzip"
	"github.com/parquet-go/parquet-go/compress/lz4"
	"github.com/parquet-go/parquet-go/compress/snappy"
	"github.com/parquet-go/parquet-go/compress/uncompressed"
	"github.com/parquet-go/parquet-go/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A chunk copies the pages of one leaf in one row group.
type chunk struct {
	*Writer
	leaf
	file    *io.SectionReader
	dropped Rows
	row     int64 // of the last entry
	whole   bool  // no row is dropped

	codec compress.Codec
	meta  format.ColumnMetaData
}

func (w *Writer) codecOf(name format.CompressionCodec) compress.Codec {
	if w.codecs == nil {
		w.codecs = map[format.CompressionCodec]compress.Codec{
			format.Uncompressed: new(uncompressed.Codec), format.Snappy: new(snappy.Codec), format.Gzip: &gzip.Codec{Level: gzip.DefaultCompression},
			format.Brotli: new(brotli.Codec), format.Zstd: new(zstd.Codec), format.Lz4Raw: new(lz4.Codec),
		}
	}
	return w.codecs[name]
}

func (c *chunk) copy(ctx context.Context, old *format.ColumnMetaData) error {
	c.codec, c.meta = c.codecOf(old.Codec), format.ColumnMetaData{Type: old.Type, PathInSchema: old.PathInSchema, Codec: old.Codec, KeyValueMetadata: old.KeyValueMetadata}
	if c.use(format.RLE); c.whole {
		c.meta.Encoding, c.meta.Statistics = old.Encoding, old.Statistics
	}
	offset := old.DataPageOffset
	if earlier := old.DictionaryPageOffset; earlier > 0 && earlier < offset {
		offset = earlier
	}
	pages := bufio.NewReader(io.NewSectionReader(c.file, offset, c.file.Size()-offset))
	for left := old.NumValues; left > 0; {
		var h format.PageHeader
		if err := thrift.NewDecoder(compact.NewReader(pages)).Decode(&h); err != nil {
			return err
		}
		c.stored = slices.Grow(c.stored[:0], int(h.CompressedPageSize))[:h.CompressedPageSize]
		if _, err := io.ReadFull(pages, c.stored); err != nil {
			return err
		}
		if err := c.copyPage(&h); err != nil {
			return err
		}
		if left -= int64(entriesOf(&h)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// entriesOf counts a page's values and nulls.
func entriesOf(h *format.PageHeader) int {
	switch h.Type {
	case format.DataPage:
		return int(h.DataPageHeader.V.NumValues)
	case format.DataPageV2:
		return int(h.DataPageHeaderV2.V.NumValues)
	default:
		return 0
	}
}

// copyPage leaves a dictionary whole, since it may be a column's list of categories.
func (c *chunk) copyPage(h *format.PageHeader) error {
	switch {
	case h.Type == format.DictionaryPage:
		c.use(h.DictionaryPageHeader.V.Encoding)
		c.meta.DictionaryPageOffset = c.offset
		return c.writePage(h, c.stored)
	case entriesOf(h) == 0:
		return nil
	case c.whole:
		return c.writePage(h, c.stored)
	}
	if err := c.decode(h); err != nil {
		return err
	}
	if c.keepRows(); c.page.entries == 0 {
		return nil
	}
	data, err := c.encode()
	if err != nil {
		return err
	}
	if c.stored, err = c.codec.Encode(c.stored[:0], data); err != nil {
		return err
	}
	c.use(c.page.encoding)
	return c.writePage(&format.PageHeader{
		Type: format.DataPage, UncompressedPageSize: int32(len(data)), CompressedPageSize: int32(len(c.stored)),
		DataPageHeader: thrift.New(format.DataPageHeader{
			NumValues: int32(c.page.entries), Encoding: c.page.encoding, DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE,
		}),
	}, c.stored)
}

func (c *chunk) use(encoding format.Encoding) {
	if !slices.Contains(c.meta.Encoding, encoding) {
		c.meta.Encoding = append(c.meta.Encoding, encoding)
	}
}

func (c *chunk) writePage(h *format.PageHeader, stored []byte) error {
	header, err := thrift.Marshal(compact, h)
	if err != nil {
		return err
	}
	if c.meta.NumValues == 0 {
		c.meta.DataPageOffset = c.offset
	}
	c.meta.NumValues += int64(entriesOf(h))
	c.meta.TotalUncompressedSize += int64(len(header)) + int64(h.UncompressedPageSize)
	c.meta.TotalCompressedSize += int64(len(header) + len(stored))
	_, _ = c.Write(header) // the error is kept
	_, err = c.Write(stored)
	return err
}
