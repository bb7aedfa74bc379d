package logs

import (
	"cmp"
	"hash/maphash"
	"reflect"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// A record is one puzzle and its samples, in their fields.
type record struct {
	*log
	*node
	set       *set
	fields    []field
	puzzle    field
	isStudied bool
	hasFailed bool // it has an error
}

var noBoard = new(cells.RawBoard)

// Board is the log's; a record's own value may be a bare board too.
func (r *record) Board(v *row.Value) *cells.RawBoard { return r.log.Board(v) }

func (r *record) puzzleBoard() *cells.RawBoard {
	if r.puzzle.value == nil {
		return noBoard
	}
	return r.Board(r.puzzle.value)
}

func (r *record) in(c *column) field {
	if i := slices.IndexFunc(r.fields, func(f field) bool { return f.column == c }); i >= 0 {
		return r.fields[i]
	}
	return field{}
}

// isPlain reports whether a first record leaves no doubt, so that it need not wait for more.
func (r *record) isPlain() bool {
	puzzle := r.likeliestPuzzle()
	hasPuzzle := r.mode == Responses || puzzle.column != nil && puzzle.kind == question && r.Board(puzzle.value).IsPuzzle()
	others := slices.DeleteFunc(slices.Clone(r.fields), func(f field) bool {
		return f.kind < unknown || f.kind < loose && !r.Board(f.value).Present() || f.column == puzzle.column || f.value.IsEmpty()
	})
	return hasPuzzle && r.Set == "" && len(others) == 1 && others[0].kind == named && !others[0].inList && r.Board(others[0].value).Embedded
}

// study finds the record's puzzle, and adds it to what is known of its set. It reports
// whether that has changed.
func (r *record) study() bool {
	s := r.set
	if r.isStudied, r.puzzle = true, r.in(s.puzzle); r.puzzle.column == nil && r.mode != Responses {
		if own := r.likeliestPuzzle(); own.column != nil && (s.puzzle == nil || own.kind == question) {
			r.puzzle, s.puzzle = own, cmp.Or(s.puzzle, own.column)
		}
	}
	if s.idFlag.resolve(r); s.id == nil {
		s.id = s.chooseID(r)
	}
	changed := r.observe() || r.hasFailed && !s.hasFailures
	s.hasFailures, s.isSure = s.hasFailures || r.hasFailed, s.isSure || r.isSure()
	return changed
}

// isSure reports whether a record is about Sudoku, so that its file is not to be passed over.
func (r *record) isSure() bool {
	has := func(test func(field) bool) bool { return slices.ContainsFunc(r.fields, test) }
	switch b := r.puzzleBoard(); {
	case r.mode == Responses:
		return r.hasFailed || has(func(f field) bool {
			return f.content >= bareBoard || f.kind >= loose && f.content != number && f.path != ""
		})
	case r.puzzle.column == nil:
		return false
	case r.puzzle.meaning.Certain && has(func(f field) bool { return f.kind == named }):
		return true
	default:
		return b.Present() && (!b.Embedded && r.puzzle.kind == question && r.puzzle.path != "" || r.Finder.IsSure(b))
	}
}

// samplesIn returns the record's responses in one column.
func (r *record) samplesIn(c *column) (samples []*row.Value) {
	if c.inList || c.harness != nil {
		for _, v := range valuesAt(&r.Value, c.path) {
			samples = r.appendSamples(samples, v)
		}
		return samples
	}
	for _, f := range r.fields {
		if f.column == c {
			samples = r.appendSamples(samples, f.value)
		}
	}
	return samples
}

// give gives the event of a record whose set has its fields.
func (l *log) give(r *record) {
	s := r.set
	differs := func(pair [2]*column) bool { return !isCopy([]*record{r}, pair[0], pair[1]) }
	if !r.isStudied && (r.study() || slices.ContainsFunc(s.copies, differs)) {
		l.chooseAgain(s, r)
	}
	if s.given++; l.isBeside(s) {
		if s.given == 1 && s.isSure {
			l.Give(plan.Event{Unread: &row.Unread{Field: s.name, Reason: "puzzles with no response", Settled: true}})
		}
		return
	}
	if s.given == 1 {
		l.refuseSeveralLists(r)
	}
	out := &plan.Record{Start: r.Start(), Format: r.Format, IsSure: s.isSure}
	if r.Kind == row.Object {
		out.Row = &r.Value
	}
	r.addResponses(out)
	if r.addID(out); r.isRepeat(out) {
		return
	}
	if r.addPuzzle(out); out.Err != nil {
		out.Raw = r.Raw
	}
	l.describe(r)
	for ; l.isColumn && out.ID == "" && out.Err != nil && len(out.Responses) > 1; out.Responses = out.Responses[1:] {
		one := *out
		one.Start, one.Responses = out.Responses[0].Start(), out.Responses[:1]
		l.Give(plan.Event{Record: &one})
	}
	l.Give(plan.Event{Record: out})
}

func (r *record) addResponses(out *plan.Record) {
	for i, c := range r.set.responses {
		if samples := r.samplesIn(c); r.mode != Puzzles && (i == 0 || len(out.Responses) < len(samples) || isFilled(samples)) {
			out.Responses = samples
			out.Source = plan.Source{Path: c.path, IsOutput: c.isOutput(), IsLikeKey: c.kind < inside && c.isLikeKey()}
		}
		if isFilled(out.Responses) {
			return
		}
	}
}

func (r *record) idPath() string {
	switch s := r.set; {
	case s.idFlag.given != "":
		return s.idFlag.path
	case r.harness != nil && r.harness.id != "":
		return r.harness.id
	case s.id != nil:
		return s.id.path
	}
	return ""
}

func (r *record) addID(out *plan.Record) {
	if path := r.idPath(); path != "" {
		if found := r.Find(path); found != nil {
			out.ID = found[0].String()
		}
		out.Label = out.ID
	} else if out.Label = r.Label.String(); r.Label.Kind == row.Text {
		out.ID = names.IDOf(out.Label)
	}
}

var seed = maphash.MakeSeed()

// isRepeat reports whether a harness has written the record before, as scored in another way.
func (r *record) isRepeat(out *plan.Record) bool {
	if r.harness == nil || r.harness.repeatedBy == "" {
		return false
	}
	sum := maphash.String(seed, out.ID) ^ maphash.Bytes(seed, r.puzzleBoard().Signs)
	for _, v := range out.Responses {
		sum = 31*sum + maphash.Bytes(seed, v.Text)
	}
	way := r.Member(r.harness.repeatedBy).String()
	first, isKnown := r.scored[sum]
	if r.scored == nil {
		r.scored = map[uint64]string{}
	}
	if !isKnown {
		r.scored[sum] = way
	}
	return isKnown && (way != first || way == "")
}

func (r *record) addPuzzle(out *plan.Record) {
	v := r.puzzle.value
	if v == nil || !r.Expected(v).Present() {
		out.Err = text.Malformed(out.Start, "record has no puzzle")
		return
	}
	var declared *rules.Declared
	for _, f := range r.fields {
		if f.rules.Field != rules.None && !f.inList {
			declared = f.rules.Add(declared, f.value)
		}
	}
	declared = declared.Within(r.declared)
	b := r.Expected(v)
	if shape := declared.Shape(); shape.Size() == b.Size && b.Size != 0 {
		b.Shape = shape
	}
	if b.Embedded {
		out.Prompt = v
	}
	board, err := r.Decode(b, r.set.symbols)
	if err != nil {
		out.Err = r.WithSpreadsheetHint(&r.Row, v, err)
	} else if out.Rules, out.Undecided, out.Err = declared.For(r.flags.Chosen, board.Grid.Shape(), out.Start); out.Err == nil {
		out.Puzzle = board
	}
}

// describe says how records are read, each time that changes.
func (l *log) describe(r *record) {
	s := r.set
	if l.roles != nil && !s.isUntold {
		return
	}
	roles, h := plan.Roles{Format: r.Format, ID: r.idPath()}, r.harness
	if s.isUntold = false; s.puzzle != nil {
		roles.Puzzles = []string{s.puzzle.path}
	}
	for _, c := range s.responses {
		if h = cmp.Or(h, c.harness); l.mode != Puzzles {
			roles.Response = strings.TrimPrefix(roles.Response+", "+c.path, ", ")
		}
	}
	if h != nil {
		roles.Harness, roles.Key = h.name, h.key
	}
	if r.Header != nil {
		roles.Dialect = r.Header.Dialect
	}
	if !reflect.DeepEqual(&roles, l.roles) {
		l.roles = new(roles)
		roles.Line = r.At.Line
		l.Give(plan.Event{Roles: &roles})
	}
}
