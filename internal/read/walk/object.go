package walk

import (
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// An opening is an object that is being taken apart: into the collections of
// records within it, and its own fields.
type opening struct {
	*Walker
	whole *Row
	pack  Row // what the rows of the collections inherit from

	parts       []part
	ownPuzzle   *cells.RawBoard // nil unless the object is a record itself
	ownFirst    bool
	hasStreamed bool
	late        *row.Value
}

func (w *Walker) splitObject(r *Row) []part {
	if !r.Any(w.mayListBoards) {
		return nil
	}
	o := &opening{Walker: w, whole: r, pack: *r, ownPuzzle: w.puzzleOf(&r.Value, names.Meaning{})}
	if o.ownPuzzle == nil {
		o.pack.Extent = text.Span{}
	}
	rest, changed := o.open(r.Value, "", names.Meaning{})
	if !changed {
		return nil
	}
	own := *r
	own.Value, own.IsRest, own.isDone, own.Late = rest, true, true, o.late
	o.pack.Declared = w.Declare(nil, rest.Items).Within(r.Declared)
	if o.ownFirst {
		return append([]part{single(own)}, o.parts...)
	}
	return append(o.parts, single(own))
}

// mayListBoards is a quick test of a member, which spares most records from being opened.
func (w *Walker) mayListBoards(m *row.Value) bool {
	switch {
	case m.IsScalar():
		return len(m.Text) >= 2*cells.SmallCells && !cells.IsHash(m.Text) && (len(m.Text) != cells.ClassicCells || w.Board(m).Several)
	case m.Kind == row.Streamed:
		return true
	}
	return m.Kind != row.Cells && !w.Board(m).Present() && m.Any(w.mayHoldBoard)
}

func (w *Walker) mayHoldBoard(v *row.Value) bool {
	return v.Kind == row.Streamed || len(v.Text) >= 2*cells.SmallCells || w.Board(v).Present() || v.Any(w.mayHoldBoard)
}

// open returns an object without the collections in it, which it adds to the parts.
func (o *opening) open(object row.Value, path string, outer names.Meaning) (rest row.Value, changed bool) {
	members := object.Items
	columns, keyed := o.columnsOf(members, path, outer), o.keyedRecords(members)
	rest = object
	for i := range members {
		m := &members[i]
		meaning, isKept, isOpened := o.meaningOf(m.Name, outer), false, false
		switch {
		case m.Kind == row.Streamed:
			o.hasStreamed = true
		case keyed[i]:
			item := func(int) Row {
				return o.inner(members[i], row.JoinPath(path, "*"), row.Value{Kind: row.Text, Text: []byte(members[i].Name)})
			}
			o.parts = append(o.parts, part{make: item, of: 1})
		case columns.has(i):
			o.addColumn(columns, i, path)
		case o.Declares(m) && meaning.Rank != names.Flagged, meaning.IsNeverBoard(), chat.IsMessage(m):
			isKept = true
		case m.Kind == row.Object && !o.isKeyed(m):
			var inner row.Value
			if inner, isOpened = o.open(*m, row.JoinPath(path, m.Name), meaning); isOpened {
				m = new(inner)
			}
			isKept = true
		default:
			isKept = !o.takeCollection(m, row.JoinPath(path, m.Name), meaning)
		}
		if !changed && (!isKept || isOpened) {
			rest.Items, changed = slices.Clone(members[:i]), true
		}
		if isKept && changed {
			rest.Items = append(rest.Items, *m)
		}
		if isKept {
			o.note(m)
		}
	}
	return rest, changed
}

// note keeps what a field of the object's own says about order.
func (o *opening) note(m *row.Value) {
	if o.ownPuzzle != nil && len(o.parts) == 0 && !o.ownFirst {
		o.ownFirst = o.Holds(m)
	}
	if o.hasStreamed && o.late == nil && o.Declare(nil, []row.Value{*m}).Changes(o.opts.Chosen) {
		o.late = m
	}
}

func (o *opening) inner(v row.Value, path string, label row.Value) Row {
	r := o.pack.inner(v, row.JoinPath(o.whole.Set, path))
	r.Label, r.Extent = label, o.pack.Extent
	return r
}

// meaningOf returns what a member's name says, in the light of the user's flags.
func (w *Walker) meaningOf(name string, outer names.Meaning) names.Meaning {
	isNamed := func(flag string) bool {
		return flag != "" && strings.EqualFold(row.LastName(flag), name)
	}
	switch {
	case isNamed(w.opts.PuzzleField):
		return names.Meaning{Sense: names.Puzzle, Rank: names.Flagged, Certain: true}
	case !w.opts.NamesAnswer() || !isNamed(w.opts.AnswerField):
		return names.Of(name).Within(outer)
	}
	return names.Meaning{Sense: names.Answer, Rank: names.Flagged, Certain: true}
}

// puzzleOf returns the puzzle that a value has in a field of its own, or nil.
func (w *Walker) puzzleOf(v *row.Value, meaning names.Meaning) *cells.RawBoard {
	switch {
	case chat.IsChat(v):
		if question, _ := chat.Sides(w.Finder, v.Items); question != nil {
			return w.Board(question)
		}
	case v.Kind == row.Object && !w.isKeyed(v) && !chat.IsMessage(v):
		for i := range v.Items {
			if b := w.puzzleOf(&v.Items[i], w.meaningOf(v.Items[i].Name, meaning)); b != nil {
				return b
			}
		}
	case meaning.Sense == names.Puzzle, meaning.Sense == names.Unknown && !meaning.IsModels():
		switch b := w.Board(v); {
		case !b.Present(), b.Several && !isPrompt(v), b.Blanks() == 0 && !meaning.Certain:
		case meaning.Sense == names.Puzzle, !b.Embedded && w.IsSure(b):
			return b
		}
	}
	return nil
}

// isPrompt reports whether a member is named as one question, whatever examples it quotes.
func isPrompt(m *row.Value) bool {
	return names.Of(m.Name).Sense == names.Puzzle && !names.NamesSudoku(m.Name) && !strings.HasSuffix(m.Name, "s") &&
		text.Letters.Count(m.Text) > cells.MaxRow
}

// takeCollection adds the items of a member to the parts, if they are records.
func (o *opening) takeCollection(m *row.Value, path string, meaning names.Meaning) bool {
	set := func() string { return row.JoinPath(o.whole.Set, path) + "[]" }
	switch {
	case m.Kind == row.Text:
		if o.whole.Header != nil || meaning.IsModels() || isPrompt(m) || !o.isListOfBoards(m) {
			return false
		}
		o.parts = append(o.parts, o.boardsIn(&o.pack, m, set()))
		return true
	case len(m.Items) == 0, o.Board(m).Present(), chat.IsChat(m), chat.AreParts(m), o.isPicked(path, m):
		return false
	case !m.Any(func(item *row.Value) bool { return o.isRecord(item, meaning) }):
		return false
	}
	o.parts = append(o.parts, o.pack.items(m, set(), o.pack.Extent))
	return true
}

// isRecord reports whether an item of a list is one. An item with a puzzle is; one
// with some other board is, unless it belongs to an answer or a response.
func (o *opening) isRecord(item *row.Value, list names.Meaning) bool {
	isBare := item.IsScalar() || o.Board(item).Present()
	switch {
	case isBare, item.AsCell() != nil:
		return false
	case list.IsModels(), list.Sense == names.Answer && o.ownPuzzle != nil:
		if item.Kind == row.List && !chat.IsChat(item) {
			return !list.IsModels() && item.Any(func(field *row.Value) bool { return o.puzzleOf(field, names.Meaning{}) != nil })
		}
		return o.puzzleOf(item, names.Meaning{}) != nil || o.hasPrompt(item) ||
			item.Any(func(m *row.Value) bool {
				return m.Kind == row.List && m.Any(func(inner *row.Value) bool { return o.isRecord(inner, names.Of(m.Name)) })
			})
	}
	return o.Holds(item)
}

// hasPrompt reports whether an item has a text with a puzzle beside a model's response.
func (o *opening) hasPrompt(item *row.Value) bool {
	isModels := func(m *row.Value) bool { return names.Of(m.Name).IsModels() }
	return o.ownPuzzle == nil && item.Any(isModels) &&
		item.Any(func(m *row.Value) bool {
			return !isModels(m) && !names.Of(m.Name).IsNeverBoard() && m.IsScalar() && o.Board(m).IsPuzzle()
		})
}

// isPicked reports whether a flag makes a list part of its record. A path may also
// go through a list of records, as results[].response does.
func (o *opening) isPicked(path string, list *row.Value) bool {
	for _, flag := range []string{o.opts.PuzzleField, o.opts.AnswerField, o.opts.IDField} {
		switch flag = strings.TrimPrefix(flag, o.whole.Set+"."); {
		case !strings.HasPrefix(flag, path+"["):
		case !strings.HasPrefix(flag, path+"[]."):
			return true
		case !strings.HasPrefix(o.opts.PuzzleField, row.JoinPath(o.whole.Set, path)+"[]."):
			return o.ownPuzzle != nil || !o.Any(list, (*cells.RawBoard).IsPuzzle)
		}
	}
	return false
}

// keyedRecords marks the members that are records under keys of their own, as in
// {"easy": {"puzzle": ...}, "hard": {"puzzle": ...}}.
func (o *opening) keyedRecords(members []row.Value) []bool {
	alike := map[string][]int{} // by the name of their first member
	for i := range members {
		if m := &members[i]; m.Kind == row.Object && len(m.Items) > 0 && !m.IsSequence() {
			alike[m.Items[0].Name] = append(alike[m.Items[0].Name], i)
		}
	}
	keyed := make([]bool, len(members))
	for _, group := range alike {
		if len(group) > 1 && o.areRecords(members, group) {
			for _, i := range group {
				keyed[i] = true
			}
		}
	}
	return keyed
}

// areRecords reports whether like members are records, and not the two sides of one.
func (o *opening) areRecords(members []row.Value, group []int) bool {
	boards, full := 0, 0
	for _, i := range group {
		m := &members[i]
		sense := names.Of(m.Name).Sense
		isFlagged := row.IsWithin(o.opts.PuzzleField, m.Name) || row.IsWithin(o.opts.AnswerField, m.Name)
		if sense == names.Answer || sense == names.Response || isFlagged {
			return false
		}
		if o.isRecord(m, names.Meaning{}) {
			o.Any(m, func(b *cells.RawBoard) bool {
				if boards++; b.Blanks() == 0 {
					full++
				}
				return boards > 2
			})
		}
	}
	return boards > 0 && (len(group) > 2 || boards != 2 || full != 1)
}
