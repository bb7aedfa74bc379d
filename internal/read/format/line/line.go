// Package line reads boards that each stand on one line: as one word, alone or
// in company, or with their rows or cells joined by separators.
package line

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

type span = text.Span

type reader struct {
	*format.Stream
	habits

	words []span
	run   cells.Run
}

type habits struct{ spacesAreBlanks, emptiesAreBlanks, hasSpareSeparators bool }

func (r *reader) Learnt() format.Lesson { return format.Lesson{Habits: r.habits} }

func (r *reader) Recall(l format.Lesson) { r.habits = l.Habits.(habits) }

// New returns the format for a stream.
func New(s *format.Stream) format.Format { return &reader{Stream: s} }

func (r *reader) Reset() { *r = reader{Stream: r.Stream, words: r.words, run: r.run} }

func (r *reader) Read(l *text.Line) bool {
	if len(l.Text) < cells.ShortestBoard {
		return false
	}
	isPlain := len(l.Text) == cells.ClassicCells && cells.Plain.HoldsAll(l.Text) && text.Digits.HoldsAny(l.Text)
	if isPlain && r.Cells.IsSize(cells.ClassicSize) {
		return r.emit(l, row.Row{}, r.Cells.Word(l, span{To: len(l.Text)}))
	}
	if r.IsOnlyComment(l) && (!r.spacesAreBlanks || !cells.Near(len(l.Text), cells.ClassicCells) || text.Letters.HoldsAny(l.Text)) {
		return false
	}
	line := format.WithoutComment(l.Text)
	return r.readColoured(l) || r.readHoDoKu(l) || r.readUnknownSigns(l) || r.readSpaced(l, line) ||
		r.readWords(l, line) || r.readJoined(l, line)
}

// emit gives the one or two boards of a line as a row, and moves past it.
func (r *reader) emit(l *text.Line, of row.Row, boards ...cells.RawBoard) bool {
	if of.Value = row.CellsValue(boards[0]); len(boards) > 1 {
		of.Value = row.Value{Kind: row.Object, Items: []row.Value{of.Value, row.CellsValue(boards[1])}}
	}
	of.At, of.Format, of.Raw, of.Extent = l.Start, format.Line, l.Raw, format.Extent(l, 1)
	r.EmitTitled(of, l.Start.Line)
	r.In.SkipLines(1)
	r.Repeat = format.Repeats
	return true
}

// readHoDoKu reads ":technique:candidates:board:struck:...", where a plus flags the
// next digit and is no cell. Each struck candidate is a digit, a row and a column.
func (r *reader) readHoDoKu(l *text.Line) bool {
	if l.Text[0] != ':' || !text.Digits[l.Text[1]] {
		return false
	}
	fields := bytes.SplitN(l.Text, []byte(":"), 6)
	if len(fields) < 4 || len(fields[3]) < cells.ClassicSize {
		return false
	}
	from, board := len(fields[1])+len(fields[2])+len(":::"), fields[3]
	r.run.Reset()
	for i := range min(len(board), cells.MaxCells) {
		if board[i] != '+' || text.Digits.Leading(board[i+1:]) == 0 {
			r.run.AddWord(l, span{From: from + i, To: from + i + 1})
		}
	}
	var of row.Row
	for word := range bytes.FieldsSeq(append(fields, nil)[4]) {
		if n, err := strconv.Atoi(string(word)); err == nil && len(word) == 3 && n > 0 && bytes.IndexByte(word, '0') < 0 {
			of.Struck = append(of.Struck, row.Candidate{Cell: (n/10%10-1)*cells.ClassicSize + n%10 - 1, Digit: n / 100})
		}
	}
	return r.emit(l, of, r.Cells.Flat(&r.run))
}

// readUnknownSigns takes a large board some of whose symbols are punctuation, and
// names boards that are packed in a way of their own.
func (r *reader) readUnknownSigns(l *text.Line) bool {
	if _, packed, ok := bytes.Cut(l.Text, []byte("S9B")); ok && nameSyntax.Free.Leading(packed) == 2*cells.ClassicCells {
		return r.refuse(l, "a board in SudokuWiki's packed S9B form; export it there as a string of 81 cells")
	}
	word := span{To: len(l.Text)}.Trim(l.Text, text.Spaces)
	signs, size := word.In(l.Text), r.Cells.SizeOf(word.Len())
	switch {
	case size <= cells.ClassicSize || !cells.WordBreaks.HoldsAny(signs) || bytes.ContainsAny(signs, " \t,|"):
		return false
	case r.Cells.AllFit(signs, size):
		return r.emit(l, row.Row{}, r.Cells.Word(l, word))
	case r.Cells.SymbolsFor(size) != "", 2*cells.Plain.Count(signs) <= len(signs), bytes.ContainsAny(signs[:size], "ABCabc"):
		return false
	case len(slices.Compact(slices.Sorted(slices.Values(signs)))) <= size+1:
		return r.refuse(l, "a board in symbols of its own; list them with --symbols")
	}
	return false
}

func (r *reader) refuse(l *text.Line, reason string) bool {
	r.SkipHeld(len(r.Held()), row.Stray)
	r.Refuse(l.Start, reason)
	r.In.SkipLines(1)
	return true
}

// readSpaced reads a line whose blanks are spaces.
func (r *reader) readSpaced(l *text.Line, line []byte) bool {
	if cells.Distance(len(l.Text), cells.ClassicCells) <= 1 && !text.Letters.HoldsAny(l.Text) {
		line = l.Text // a "#" in it is a typo
	} else if len(line) < len(l.Text) && len(line) > cells.ClassicCells {
		line = line[:max(cells.ClassicCells, len(bytes.TrimRight(line, " ")))]
	}
	filled := text.Digits.Count(line) - bytes.Count(line, []byte("0"))
	gaps, size := bytes.Count(line, []byte(" ")), r.Cells.SizeOf(len(line))
	if min(gaps, filled) == 0 || gaps+filled < len(line)-1 || len(line) <= cells.MaxRow || len(line) > cells.MaxCells {
		return false
	}
	r.words = text.AppendWords(r.words[:0], line, text.Spaces)
	isAboutClassic := cells.Distance(len(line), cells.ClassicCells) <= cells.ClassicSize && gaps >= cells.SmallSize
	switch {
	case r.spacesAreBlanks && size == r.Cells.Last:
	case arePencilMarks(line, r.words), len(line) != cells.ClassicCells && areEven(line, r.words):
		return false
	case r.spacesAreBlanks:
	case len(r.words) == 1, size == 0 && !isAboutClassic, size != cells.ClassicSize && size != r.Cells.Last && filled <= cells.MaxRow:
		return false
	}
	r.run.Reset()
	r.run.AddChars(l, span{To: len(line)})
	board := r.Cells.Flat(&r.run)
	r.spacesAreBlanks = r.spacesAreBlanks || board.Err == nil
	return r.emit(l, row.Row{}, board)
}

// areEven reports whether words are all of one length, one space apart.
func areEven(line []byte, words []span) bool {
	return !bytes.Contains(line, []byte("  ")) && !slices.ContainsFunc(words, func(w span) bool { return w.Len() != words[0].Len() })
}

// arePencilMarks reports whether words are the candidates of about one row.
func arePencilMarks(line []byte, words []span) bool {
	lists := cells.Count(words[:min(len(words), cells.MaxRow)], func(w span) bool {
		word := w.In(line)
		return slices.IsSorted(word) && (len(word) == 1 || cells.IsPencilMarks(word))
	})
	return cells.Distance(len(words), cells.ClassicSize) <= 1 && lists >= max(len(words), cells.ClassicSize)-1
}

const colourStart = "\x1b["

var colourCode = regexp.MustCompile("\x1b\\[[0-9;:]*.")

// readColoured takes a board, or the rows of one, saved with a terminal's colour
// codes, whose own digits would otherwise be taken for cells, or hide them.
func (r *reader) readColoured(l *text.Line) bool {
	signs := colouredSigns(l)
	if signs != cells.ClassicSize && r.Cells.SizeOf(signs) == 0 {
		return false
	}
	name, lines := format.Line, 1
	for ; signs == cells.ClassicSize && lines < signs && colouredSigns(r.In.Line(lines)) == signs; lines++ {
		name = format.Grid
	}
	at := l.Start.After(l.Raw[:bytes.Index(l.Raw, []byte(colourStart))])
	lost := cells.Lost(at, "cells are mixed with a terminal's colour codes; save the text without colour")
	lost.Certain = lines*signs >= cells.HalfBoard
	r.Emit(row.Row{Value: row.CellsValue(lost), Format: name, Raw: l.Raw, Extent: format.Extent(l, lines)})
	r.In.SkipLines(lines)
	return true
}

var drawingChars = text.SetOf(" \t|,")

// colouredSigns counts the cells of a line that has colour codes and nothing else.
func colouredSigns(l *text.Line) int {
	if l == nil || !bytes.Contains(l.Raw, []byte(colourStart)) {
		return 0
	}
	plain := text.Fold(colourCode.ReplaceAll(l.Raw, nil))
	if signs := len(plain) - drawingChars.Count(plain); cells.Plain.Count(plain) == signs && !cells.IsRule(plain) {
		return signs
	}
	return 0
}
