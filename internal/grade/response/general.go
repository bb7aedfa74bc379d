package response

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"

	"example.com/sudoku"
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/cells"
	input "example.com/sudoku/internal/read/text"
)

const (
	// readingBudget is how much of one text the general reader is given. It is
	// a hundred times slower than the search, and this is some hundred grids.
	readingBudget = 2 * cells.MaxValue

	// margin is how much text beside a passage's cells may be their header or their key.
	margin = 256
)

// A record is what the general reader found at one place.
type record struct {
	board cells.Board
	line  int
	err   error
}

// readRecords is the one call of the general reader. It returns a puzzle and
// its answer as two records, and whether the text could be read to its end.
func readRecords(text string, shape sudoku.Shape, symbols string) (records []record, whole bool) {
	r := read.New(strings.NewReader(text), "", read.Options{Shape: shape, Symbols: symbols})
	for {
		event, err := r.Read()
		switch found := event.Record; {
		case err != nil:
			return records, errors.Is(err, io.EOF) || errors.Is(err, input.ErrNoBoard)
		case found == nil:
		case found.Err != nil:
			records = append(records, record{line: found.Start.Line, err: errors.New(found.Err.Message)})
		default:
			records = append(records, record{board: found.Puzzle})
			if found.HasAnswer {
				records = append(records, record{board: found.Answer})
			}
			for _, more := range found.MoreAnswers {
				records = append(records, record{board: more})
			}
		}
	}
}

// readGenerally returns the boards and damaged boards of a passage, in order.
func (s *search) readGenerally(p passage) []find {
	window := p.lines
	if p.cells.from-window.from > margin || window.to-p.cells.to > margin {
		window = p.cells
	}
	if !s.affords(window) {
		return nil
	}
	text := s.look(window)
	if window != p.lines && strings.Contains(text, `\n`) {
		text = strings.ReplaceAll(text, `"`, " ") // it is part of a string
	}
	// The line before keeps the text's first bytes from naming a kind of file.
	text = "\n" + withoutMarkup(text, s.size)
	records, whole := readRecords(text, s.shape, s.symbols)
	if isMember := strings.Contains(text, `"_":`); !whole || records == nil && isMember {
		// Faulty JSON, or a part of some, still shows its board.
		records, _ = readRecords(strings.NewReplacer(`\n`, "\n", `"`, " ").Replace(jsonSyntax().ReplaceAllString(text, " ")), s.shape, s.symbols)
	}
	lines, finds := strings.Split(text, "\n"), make([]find, len(records))
	for i := range records {
		r := &records[i]
		finds[i] = find{span: p.cells, grid: r.board.Grid, board: &r.board, err: r.err, shared: i > 0, followed: i+1 < len(records)}
		if r.err != nil {
			finds[i].bulk = s.bulkOf(lines[min(r.line, len(lines))-1:])
		}
	}
	return finds
}

// affords charges the budget for a window. Even a small one has its price.
func (s *search) affords(window span) bool {
	s.unread += max(margin, window.to-window.from)
	return s.unread <= readingBudget
}

var jsonSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\[\]{}]|"_?":|,\s*[\]}]`) })

// bulkOf counts the cells of a damaged board that starts on the first line, as
// far as it takes to tell it from a few rows.
func (s *search) bulkOf(lines []string) (bulk int) {
	const longestGrid = 4 * cells.MaxSize
	for i, text := range lines[:min(len(lines), longestGrid)] {
		text = text[:min(len(text), cells.MaxCells)]
		l := s.measure(text)
		if i > 0 && (l.words > 0 || strings.Contains(text, "`")) || bulk > cells.MaxCells/2 {
			break
		}
		if l.filled > 0 {
			bulk += l.cells
		}
	}
	return bulk
}
