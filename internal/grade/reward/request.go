package reward

import (
	"errors"
	"slices"
	"strings"

	"example.com/sudoku/internal/grade/response"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
)

type request struct {
	id, puzzle, response value

	// The other members, which may declare rules.
	names  []string
	values []value
}

// parseRequest reads a line. With an error it returns the id, if it got that far.
func parseRequest(line string) (r request, err error) {
	p := parser{text: strings.TrimPrefix(line, "\ufeff")}
	switch p.skipSpace(); {
	case p.at == len(p.text):
		return r, errors.New("the line is empty")
	case p.peek() != '{':
		return r, errors.New("the line is not a JSON object")
	}
	p.collection(func(name, member value) {
		switch name.text() {
		case "id":
			r.id = member
		case "puzzle":
			r.puzzle = member
		case "response":
			r.response = member
		default:
			r.names, r.values = append(r.names, name.text()), append(r.values, member)
		}
	})
	if p.skipSpace(); p.at < len(p.text) {
		p.fail("want the end of the line")
	}
	switch {
	case p.err != nil:
		return r, p.err
	case r.puzzle == "":
		return r, errors.New(`the line has no "puzzle"`)
	case r.response == "":
		return r, errors.New(`the line has no "response"`)
	case !r.puzzle.is('"') && !r.puzzle.is('['):
		return r, errors.New(`"puzzle" is not a text, a chat or an array`)
	}
	return r, nil
}

// field returns a value as the readers of files give it.
func (v value) field(name string) row.Value {
	f := row.Value{Name: name}
	switch {
	case v == "null":
	case v.is('"'):
		f.Kind, f.Text = row.Text, []byte(v.text())
	case v.is('[') || v.is('{'):
		if f.Kind = row.List; v.is('{') {
			f.Kind = row.Object
		}
		(&parser{text: string(v)}).collection(func(name, member value) { f.Items = append(f.Items, member.field(name.text())) })
	default:
		f.Kind, f.Text = row.Word, []byte(v)
	}
	return f
}

// contentsOf returns what one role says in a chat, and whether the value is a chat.
func contentsOf(chat value, role string) (contents []value, isChat bool) {
	for _, message := range chat.items() {
		speaker, content := message.pair("role", "content")
		if isChat = isChat || speaker != ""; speaker.text() == role {
			contents = append(contents, content)
		}
	}
	return contents, isChat
}

// textOf returns a message's content, or its parts of text, each on a line.
func textOf(content value) string {
	if !content.is('[') {
		return content.text()
	}
	var texts []string
	for _, part := range content.items() {
		if part.is('"') {
			texts = append(texts, part.text())
		} else if kind, text := part.pair("type", "text"); slices.Contains([]string{"", "text", "input_text", "output_text"}, kind.text()) {
			texts = append(texts, text.text())
		}
	}
	return strings.Join(texts, "\n")
}

func responseIn(v value) (string, error) {
	if v.is('"') {
		return v.text(), nil
	}
	switch contents, isChat := contentsOf(v, "assistant"); {
	case !isChat:
		return "", errors.New(`"response" is not a text or a chat`)
	case len(contents) == 0:
		return "", errors.New(`"response" is a chat with no assistant message`)
	default:
		return textOf(contents[len(contents)-1]), nil
	}
}

func (g *grader) puzzleIn(v value) (cells.Board, error) {
	turns, isChat := contentsOf(v, "user")
	switch {
	case v.is('"'):
		return response.LastPuzzle(v.text(), g.Shape, g.Symbols)
	case !isChat:
		return response.LastPuzzle(string(v), g.Shape, g.Symbols)
	}
	// As one text, the turns share the limit on work, and the last board is in the last turn that has one.
	texts := make([]string, len(turns))
	for i, turn := range turns {
		texts[i] = textOf(turn)
	}
	return response.LastPuzzle(strings.Join(texts, "\nNext turn\n"), g.Shape, g.Symbols)
}

// declared returns what the request's fields say about its rules.
func (r *request) declared() (d *rules.Declared) {
	for i, name := range r.names {
		if field := rules.FieldOf(name); field != rules.None {
			d = d.With(field, new(r.values[i].field(name)))
		}
	}
	return d
}
