// Package grid reads boards that are stacks of rows. It learns from the first rows
// how they are written, and holds that style for as long as it gives whole grids.
package grid

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

type reader struct {
	*format.Stream
	habits

	spans []span
	rows  []gridRow
	run   cells.Run
}

type habits struct {
	// What the last grid was like.
	held         style
	lastLine     int
	wasCrowded   bool // nothing parted it from the next
	touchedTitle bool // no empty row parted it from the next title

	barren int // the last line that is known to start no grid
}

func (r *reader) Learnt() format.Lesson {
	h := r.habits
	if h.barren < r.In.At().Line {
		h.barren = 0 // it no longer matters
	}
	return format.Lesson{Habits: h}
}

func (r *reader) Recall(l format.Lesson) { r.habits = l.Habits.(habits) }

// New returns the format for a stream.
func New(s *format.Stream) format.Format { return &reader{Stream: s} }

func (r *reader) Read(l *text.Line) bool {
	if r.skipSection(l) {
		return true
	}
	line := unwrap(l.Text)
	isRemark := format.IsFence(l) && !cells.Plain.HoldsAny(line) || format.IsComment(line) && text.Letters.Count(line) > 1
	if l.Start.Line <= r.barren || isRemark || !cells.IsRule(line) && !r.mayBeRow(line) {
		return false
	}
	heldFits := false
	held := cmp.Or(r.held, r.usualStyle(line))
	if held.size != 0 {
		s, b, isTitle := r.look(held)
		if isTitle || s.isWhole(b) {
			return !isTitle && s.emit(b)
		}
		if heldFits = 2*b.exacts() > s.size; s.at(0) == nil && r.standsAboveGrid(held) {
			return false
		}
	}
	learnt := r.learn(r.sample())
	if learnt.size == 0 {
		return false
	}
	s, b, isTitle := r.look(learnt)
	if heldFits && !s.isWhole(b) {
		s, b, isTitle = r.look(held)
	}
	switch {
	case isTitle, s.size == cells.SmallCells && s.areSmallBoards():
		return false
	case len(b.rows) == 0:
		return s.skipEmptyRows(b.next)
	case !s.isWhole(b) && !s.isAttempt(b):
		r.barren = b.rows[len(b.rows)-1].Start.Line - 1
		return false
	}
	return s.emit(b)
}

// look finds the first record of the lines ahead, in a style.
func (r *reader) look(st style) (s *stack, b block, isTitle bool) {
	s, r.spans = &stack{reader: r, style: st, rows: r.rows[:0]}, r.spans[:0]
	defer func() { r.rows = s.rows }()
	switch {
	case s.at(0) == nil || s.at(0).gap > 1:
		return s, block{}, false
	case s.startsWithHeading():
		return s, s.firstBlock(1), false
	case s.startsWithTitle():
		return s, block{}, true
	}
	return s, s.firstBlock(0), false
}

// standsAboveGrid reports whether all the rows of a grid follow the first line.
func (r *reader) standsAboveGrid(st style) bool {
	s := &stack{reader: r, style: st, rows: r.rows[:0], looked: 1}
	return s.group(0, 2, s.size) == s.size && s.at(0).index == 1
}

func (s *stack) isWhole(b block) bool {
	return len(b.rows) == s.size && s.Cells.IsSize(s.size) && (s.size != cells.SmallCells || !s.areSmallBoards()) &&
		!slices.ContainsFunc(b.rows, func(r gridRow) bool { return r.kind == flawed })
}

// isAttempt reports whether rows were meant to be a grid, or part of one.
func (s *stack) isAttempt(b block) bool {
	exacts := b.exacts()
	hasDigits := slices.ContainsFunc(b.rows, func(r gridRow) bool { return text.Digits.HoldsAny(r.Text) })
	isLikeLast := s.Last == format.Grid && s.size == s.Cells.Last
	switch {
	case !hasDigits && (!s.lettered || len(b.rows) < s.size-1):
		return false
	case len(b.rows) <= 2:
		first := &b.rows[0]
		return isLikeLast && exacts > 0 && !isHeading(wordsOf(first.Text, first.cells), s.size)
	case s.size < cells.ClassicSize && s.Cells.Last >= cells.ClassicSize:
		return len(b.rows) >= s.size && exacts >= s.size-1
	}
	return exacts >= min(3, len(b.rows)-1) || len(b.rows) >= s.size-1
}

// areSmallBoards reports whether each of the rows of 16 cells is a 4x4 board.
func (s *stack) areSmallBoards() bool {
	var runs [][]byte
	for k := range s.group(0, 3, 2*cells.SmallCells) {
		r := s.at(k)
		signs := make([]byte, len(r.cells))
		for i, cell := range r.cells {
			signs[i] = cells.SignOf(cell.In(r.Text))
		}
		runs = append(runs, signs)
	}
	return s.Cells.AreSmallBoards(runs)
}

// skipEmptyRows moves past the empty rows of a sheet that no grid follows.
func (s *stack) skipEmptyRows(n int) bool {
	if n == 0 || s.blank != cells.Empty && cells.IsRule(s.at(0).Text) {
		return false
	}
	s.In.SkipLines(s.at(n-1).index + 1)
	return true
}

// emit gives a block as one record, and moves past it.
func (s *stack) emit(b block) bool {
	board, first, last := s.board(b.rows), &b.rows[0], &b.rows[len(b.rows)-1]
	if b.unclear {
		board = cells.Damaged(s.at(0).Start, board.Signs,
			"cannot tell which of the empty rows belong to the grid; remove the others, or write its blanks as 0")
	}
	lines := last.index + 1
	after := s.In.Line(lines)
	isAtEnd := after == nil || s.MayGoOn && cells.IsRule(after.Text) && s.In.Line(lines+1) == nil
	if s.MayGoOn && isAtEnd && (isOptional(*first) || s.blank != cells.Empty && slices.ContainsFunc(b.rows, isOptional)) {
		s.Err = io.EOF // those may yet prove to be borders or gaps
		return true
	}
	if after != nil && s.closesFrame(after, first) {
		lines++
	}
	top := s.In.Line(0)
	r := row.Row{Value: row.CellsValue(board), Format: format.Grid, Raw: first.Raw, Extent: format.Extent(top, lines)}
	if r.At = first.Start; b.unclear {
		r.At = board.Start
	}
	s.EmitTitled(r, top.Start.Line)
	if s.isWhole(b) {
		s.held, s.Repeat = s.style, format.Repeats
		s.touchedTitle = after != nil && text.Letters.HoldsAny(after.Text)
	}
	if s.wasCrowded = b.crowded; b.crowded && s.Repeat == format.Repeats {
		s.Repeat = format.RepeatsIfValid
	}
	s.lastLine = top.Start.Line + lines - 1
	s.In.SkipLines(lines)
	return true
}

// closesFrame reports whether the line below a grid is a border of its own.
func (s *stack) closesFrame(l *text.Line, first *gridRow) bool {
	line := unwrap(l.Text)
	if len(line) == 0 || len(line) > longestRow {
		return false
	}
	kind, _ := s.classify(s.Cells, line, s.split(nil, line, s.size))
	return kind == border || kind == optional && first.index > 0 && cells.IsRule(line)
}

// skipSection skips a section of an .sdk file whose rows are no board, however they look.
func (r *reader) skipSection(l *text.Line) bool {
	heading := l.Trimmed()
	if len(heading) < 2 || len(heading) > cells.MaxRow || heading[0] != '[' || heading[len(heading)-1] != ']' ||
		names.Of(string(heading)).Sense != names.Map {
		return false
	}
	r.SkipHeld(len(r.Held()), row.Stray)
	for left := max(r.Cells.Last, cells.ClassicSize); left >= 0; {
		if len(l.Trimmed()) > 0 {
			r.SkipLine(l, row.Section)
			left--
		}
		r.In.SkipLines(1)
		if l = r.In.Line(0); l == nil || bytes.HasPrefix(l.Text, []byte("[")) || text.Letters.HoldsAny(l.Text) {
			break
		}
	}
	return true
}
