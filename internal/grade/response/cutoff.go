package response

import (
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
)

// isCutOffAfter reports whether the response ends within a new answer, which
// makes a draft of the one that was found. Rows that go over it again do not.
func (s *search) isCutOffAfter(answer *find) bool {
	rest := span{answer.to, len(s.text)}
	if answer.followed {
		rest.from = answer.from
	}
	if answer.to == len(s.text) && s.lacksLastCells(answer.grid) {
		return true
	}
	ending := s.text[max(rest.from, rest.to-len("<answer")):]
	if at := strings.LastIndexByte(ending, '<'); at >= 0 && len(ending)-at > len("<a") && strings.HasPrefix("<answer", strings.ToLower(ending[at:])) {
		return true
	}
	if ending == "" || !endsOpenly(ending) {
		return false
	}
	start := s.lastRows(rest)
	if start == len(s.text) || s.measure(s.look(span{start, rest.to})).filled < s.size {
		return !answer.tagged && s.announcesAnswer(rest)
	}
	f := finder{rest: rest}
	if last, ok := s.next(&f); ok && last.err == nil && last.to > start {
		return s.lacksLastCells(last.grid)
	}
	if !s.affords(span{start, rest.to}) {
		return true
	}
	quoted, few := s.quotes(withoutMarkup(s.look(span{start, rest.to}), s.size), answer.grid)
	lead := wordsIn(s.look(span{max(rest.from, start-longestLead), min(rest.to, start+longestLead)}))
	return !quoted || !answer.tagged && !speaksOfChecking(lead) && (!few || s.announcesAnswer(rest))
}

// lacksLastCells reports whether the last row of a board that ends the text has
// blanks that are not written. The reader takes spaces and commas for them.
func (s *search) lacksLastCells(grid sudoku.Grid) bool {
	var room [cells.ClassicCells]byte
	lastRow := grid.AppendDigits(room[:0])[(s.size-1)*s.size:]
	if !slices.Contains(lastRow, 0) {
		return false
	}
	l := s.measure(s.look(span{strings.LastIndexByte(s.text, '\n') + 1, len(s.text)}))
	return l.filled > 0 && l.cells < s.size
}

// longestLead is how far before some rows the words are that say what they are.
const longestLead = 80

// endsOpenly reports whether a text ends as a board may, and a sentence does not.
func endsOpenly(ending string) bool {
	last := len(ending) - 1
	if ending[last] == '.' {
		return last == 0 || strings.Contains(" .,", ending[last-1:last])
	}
	if strings.HasSuffix(ending, "```") || ending[last] == '>' && strings.Contains(strings.ToLower(ending), "answer") {
		return false
	}
	return !strings.Contains("!)%", ending[last:])
}

// lastRows returns where the rows start that end the text. After rows of a
// whole board, an empty line starts anew.
func (s *search) lastRows(part span) (start int) {
	start = part.to
	for to := part.to; to >= part.from; {
		from := part.from + strings.LastIndexByte(s.text[part.from:to], '\n') + 1
		text := s.look(span{from, to})
		role, l := s.roleOf(text)
		isLabel := to == part.to && l.words == 1 && l.cells < fewestCells // as in "Row 5:"
		switch {
		case role == prose && !isLabel, to == part.to && isSum(text), strings.TrimSpace(text) == "", strings.Contains(text, "```"):
			return start
		case to == part.to && role == rows && l.words > 1 && l.runs.to < len(text) && !strings.ContainsAny(text, `"{`):
			return start // a sentence goes on after the cells
		case role == leadIn || l.wordsBefore > 1:
			return from + l.runs.from
		case role == rows:
			start = from
		}
		to = from - 1
	}
	return start
}

// isSum reports whether a line adds up a unit, as in "1+2+3+4 = 10".
func isSum(line string) bool {
	terms, total, _ := strings.Cut(line, "=")
	return strings.Count(terms, "+") > cells.MaxTypos && countDigits(total) > 0
}

// announcesAnswer reports whether the last words of a text are such as "Final
// answer:", with nothing after them but the first cells of a board.
func (s *search) announcesAnswer(part span) bool {
	text := s.look(span{max(part.from, part.to-cells.MaxCells), part.to})
	end := len(text)
	for end > 0 && classes[text[end-1]] != letter {
		end--
	}
	lead := text[max(0, end-longestLead):end]
	words, after := wordsIn(lead[strings.LastIndexAny(lead, ".\n")+1:]), trimLeft(text[end:], emphasis)
	after, announced := strings.CutPrefix(after, ":")
	if len(words) > 0 && words[len(words)-1] == "is" {
		words, announced = words[:len(words)-1], true
	}
	if !announced || len(words) == 0 || !isOneOf(words[len(words)-1], "answer", "solution", "grid", "board") || speaksOfChecking(words) {
		return false
	}
	// A short number on the same line is a figure, as in "Confidence in the answer: 95".
	sameLine, _, _ := strings.Cut(after, "\n")
	count := s.measure(sameLine).filled
	return count == 0 || count >= fewestCells || len(words) <= 2 || strings.Contains(sameLine, "[")
}

func speaksOfChecking(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "check") || strings.HasPrefix(word, "verif") || strings.HasPrefix(word, "confirm")
	})
}

// quotes reports whether each line quotes the puzzle, a row, a column or a box
// of a grid, or the digits in order; and whether they are a few whole ones.
func (s *search) quotes(text string, grid sudoku.Grid) (quoted, few bool) {
	columns, boxes := unitsOf(grid)
	var spelt strings.Builder
	for _, digit := range slices.Concat(grid.AppendDigits(nil), columns, boxes, s.puzzle.Grid.AppendDigits(nil), inOrder(s.size)) {
		spelt.WriteString(s.puzzle.Symbol(int(digit)))
	}
	known, count, whole := digitsOf(spelt.String()), 0, true
	for line := range strings.Lines(text) {
		if l := s.measure(line); l.filled > 0 && (l.words == 0 || l.cells >= fewestCells) {
			if !strings.Contains(known, digitsOf(line)) {
				return false, false
			}
			count, whole = count+1, whole && l.filled >= s.size && l.filled <= 2*s.size
		}
	}
	return true, whole && 2*count <= s.size
}
