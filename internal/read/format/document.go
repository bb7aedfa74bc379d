package format

import (
	"bytes"
	"unicode/utf8"

	"example.com/sudoku/internal/read/text"
)

// The parsers of YAML and TOML hold a whole document, at some hundred bytes a value.
const (
	MaxDocument = 32 << 20
	maxValues   = 2_000_000
)

// Document returns all the rest of the input, without moving, for a parser that takes
// only UTF-8. Any other byte becomes a sign that is no cell.
func (s *Stream) Document(language string) ([]byte, error) {
	all := bytes.TrimPrefix(s.In.Fill(MaxDocument+1), []byte("\ufeff"))
	const advice = "; split it, or write it as JSON Lines or CSV"
	switch {
	case len(all) > MaxDocument:
		return nil, text.Errorf(text.ErrLimit, text.Position{}, "%s is limited to %d MiB%s", language, MaxDocument>>20, advice)
	case bytes.Count(all, []byte("\n"))+bytes.Count(all, []byte(",")) > maxValues:
		return nil, text.Errorf(text.ErrLimit, text.Position{}, "%s is limited to %d lines and commas%s", language, maxValues, advice)
	case !s.In.Complete():
		return nil, s.In.Err()
	case !utf8.Valid(all):
		all = bytes.ToValidUTF8(all, []byte("~"))
	}
	return all, nil
}

// A Cursor finds places in a document. It is quick if each is after the last.
type Cursor struct {
	Text   []byte
	offset int
	at     text.Position
}

// PositionOf returns the position of a byte.
func (c *Cursor) PositionOf(offset int) text.Position {
	if offset < c.offset || c.at.Line == 0 {
		c.offset, c.at = 0, text.Position{Line: 1, Column: 1}
	}
	offset = min(offset, len(c.Text))
	c.offset, c.at = offset, c.at.After(c.Text[c.offset:offset])
	return c.at
}

// From returns the text from a position on, or nothing if that is before the last.
func (c *Cursor) From(at text.Position) []byte {
	for c.PositionOf(c.offset).Before(at) && c.offset < len(c.Text) {
		rest := c.Text[c.offset:]
		_, n := utf8.DecodeRune(rest)
		if end := bytes.IndexAny(rest[:len(rest)*min(1, at.Line-c.at.Line)], "\r\n"); end > 0 {
			n = end
		} else if bytes.HasPrefix(rest, []byte("\r\n")) {
			n = 2
		}
		c.PositionOf(c.offset + n)
	}
	if c.at != at {
		return nil
	}
	return c.Text[c.offset:]
}
