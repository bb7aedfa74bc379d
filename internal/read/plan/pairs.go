package plan

import (
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// pairing makes one record of a bare board and the next, if their titles say that
// one is the other's solution. So a bare board stays open until the next row comes.
type pairing struct {
	open      *Record
	openTitle names.Title
	passed    int // skipped lines since

	hasLoneBoard bool // before the open one, since the last pair
	hasPairs     bool
	answersFirst bool

	inSolutions bool // a heading has said that those follow
}

func isBare(e *entry) bool { return e.Kind != row.Object && e.Set == "" && len(e.fields) == 1 }

// titleOf returns what a row's label says, if that could matter.
func (p *Planner) titleOf(e *entry, r *Record) names.Title {
	if label := []byte(r.Label); !text.Letters.HoldsAny(label) || !isBare(e) && !names.MayNameAnswer(label) {
		return names.Title{}
	}
	title := names.TitleOf(r.Label)
	if e.InCode && title.Sense == names.Answer && !p.isAnswerInCode(r) {
		title.Sense = names.Unknown
	}
	return title
}

// isAnswerInCode reports whether a variable holds the answer to some puzzle. Tests have
// many an "expected" and a "solved" that stand for themselves.
func (p *Planner) isAnswerInCode(r *Record) bool {
	if r.raw.Blanks() > 0 {
		return false
	}
	followsOnlyPuzzle := p.open != nil && p.openTitle.Only && !p.hasLoneBoard && r.Start.Line-p.open.Start.Line <= cells.MaxSize
	return names.NamesSolutions(r.Label) || p.mostlySolvesOpen(r.raw) || followsOnlyPuzzle && names.NamesSudoku(r.Label)
}

func (p *Planner) mostlySolvesOpen(b *cells.RawBoard) bool {
	return p.open != nil && p.open.raw != nil && cells.Mostly(cells.Kept(p.open.raw, b))
}

// noteHeading follows the sections of a book.
func (p *Planner) noteHeading(line []byte) {
	if len(line) < cells.MaxRow && !text.Digits.HoldsAny(line) {
		if title := names.TitleOf(string(line)); title.Only && title.Plural {
			p.inSolutions = title.Sense == names.Answer
		}
	}
}

// isSolution reports whether a board is named as the solution of one elsewhere.
func (p *Planner) isSolution(e *entry, c *choice, title names.Title, b *cells.RawBoard) bool {
	if !b.IsNearlyFull() {
		p.inSolutions = p.inSolutions && b.Size == 0
		return title.Sense == names.Answer && title.Only
	}
	isNamed := func(m names.Meaning, name string) bool {
		return m.Sense == names.Answer && (!e.InCode || names.NamesSolutions(name))
	}
	return p.inSolutions || title.Sense == names.Answer || isNamed(c.Meaning, c.path) || isNamed(e.set.root.own, e.Set)
}

// joinPair adds a board to the open record, if it belongs there.
func (p *Planner) joinPair(e *entry, title names.Title, r *Record) bool {
	owner := p.open
	if owner == nil || !isBare(e) || !title.AgreesWith(p.openTitle) {
		return false
	}
	puzzle, solution := owner.raw, r.raw
	answersFirst := p.openTitle.Sense == names.Answer
	switch {
	case answersFirst && title.Sense == names.Puzzle:
		puzzle, solution = solution, puzzle
		owner.raw, owner.IsSolution = puzzle, false
		owner.Puzzle, owner.Err = p.Decode(puzzle, e.alphabet())
	case answersFirst || p.answersFirst || !p.isAnswer(e, title, solution):
		return false
	}
	if owner.Extent.To = e.Extent.To; owner.Extent.From == 0 || owner.Extent.To == 0 {
		owner.Extent = text.Span{}
	}
	if owner.Err == nil && p.opts.WantsAnswers() {
		if p.addAnswer(owner, solution, e.alphabet()); owner.Err != nil {
			owner.Puzzle, owner.Raw = cells.Board{}, e.Raw
		}
	}
	p.pairing, p.joined, *p.lastRecord() = pairing{hasPairs: true, answersFirst: answersFirst}, e, *owner
	return true
}

// isAnswer reports whether a board is the answer of the open one. Under two unfamiliar
// names, as "Q" and "A" are, a full grid is the answer of a partly filled one.
func (p *Planner) isAnswer(e *entry, title names.Title, b *cells.RawBoard) bool {
	switch {
	case title.Sense == names.Answer:
		// After several puzzles it may as well be the first of their solutions.
		isOwn := !p.hasLoneBoard || title.Number != "" && p.openTitle.Number != "" || !title.Plural && p.mostlySolvesOpen(b)
		return (title.Only || b.IsNearlyFull()) && isOwn
	case title.Sense != names.Unknown || e.Format != format.Line || p.open.Format != format.Line || p.open.raw.IsNearlyFull():
		return false
	}
	return b.IsNearlyFull() && isWord(title) && isWord(p.openTitle) && title.Stem != p.openTitle.Stem && title.Number == p.openTitle.Number
}

// isWord reports whether a title is one word, and no hash.
func isWord(t names.Title) bool {
	word := strings.TrimSpace(t.Stem)
	return !strings.Contains(word, " ") && (len(word) == 1 && t.Number == "" || strings.Trim(word, "abcdef") != "")
}

// openPair keeps the record of a bare board open, unless it is a solution with no puzzle to come.
func (p *Planner) openPair(e *entry, title names.Title, r *Record) {
	leads := r.Index == 1 && title.Only && !title.Plural || p.answersFirst
	if isBare(e) && (title.Sense != names.Answer || leads) {
		p.open, p.openTitle, p.passed = r, title, 0
	}
}

// passLine ends the wait once too much text has come between.
func (p *Planner) passLine() {
	if p.passed++; p.passed > sampleSize {
		p.closePair()
	}
}

// closePair gives the open record as it is.
func (p *Planner) closePair() {
	r := p.open
	if r == nil {
		return
	}
	if p.open, p.hasLoneBoard = nil, true; p.hasPairs && p.opts.Strict && r.Err == nil {
		r.Err, r.Puzzle = text.Malformed(r.Start, "answer is missing"), cells.Board{}
	}
}

// AwaitsSolution reports whether the record that is held back is likely to get one.
func (p *Planner) AwaitsSolution() bool { return p.open != nil && p.openTitle.Stem != "" }
