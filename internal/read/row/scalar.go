package row

import (
	"bytes"
	"slices"
	"unicode/utf8"
	"unsafe"

	"example.com/sudoku/internal/read/text"
)

// A Syntax says how a format writes one kind of scalar.
type Syntax struct {
	// Lead starts each escape, and Unescape reads the one that its text starts with.
	Lead     byte
	Unescape func(text []byte) (char rune, width int)

	// EscapeWidth, if set, measures the escape that a text starts with. It is 0 for a faulty one.
	EscapeWidth func(text []byte) int

	// Quoted says that a quote stands before the text.
	Quoted bool

	// Free, if set, holds the bytes of which the format would read any Shortest
	// to Longest in the value's place in just the same way. A Longest of 0 sets
	// no limit. With Within, only the runs of such bytes within the text may vary.
	Free              *text.Set
	Shortest, Longest int
	Within            bool
	NoLeadingZero     bool              // a longer text that starts with 0 would not do
	Test              func([]byte) bool // if set, the text must pass it too

	pieces []piece // of a Spliced text
}

func (v *Value) hasEscapes() bool {
	return v.Syntax != nil && v.Syntax.Unescape != nil && bytes.IndexByte(v.Text, v.Syntax.Lead) >= 0
}

// Bytes returns a scalar with its escapes undone.
func (v *Value) Bytes() []byte {
	if !v.hasEscapes() {
		return v.Text
	}
	return v.appendUnescaped(make([]byte, 0, len(v.Text)))
}

func (v *Value) appendUnescaped(plain []byte) []byte {
	rest := v.Text
	for n := bytes.IndexByte(rest, v.Syntax.Lead); n >= 0; n = bytes.IndexByte(rest, v.Syntax.Lead) {
		// Beyond the Latin script, escapes come in long runs.
		for plain, rest = append(plain, rest[:n]...), rest[n:]; len(rest) > 0 && rest[0] == v.Syntax.Lead; {
			char, width := v.Syntax.Unescape(rest)
			plain, rest = utf8.AppendRune(plain, char), rest[width:]
		}
	}
	return append(plain, rest...)
}

// String returns a scalar as UTF-8 with its escapes undone. It is empty for nil.
func (v *Value) String() string {
	if v == nil || v.Kind == Null {
		return ""
	}
	return text.Decode(v.Bytes())
}

// View is String without the garbage. The result holds until the buffer is used again.
func (v *Value) View(buffer *[]byte) string {
	plain := v.Text
	if v.hasEscapes() {
		plain = v.appendUnescaped(slices.Grow((*buffer)[:0], len(v.Text)))
		*buffer = plain
	}
	if v.Kind == Null || !utf8.Valid(plain) {
		return v.String()
	}
	return unsafe.String(unsafe.SliceData(plain), len(plain))
}
