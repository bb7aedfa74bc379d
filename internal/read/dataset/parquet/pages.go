package parquet

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/dataset"
)

const (
	maxPage       = 256 << 20 // also the longest row
	maxPageValues = 64 << 20
)

var errPageTooLarge = dataset.TooLarge("a Parquet page", maxPage, "write smaller row groups")

// A storedPage is a page in the file, of which only the header has been read.
//
// The root package of parquet-go could read pages, but it allocates whatever one
// claims to need, and on a corrupt LZ4 page doubles its buffer without end. So
// sizes are checked here, and its decoders get only what has passed.
type storedPage struct {
	format.PageHeader
	offset, end int64 // of the bytes after the header
	entries     int   // values and nulls
	encoding    format.Encoding
}

// readHeader tries ever more bytes, since a header does not state its length
// and its statistics may quote long values.
func readHeader(file *io.SectionReader, offset int64) (*storedPage, error) {
	const maxHeader = 16 << 20
	rest := file.Size() - offset
	for size := int64(1 << 10); offset > 0 && rest > 0 && size <= maxHeader; size *= 4 {
		data := make([]byte, min(size, rest))
		if err := dataset.ReadAt(file, data, offset); err != nil {
			return nil, err
		}
		p := new(storedPage)
		if n, err := decodeThrift(data, &p.PageHeader); err == nil {
			p.offset = offset + int64(n)
			p.end = p.offset + int64(p.CompressedPageSize)
			return p, p.check(file.Size())
		}
		if size >= rest {
			break
		}
	}
	return nil, errors.New("a page header is damaged")
}

func (p *storedPage) check(fileSize int64) error {
	switch p.Type {
	case format.DictionaryPage:
		p.entries, p.encoding = int(p.DictionaryPageHeader.V.NumValues), format.Plain
	case format.DataPage:
		p.entries, p.encoding = int(p.DataPageHeader.V.NumValues), p.DataPageHeader.V.Encoding
	case format.DataPageV2:
		p.entries, p.encoding = int(p.DataPageHeaderV2.V.NumValues), p.DataPageHeaderV2.V.Encoding
	default:
		return errors.New("a page is of no known type")
	}
	// Only their statistics point into the bytes that were read.
	p.DataPageHeader.V.Statistics, p.DataPageHeaderV2.V.Statistics = format.Statistics{}, format.Statistics{}
	switch {
	case p.CompressedPageSize < 0 || p.UncompressedPageSize < 0 || p.end > fileSize || p.entries < 0:
		return errors.New("a page has an impossible size")
	case p.size() > maxPage:
		return errPageTooLarge
	case p.entries > maxPageValues:
		return dataset.Failf("a Parquet page is %w: the limit is %d values; write smaller row groups", dataset.ErrTooLarge, maxPageValues)
	}
	return nil
}

func (p *storedPage) size() int { return int(max(p.CompressedPageSize, p.UncompressedPageSize)) }

// unpack returns the page's bytes.
func (p *storedPage) unpack(file *io.SectionReader, codec format.CompressionCodec, memory *dataset.Memory) ([]byte, error) {
	// Version 2 pages leave their levels uncompressed, and may leave all so.
	levels, compressed := 0, codec != format.Uncompressed
	if v2 := p.DataPageHeaderV2.V; p.Type == format.DataPageV2 {
		levels = int(v2.RepetitionLevelsByteLength) + int(v2.DefinitionLevelsByteLength)
		compressed = compressed && (v2.IsCompressed.V || !v2.IsCompressed.Valid)
		if min(v2.RepetitionLevelsByteLength, v2.DefinitionLevelsByteLength) < 0 || levels > int(min(p.CompressedPageSize, p.UncompressedPageSize)) {
			return nil, errors.New("a page's levels have an impossible size")
		}
	}
	scratch := memory
	if compressed {
		scratch = new(dataset.Memory)
		defer scratch.Release()
	}
	stored := scratch.Bytes(int(p.CompressedPageSize) + kernel.SnappySlack)[:p.CompressedPageSize]
	if err := dataset.ReadAt(file, stored, p.offset); err != nil {
		return nil, err
	}
	if p.CRC != 0 && uint32(p.CRC) != crc32.ChecksumIEEE(stored) {
		return nil, errors.New("a page has a wrong checksum")
	}
	if !compressed {
		return stored, nil
	}
	unpacked := memory.Bytes(int(p.UncompressedPageSize) + kernel.SnappySlack)[:p.UncompressedPageSize]
	copy(unpacked, stored[:levels])
	return unpacked, decompress(codec, unpacked[levels:], stored[levels:])
}

// decompress fills dst exactly.
func decompress(codec format.CompressionCodec, dst, src []byte) (err error) {
	if len(dst) == 0 {
		return nil
	}
	var n int
	switch codec {
	case format.Snappy:
		if n, err = s2.DecodedLen(src); n == len(dst) && !kernel.Unsnappy(dst, src) {
			_, err = s2.Decode(dst, src)
		}
	case format.Lz4Raw:
		n, err = lz4.UncompressBlock(src, dst)
	case format.Zstd:
		n, err = dataset.Unzstd(dst, src)
	case format.Brotli:
		n, err = dataset.ReadExactly(brotli.NewReader(bytes.NewReader(src)), dst)
	case format.Gzip:
		var unpacked io.Reader
		if unpacked, err = gzip.NewReader(bytes.NewReader(src)); err == nil {
			n, err = dataset.ReadExactly(unpacked, dst)
		}
	default:
		return dataset.Failf("Parquet compression %v is not supported; write the file with Snappy or zstd", codec)
	}
	if err != nil || n != len(dst) {
		return fmt.Errorf("a %v page does not unpack", codec)
	}
	return nil
}
