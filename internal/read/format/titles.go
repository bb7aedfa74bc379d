package format

import (
	"bytes"
	"slices"
	"strconv"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A line that no format takes is held: it is skipped, unless what follows shows it
// to be a header or a title.
const (
	mostHeld   = 64
	mostTitles = 3 // lines above one grid
)

// Hold moves past a line that may prove to be a header or a title.
func (s *Stream) Hold(l *text.Line) {
	if s.held = append(s.held, *l); len(l.Raw) > text.HeadSize {
		s.SkipHeld(len(s.held), row.Stray)
	}
	s.SkipHeld(len(s.held)-mostHeld, row.Stray)
	s.In.SkipLines(1)
}

// Held returns the lines that wait since the last row, the oldest first.
func (s *Stream) Held() []text.Line { return s.held }

// DropHeld forgets the n oldest of them.
func (s *Stream) DropHeld(n int) { s.held = s.held[n:] }

// SkipHeld skips the n oldest of them.
func (s *Stream) SkipHeld(n int, kind row.SkipKind) {
	n = max(0, min(n, len(s.held)))
	for i := range n {
		s.SkipLine(&s.held[i], kind)
	}
	s.DropHeld(n)
}

// SkipLine gives a line that holds no board.
func (s *Stream) SkipLine(l *text.Line, kind row.SkipKind) {
	switch trimmed := l.Trimmed(); {
	case IsComment(trimmed):
		kind = row.Comment
	case kind == row.Stray && (IsFence(l) || cells.IsRule(trimmed) || l.Start.Column > 1 || names.IsLabel(string(trimmed))):
		kind = row.Title
	}
	s.Skip(row.Skipped{Kind: kind, Line: l.Start.Line, Text: l.Raw})
}

// IsFence reports whether a line starts or ends a block of code in Markdown.
func IsFence(l *text.Line) bool { return bytes.HasPrefix(l.Trimmed(), []byte("```")) }

// EmitTitled gives a bare board, whose text starts on a line, with its title.
func (s *Stream) EmitTitled(r row.Row, top int) {
	number := s.LastNumber
	s.LastNumber = nil
	n, isFenced := len(s.held), false
	if n > 0 && IsFence(&s.held[n-1]) {
		n, top, isFenced = n-1, s.held[n-1].Start.Line, true
	}
	if n == 0 || s.held[n-1].Start.Line < top-2 {
		s.Emit(r)
		return
	}
	from := n - 1
	for from > 0 && s.held[from-1].Start.Line == s.held[from].Start.Line-1 {
		from--
	}
	last := &s.held[n-1]
	isLabel, isApart := names.IsLabel(string(last.Text)), last.Start.Line < top-1
	isStatistics := isApart && !isLabel && (n-from > 1 || s.Last == Grid && bytes.IndexByte(last.Text, ':') >= 0)
	switch {
	case r.Format == Grid && !isFenced && !isStatistics:
		from = s.emitLostGrids(from, n)
		n = len(s.held)
		r.Label = labelOf(s.held[from:])
	case r.Label.Kind == row.Null && (isLabel || IsNumber(last.Trimmed()) && (last.Start.Line > 1 || len(last.Text) <= 2)):
		from = n - 1
		r.Label = labelOf(s.held[from:n])
		r.Label.Kind = row.Word
	default:
		s.Emit(r)
		return
	}
	if s.LastNumber = number; IsNumber(s.held[n-1].Trimmed()) {
		s.LastNumber = s.held[n-1].Trimmed()
	}
	// A fence stays when its board is filtered out, and so does the title above it.
	if r.Extent.From > 0 && !isFenced {
		r.Extent.From = s.held[from].Start.Line
	}
	s.SkipHeld(from, row.Stray)
	s.SkipHeld(len(s.held), row.Title)
	s.Emit(r)
}

// emitLostGrids reports the titles that differ from a grid's own only in their
// numbers, and so have lost theirs. It returns where the grid's own titles start.
func (s *Stream) emitLostGrids(from, to int) int {
	words := func(l text.Line) []byte {
		return slices.DeleteFunc(bytes.Clone(l.Text), func(b byte) bool { return text.Digits[b] })
	}
	if to-from == 1 {
		return from
	}
	own := words(s.held[to-1])
	if s.Last != Grid || slices.ContainsFunc(s.held[from:to], func(l text.Line) bool { return !bytes.Equal(words(l), own) }) {
		if to-from > mostTitles {
			return to - 1
		}
		return from
	}
	s.SkipHeld(from, row.Stray)
	for ; len(s.held) > 1; s.DropHeld(1) {
		l := &s.held[0]
		lost := row.CellsValue(cells.Damaged(l.Start, nil, "title has no grid"))
		s.Add(row.Row{Value: lost, Format: Grid, Label: labelOf(s.held[:1]), Raw: l.Raw, Extent: Extent(l, 1)})
	}
	return 0
}

// Numbered is the syntax of a text in which only the numbers may vary, as in a title.
var Numbered = &row.Syntax{Free: text.Digits, Shortest: 1, Longest: cells.LongestCount, Within: true}

// The syntaxes of a line in which the words may vary too.
var (
	titleSyntax   = &row.Syntax{Free: text.SetOf(text.LetterChars + text.DigitChars + " '().!?&-"), Shortest: 1, Test: areWords}
	commentSyntax = &row.Syntax{Free: text.AllBut(`[{<"=`), Shortest: 1, Test: areWords}
)

// WordsIn returns the words of a skipped line that stands above a board in some format.
func WordsIn(l *text.Line, above string) row.Value {
	s := text.Span{To: len(l.Text)}.Trim(l.Text, decoration)
	words := row.Value{At: l.At(s.From), Text: l.Original(s)}
	switch isComment := bytes.HasPrefix(l.Text, []byte("# ")) || bytes.HasPrefix(l.Text, []byte("//")); {
	case bytes.IndexByte(l.Text[s.To:], ':') >= 0:
	case isComment && above == Line:
		words.Syntax = commentSyntax
	case above == Line, above == Grid:
		words.Syntax = titleSyntax
	}
	return words
}

var wordLetters = text.SetOf("jklmnopqrstuvwyzJKLMNOPQRSTUVWYZ") // no board of up to 9x9 has them

// areWords reports whether a line can be nothing but a remark: no cells, and no name for a board.
func areWords(line []byte) bool {
	for rest := line; len(rest) >= cells.ShortestBoard; {
		space := bytes.LastIndexByte(rest[:cells.ShortestBoard], ' ')
		if space < 0 {
			return false
		}
		rest = rest[space+1:]
	}
	return len(line) <= cells.ClassicCells && wordLetters.Count(line) > max(cells.MaxTypos, len(line)/4) && text.Digits.Count(line) <= cells.LongestCount &&
		text.Letters[line[0]] && !decoration[line[len(line)-1]] && !names.MayBeLabel(line)
}

var decoration = text.SetOf(" \t#/*=-_[]<>,;:`")

// labelOf picks the line that says what a board is, or else the first with a number.
func labelOf(titles []text.Line) (label row.Value) {
	numbered := false
	for i := range titles {
		l := &titles[i]
		s := text.Span{To: len(l.Text)}.Trim(l.Text, decoration)
		if s.Len() == 0 || s.Len() > cells.ClassicCells || IsFence(l) || l.Trimmed()[0] == '<' {
			continue
		}
		if words := s.In(l.Text); bytes.Count(words, []byte("[")) > bytes.Count(words, []byte("]")) {
			s.To = min(s.To+1, len(l.Text))
		}
		if !numbered || names.IsLabel(string(l.Text)) {
			label = row.Value{Kind: row.Text, At: l.At(s.From), Text: l.Original(s), Syntax: Numbered}
			numbered = text.Digits.HoldsAny(l.Text)
		}
	}
	return label
}

// IsNumber reports whether a line is only a number, perhaps with a dot.
func IsNumber(line []byte) bool {
	line = bytes.TrimSuffix(line, []byte("."))
	return len(line) > 0 && len(line) <= cells.LongestID && text.Digits.HoldsAll(line)
}

// CountsOn reports whether a line is the number after another.
func CountsOn(before, line []byte) bool {
	a, errA := strconv.ParseInt(string(bytes.TrimSuffix(before, []byte("."))), 10, 64)
	b, errB := strconv.ParseInt(string(bytes.TrimSuffix(line, []byte("."))), 10, 64)
	return errA == nil && errB == nil && b == a+1
}
