package plan

import (
	"cmp"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
)

// A plan is made from so many rows, or from fewer if those have so many values, which bounds their memory.
const (
	sampleSize   = 64
	sampleValues = 50_000
)

// A role is what a plan makes of a column.
type role uint8

const (
	context role = iota // until it shows a board
	puzzle
	answer
	further // a board of its own beside the named puzzle
	regions
	id
	ignored // a text that quotes the puzzle, or what is named as unread
)

// A choice is a column with its role, and the evidence for that.
type choice struct {
	*column
	evidence
	role    role
	answers []*choice   // of a puzzle
	owner   *choice     // of an answer
	aliases []*choice   // of the chief puzzle: where rows have it that lack it here
	unread  *row.Unread // why it is ignored, if the user must hear of that
}

// A Plan says what each column of a set is. It does not change once it is made.
type Plan struct {
	*find.Finder
	opts   *Options
	schema *schema
	sample []*entry

	choices []*choice // by the numbers of their columns
	puzzles []*choice // the chief one first
	further []*choice
	id      *choice
	symbols string
}

// choose makes the plan for some rows. It depends on nothing else.
func choose(finder *find.Finder, opts *Options, s *schema, sample []*entry) *Plan {
	p := &Plan{Finder: finder, opts: opts, schema: s, sample: sample}
	for _, c := range s.columns {
		p.choices = append(p.choices, &choice{column: c})
	}
	for _, e := range sample {
		hasBoard := false
		for _, f := range e.fields {
			hasBoard = p.choices[f.number].observe(finder, f.value) || hasBoard
		}
		for _, f := range e.fields {
			p.choices[f.number].withBoards = p.choices[f.number].withBoards || hasBoard
		}
	}
	boards := p.boardColumns()
	isFull := fullnessAmong(boards)
	if chief := p.chooseChief(boards, isFull); chief != nil {
		chief.role, p.puzzles = puzzle, []*choice{chief}
		if chief.fromZero > 0 && !chief.notFromZero && p.SymbolsFor(chief.size) == "" {
			p.symbols = cells.FromZero(chief.size)
		}
		p.chooseAliases(boards, isFull)
	}
	p.chooseOthers(boards, isFull)
	p.chooseID()
	return p
}

// choiceOf returns what the plan makes of a column. One that is new to it is context.
func (p *Plan) choiceOf(c *column) *choice {
	if c.number >= len(p.choices) {
		return &c.unplanned
	}
	return p.choices[c.number]
}

func (p *Plan) chief() *choice {
	if len(p.puzzles) == 0 {
		return nil
	}
	return p.puzzles[0]
}

// boardColumns returns those that hold boards. The sure ones set the scale: a 16-digit
// id beside a 9x9 board is none, and a damaged board of that size is one.
func (p *Plan) boardColumns() (boards []*choice) {
	scale := 0
	for _, c := range p.choices {
		if c.sure > 0 && c.Sense != names.Response {
			scale = max(scale, c.size)
		}
	}
	hasKey := slices.ContainsFunc(p.choices, func(c *choice) bool { return c.sure > 0 && c.full > 0 })
	for _, c := range p.choices {
		isBoards := false
		switch isOwnPlace := c.path == "" && len(p.choices) == 1; {
		case c.boards() == 0:
		case c.Certain && c.IsBoard():
			isBoards = true
		case c.maps == c.filled && scale > 0 && c.Sense != names.Answer && c.path != "":
			// No answer looks like a map, and in all rows.
			if c.size == scale && (c.Sense == names.Unknown || hasKey) {
				c.role = regions
			} else {
				isBoards = c.size == scale
			}
		case c.Sense == names.Numbers:
			isBoards = c.sure > 0 && c.size == scale
		case c.quoted > 0 && c.whole == 0 && !c.IsBoard():
			isBoards = c.sure > 0
		case c.sure > 0, c.IsBoard():
			isBoards = c.size >= min(scale, cells.ClassicSize) || c.IsBoard() && c.whole == 0 && 2*c.size >= scale
		case scale == 0:
			isBoards = isOwnPlace && p.sample[0].Set == "" || c.size >= cells.ClassicSize && c.whole > 0 || p.sample[0].isLine() && 2*c.boards() > c.filled
		case c.size == scale && (scale < cells.ClassicSize || c.whole == 0):
			isBoards = 2*c.boards() >= c.filled
		case c.size == scale:
			p.leaveUnread(c, "its numbers fill a grid, but repeat far too often for a board"+nameAnswers)
		}
		if isBoards {
			boards = append(boards, c)
		}
	}
	return boards
}

// isLine reports whether a row is one of a table or of loose text, and no part of a document.
func (e *entry) isLine() bool {
	return e.Set == "" && (e.Header != nil || e.Format == format.Line || e.Lines == 1)
}

const nameAnswers = "; name the answers with --answer-field, or leave them out with --answer-field none"

// leaveUnread names a column as not checked. A choice of the answers settles that.
func (p *Plan) leaveUnread(c *choice, reason string) {
	c.role, c.unread = ignored, &row.Unread{Reason: reason, Settled: p.opts.AnswerField != ""}
}

// fullnessAmong returns the test for a column of full grids. An answer with a
// blank or two is still one, beside a puzzle that has many.
func fullnessAmong(boards []*choice) func(*choice) bool {
	nearly := func(c *choice) bool { return 2*c.nearlyFull > c.boards() }
	if slices.ContainsFunc(boards, func(c *choice) bool { return !nearly(c) }) {
		return nearly
	}
	return (*choice).isMostlyFull
}

// best returns the first of the best-ranked columns that qualify, or nil.
func best(columns []*choice, qualifies func(*choice) bool) (best *choice) {
	for _, c := range columns {
		if qualifies(c) && (best == nil || c.IsBoard() && (!best.IsBoard() || c.Rank < best.Rank)) {
			best = c
		}
	}
	return best
}

// chooseChief returns the column of the puzzles, or nil.
func (p *Plan) chooseChief(boards []*choice, isFull func(*choice) bool) *choice {
	if p.opts.PuzzleField != "" && (p.sample[0].Set != "" || p.choices[0].values == 0) {
		isFlagged := func(c *choice) bool { return c.Rank == names.Flagged && c.Sense == names.Puzzle && c.values > 0 }
		return cmp.Or(best(boards, isFlagged), best(p.choices, isFlagged))
	}
	named := func(c *choice) bool { return c.Sense == names.Puzzle }
	unnamed := func(c *choice) bool { return !c.IsBoard() && c.Sense != names.Response && !isFull(c) }
	for _, qualifies := range []func(*choice) bool{
		func(c *choice) bool { return named(c) && c.whole > 0 && (c.Certain || !isFull(c)) },
		func(c *choice) bool { return named(c) && c.Certain },
		func(c *choice) bool { return unnamed(c) && c.whole > 0 },
		func(c *choice) bool { return named(c) && (c.quoted == 0 || !isFull(c)) },
		unnamed, named,
	} {
		if c := best(boards, qualifies); c != nil {
			return c
		}
	}
	if lost := best(p.choices, func(c *choice) bool { return p.hasLostPuzzles(c, boards) }); lost != nil {
		return lost
	}
	c := best(boards, func(c *choice) bool { return c.Sense != names.Response })
	if c == nil {
		return nil
	}
	return cmp.Or(best(p.choices, func(other *choice) bool { return p.hasRemnants(other, c) }), c)
}

// chooseAliases finds the other names of the chief column, which data sets have that were
// joined: no row has a puzzle under two of them.
func (p *Plan) chooseAliases(boards []*choice, isFull func(*choice) bool) {
	chief := p.chief()
	for _, sense := range []names.Sense{names.Puzzle, names.Unknown} {
		for _, c := range boards {
			isBeside := func(e *entry) bool { return isFilled(e.in(chief)) && isFilled(e.in(c)) }
			mayBeAlias := c.role == context && c.Sense == sense && (sense == names.Puzzle || !isFull(c)) && p.opts.PuzzleField == ""
			if mayBeAlias && len(chief.aliases) < sampleSize && !slices.ContainsFunc(p.sample, isBeside) {
				c.role, chief.aliases = further, append(chief.aliases, c)
			}
		}
	}
}

// hasRemnants reports whether a column has what is left of the puzzles to some full
// grids: an empty place just before them, or too few cells.
func (p *Plan) hasRemnants(c, grids *choice) bool {
	if c.values == 0 || c == grids || c.role != context || c.Sense != names.Unknown && c.Sense != names.Puzzle {
		return false
	}
	if c.filled == 0 {
		return c.number == grids.number-1 && grids.Sense == names.Unknown
	}
	return !slices.ContainsFunc(p.sample, func(e *entry) bool {
		v := e.in(c)
		if v == nil {
			return false
		}
		signs := p.Expected(v).Signs
		return 2*len(signs) < grids.size*grids.size || !p.AllFit(signs, grids.size) || !cells.Blanks.HoldsAny(signs)
	})
}

// hasLostPuzzles reports whether a column with no board is the place of the puzzles,
// going by its name and by the answers beside it.
func (p *Plan) hasLostPuzzles(c *choice, boards []*choice) bool {
	first := p.sample[0]
	switch {
	case c.own.Sense != names.Puzzle || c.path == "" || c.values == 0 || c.quoted > 0 || first.IsRest:
		return false
	case len(boards) > 0:
		// A short value beside a solution is the number of its puzzle.
		hasOther := func(e *entry) bool { return !cells.IsCount([]byte(e.in(c).String())) }
		isNumber := c.long == 0 && c.filled > 0 && !slices.ContainsFunc(p.sample, hasOther)
		return !isNumber && (boards[0].Sense == names.Answer || c.own.Certain && (c.long > 0 || c.filled == 0))
	}
	return c.own.Certain && first.isLine()
}

// chooseOthers places the columns beside the chief puzzle, when checking.
func (p *Plan) chooseOthers(boards []*choice, isFull func(*choice) bool) {
	var answers []*choice
	chief, isBoards := p.chief(), map[*choice]bool{}
	for _, c := range boards {
		isBoards[c] = true
	}
	hasBlanks := chief != nil && (!isFull(chief) || slices.ContainsFunc(chief.aliases, func(c *choice) bool { return !isFull(c) }))
	for _, c := range p.choices {
		isText := c.quoted > c.whole
		isKey := c.Sense == names.Answer && (!p.sample[0].InCode || c.nearlyFull > 0)
		switch {
		case c.role != context || c.values == 0:
		case c.Sense == names.Response && (c.boards() > 0 || c.Certain && c.long > 0 && chief != nil),
			isBoards[c] && isText && isFull(c) && c.Rank != names.Flagged && !p.quotesAnswer(c):
			p.leaveUnread(c, "a model's output, which `sudoku grade` judges"+nameAnswers)
		case chief != nil && isKey && (isBoards[c] || c.Rank == names.Flagged || c.Certain && c.long > 0):
			answers = append(answers, c)
		case !isBoards[c]:
		case isText && c.whole == 0:
			c.role = ignored
		case c.whole == 0 && 2*c.boards() < c.filled: // a few rows have slipped
			c.role, p.further = further, append(p.further, c)
		case hasBlanks && isFull(c) && c.size == chief.size:
			answers = append(answers, c)
		case p.opts.PuzzleField != "":
			c.role, c.unread = ignored, &row.Unread{Reason: "not the field that --puzzle-field names", Settled: true}
		case chief.Sense == names.Puzzle && (c.Sense != names.Puzzle || chief.Certain):
			c.role, p.further = further, append(p.further, c)
		default:
			c.role, p.puzzles = puzzle, append(p.puzzles, c)
		}
	}
	p.pairAnswers(answers)
}

// quotesAnswer reports whether a column of texts is a key, or only repeats a bare board of its row.
func (p *Plan) quotesAnswer(c *choice) bool {
	if c.Sense == names.Answer {
		return !c.AlsoResponse || c.MayBeKey
	}
	return !slices.ContainsFunc(p.sample, func(e *entry) bool {
		v := e.in(c)
		return v != nil && p.Board(v).Present() && !slices.ContainsFunc(e.fields, func(f field) bool {
			return f.value.Board != nil && !f.value.Board.Embedded && cells.Same(f.value.Board, v.Board)
		})
	})
}

// pairAnswers gives each column of answers to the puzzle with its key, or else the one whose givens it keeps.
func (p *Plan) pairAnswers(answers []*choice) {
	owners := slices.Concat(p.puzzles, p.further)
	if len(owners) == 1 {
		slices.SortStableFunc(answers, func(a, b *choice) int { return a.preference() - b.preference() })
	}
	byKey := map[string]*choice{} // nil where several share one
	for _, c := range p.puzzles {
		if _, isShared := byKey[c.name]; isShared {
			byKey[c.name] = nil
		} else {
			byKey[c.name] = c
		}
	}
	for n, c := range answers {
		switch {
		case len(owners) == 1 && !p.shareRow(owners[0], c):
			c.role, p.puzzles = puzzle, append(p.puzzles, c)
			continue
		case !p.opts.WantsAnswers():
			c.role = ignored
			continue
		case p.opts.NamesAnswer() && c.Rank != names.Flagged:
			p.leaveUnread(c, "not the field that --answer-field names")
			continue
		}
		owner := owners[0]
		if len(answers) == len(owners) {
			owner = owners[n]
		}
		isAnswer := len(answers) == len(owners) || c.Sense == names.Answer || len(p.puzzles) == 1
		// The first that fits is the one: a saved state or a misspelt key may fit better.
		likely := append([]*choice{owner}, owners[:min(len(owners), sampleSize)]...)
		if namesake := byKey[c.name]; namesake != nil && c.name != "" && c.Sense == names.Answer {
			owner, isAnswer = namesake, true
		} else if i := slices.IndexFunc(likely, func(puzzles *choice) bool { return p.agrees(puzzles, c) }); i >= 0 {
			owner, isAnswer = likely[i], true
		}
		if isAnswer && p.shareRow(owner, c) {
			c.role, c.owner, owner.answers = answer, owner, append(owner.answers, c)
		} else {
			c.role, p.puzzles = puzzle, append(p.puzzles, c)
		}
	}
}

func (p *Plan) shareRow(a, b *choice) bool {
	return slices.ContainsFunc(p.sample, func(e *entry) bool { return e.in(a) != nil && e.in(b) != nil })
}

func (c *choice) preference() int {
	if c.Sense != names.Answer {
		return 2 * names.Unlisted // after every name
	}
	return c.Rank
}

// agrees reports whether one column keeps most givens of another. Chance keeps a ninth.
func (p *Plan) agrees(puzzles, answers *choice) bool {
	allKept, allGivens := 0, 0
	for _, e := range p.sample {
		if a, b := e.in(puzzles), e.in(answers); a != nil && b != nil {
			kept, givens := cells.Kept(p.Board(a), p.Board(b))
			allKept, allGivens = allKept+kept, allGivens+givens
		}
	}
	return cells.Mostly(allKept, allGivens)
}

func (p *Plan) chooseID() {
	// A custom id is what a batch is joined on; other ids are the service's own.
	order := func(c *choice) []int {
		switch {
		case c.Rank == names.Flagged:
			return []int{-2}
		case c.name == "custom_id":
			return []int{-1}
		}
		return []int{len(c.path) - len(c.name), c.Rank}
	}
	for _, c := range p.choices {
		isID := c.Sense == names.ID && c.role == context && c.values > 0 && c.values <= max(len(p.sample), c.filled)
		if isID && (p.id == nil || slices.Compare(order(c), order(p.id)) < 0) {
			p.id = c
		}
	}
	if first := p.schema.children[0]; p.id == nil && p.chief() != nil && len(first) > 1 && p.schema.byPosition {
		c := p.choiceOf(first[0])
		isPuzzleNumber := c.own.Sense == names.Puzzle && c.long == 0 && p.chief().Sense == names.Answer
		if c.role == context && (c.name == "" || isPuzzleNumber) {
			p.id = c
		}
	}
	if p.id != nil {
		p.id.role = id
	}
}

// Roles returns the plan in words.
func (p *Plan) Roles() *Roles {
	const mostContext = 40
	first := p.sample[len(p.sample)-1]
	r := &Roles{Format: first.Format}
	if first.Header != nil {
		r.Dialect = first.Header.Dialect
	}
	for _, c := range p.choices[1:] {
		switch {
		case c.role == puzzle, c.role == further && slices.Contains(p.chief().aliases, c):
			r.Puzzles = append(r.Puzzles, c.path)
		case c.role == answer:
			r.Answers = append(r.Answers, c.path)
		case c.role == further:
			r.Further = append(r.Further, c.path)
		case c.role == id:
			r.ID = c.path
		case c.values > 0 && c.unread == nil && len(r.Context) < mostContext:
			r.Context = append(r.Context, c.path)
		}
	}
	return r
}
