package line

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// appendWords appends the words of a line. In a link, a board may follow "?" or "#".
func appendWords(words []span, line []byte) []span {
	words = text.AppendWords(words, line, cells.WordBreaks)
	if !bytes.Contains(line, []byte("://")) {
		return words
	}
	for i, w := range words {
		query := bytes.IndexAny(w.In(line), "?#")
		if query == 0 || query > 0 && text.Letters.HoldsAny(w.In(line)[:query]) {
			words[i].From += query + 1
		}
	}
	return slices.DeleteFunc(words, func(w span) bool { return w.Len() == 0 })
}

// readWords takes a line on which each board is one word. Two are one row, but
// three or more are a list.
func (r *reader) readWords(l *text.Line, line []byte) bool {
	r.words = appendWords(r.words[:0], line)
	boards := r.boardWords(line)
	isWhole := func(w span) bool { return r.Cells.SizeOf(w.Len()) != 0 }
	switch {
	case len(boards) == 0:
		return false
	case len(boards) == 1:
		return r.emit(l, r.companyOf(l, line, boards), r.Cells.Word(l, boards[0]))
	case len(boards) == 2 || cells.Count(boards, isWhole) < 2:
		first, last := boards[0], boards[len(boards)-1]
		return r.emit(l, r.companyOf(l, line, []span{first, last}), r.Cells.Word(l, first), r.Cells.Word(l, last))
	}
	r.Resume = func() {
		r.Emit(row.Row{Value: row.CellsValue(r.Cells.Word(l, boards[0])), Format: format.Line, Raw: l.Raw})
		if boards = boards[1:]; len(boards) == 0 {
			r.In.SkipLines(1)
			r.Resume = nil
		}
	}
	return true
}

// boardWords returns the words that are boards. The largest whole board sets the
// scale, and any word of cells on that scale counts, so that an answer never stands
// in for its damaged puzzle.
func (r *reader) boardWords(line []byte) (boards []span) {
	scale := 0
	for _, w := range r.words {
		if w.Len() > scale*scale && r.Cells.IsBoardWord(w.In(line)) {
			scale = r.Cells.SizeOf(w.Len())
		}
	}
	if scale > 0 && len(r.words) == 1 && r.mayBeRow(scale*scale) || scale == 0 && cells.IsRule(line) {
		return nil
	}
	var remnant span
	for _, w := range r.words {
		if word := w.In(line); r.isBoardOnScale(word, scale) {
			boards = append(boards, w)
		} else if scale >= cells.ClassicSize && remnant.Len() == 0 && isRemnant(word) {
			remnant = w
		}
	}
	switch {
	case len(boards) == 2 && scale == 0 && cells.Near(boards[1].To-boards[0].From, cells.ClassicCells):
		return []span{{From: boards[0].From, To: boards[1].To}} // a typo parts one board
	case len(boards) != 1 || remnant.Len() == 0:
	case remnant.From < boards[0].From && !cells.Blanks.HoldsAny(boards[0].In(line)):
		return []span{remnant, boards[0]}
	case remnant.From > boards[0].From && !cells.Blanks.HoldsAny(remnant.In(line)):
		return []span{boards[0], remnant}
	}
	return boards
}

// mayBeRow reports whether so many cells on a line could as well be a row of a grid.
func (r *reader) mayBeRow(n int) bool {
	isHeld := r.Last == format.Line && r.Cells.Last*r.Cells.Last == n
	return n <= cells.MaxRow && r.Only != format.Line && !r.Cells.Fixed() && !isHeld
}

func (r *reader) isBoardOnScale(word []byte, scale int) bool {
	whole := scale * scale
	switch {
	case len(word) < cells.ShortestBoard:
		return false
	case len(word) == whole && r.Cells.IsBoardWord(word):
		return true
	case len(r.words) > 1 && !text.Digits.HoldsAny(word) && !cells.Near(len(word), max(whole, cells.ClassicCells)):
		return false // a line of dots that leads to a page number
	case cells.IsRule(word), cells.IsHash(word), cells.IsDecimal(word):
		return false
	case scale == 0:
		return r.Cells.IsAttempt(word)
	}
	return len(word) >= whole/2 && r.Cells.MostlyFit(word, scale)
}

// isRemnant reports whether a word beside a board is what is left of another,
// and no id or rating.
func isRemnant(word []byte) bool {
	isDotted := len(word) >= cells.ClassicSize-cells.MaxTypos && bytes.Count(word, []byte(".")) > 3
	isCells := cells.Plain.HoldsAll(word) && !cells.IsRule(word) && text.Digits.HoldsAny(word)
	return cells.IsRounded(word) || isCells && (len(word) > cells.LongestID || isDotted)
}

// What may stand in the place of a word beside a board. None is long enough to be
// a damaged board, or has the dots of a remnant. A hexadecimal id cannot spell a label.
var (
	nameSyntax    = &row.Syntax{Free: text.SetOf(text.LetterChars + text.DigitChars + "_"), Shortest: 1, Longest: cells.LongestID}
	numberSyntax  = &row.Syntax{Free: text.SetOf(text.DigitChars + ".-"), Shortest: 1, Longest: cells.ClassicSize - cells.MaxTypos - 1}
	hexSyntax     = &row.Syntax{Free: text.SetOf(text.DigitChars + "abcdefABCDEF"), Shortest: 2, Longest: cells.LongestID}
	labelSyntax   = &row.Syntax{Free: text.Digits, Shortest: 1, Longest: cells.LongestID, Within: true}
	commentSyntax = &row.Syntax{Free: text.AllBut("[{<"), Longest: cells.ClassicCells - 1}
)

// companyOf returns a row with the text beside a line's boards. One word before
// them is their id; several may still say what the board is.
func (r *reader) companyOf(l *text.Line, line []byte, boards []span) row.Row {
	of := row.Row{Label: labelBefore(l, boards[0].From)}
	for _, w := range r.words {
		if w.From > boards[0].From && !slices.Contains(boards, w) && len(of.Company) < cells.MaxCells {
			syntax := nameSyntax
			if !nameSyntax.Free.HoldsAll(w.In(line)) {
				syntax = numberSyntax
			}
			of.Company = append(of.Company, row.Value{Kind: row.Word, At: l.At(w.From), Text: w.In(line), Syntax: syntax})
		}
	}
	if comment := (span{From: len(line) + len("# "), To: len(l.Text)}); comment.Len() > 0 {
		of.Company = append(of.Company, row.Value{At: l.At(comment.From), Text: comment.In(l.Text), Syntax: commentSyntax})
	}
	return of
}

func labelBefore(l *text.Line, board int) row.Value {
	lead := span{To: board}.Trim(l.Text, cells.WordBreaks)
	if lead.Len() == 0 {
		return row.Value{}
	}
	label := row.Value{Kind: row.Text, At: l.At(lead.From), Text: l.Original(lead), Syntax: labelSyntax}
	if words := lead.In(l.Text); cells.WordBreaks.HoldsAny(words) {
		label.Kind = row.Word
	} else if len(words) > 1 && hexSyntax.Free.HoldsAll(words) {
		label.Syntax = hexSyntax
	}
	return label
}
