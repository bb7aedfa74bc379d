package response

import (
	"bytes"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
)

// lastBoard returns the last board in a part of the text that is neither the
// puzzle nor a check of the board before it. A part that is marked as the
// answer may offer no other.
func (s *search) lastBoard(part span, marked bool) find {
	if marked {
		if grid, ok := s.readDirectly(part); ok && !s.isEcho(grid) {
			return find{span: part, grid: grid}
		}
	}
	f := finder{rest: part}
	last := s.nextAttempt(&f)
	boards := []sudoku.Grid{last.grid}
	for last.err == nil {
		if !marked && !s.mayListUnits(last.grid) {
			break
		}
		earlier := s.nextAttempt(&f)
		if earlier.err == nil {
			boards = append(boards, earlier.grid)
		}
		switch {
		case earlier.err == nil && earlier.grid != last.grid && listsUnits(last.grid, earlier.grid):
			last.grid = earlier.grid
		case earlier.isAbsent() && marked && s.isAmended(part, last.grid, boards):
			return find{err: errAmended}
		case earlier.isAbsent() || !marked:
			return last
		case earlier.err == nil && areRivals(earlier.grid, last.grid):
			return find{err: errHedged}
		}
	}
	return last
}

func (s *search) isEcho(grid sudoku.Grid) bool { return grid == s.puzzle.Grid && !grid.Solved() }

// nextAttempt passes over copies of the puzzle, and over a few rows, as when a
// model goes over part of its answer.
func (s *search) nextAttempt(f *finder) find {
	for absent := errNoBoard; ; {
		switch found, ok := s.next(f); {
		case !ok:
			return find{err: absent}
		case found.err == nil && s.isEcho(found.grid):
			absent = errEcho
		case found.err == nil || found.bulk >= s.least:
			return found
		}
	}
}

// mayListUnits spares most answers the search for the board before them. A list
// of columns or boxes puts other digits where the givens are, if there are any.
func (s *search) mayListUnits(grid sudoku.Grid) bool {
	return cells.Givens(s.puzzle.Grid) <= s.size || differ(grid, s.puzzle.Grid)
}

// differ reports whether two grids have different digits in a cell that both fill.
func differ(a, b sudoku.Grid) bool {
	var roomA, roomB [cells.ClassicCells]byte
	other, unlike := b.AppendDigits(roomB[:0]), 0
	for i, digit := range a.AppendDigits(roomA[:0]) {
		unlike |= int(digit) * int(other[i]) * int(digit^other[i])
	}
	return unlike != 0
}

// areRivals reports whether an earlier board is another answer. One that is far
// emptier is a step on the way, or the puzzle copied with a slip.
func areRivals(earlier, last sudoku.Grid) bool {
	return differ(earlier, last) && cells.Givens(earlier)+cells.MaxTypos >= cells.Givens(last)
}

// listsUnits reports whether the rows of one grid are the columns or the boxes
// of another, or its digits in order, as when a model checks its answer.
func listsUnits(list, grid sudoku.Grid) bool {
	columns, boxes := unitsOf(grid)
	listed := list.AppendDigits(nil)
	return bytes.Equal(listed, columns) || bytes.Equal(listed, boxes) || bytes.Equal(listed, bytes.Repeat(inOrder(grid.Size()), grid.Size()))
}

func inOrder(size int) []byte {
	digits := make([]byte, size)
	for i := range digits {
		digits[i] = byte(i + 1)
	}
	return digits
}

// unitsOf returns a grid's digits column by column, and box by box.
func unitsOf(grid sudoku.Grid) (columns, boxes []byte) {
	digits, size, shape := grid.AppendDigits(nil), grid.Size(), grid.Shape()
	columns, boxes = make([]byte, len(digits)), make([]byte, len(digits))
	for i := range digits {
		unit, place := i/size, i%size
		row := unit/shape.BoxRows*shape.BoxRows + place/shape.BoxCols
		col := unit%shape.BoxRows*shape.BoxCols + place%shape.BoxCols
		columns[i], boxes[i] = digits[place*size+unit], digits[row*size+col]
	}
	return columns, boxes
}

// isAlternative reports whether only an "or" parts an answer from another board.
func (s *search) isAlternative(answer *find) bool {
	const longestGap = 80
	gap := span{answer.from, answer.from}
	for gap.from > max(0, answer.from-longestGap) && classes[s.text[gap.from-1]] != filled {
		gap.from--
	}
	if answer.shared {
		gap = answer.span
	}
	if !offersChoice(s.look(gap)) {
		return false
	}
	f := finder{rest: span{0, answer.to}}
	s.nextAttempt(&f)
	earlier := s.nextAttempt(&f)
	return earlier.err == nil && earlier.to >= gap.from && areRivals(earlier.grid, answer.grid)
}

// offersChoice reports whether the words of a text say "or" and no more. "Or
// rather" corrects.
func offersChoice(text string) (offers bool) {
	for text != "" {
		word := text[:leadingLetters(text)]
		switch {
		case text[0] == '\\':
			word = text[:commandLength(text)]
		case word == "":
		case isOneOf(word, "or", "alternatively"):
			offers = true
		case !isOneOf(word, "maybe", "perhaps", "possibly", "else", "this", "answer", "grid", "row", "text", "json"):
			return false
		}
		text = text[max(1, len(word)):]
	}
	return offers
}

// wordsIn returns the words of a short text in lower case.
func wordsIn(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(char rune) bool { return char < 'a' || char > 'z' })
}
