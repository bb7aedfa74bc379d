package source

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"example.com/sudoku/internal/read/dataset"
)

const (
	readBufferSize = 64 << 10
	maxZstdWindow  = 128 << 20 // what the zstd command itself accepts by default
)

// A codec is a kind of compressed stream.
type codec struct {
	name string
	open func(*bufio.Reader) (io.Reader, error)
}

var (
	gzipCodec    = codec{"gzip data", openGzip}
	zstdCodec    = codec{"zstd data", openZstd}
	bzip2Codec   = codec{"bzip2 data", func(r *bufio.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }}
	deflateCodec = codec{"deflate data", func(r *bufio.Reader) (io.Reader, error) { return flate.NewReader(r), nil }}
)

// reader returns the decompressed bytes of r. No codec needs closing, since
// none is set to start a goroutine.
func (c codec) reader(r io.Reader) (unpacked io.Reader, err error) {
	err = dataset.Guard(c.name, func() error {
		unpacked, err = c.open(bufio.NewReaderSize(r, readBufferSize))
		return err
	})
	return unpacked, err
}

func (w *walker) decompress(in input, c codec) {
	r, err := c.reader(in.stream)
	if err != nil {
		w.emit(in.part, err)
		return
	}
	w.unpack(w.inner(in, dataset.Guarded(c.name, r)))
}

// gzipMembers joins the members of a gzip stream. The library can do so itself,
// but then holds back the end of one member until the next begins.
type gzipMembers struct {
	src    *bufio.Reader
	member *gzip.Reader
	ended  bool
}

func openGzip(r *bufio.Reader) (io.Reader, error) {
	g := &gzipMembers{src: r, member: new(gzip.Reader)}
	return g, g.start()
}

func (g *gzipMembers) start() error {
	err := g.member.Reset(g.src)
	if dataset.IsEnd(err) {
		err = io.ErrUnexpectedEOF
	}
	g.member.Multistream(false)
	g.ended = false
	return err
}

func (g *gzipMembers) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		if g.ended {
			if err := skipZeros(g.src); err != nil {
				return 0, err
			}
			if err := g.start(); err != nil {
				return 0, err
			}
		}
		if n, err = g.member.Read(p); dataset.IsEnd(err) {
			g.ended, err = true, nil
		}
	}
	return n, err
}

// skipZeros passes the padding that tapes and some uploads add after a member.
func skipZeros(r *bufio.Reader) error {
	for {
		b, err := r.ReadByte()
		if err != nil {
			return err
		}
		if b != 0 {
			return r.UnreadByte()
		}
	}
}

func openZstd(r *bufio.Reader) (io.Reader, error) {
	d, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	return dataset.ReadFunc(func(p []byte) (int, error) {
		n, err := d.Read(p)
		if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
			err = dataset.TooLarge("the zstd window", maxZstdWindow, "pipe it in from zstd -dc --long=31")
		}
		return n, err
	}), err
}
