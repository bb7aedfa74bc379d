package text

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\xef\xbb\xbf"

// sniffSize is how much of the first line tells the kind of file.
const sniffSize = 32

// UseIconv ends every message about an encoding that is not read.
const UseIconv = "convert it to UTF-8 with iconv"

// Start decodes UTF-16 that has a byte order mark, and refuses what is no text.
func (in *Input) Start() *Error {
	if encoding, _ := EncodingOf(in.firstBytes()); encoding.Width > 1 {
		in.decode()
	}
	head := in.firstBytes()
	if len(head) == 0 && in.Complete() {
		return Errorf(ErrNoBoard, Position{}, "the input is empty")
	}
	return refuse(head)
}

// A Restarter is a source that may be able to start again through a decoder, and count its offsets after that.
type Restarter interface {
	Restart(through func(io.Reader) io.Reader) bool
}

func (in *Input) decode() {
	decoder := func(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }
	if src, ok := in.src.(Restarter); !ok || !src.Restart(decoder) {
		if in.err != nil {
			in.src = failingReader{in.err}
		}
		in.src, in.isShifted = decoder(io.MultiReader(bytes.NewReader(in.Window()), in.src)), true
	}
	in.buf, in.from, in.to, in.err, in.decoded = nil, 0, 0, nil, true
}

// IsDecoded reports whether the source is in UTF-16.
func (in *Input) IsDecoded() bool { return in.decoded }

// firstBytes does not wait for more than one line.
func (in *Input) firstBytes() []byte {
	for len(in.Window()) < sniffSize && !bytes.ContainsAny(in.Window(), "\r\n") && in.More() {
	}
	head := in.Window()[:min(len(in.Window()), sniffSize)]
	if end := bytes.IndexAny(head, "\r\n"); end >= 0 {
		head = head[:end+1]
	}
	return head
}

type failingReader struct{ err error }

func (f failingReader) Read([]byte) (int, error) { return 0, f.err }
