package plan

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// emit holds a row to its plan, and queues what comes of it.
func (p *Planner) emit(w waiter) {
	switch {
	case w.Skipped != nil:
		p.emitSkipped(w.Skipped)
		return
	case w.Unread != nil:
		p.leave(w.Unread)
		return
	}
	e := w.entry
	p.rows, p.joined = p.rows+1, nil
	p.tellUnread(e)
	switch {
	case p.isRecord(e):
		p.describe(e)
		p.emitRecords(e)
		p.netFields(e)
	default:
		p.netRow(e)
		if lines := max(e.Lines, e.Extent.To-e.At.Line); !e.IsRest && lines > 0 {
			p.skip(&row.Skipped{Line: e.At.Line, Lines: lines - 1, Text: e.Raw})
		}
	}
}

// isRecord reports whether a row is one of its set's records, even if it has lost its puzzle.
func (p *Planner) isRecord(e *entry) bool {
	plan := e.set.plan
	chief := plan.chief()
	switch own := e.in(chief); {
	case e.Kind == row.Broken:
		return chief != nil || e.Board.Certain || len(e.Board.Signs) >= cells.FewestGivens
	case e.Kind == row.Streamed:
		return false
	case e.Kind == row.Cells && p.strays > cells.MaxTypos && !p.StandsAlone(e.Board):
		return false // among prose
	case chief == nil:
		return false
	case slices.ContainsFunc(plan.puzzles, func(c *choice) bool { return e.in(c) != nil && p.Board(e.in(c)).Present() }):
		return true
	case e.IsRest, e.InCode:
		return false
	case e.Header != nil:
		return true
	case !chief.IsBoard() && chief.quoted > chief.whole, !chief.Certain && chief.filled > cells.SmallSize*max(1, chief.boards()):
		return false // texts, of which a few quote a board
	case e.Set != "" && e.Kind != row.Object:
		return true
	case own != nil:
		return e.Kind == row.Object || e.Lines == 1 && len(e.Items) >= cells.SmallSize
	}
	return e.Kind == row.Object && plan.hasKeysOfRecord(e)
}

// hasKeysOfRecord tells a row that has lost its puzzle from notes about the file.
func (p *Plan) hasKeysOfRecord(e *entry) bool {
	shared := 0
	for _, f := range e.fields {
		if c := p.choiceOf(f.column); c.withBoards && (c.role != context && c.role != id || c.Certain) {
			return true
		} else if c.withBoards {
			shared++
		}
	}
	if e.Format == format.XML { // elements of one name are alike, and others have labels
		return e.Label.Kind == row.Null && (shared > 0 || len(e.fields) == 0)
	}
	return shared == len(e.fields)
}

// emitRecords queues a record for each board of a row that is no answer.
func (p *Planner) emitRecords(e *entry) {
	plan := e.set.plan
	declared := p.declaredIn(e)
	if bare := e.in(plan.choices[0]); e.Kind == row.Broken || bare != nil {
		p.emitRecord(e, plan.choices[0], bare, declared)
		return
	}
	for _, c := range plan.puzzles {
		for v := range e.allIn(c) {
			if c == plan.chief() || !v.IsEmpty() {
				p.emitRecord(e, c, v, declared)
			}
		}
	}
	p.netAnswers(e)
	var others []field
	for _, f := range e.fields {
		role := plan.choiceOf(f.column).role
		if role == further && !p.repeatsBoard(e, f.value) || role == context && f.value.Kind == row.Broken {
			others = append(others, f)
		}
	}
	switch {
	case p.entry == e:
	case len(others) > 0 && p.Board(others[0].value).IsPuzzle(): // under another name
		c := plan.choiceOf(others[0].column)
		if len(c.answers) == 0 {
			c = plan.chief()
		}
		p.emitRecord(e, c, others[0].value, declared)
		others = others[1:]
	default:
		p.emitRecord(e, plan.chief(), nil, declared)
	}
	if p.lastRecord().Err != nil && e.Header != nil { // its fields may have slipped
		return
	}
	for _, f := range others {
		p.emitRecord(e, plan.choiceOf(f.column), f.value, declared)
	}
}

// declaredIn returns what a row and the document around it say of its rules.
func (p *Planner) declaredIn(e *entry) (d *rules.Declared) {
	for _, f := range e.fields {
		switch role := e.set.plan.choiceOf(f.column).role; {
		case role == regions:
			d = d.With(rules.Regions, f.value)
		case f.rules != rules.None && role != puzzle && role != further:
			d = p.rulesOf(f.column).Add(d, f.value)
		}
	}
	return d.Within(e.Declared)
}

// rulesOf returns what the texts of a column about rules are known to say.
func (p *Planner) rulesOf(c *column) *rules.Column {
	if p.rules[c.rules] == nil {
		p.rules[c.rules] = &rules.Column{Field: c.rules}
	}
	return p.rules[c.rules]
}

// repeatsBoard reports whether a further field says nothing new in its row.
func (p *Planner) repeatsBoard(e *entry, v *row.Value) bool {
	b, chief := p.Board(v), e.set.plan.chief()
	if !b.Present() || b.Embedded || cells.IsMask(b) {
		return true
	}
	return slices.ContainsFunc(append([]*choice{chief}, chief.answers...), func(c *choice) bool {
		return e.in(c) != nil && cells.Same(b, p.Board(e.in(c)))
	})
}

// emitRecord queues the record of one puzzle. Its column and its value may be nil.
func (p *Planner) emitRecord(e *entry, c *choice, v *row.Value, declared *rules.Declared) {
	plan := e.set.plan
	r := p.newRecord()
	*r = Record{Start: e.Start(), Format: e.Format, Extent: e.Extent, InCode: e.InCode, Struck: e.Struck, Group: e.set.group}
	if e.Kind == row.Object {
		r.Row = &e.Value
	}
	if named := e.in(plan.id); named != nil {
		r.ID = named.String()
		r.Label = r.ID
	} else if r.Label = e.Label.String(); e.Label.Kind == row.Text {
		r.ID = names.IDOf(r.Label)
	}
	if r.Further = c != nil && c.role == further; v != nil && (r.Further || len(plan.puzzles) > 1) {
		c := e.placeOf(c)
		if r.Start = v.Start(); r.ID == "" && c.Sense == names.Unknown {
			r.ID = c.name
		}
		if r.Label == "" && !r.Further && !strings.HasSuffix(c.path, "[]") {
			r.Label = c.name
		}
	}
	switch {
	case e.Kind == row.Broken:
		r.raw, r.Err = e.Board, e.Board.Err
	case v == nil || !p.Expected(v).Present():
		r.Err = text.Malformed(r.Start, "record has no puzzle")
	default:
		if r.raw = p.Expected(v); r.raw.Embedded {
			r.Prompt = v
		}
		title := p.titleOf(e, r)
		if p.joinPair(e, title, r) {
			p.Reuse(r)
			return
		}
		r.IsSolution = p.isSolution(e, c, title, r.raw)
		if p.decode(e, c, v, r, declared.Shape()); r.Err == nil {
			r.Rules, r.Undecided, r.Err = declared.For(p.opts.Chosen, r.Puzzle.Grid.Shape(), r.Start)
		}
		defer p.openPair(e, title, r)
	}
	if r.Err != nil {
		p.netEncoding(r)
		r.Puzzle, r.Answer, r.HasAnswer, r.MoreAnswers, r.Raw = cells.Board{}, cells.Board{}, false, nil, e.Raw
	}
	p.queue(r)
	if p.entry != e {
		p.entry, p.records = e, p.records[:0]
	}
	p.records = append(p.records, *r)
}

func (p *Planner) queue(r *Record) {
	p.closePair()
	p.net.Reset()
	p.strays = 0
	p.index++
	r.Index, p.hasSure = p.index, p.hasSure || p.IsSure(r)
	p.events = append(p.events, Event{Record: r})
}

func (e *entry) alphabet() string { return cmp.Or(e.Symbols, e.set.plan.symbols) }

// symbolsOf lets an answer show the 0 that a large puzzle has not among its givens.
func (p *Planner) symbolsOf(e *entry, c *choice, puzzle *cells.RawBoard) string {
	symbols := e.alphabet()
	if puzzle.Size <= cells.ClassicSize {
		return symbols
	}
	for _, answers := range c.answers {
		for a := range e.allIn(answers) {
			symbols = cmp.Or(symbols, cells.SymbolsByAnswer(puzzle, p.Expected(a)))
		}
	}
	return symbols
}

// decode gives a record its boards, or its error.
func (p *Planner) decode(e *entry, c *choice, v *row.Value, r *Record, shape sudoku.Shape) {
	b := r.raw
	if shape.Size() == b.Size && b.Size != 0 {
		b.Shape = shape
	}
	if e.Kind == row.Cells && p.sizes&(1<<cells.ClassicSize) != 0 && p.sizes&(1<<b.Size) == 0 && p.CouldBeCutOff(b) {
		r.Err = text.Malformed(b.Start, "board has %d cells, want %d; if it is a %dx%[3]d board, use --box %v",
			len(b.Signs), cells.ClassicCells, b.Size, p.Shape(b.Size))
		return
	}
	if r.Puzzle, r.Err = p.Decode(b, p.symbolsOf(e, c, b)); r.Err != nil {
		r.Err = p.WithSpreadsheetHint(&e.Row.Row, v, r.Err)
		return
	}
	for _, answers := range c.answers {
		for a := range e.allIn(answers) {
			if r.Err != nil || a.IsEmpty() {
				continue
			}
			if p.addAnswer(r, p.Expected(a), e.alphabet()); r.Err != nil && cells.Blanks.HoldsAny(a.Text) {
				r.Err = p.WithSpreadsheetHint(&e.Row.Row, a, r.Err)
			}
		}
	}
	if p.opts.Strict && r.Err == nil && c == e.set.plan.chief() {
		e.set.requireAnswer(c, r)
	}
}

func (p *Planner) addAnswer(r *Record, b *cells.RawBoard, symbols string) {
	size := r.Puzzle.Grid.Size()
	if !b.Present() {
		return
	}
	if b.Err == nil && b.Size != size {
		r.Err = text.Malformed(b.Start, "answer has %d cells, want %d", len(b.Signs), size*size)
		return
	}
	b.Shape = r.Puzzle.Grid.Shape()
	board, err := p.Decode(b, r.Puzzle.Alphabet())
	if err != nil {
		// A sparse puzzle may not show all of its alphabet, or how it spells 10.
		if inferred, again := p.Decode(b, symbols); again == nil && inferred.Alphabet()[0] == r.Puzzle.Alphabet()[0] {
			board, err = inferred, nil
		}
	}
	switch {
	case err != nil && strings.HasPrefix(err.Message, "board "):
		r.Err = text.Malformed(err.Position, "answer%s", strings.TrimPrefix(err.Message, "board"))
	case err != nil:
		r.Err = text.Malformed(err.Position, "answer: %s", err.Message)
	case !r.HasAnswer:
		r.Answer, r.HasAnswer = board, true
	case board.Grid != r.Answer.Grid:
		r.MoreAnswers = append(r.MoreAnswers, board)
	}
}

// requireAnswer is the strict rule for missing answers. Those that were passed
// before the set proved to have any are charged to the first row that has one.
func (s *set) requireAnswer(c *choice, r *Record) {
	switch {
	case len(c.answers) == 0:
		s.missingAnswers++
	case !r.HasAnswer:
		r.Err = text.Malformed(r.Start, "answer is missing")
	case s.missingAnswers > 0:
		r.Err = text.Malformed(r.Start, "this is the first answer; %s above it had none", text.Plural(s.missingAnswers, "record"))
		s.missingAnswers = 0
	}
}

// WithSpreadsheetHint adds to the error of a field what a spreadsheet may have done to it.
func (p *Planner) WithSpreadsheetHint(e *row.Row, v *row.Value, err *text.Error) *text.Error {
	size, hinted := p.Intended(v.Text), *err
	switch {
	case e.Header == nil || len(v.Text) <= size:
	case len(v.Text) < size*size && v.Text[0] != '0' && text.Digits.HoldsAll(v.Text):
		hinted.Message += "; a spreadsheet may have dropped its leading zeros"
	case bytes.HasSuffix(v.Text, []byte(".0")) && text.Digits.Count(v.Text) == len(v.Text)-1:
		hinted.Message += "; it was written as a number, which may also have cost it digits"
	}
	return &hinted
}

// describe says how records are read, each time that changes.
func (p *Planner) describe(e *entry) {
	if p.plan == e.set.plan {
		return
	}
	if p.plan = e.set.plan; !reflect.DeepEqual(p.plan.Roles(), p.roles) {
		p.roles = p.plan.Roles()
		placed := *p.roles
		placed.Line = e.At.Line
		p.events = append(p.events, Event{Roles: &placed})
	}
}
