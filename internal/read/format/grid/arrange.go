package grid

import (
	"cmp"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/text"
)

// A block is the rows of one record.
type block struct {
	rows    []gridRow
	next    int  // the first row of the stack that is not used up
	crowded bool // more rows follow with nothing between
	unclear bool // it lacks rows, and too many empty ones could be those
}

func (b block) exacts() int {
	return cells.Count(b.rows, func(r gridRow) bool { return r.kind == exact })
}

// firstBlock finds the rows of the first record, from the kth on.
func (s *stack) firstBlock(from int) block {
	first := from
	for s.is(first, optional) && first < from+cells.MaxRow {
		first++
	}
	if s.at(first) == nil || s.is(first, optional) {
		return block{next: first}
	}
	b := s.take(first, func(int) bool { return true })
	if first > from || s.is(b.next, optional) || slices.ContainsFunc(s.rows[first:b.next], isOptional) {
		if whole, ok := s.amongOptionalRows(from, first, b); ok {
			return whole
		}
	}
	if len(b.rows) < s.size && s.at(b.next-1).kind != flawed {
		return s.withOuterRows(b, from, first)
	}
	if b.crowded = !s.endsAt(b.next); (b.crowded || s.wasCrowded) && b.next-first == len(b.rows) {
		b.next = first + s.length(first, len(b.rows))
		b.rows = s.rows[first:b.next]
	}
	return b
}

func (s *stack) bandRows() int { return cmp.Or(s.Cells.Shape(s.size).BoxRows, s.size) }

func isOptional(r gridRow) bool { return r.kind == optional }

// amongOptionalRows tries the ways to read a grid whose optional rows may as well
// part its bands, or be no rows at all.
func (s *stack) amongOptionalRows(from, first int, all block) (_ block, ok bool) {
	band, end := s.bandRows()+1, from+1
	for end < from+2*s.size && s.at(end) != nil && s.at(end).gap < 2 {
		end++
	}
	if len(all.rows) == s.size && all.next == end {
		return all, true
	}
	isDashed := s.blank != cells.Empty && end-from <= s.size+s.size/3
	if rows := slices.Clone(s.rows[from:end]); isDashed {
		top := rows[0].index
		rows = slices.DeleteFunc(rows, func(r gridRow) bool { return isOptional(r) && (r.index-top+1)%band == 0 })
		if len(rows) == s.size && rows[s.size-1].index-top+1 == s.size+s.size/(band-1)-1 {
			return block{rows: rows, next: end}, true
		}
	}
	banded := s.take(first, func(k int) bool { return (k-first+1)%band != 0 })
	for _, reading := range []block{banded, all, s.take(first, func(int) bool { return false })} {
		if len(reading.rows) == s.size && s.endsAt(reading.next) {
			return reading, true
		}
	}
	rows := slices.DeleteFunc(slices.Clone(s.rows[from:end]), isOptional)
	return block{rows: rows, next: end}, isDashed && end-from > s.size && len(rows) > 0 && end > all.next
}

// take collects up to a grid's rows, from a definite one to a definite one.
func (s *stack) take(first int, counts func(optional int) bool) (b block) {
	var rows []gridRow
	for k := first; len(rows) < s.size && s.at(k) != nil && k < first+2*cells.MaxRow; k++ {
		isDefinite := s.at(k).kind != optional || s.at(k).gap > 1
		switch {
		case isDefinite && k > first && !s.joins(k, s.size-len(rows)):
			return b
		case !isDefinite && !counts(k):
		case len(rows) == k-first: // none is left out, so they need no copy
			rows = s.rows[first : k+1 : k+1]
		default:
			rows = append(rows, s.rows[k])
		}
		if isDefinite {
			b = block{rows: rows, next: k + 1}
		}
	}
	return b
}

// joins reports whether the rows from the kth belong to a grid that lacks so many.
func (s *stack) joins(k, missing int) bool {
	switch gap := s.at(k).gap; {
	case gap > 1:
		rows := 0
		for n := k; rows <= missing && s.at(n) != nil && (n == k || s.at(n).gap < gap) && n < k+cells.MaxRow; n++ {
			if s.at(n).kind != optional {
				rows++
			}
		}
		return rows <= missing
	case s.is(k-1, optional):
		return s.group(k, 1, missing+1) <= missing
	case gap == 1:
		return s.group(k, 1, s.size) < s.size
	}
	return true
}

// withOuterRows completes a grid with the empty rows around it, if it is certain
// which those are. One of them parts it from a neighbour, where grids are parted so,
// unless its blanks are spaced like those of any row.
func (s *stack) withOuterRows(b block, from, first int) block {
	above, below := 0, 0
	for first-above > from && s.at(first-above).gap < 2 {
		above++
	}
	for below <= s.size && s.is(b.next+below, optional) && s.at(b.next+below).gap < 2 {
		below++
	}
	missing, isAtTop := s.size-len(b.rows), s.at(first-above).Start.Line == 1
	mayPart := s.blank == cells.Empty || s.kind == compact || above+below > missing
	if mayPart && above > 0 && s.Last == format.Grid && s.at(from).Start.Line == s.lastLine+1 {
		above--
	}
	if after := s.In.Line(s.at(b.next+below-1).index + 1); mayPart && below > 0 && after != nil && len(after.Text) > 0 && !s.touchedTitle {
		below--
	}
	switch {
	case above+below < missing:
		return b
	case above+below > missing && min(above, below) > 0 && (!isAtTop || above > missing):
		b.unclear = true
		return b
	}
	above = min(above, missing)
	below = missing - above
	return block{rows: slices.Concat(s.rows[first-above:first], b.rows, s.rows[b.next:b.next+below]), next: b.next + below}
}

// length returns how many rows are one record, where nothing parts the grids. Only
// arithmetic can tell: after a lost row, the next grids are valid from an earlier one.
func (s *stack) length(first, taken int) int {
	n := s.size
	fits := func(k int) bool { return s.endsAt(first+k) || s.isValid(first+k) }
	resumesAt := func(k int) bool { return s.isValid(first+k) && fits(k+n) }
	run := s.group(first, 2, 2*n)
	if taken < n {
		return taken
	}
	for k := n - 1; k < min(run, n+2) && s.titleAbove() != nil; k++ {
		if format.CountsOn(s.titleAbove(), s.at(first+k).Trimmed()) {
			return k
		}
	}
	switch isValid := s.isValid(first); {
	case run > n && run < n+n/2:
		return run
	case isValid && !fits(n) && resumesAt(n-1):
		return 2*n - 1 // either of two grids lost the row
	case isValid, run <= n, resumesAt(n), s.is(first+n, flawed) && s.isValid(first+n+1):
		return n
	}
	for off := 1; off < n; off++ {
		// Like grids are valid from any band on.
		if off%s.bandRows() == 0 {
			continue
		}
		for _, k := range []int{n - off, n + off} {
			if k <= run && resumesAt(k) {
				return k
			}
		}
	}
	return n
}

// titleAbove returns the line before the stack, if that is a number.
func (s *stack) titleAbove() []byte {
	if held := s.Held(); len(held) > 0 && format.IsNumber(held[len(held)-1].Trimmed()) {
		return held[len(held)-1].Trimmed()
	}
	return nil
}

// startsWithTitle reports whether the first row is a title, although it is written
// like a row, as "2026-00001" and "1000" may be. A whole grid follows it.
func (s *stack) startsWithTitle() bool {
	first, n := s.at(0), s.size
	if first.index > 0 || first.kind == optional {
		return false
	}
	title, isFlawed := first.Trimmed(), first.kind == flawed || !s.lettered && text.Letters[first.Text[0]] && first.Text[0] != s.blank && !s.labelled
	isNumber := format.IsNumber(title)
	switch {
	case isNumber && format.CountsOn(s.LastNumber, title) && len(s.Held()) == 0:
		return true
	case !isFlawed && (!isNumber || len(s.Held()) > 0):
		return false
	case s.at(1) != nil && s.at(1).gap > 1 && s.group(1, 2, n) == n:
		return true
	case s.group(0, 2, n+1) <= n, !isFlawed && s.at(n).gap > s.at(n-1).gap: // a grid ends with it as the first row
		return false
	}
	next, standsApart := s.at(n+1), s.endsAt(n+1)
	if isFlawed {
		return standsApart || next.kind == flawed || s.isValid(1) && s.isValid(n+1)
	}
	switch {
	case standsApart && s.LastNumber != nil:
		return true
	case next == nil || !format.IsNumber(next.Trimmed()):
		return false
	case format.CountsOn(title, next.Trimmed()): // as the rows 000000000 and 000000001 do too
		return s.isValid(1) || !s.isValid(0) || !s.isValid(n)
	}
	return s.isValid(1) && s.isValid(n+2) && !s.isValid(0) && (!standsApart || s.endsAt(2*n+2))
}

// startsWithHeading reports whether the first row names the columns, or is the
// header that Markdown asks for. 1 to 9 is a fine first row too, so the count decides.
func (s *stack) startsWithHeading() bool {
	first, second := s.at(0), s.at(1)
	if second == nil || s.labelled {
		return false
	}
	isHeader := s.kind == barred && second.gap == 1 && s.at(2) != nil && s.at(2).gap == 0
	isCounting := len(first.cells) > 1 && first.cells[0].Len() > 0 && first.cells[1].Len() > 0 && first.Text[first.cells[0].From] != s.blank &&
		isHeading(wordsOf(first.Text, first.cells), s.size)
	if !isHeader && !isCounting {
		return false
	}
	rows := 0
	for k := 0; k < 2*s.size && s.at(k) != nil && (k == 0 || s.at(k).gap < 2); k++ {
		if s.at(k).kind != optional || rows <= s.size && s.at(k+1) != nil && s.blank == cells.Empty {
			rows++
		}
	}
	return rows == s.size+1 || first.kind == flawed
}
