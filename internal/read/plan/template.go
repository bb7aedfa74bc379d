package plan

import (
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
)

// latest is what the last row gave.
type latest struct {
	entry  *entry
	record Record // as it was before others got it
	plan   *Plan

	rows, skips, rowsRecords int // so far

	identity   *Plan // stands for a plan under some declared rules
	identified *Plan
	declared   *rules.Declared
}

// A RowTemplate says which fields of a row may vary, so that the fast path can skip
// role detection for the rows that are like it.
type RowTemplate struct {
	Pattern any // equal for rows that are read alike
	Record  *Record

	// Free is the row's other values, with the longest text that each may have.
	Free []FreeValue

	// Label is the id or the title. IsID and IsTitle say which.
	Label         *row.Value
	IsID, IsTitle bool

	// MayJoin says that after a row with another title, a row like it could be that one's answer.
	MayJoin bool

	// Puzzle and Answer count among the row's items, or are -1.
	Puzzle, Answer int
}

// A FreeValue is a value that has no part in the verdict.
type FreeValue struct {
	*row.Value
	Longest int
	Allows  func([]byte) bool // if set, says which longer texts will do

	// IsID says that it may not be a text that names.MayNameAnswer, since the row could then be a solution.
	IsID bool

	// Only, if not nil, lists all the texts that will do.
	Only []string
}

// A Count is how far a Planner has come.
type Count struct{ Rows, Records, Skips int }

// Count returns how many rows, records and skipped lines there have been.
func (p *Planner) Count() Count { return Count{p.rows, p.index, p.skips} }

// IsSteady reports whether one row has come since a count and has given one record,
// as any number like it would. It returns what is equal for rows that are read alike.
func (p *Planner) IsSteady(since Count) (pattern any, ok bool) {
	e := p.entry
	if p.rows != since.Rows+1 || p.index != since.Records+1 || e == nil || p.record.Index != p.index {
		return nil, false
	}
	plan := e.set.plan
	switch {
	case p.err != nil, len(p.waiting) > 0, p.hasPairs, p.inSolutions, e.IsRest, e.alphabet() != "":
		return nil, false
	case len(plan.puzzles) != 1, len(plan.further) > 0, len(plan.chief().answers) > 1:
		return nil, false
	case p.opts.Strict && e.set.missingAnswers > 0 && len(plan.chief().answers) > 0:
		return nil, false
	}
	if p.identified != plan || !p.declared.Equal(e.Declared) {
		p.identity, p.identified, p.declared = new(Plan), plan, e.Declared
	}
	return p.identity, true
}

// Declares reports whether the last row has a field about rules, so that its
// template may differ from the one before.
func (p *Planner) Declares() bool {
	return slices.ContainsFunc(p.entry.fields, func(f field) bool { return f.rules.Field != rules.None })
}

// Template describes the last row, which IsSteady. It returns nil unless its boards
// are in the usual symbols.
func (p *Planner) Template() *RowTemplate {
	e, r := p.entry, &p.record
	plan := e.set.plan
	if r.Err != nil || r.Undecided != "" || r.Struck != nil || len(r.MoreAnswers) > 0 {
		return nil
	}
	if !r.Puzzle.HasUsualSymbols() || r.HasAnswer && !r.Answer.HasUsualSymbols() {
		return nil
	}
	t := &RowTemplate{Pattern: p.identity, Record: new(*r), Puzzle: -1, Answer: -1}
	for _, f := range e.fields {
		if !t.add(plan, e, plan.choiceOf(f.column), f.value) {
			return nil
		}
	}
	if label := &e.Label; label.Kind != row.Null {
		if t.Free = append(t.Free, FreeValue{Value: label, Longest: cells.MaxRow}); t.Label == nil {
			t.Label, t.IsID, t.IsTitle = label, r.ID != "", true
		}
		title := names.TitleOf(r.Label)
		if isBare(e) && title.Sense == names.Answer && p.open != nil {
			return nil
		}
		t.MayJoin = isBare(e) && (title.Sense == names.Answer || title.Sense == names.Unknown && e.Format == format.Line && isWord(title))
	}
	for i := range e.Company {
		t.Free = append(t.Free, FreeValue{Value: &e.Company[i], Longest: cells.MaxValue})
	}
	return t
}

// add places a field, and reports false if rows like it need a look of their own.
func (t *RowTemplate) add(plan *Plan, e *entry, c *choice, v *row.Value) bool {
	at := slices.IndexFunc(e.Items, func(item row.Value) bool { return item.At == v.At })
	switch longest := plan.longestContext(c); {
	case c.role == puzzle:
		t.Puzzle = at
		return !plan.Board(v).Embedded && e.in(c) == v
	case c.role == answer:
		t.Answer = at
		return !plan.Board(v).Embedded && e.in(c) == v
	case c.role == regions:
		return false
	case c.rules.Field != rules.None:
		if alike := c.rules.TextsLike(v, longest); len(alike) > 1 {
			t.Free = append(t.Free, FreeValue{Value: v, Longest: longest, Only: alike})
		}
		return v.IsScalar() || !e.Pinned // a page cannot compare lists
	case c.role == ignored || c.IsNeverBoard():
		t.Free = append(t.Free, FreeValue{Value: v, Longest: cells.MaxValue})
	case !slices.Contains(chat.RoleKeys, strings.ToLower(c.name)):
		t.Free = append(t.Free, FreeValue{Value: v, Longest: longest, Allows: plan.testOfContext(c)})
		if len(v.Items) < cells.ClassicSize && !c.IsBoard() && longest >= cells.HalfBoard {
			for i := range v.Items { // as tags, which together are too short for a board
				t.Free = append(t.Free, FreeValue{Value: &v.Items[i], Longest: longest / len(v.Items)})
			}
		}
	}
	if c.role == id {
		if t.Label, t.IsID = v, true; !t.Record.HasAnswer && len(t.Free) > 0 {
			t.Free[len(t.Free)-1].IsID = true
			return names.TitleOf(v.String()).Sense != names.Answer
		}
	}
	return true
}

// Pass counts records that were like the last one and were read elsewhere.
func (p *Planner) Pass(records int) {
	p.closePair()
	p.index, p.loneBoards = p.index+records, p.loneBoards+records
	if e := p.entry; p.opts.Strict && len(e.set.plan.chief().answers) == 0 {
		e.set.missingAnswers += records
	}
}
