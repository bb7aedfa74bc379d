package row

import (
	"bytes"
	"unicode/utf8"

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
	plain, rest := make([]byte, 0, len(v.Text)), v.Text
	for n := bytes.IndexByte(rest, v.Syntax.Lead); n >= 0; n = bytes.IndexByte(rest, v.Syntax.Lead) {
		char, width := v.Syntax.Unescape(rest[n:])
		plain, rest = utf8.AppendRune(append(plain, rest[:n]...), char), rest[n+width:]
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
