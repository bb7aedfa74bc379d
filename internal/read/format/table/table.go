// Package table reads delimited rows, with a header or without.
package table

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/scratch"
	"example.com/sudoku/internal/read/text"
)

// A pattern is the dialect and the columns of one table.
type pattern struct {
	separator byte
	columns   int
	names     []string // nil without a header
	known     bool     // some name is one that data sets use
	byCell    bool     // it has a column for each cell
	header    *row.Header
	syntax    [2]*row.Syntax // of the first field and of the others

	boards []int // the columns that have held cells
	rows   int   // so far, but only as many as it learns from
}

var dialects = map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", '|': "bars"}

// open makes a pattern that of the rows to come.
func (t *reader) open(p pattern) {
	taken := `"` + string(p.separator)
	p.header = &row.Header{Dialect: text.Plural(p.columns, "column") + " parted by " + dialects[p.separator]}
	p.syntax = [...]*row.Syntax{{Free: text.AllBut(taken + "#/")}, {Free: text.AllBut(taken)}}
	t.pattern = &p
}

type reader struct {
	*format.Stream
	pattern *pattern

	splits scratch.Pool[splitRow]
	fields scratch.Pool[field]
	values scratch.Pool[row.Value]

	// What the last held lines would be the headers of.
	headers [cells.MaxRow]struct {
		line    int
		pattern *pattern
	}
}

// New returns the format for a stream.
func New(s *format.Stream) format.Format { return &reader{Stream: s} }

func (t *reader) Learnt() format.Lesson { return format.Lesson{Habits: t.pattern.clone()} }

func (t *reader) Recall(l format.Lesson) { t.pattern = l.Habits.(*pattern).clone() }

func (p *pattern) clone() *pattern {
	if p == nil {
		return nil
	}
	return new(*p)
}

func (t *reader) Read(l *text.Line) bool {
	if l.Start.Column > 1 || t.Last != format.Table && isBracketed(l.Trimmed()) {
		return false
	}
	return t.openUnderHeader(l) || t.pattern != nil && t.readRow(l) || t.holdCellHeader(l) || t.openWithoutHeader(l)
}

func isBracketed(line []byte) bool {
	return len(line) > 1 && bytes.ContainsAny(line[:1], "[{") && (bytes.ContainsAny(line[1:2], `[{"'`) || bytes.ContainsAny(line[len(line)-1:], "],"))
}

// openUnderHeader starts a table if a held line is the header of this one. The lines
// between are rows that have lost their boards.
func (t *reader) openUnderHeader(l *text.Line) bool {
	if len(t.Held()) == 0 || t.IsOnlyComment(l) && !bytes.ContainsAny(l.Text, format.Separators) {
		return false
	}
	h := t.findHeader(l)
	if h.pattern == nil {
		return false
	}
	t.open(*h.pattern)
	between := slices.Clone(t.Held()[h.to:])
	t.SkipHeld(h.from, row.Title)
	t.DropHeld(len(t.Held()))
	for i := range between {
		r := t.splitText(between[i].Raw, between[i].Start, h.separator)
		if r.fits(h.columns) && r.hasNumber() && !format.IsComment(r.raw) {
			t.Emit(t.rowOf(r))
		} else if !cells.IsRule(between[i].Text) {
			t.SkipLine(&between[i], row.Title)
		}
	}
	return t.readRow(l)
}

// holdCellHeader keeps a line that numbers a column for each cell from being read as a board.
func (t *reader) holdCellHeader(l *text.Line) bool {
	fields := separatorChars.Count(l.Text) + 1
	mayBeNames := text.Letters.HoldsAny(l.Text) || text.Digits.Count(l.Text) >= fields+cells.MaxSize
	if fields < cells.SmallCells || fields > cells.MaxCells || !mayBeNames || bytes.Contains(l.Text, []byte("[[")) {
		return false
	}
	if p := t.patternOf(l.Raw); p == nil || !p.byCell {
		return false
	}
	t.Hold(l)
	return true
}

var separatorChars = text.SetOf(format.Separators)

// openWithoutHeader starts a table at a line that has a whole board in a field of its own.
func (t *reader) openWithoutHeader(l *text.Line) bool {
	isForced := t.Only == format.Table
	line := format.WithoutComment(l.Text)
	if len(line) < cells.ShortestBoard || !isForced && !separatorChars.HoldsAny(line) || t.IsOnlyComment(l) {
		return false
	}
	for _, separator := range []byte(format.Separators) {
		if n := bytes.Count(line, []byte{separator}); n > cells.MaxCells || n == 0 && (!isForced || separator != ';') {
			continue
		}
		r := t.splitText(l.Raw, l.Start, separator)
		if r.unclosed || len(r.fields) > cells.MaxRow || !isForced && r.filled() == 1 && r.fields[0].quoted {
			continue
		}
		for column, f := range r.fields {
			field := r.text(column)
			isWhole := t.Cells.IsBoardWord(field) && (len(field) > cells.MaxRow || len(r.fields) < cells.SmallCells)
			if isWhole || f.quoted && t.Cells.AreCells(field) && text.Letters.Count(field) <= cells.MaxTypos {
				t.open(pattern{separator: separator, columns: len(r.fields)})
				return t.emit(r, l)
			}
		}
	}
	return false
}

// readRow takes a line if it is a row of the open table, and leaves a footer or the
// start of something else.
func (t *reader) readRow(l *text.Line) bool {
	p := t.pattern
	if p.columns > 1 && bytes.IndexByte(l.Raw, p.separator) < 0 && l.Raw[0] != '"' {
		return t.isCutRow(l) && t.emit(t.splitText(l.Raw, l.Start, p.separator), l)
	}
	r := t.splitLine(l, p.separator, p.columns)
	if t.Err != nil {
		return true
	}
	fits, hasBoard := r.fits(p.columns), t.holdsBoard(r)
	switch {
	case t.IsOnlyComment(l) && (!fits || !hasBoard || !isID(r.text(0))):
		return false
	case !hasBoard && len(t.Held()) > cells.MaxTypos: // the table has ended
		return false
	case fits && (hasBoard || len(r.raw) > len(l.Raw)):
		return t.emit(r, l)
	case p.names == nil && !fits && !t.isRunTogether(r), p.names == nil && !r.hasNumber():
		return false
	case p.columns == 1 && !t.FreeText && l.Raw[0] != '"':
		return false
	case fits && (r.filled() == 0 || p.separator == '|' && cells.IsRule(l.Text)):
		t.In.SkipLines(1)
		return true
	case !hasBoard && r.isTotals():
		t.SkipHeld(len(t.Held()), row.Stray)
		t.SkipLine(l, row.Title)
		t.In.SkipLines(1)
		return true
	}
	return t.isDamagedRow(r, hasBoard) && t.emit(r, l)
}

// isRunTogether reports whether a row has a board more than the others, as after a lost line end.
func (t *reader) isRunTogether(r *splitRow) bool {
	return len(r.fields) < 2*t.pattern.columns && len(t.boardColumns(r)) > len(t.pattern.boards) &&
		slices.ContainsFunc(t.boardColumns(r), func(column int) bool { return !t.Cells.IsBoardWord(r.text(column)) })
}

// isDamagedRow reports whether a line that lacks a board or some fields is a row all the same.
func (t *reader) isDamagedRow(r *splitRow, hasBoard bool) bool {
	p := t.pattern
	fits, extra := r.fits(p.columns), len(r.fields)-p.columns
	hasQuote := bytes.IndexByte(r.raw, '"') >= 0
	switch {
	case hasBoard:
		return extra <= 1 || !isBracketed(r.raw) && (extra <= max(p.columns, cells.SmallSize) || hasQuote)
	case t.isHeader(r), cells.IsRule(r.raw), !fits && r.isGridRow() && !p.byCell:
		return false
	case r.hasNumber():
		return extra <= 1 || hasQuote && len(r.raw) > cells.ClassicCells
	}
	isRemark := r.filled() == 1 && bytes.Contains(bytes.TrimSpace(r.raw), []byte(" "))
	return fits && (t.FreeText || p.rows > 0 && !isRemark)
}

// isID reports whether a field that starts like a comment is a record's first, as "#A12" is.
func isID(first []byte) bool {
	return len(first) <= cells.MaxRow && !bytes.Contains(first, []byte(" ")) && !bytes.HasPrefix(first, []byte("//"))
}

// isCutRow reports whether a line of cells straight below a row has lost all the
// rest. More such lines are a grid, or boards of their own.
func (t *reader) isCutRow(l *text.Line) bool {
	areCells := func(l *text.Line) bool {
		return l != nil && len(l.Trimmed()) > 0 && cells.Plain.HoldsAll(l.Trimmed()) && !cells.IsRule(l.Text) && !cells.IsDate(l.Trimmed())
	}
	if t.Last != format.Table || !areCells(l) {
		return false
	}
	if len(l.Text) > cells.MaxRow && (len(t.pattern.boards) < 2 || t.pattern.names == nil) {
		return false // only company is missing
	}
	return !areCells(t.In.Line(1))
}

// holdsBoard reports whether any field is a board or an attempt at one.
func (t *reader) holdsBoard(r *splitRow) bool {
	if t.pattern.byCell {
		return len(r.fields) >= cells.SmallCells && r.hasNumber()
	}
	for _, column := range t.pattern.boards {
		if column < len(r.fields) && r.fields[column].Len() >= cells.ShortestBoard && text.Digits.HoldsAny(r.text(column)) {
			return true
		}
	}
	return len(t.boardColumns(r)) > 0
}

func (t *reader) boardColumns(r *splitRow) (columns []int) {
	for column := range r.fields {
		if t.Cells.MayHoldBoard(r.text(column)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// emit gives a row and moves past it.
func (t *reader) emit(r *splitRow, l *text.Line) bool {
	if t.Emit(t.rowOf(r)); len(r.raw) > len(l.Raw) {
		t.In.Enter(len(r.raw))
	}
	if t.In.Line(0) != nil {
		t.In.SkipLines(1)
	}
	if r.fits(t.pattern.columns) && !r.unclosed {
		t.Repeat = format.Repeats
	}
	return true
}

func (t *reader) rowOf(r *splitRow) row.Row {
	p := t.pattern
	fits := r.fits(p.columns)
	if p.rows = min(p.rows, cells.ClassicSize) + 1; p.rows <= cells.ClassicSize && fits && !p.byCell {
		if found := t.boardColumns(r); len(found) > len(p.boards) {
			p.boards = found
		}
	}
	v := row.Value{Kind: row.Object, At: r.start, Items: t.valuesOf(r, p)}
	switch {
	case r.unclosed && (t.FreeText || !fits):
		v = row.BrokenValue(r.start, r.raw, "row has a quote that does not close")
	case !fits && t.isShifted(r):
		v = row.BrokenValue(r.start, r.raw, "row has %s, want %d", text.Plural(len(r.fields), "field"), p.columns)
	}
	extent := text.Span{From: r.start.Line, To: r.start.After(r.raw).Line + 1}
	return row.Row{Value: v, Format: format.Table, Header: p.header, Raw: r.raw, Lines: extent.Len(), Extent: extent}
}

// isShifted reports whether a lost or added separator may have moved a board into
// the wrong column, or off the row.
func (t *reader) isShifted(r *splitRow) bool {
	p := t.pattern
	return t.FreeText || p.byCell || len(p.boards) == 0 || !slices.Equal(t.boardColumns(r), p.boards)
}

// hasNumber reports whether some field is a number or a run of cells.
func (r *splitRow) hasNumber() bool {
	for column := range r.fields {
		if field := r.text(column); cells.Mostly(cells.Plain.Count(field), len(field)) && text.Digits.HoldsAny(field) {
			return true
		}
	}
	return false
}

// isGridRow reports whether the fields are as short as cells.
func (r *splitRow) isGridRow() bool {
	return len(r.fields) >= cells.SmallSize && len(r.raw) < 3*len(r.fields)-2
}

func (r *splitRow) isTotals() bool {
	for column := range r.fields {
		if first := r.text(column); len(first) > 0 {
			return len(first) <= cells.MaxRow && names.IsTotal(string(first))
		}
	}
	return false
}
