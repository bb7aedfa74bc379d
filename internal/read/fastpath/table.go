package fastpath

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// rows is the Source of a data set. Its step gives the planner what comes next.
type rows struct {
	*plan.Planner
	step func() (*Run, error)
	err  error
}

func (s *rows) Next() (Item, error) {
	for {
		if event, ok := s.Planner.Next(); ok {
			return Item{Event: event}, nil
		}
		switch {
		case s.err == io.EOF || s.Err() != nil: //nolint:errorlint // an error that wraps io.EOF is a cut-off input
			return Item{}, read.End(s.Planner)
		case s.err != nil:
			return Item{}, s.err
		}
		var run *Run
		if run, s.err = s.step(); run != nil {
			return Item{Run: run}, nil
		} else if s.err != nil {
			s.Finish()
		}
	}
}

func (*rows) AllowRuns() {}
func (*rows) Close()     {}

// OpenSheet starts to read a sheet.
func OpenSheet(sheet dataset.Sheet, planner *plan.Planner) Source {
	var err error
	return &rows{Planner: planner, step: func() (*Run, error) {
		if err != nil { // its last rows have been planned
			return nil, err
		}
		var queue row.Queue
		err = sheet.Next(&queue, planner.Settings)
		planner.Add(queue.Items...)
		return nil, nil
	}}
}

// A table joins the columns of a data set to rows, while the workers decode their pages.
type table struct {
	rows
	opts     Options
	format   string
	header   *row.Header
	cursors  []cursor
	row      int // the last that was given
	allowed  bool
	before   plan.Count // the last row
	template *plan.RowTemplate
	kind     *judged
	changes  int // of that
}

// OpenTable starts to read a table.
func OpenTable(columns *dataset.Table, planner *plan.Planner, opts Options) Source {
	t := &table{opts: opts, format: columns.Format, header: &row.Header{Dialect: text.Plural(len(columns.Columns), "column")}}
	t.rows = rows{Planner: planner, step: t.next}
	t.kind = classic.judged()
	for _, column := range columns.Columns {
		t.cursors = append(t.cursors, cursor{column: column, kind: t.kind, pool: opts.Pool, notesFullness: opts.NoteFullness})
	}
	return t
}

func (t *table) AllowRuns() { t.allowed = true }

func (t *table) Close() {
	for i := range t.cursors {
		t.cursors[i].close()
	}
}

var errUneven = errors.New("the columns have different numbers of rows")

func (t *table) next() (*Run, error) {
	ended := 0
	for i := range t.cursors {
		if err := t.cursors[i].fill(); err == io.EOF { //nolint:errorlint // see Next
			ended++
		} else if err != nil {
			return nil, err
		}
	}
	switch {
	case ended == len(t.cursors):
		return nil, io.EOF
	case ended > 0:
		return nil, errUneven
	}
	if t.followPlan(); t.template != nil {
		if run := t.takeRun(); run != nil {
			return run, nil
		}
	}
	t.row++
	r := &row.Row{Format: t.format, Header: t.header, Lines: 1}
	r.Value = row.Value{Kind: row.Object, Pinned: true, At: text.Position{Line: t.row, Column: 1}}
	r.Items = make([]row.Value, len(t.cursors))
	for i := range t.cursors {
		c := &t.cursors[i]
		r.Items[i] = c.page.Value(c.at, text.Position{Line: t.row, Column: i + 1})
		r.Items[i].Name = c.column.Name()
		c.at++
	}
	t.before = t.Count()
	t.Add(row.Item{Row: r})
	return nil, nil
}

// followPlan sets the template to that of the last row, unless a run has come since.
func (t *table) followPlan() {
	if t.before == (plan.Count{Rows: -1}) {
		return
	}
	if pattern, ok := t.IsSteady(t.before); !ok || !t.allowed {
		t.template = nil
	} else if t.template == nil || t.template.Pattern != pattern || t.Declares() {
		t.template = t.Template(0)
	}
	t.before = plan.Count{Rows: -1}
	for i := range t.cursors {
		t.cursors[i].notesFullness = t.opts.NoteFullness && (t.template == nil || t.template.Answer < 0)
	}
}

// takeRun takes the rows that are like the template.
func (t *table) takeRun() *Run {
	s, r := t.template, &t.template.Records[0]
	hasUsualSymbols := r.Puzzle.HasUsualSymbols() && (!r.HasAnswer || r.Answer.HasUsualSymbols())
	if s.Puzzle < 0 || !hasUsualSymbols || s.Answer >= 0 && !r.HasAnswer || s.Label != nil && !r.Row.Items[s.Label.At.Column-1].IsScalar() {
		t.template = nil
		return nil
	}
	if !t.followKind() {
		return nil
	}
	n := mostRows
	for _, column := range [...]int{s.Puzzle, s.Answer} {
		if column >= 0 {
			c := &t.cursors[column]
			if c.kind = t.kind; c.page.boards.kind != t.kind {
				if c.page.users.Load() > 1 { // a run has its verdicts
					return nil
				}
				c.page.screen(t.kind, c.notesFullness)
			}
			n = min(n, leading(c.page.boards.Verdicts[c.at:min(len(c.page.boards.Verdicts), c.at+n)], kernel.NotCells))
		}
	}
	for i := range t.cursors {
		if i != s.Puzzle && i != s.Answer {
			n = t.freeRows(i, n)
		}
	}
	if n == 0 {
		return nil
	}
	m := &tableMaker{model: r, row: t.row + 1, columns: [...]int{s.Puzzle, s.Answer, -1}}
	run := &Run{Index: t.Records() + 1, maker: m}
	if s.Label != nil {
		m.columns[2] = s.Label.At.Column - 1
	}
	for role, column := range m.columns {
		if column >= 0 {
			c := &t.cursors[column]
			m.pages[role], m.first[role], run.holds = c.page, c.at, append(run.holds, &c.page.hold)
		}
	}
	if run.Puzzles = m.pages[0].boards.slice(m.first[0], m.first[0]+n); s.Answer >= 0 {
		run.Answers = m.pages[1].boards.slice(m.first[1], m.first[1]+n)
	}
	run.retain()
	for i := range t.cursors {
		t.cursors[i].at += n
	}
	t.row += n
	t.Pass(n)
	return run
}

// followKind reports whether the pages are screened for the template's kind. That
// changes only a few times, since each change costs a page.
func (t *table) followKind() bool {
	const mostChanges = 16
	if kind := kindOf(&t.template.Records[0]); kind != t.kind.Kind && t.changes < mostChanges {
		t.kind, t.changes = kind.judged(), t.changes+1
	}
	return kindOf(&t.template.Records[0]) == t.kind.Kind
}

// mostRows keeps a run short enough to share.
const mostRows = 2048

// freeRows returns how many of the next n rows show nothing new in a column.
func (t *table) freeRows(column, n int) int {
	c, model := &t.cursors[column], &t.template.Records[0].Row.Items[column]
	n = min(n, c.page.Rows()-c.at)
	var free plan.FreeValue
	if i := slices.IndexFunc(t.template.Free, func(f plan.FreeValue) bool { return f.Value == model }); i >= 0 {
		free = t.template.Free[i]
	} else if !model.IsScalar() {
		free.Longest = cells.ShortestBoard - 1
	}
	isName := free.IsID && model.Kind == row.Text
	if free.Only == nil && !isName && free.Longest > 0 && (c.page.Longest() <= free.Longest && model.Kind != row.Object || free.Longest == cells.MaxValue) {
		return n
	}
	for i := range n {
		v := c.page.Value(c.at+i, text.Position{})
		if !v.IsScalar() || isName && names.MayNameAnswer(v.Text) || len(v.Text) > free.Longest && (free.Allows == nil || !free.Allows(v.Text)) && !bytes.Equal(v.Text, model.Text) ||
			free.Only != nil && !slices.Contains(free.Only, string(v.Text)) || free.Longest == 0 && !bytes.Equal(v.Text, model.Text) {
			return i
		}
	}
	return n
}

// A tableMaker makes records of the pages of the puzzles, the answers and the ids.
type tableMaker struct {
	model   *plan.Record
	row     int
	columns [3]int
	pages   [3]*page
	first   [3]int
}

func (m *tableMaker) start(n int) text.Position { return text.Position{Line: m.row + n, Column: 1} }

func (m *tableMaker) id(n int) string {
	if m.pages[2] == nil {
		return ""
	}
	v := m.pages[2].Value(m.first[2]+n, text.Position{})
	return v.String()
}

func (m *tableMaker) appendLabel(dst []byte, n int) []byte { return append(dst, m.id(n)...) }

func (m *tableMaker) fill(n int, r *plan.Record) {
	like := func(role int, model *cells.Board) cells.Board {
		return model.Like(m.pages[role].boards.At(m.first[role]+n), text.Position{Line: m.row + n, Column: m.columns[role] + 1})
	}
	*r = plan.Record{Start: m.start(n), Format: m.model.Format, ID: m.id(n), HasAnswer: m.model.HasAnswer, Rules: m.model.Rules}
	r.Label, r.IsSolution = r.ID, m.model.IsSolution
	if r.Puzzle = like(0, &m.model.Puzzle); r.HasAnswer {
		r.Answer = like(1, &m.model.Answer)
	}
}
