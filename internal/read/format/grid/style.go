package grid

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/text"
)

type span = text.Span

// A style is how the rows of a grid are written.
type style struct {
	splitter
	size  int
	width int // the fields of a row, with its label and margins
	skip  int // fields before its first cell

	labelled bool // one of those is its label
	lettered bool // letters are cells, and no typos
	pencil   bool // several digits in a cell are its candidates
	blank    byte // the usual sign for one
}

// A splitter is one way to part a line into fields.
type splitter struct {
	kind      splitKind
	separator byte // for delimited
}

type splitKind uint8

const (
	delimited  splitKind = iota // 4,,,1   empty fields are cells
	barred                      // | 4 |   |   | 1 |
	spaced                      // 4 0 0 12   or pencil marks
	compact                     // 4..|1..
	fixedWidth                  // "4  1  "   spaces are blanks
)

// splittersFor returns those that could fit some lines, the likeliest first.
func splittersFor(lines [][]byte) (splitters []splitter) {
	all := bytes.Join(lines, []byte("\n"))
	hasEmptyFields := false
	for _, separator := range []byte(format.Separators) {
		if bytes.IndexByte(all, separator) >= 0 {
			splitters = append(splitters, splitter{delimited, separator})
			hasEmptyFields = hasEmptyFields || separator != '\t' && bytes.Count(all, []byte{separator, separator}) > 1
		}
	}
	if hasEmptyFields {
		return splitters
	}
	if bytes.IndexByte(all, '|') >= 0 {
		splitters = append(splitters, splitter{kind: barred})
	}
	splitters = append(splitters, splitter{kind: spaced}, splitter{kind: compact})
	if cells.Blanks.Count(all) <= 1 && bytes.IndexByte(all, ' ') >= 0 {
		splitters = append(splitters, splitter{kind: fixedWidth})
	}
	return splitters
}

// split appends the span of each field. Only fixedWidth needs to know the size.
func (s splitter) split(spans []span, line []byte, size int) []span {
	switch {
	case s.kind == fixedWidth:
		return splitFixed(spans, line, size)
	case s.separator != '\t' && text.Spaces.HoldsAll(line):
		return spans
	case s.kind == delimited:
		return format.SplitCells(spans, line, s.separator)
	case s.kind == spaced:
		return text.AppendWords(spans, line, cells.RowBreaks)
	case s.kind == barred:
		for _, segment := range segmentsOf(make([]span, 0, cells.MaxRow), line) {
			spans = append(spans, segment.Trim(line, text.Spaces))
		}
		return spans
	}
	for i, b := range line {
		if !cells.RowBreaks[b] {
			spans = append(spans, span{From: i, To: i + 1})
		}
	}
	return spans
}

var barChar = text.SetOf("|")

// segmentsOf returns what lies between the bars of a row, without the margins
// outside a frame.
func segmentsOf(room []span, line []byte) []span {
	segments := text.AppendWords(room, line, barChar)
	first, last := bytes.IndexByte(line, '|'), bytes.LastIndexByte(line, '|')
	if first < 0 {
		return segments
	}
	// White space outside the bars is cells if it is as wide as those between them.
	inner := bytes.IndexByte(line[first+1:], '|')
	isCells := func(outside []byte) bool {
		return !text.Spaces.HoldsAll(outside) || inner > 0 && len(outside) > 0 && (len(outside) == inner || len(outside) == inner-1)
	}
	before, after := line[:first], line[last+1:]
	if len(after) > 0 && (!isCells(after) || !isCells(before) && text.Spaces.HoldsAll(after)) {
		segments = segments[:len(segments)-1]
	}
	if len(before) > 0 && (!isCells(before) || !isCells(after) && text.Spaces.HoldsAll(before)) {
		segments = segments[1:]
	}
	return segments
}

// splitFixed finds cells by their columns: each segment holds an equal share,
// evenly spread.
func splitFixed(spans []span, line []byte, size int) []span {
	segments := segmentsOf(make([]span, 0, cells.ClassicSize), line)
	if len(segments) == 0 || size%len(segments) != 0 {
		return text.AppendWords(spans, line, cells.RowBreaks)
	}
	share := size / len(segments)
	for n, segment := range segments {
		first, pitch := segment.From, max(1, (segment.Len()+1)/share)
		switch width := segment.Len(); width {
		case share:
			pitch = 1
		case 2 * share:
			pitch = 2
			if line[first] == ' ' && (n > 0 || !evenlySpread(line, segment, first, pitch)) {
				first++
			}
		case 2*share + 1, 3 * share:
			pitch = width / share
			first++
		}
		if !evenlySpread(line, segment, first, pitch) {
			first, pitch = segment.From, 1
		}
		for i := first; i < segment.To; i += pitch {
			spans = append(spans, span{From: i, To: i + 1}.Trim(line, text.Spaces))
		}
	}
	return spans
}

// evenlySpread reports whether a segment has only spaces between its cells.
func evenlySpread(line []byte, segment span, first, pitch int) bool {
	for i := segment.From; i < segment.To; i++ {
		if line[i] != ' ' && (i < first || (i-first)%pitch != 0) {
			return false
		}
	}
	return true
}
