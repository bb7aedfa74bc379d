package grid

import (
	"bytes"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/text"
)

// A stack is the lines ahead, read as rows in one style. It looks at no more of
// them than it is asked for.
type stack struct {
	*reader
	style
	rows   []gridRow
	looked int // lines
	ended  bool
}

type gridRow struct {
	text.Line // its Text is unwrapped
	kind      lineKind
	cells     []span
	index     int // among the lines ahead

	// gap says what parts it from the row above: 0 for nothing, 1 for a border,
	// and more for each empty line.
	gap int
}

func (r *reader) Reset() { *r = reader{Stream: r.Stream, spans: r.spans, rows: r.rows, run: r.run} }

// at returns the kth row, or nil if the stack ends before it.
func (s *stack) at(k int) *gridRow {
	if k < len(s.rows) {
		return &s.rows[k]
	}
	return s.readTo(k)
}

func (s *stack) readTo(k int) *gridRow {
	for gap := 0; len(s.rows) <= k && !s.ended; s.looked++ {
		l := s.In.Line(s.looked)
		if s.ended = l == nil || gap > 2*cells.MaxRow || len(l.Text) > longestRow; s.ended {
			break
		}
		r, from := gridRow{Line: *l, index: s.looked, gap: gap}, len(s.spans)
		r.Text = unwrap(l.Text)
		s.spans = s.split(s.spans, r.Text, s.size)
		switch r.kind, r.cells = s.classify(s.Cells, r.Text, s.spans[from:]); s.inPlace(&r) {
		case foreign:
			s.ended = true
		case empty:
			gap += 2
		case border:
			gap++
		default:
			s.rows, gap = append(s.rows, r), 0
		}
	}
	if k >= len(s.rows) {
		return nil
	}
	return &s.rows[k]
}

// inPlace corrects what a line is by where it stands. One as long as the row above,
// in the middle of a grid, is a part of it whatever its typo.
func (s *stack) inPlace(r *gridRow) lineKind {
	n := len(s.rows)
	switch {
	case n > 0 && bytes.HasPrefix(r.Raw, []byte("[[")): // another array starts
		r.kind = foreign
	case r.kind != foreign || n%s.size == 0 || r.gap > 1:
	case !cells.Near(len(r.Text), len(s.rows[n-1].Text)) || text.Letters.Count(r.Text) > 1 || format.IsNumber(r.Trimmed()):
	case text.Digits.Count(r.Text) > 1:
		r.kind = flawed
	case cells.IsRule(r.Text[:len(r.Text)/2]), cells.IsRule(r.Text[len(r.Text)/2:]):
		r.kind = border
	}
	return r.kind
}

func (s *stack) is(k int, kind lineKind) bool { return s.at(k) != nil && s.at(k).kind == kind }

// group counts the definite rows from the kth up to a gap of some width, but at most so many.
func (s *stack) group(k, gap, most int) (n int) {
	for ; n < most; n++ {
		if r := s.at(k + n); r == nil || r.kind == optional || n > 0 && r.gap >= gap {
			break
		}
	}
	return n
}

// endsAt reports whether the kth row does not stand straight below the one before.
func (s *stack) endsAt(k int) bool {
	if k == 0 || s.at(k-1) == nil {
		return false
	}
	// An empty line settles it, so that live input need not go on.
	if next := s.In.Line(s.at(k-1).index + 1); next == nil || len(next.Text) == 0 {
		return true
	}
	return s.at(k) == nil || s.at(k).gap > 0 || s.at(k).kind == optional
}

// isValid reports whether the rows from the kth are a whole grid with no conflict.
func (s *stack) isValid(k int) bool {
	if s.group(k, 2, s.size) < s.size {
		return false
	}
	b := s.board(s.rows[k : k+s.size])
	return s.Cells.IsValid(&b)
}

// board joins rows, however many they are.
func (s *stack) board(rows []gridRow) cells.RawBoard {
	var width cells.Vote
	s.run.Reset()
	wrong, wrongRows := -1, 0
	for i := range rows {
		r := &rows[i]
		if width.Add(len(r.cells)); len(r.cells) != s.size {
			if wrongRows++; wrong < 0 {
				wrong = i
			}
		}
		for _, cell := range r.cells {
			switch word := cell.In(r.Text); {
			case s.pencil && s.size == cells.ClassicSize && cells.IsPencilMarks(word):
				s.run.Add(cells.Empty, r.At(cell.From))
			case s.pencil && isEntry(word):
				s.run.Add(word[1], r.At(cell.From+1))
			default:
				s.run.AddWord(&r.Line, cell)
			}
		}
	}
	start, signs, last := rows[0].Start, s.run.Signs, len(rows)-1
	switch {
	case !s.Cells.IsSize(s.size):
		return cells.WrongDimensions(start, signs, len(rows), width.Winner, s.Cells.Sizes()[0])
	case len(rows) < s.size && wrong == last && len(rows[last].cells) < s.size:
		return cells.Damaged(start, signs, "grid is cut off in row %d", len(rows))
	case len(rows) != s.size:
		b := cells.WrongDimensions(start, signs, len(rows), width.Winner, s.size)
		b.Ragged = wrongRows > cells.MaxTypos
		return b
	case wrong >= 0:
		return cells.WrongRow(rows[wrong].Start, signs, wrongRows, wrong, len(rows[wrong].cells), s.size)
	}
	b := s.run.Raw(s.size)
	if s.size != cells.ClassicSize {
		b.Shape = drawnShape(rows)
	}
	return b
}

// drawnShape returns the boxes that the borders and bars of a grid show, or zero.
func drawnShape(rows []gridRow) sudoku.Shape {
	size, first := len(rows), &rows[0]
	high := period(size, func(i int) bool { return rows[i].gap > 0 })
	wide := period(size, func(i int) bool {
		return bytes.ContainsAny(first.Text[first.cells[i-1].To:first.cells[i].From], "|!:")
	})
	switch {
	case high == 0 && wide == 0:
		return sudoku.Shape{}
	case high == 0:
		high = size / wide
	case wide == 0:
		wide = size / high
	}
	return sudoku.Shape{BoxRows: high, BoxCols: wide}
}

// period returns how many of n places stand between evenly spread borders, or 0.
func period(n int, hasBorderBefore func(i int) bool) (length int) {
	for i := 1; i < n; i++ {
		if length == 0 && hasBorderBefore(i) {
			length = i
		}
		if length != 0 && hasBorderBefore(i) != (i%length == 0) {
			return 0
		}
	}
	if length < 2 || n%length != 0 {
		return 0
	}
	return length
}
