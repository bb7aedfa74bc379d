package row

import (
	"bytes"
	"sort"
	"unicode/utf8"

	"example.com/sudoku/internal/read/text"
)

// A piece is a part of a text that stands in one place.
type piece struct {
	within, at text.Position // in the text, and in the input
}

// A Spliced is a text whose pieces stand apart in the input, as those of a string
// with escapes or folded lines do. The zero value is empty.
type Spliced struct {
	text       []byte
	pieces     []piece
	end, after text.Position // of the last piece: in the text, and in the input
}

// Add adds text that starts at a position.
func (s *Spliced) Add(part []byte, at text.Position) {
	if len(part) == 0 {
		return
	}
	if s.pieces == nil {
		s.end, s.text = text.Position{Line: 1, Column: 1}, part[:len(part):len(part)]
	} else {
		s.text = append(s.text, part...)
	}
	if at != s.after {
		s.pieces = append(s.pieces, piece{s.end, at})
	}
	s.end, s.after = s.end.After(part), at.After(part)
}

// Join adds another text.
func (s *Spliced) Join(other *Spliced) {
	rest, at := other.text, text.Position{Line: 1, Column: 1}
	for i, p := range other.pieces {
		n := len(rest)
		if i+1 < len(other.pieces) {
			for n = 0; n < len(rest) && at.Before(other.pieces[i+1].within); {
				_, width := utf8.DecodeRune(rest[n:])
				if bytes.HasPrefix(rest[n:], []byte("\r\n")) {
					width++
				}
				at, n = at.After(rest[n:n+width]), n+width
			}
		}
		s.Add(rest[:n], p.at)
		rest = rest[n:]
	}
}

// Len returns the length of the text.
func (s *Spliced) Len() int { return len(s.text) }

// Value returns the text. If it is empty, it stands at the given position.
func (s *Spliced) Value(at text.Position) Value {
	v := Value{Kind: Text, At: at, Text: s.text}
	if len(s.pieces) > 0 {
		v.At = s.pieces[0].at
	}
	if len(s.pieces) > 1 {
		v.Syntax = &Syntax{pieces: s.pieces}
	}
	return v
}

// Aligned returns a text that a parser has decoded, with each character placed
// where it is found in the source, which starts at a position.
func Aligned(decoded, source []byte, at text.Position) Value {
	const reach = 256 // past quotes, escapes and indentation
	if n := bytes.Index(source[:min(len(source), len(decoded)+1)], decoded); n >= 0 {
		return Value{Kind: Text, At: at.Right(n), Text: decoded}
	}
	var s Spliced
	for len(decoded) > 0 {
		_, width := utf8.DecodeRune(decoded)
		char := decoded[:width]
		if n := bytes.Index(source[:min(len(source), reach)], char); n > 0 && char[0] > ' ' {
			at, source = at.After(source[:n]), source[n:]
		}
		if s.Add(char, at); bytes.HasPrefix(source, char) {
			at, source = at.After(char), source[width:]
		}
		decoded = decoded[width:]
	}
	return s.Value(at)
}

// Locator returns a function that maps a position in Bytes to one in the input. It is quick
// if each is after the last.
func (v *Value) Locator() func(text.Position) text.Position {
	start := v.At
	pieces := []piece{{text.Position{Line: 1, Column: 1}, start}}
	switch {
	case v.Pinned:
		return func(text.Position) text.Position { return start }
	case v.hasEscapes():
		pieces = v.piecesBetweenEscapes()
	case v.Syntax != nil && v.Syntax.pieces != nil:
		pieces = v.Syntax.pieces
	}
	n := 0
	return func(within text.Position) text.Position {
		if within.Before(pieces[n].within) || n+1 < len(pieces) && !within.Before(pieces[n+1].within) {
			n = max(0, sort.Search(len(pieces), func(i int) bool { return within.Before(pieces[i].within) })-1)
		}
		p := pieces[n]
		if within.Line == p.within.Line {
			return p.at.Right(within.Column - p.within.Column)
		}
		return text.Position{Line: p.at.Line + within.Line - p.within.Line, Column: within.Column}
	}
}

func (v *Value) piecesBetweenEscapes() []piece {
	pieces := make([]piece, 0, 1+bytes.Count(v.Text, []byte{v.Syntax.Lead}))
	next, rest := piece{text.Position{Line: 1, Column: 1}, v.At}, v.Text
	for n := bytes.IndexByte(rest, v.Syntax.Lead); n >= 0; n = bytes.IndexByte(rest, v.Syntax.Lead) {
		char, width := v.Syntax.Unescape(rest[n:])
		pieces, next = append(pieces, next), piece{next.within.After(rest[:n]), next.at.After(rest[:n+width])}
		switch rest = rest[n+width:]; {
		case char == '\r' && bytes.HasPrefix(rest, []byte(`\n`)): // both are one line end
		case char == '\r', char == '\n':
			next.within = text.Position{Line: next.within.Line + 1, Column: 1}
		default:
			next.within.Column++
		}
	}
	return append(pieces, next)
}

// IsSpliced reports whether the scalar's pieces stand apart in the input.
func (s *Syntax) IsSpliced() bool { return s.pieces != nil }
