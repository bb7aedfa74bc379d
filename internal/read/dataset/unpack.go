package dataset

import (
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
})

// Unzstd unpacks src, which must fit into dst.
func Unzstd(dst, src []byte) (int, error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return 0, err
	}
	unpacked, err := decoder.DecodeAll(src, dst[:0:len(dst)])
	copy(dst, unpacked) // the decoder may have moved to a buffer of its own
	return len(unpacked), err
}

// ReadExactly fills dst and reads on to the end, where checksums are verified.
// It counts one byte more if there is more.
func ReadExactly(r io.Reader, dst []byte) (int, error) {
	n, err := io.ReadFull(r, dst)
	if err != nil {
		return n, err
	}
	extra, err := io.Copy(io.Discard, io.LimitReader(r, 1))
	return n + int(extra), err
}
