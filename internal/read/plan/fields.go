package plan

import (
	"cmp"
	"strings"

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
}

func (f *flattening) flatten() {
	switch v := &f.Value; {
	case v.Kind == row.Broken, v.Kind == row.Streamed:
	case v.Kind == row.Object:
		f.addMembers(f.root, v)
		f.addFlagged()
	case v.Kind == row.List && !f.Finder.Board(v).Present() && (f.Holds(v) || len(f.children[0]) > 0 && len(v.Items) == len(f.children[0])):
		f.addMembers(f.root, v) // as in [id, puzzle, solution]
	default:
		f.addField(f.root, v)
	}
}

func (f *flattening) addField(c *column, v *row.Value) { f.fields = append(f.fields, field{c, v}) }

// addFlagged follows the flags whose paths lead into lists.
func (f *flattening) addFlagged() {
	for n, flag := range f.flags {
		if !strings.Contains(flag.path, "[") {
			continue
		}
		for _, v := range f.Find(flag.path) {
			m := f.meaningOf(n)
			f.addValue(f.part(f.root, "\x00"+flag.path, flag.path, m, m), v)
		}
	}
}

func (f *flattening) addMembers(outer *column, object *row.Value) {
	members := row.JoinCellColumns(f.Settings, object.Items)
	for i := range members {
		if c, v := f.child(outer, i, members[i].Name), &members[i]; c.rules != rules.None && (v.Kind != row.Object || !f.HoldsSure(v)) {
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
	case !c.IsNeverBoard() && f.Holds(v):
		items := f.part(c, "[]", c.path+"[]", c.Meaning, c.own)
		for i := range v.Items {
			f.addValue(items, &v.Items[i])
		}
	default:
		f.addField(c, v)
	}
}

// addChat adds the two sides of a chat.
func (f *flattening) addChat(c *column, messages []row.Value) {
	question, reply := chat.Sides(f.Finder, messages)
	asked := names.Meaning{Sense: names.Puzzle, Rank: names.Unlisted + 1}
	if c.Sense == names.Puzzle {
		asked, question = c.Meaning, cmp.Or(question, &row.Value{At: messages[0].At})
	}
	if question != nil {
		f.addField(f.part(c, "\x00question", c.path, asked, asked), question)
	}
	if c.Sense == names.Thinking || reply == nil {
		return
	}
	said := c.Meaning
	if isKey := c.Sense == names.Answer && !c.AlsoResponse; !isKey && c.Sense != names.Response {
		said = names.Meaning{Sense: names.Response, Rank: names.Unlisted + 1}
	}
	said.Certain = true
	f.addField(f.part(c, "\x00reply", c.path, said, said), reply)
}
