package grid

import (
	"bytes"
	"regexp"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/text"
)

// A lineKind is what a line is under a style.
type lineKind uint8

const (
	foreign  lineKind = iota // no part of a grid
	empty                    // or a comment
	border                   // or the labels of the columns
	optional                 // a row only if the count needs it: nine dashes, or nothing but separators
	flawed                   // a row with a typo
	exact
)

const longestRow = 1024

// mayBeRow reports whether a line could be a row in some style.
func (r *reader) mayBeRow(line []byte) bool {
	if len(line) < cells.SmallSize-1 || len(line) > longestRow {
		return false
	}
	var room [cells.MaxRow]span
	words := text.AppendWords(room[:0], line, cells.RowBreaks)
	found, others := 0, 0
	for _, w := range words {
		switch word := w.In(line); {
		case cells.SignOf(word) != cells.Odd, cells.IsPencilMarks(word) && len(words) > cells.SmallSize, isEntry(word):
			found++
		case r.Cells.SymbolsFor(0) != "" && r.Cells.MostlyFit(word, 0):
			found += len(word)
		case text.Letters.Count(word) <= 1, len(word) == words[0].Len() && len(word)*len(words) >= cells.SmallSize && !hasLateLetter(word):
			found += len(word)
		default:
			others++
		}
	}
	return found <= cells.MaxRow && (others == 0 || others == 1 && (found >= cells.SmallSize || text.Digits.HoldsAny(line) && len(words) == 1))
}

// hasLateLetter reports whether a word has a letter that no board of its width has.
func hasLateLetter(word []byte) bool {
	return len(word) < cells.MaxSize && bytes.ContainsAny(word, "qrstuvwyzQRSTUVWYZ") && len(word) != 5
}

// classify returns what a line is, and the cells among its fields.
func (s *style) classify(settings *cells.Settings, line []byte, fields []span) (lineKind, []span) {
	written := span{To: len(line)}.Trim(line, text.Spaces).In(line)
	filled := 0
	for _, field := range fields {
		filled += min(1, field.Len())
	}
	isHash := len(written) > 1 && written[0] == '#' && written[1] != ' ' && len(fields) == s.width && !text.Letters.HoldsAny(line)
	switch {
	case cells.IsRule(line):
		if filled == s.size && len(fields) == s.size && bytes.Count(line, []byte{s.blank}) == s.size {
			return optional, fields
		}
		return border, nil
	case format.IsComment(written) && !isHash, filled == 0 && !cells.Near(len(fields), s.width):
		return empty, nil
	case filled == 0 && cells.Blanks[s.blank] && s.blank != cells.Empty:
		return empty, nil
	case filled == 0 && bytes.IndexByte(line, '|') < 0 && len(fields) == s.width:
		return optional, fields[s.skip:][:s.size]
	case s.labelled && isHeading(wordsOf(line, fields), s.size) && filled <= s.size+1 && !s.isLabelledRow(line, fields):
		return border, nil
	case filled == 1 && isPaddedTitle(wordsOf(line, fields)), cells.IsDate(written):
		return foreign, nil
	}
	fields = s.cellsOf(fields)
	switch misfits := s.misfits(settings, line, fields); {
	case misfits == 0 && len(fields) == s.size:
		return exact, fields
	case cells.Distance(len(fields), s.size) <= min(cells.MaxTypos, s.size/3) && misfits <= min(cells.MaxTypos, s.size/4):
		return flawed, fields
	case misfits == 0 && !format.IsNumber(written) && len(fields) > 2 && len(fields) <= cells.MaxRow && s.size >= cells.ClassicSize:
		return flawed, fields // cut off, or run together with another
	}
	return foreign, nil
}

// isLabelledRow tells a row that counts up from the labels of the columns.
func (s *style) isLabelledRow(line []byte, fields []span) bool {
	if len(fields) != s.width {
		return false
	}
	label, first := fields[s.skip-1].In(line), fields[s.skip].In(line)
	return len(label) == 1 && (text.Digits[label[0]] || text.Letters[label[0]]) && string(first) == "1"
}

// cellsOf drops a row's label and its empty margins.
func (s *style) cellsOf(fields []span) []span {
	width := len(fields)
	for i := 0; i < s.skip && len(fields) > 0; i++ {
		if fields[0].Len() > 0 && (!s.labelled || i < s.skip-1) {
			break
		}
		fields = fields[1:]
	}
	// A row that lost or gained a separator stays short or long. Source code has
	// no comma after its last row.
	margin := s.width - s.skip - s.size
	if width == s.size && s.skip == 0 && s.blank != cells.Empty {
		margin = 0
	}
	for ; margin > 0 && len(fields) > 0 && fields[len(fields)-1].Len() == 0; margin-- {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// misfits counts the cells that no board of the style has, until they are too many. One
// foreign sign counts once however often it stands beside digits, since it is then the blank.
func (s *style) misfits(settings *cells.Settings, line []byte, fields []span) (n int) {
	var last []byte
	for _, field := range fields {
		word := field.In(line)
		if n > cells.MaxTypos {
			break
		} else if len(word) == 1 && cells.Plain[word[0]] && s.size >= cells.ClassicSize {
			continue
		}
		sign := cells.SignOf(word)
		isStray := text.Letters[sign] && !s.lettered && s.size <= cells.ClassicSize && !cells.Blanks[sign] && settings.SymbolsFor(s.size) == ""
		switch {
		case settings.Fits(sign, s.size) && !isStray:
		case s.pencil && s.size == cells.ClassicSize && (cells.IsPencilMarks(word) || isEntry(word)):
		case len(word) == 1 && bytes.Equal(word, last) && !text.Digits[sign] && text.Digits.HoldsAny(line):
		default:
			last, n = word, n+1
		}
	}
	return n
}

// These match what stands before, between or after the cells of a row: the marks of
// a quoted mail or a list, a label such as "Row 3:", tags and entities. One pattern
// for all would be tried at every column.
var (
	lead   = regexp.MustCompile(`^(?:[ >]*>| *- ["'\[]| *(?i:row|r) *\d+ *:)`)
	tag    = regexp.MustCompile(`</?[a-z][^<>]*>`)
	entity = regexp.MustCompile(`&nbsp;`)
)

// unwrap returns a line with nothing but its cells and borders, each in its column.
func unwrap(line []byte) []byte {
	if len(line) > longestRow || bareChars.HoldsAll(line) {
		return line
	}
	// A "#" with only cells after it is a typo in the row.
	if before := format.WithoutComment(line); len(before) > len(line)/2 || text.Letters.HoldsAny(line) {
		line = before
	}
	line = withoutSideText(line)
	blankOut := func(pattern *regexp.Regexp, mayMatch bool) {
		if mayMatch {
			line = pattern.ReplaceAllFunc(line, func(part []byte) []byte { return bytes.Repeat([]byte(" "), len(part)) })
		}
	}
	blankOut(lead, leadStarts.Leading(bytes.TrimLeft(line, " ")) > 0 && bytes.ContainsAny(line, `>:"'[`))
	blankOut(tag, bytes.IndexByte(line, '<') >= 0)
	blankOut(entity, bytes.IndexByte(line, '&') >= 0)
	return line
}

var (
	bareChars  = text.SetOf(text.DigitChars + "._-*? ,|")
	leadStarts = text.SetOf(">-rR")
	frameChars = text.SetOf("|=+-")
)

// withoutSideText drops words to the right of a frame.
func withoutSideText(line []byte) []byte {
	from := text.Spaces.Leading(line)
	end := from + frameChars.Leading(line[from:])
	if end == from || line[from] == '-' {
		return line
	}
	end = max(end, bytes.LastIndexByte(line, '|')+1)
	if side := line[end:]; bytes.HasPrefix(side, []byte("  ")) && text.Letters.HoldsAny(side) {
		return line[:end]
	}
	return line
}
