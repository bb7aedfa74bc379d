package logs

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// This file finds the records in a line or a document.

// A node is a value that is a record or holds some, with what is known from around it.
type node struct {
	row.Row
	declared *rules.Declared
	harness  *harness
}

func (n *node) inner(v row.Value, set string) *node {
	inner := &node{Row: row.Row{Value: v, Format: n.Format, Set: set}, declared: n.declared, harness: n.harness}
	if v.Name != "" {
		inner.Label = row.Value{Kind: row.Text, Text: []byte(v.Name)}
	}
	return inner
}

// split gives each record within a node.
func (l *log) split(n *node, give func(*node)) {
	switch {
	case n.Kind == row.List && l.isTuple(&n.Value):
		n.Kind, n.Items = row.Object, slices.Clone(n.Items)
	case n.Set == "" && n.Header == nil && l.isCollection(&n.Value):
		l.splitList(n, &n.Value, "[]", nil, give)
		return
	}
	if n.Kind == row.Object {
		l.prepare(n)
		if n.Any(isNested) && harnessOf(&n.Value) == nil && l.splitObject(n, give) {
			return
		}
	}
	give(n)
}

func isNested(v *row.Value) bool { return !v.IsScalar() && v.Kind != row.Cells }

// isCollection reports whether a value lists several things, and is no board or chat.
func (l *log) isCollection(v *row.Value) bool {
	isKeyed := v.Kind == row.Object && v.IsSequence() && len(row.JoinCellColumns(l.Settings, v.Items)) == len(v.Items)
	return isKeyed || v.Kind == row.List && !l.Board(v).Present() && !chat.HasUser(v) && !chat.AreParts(v)
}

// isTuple reports whether a list is the fields of one record, as [id, puzzle, response] is.
func (l *log) isTuple(list *row.Value) bool {
	const mostFields = 8
	if len(list.Items) < 2 || len(list.Items) > mostFields || l.Board(list).Present() || list.Any(isObject) {
		return false
	}
	if l.mode == Responses {
		return list.Items[0].Kind == row.Word && !isCells(list)
	}
	return list.Any(func(item *row.Value) bool { return l.Board(item).IsPuzzle() })
}

func isObject(v *row.Value) bool { return v.Kind == row.Object }

// prepare numbers the fields that have no name, joins columns of cells, and opens the
// chats and lists of samples that a table holds as text. Any other text may be a model's own.
func (l *log) prepare(n *node) {
	n.Items = row.JoinCellColumns(l.Settings, n.Items)
	for i := range n.Items {
		field := &n.Items[i]
		if field.Name == "" {
			field.Name = strconv.Itoa(i + 1)
		}
		if n.Header == nil && !bytes.HasPrefix(field.Text, []byte("{")) {
			continue
		}
		if v, ok := chat.Unpack(field); ok && (chat.HoldsMessage(&v) || harnessOf(&v) != nil || n.Header != nil && l.storesSamples(&v)) {
			*field = v
		}
	}
	if n.Header != nil {
		n.Items = nested(n.Items)
	}
}

// nested makes objects again of the columns that a table has for their leaves, such as "doc.query".
func nested(columns []row.Value) []row.Value {
	groupOf := func(c row.Value) string {
		if group, leaf, _ := strings.Cut(c.Name, "."); leaf != "" && text.Letters[leaf[0]] {
			return group
		}
		return ""
	}
	if !slices.ContainsFunc(columns, func(c row.Value) bool { return groupOf(c) != "" }) {
		return columns
	}
	var members []row.Value
	for len(columns) > 0 {
		group := groupOf(columns[0])
		object := row.Value{Kind: row.Object, Name: group, At: columns[0].At}
		for ; group != "" && len(columns) > 0 && strings.HasPrefix(columns[0].Name, group+"."); columns = columns[1:] {
			object.Items = append(object.Items, columns[0])
			object.Items[len(object.Items)-1].Name = columns[0].Name[len(group)+1:]
		}
		if object.Items = nested(object.Items); group == "" {
			object, columns = columns[0], columns[1:]
		}
		members = append(members, object)
	}
	return members
}

func (l *log) storesSamples(v *row.Value) bool {
	if v.Kind == row.List {
		hasWords := v.Any(func(item *row.Value) bool {
			return item.Kind == row.Text && text.Letters.Count(item.Text) > cells.MaxTypos
		})
		return (hasWords || strings.HasSuffix(strings.ToLower(v.Name), "s")) && l.Board(v).Size == 0
	}
	return v.Any(func(m *row.Value) bool { return m.Kind == row.List && l.kindOf(m) >= loose && !l.Board(m).Present() })
}

// splitList gives the records among some items. If those are lists, a header may name their fields.
func (l *log) splitList(n *node, list *row.Value, set string, header *row.Value, give func(*node)) {
	items := list.Items
	if header == nil && len(items) > 1 && items[0].Kind == row.List && l.isTuple(&items[1]) && !l.Holds(&items[0]) {
		header, items = &items[0], items[1:]
	}
	for _, item := range items {
		inner := n.inner(item, set)
		if item.Kind == row.List && len(header.Children()) == len(item.Items) {
			inner.Kind, inner.Items = row.Object, slices.Clone(item.Items)
			for i := range inner.Items {
				inner.Items[i].Name = header.Items[i].String()
			}
		}
		l.split(inner, give)
	}
}

// splitObject gives the records within an object, and reports false if it is one itself.
func (l *log) splitObject(n *node, give func(*node)) bool {
	if h := harnessOfDocument(&n.Value); h != nil && (n.Member(h.records) != nil || h.done != "") {
		if n.harness = h; h.done != "" && !hasMarks(&n.Value, h.done) {
			l.fail(text.ErrCutOff, n.Start(), true, "the %s run did not end well, so its log may be cut: it lacks %s", h.name, h.done)
		}
		if list := n.Member(h.records); list != nil {
			l.splitList(n, list, h.records+"[]", nil, give)
		}
		return true
	}
	isPuzzle := func(m *row.Value) bool { return m.IsScalar() && l.kindOf(m) == question && l.Board(m).Present() }
	if !hasList(&n.Value) && n.Any(isPuzzle) { // the usual record
		return false
	}
	own := l.puzzleIn(&n.Value, n.Set)
	if columns := l.columnsOf(&n.Value); own == nil && columns != nil {
		l.splitColumns(n, columns, give)
		return true
	}
	var lists []collection
	rest := l.withoutCollections(n.Value, n.Set, own, &lists)
	if lists == nil {
		return n.Any(func(m *row.Value) bool { return m.Kind == row.Streamed }) // its records have come
	}
	// Beside a record's own puzzle and response, other puzzles are examples.
	hasResponse := func(v *row.Value, least kind) bool {
		return v.Any(func(m *row.Value) bool { return l.kindOf(m) >= least && !m.IsEmpty() || chat.IsChat(m) })
	}
	isLog := func(c collection) bool {
		return c.Any(func(item *row.Value) bool { return hasResponse(item, named) }) || row.IsWithin(l.flags.AnswerField, c.path)
	}
	isAsked := rest.Any(func(m *row.Value) bool { return !isObject(m) && l.puzzleIn(m, "") != nil })
	if own != nil && (hasResponse(&rest, answer) || isAsked && !slices.ContainsFunc(lists, isLog)) {
		n.Value = rest
		return false
	}
	n.declared = l.walker.Declare(nil, rest.Items).Within(n.declared)
	for _, c := range lists {
		l.splitList(n, &c.Value, c.path+"[]", n.Member("columns"), give)
	}
	return true
}

func hasList(v *row.Value) bool { return v.IsSequence() || v.Kind == row.Streamed || v.Any(hasList) }

// A collection is a list of records within an object.
type collection struct {
	row.Value
	path string
}

// withoutCollections returns an object without the records in it, which it adds to a list.
// Items that repeat the object's own puzzle are its samples.
func (l *log) withoutCollections(v row.Value, path string, own *cells.RawBoard, lists *[]collection) row.Value {
	isOther := func(set string) func(*row.Value) bool {
		return func(item *row.Value) bool { return l.isRecord(item, set, own) }
	}
	keyed, members := l.keyedRecords(&v, path), v.Items
	if v.Items = nil; keyed != nil {
		*lists = append(*lists, collection{row.Value{Items: keyed}, row.JoinPath(path, "*")})
	}
	isResponse := l.mode == Responses && l.hasID(&row.Value{Items: members})
	for _, m := range members {
		inner, kind := row.JoinPath(path, m.Name), l.kindOf(&m)
		switch isSamples := kind >= loose && own != nil && !row.IsWithin(l.flags.PuzzleField, inner) || isResponse && !m.Any(l.hasID); {
		case keyed != nil && isObject(&m) && len(m.Items) > 0 && m.Items[0].Name == keyed[0].Items[0].Name:
			continue
		case !isNested(&m), kind == aside, isSamples, harnessOf(&m) != nil:
		case l.isCollection(&m):
			if m.Any(isOther(inner + "[]")) {
				*lists = append(*lists, collection{m, inner})
				continue
			}
		case isObject(&m):
			m = l.withoutCollections(m, inner, own, lists)
		}
		v.Items = append(v.Items, m)
	}
	return v
}

func (l *log) hasID(v *row.Value) bool {
	return v.Any(func(m *row.Value) bool {
		return l.kindOf(m) == id && m.IsScalar() && !strings.EqualFold(m.Name, "index")
	})
}

// keyedRecords returns the members that are records under keys of their own, as in
// {"easy": {"puzzle": ...}, "hard": {"puzzle": ...}}.
func (l *log) keyedRecords(v *row.Value, path string) []row.Value {
	set := row.JoinPath(path, "*[]")
	for i, m := range v.Items {
		if !isObject(&m) || len(m.Items) == 0 || m.IsSequence() || l.kindOf(&m) > unknown {
			continue
		}
		isAlike := func(other row.Value) bool {
			return isObject(&other) && len(other.Items) > 0 && other.Items[0].Name == m.Items[0].Name && l.kindOf(&other) != key
		}
		hasTwin := i+1 < len(v.Items) && isAlike(v.Items[i+1]) && l.isRecord(&v.Items[i+1], set, nil)
		if (hasTwin || cells.IsCount([]byte(m.Name))) && l.isRecord(&m, set, nil) {
			return slices.DeleteFunc(slices.Clone(v.Items), func(other row.Value) bool { return !isAlike(other) })
		}
	}
	return nil
}

// isRecord reports whether an item is a record of a puzzle other than some own one, or holds such.
func (l *log) isRecord(item *row.Value, set string, own *cells.RawBoard) bool {
	if !isNested(item) || l.Board(item).Present() {
		return false
	}
	if b := l.puzzleIn(item, set); b != nil {
		return own == nil || !cells.Same(b, own)
	}
	isResponse := func(m *row.Value) bool { return l.kindOf(m) >= answer }
	if l.mode == Responses && isObject(item) && (harnessOf(item) != nil || l.hasID(item) || item.Any(isResponse) && l.kindOf(&row.Value{Name: set}) < loose) {
		return true
	}
	return item.Any(func(m *row.Value) bool {
		inner := row.JoinPath(set, m.Name) + "[]"
		return m.Kind == row.List && l.kindOf(m) != aside && m.Any(func(v *row.Value) bool { return isObject(v) && l.isRecord(v, inner, own) })
	})
}

// puzzleIn returns a puzzle that a value has outside its lists of records, or nil.
func (l *log) puzzleIn(v *row.Value, set string) *cells.RawBoard {
	if path := withinSet(l.flags.PuzzleField, set); path != "" && !strings.Contains(path, "[].") {
		if found := v.Find(path); found != nil && !chat.IsChat(found[0]) && l.Board(found[0]).Present() {
			return l.Board(found[0])
		}
	}
	switch kind := l.kindOf(v); {
	case chat.IsChat(v):
		v = l.questionOf(v)
	case isObject(v) && !v.IsSequence() || v.Kind == row.List && v.Name == "" && l.isTuple(v):
		var found *cells.RawBoard
		for i := range v.Items {
			if m := &v.Items[i]; chat.IsChat(m) || l.kindOf(m) == question || l.kindOf(m) == unknown && found == nil {
				if b := l.puzzleIn(m, "\x00"); b != nil && l.kindOf(m) != unknown {
					return b
				} else if b != nil {
					found = b
				}
			}
		}
		return found
	case kind == question && l.Board(v).Present():
		return l.Board(v)
	case kind != unknown:
		return nil
	}
	if b := l.Board(v); b.IsPuzzle() && l.Finder.IsSure(b) {
		return b
	}
	return nil
}

// columnsOf returns the members that each list one field of many records, as Pandas writes them.
func (l *log) columnsOf(v *row.Value) (columns []row.Value) {
	lead := slices.IndexFunc(v.Items, func(m row.Value) bool {
		if !l.isCollection(&m) || len(m.Items) == 0 || isObject(&m.Items[0]) {
			return false
		}
		if kind := l.kindOf(&m); l.mode == Responses {
			return kind == id || kind >= loose && isObject(&m)
		} else if kind == question {
			return l.Holds(&m)
		}
		return l.kindOf(&m) == unknown && l.Board(&m.Items[0]).IsPuzzle() && !l.Board(&m.Items[0]).Embedded
	})
	for _, m := range v.Items {
		// A column that is too short is kept, so that the records show what they lack.
		if lead >= 0 && m.IsSequence() && (len(m.Items) == len(v.Items[lead].Items) || l.kindOf(&m) >= answer) {
			columns = append(columns, m)
		}
	}
	return columns
}

func (l *log) splitColumns(n *node, columns []row.Value, give func(*node)) {
	count := len(columns[0].Items)
	for _, c := range columns {
		if len(c.Items) != count {
			l.fail(text.ErrMalformed, c.Start(), true, "the lists %s and %s differ in length, so they cannot be paired by order",
				text.Quote(columns[0].Name), text.Quote(c.Name))
			return
		}
	}
	n.declared = l.walker.Declare(nil, slices.DeleteFunc(slices.Clone(n.Items), func(m row.Value) bool { return len(m.Items) == count })).Within(n.declared)
	for i, first := range columns[0].Items {
		record := row.Value{Kind: row.Object, Name: first.Name, At: first.Start()}
		for _, c := range columns {
			record.Items = append(record.Items, c.Items[i])
			record.Items[len(record.Items)-1].Name = c.Name
		}
		give(n.inner(record, n.Set+"[]"))
	}
}
