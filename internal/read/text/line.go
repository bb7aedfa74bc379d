package text

import "unicode/utf8"

// A Line is one line of text without its end, or what is left of it after a
// value. Its bytes never change, so it may be kept.
type Line struct {
	Raw     []byte
	Text    []byte // folded: one byte a character
	Start   Position
	Partial bool // only the start of a line that is too long to look at, or still arriving
}

// LineOf returns raw as a line.
func LineOf(raw []byte, start Position) Line { return Line{Raw: raw, Text: Fold(raw), Start: start} }

// At returns the position of a character.
func (l *Line) At(char int) Position { return l.Start.Right(char) }

// Trimmed returns the folded text without the white space around it.
func (l *Line) Trimmed() []byte { return Span{0, len(l.Text)}.Trim(l.Text, Spaces).In(l.Text) }

// Offset returns the byte in Raw at which a character starts.
func (l *Line) Offset(char int) int {
	if len(l.Raw) == len(l.Text) {
		return char
	}
	offset := 0
	for range char {
		_, width := utf8.DecodeRune(l.Raw[offset:])
		offset += width
	}
	return offset
}

// Original returns a span as the input spells it.
func (l *Line) Original(s Span) []byte { return l.Raw[l.Offset(s.From):l.Offset(s.To)] }

// A Span is a range of characters or bytes.
type Span struct{ From, To int }

// In returns the part of text that the span covers.
func (s Span) In(text []byte) []byte { return text[s.From:s.To] }

// Len returns the span's length.
func (s Span) Len() int { return s.To - s.From }

// Trim drops the bytes of a set from both ends of a span.
func (s Span) Trim(text []byte, set *Set) Span {
	for s.From < s.To && set[text[s.From]] {
		s.From++
	}
	for s.From < s.To && set[text[s.To-1]] {
		s.To--
	}
	return s
}

// AppendWords appends the spans between the bytes of a set.
func AppendWords(words []Span, text []byte, breaks *Set) []Span {
	for i := 0; i < len(text); i++ {
		if !breaks[text[i]] {
			from := i
			for i < len(text) && !breaks[text[i]] {
				i++
			}
			words = append(words, Span{from, i})
		}
	}
	return words
}
