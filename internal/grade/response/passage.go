package response

import (
	"strings"

	"example.com/sudoku/internal/read/cells"
)

// A passage is a stack of lines that may hold a board, with no prose between them.
type passage struct {
	lines span // with the borders and brackets around the cells
	cells span // without them, and without words before the first row or after the last
	first int  // where the line of the first row starts
	bulk  int  // how many cells it has
}

// A role is what a line is to a passage.
type role uint8

const (
	prose  role = iota
	border      // it may stand within a grid: a rule, a bracket, a comment, a JSON member, nothing
	rows
	leadIn // words and then rows, as in "So the answer is: 5 3 4"
)

// fewestCells is how many cells beside a word make a labelled row, rather than a title.
const fewestCells = 3

func (s *search) roleOf(text string) (role, line) {
	l := s.measure(text)
	if l.words == 0 {
		l.long, l.runs = l.cells, span{0, len(text)}
		if l.filled == 0 && !strings.ContainsAny(text, ".0_?*") && l.cells != s.size {
			return border, l
		}
		return rows, l
	}
	if l.long == 0 && (l.words > 1 || l.cells < fewestCells) {
		if isCode(strings.TrimSpace(text)) {
			return border, l
		}
		return prose, l
	}
	switch word, _ := labelOf(text); {
	case isCheckLabel(word):
		return prose, l
	case l.long == 0:
		l.long, l.runs = l.cells, span{0, len(text)}
		return rows, l
	case l.wordsBefore > 0 && l.long >= s.size*s.size:
		return leadIn, l
	case l.wordsBefore <= 1 || l.long > s.size+s.size/2+cells.MaxTypos:
		return rows, l
	case (l.runs.to == len(text) || strings.HasSuffix(text, ")")) && strings.ContainsAny(text[l.runs.from:], ":[=：\\<"):
		return leadIn, l
	}
	return prose, l // a row that a sentence quotes
}

// isCode reports whether a line is a comment, a JSON member, or opens or closes a bracket.
func isCode(text string) bool {
	return strings.Contains(`"]}`, text[:1]) || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "# ") || strings.HasSuffix(text, "[") || strings.HasSuffix(text, "{")
}

// lastPassage returns the last passage in a part of the text.
func (s *search) lastPassage(part span) (p passage, found bool) {
	end := part.to
	for to := part.to; to >= part.from; {
		var from int
		if found {
			from = part.from + strings.LastIndexByte(s.text[part.from:to], '\n') + 1
		} else {
			line := s.skipProse(span{part.from, to})
			if line.to < to {
				end = line.to
			}
			from, to = line.from, line.to
		}
		role, l := s.roleOf(s.look(span{from, to}))
		switch {
		case role == prose && found:
			return p, true
		case role == prose:
			end = from
		case role == border:
		case !found:
			found, p.lines.to, p.cells.to = true, end, from+l.runs.to
			fallthrough
		default:
			p.first, p.cells.from, p.bulk = from, from+l.runs.from, p.bulk+l.long
		}
		if p.lines.from = from; role == leadIn {
			break
		}
		to = from - 1
	}
	return p, found
}

func (s *search) holdsWords(part span) bool { return s.measure(s.look(part)).words > 0 }
func (s *search) holdsCells(part span) bool { return s.measure(s.look(part)).filled > 0 }
