// Package walk finds the records in any tree of values, whatever its format, and
// the rules that their pack declares.
package walk

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// NoAnswers, as Options.AnswerField, leaves all answers unread.
const NoAnswers = "none"

// Options are what the user says about the fields and the rules of records.
type Options struct {
	// These are paths, or the numbers of columns.
	PuzzleField, AnswerField, IDField string

	rules.Chosen
}

// WantsAnswers reports whether answers are to be checked.
func (o *Options) WantsAnswers() bool { return o.AnswerField != NoAnswers }

// NamesAnswer reports whether the user has named the field of the answers.
func (o *Options) NamesAnswer() bool { return o.AnswerField != NoAnswers && o.AnswerField != "" }

// A Row holds one record at most, or some boards side by side.
type Row struct {
	row.Row
	Declared *rules.Declared // by the document around it
	Symbols  string          // that the document names

	// IsRest marks what is left of a value whose records are rows of their own.
	IsRest bool

	// Late names a member that declares rules for records that were given before it.
	Late *row.Value

	isDone bool
}

// A Walker takes rows apart.
type Walker struct {
	*find.Finder
	opts Options

	parts []part // to be given, the first last
	err   *text.Error

	looseRows []row.Value // of a value in a program, which are in no board
	State
}

// A State is all that a Walker carries over from one row to the next.
type State struct {
	sizes        uint32 // a bit for each size of board that a program has shown
	pairLength   int    // the items of the last line that listed a puzzle and its answer
	pack         *row.Pack
	packDeclared *rules.Declared
}

// A part is some rows that are made as they are needed.
type part struct {
	make     func(i int) Row
	next, of int
}

func single(r Row) part { return part{make: func(int) Row { return r }, of: 1} }

// New returns a Walker with no rows.
func New(finder *find.Finder, opts Options) *Walker { return &Walker{Finder: finder, opts: opts} }

// Start takes a row of a format, and reports whether that is all there is. Otherwise
// Next gives those within it.
func (w *Walker) Start(r *Row) (isWhole bool) {
	if r.Pack != w.pack {
		w.pack, w.packDeclared = r.Pack, w.DeclaredBy(r.Pack)
	}
	r.Declared = w.packDeclared
	if r.InCode {
		w.push(w.sift(*r))
		return false
	}
	parts := w.split(r)
	w.push(parts)
	return parts == nil && w.err == nil
}

func (w *Walker) push(parts []part) {
	slices.Reverse(parts)
	w.parts = append(w.parts, parts...)
}

// Next returns the next row within the one that was started.
func (w *Walker) Next() (Row, bool) {
	for len(w.parts) > 0 && w.err == nil {
		p := &w.parts[len(w.parts)-1]
		if p.next == p.of {
			w.parts = slices.Delete(w.parts, len(w.parts)-1, len(w.parts))
			continue
		}
		r := p.make(p.next)
		if p.next++; r.isDone {
			return r, true
		}
		parts := w.split(&r)
		if w.push(parts); parts == nil && w.err == nil {
			return r, true
		}
	}
	return Row{}, false
}

// Err returns why no more rows can be taken, or nil.
func (w *Walker) Err() *text.Error { return w.err }

// split returns the parts of a row, or nil if it has none.
func (w *Walker) split(r *Row) []part {
	switch {
	case r.Header != nil:
		w.unpackFields(r)
		if !r.Any(func(field *row.Value) bool { return field.Kind == row.List || field.Kind == row.Object }) {
			return nil
		}
		return w.splitObject(r)
	case r.Kind == row.Text && w.isListOfBoards(&r.Value):
		return []part{w.boardsIn(r, &r.Value, r.Set+"[]")}
	case r.Kind == row.Object && rules.IsIpuz(&r.Value):
		return w.splitIpuz(r)
	case r.Kind == row.List, r.Kind == row.Object && w.isKeyed(&r.Value):
		return w.splitList(r)
	case r.Kind == row.Object:
		return w.splitObject(r)
	}
	return nil
}

// isListOfBoards reports whether a string is several boards, and no prompt.
func (w *Walker) isListOfBoards(v *row.Value) bool {
	return len(v.Text) > cells.MaxValue && !cells.IsProse(v.Text) || w.Board(v).Several
}

// boardsIn returns the boards in a string.
func (w *Walker) boardsIn(outer *Row, v *row.Value, set string) part {
	found := w.All(v)
	if len(found) == 0 {
		return single(Row{Row: row.Row{Value: *v, Format: outer.Format, Set: set}, IsRest: true, isDone: true})
	}
	return part{of: len(found), make: func(i int) Row {
		r := outer.inner(found[i].Value, set)
		r.Label = found[i].Label
		return r
	}}
}

// inner returns a value within the row as a row of its own.
func (r *Row) inner(v row.Value, set string) Row {
	return Row{Row: row.Row{Value: v, Format: r.Format, Set: set, InCode: r.InCode}, Declared: r.Declared}
}

// items returns the items of a list, or of an object by their keys, as rows that share an extent.
func (r *Row) items(list *row.Value, set string, extent text.Span) part {
	first, header := 0, (*row.Value)(nil)
	if len(list.Items) > 1 && isHeader(&list.Items[0]) {
		first, header = 1, &list.Items[0]
	}
	return part{next: first, of: len(list.Items), make: func(i int) Row {
		item := r.inner(list.Items[i], set)
		item.Extent = extent
		if list.Kind == row.Object {
			item.Label = row.Value{Kind: row.Text, Text: []byte(item.Name)}
		}
		if header != nil && item.Kind == row.List {
			item.Kind, item.Items, item.Header = row.Object, slices.Clone(item.Items), listsHeader
			for n := range min(len(item.Items), len(header.Items)) {
				item.Items[n].Name = header.Items[n].String()
			}
		}
		return item
	}}
}

var listsHeader = &row.Header{Dialect: "lists paired by order"}

// isHeader reports whether a list names the items of the lists after it.
func isHeader(list *row.Value) bool {
	if list.Kind != row.List || list.Any(func(v *row.Value) bool { return v.Kind != row.Text || len(v.Text) > cells.MaxRow }) {
		return false
	}
	isRepeated := len(list.Items) > 1 && bytes.Equal(list.Items[0].Text, list.Items[1].Text)
	return !isRepeated && list.Any(func(v *row.Value) bool { return names.HeadsColumn(v.String()) })
}

// isKeyed reports whether an object is a collection whose keys are ids.
func (w *Walker) isKeyed(v *row.Value) bool {
	const mostFields = 64
	if len(v.Items) <= mostFields || v.IsSequence() {
		return v.IsSequence()
	}
	return w.Holds(&v.Items[len(v.Items)/2]) && w.Holds(&v.Items[len(v.Items)/2+1])
}

// splitList takes apart a list, unless it is one board, or the fields of
// one record, as [id, puzzle, solution] is.
func (w *Walker) splitList(r *Row) []part {
	const mostFields = 8
	switch {
	case len(r.Items) == 0, w.Board(&r.Value).Present():
		return nil
	case r.Kind == row.Object && len(row.JoinCellColumns(w.Settings, r.Items)) < len(r.Items):
		return nil
	case !w.Holds(&r.Value):
		return nil
	}
	boards, full, nearlyFull := 0, 0, 0
	isFlat := r.Kind == row.List && len(r.Items) <= mostFields && !r.Any(func(item *row.Value) bool {
		b := w.Board(item)
		if b.Present() {
			if boards++; b.Blanks() == 0 {
				full++
			}
			if b.IsNearlyFull() {
				nearlyFull++
			}
		}
		return !b.Present() && !item.IsScalar() && w.Holds(item)
	})
	if isFlat && r.Set != "" {
		return nil
	}
	// Once a line has been a pair, one like it is, however wrong its answer.
	if isFlat && r.Lines == 1 && boards == 2 && (full == 1 || nearlyFull == 1 || len(r.Items) == w.pairLength) {
		w.pairLength = len(r.Items)
		return nil
	}
	return []part{r.items(&r.Value, r.Set+"[]", text.Span{})}
}

// unpackFields opens the chats that a table holds as text.
func (w *Walker) unpackFields(r *Row) {
	for i := range r.Items {
		field := &r.Items[i]
		if !bytes.Contains(field.Text, []byte("role")) {
			continue
		}
		if v, ok := chat.Unpack(field); ok && chat.HoldsMessage(&v) {
			*field = v
		}
	}
}

// DeclaredBy returns what a pack says about the rules.
func (w *Walker) DeclaredBy(pack *row.Pack) *rules.Declared {
	if pack == nil {
		return nil
	}
	return w.Declare(nil, pack.Members).Within(w.DeclaredBy(pack.Outer))
}

// Declare adds what some members say, and the objects among them that are no records.
func (w *Walker) Declare(d *rules.Declared, members []row.Value) *rules.Declared {
	for i := range members {
		switch m := &members[i]; {
		case w.Declares(m):
			d = d.With(rules.FieldOf(m.Name), m)
		case m.Kind == row.Object && !rules.IsAboutSymmetry(m.Name):
			d = w.Declare(d, m.Items)
		}
	}
	return d
}

// Declares reports whether a member is about rules, as "variants" with records in it is not.
func (w *Walker) Declares(m *row.Value) bool {
	switch field := rules.FieldOf(m.Name); {
	case field == rules.None, m.Kind == row.Streamed:
		return false
	case field == rules.Regions: // a map looks like a board
		return m.Kind != row.Object
	}
	return m.IsScalar() && len(m.Text) < cells.ShortestBoard || !w.HoldsSure(m)
}
