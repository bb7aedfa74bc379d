// Package chat reads lists of messages with roles, as models' APIs and logs have them.
package chat

import (
	"bytes"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/format/code"
	"example.com/sudoku/internal/read/row"
)

// RoleKeys are the members that say who speaks.
var RoleKeys = []string{"role", "from"}

// A speaker is the side that a role is on.
type speaker uint8

const (
	nobody speaker = iota
	user
	model
	system
	tool
)

func speakerOf(message *row.Value) speaker {
	switch strings.ToLower(message.Member(RoleKeys...).String()) {
	case "user", "human":
		return user
	case "assistant", "model", "gpt", "ai", "bot":
		return model
	case "system", "developer":
		return system
	case "tool", "function", "ipython", "environment":
		return tool
	}
	return nobody
}

// turnOf is speakerOf within a list, where parts with no role are the user's.
func turnOf(message *row.Value) speaker {
	if s := speakerOf(message); s != nobody || message.Member("parts") == nil {
		return s
	}
	return user
}

// IsMessage reports whether a value has a role.
func IsMessage(v *row.Value) bool { return v.Kind == row.Object && speakerOf(v) != nobody }

// IsChat reports whether a value is a list of messages.
func IsChat(v *row.Value) bool {
	return v.Kind == row.List && v.Any(func(item *row.Value) bool { return item.Kind == row.Object && turnOf(item) != nobody })
}

// HasUser reports whether a value is a whole chat, and no list of replies.
func HasUser(v *row.Value) bool {
	return v.Kind == row.List && v.Any(func(item *row.Value) bool { return turnOf(item) == user })
}

// IsThinking reports whether an object is a block of a model's notes.
func IsThinking(block *row.Value) bool {
	kind := block.Member("type").String()
	return strings.EqualFold(block.Member("thought").String(), "true") ||
		strings.Contains(kind, "thinking") || strings.Contains(kind, "reasoning")
}

// AreParts reports whether a list is the typed blocks of one message.
func AreParts(list *row.Value) bool {
	return list.Any(func(part *row.Value) bool {
		return part.Kind == row.Object && (IsThinking(part) || part.Member("type") != nil && part.Member("text") != nil || part.Member("type").String() == "tool_use")
	})
}

// TextOfMessage returns what a message says.
func TextOfMessage(message *row.Value) *row.Value {
	said := TextOf(message.Member("content", "parts", "text", "value", "prompt"))
	if call := message.Find("tool_calls[-1].function.arguments"); call != nil && said.IsEmpty() {
		return call[0] // a model that says nothing may give its answer to a tool
	}
	return said
}

// TextOf returns what the content of a message says. Blocks of thinking are left out.
func TextOf(content *row.Value) *row.Value {
	if content == nil {
		return &row.Value{}
	}
	if content.Kind != row.List {
		return content
	}
	var texts []*row.Value
	for i := range content.Items {
		switch part := &content.Items[i]; {
		case part.Kind == row.Text:
			texts = append(texts, part)
		case IsThinking(part):
		case part.Member("text") != nil:
			texts = append(texts, part.Member("text"))
		case part.Member("type").String() == "tool_use" && part.Member("input") != nil && len(texts) == 0:
			texts = append(texts, part.Member("input"))
		case part.Member("type").String() == "message" && part.Member("content") != nil:
			texts = append(texts, TextOfMessage(part))
		}
	}
	if len(texts) == 1 {
		return texts[0]
	}
	joined := &row.Value{Kind: row.Text, At: content.At, Pinned: true}
	for _, said := range texts {
		if joined.Text = append(joined.Text, said.String()...); !bytes.HasSuffix(joined.Text, []byte(" ")) { // or its line goes on
			joined.Text = append(joined.Text, '\n')
		}
	}
	return joined
}

// Sides returns the last puzzle that was put to the model, and its last message
// after that. So what came before an open puzzle are examples. Both may be nil.
func Sides(f *find.Finder, messages []row.Value) (question, reply *row.Value) {
	for i := range slices.Backward(messages) {
		if turnOf(&messages[i]) == model && reply == nil {
			reply = TextOfMessage(&messages[i])
		} else if isQuestion(f, messages, i) {
			return TextOfMessage(&messages[i]), reply
		}
	}
	return nil, reply
}

// isQuestion reports whether a message puts a puzzle. One that only shows how far
// the model has come with the puzzle before it does not.
func isQuestion(f *find.Finder, messages []row.Value, n int) bool {
	if s := turnOf(&messages[n]); s != user && (s != system || n > 0) {
		return false
	}
	b := f.Board(TextOfMessage(&messages[n]))
	if isFull := b.Err == nil && b.Blanks() == 0; !b.Present() || isFull && n > 1 {
		return false
	}
	for i := range slices.Backward(messages[:n]) {
		if turnOf(&messages[i]) != user {
			continue
		}
		if earlier := f.Board(TextOfMessage(&messages[i])); earlier.IsPuzzle() {
			return b.Err == nil && !cells.Extends(b, earlier)
		}
	}
	return true
}

// Unpack returns the list or object that a field of a table holds as text.
func Unpack(field *row.Value) (v row.Value, ok bool) {
	if field.Kind != row.Text || len(field.Text) == 0 || field.Text[0] != '[' && field.Text[0] != '{' {
		return v, false
	}
	v, ok = code.Parse(field.Bytes())
	v.Name = field.Name
	pin(&v, field)
	return v, ok
}

func pin(v, field *row.Value) {
	v.Pinned, v.At = true, field.At
	for i := range v.Items {
		pin(&v.Items[i], field)
	}
}

// HoldsMessage reports whether a value is a message, or has one within it.
func HoldsMessage(v *row.Value) bool {
	return IsMessage(v) || v.Kind == row.List && AreParts(v) || v.Any(HoldsMessage)
}
