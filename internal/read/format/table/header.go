package table

import (
	"bytes"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

const (
	separators  = format.Separators + "|"
	longestName = 256
)

// A header is some of the held lines, read as names.
type header struct {
	*pattern
	from, to int // among the held lines
}

// headerAt reads a held line as a header, with those above if a quoted name spans them.
func (t *reader) headerAt(last int) header {
	held := t.Held()
	raw, from := held[last].Raw, last
	for isOpen := hasOpenQuote(raw); isOpen && from > max(0, last-cells.SmallSize); isOpen = hasOpenQuote(raw) {
		from--
		raw = slices.Concat(held[from].Raw, []byte("\n"), raw)
	}
	if hasOpenQuote(raw) {
		raw, from = held[last].Raw, last
	}
	if format.IsComment(raw) && len(raw) > 1 && !strings.Contains(separators, string(raw[1:2])) {
		raw = bytes.TrimLeft(raw, "#/ ") // as NumPy writes it
	}
	known := &t.headers[held[last].Start.Line%len(t.headers)]
	if known.line != held[last].Start.Line {
		known.line, known.pattern = held[last].Start.Line, t.patternOf(raw)
	}
	return header{known.pattern, from, last + 1}
}

func hasOpenQuote(raw []byte) bool { return bytes.Count(raw, []byte(`"`))%2 == 1 }

// patternOf returns the table that a text would be the header of, or nil.
func (t *reader) patternOf(raw []byte) *pattern {
	separator := byte(',')
	for _, other := range []byte(separators) {
		if bytes.Count(raw, []byte{other}) > bytes.Count(raw, []byte{separator}) {
			separator = other
		}
	}
	r := t.splitText(raw, text.Position{}, separator)
	columns := len(r.fields)
	if columns > 1 && r.content(columns-1).Len() == 0 {
		columns--
	}
	// A title that a spreadsheet padded with separators names too few columns.
	isPadded := 2*r.filled() < columns && (separator != '|' || columns > 3)
	if columns > mostColumns || r.filled() == 0 || isPadded || cells.IsRule(raw) {
		return nil
	}
	isProse := separator == ',' && bytes.Count(raw, []byte(", ")) == columns-1 && bytes.Count(raw, []byte(" ")) > 3*columns
	if isProse || bytes.ContainsAny(raw, "{}") {
		return nil
	}
	p := &pattern{separator: separator, columns: columns}
	for _, v := range t.valuesOf(r, p) {
		if len(v.Text) > longestName {
			return nil
		}
		p.names = append(p.names, v.String())
	}
	p.known = slices.ContainsFunc(p.names, t.isKnown)
	for _, board := range row.CellColumns(t.Cells, columns, func(i int) string { return p.names[i] }) {
		p.byCell = p.byCell || len(slices.Compact(slices.Sorted(slices.Values(p.names[board.From:board.To])))) == board.Len()
	}
	if !p.known && !p.byCell && (columns == 1 || !r.areNames()) {
		return nil
	}
	return p
}

func (t *reader) isKnown(name string) bool {
	isNamed := slices.ContainsFunc(t.Fields, func(field string) bool { return strings.EqualFold(field, name) })
	return isNamed || names.HeadsColumn(name) || t.FreeText && names.Of(name).IsModels()
}

// areNames reports whether the fields are different words.
func (r *splitRow) areNames() bool {
	isWord := func(name []byte) bool { return text.Letters.HoldsAny(name) || text.Printable(name) < len(name) }
	seen := map[string]bool{}
	for column := range r.fields {
		name := r.text(column)
		if len(name) > 0 && (seen[string(name)] || !isWord(name) && !cells.IsCount(name) && string(name) != "#") {
			return false
		}
		seen[string(name)] = true
	}
	return isWord(r.raw)
}

// findHeader returns the held line that heads a row: one with a known name, or else
// the nearest that is all words.
func (t *reader) findHeader(l *text.Line) (best header) {
	held := t.Held()
	reach := len(held)
	if cells.Plain.Count(l.Text) < cells.ShortestBoard { // only a board shows that a line far above was a header
		reach = min(reach, cells.SmallSize)
	}
	mayBeLone := l.Raw[0] == '"' || t.Only == format.Table || t.FreeText || len(t.Fields) > 0 // see heads
	for last := len(held) - 1; last >= len(held)-reach; last-- {
		if raw := held[last].Raw; !bytes.ContainsAny(raw, separators) && (len(raw) > cells.MaxRow || !mayBeLone && !hasOpenQuote(raw)) {
			continue
		}
		switch h := t.headerAt(last); {
		case h.pattern == nil || !t.heads(h, l):
		case h.known:
			return h
		case slices.ContainsFunc(held[h.to:], h.isBrokenBy):
		case best.pattern == nil || t.splitText(held[best.from].Raw, l.Start, h.separator).hasNumber():
			best = h
		}
	}
	return best
}

// isBrokenBy reports whether a line could not stand within a table.
func (p *pattern) isBrokenBy(l text.Line) bool {
	return bytes.IndexByte(l.Raw, p.separator) < 0 && text.Letters.HoldsAny(l.Text) && !format.IsComment(l.Text)
}

// heads reports whether a line is a row under a header.
func (t *reader) heads(h header, l *text.Line) bool {
	first := &t.Held()[h.from]
	isSure := h.known && !format.IsComment(first.Text)
	if h.columns == 1 { // a lone name is a header only where the rows need one
		isAsked := t.FreeText || len(t.Fields) > 0 && first.Start.Line == 1 && t.Cells.IsBoardWord(l.Trimmed())
		if l.Raw[0] == '"' {
			return isSure && isOneField(l)
		}
		return h.known && t.Only == format.Table || isSure && isAsked && !strings.ContainsAny(h.names[0], " :")
	}
	if bytes.IndexByte(l.Raw, h.separator) < 0 && l.Raw[0] != '"' { // it may have lost its only one
		return h.known && h.columns == 2 && t.Cells.IsAttempt(l.Trimmed()) && !t.Cells.IsBoardWord(l.Trimmed())
	}
	r := t.splitLine(l, h.separator, h.columns)
	hasBoard := len(t.boardColumns(r)) > 0
	switch {
	case t.Err != nil:
		return true
	case h.byCell:
		return len(r.fields) >= cells.SmallCells
	case r.fits(h.columns):
		isData := r.filled() == 0 || r.hasNumber() && !r.isGridRow() || t.FreeText && !t.isHeader(r)
		return hasBoard || isSure && isData && h.separator != '|' // a page's tables are about many things
	}
	// The first row may be damaged too: by a separator, or by a quote that hid many.
	isHidden := bytes.IndexByte(l.Raw, '"') >= 0 && cells.Plain.Count(l.Raw) >= cells.HalfBoard
	isNear := hasBoard && cells.Near(len(r.fields), h.columns) || isHidden
	return isSure && isNear && t.Held()[h.to-1].Start.Line == l.Start.Line-1
}

// isOneField reports whether a line that starts with a quote has nothing after the closing one.
func isOneField(l *text.Line) bool {
	closing := closingQuote(l.Raw, 1)
	return closing < 0 || len(bytes.Trim(l.Raw[closing+1:], separators+" ")) == 0
}

// isHeader reports whether a row with no board names columns. One with a number
// in it is a record, though its text may read like a name, as "no solution" does.
func (t *reader) isHeader(r *splitRow) bool {
	if r.hasNumber() || !r.areNames() {
		return false
	}
	next := t.patternOf(r.raw)
	return next != nil && (next.known && r.filled() >= next.columns-1 || !t.FreeText && t.pattern != nil && !t.pattern.known)
}
