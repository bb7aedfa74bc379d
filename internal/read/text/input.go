package text

import (
	"bytes"
	"io"
)

const (
	// MaxRecord is the longest line, string or field, in bytes.
	MaxRecord = 16 << 20

	// HeadSize is how much of a long line the formats see before it is either
	// streamed or read whole.
	HeadSize = 32 << 10

	// Buffers start small, since many inputs are.
	firstBuffer = 4 << 10
	fullBuffer  = 64 << 10
)

// An Input is a window on a stream that knows its position. A byte that has been
// in the window is never overwritten, so slices of it may be kept.
type Input struct {
	// OnIdle, if set, is called before the source keeps a read waiting, and again
	// once that has become a pause. It may not move the Input.
	OnIdle func(paused bool)

	src      io.Reader
	waiter   Waiter // the source, if it is one
	buf      []byte
	from, to int   // the window
	base     int64 // the offset of buf in the stream
	at       Position
	afterCR  bool // a line feed that comes next ends no new line
	last     byte // that has arrived, but for spaces
	err      error
	pending  chan readResult // a read that outlasted a pause

	decoded   bool // from UTF-16
	isShifted bool // offsets are not those of src

	ahead []lineAhead
	kept  int64 // see Mark
}

// NewInput returns an Input of r.
func NewInput(r io.Reader) *Input {
	waiter, _ := r.(Waiter)
	return &Input{src: r, waiter: waiter, at: Position{1, 1}}
}

// Reset makes the Input one of a text that is all there, and starts at a position.
func (in *Input) Reset(text []byte, at Position) {
	*in = Input{buf: text, to: len(text), at: at, err: io.EOF, ahead: in.ahead[:0]}
}

// PartOf returns an Input of some of a text. It has an Err once it is asked for more.
func PartOf(text []byte, offset int64, at Position) *Input {
	return &Input{src: failingReader{io.ErrUnexpectedEOF}, buf: text[:len(text):len(text)], to: len(text), base: offset, kept: offset, at: at}
}

// Window returns the bytes that have arrived and are not yet skipped.
func (in *Input) Window() []byte { return in.buf[in.from:in.to] }

// At returns the position of the window's start.
func (in *Input) At() Position { return in.at }

// Offset returns how many bytes come before the window.
func (in *Input) Offset() int64 { return in.base + int64(in.from) }

// Err returns what ended the source, once it has ended.
func (in *Input) Err() error { return in.err }

// Complete reports whether the source has ended as it should. An error that only
// wraps io.EOF is a source that was cut off.
func (in *Input) Complete() bool { return in.err == io.EOF } //nolint:errorlint // see above

// Unended returns the last byte of a complete source, but for spaces. It is 0 for a line end.
func (in *Input) Unended() byte {
	if !in.Complete() || IsLineEnd(in.last) {
		return 0
	}
	return in.last
}

// More widens the window and reports whether it could.
func (in *Input) More() bool {
	const patience = 100
	for range patience {
		if in.err != nil {
			return false
		}
		if in.OnIdle != nil {
			in.tellIdle()
		}
		var got readResult
		if in.pending != nil {
			got, in.pending = <-in.pending, nil
		} else {
			got.n, got.err = in.src.Read(in.room())
		}
		if in.to, in.err = in.to+got.n, got.err; got.n > 0 {
			if arrived := bytes.TrimRight(in.buf[in.to-got.n:in.to], " "); len(arrived) > 0 {
				in.last = arrived[len(arrived)-1]
			}
			return true
		}
	}
	in.err = io.ErrNoProgress
	return false
}

// room returns free space after the window.
func (in *Input) room() []byte {
	if in.to == len(in.buf) {
		keep := in.from
		if marked := int(in.kept - in.base); marked >= 0 && in.from-marked <= HeadSize {
			keep = marked
		}
		held := in.to - keep
		buf := make([]byte, held+max(min(held, MaxRecord/4), min(max(2*len(in.buf), firstBuffer), fullBuffer)))
		in.to = copy(buf, in.buf[keep:in.to])
		in.buf, in.from, in.base = buf, in.from-keep, in.base+int64(keep)
	}
	return in.buf[in.to:]
}

// Peek returns the byte at an offset in the window, or 0 past the stream's end.
func (in *Input) Peek(offset int) byte {
	for in.Ended(offset) {
		if offset > MaxRecord || !in.More() {
			return 0
		}
	}
	return in.buf[in.from+offset]
}

// Ended reports whether an offset lies past the window.
func (in *Input) Ended(offset int) bool { return in.from+offset >= in.to }

// Skip moves past n bytes of the window.
func (in *Input) Skip(n int) {
	if n == 0 {
		return
	}
	text := in.buf[in.from : in.from+n]
	if in.afterCR && text[0] == '\n' {
		text = text[1:]
	}
	in.from, in.at, in.ahead = in.from+n, in.at.After(text), in.ahead[:0]
	in.afterCR = in.buf[in.from-1] == '\r'
	in.finishLineEnd()
}

// finishLineEnd drops the second half of a CRLF, if it has arrived.
func (in *Input) finishLineEnd() {
	if in.afterCR && in.from < in.to {
		if in.afterCR = false; in.buf[in.from] == '\n' {
			in.from++
		}
	}
}

// Mark starts the text that Marked returns.
func (in *Input) Mark() {
	in.finishLineEnd()
	in.kept = in.Offset()
}

// Marked returns what was skipped since Mark. It may be nil if that is longer
// than HeadSize. Up to its capacity, it goes on with the window.
func (in *Input) Marked() []byte {
	if in.kept < in.base {
		return nil
	}
	return in.buf[in.kept-in.base : in.from : in.to]
}

// CanJump reports whether Offset counts the source's own bytes, up to a place
// between two characters.
func (in *Input) CanJump() bool { return !in.isShifted && !in.afterCR && in.pending == nil }

// Jump moves on by n bytes that someone else has read, to a known position. If
// that is past the window, the source must go on from there.
func (in *Input) Jump(n int, at Position) {
	if in.from += n; in.from > in.to {
		in.base, in.from = in.base+int64(in.from-in.to), in.to
	}
	in.at, in.ahead = at, in.ahead[:0]
	in.Mark()
}

// Fill widens the window to n bytes or the whole rest, and returns it.
func (in *Input) Fill(n int) []byte {
	for len(in.Window()) < n && in.More() {
	}
	return in.Window()
}
