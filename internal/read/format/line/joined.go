package line

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// readJoined reads a line whose rows, or single cells, are joined by separators.
// The parts must be even: "80 cells, then a rating of one digit" is no board.
func (r *reader) readJoined(l *text.Line, line []byte) bool {
	if len(line) > text.HeadSize {
		return false
	}
	for _, separator := range []byte(format.Separators) {
		if n := bytes.Count(line, []byte{separator}); n >= cells.MaxRow && n <= cells.MaxCells && r.readFields(l, line, separator) {
			return true
		}
	}
	if bytes.Contains(line, []byte("<br>")) {
		line = bytes.ReplaceAll(line, []byte("<br>"), []byte("    "))
	}
	r.words = appendWords(r.words[:0], line)
	parts := r.longestEvenRun(line)
	if len(parts) < 3 || len(parts) == cells.ClassicSize && arePencilMarks(line, parts) {
		return false
	}
	r.run.Reset()
	written := 0
	for _, w := range parts {
		if written += w.Len(); r.widthOf(w.In(line)) == 1 {
			r.run.AddWord(l, w)
		} else {
			r.run.AddChars(l, w)
		}
	}
	n := len(r.run.Signs)
	size := max(r.Cells.SizeOf(n), r.Cells.SizeOf(n/2))
	switch {
	case size == 0, !cells.Mostly(written, cells.Plain.Count(line)/2): // cells left over mean that one part was damaged
		return false
	case n <= cells.MaxRow && len(parts) == len(r.words) && r.mayBeRow(n), n <= cells.MaxRow && size*size != n:
		return false
	case n < cells.ClassicCells && (!r.Cells.AllFit(r.run.Signs, size) || !r.isAlone(parts) && !r.isPuzzle(size)): // numbers in prose
		return false
	}
	return r.emitRun(l, labelBefore(l, parts[0].From))
}

func (r *reader) isAlone(parts []span) bool {
	return len(parts) >= len(r.words)-1 && len(r.run.Signs) > cells.MaxRow || len(parts) == len(r.words)
}

// isPuzzle reports whether the run is a sure board, and no labelled row.
func (r *reader) isPuzzle(size int) bool {
	b := cells.RawBoard{Signs: r.run.Signs[:size*size], Size: size}
	return r.Cells.IsSure(&b)
}

// widthOf returns how many cells a word is, or 0.
func (r *reader) widthOf(word []byte) int {
	switch {
	case r.Cells.Fits(cells.SignOf(word), cells.MaxSize) && (len(word) <= 2 || bytes.ContainsAny(word, "eEn") || string(word[1:]) == ".0"):
		return 1
	case len(word) > 2 && r.Cells.MostlyFit(word, len(word)):
		return len(word)
	}
	return 0
}

// longestEvenRun returns the longest run of words that are cells, and all as many.
func (r *reader) longestEvenRun(line []byte) (best []span) {
	most := 0
	for from := 0; from < len(r.words); {
		to, width := from+1, r.widthOf(r.words[from].In(line))
		for to < len(r.words) && r.widthOf(r.words[to].In(line)) == width {
			to++
		}
		if n := width * (to - from); n > most {
			best, most = r.words[from:to], n
		}
		from = to
	}
	return best
}

var (
	oddSigns   = text.SetOf("\x7f")
	emptySigns = text.SetOf("\x01")
)

// readFields reads a line with one cell in each field, empty ones included.
func (r *reader) readFields(l *text.Line, line []byte, separator byte) bool {
	fields := format.SplitCells(r.words[:0], line, separator)
	r.words = fields
	r.run.Reset()
	marked := 0
	for _, f := range fields {
		if r.run.AddWord(l, f); cells.IsPencilMarks(f.In(line)) {
			marked++
		}
	}
	// Beside a board, such a line lists the candidates of its blanks.
	if cells.Near(len(fields), cells.ClassicCells) && marked >= cells.FewestGivens {
		r.SkipHeld(len(r.Held()), row.Stray)
		r.SkipLine(l, row.Section)
		r.In.SkipLines(1)
		return true
	}
	// A sheet pads the rows of a grid with as many empty fields as it is wide.
	signs, last := r.run.Signs, len(fields)-1
	if used := (span{To: len(signs)}).Trim(signs, emptySigns); used.Len() <= cells.MaxRow && !cells.Near(len(signs), cells.ClassicCells) {
		return false
	}
	// Words at either end are company: an id, a name, a rating.
	inner := span{To: len(signs)}.Trim(signs, oddSigns)
	// The last separator is spare only where blanks are not empty fields.
	firstEmpty, isWhole := bytes.IndexByte(signs, cells.Empty), r.Cells.SizeOf(inner.Len()) != 0
	r.emptiesAreBlanks = r.emptiesAreBlanks || isWhole && firstEmpty >= 0 && firstEmpty < last && fields[firstEmpty].Len() == 0
	if fields[last].Len() == 0 && firstEmpty == last &&
		(!r.emptiesAreBlanks || !isWhole || r.hasSpareSeparators || cells.Blanks.HoldsAny(signs[:last])) {
		r.hasSpareSeparators = r.hasSpareSeparators || r.Cells.SizeOf(inner.Len()-1) != 0
		r.run = *r.run.Part(0, last)
		signs = r.run.Signs
		inner = span{To: last}.Trim(signs, oddSigns)
	}
	if r.Cells.SizeOf(len(signs)) != 0 || r.Cells.SizeOf(inner.Len()) == 0 || oddSigns.HoldsAny(inner.In(signs)) {
		return r.emitRun(l, row.Value{})
	}
	r.run = *r.run.Part(inner.From, inner.To)
	return r.emitRun(l, labelBefore(l, fields[inner.From].From))
}

// emitRun gives the collected cells as one board, or as two.
func (r *reader) emitRun(l *text.Line, label row.Value) bool {
	c, of := &r.run, row.Row{Label: label}
	half := len(c.Signs) / 2
	switch size := r.Cells.SizeOf(half); {
	case !r.Cells.MostlyFit(c.Signs, max(size, r.Cells.Intended(c.Signs))):
		return false
	case size == 0 || len(c.Signs)%2 != 0:
		return r.emit(l, of, r.Cells.Flat(c))
	}
	return r.emit(l, of, r.Cells.Flat(c.Part(0, half)), r.Cells.Flat(c.Part(half, 2*half)))
}
