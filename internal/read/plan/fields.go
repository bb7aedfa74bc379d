package plan

import (
	"cmp"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
)

// A flattening puts the values of a row in their columns.
type flattening struct {
	*find.Finder
	*schema
	*entry
	grading bool
}

func (f *flattening) flatten() {
	f.fields = f.room[:0]
	switch v := &f.Value; {
	case v.Kind == row.Broken, v.Kind == row.Streamed:
	case v.Kind == row.Object:
		f.addMembers(f.root, v)
		f.addFlagged()
	case f.grading && chat.HasUser(v):
		f.addFlagged()
		f.addChat(f.part(f.root, "[]", "[]", f.flagged(names.Meaning{}, "[]", "", "")), v.Items)
	case v.Kind == row.List && !f.Finder.Board(v).Present() && (f.Holds(v) || len(f.root.children) > 0 && len(v.Items) == len(f.root.children)):
		f.addMembers(f.root, v) // as in [id, puzzle, solution]
	default:
		f.addField(f.root, v)
	}
}

func (f *flattening) addField(c *column, v *row.Value) { f.fields = append(f.fields, field{c, v}) }

// addFlagged follows the flags whose paths lead into lists.
func (f *flattening) addFlagged() {
	for _, flag := range f.flags {
		if !strings.Contains(flag.path, "[") || flag.path == "[]" {
			continue
		}
		for _, v := range f.Find(flag.path) {
			f.addValue(f.part(f.root, "\x00"+flag.path, flag.path, flag.meaning()), v)
		}
	}
}

func (f *flattening) addMembers(outer *column, object *row.Value) {
	members := row.JoinCellColumns(f.Settings, object.Items)
	for i := range members {
		if c, v := f.child(outer, i, members[i].Name), &members[i]; c.rules.Field != rules.None && (v.Kind != row.Object || !f.HoldsSure(v)) {
			f.addField(c, v)
		} else {
			f.addValue(c, v)
		}
	}
}

func (f *flattening) addValue(c *column, v *row.Value) {
	switch {
	case v.Kind != row.Object && v.Kind != row.List:
		f.addField(c, v)
	case chat.IsMessage(v):
		f.addChat(c, []row.Value{*v})
	case v.Kind == row.Object && chat.IsThinking(v):
	case v.Kind == row.Object:
		f.addMembers(c, v)
	case f.Finder.Board(v).Present():
		f.addField(c, v)
	case chat.IsChat(v):
		f.addChat(c, v.Items)
	case chat.AreParts(v):
		f.addField(c, chat.TextOf(v))
	case c.IsNeverBoard():
	case f.Holds(v), f.grading && !isCells(v):
		items := f.part(c, "[]", c.path+"[]", c.Meaning)
		items.own = c.own
		for i := range v.Items {
			f.addValue(items, &v.Items[i])
		}
	default:
		f.addField(c, v)
	}
}

// isCells reports whether a list that is no board has only cells or rows, and so no samples.
func isCells(list *row.Value) bool {
	return !list.Any(func(item *row.Value) bool {
		if item.Kind == row.List {
			return !isCells(item)
		}
		isBlank := item.IsEmpty() && len(list.Items) >= cells.ShortestBoard
		return !isBlank && (item.IsEmpty() || !item.IsScalar() || len(item.Text) > cells.MaxRow || !cells.Plain[item.Text[0]])
	})
}

// addChat adds the two sides of a chat.
func (f *flattening) addChat(c *column, messages []row.Value) {
	question, reply := chat.Sides(f.Finder, messages)
	asked := names.Meaning{Sense: names.Puzzle, Rank: names.Unlisted + 1}
	if c.Sense == names.Puzzle {
		asked, question = c.Meaning, cmp.Or(question, &row.Value{At: messages[0].At})
	}
	if question != nil {
		f.addField(f.part(c, "\x00question", c.path, asked), question)
	}
	if c.Sense == names.Thinking || reply == nil && c.Sense == names.Puzzle {
		return
	}
	said := c.Meaning
	if isKey := c.Sense == names.Answer && c.ModelRank == 0; !isKey && c.Sense != names.Response {
		said = names.Meaning{Sense: names.Response, Rank: names.Unlisted + 1}
	}
	said.Certain = true
	// The column stands even with no reply, so that no key is graded in its place.
	if replies := f.part(c, "\x00reply", c.path, said); reply != nil {
		f.addField(replies, reply)
	}
}
