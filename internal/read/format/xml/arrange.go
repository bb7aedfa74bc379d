package xml

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// arrange returns an element as the value that JSON would have in its place.
func (r *reader) arrange(e row.Value) row.Value {
	attributes := 0
	for attributes < len(e.Items) && e.Items[attributes].Syntax == attributeSyntax {
		attributes++
	}
	children := e.Items[attributes:]
	switch {
	case len(e.Items) == 0:
		e.Kind = row.Text
		return e
	case e.Name == "game":
		r.unpackGame(&e)
		attributes, children = 0, e.Items
	case len(children) > 1 && children[0].Name == "key" && e.Name == "dict":
		e.Items = keyed(children)
		return e
	}
	members := grouped(children, turnsDeep)
	isPlain := len(members) == 1 && (len(children) > 1 || members[0].Name == e.Name && members[0].IsScalar())
	switch {
	case isPlain && attributes == 0:
		members[0].Name = e.Name
		return members[0]
	case isPlain && attributes == 1 && e.Items[0].Name == "name" && members[0].Name == "item": // an array of Android's
		members[0].Name = e.Items[0].String()
		return members[0]
	}
	e.Items = append(e.Items[:attributes], members...)
	return e
}

// keyed names each value of a property list by the key before it.
func keyed(children []row.Value) (members []row.Value) {
	for i := 0; i+1 < len(children); i += 2 {
		v := children[i+1]
		if v.Kind == row.Text && len(v.Text) == 0 && (v.Name == "true" || v.Name == "false") {
			v.Text = []byte(v.Name)
		}
		v.Name = children[i].String()
		members = append(members, v)
	}
	return members
}

// turnsDeep bounds the turns within turns, each level of which is copied.
const turnsDeep = 4

// grouped makes a list of the children that share a name. If two names take turns,
// each turn is one object of the list.
func grouped(children []row.Value, depth int) (members []row.Value) {
	counts := make(map[string]int, min(len(children), cells.MaxRow))
	for i := range children {
		counts[children[i].Name]++
	}
	if len(counts) == len(children) {
		return children
	}
	first := slices.IndexFunc(children, func(v row.Value) bool { return counts[v.Name] > 1 })
	lead := children[first].Name
	second := first + 1 + slices.IndexFunc(children[first+1:], func(v row.Value) bool { return v.Name == lead })
	if depth > 0 && slices.ContainsFunc(children[first+1:second], func(v row.Value) bool { return counts[v.Name] > 1 && len(v.Text)+len(v.Items) > 0 }) {
		return append(children[:first:first], turnsOf(children[first:], depth))
	}
	places := map[string]int{}
	for _, v := range children {
		if counts[v.Name] == 1 {
			members = append(members, v)
			continue
		}
		if _, ok := places[v.Name]; !ok {
			places[v.Name], members = len(members), append(members, row.Value{Kind: row.List, Name: v.Name, At: v.At})
		}
		members[places[v.Name]].Items = append(members[places[v.Name]].Items, v)
	}
	for _, i := range places {
		unwrapRows(members[i].Items)
	}
	return members
}

func turnsOf(children []row.Value, depth int) row.Value {
	list := row.Value{Kind: row.List, Name: children[0].Name, At: children[0].At}
	for _, v := range children {
		if v.Name == list.Name {
			list.Items = append(list.Items, row.Value{Kind: row.Object, At: v.At})
		}
		turn := &list.Items[len(list.Items)-1]
		turn.Items = append(turn.Items, v)
	}
	for i := range list.Items {
		list.Items[i].Items = grouped(list.Items[i].Items, depth-1)
	}
	return list
}

// unwrapRows drops the attributes that number the rows of a board.
func unwrapRows(rows []row.Value) {
	isRow := func(v row.Value) bool {
		if len(v.Items) != 2 || v.Items[0].Syntax != attributeSyntax || len(v.Items[0].Text) > 2 {
			return false
		}
		return cells.Near(max(len(v.Items[1].Items), cells.Plain.Count(v.Items[1].Text)), len(rows))
	}
	if !slices.ContainsFunc(rows, func(v row.Value) bool { return !isRow(v) }) {
		for i := range rows {
			rows[i] = rows[i].Items[1]
		}
	}
}

var bars = text.SetOf("|")

// unpackGame reads the cells of a game that OpenSudoku saved: after a line with the
// version, each one's value, notes and whether it is editable, each followed by a bar.
// Version 2 may double a bar, 4 adds more notes and 5 a colour.
func (r *reader) unpackGame(e *row.Value) {
	data := e.Member("cells_data", "data")
	if data == nil || bytes.Count(data.Text, []byte("|")) < cells.ClassicCells {
		return
	}
	plain, each, from := data.Bytes(), 3, 0
	if version, ok := bytes.CutPrefix(plain, []byte("version: ")); ok {
		each, from = max(each, int(version[0])-'0'), len(plain)-len(bytes.TrimLeft(version[1:], " \r\n"))
	}
	l := text.LineOf(plain[from:], text.Position{Line: 1, Column: 1}.After(plain[:from]))
	fields := text.AppendWords(nil, l.Text, bars)
	board := cells.Lost(data.At, "game has %s, want %d: %d for each cell", text.Plural(len(fields), "field"), each*cells.ClassicCells, each)
	if len(fields) == each*cells.ClassicCells {
		var run cells.Run
		for i := range cells.ClassicCells {
			run.AddWord(&l, fields[i*each])
		}
		board = r.Cells.Flat(&run)
		board.Move(data.Locator())
	}
	*data = row.CellsValue(board)
	data.Name = "data"
	// Notes and the history of moves are no boards.
	e.Items = slices.DeleteFunc(e.Items, func(v row.Value) bool { return len(v.Text) >= cells.ShortestBoard && v.Name != "id" })
}
