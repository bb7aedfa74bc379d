package line

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

type short struct{ reader }

// NewShort returns the format that comes last. It takes the lines of cells that
// proved to be no rows of a grid: 4x4 boards, and what is left of others.
func NewShort(s *format.Stream) format.Format { return &short{reader{Stream: s}} }

func (r *short) Read(l *text.Line) bool {
	line := format.WithoutComment(l.Text)
	if r.IsOnlyComment(l) || cells.IsRule(line) || len(line) > text.HeadSize {
		return false
	}
	r.words = appendWords(r.words[:0], line)
	others := r.collect(l, line)
	signs := r.run.Signs
	switch {
	case len(r.words) > 0 && len(r.words) <= 2 && cells.IsRounded(r.words[len(r.words)-1].In(line)) && !text.Letters[line[r.words[0].From]]:
		return r.emit(l, row.Row{}, r.Cells.Word(l, r.words[len(r.words)-1]))
	case len(signs) == 0, len(r.words) == 0:
		return false
	case len(signs) > cells.MaxRow:
		if !cells.Mostly(len(signs), len(signs)+others) || !r.isRestOfBoard(signs) {
			return false
		}
	case others == 0 && cells.Near(len(signs), cells.SmallCells) && r.isSmallBoard(signs):
		board := cells.WrongLength(l.Start, signs, cells.SmallSize)
		if len(signs) == cells.SmallCells || r.Cells.Last == cells.ClassicSize {
			board = r.Cells.Flat(&r.run)
		}
		return r.emitOnly(l, board)
	case !r.isCut(l, line, others):
		return false
	}
	at, size := l.At(r.words[0].From), r.Cells.Intended(signs)
	if len(signs) == size*size {
		return r.emitOnly(l, cells.Damaged(at, signs, "board is broken into uneven parts"))
	}
	return r.emitOnly(l, cells.WrongLength(at, signs, size))
}

func (r *short) emitOnly(l *text.Line, board cells.RawBoard) bool {
	if r.Only != "" && r.Only != format.Line {
		board = cells.Damaged(board.Start, board.Signs, "line looks like a board, but not in the %s format", r.Only)
	}
	r.emit(l, row.Row{}, board)
	r.Repeat = format.Once
	return true
}

// collect puts the words that are cells in the run, and counts the characters of the others.
func (r *short) collect(l *text.Line, line []byte) (others int) {
	r.run.Reset()
	for _, separator := range []byte(format.Separators) {
		if cells.Near(bytes.Count(line, []byte{separator})+1, cells.SmallCells) {
			for _, field := range format.SplitCells(nil, line, separator) {
				r.run.AddWord(l, field)
			}
			return bytes.Count(r.run.Signs, []byte{cells.Odd}) / 2
		}
	}
	for _, w := range r.words {
		word := w.In(line)
		isText := !cells.Mostly(cells.Plain.Count(word), len(word)) && !r.Cells.IsBoardWord(word)
		if isText || cells.IsHash(word) || cells.IsRule(word) || cells.IsDate(word) || cells.IsDecimal(word) && len(word) != cells.SmallCells {
			others += len(word)
		} else {
			r.run.AddChars(l, w)
		}
	}
	return others
}

// isRestOfBoard reports whether more cells than a row has are no line of other numbers.
func (r *short) isRestOfBoard(signs []byte) bool {
	return text.Digits.HoldsAny(signs) && (r.Last == format.Line || cells.Resembles(signs, cells.ClassicSize) || len(r.words) == 1)
}

func (r *short) isSmallBoard(signs []byte) bool {
	if !r.Cells.IsSize(cells.SmallSize) || len(r.words) > 1 && len(r.words) < cells.SmallSize {
		return false
	}
	hasGivens := cells.Blanks.Count(signs) < len(signs)-bytes.Count(signs, []byte{cells.Empty})/cells.SmallCells
	if !hasGivens || r.Cells.CountFitting(signs, cells.SmallSize) < len(signs)-1 {
		return false
	}
	return r.Cells.AllFit(signs, cells.SmallSize) || cells.Blanks.HoldsAny(signs) || r.Cells.Last == cells.SmallSize
}

// isCut reports whether a few cells among boards are what is left of one. A number
// is not, if it stands where titles stand.
func (r *short) isCut(l *text.Line, line []byte, others int) bool {
	word, last := l.Trimmed(), r.words[len(r.words)-1]
	switch {
	case r.Last == "" && others == 0:
		return r.isAboveBoard(l) && (!format.IsNumber(word) || len(word) > cells.LongestCount)
	case l.Start.Column > 1, bytes.ContainsAny(line, "({="), r.Last != format.Line && r.Last != format.Grid:
		return false
	case r.Last == format.Line && len(r.words) == 2 && last.Len() > cells.ClassicSize && len(r.run.Signs) >= last.Len():
		r.run = *r.run.Part(len(r.run.Signs)-last.Len(), len(r.run.Signs)) // after an id
		return cells.Plain.HoldsAll(last.In(line))
	case others > 0 || len(r.words) > 1:
		return r.Last == format.Line && len(r.run.Signs) >= cells.SmallCells && cells.Mostly(len(r.run.Signs), len(r.run.Signs)+others)
	case !format.IsNumber(word):
		return r.Last == format.Line || text.Digits.HoldsAny(word) && !r.isAboveRows()
	}
	isAmongProse := len(r.Held()) > cells.MaxTypos && len(word) <= cells.LongestCount
	return r.Last == format.Line && !isAmongProse && r.LastNumber == nil && !r.isAboveRows()
}

// isAboveBoard reports whether a line is at least half as long as a board on the next.
func (r *short) isAboveBoard(l *text.Line) bool {
	next := r.In.Line(1)
	if next == nil || text.Letters.HoldsAny(next.Text) {
		return false
	}
	size := r.Cells.SizeOf(len(next.Text))
	return size != 0 && 2*len(l.Text) >= len(next.Text) && r.Cells.AllFit(r.run.Signs, size)
}

// isAboveRows reports whether the next two lines are short runs of cells.
func (r *short) isAboveRows() bool {
	isRow := func(l *text.Line) bool {
		if l == nil {
			return false
		}
		n := len(l.Text) - cells.RowBreaks.Count(l.Text)
		return n >= cells.SmallSize && n <= cells.MaxRow && cells.Mostly(cells.Plain.Count(l.Text), n) && r.Cells.Last*r.Cells.Last != n
	}
	return isRow(r.In.Line(1)) && isRow(r.In.Line(2))
}
