package response

import (
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
)

// readPassage reads a passage that is one board in a common shape.
func (s *search) readPassage(p *passage) (sudoku.Grid, bool) {
	if grid, ok := s.readDirectly(span{p.first, p.cells.to}); ok || p.first == p.cells.from {
		return grid, ok
	}
	return s.readDirectly(p.cells)
}

// readDirectly reads a text that is nothing but one board in digits: on a line,
// in rows, in a table or in brackets. It leaves all that is in doubt to the
// general reader.
func (s *search) readDirectly(part span) (sudoku.Grid, bool) {
	size := s.size
	if size > cells.ClassicSize || s.symbols != "" || part.to-part.from < size*size {
		return sudoku.Grid{}, false
	}
	var room [cells.ClassicCells]byte
	digits, text := room[:size*size], strings.TrimLeft(s.look(part), `": `)
	n, lineStart, groupStart, groupLength := 0, 0, 0, 0
	for at := 0; at <= len(text); at++ {
		b := byte('\n')
		if at < len(text) {
			b = text[at]
		}
		if digit := b - '0'; digit <= 9 && n < len(digits) {
			digits[n] = digit
			n++
			continue
		}
		if b == '.' && n < len(digits) {
			n++
			continue
		}
		// Groups of unlike lengths are pencil marks or labels.
		if length := n - groupStart; length != 0 {
			if groupStart = n; groupLength != 0 && length != groupLength {
				return sudoku.Grid{}, false
			}
			groupLength = length
		}
		ok := true
		switch b {
		case ' ', '|', '\r', '`', '"', '\'':
		case '\n':
			ok, lineStart = n == lineStart || n-lineStart == size || n-lineStart == len(digits), n
		case '[', ']', '/', ';':
			ok = n%size == 0
		case ',', '\t':
			ok = at+1 == len(text) || text[at+1] != b
		case '.': // a full stop
			ok = at > 0 && text[at-1] != '.' && strings.TrimSpace(text[at+1:]) == ""
		default:
			length := 0
			if b == '*' && strings.HasPrefix(text[at:], "**") {
				length = 2
			} else if n == lineStart {
				length = marginLength(text[at:])
			}
			ok, at = length > 0, at+length-1
		}
		if !ok {
			return sudoku.Grid{}, false
		}
	}
	// With room for a full stop, a dot could also be one blank too many.
	if n < len(digits) || groupLength != 1 && groupLength != s.boxShape().BoxCols && groupLength%size != 0 || strings.HasSuffix(text, " .") && digits[n-1] != 0 {
		return sudoku.Grid{}, false
	}
	grid, err := sudoku.NewGrid(s.boxShape(), digits)
	return grid, err == nil
}

// boxShape returns the shape that is expected.
func (s *search) boxShape() sudoku.Shape {
	if s.shape == (sudoku.Shape{}) {
		return sudoku.Shape{BoxRows: 3, BoxCols: 3}
	}
	return s.shape
}

// marginLength measures a rule that fills its line, or the label of a row.
func marginLength(text string) int {
	rest := trimLeft(text, ruleSigns)
	if length := len(text) - len(rest); (rest == "" || rest[0] == '\n') && strings.Contains(text[:length], "--") {
		return length
	}
	if word, length := labelOf(text); isRowLabel(word) {
		return length
	}
	return 0
}
