package format

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// Restart readies a stream for another text. Its formats must have a Reset, by which
// they forget all but their buffers.
func (s *Stream) Restart(in *text.Input, settings *cells.Settings) {
	*s = Stream{In: in, Cells: settings, Formats: s.Formats, Queue: s.Queue, held: s.held[:0], rows: s.rows}
	for _, f := range s.Formats {
		f.(interface{ Reset() }).Reset()
	}
}

// IsComment reports whether text starts as a comment does.
func IsComment(text []byte) bool {
	return bytes.HasPrefix(text, []byte("#")) || bytes.HasPrefix(text, []byte("//"))
}

// IsOnlyComment reports whether a line is a comment, and not a board whose first
// cell is damaged, or one with an id such as "#12".
func (s *Stream) IsOnlyComment(l *text.Line) bool {
	trimmed := l.Trimmed()
	if !IsComment(trimmed) || trimmed[0] != '#' || len(trimmed) == 1 || trimmed[1] == ' ' {
		return IsComment(trimmed)
	}
	words := text.AppendWords(nil, trimmed[:min(len(trimmed), cells.MaxCells)], cells.WordBreaks)
	switch first := words[0].In(trimmed); {
	case !text.Digits.HoldsAny(first):
		return true
	case s.Cells.SizeOf(len(first)) >= cells.ClassicSize:
		return !s.Cells.MostlyFit(first, cells.ClassicSize)
	case s.Cells.SizeOf(len(first)-1) != 0, len(first) > cells.LongestID, len(words) == 1:
		return true
	}
	return s.Cells.SizeOf(words[1].Len()) < cells.ClassicSize
}

// WithoutComment drops a comment that follows other text. It may quote a board.
func WithoutComment(line []byte) []byte {
	if rest := line[min(1, len(line)):]; bytes.IndexByte(rest, '#') < 0 && bytes.IndexByte(rest, '/') < 0 {
		return line
	}
	for i := 1; i < len(line); i++ {
		switch {
		case line[i] != '#' && line[i] != '/', !IsComment(line[i:]):
		case i < cells.HalfBoard && text.Digits.Leading(line[i+1:]) > 0: // "Puzzle #12: ..." numbers a board
		case text.Spaces[line[i-1]], i == cells.ClassicCells && cells.Plain.HoldsAll(line[:i]):
			return line[:i]
		}
	}
	return line
}

// Separators part the fields of a table, or the cells of a row.
const Separators = "\t,;"

var padding = text.SetOf(" \t\"'[](){}")

// SplitCells appends the fields of a line that holds only cells, without the
// quotes and brackets around them.
func SplitCells(fields []text.Span, line []byte, separator byte) []text.Span {
	for from := 0; ; {
		length := bytes.IndexByte(line[from:], separator)
		if length < 0 {
			return append(fields, text.Span{From: from, To: len(line)}.Trim(line, padding))
		}
		fields = append(fields, text.Span{From: from, To: from + length}.Trim(line, padding))
		from += length + 1
	}
}
