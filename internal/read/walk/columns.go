package walk

import (
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
)

// columns are the members of an object that each list one field of many records, as
// Pandas writes them. They map to the member whose rows they are a part of.
type columns struct {
	members []row.Value
	leads   map[int]int
	byGroup map[string]int // the lists of puzzles that have a name such as hard_puzzles
}

func (c columns) has(member int) bool {
	_, ok := c.leads[member]
	return ok
}

// columnsOf finds the lists of bare boards. A list of answers goes with the nearest
// list of puzzles that is as long, and so do the other lists of that length.
func (o *opening) columnsOf(members []row.Value, path string, outer names.Meaning) columns {
	c := columns{members: members}
	var puzzles, answers []int
	for i := range members {
		m := &members[i]
		if !m.IsSequence() || len(m.Items) == 0 || o.isPicked(row.JoinPath(path, m.Name), m) {
			continue
		}
		meaning := o.meaningOf(m.Name, outer)
		switch boards, full := o.countBoards(m, meaning); {
		case boards == 0:
		case meaning.Sense == names.Answer, 2*full > boards && !meaning.Certain:
			answers = append(answers, i)
		default:
			puzzles = append(puzzles, i)
		}
	}
	if puzzles == nil && (answers == nil || o.whole.Header != nil) {
		return c
	}
	c.leads, c.byGroup = map[int]int{}, groupsOf(members, puzzles)
	for _, i := range puzzles {
		c.leads[i] = i
	}
	for _, i := range answers {
		isOwn := o.ownPuzzle != nil && o.meaningOf(members[i].Name, outer).Sense == names.Answer
		if lead := c.nearest(i, puzzles); lead >= 0 && !isOwn {
			c.leads[i] = lead
		} else if !isOwn {
			c.leads[i] = i
		}
	}
	if puzzles == nil {
		puzzles = answers
	}
	for i := range members {
		if m := &members[i]; !c.has(i) && m.IsSequence() && o.ownPuzzle == nil && !o.isMap(m) {
			if lead := c.nearest(i, puzzles); lead >= 0 {
				c.leads[i] = lead
			}
		}
	}
	return c
}

// groupsOf returns some lists by their groups, or nil if there is no choice among them.
func groupsOf(members []row.Value, lists []int) map[string]int {
	if len(lists) < 2 {
		return nil
	}
	byGroup := map[string]int{}
	for _, i := range lists {
		if group := names.GroupOf(members[i].Name); group != "" {
			byGroup[group] = i
		}
	}
	return byGroup
}

// isMap reports whether a member is one map of regions, and no column of them.
func (o *opening) isMap(m *row.Value) bool {
	return rules.FieldOf(m.Name) == rules.Regions && o.Board(m).Size != 0
}

// nearest returns which of some lists that are as long a member goes with: the one of
// its group, or the last before it, or the first. It may be -1.
func (c columns) nearest(member int, lists []int) int {
	isAsLong := func(i int) bool { return len(c.members[i].Items) == len(c.members[member].Items) }
	if len(c.byGroup) > 0 {
		if i, ok := c.byGroup[names.GroupOf(c.members[member].Name)]; ok && isAsLong(i) {
			return i
		}
	}
	lead := -1
	for _, i := range lists {
		if isAsLong(i) && (lead < 0 || i < member) {
			lead = i
		}
	}
	return lead
}

// countBoards counts the bare boards that a list starts with, and the full ones among them.
func (o *opening) countBoards(list *row.Value, meaning names.Meaning) (boards, full int) {
	const enough = 64
	if meaning.Sense == names.Response || meaning.IsNeverBoard() || meaning.Sense == names.Numbers || o.Board(list).Present() {
		return 0, 0
	}
	others := 0
	for i := 0; i < len(list.Items) && boards+others < enough; i++ {
		switch item, b := &list.Items[i], o.Board(&list.Items[i]); {
		case b.Present() && (meaning.Sense == names.Puzzle || !b.Embedded && (meaning.IsBoard() || o.IsSure(b))):
			if boards++; b.IsNearlyFull() {
				full++
			}
		case b.Present(), !item.IsScalar(), len(item.Text) >= cells.ShortestBoard:
			others++
		}
	}
	if !meaning.IsBoard() && boards < others {
		return 0, 0
	}
	return boards, full
}

// addColumn adds the rows that a member leads, if it does.
func (o *opening) addColumn(c columns, lead int, path string) {
	if c.leads[lead] != lead {
		return
	}
	lists := []*row.Value{&c.members[lead]}
	for i := range c.members {
		if i != lead && c.has(i) && c.leads[i] == lead {
			lists = append(lists, inOrderOf(lists[0], c.members[i]))
		}
	}
	set := row.JoinPath(path, lists[0].Name) + "[]"
	o.parts = append(o.parts, part{of: len(lists[0].Items), make: func(n int) Row {
		var label row.Value
		item := lists[0].Items[n]
		if lists[0].Kind == row.Object {
			label = row.Value{Kind: row.Text, Text: []byte(item.Name)}
		}
		r := o.inner(item, set, label)
		if len(lists) > 1 {
			r.Value, r.Header = row.Value{Kind: row.Object, At: item.Start(), Items: make([]row.Value, len(lists))}, listsHeader
			for i, list := range lists {
				r.Items[i] = list.Items[n]
				r.Items[i].Name = list.Name
			}
		}
		return r
	}})
}

// inOrderOf sorts a column as its lead is, if the two have the same keys.
func inOrderOf(lead *row.Value, column row.Value) *row.Value {
	if lead.Kind != row.Object || slices.EqualFunc(lead.Items, column.Items, func(a, b row.Value) bool { return a.Name == b.Name }) {
		return &column
	}
	places, sorted := map[string]int{}, make([]row.Value, len(lead.Items))
	for i := range column.Items {
		places[column.Items[i].Name] = i
	}
	for i := range sorted {
		place, ok := places[lead.Items[i].Name]
		if !ok {
			return &column
		}
		sorted[i] = column.Items[place]
		delete(places, sorted[i].Name)
	}
	column.Items = sorted
	return &column
}
