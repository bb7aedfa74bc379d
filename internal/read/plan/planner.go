package plan

import (
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/leftover"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/scratch"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/read/walk"
)

// A Planner turns what a format gives into events. It holds the first rows of each
// set until it has made a plan of them, and makes another when a row shows more.
type Planner struct {
	*find.Finder
	opts   *Options
	walker *walk.Walker
	log    Log // nil unless a model's log is read

	items   []row.Item
	taken   int      // of those
	sets    []*set   // the latest last
	waiting []waiter // for plans
	events  []Event
	next    int // the first event that has not been taken
	err     *text.Error

	index   int
	net     leftover.Net
	netFrom int // the line on which its cells start
	rules   map[rules.Field]*rules.Column
	isFork  bool

	// Memory that is used again.
	entries   scratch.Pool[entry]
	kept      scratch.Pool[field]
	fields    []field // of the row that is being flattened
	fieldNet  leftover.Net
	spare     []*Record
	openBoard cells.RawBoard // that of the open record, which outlasts its row

	memory
	pairing
	latest

	// Wide says that the text was in UTF-16, so that any UTF-8 in it is garbled.
	Wide bool

	// Unended is the text's last byte but for spaces, or 0 if that is a line end. It is set before Finish.
	Unended byte
}

// memory is what the input has shown so far.
type memory struct {
	hasSure bool
	sizes   uint32  // a bit for each size of board
	found   [3]bool // the fields that flags name
	example *row.Value
	roles   *Roles // as last described
	strays  int    // lines since the last record

	strayRules       *row.Unread // which matter only if there are records
	hasOtherEncoding bool
}

// A set is like rows.
type set struct {
	key setKey
	*schema
	plan   *Plan
	sample []*entry // while there is to be a new plan
	kept   int      // rows of it that are from the one before
	values int      // in its other rows

	toldPlan       *Plan
	told           map[*column]bool // as unread
	missingAnswers int              // before the first one
}

type setKey struct {
	format, name string
	header       *row.Header
	isBare       bool
}

// A waiter is a row, or else an event, that waits for its turn.
type waiter struct {
	*entry
	row.Item
}

// New returns a Planner with no rows.
func New(finder *find.Finder, opts Options) *Planner {
	p := &Planner{Finder: finder, opts: &opts, walker: walk.New(finder, opts.Options), rules: map[rules.Field]*rules.Column{}}
	if opts.NewLog != nil {
		p.log = opts.NewLog(p, opts.Options)
	}
	return p
}

// Add takes what a format has given, once Next has no more.
func (p *Planner) Add(items ...row.Item) { p.items = append(p.items, items...) }

// Next returns the next event that is ready.
func (p *Planner) Next() (Event, bool) {
	for {
		if p.next < len(p.events) && (p.events[p.next].Record != p.open || p.open == nil) {
			event := p.events[p.next]
			if p.next++; p.isFork && event.Record != nil {
				event.Record.Detach()
			}
			return event, true
		}
		if p.events, p.next = slices.Delete(p.events, 0, p.next), 0; !p.work() {
			return Event{}, false
		}
	}
}

// work takes one more row or item, and reports whether there was one.
func (p *Planner) work() bool {
	if p.err != nil {
		wasOpen := p.open != nil
		p.open = nil
		return wasOpen
	}
	if r, ok := p.walker.Next(); ok {
		e := p.newEntry()
		e.Row = r
		p.enter(e)
		return true
	}
	if err := p.walker.Err(); err != nil {
		p.Flush()
		p.err = err
		return true
	}
	if p.taken == len(p.items) {
		clear(p.items)
		p.items, p.taken = p.items[:0], 0
		return false
	}
	item := p.items[p.taken]
	switch p.taken++; {
	case p.log != nil && p.log.Take(item):
	case item.Row == nil:
		p.waiting = append(p.waiting, waiter{Item: item})
		p.release()
	default:
		e := p.newEntry()
		if e.Row.Row = *item.Row; p.walker.Start(&e.Row) {
			p.enter(e)
		}
	}
	return true
}

func (p *Planner) newEntry() *entry { return &p.entries.Make(p.Lease, 1)[0] }

// enter queues a row, and adds it to the sample of its set if that needs one.
func (p *Planner) enter(e *entry) {
	s := p.setOf(&e.Row)
	e.set = s
	e.fields = p.fields[:0]
	(&flattening{p.Finder, s.schema, e}).flatten()
	p.fields, e.fields = e.fields, p.kept.Clone(p.Lease, e.fields)
	isExample := p.example == nil && e.Kind == row.Object
	showsMore := s.sample == nil && s.plan != nil && s.plan.mayShowMore(p.Finder, e)
	if p.isFork && (showsMore || s.plan == nil || isExample) {
		p.err = errNeedsPlan
		return
	}
	if isExample {
		p.example = &e.Value
	}
	if showsMore {
		p.Flush()
		// What was learnt stands if the row has its puzzle where it was.
		if chief := s.plan.chief(); e.in(chief) != nil {
			s.sample = slices.Clone(s.plan.sample[:min(len(s.plan.sample), 2*sampleSize)])
		}
		s.sample, s.kept = append(s.sample, e), len(s.sample)
	} else if s.sample != nil || s.plan == nil {
		s.sample = append(s.sample, e)
	}
	isPlain := p.noteSize(e)
	if s.sample != nil {
		s.values += e.Count()
	}
	if s.sample != nil && (len(s.sample)-s.kept == sampleSize || s.values > sampleValues || len(s.sample) == 1 && isPlain) {
		p.settle(s)
	}
	p.waiting = append(p.waiting, waiter{entry: e})
	p.release()
}

// noteSize keeps the size of a bare board, to which damaged ones are held. It reports
// whether the board is so plain that no later one could change how it is read.
func (p *Planner) noteSize(e *entry) (isPlain bool) {
	if e.Kind != row.Cells || e.Board.Size == 0 {
		return false
	}
	b := e.Board
	mayBeCut, hasClassic := p.CouldBeCutOff(b), p.sizes&(1<<cells.ClassicSize) != 0
	if !mayBeCut || b.Size == p.Last && !hasClassic {
		p.sizes |= 1 << b.Size
	}
	if p.sizes&(1<<b.Size) != 0 || !hasClassic {
		p.Last = b.Size
	}
	if e.set.sample == nil || mayBeCut || e.Set != "" {
		return false
	}
	fromZero, _ := cells.CountsFromZero(b)
	return !fromZero
}

func (p *Planner) setOf(r *walk.Row) *set {
	const mostSets, mostColumns = 16, 4096 // where every row brings keys of its own
	key := setKey{r.Format, r.Set, r.Header, r.Set == "" && (r.IsScalar() || r.Kind == row.Cells)}
	for i, s := range slices.Backward(p.sets) {
		if s.key == key && len(s.columns) <= mostColumns {
			last := len(p.sets) - 1
			p.sets[i], p.sets[last] = p.sets[last], s
			return s
		}
	}
	p.sets = slices.DeleteFunc(p.sets, func(s *set) bool { return s.key == key }) // it has too many columns
	s := &set{key: key, schema: newSchema(r, p.opts, &p.found)}
	p.sets = append(p.sets[max(0, len(p.sets)-mostSets):], s)
	return s
}

// settle makes a plan of a set's sample.
func (p *Planner) settle(s *set) {
	first := s.sample[s.kept]
	s.plan, s.sample, s.kept, s.values = choose(p.Finder, p.opts, s.schema, s.sample), nil, 0, 0
	p.hasSure = p.hasSure || slices.ContainsFunc(s.plan.choices, func(c *choice) bool { return c.sure > 0 })
	if p.err == nil && first.Header != nil && first.Set == "" {
		p.err = p.MissingField()
	}
}

// release gives the events of the rows whose sets have plans.
func (p *Planner) release() {
	n := 0
	for ; n < len(p.waiting) && p.err == nil; n++ {
		w := p.waiting[n]
		if w.entry != nil && w.set.sample != nil {
			if len(p.waiting)-n <= 4*sampleSize {
				break
			}
			p.settle(w.set)
		}
		if p.err == nil {
			p.emit(w)
		}
	}
	p.waiting = slices.Delete(p.waiting, 0, n)
}

// Flush makes a plan of every sample, however short.
func (p *Planner) Flush() {
	if p.log != nil {
		p.log.Flush()
	}
	for _, w := range p.waiting {
		if w.entry != nil && w.set.sample != nil {
			p.settle(w.set)
		}
	}
	p.release()
}

// Finish says that no more rows will come, once Next has no more.
func (p *Planner) Finish() {
	if p.log != nil {
		p.log.Finish()
	}
	p.Flush()
	if p.closePair(); p.strayRules != nil && p.index > 0 {
		p.leave(p.strayRules)
	}
}

// Err returns why no more rows can be taken, or nil.
func (p *Planner) Err() *text.Error { return p.err }

// Records returns how many records there have been.
func (p *Planner) Records() int { return p.index }

// HasSure reports whether some row has held a Sudoku by its arithmetic.
func (p *Planner) HasSure() bool { return p.hasSure }

// MissingField returns an error if a flag has named no field of any row.
func (p *Planner) MissingField() *text.Error {
	for i, name := range [...]string{p.opts.PuzzleField, p.opts.AnswerField, p.opts.IDField} {
		if name != "" && (i != 1 || p.opts.NamesAnswer()) && !p.found[i] && p.example != nil {
			return text.Errorf(text.ErrOption, text.Position{}, "there is no field %s; there are: %s", text.Quote(name), p.example.Paths())
		}
	}
	return nil
}

// Preview returns the records that are held back, and those of some further items,
// as they would be if the input ended there. It changes nothing.
func (p *Planner) Preview(items []row.Item) (records []*Record) {
	trial := New(p.Finder.Fork(), *p.opts)
	trial.index, trial.sizes, trial.pairing = p.index, p.sizes, p.pairing
	if p.open != nil {
		trial.open = new(*p.open)
		trial.events = []Event{{Record: trial.open}}
	}
	copies := map[*set]*set{}
	for _, w := range p.waiting {
		if w.entry != nil {
			if copies[w.set] == nil {
				copies[w.set] = &set{key: w.set.key, schema: w.set.schema, plan: w.set.plan, sample: w.set.sample, kept: w.set.kept}
			}
			w.entry = new(*w.entry)
			w.set = copies[w.set]
		}
		trial.waiting = append(trial.waiting, w)
	}
	for trial.Add(items...); trial.work(); {
	}
	// Where each puzzle has been followed by its solution, the last is not yet whole.
	trial.Flush()
	for _, event := range trial.events {
		if r := event.Record; r != nil && (r != trial.open || !trial.hasPairs) {
			r.Preview, records = true, append(records, r)
		}
	}
	return records
}

// IsSure reports whether a record is a Sudoku by its arithmetic, wherever it stands.
func (p *Planner) IsSure(r *Record) bool {
	switch {
	case r.HasAnswer && r.Answer.Grid.Solved(), r.InCode, r.IsSure:
		return true
	case r.raw == nil:
		return false
	}
	return p.Finder.IsSure(r.raw)
}
