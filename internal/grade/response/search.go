package response

import (
	"errors"
	"strings"
	"unicode/utf8"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
)

// A span is a range of the text.
type span struct{ from, to int }

func (s span) exists() bool { return s.to > 0 }

// A search holds one text and what its boards must look like.
type search struct {
	text   string
	puzzle *cells.Board

	shape   sudoku.Shape // zero if any will do
	symbols string       // parted by commas; empty if they count from 1 as usual
	size    int          // of the boards that are expected
	least   int          // the fewest cells of a passage that is worth reading
	classes *[256]class
	letters uint32 // a bit for each letter that may be a cell

	unread int // bytes that were meant for the general reader
	steps  int // bytes looked at, which tests hold to a multiple of the text
}

const everyLetter = 1<<26 - 1

func searchFor(text string, puzzle *cells.Board) search {
	size := puzzle.Grid.Size()
	s := search{text: text, puzzle: puzzle, shape: puzzle.Grid.Shape(), size: size, least: size*size/2 + 1, classes: &classes}
	alphabet := puzzle.Alphabet()
	if first := alphabet[:min(len(alphabet), cells.ClassicSize)]; !strings.HasPrefix("123456789", first) {
		symbols := make([]string, size)
		for i := range symbols {
			symbols[i] = puzzle.Symbol(i + 1)
		}
		s.symbols = strings.Join(symbols, ",")
		s.admit(alphabet)
	} else if size > cells.ClassicSize {
		s.letters = 1<<(size-cells.ClassicSize) - 1
	}
	return s
}

// admit makes cells of the signs of an unusual alphabet.
func (s *search) admit(alphabet string) {
	s.classes = new(classes)
	for _, sign := range []byte(alphabet) {
		if classes[sign] == letter {
			s.letters |= 1 << cells.LetterIndex(sign)
		} else if sign < utf8.RuneSelf {
			s.classes[sign] = filled
		}
	}
}

// look returns a part of the text for one pass over it.
func (s *search) look(part span) string {
	s.steps += 1 + part.to - part.from
	return s.text[part.from:part.to]
}

// A find is a board, or the reason why there is none.
type find struct {
	span // the passage, tag or block that it stands in
	grid sudoku.Grid
	err  error

	board    *cells.Board // with its symbols, if the general reader found it
	bulk     int          // the cells of a damaged board
	shared   bool         // its passage holds another find before it
	followed bool         // or after it
	tagged   bool
}

// isAbsent reports whether the search may go on elsewhere.
func (f *find) isAbsent() bool {
	return f.err != nil && !f.tagged && (errors.Is(f.err, errNoBoard) || errors.Is(f.err, errEcho))
}

// A finder gives the boards and damaged boards in a part of the text, last first.
type finder struct {
	rest    span
	pending []find
}

func (s *search) next(f *finder) (find, bool) {
	for len(f.pending) == 0 {
		p, ok := s.lastPassage(f.rest)
		if !ok || s.unread > readingBudget {
			return find{}, false
		}
		if f.rest.to = p.lines.from; p.bulk < s.least {
			continue
		}
		if grid, ok := s.readPassage(&p); ok {
			return find{span: p.cells, grid: grid}, true
		}
		f.pending = s.readGenerally(p)
	}
	last := f.pending[len(f.pending)-1]
	f.pending = f.pending[:len(f.pending)-1]
	return last, true
}
