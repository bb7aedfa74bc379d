package response

import (
	"errors"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
)

var errNoPuzzle = errors.New("no board found")

// LastPuzzle returns the last partly filled board of a prompt, so that worked
// examples and dummy grids are passed over. Failing that it returns the last
// full or empty board. A damaged puzzle is an error, and never makes an example
// count. The shape and the symbols may be zero; the symbols must be valid.
func LastPuzzle(prompt string, shape sudoku.Shape, symbols string) (cells.Board, error) {
	s := search{text: prompt, shape: shape, symbols: symbols, size: cells.ClassicSize, least: cells.ShortestBoard, letters: everyLetter, classes: &classes}
	if symbols != "" {
		s.admit(strings.ReplaceAll(symbols, ",", ""))
	}
	if shape != (sudoku.Shape{}) {
		s.size = shape.Size()
	}
	return s.lastPuzzle()
}

func (s *search) lastPuzzle() (cells.Board, error) {
	f := finder{rest: span{0, len(s.text)}}
	if grid, ok := s.readDirectly(f.rest); ok {
		return cells.Board{Grid: grid}, nil
	}
	other, damaged := find{err: errNoPuzzle}, find{}
	for found, ok := s.next(&f); ok; found, ok = s.next(&f) {
		switch size := found.grid.Size(); {
		case found.err != nil:
			if found.bulk >= damaged.bulk {
				damaged = found
			}
		case 2*damaged.bulk > size*size:
			return cells.Board{}, damaged.err
		case isPartlyFilled(found.grid):
			return found.asBoard(), nil
		case other.err != nil:
			other = found
		}
	}
	switch {
	case s.unread > readingBudget:
		return cells.Board{}, errTooMuch
	case damaged.err != nil && (other.err != nil || damaged.bulk > cells.HalfBoard):
		return cells.Board{}, damaged.err
	case other.err != nil && len(s.text) <= margin*s.size:
		return s.sparsePuzzle()
	}
	return other.asBoard(), other.err
}

// sparsePuzzle reads a short text that has too few signs to be found as a
// passage, as when spaces are the blanks.
func (s *search) sparsePuzzle() (cells.Board, error) {
	records, _ := readRecords("\n"+s.text, s.shape, s.symbols)
	if len(records) == 0 {
		return cells.Board{}, errNoPuzzle
	}
	return records[len(records)-1].board, records[len(records)-1].err
}

// AnswersAnother reports whether a reply fills in some board of a prompt other than the
// one taken for its puzzle. A copy of a worked example's solution does not.
func AnswersAnother(prompt string, puzzle *cells.Board, reply sudoku.Grid) (answers bool) {
	s := searchFor(prompt, puzzle)
	f := finder{rest: span{0, len(prompt)}}
	for found, ok := s.next(&f); ok; found, ok = s.next(&f) {
		if found.err == nil && found.grid == reply {
			return false
		}
		answers = answers || found.err == nil && cells.Givens(found.grid) >= s.size && cells.KeepsGivens(reply, found.grid)
	}
	return answers
}

func (f *find) asBoard() cells.Board {
	if f.board != nil {
		return *f.board
	}
	return cells.Board{Grid: f.grid}
}

// isPartlyFilled reports whether a grid has both givens and blanks.
func isPartlyFilled(grid sudoku.Grid) bool {
	givens := cells.Givens(grid)
	return givens > 0 && givens < grid.Size()*grid.Size()
}
