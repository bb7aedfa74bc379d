package logs

import (
	"bytes"
	"slices"

	"example.com/sudoku"
	"example.com/sudoku/internal/grade/response"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A content is what a value holds. The later, the more like a response.
type content uint8

const (
	empty content = iota
	number
	label    // a word or two
	echo     // the puzzle again, a prompt for it, or cells that are no board of its size
	sentence // with no board
	bareBoard
	proseWithBoard
)

// evidence is what a column has held so far.
type evidence struct {
	isSeen bool
	content
	hasMistake bool // some value was no bare solution, as each of a key's is
}

func (c *column) isLikeKey() bool { return c.content == bareBoard && !c.hasMistake }

// isOutput reports whether a model may have written a column. Under a name that says
// so it need not have said much.
func (c *column) isOutput() bool {
	return c.content >= sentence || c.content != number && (c.harness != nil || c.isResponse)
}

// observe adds a record to the evidence of its columns, and reports whether that changed.
func (r *record) observe() (changed bool) {
	s := r.set
	isAnswered := s.isNamed() && isFilled(r.samplesIn(s.responses[0]))
	for _, f := range r.fields {
		isSettled := f.content == proseWithBoard || f.kind >= inside && f.content == bareBoard
		isMoot := f.isBeside || f.kind == id || f.kind == aside && f.meaning.Sense != names.Thinking || f.column == r.puzzle.column ||
			f.kind < loose && isAnswered || s.responseFlag.path != "" && !f.isFlagged
		if isSettled || isMoot {
			continue
		}
		before := f.evidence
		f.isSeen = true
		for _, v := range r.appendSamples(nil, f.value) {
			content := r.contentOf(f.column, v)
			f.content, f.hasMistake = max(f.content, content), f.hasMistake || content != bareBoard || !r.isSolution(r.Board(v))
		}
		changed = changed || f.evidence != before
	}
	return changed
}

func (r *record) contentOf(c *column, v *row.Value) content {
	switch {
	case v.IsEmpty():
		return empty
	case len(v.Text) > cells.MaxValue:
		return proseWithBoard
	}
	b, puzzle := r.Board(v), r.puzzleBoard()
	// Where no name speaks for a board, it must be one of the puzzle's size.
	isOther := puzzle.Size != 0 && (cells.Distance(len(b.Signs), len(puzzle.Signs)) > puzzle.Size || !r.MostlyFit(b.Signs, puzzle.Size))
	switch said := bytes.TrimSpace(v.Text); {
	case b.Present() && !cells.IsMask(b) && (c.kind > unknown || !isOther && (puzzle.Size != 0 || r.StandsAlone(b))):
	case b.Present() && !cells.IsMask(b) && 2*len(b.Signs) > len(puzzle.Signs) && puzzle.Size != 0, len(v.Items) >= cells.SmallSize:
		return echo
	case v.Kind != row.Text || !text.Letters.HoldsAny(said) && text.Printable(said) == len(said):
		return number
	case bytes.ContainsAny(said[len(said)-1:], ".!?"), len(said) > cells.ClassicCells && bytes.ContainsAny(said, " \n"):
		return sentence
	default:
		return label
	}
	switch {
	case !c.isResponse && c.harness == nil && r.endsWithPuzzle(v), c.kind == question && !b.Embedded && !b.IsNearlyFull():
		return echo
	case b.Embedded:
		return proseWithBoard
	}
	return bareBoard
}

// endsWithPuzzle reports whether a value is the record's puzzle, or a prompt for it.
func (r *record) endsWithPuzzle(v *row.Value) bool {
	last := r.Board(v)
	if last.Embedded {
		for _, found := range r.All(v) {
			if found.Board.Size != 0 {
				last = found.Board
			}
		}
	}
	return cells.Same(last, r.puzzleBoard())
}

func (r *record) isSolution(b *cells.RawBoard) bool {
	puzzle := r.puzzleBoard()
	return b.Size != 0 && b.Blanks() == 0 && (puzzle.Size == 0 || cells.Extends(b, puzzle)) && r.IsValid(b)
}

// answerIn returns the final answer of a sample, or the zero Grid.
func (r *record) answerIn(v *row.Value) (answer sudoku.Grid) {
	if puzzle, err := r.Decode(r.puzzleBoard(), ""); r.puzzleBoard().Size != 0 && err == nil {
		answer, _ = response.FinalAnswer(Text(v), &puzzle, response.Auto)
	}
	return answer
}

// isAlwaysRight reports whether each sample of a column, in prose or not, is a solution.
func (s *set) isAlwaysRight(c *column) bool {
	return !slices.ContainsFunc(s.sample, func(r *record) bool {
		return slices.ContainsFunc(r.samplesIn(c), func(v *row.Value) bool { return !r.answerIn(v).Solved() })
	})
}
