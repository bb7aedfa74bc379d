package logs

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// A content is what a value holds. The later, the more like a response.
type content uint8

const (
	empty content = iota
	number
	label    // a word or two
	echo     // the puzzle again, or a prompt for it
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

// likeliestPuzzle returns the field that is likeliest to be a record's puzzle. It may be empty.
func (r *record) likeliestPuzzle() (best field) {
	bestRank := 0
	for _, f := range r.fields {
		rank := r.rankAsPuzzle(f)
		if rank == 0 {
			continue
		} else if bestRank == 0 {
			best, bestRank = f, rank
		}
		// A board with more cells filled is an attempt at the other.
		switch a, b := r.Board(best.value), r.Board(f.value); {
		case f.kind == unknown && cells.Extends(b, a) && !cells.Same(a, b):
		case rank > bestRank, rank == bestRank && f.meaning.Rank < best.meaning.Rank && f.meaning.IsBoard(),
			best.kind == unknown && cells.Extends(a, b) && !cells.Same(a, b):
			best, bestRank = f, rank
		}
	}
	return best
}

func (r *record) rankAsPuzzle(f field) int {
	isNamed := f.kind == question
	switch {
	case f.meaning.Rank == names.Flagged:
		return 1
	case r.set.puzzleFlag.given != "", f.inList, f.rules.Field != rules.None, !isNamed && (f.kind != unknown || r.mode == Responses):
		return 0
	}
	switch b := r.Board(f.value); {
	case b.Present() && f.meaning.Certain, isNamed && b.IsPuzzle() && !b.Embedded:
		return 6
	case b.IsPuzzle() && !b.Embedded && r.Finder.IsSure(b):
		return 5
	case isNamed && b.Present() && (b.Err != nil || b.IsPuzzle()):
		return 4
	case b.IsPuzzle() && r.Finder.IsSure(b):
		return 3
	case isNamed && f.meaning.Certain:
		return 2
	case isNamed && r.mode == Whole:
		return 1
	}
	return 0
}

// observe adds a record to the evidence of its columns, and reports whether that changed.
func (r *record) observe() (changed bool) {
	s := r.set
	for _, f := range r.fields {
		isSettled := f.content == proseWithBoard || f.kind >= inside && f.content == bareBoard
		isMoot := f.isBeside || f.kind < key || f.column == r.puzzle.column || f.kind < loose && s.isNamed() ||
			s.responseFlag.path != "" && !f.isFlagged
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
	case v.Kind != row.Text || !text.Letters.HoldsAny(said) && text.Printable(said) == len(said):
		return number
	case bytes.ContainsAny(said[len(said)-1:], ".!?"), len(said) > cells.ClassicCells && bytes.ContainsAny(said, " \n"):
		return sentence
	default:
		return label
	}
	switch {
	case !c.isResponse && c.harness == nil && r.endsWithPuzzle(v), c.kind == question && (b.Embedded || !b.IsNearlyFull()):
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

func (s *set) where(test func(*column) bool) (found []*column) {
	for _, c := range s.columns {
		if c.isSeen && c.isFlagged == (s.responseFlag.given != "") && test(c) {
			found = append(found, c)
		}
	}
	return found
}

// candidates returns the columns that could each be the response. This is the strict rule.
func (s *set) candidates() []*column {
	if found := s.where(func(c *column) bool {
		return c.kind == named && c.content >= sentence || c.kind == inside && c.content >= bareBoard
	}); found != nil {
		return append(found, s.where(func(c *column) bool { return c.kind == loose && c.content == proseWithBoard })...)
	}
	open := s.where(func(c *column) bool { return c.kind == loose && c.content >= sentence })
	isOutput := slices.ContainsFunc(open, func(c *column) bool { return c.content >= bareBoard && c.hasMistake })
	if !isOutput {
		open = append(open, s.where(func(c *column) bool { return (c.kind == unknown || c.kind == question) && c.content >= bareBoard })...)
		// Beside prose, bare solutions under an unknown name are its key.
		if slices.ContainsFunc(open, func(c *column) bool { return c.content == proseWithBoard }) {
			open = slices.DeleteFunc(open, func(c *column) bool { return c.kind < answer && c.isLikeKey() })
		}
	}
	// Where requests have failed, the place of their responses shows that the rest are keys.
	places := s.where(func(c *column) bool { return c.kind >= inside || c.kind == loose && c.content == empty })
	if open == nil && (places != nil || s.hasFailures) {
		if i := slices.IndexFunc(places, func(c *column) bool { return c.harness != nil }); i >= 0 {
			return places[i : i+1]
		}
		slices.SortStableFunc(places, func(a, b *column) int { return cmp.Or(int(b.kind)-int(a.kind), int(b.content)-int(a.content)) })
		return places[:min(1, len(places))]
	}
	if !isOutput {
		open = append(open, s.where(func(c *column) bool {
			return c.kind == answer && c.content >= sentence && (open == nil || !c.isLikeKey())
		})...)
	}
	keys := s.where(func(c *column) bool {
		return c.kind == key && c.content >= bareBoard || c.kind == answer && c.isLikeKey()
	})
	if open == nil && s.mode == Responses && s.puzzle == nil {
		open = keys
	}
	if len(open) != 1 || isOutput || open[0].kind != answer && (open[0].content != bareBoard || keys != nil && !slices.Contains(keys, open[0])) {
		return open
	}
	// It may be the key, so nothing else may be the response.
	return slices.Concat(open, places, s.where(func(c *column) bool {
		return c.kind == unknown && (c.content == sentence || c.content == echo || c.content == empty) || c.kind == loose && c.content == label
	}))
}

// chooseResponses returns the candidates that are no copies. They are rivals, unless
// they take turns.
func (s *set) chooseResponses() (columns []*column, areRivals bool) {
	columns, s.copies = s.candidates(), nil
	slices.SortStableFunc(columns, func(a, b *column) int { return int(b.kind) - int(a.kind) })
	if len(columns) > mostCandidates {
		return columns[:mostCandidates], true
	}
	for i, part := range slices.Backward(columns) {
		holder := slices.IndexFunc(columns, func(whole *column) bool {
			mayHold := whole != part && part.content >= sentence && (whole.content == proseWithBoard || whole.kind >= inside)
			return mayHold && isCopy(s.sample, part, whole) && (whole.inList || !part.inList || !isCopy(s.sample, whole, part))
		})
		if holder < 0 {
			continue
		}
		if part.kind > columns[holder].kind {
			s.copies = append(s.copies, part)
		}
		columns = slices.Delete(columns, i, i+1)
	}
	takeTurns := !slices.ContainsFunc(columns, func(c *column) bool { return c.kind < loose || c.content < sentence })
	for _, r := range s.sample {
		takeTurns = takeTurns && len(slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return !isFilled(r.samplesIn(c)) })) < 2
	}
	return columns, len(columns) > 1 && !takeTurns
}

// mostCandidates bounds the pairs of columns that are compared.
const mostCandidates = 16

func isFilled(samples []*row.Value) bool {
	return slices.ContainsFunc(samples, func(v *row.Value) bool { return !v.IsEmpty() })
}

// isCopy reports whether all that one column says stands within another's texts, as
// an extracted answer and a best sample do.
func isCopy(records []*record, part, whole *column) bool {
	for _, r := range records {
		texts := r.samplesIn(whole)
		for _, v := range r.samplesIn(part) {
			isRemark := part.content >= bareBoard && v.IsScalar() && text.Digits.Count(v.Text) < cells.SmallCells // such as "[invalid]"
			if !isRemark && !v.IsEmpty() && !slices.ContainsFunc(texts, func(t *row.Value) bool { return quotes(t, v) }) {
				return false
			}
		}
	}
	return true
}

// quotes reports whether a text has the letters and digits of another, which extracting an answer keeps.
func quotes(whole, part *row.Value) bool {
	squeeze := func(char rune) rune {
		if char < 0x80 && !text.Digits[char] && !text.Letters[char] {
			return -1
		}
		return char
	}
	return part.IsScalar() && bytes.Contains(whole.Text, part.Text) ||
		strings.Contains(strings.Map(squeeze, Text(whole)), strings.Map(squeeze, Text(part)))
}

// chooseID returns the column that names the records, or nil.
func (s *set) chooseID(r *record) (best *column) {
	order := func(c *column) []int {
		if c.name == "custom_id" { // what a batch is joined on; other ids are the service's own
			return nil
		}
		return []int{len(c.path) - len(c.name), c.meaning.Rank}
	}
	for _, f := range r.fields {
		isID := f.kind == id && !f.inList && (f.meaning.Certain || !r.Board(f.value).Present())
		if isID && (best == nil || slices.Compare(order(f.column), order(best)) < 0) {
			best = f.column
		}
	}
	// A table's first column, if it has no name, is an index.
	if best == nil && r.Header != nil && len(r.fields) > 1 && r.fields[0].name == "1" && !r.Board(r.fields[0].value).Present() {
		return r.fields[0].column
	}
	return best
}
