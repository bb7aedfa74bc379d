package plan

import (
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
)

// evidence counts what a column holds in a sample of rows.
type evidence struct {
	values, filled int
	long           int // too long for a count

	whole, damaged int // boards that are all of their value
	quoted         int // boards within other text
	sure           int // of all three: by their arithmetic
	maps           int // of the whole ones: maps of regions

	full, nearlyFull int
	size             int // of the whole boards, or else the one that the others come near

	fromZero    int // boards that count from 0
	notFromZero bool

	withBoards bool // it stands in a row that has one
}

func (e *evidence) boards() int { return e.whole + e.quoted + e.damaged }

func (e *evidence) isMostlyFull() bool { return 2*e.full > e.boards() }

// observe adds a value to a column's evidence, and reports whether it has a board.
func (c *choice) observe(f *find.Finder, v *row.Value) bool {
	if c.values++; v.IsEmpty() {
		return false
	}
	if c.filled++; len(v.Text) > cells.ClassicSize || len(v.Items) > cells.MaxTypos || v.Kind == row.Cells {
		c.long++
	}
	if c.IsNeverBoard() || c.rules == rules.Regions {
		return false
	}
	b := f.Board(v)
	if c.rules != rules.None && (!f.IsSure(b) || b.Embedded) {
		return false
	}
	if !b.Present() || cells.IsMask(b) && !c.Certain && (c.path != "" || c.values > 1) {
		return false
	}
	c.count(b)
	if f.IsSure(b) {
		c.sure++
	}
	return true
}

func (e *evidence) count(b *cells.RawBoard) {
	size := cells.Side(len(b.Signs))
	switch {
	case b.Size == 0:
		if e.damaged++; e.whole+e.quoted > 0 {
			size = 0
		} else if b.Certain || len(b.Signs) > cells.HalfBoard && len(b.Signs) < cells.ClassicCells {
			size = cells.ClassicSize
		}
	case b.Embedded:
		e.quoted++
	default:
		if e.whole++; cells.IsRegionMap(b) {
			e.maps++
		}
	}
	if b.Size != 0 && e.whole+e.quoted == 1 {
		e.size = 0
	}
	e.size = max(e.size, size)
	if isFull := len(b.Signs) > 0 && (b.Blanks() == 0 || isFullFromZero(b)); isFull || b.IsNearlyFull() {
		if e.nearlyFull++; isFull {
			e.full++
		}
	}
	if b.Size != 0 {
		speaksFor, against := cells.CountsFromZero(b)
		if e.notFromZero = e.notFromZero || against; speaksFor {
			e.fromZero++
		}
	}
}

// isFullFromZero reports whether a board has each of 0 to 8 nine times.
func isFullFromZero(b *cells.RawBoard) bool {
	var counts [256]int
	for _, sign := range b.Signs {
		counts[sign]++
	}
	isUneven := func(n int) bool { return n != b.Size }
	return b.Size != 0 && b.Size <= cells.ClassicSize && !slices.ContainsFunc(counts['0':'0'+b.Size], isUneven)
}

// mayShowMore reports whether a row has a board, or a response, where the plan has none.
func (p *Plan) mayShowMore(finder *find.Finder, e *entry) bool {
	for _, f := range e.fields {
		c := p.choiceOf(f.column)
		if c.role != context && c.role != id || f.value.IsEmpty() {
			continue
		}
		if c.values == 0 && (c.Rank == names.Flagged || c.Sense == names.ID && p.id == nil) || p.showsMore(finder, e, c, f.value) {
			return true
		}
	}
	return false
}

func (p *Plan) showsMore(finder *find.Finder, e *entry, c *choice, v *row.Value) bool {
	chief, isNoBoard := p.chief(), p.testOfContext(c)
	switch {
	case v.IsScalar() && (len(v.Text) <= p.longestContext(c) || isNoBoard != nil && isNoBoard(v.Text)):
		return false
	case c.Certain && c.long == 0 && (c.Sense == names.Answer || c.Sense == names.Response):
		return true
	}
	trial := choice{column: c.column}
	if !trial.observe(finder, v) {
		return false
	}
	if chief == nil || e.in(chief) == nil {
		return trial.sure > 0 || c.boards() == 0
	}
	return c.boards() == 0 || trial.sure > 0 && trial.size >= chief.size && c.sure == 0
}

// testOfContext returns a test that a longer text shows nothing new in a column either, or nil.
func (p *Plan) testOfContext(c *choice) func([]byte) bool {
	switch chief := p.chief(); {
	case chief == nil, c.Sense != names.Unknown && c.Sense != names.ID && c.Sense != names.Numbers:
		return nil
	case chief.size < cells.ClassicSize:
		return isNoBoardOfAnySize
	}
	return cells.IsRemark
}

func isNoBoardOfAnySize(written []byte) bool {
	if len(written) >= cells.MostOfBoard {
		return cells.IsRemark(written)
	}
	return cells.IsNoSmallBoard(written) || cells.IsProse(written)
}

// longestContext returns how long a text can be that shows nothing new in a column.
func (p *Plan) longestContext(c *choice) int {
	switch chief := p.chief(); {
	case c.Certain && c.Sense == names.Answer:
		return cells.ClassicSize
	case c.Certain && c.Sense == names.Response:
		return 0
	case chief == nil || c.IsBoard() || chief.size < cells.ClassicSize:
		return cells.ShortestBoard - 1
	}
	return cells.MostOfBoard - 1
}
