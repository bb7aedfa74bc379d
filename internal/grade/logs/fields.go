package logs

import (
	"slices"
	"strings"

	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
)

// A kind is what a field's name says that it is. The later, the more like a response.
type kind uint8

const (
	aside    kind = iota // notes, errors, counts and the model's reasoning
	id                   // "id", "index"
	key                  // "solution", "target"
	question             // "puzzle", "prompt"
	unknown
	answer // a key, unless nothing else could be the response
	loose  // "output", "text"
	inside // any other field within a named one
	named  // "response", "completion", a model's message, or what a harness or a flag names
)

const (
	asideWords = "error errors exception traceback refusal instruction instructions system " +
		"feedback comment note notes description judge critique"
	keyWords = "gold golden gt reference references expected correct true"
)

func kindOf(name string, outer kind) kind {
	m, words := names.Of(name), names.Words(name)
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return names.Among(list, word) })
	}
	switch {
	case m.IsNeverBoard(), m.Sense == names.Numbers, has(asideWords):
		return aside
	case outer == key, has(keyWords):
		return key
	case m.Sense == names.Response, outer >= inside && m.IsModels():
		return named
	case outer >= inside && (m.Sense != names.Puzzle || !m.Certain):
		return inside
	case m.Sense == names.ID:
		return id
	case m.MayBeKey && outer != loose, outer == answer:
		return answer
	case m.IsModels():
		return loose
	case m.Sense == names.Answer:
		return key
	case m.Sense == names.Puzzle, outer == question:
		return question
	}
	return unknown
}

// A column is one path through the records of a set.
type column struct {
	name, path string
	kind       kind
	meaning    names.Meaning
	rules      rules.Column
	harness    *harness // that gives the path

	inList     bool // it has a value for each sample
	isFlagged  bool // it is, or is within, what --answer-field names
	isResponse bool // by its own name or its role
	isBeside   bool // it is within a harness's record, and no response

	children map[string]*column
	evidence
}

// A field is one value of a record.
type field struct {
	*column
	value *row.Value
}

// part returns a column within another. The step is a name, "[]" or a path.
func (s *set) part(outer *column, tag, step string, describe func(*column)) *column {
	if c := outer.children[tag+step]; c != nil {
		return c
	}
	c := &column{name: outer.name, path: outer.path + step, kind: outer.kind, isFlagged: outer.isFlagged, isBeside: outer.isBeside, isResponse: outer.isResponse}
	if !strings.HasPrefix(step, "[") && step != "" {
		c.path = row.JoinPath(outer.path, step)
	}
	c.inList = strings.Contains(c.path, "[]")
	if describe(c); outer.children == nil {
		outer.children = map[string]*column{}
	}
	outer.children[tag+step], s.columns = c, append(s.columns, c)
	return c
}

// flatten puts the values of a record in their columns.
func (r *record) flatten() {
	s := r.set
	if path := s.puzzleFlag.resolve(r); path != "" {
		r.addQuestion(s.part(s.root, "p:", path, func(c *column) { c.kind, c.meaning.Rank = question, names.Flagged }), r.Find(path))
	}
	if path := s.responseFlag.resolve(r); path != "" {
		c := s.part(s.root, "r:", path, func(c *column) {
			c.kind, c.isFlagged, c.isResponse = named, true, kindOf(row.LastName(path), unknown) == named
		})
		for _, v := range r.Find(path) {
			r.add(c, v)
		}
	}
	r.add(s.root, &r.Value)
}

func (r *record) add(c *column, v *row.Value) {
	r.hasFailed = r.hasFailed || c.name == "error" && v.Kind != row.Word && !v.IsEmpty()
	switch {
	case c.rules.Field != rules.None && v.Kind != row.Object, v.IsScalar(), v.IsEmpty():
	case v.Kind == row.Object:
		r.addObject(c, v)
		return
	case c.kind == aside:
		return
	case v.Kind != row.List, r.Board(v).Size != 0, chat.AreParts(v):
	case chat.IsChat(v):
		r.addChat(c, v)
		return
	case c.isBeside && !r.Board(v).Present():
		return
	case (c.kind != question || !r.Board(v).Present()) && r.listsSamples(v):
		items := r.set.part(c, "", "[]", func(*column) {})
		for i := range v.Items {
			r.add(items, &v.Items[i])
		}
		return
	}
	r.fields = append(r.fields, field{c, v})
}

func (r *record) addObject(outer *column, v *row.Value) {
	h := harnessOf(v)
	switch {
	case outer.rules.Field != rules.None && !r.HoldsSure(v):
		r.fields = append(r.fields, field{outer, v})
		return
	case outer.kind == aside, chat.IsThinking(v) && outer != r.set.root:
		return
	case h != nil && outer.kind != key && !outer.isBeside:
		r.addHarness(outer, h, v)
	case chat.IsMessage(v) && outer != r.set.root:
		r.addChat(outer, &row.Value{Kind: row.List, At: v.At, Items: []row.Value{*v}})
		return
	default:
		h = nil
	}
	for i := range v.Items {
		name, tag := v.Items[i].Name, ""
		if h != nil {
			tag = "beside:"
		}
		if h == nil || !h.owns(name) {
			r.add(r.set.part(outer, tag, name, func(c *column) { c.describeMember(name, outer, h != nil) }), &v.Items[i])
		}
	}
}

func (c *column) describeMember(name string, outer *column, isOfHarness bool) {
	within := outer.kind
	if outer.path == "" || isOfHarness {
		within = unknown
	}
	c.name, c.meaning, c.kind = name, names.Of(name), kindOf(name, within)
	c.isResponse = c.kind == named
	// A response that someone has added to a harness's record is a rival of its own.
	c.isBeside = outer.isBeside || isOfHarness && (c.kind != named || outer.path != "")
	if within < inside && !rules.IsAboutSymmetry(c.path) {
		c.rules.Field = rules.FieldOf(name)
	}
}

func (r *record) addHarness(outer *column, h *harness, v *row.Value) {
	if outer == r.set.root {
		r.harness = h
	}
	for path := range strings.FieldsSeq(h.puzzles) {
		c := r.set.part(outer, "p:", path, func(c *column) { c.kind, c.harness, c.isBeside = question, h, true })
		r.addQuestion(c, v.Find(path))
	}
	if h.responses != "" {
		c := r.set.part(outer, "r:", h.responses, func(c *column) { c.kind, c.harness = named, h })
		r.fields = append(r.fields, field{c, &row.Value{At: v.At}})
		for _, response := range v.Find(h.responses) {
			r.fields = append(r.fields, field{c, response})
		}
	}
}

// addQuestion adds the values of a path that leads to the puzzle.
func (r *record) addQuestion(c *column, values []*row.Value) {
	for _, v := range values {
		if chat.IsChat(v) {
			v = r.questionOf(v)
		}
		r.fields = append(r.fields, field{c, v})
	}
}

func (l *log) questionOf(messages *row.Value) *row.Value {
	if asked, _ := chat.Sides(l.Finder, messages.Items); asked != nil {
		return asked
	}
	return &row.Value{At: messages.At}
}

// addChat adds the two sides of a chat. That of the model stands even with no reply,
// so that no key is graded in its place.
func (r *record) addChat(c *column, messages *row.Value) {
	if chat.HasUser(messages) {
		asked := r.set.part(c, "p:", "", func(side *column) { side.kind, side.isBeside = question, true })
		r.fields = append(r.fields, field{asked, r.questionOf(messages)})
	}
	if c.kind == key || c.kind == question && c != r.set.root && len(r.appendSamples(nil, messages)) == 0 {
		return
	}
	r.fields = append(r.fields, field{r.set.part(c, "r:", "", func(side *column) { side.kind, side.isResponse = named, true }), messages})
}
