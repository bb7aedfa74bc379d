package table

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// encoding/csv is not used, because it cannot point at a cell or go on after a stray quote.

// mostColumns is as many as a spreadsheet has. A longer line is no row.
const mostColumns = 16384

// A field is a range of the bytes of a row, without its quotes.
type field struct {
	text.Span
	quoted bool
}

// A splitRow is the fields of one record, which may span lines.
type splitRow struct {
	raw      []byte
	start    text.Position
	fields   []field
	unclosed bool // a quote in it never closes
}

// split appends the fields of the row that data starts with. A quoted field may
// hold line ends. It returns the row's length, or -1 if a quote is still open at
// the end of data.
//
// A quote that does not close where a field ends is taken as a plain character,
// so that one stray quote cannot swallow the rows after it.
func split(fields []field, data []byte, separator byte) ([]field, int) {
	for at := 0; ; at++ {
		f, end := field{}, -1
		if opening := at + spaceChar.Leading(data[at:]); opening < len(data) && data[opening] == '"' {
			closing := closingQuote(data, opening+1)
			if closing < 0 {
				return fields, -1
			}
			after := closing + 1 + spaceChar.Leading(data[closing+1:])
			if after == len(data) || data[after] == separator || text.IsLineEnd(data[after]) {
				f, end = field{text.Span{From: opening + 1, To: closing}, true}, after
			}
		}
		if end < 0 {
			end = at + plainLength(data[at:], separator)
			f = field{Span: text.Span{From: at, To: end}}
		}
		fields = append(fields, f)
		if at = end; at == len(data) || data[at] != separator || len(fields) > mostColumns {
			return fields, at
		}
	}
}

var spaceChar = text.SetOf(" ")

func plainLength(data []byte, separator byte) int {
	for n, b := range data[:min(len(data), 3)] { // a search is slow to start for a field of one cell
		if b == separator || text.IsLineEnd(b) {
			return n
		}
	}
	for _, end := range [...]byte{separator, '\n', '\r'} {
		if at := bytes.IndexByte(data, end); at >= 0 {
			data = data[:at]
		}
	}
	return len(data)
}

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(data []byte, from int) int {
	for {
		next := bytes.IndexByte(data[from:], '"')
		if next < 0 {
			return -1
		}
		if from += next + 1; from == len(data) || data[from] != '"' {
			return from - 1
		}
		from++
	}
}

// splitText parts text whose quotes must close within it.
func (t *reader) splitText(raw []byte, start text.Position, separator byte) *splitRow {
	r := t.splits.Copy(t.Cells.Lease, &splitRow{raw: raw, start: start})
	var length int
	most := min(bytes.Count(raw, []byte{separator}), cells.MaxCells) + 1
	if r.fields, length = split(t.fields.Make(t.Cells.Lease, most)[:0], raw, separator); length >= 0 {
		return r
	}
	r.unclosed, r.fields = true, r.fields[:0]
	for from := 0; from <= len(raw) && len(r.fields) <= mostColumns; {
		to := from + plainLength(raw[from:], separator)
		r.fields, from = append(r.fields, field{Span: text.Span{From: from, To: to}}), to+1
	}
	return r
}

// splitLine reads the row that starts with the next line. For an open quote it
// looks ahead, and takes the lines that follow if that makes a row of the right width.
func (t *reader) splitLine(l *text.Line, separator byte, columns int) *splitRow {
	r := t.splitText(l.Raw, l.Start, separator)
	if !r.unclosed || columns == 0 || !bytes.HasPrefix(t.In.Window(), l.Raw) {
		return r
	}
	var fields []field
	length, searched := -1, 0
	for {
		// Splitting anew only when a quote has arrived keeps the time linear.
		window, atEnd := t.In.Window(), t.In.Err() != nil
		if atEnd || length >= 0 || searched < len(window) && (closingQuote(window, searched) >= 0 || window[searched] == '"') {
			fields, length = split(fields[:0], window, separator)
			// One field more may be a spare separator, or the start of a text that has not yet arrived.
			if isTooWide := len(fields) > columns+1 || len(fields) > columns && length < 0; length >= 0 && length < len(window) || atEnd || isTooWide {
				break
			}
		}
		if searched = len(window); searched > text.MaxRecord {
			if columns > 1 && len(fields) > 0 {
				t.Err = text.Errorf(text.ErrLimit, l.Start, "a quoted field does not end within the limit of %d MiB", text.MaxRecord>>20)
			}
			return r
		}
		t.In.More()
	}
	joined := &splitRow{raw: t.In.Window()[:max(0, length)], start: l.Start, fields: fields}
	if length > len(l.Raw) && joined.fits(columns) {
		return joined
	}
	return r
}

// fits allows for a spare separator at the end of a row.
func (r *splitRow) fits(columns int) bool {
	return len(r.fields) == columns || len(r.fields) == columns+1 && r.fields[columns].Len() == 0
}

// content returns a field without the spaces around it, unless those are blanks.
func (r *splitRow) content(column int) text.Span {
	f := r.fields[column]
	trimmed := f.Trim(r.raw, text.Spaces)
	if trimmed != f.Span && (f.Len() == cells.ClassicCells && !cells.Blanks.HoldsAny(f.In(r.raw)) && bytes.IndexByte(trimmed.In(r.raw), ' ') >= 0 ||
		f.quoted && bytes.ContainsAny(f.In(r.raw), "\r\n")) {
		return f.Span
	}
	return trimmed
}

func (r *splitRow) text(column int) []byte { return r.content(column).In(r.raw) }

// filled counts the fields that are not empty.
func (r *splitRow) filled() (n int) {
	for column := range r.fields {
		n += min(1, r.content(column).Len())
	}
	return n
}

var quotedSyntax = &row.Syntax{
	Lead: '"', Free: text.AllBut(`"`),
	Unescape:    func(quote []byte) (rune, int) { return '"', min(2, len(quote)) },
	EscapeWidth: func(quote []byte) int { return len(quote) - len(bytes.TrimPrefix(quote, []byte(`""`))) },
}

// valuesOf returns the fields, with the names and syntax of a table's columns.
func (t *reader) valuesOf(r *splitRow, p *pattern) []row.Value {
	values := t.values.Make(t.Cells.Lease, min(len(r.fields), max(p.columns, 1)))
	at, offset, plain := r.start, 0, text.Printable(r.raw)
	for column := range values {
		s := r.content(column)
		if s.From <= plain {
			at = r.start.Right(s.From)
		} else {
			at = at.After(r.raw[offset:s.From])
		}
		v := &values[column]
		v.Kind, v.At, v.Text, v.Syntax, offset = row.Text, at, s.In(r.raw), p.syntax[min(column, 1)], s.From
		if r.fields[column].quoted {
			v.Syntax = quotedSyntax
		}
		if column < len(p.names) {
			v.Name = p.names[column]
		}
	}
	return values
}
