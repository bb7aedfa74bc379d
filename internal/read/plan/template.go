package plan

import (
	"slices"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// latest is what the last row gave.
type latest struct {
	entry   *entry
	joined  *entry   // a later row that gave its record an answer
	records []Record // as they were before others got them
	plan    *Plan
	skipped []*row.Skipped // the last few

	rows, skips int // so far

	pattern *pattern
}

// A pattern is what rows have in common that are read alike.
type pattern struct {
	plan     *Plan
	declared *rules.Declared
	inPairs  bool
}

// lastRecord returns the last that a row has given, or a zero one.
func (l *latest) lastRecord() *Record {
	if len(l.records) == 0 {
		return new(Record)
	}
	return &l.records[len(l.records)-1]
}

// A RowTemplate says what may vary in a row, so that the fast path can skip role
// detection for the rows that are like it.
type RowTemplate struct {
	Pattern any // equal for rows that are read alike
	Records []Record

	// Copies are boards that gave no record, since they repeat one that did.
	Copies []cells.Board

	// Regions is the map of the row's one record, if it has its own.
	Regions *cells.RawBoard

	// Free is the row's other values.
	Free []FreeValue

	// Label is the id or the title. IsID and IsTitle say which.
	Label         *row.Value
	IsID, IsTitle bool

	// MayJoin says that after a row with another title, a row like it could be that one's answer.
	MayJoin bool

	// ByContent says that its boards were known by their cells as well as by their places.
	ByContent bool

	// Puzzle and Answer count among the row's items, or are -1. Puzzle is -1 too if there is more to the row.
	Puzzle, Answer int
}

// A Count is how far a Planner has come.
type Count struct{ Rows, Records, Skips int }

// Count returns how many rows, records and skipped lines there have been.
func (p *Planner) Count() Count { return Count{p.rows, p.index, p.skips} }

// HasJoined reports whether the last row was joined to the one before it.
func (p *Planner) HasJoined() bool { return p.joined != nil }

// IsSteady reports whether one row, or one pair, has come since a count and has given its
// records, as any number like it would. It returns what is equal for rows that are read alike.
func (p *Planner) IsSteady(since Count) (any, bool) {
	e, rows := p.entry, 1
	if p.hasPairs {
		rows++
	}
	if e == nil || p.rows != since.Rows+rows || p.index != since.Records+len(p.records) || p.lastRecord().Index != p.index {
		return nil, false
	}
	plan := e.set.plan
	switch {
	case p.err != nil, len(p.waiting) > 0, p.hasPairs != p.HasJoined(), p.inSolutions, e.IsRest, len(plan.puzzles) == 0:
		return nil, false
	case p.HasJoined() && p.joined.Format != e.Format:
		return nil, false
	case p.opts.Strict && e.set.missingAnswers > 0 && len(plan.chief().answers) > 0:
		return nil, false
	}
	if last := p.pattern; last == nil || last.plan != plan || last.inPairs != p.hasPairs || !last.declared.Equal(e.Declared) {
		p.pattern = &pattern{plan, e.Declared, p.hasPairs}
	}
	return p.pattern, true
}

// Declares reports whether the last row has a field about rules, so that its
// template may differ from the one before.
func (p *Planner) Declares() bool {
	return slices.ContainsFunc(p.entry.fields, func(f field) bool { return f.rules != rules.None })
}

// Template describes the last row, which IsSteady, with so many skipped lines above it.
// It returns nil if rows like it need a look of their own.
func (p *Planner) Template(skipped int) *RowTemplate {
	e := p.entry
	isOdd := func(r Record) bool {
		return r.Err != nil || r.Undecided != "" || r.Struck != nil || len(r.MoreAnswers) > 0 || r.Prompt != nil && p.log != nil
	}
	// Whether such a line is a title or a row depends on the cells below it.
	mayBeRow := func(s *row.Skipped) bool { return len(s.Text) > cells.LongestCount && text.Digits.HoldsAll(s.Text) }
	lines := p.skipped[max(0, len(p.skipped)-skipped):]
	if e.mayHaveCellColumns(p.Settings) || slices.ContainsFunc(p.records, isOdd) || len(lines) < skipped || slices.ContainsFunc(lines, mayBeRow) {
		return nil
	}
	t := &RowTemplate{Pattern: p.pattern, Records: slices.Clone(p.records), ByContent: e.InCode || p.hasPairs, Puzzle: -1, Answer: -1}
	for _, f := range e.fields {
		if !p.addField(t, e.set.plan.choiceOf(f.column), f.value) {
			return nil
		}
	}
	if !p.addTitles(t) {
		return nil
	}
	t.freeLines(lines)
	plan, chief := e.set.plan, e.set.plan.chief()
	if len(plan.puzzles)+len(plan.further)+len(chief.aliases) > 1 || len(chief.answers) > 1 || t.Regions != nil || t.ByContent {
		t.Puzzle = -1
	}
	return t
}

// mayHaveCellColumns reports whether other values under the row's names could be the cells of one more board.
func (e *entry) mayHaveCellColumns(settings *cells.Settings) bool {
	return row.CellColumns(settings, len(e.fields), func(i int) string { return e.fields[i].name }) != nil
}

// addField places a field, and reports false if rows like it need a look of their own.
func (p *Planner) addField(t *RowTemplate, c *choice, v *row.Value) bool {
	e := p.entry
	switch {
	case c.role == puzzle, c.role == answer, c.role == further:
		if at := slices.IndexFunc(e.Items, func(item row.Value) bool { return item.At == v.At }); c.role == answer {
			t.Answer = at
		} else {
			t.Puzzle = at
		}
		t.ByContent = t.ByContent || e.in(c) != v || c.role == further
		p.addBoard(t, v)
	case c.role == regions, c.rules == rules.Regions:
		if b := p.Board(v); b.Size != 0 && len(t.Records) == 1 && t.Records[0].Rules.Has(sudoku.Region) && t.Regions == nil {
			t.Regions = b
		}
		if c.role == regions {
			return t.Regions != nil
		}
		return v.IsScalar() || !e.Pinned
	case c.rules != rules.None:
		longest := e.set.plan.longestContext(c)
		if alike := p.rulesOf(c.column).TextsLike(v, longest); len(alike) > 1 {
			t.Free = append(t.Free, FreeValue{Value: v, Longest: longest, Only: alike})
		}
		return v.IsScalar() || !e.Pinned // a page cannot compare lists
	default:
		t.freeField(e.set.plan, c, v)
	}
	if c.role == id {
		if t.Label, t.IsID = v, true; !t.Records[0].HasAnswer && len(t.Free) > 0 {
			t.Free[len(t.Free)-1].IsID = true
			return names.TitleOf(v.String()).Sense != names.Answer
		}
	}
	return true
}

// addBoard notes a board that no record has, or that stands in a text.
func (p *Planner) addBoard(t *RowTemplate, v *row.Value) {
	b := p.Board(v)
	if b.Embedded {
		t.ByContent = true
		t.freeNumbers(v)
	}
	board, err := p.Decode(b, t.Records[0].Puzzle.Alphabet())
	isOwn := func(r Record) bool { return r.Puzzle.Start == b.Start || r.HasAnswer && r.Answer.Start == b.Start }
	isCopy := func(r Record) bool { return r.Puzzle.Grid == board.Grid || r.HasAnswer && r.Answer.Grid == board.Grid }
	if b.Size != 0 && err == nil && !slices.ContainsFunc(t.Records, isOwn) && slices.ContainsFunc(t.Records, isCopy) {
		t.Copies = append(t.Copies, board)
	}
}

// addTitles adds what stands beside bare boards, and reports false as addField does.
func (p *Planner) addTitles(t *RowTemplate) bool {
	e, r := p.entry, &t.Records[0]
	for _, own := range [...]*entry{e, p.joined} {
		for i := 0; own != nil && i < len(own.Company); i++ {
			t.Free = append(t.Free, FreeValue{Value: &own.Company[i], Longest: cells.MaxValue})
		}
	}
	if e.Label.Kind == row.Null {
		return true
	}
	if t.Label == nil {
		t.Label, t.IsID, t.IsTitle = &e.Label, e.Label.Kind == row.Text, true
	}
	if p.joined != nil {
		t.freePair(e.Label, p.joined.Label)
		return true
	}
	title := names.TitleOf(r.Label)
	t.Free = append(t.Free, FreeValue{Value: &e.Label, Longest: cells.MostOfBoard - 1, IsID: !isBare(e)})
	t.MayJoin = isBare(e) && (title.Sense == names.Answer || title.Sense == names.Unknown && e.Format == format.Line && isWord(title))
	return !isBare(e) || title.Sense != names.Answer || p.open == nil
}

// Pass counts records that were like the last one and were read elsewhere.
func (p *Planner) Pass(records int) {
	p.closePair()
	p.index += records
	if e := p.entry; p.opts.Strict && len(e.set.plan.chief().answers) == 0 {
		e.set.missingAnswers += records
	}
}
