package cells

import (
	"bytes"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/text"
)

// A RawBoard is the signs of a board before an alphabet gives them values, or
// of one that is damaged. The zero RawBoard is no board at all.
type RawBoard struct {
	Signs []byte
	Size  int          // 0 if the board is damaged
	Shape sudoku.Shape // of its boxes, if a drawing shows that
	Start text.Position
	Err   *text.Error

	// Certain marks damage that nothing but a board can have suffered.
	Certain bool

	// Ragged marks rows of all lengths, which are in some other notation or no board.
	Ragged bool

	// Embedded marks a board that was found in the middle of other text.
	Embedded bool

	// Several marks a text that is a list of boards, of which this is one.
	Several bool

	places places
	odd    string // how the first Odd is written
}

// Damaged returns some signs that make no board, with the reason.
func Damaged(at text.Position, signs []byte, format string, args ...any) RawBoard {
	return RawBoard{Start: at, Signs: bytes.Clone(signs), Err: text.Malformed(at, format, args...)}
}

// Lost returns a board that is known to be meant, though its cells cannot be read.
func Lost(at text.Position, format string, args ...any) RawBoard {
	return RawBoard{Start: at, Err: text.Malformed(at, format, args...), Certain: true}
}

// WrongLength returns a run that is too long or too short.
func WrongLength(at text.Position, signs []byte, size int) RawBoard {
	return Damaged(at, signs, "board has %s, want %d", text.Plural(len(signs), "cell"), size*size)
}

// WrongDimensions returns a grid of some other height or width.
func WrongDimensions(at text.Position, signs []byte, rows, width, size int) RawBoard {
	hint := ""
	switch {
	case width == size:
		return Damaged(at, signs, "grid has %s, want %d", text.Plural(rows, "row"), size)
	case rows != width:
	case width > MaxSize:
		hint = "; boards larger than 25x25 are not supported"
	case width >= SmallSize:
		hint = "; for a board of that size, use --box"
	}
	return Damaged(at, signs, "grid has %s of %s, want %d of %[3]d%s",
		text.Plural(rows, "row"), text.Plural(width, "cell"), size, hint)
}

// WrongRow returns a grid of which some rows are too long or too short. The
// first is counted from 0.
func WrongRow(at text.Position, signs []byte, wrongRows, first, width, size int) RawBoard {
	b := Damaged(at, signs, "row %d has %s, want %d", first+1, text.Plural(width, "cell"), size)
	b.Ragged = wrongRows > MaxTypos
	return b
}

// Raw takes a run that is known to fill a board.
func (c *Run) Raw(size int) RawBoard {
	return RawBoard{Signs: bytes.Clone(c.Signs), Size: size, Start: c.Positions[0], places: pack(c.Positions), odd: c.odd}
}

// Flat takes a run whose length must tell its size.
func (s *Settings) Flat(c *Run) RawBoard { return s.sized(c.Raw(0)) }

// Word takes the characters of a span as the cells of a board.
func (s *Settings) Word(l *text.Line, span text.Span) RawBoard {
	b := RawBoard{Signs: span.In(l.Text), Start: l.At(span.From)}
	if i := bytes.IndexByte(b.Signs, Odd); i >= 0 {
		b.odd = text.Decode(l.Original(text.Span{From: span.From + i, To: span.From + i + 1}))
	}
	return s.sized(b)
}

// sized sets a board's size from its number of cells.
func (s *Settings) sized(b RawBoard) RawBoard {
	cells := len(b.Signs)
	if b.Size = s.SizeOf(cells); b.Size >= ClassicSize {
		return b
	}
	switch b.Size = s.Intended(b.Signs); {
	case cells == b.Size*b.Size:
		return b
	case IsRounded(b.Signs):
		lost := Lost(b.Start, "board was turned into the number %s, as spreadsheets do; "+
			"export it again from a column formatted as text", b.Signs)
		lost.Certain = Near(exponentOf(b.Signs), ClassicCells-1-MaxTypos)
		return lost
	case b.odd != "":
		return Damaged(b.Start, b.Signs, "board has %s, want %d, and %s is no cell",
			text.Plural(cells, "character"), b.Size*b.Size, text.Quote(b.odd))
	case s.IsSize(ClassicSize) && AreCandidates(b.Signs):
		return fromCandidates(&b)
	}
	return WrongLength(b.Start, b.Signs, b.Size)
}

// AreCandidates reports whether signs are nine places for each of 81 cells, with
// digit n in the nth if the cell may hold it.
func AreCandidates(signs []byte) bool {
	for i, sign := range signs {
		if !Blanks[sign] && sign != '1'+byte(i%ClassicSize) {
			return false
		}
	}
	return len(signs) == ClassicCells*ClassicSize
}

// fromCandidates takes each lone candidate as a filled cell.
func fromCandidates(b *RawBoard) RawBoard {
	var board Run
	positions := b.Cells().Positions
	for from := 0; from < len(b.Signs); from += ClassicSize {
		places := b.Signs[from : from+ClassicSize]
		switch first := from + Blanks.Leading(places); Blanks.Count(places) {
		case ClassicSize:
			return Lost(positions[first-1], "%v has no candidate", cellAt(from/ClassicSize, ClassicSize))
		case ClassicSize - 1:
			board.Add(b.Signs[first], positions[first])
		default:
			board.Add(Empty, positions[first])
		}
	}
	return board.Raw(ClassicSize)
}

// Present reports whether there is a board, whole or damaged.
func (b *RawBoard) Present() bool { return b.Size != 0 || b.Err != nil }

// Blanks counts the blank cells.
func (b *RawBoard) Blanks() int { return Blanks.Count(b.Signs) }

// Cells returns the signs with their positions.
func (b *RawBoard) Cells() *Run {
	c := &Run{Signs: bytes.Clone(b.Signs), Positions: make([]text.Position, len(b.Signs)), odd: b.odd}
	for i, at := range b.places.all(b.Start, len(b.Signs)) {
		c.Positions[i] = at
	}
	return c
}

// Move maps the board's positions within a value to those of the input.
func (b *RawBoard) Move(locate func(text.Position) text.Position) {
	if b.Err != nil {
		b.Start, b.Err = locate(b.Start), text.Malformed(locate(b.Err.Position), "%s", b.Err.Message)
		return
	}
	positions := make([]text.Position, 0, ClassicCells)
	for _, at := range b.places.all(b.Start, len(b.Signs)) {
		positions = append(positions, locate(at))
	}
	b.Start, b.places = positions[0], pack(positions)
}

// Pinned returns a board whose cells all stand in one place, as in a data set.
func (b RawBoard) Pinned(at text.Position) RawBoard {
	if b.Start, b.places = at, onePlace; b.Err != nil {
		b.Err = text.Malformed(at, "%s", b.Err.Message)
	}
	return b
}

// SideBySide reports whether the cells are the characters of one word.
func (b *RawBoard) SideBySide() bool { return b.places == "" }

// IsPuzzle reports whether the board is whole and has a blank.
func (b *RawBoard) IsPuzzle() bool { return b.Size != 0 && Blanks.HoldsAny(b.Signs) }

// IsNearlyFull reports whether the board has no more blanks than a careless answer.
func (b *RawBoard) IsNearlyFull() bool { return len(b.Signs) > 0 && b.Blanks() <= Side(len(b.Signs))/2 }
