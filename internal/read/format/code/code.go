// Package code reads source code through one lexer: a whole program, or a literal
// that was pasted into other text. Only strings, comments and array literals become
// rows; the code around them is never looked at.
package code

import (
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

type reader struct {
	*format.Stream
	parser

	// stack holds statements that are each one row, until they make a grid.
	stack []row.Value

	// list is a list of boards, whose solutions may be the next statement.
	list *row.Value

	set string // of both

	// groups are those of the lists that were given alone, and whose partners may still come.
	groups map[string]bool
}

func newReader(s *format.Stream, dialect Dialect) *reader {
	r := &reader{Stream: s, groups: map[string]bool{}}
	r.parser = parser{lexer: lexer{Dialect: dialect, in: s.In}, give: r.takeStatement, frames: []frame{{isBlock: true}}}
	return r
}

// Program reads all of a stream as source code.
func Program(s *format.Stream, dialect Dialect) {
	r := newReader(s, dialect)
	s.Resume, s.Learners = r.step, []format.Learner{program{r}}
}

// step reads until there is a row or the text ends.
func (r *reader) step() {
	r.begin()
	given, start, least := len(r.Items), r.state(), len(r.frames)
	for ; len(r.Items) == given && r.Err == nil; least = min(least, len(r.frames)) {
		if r.last == closer && r.top().isBlock && len(r.top().parts) > 0 && r.skipToName() {
			r.endStatement() // before the name is read, so that it is in the step of its own value
			continue
		}
		switch t := r.next(); {
		case t.kind == endOfText:
			r.closeAll()
			if r.Err = r.In.Err(); r.err != nil {
				r.Err = r.err
			}
		case t.kind == comment:
			if r.content.Len() >= cells.ShortestBoard {
				r.Emit(row.Row{Value: r.content.Value(t.at), Format: format.JSON, InCode: true, InComment: true})
			}
		case len(r.frames) > row.MaxDepth: // the lexer has lost track of the brackets
			r.closeAll()
		default:
			r.take(t)
		}
	}
	r.commit()
	if start.isIdle && r.state() == start && least == start.depth && len(r.Items) == given+1 && r.Err == nil {
		r.Repeat = format.Repeats
		if label := &r.Items[given].Row.Label; label.Kind != row.Null {
			label.At, label.Syntax = r.keyAt, format.Numbered
		}
	}
}

// A state is all that the reader knows between two statements, or two items of a long list.
type state struct {
	isIdle bool
	depth  int
	last   tokenKind
}

func (r *reader) state() state {
	f := r.top()
	isIdle := f.isBlock && f.key == "" && f.words == 0 && len(f.parts) == 0 && len(r.stack) == 0 && r.list == nil && r.err == nil
	return state{isIdle, len(r.frames), r.last}
}

func (r *reader) closeAll() {
	for len(r.frames) > 1 {
		r.pop()
	}
	r.endItem()
	r.flushStack()
	r.flushList()
}

// takeStatement gives a value, unless it may be one row of a board that is built
// by a statement for each.
func (r *reader) takeStatement(v row.Value, set string) {
	if set != r.set {
		r.flushStack()
		r.flushList()
		r.set = set
	}
	width := widthOf(&v)
	if len(r.stack) > 0 && width != widthOf(&r.stack[0]) {
		r.flushStack()
	}
	if width != cells.ClassicSize {
		r.emit(v)
	} else if r.stack = append(r.stack, v); len(r.stack) == width {
		r.flushStack()
	}
}

func widthOf(v *row.Value) int {
	if v.IsScalar() {
		return cells.Plain.Count(v.Text)
	}
	if v.Kind != row.List || v.Any(func(item *row.Value) bool { return !item.IsScalar() || len(item.Text) > len("null") }) {
		return 0
	}
	return len(v.Items)
}

func (r *reader) flushStack() {
	if len(r.stack) == cells.ClassicSize {
		blankConstant(r.stack)
		r.emit(row.Value{Kind: row.List, At: r.stack[0].At, Items: r.stack})
	} else {
		for _, v := range r.stack {
			r.emit(v)
		}
	}
	r.stack = nil
}

// emit gives a value. Two parallel lists are the members of one, as in a document.
func (r *reader) emit(v row.Value) {
	isAnswers := func(list *row.Value) bool { return names.Of(list.Name).Sense == names.Answer }
	switch before := r.list; {
	case v.IsScalar() && len(v.Text) < cells.ClassicSize:
	case before != nil && mayListBoards(&v) && len(v.Items) == len(before.Items) && isAnswers(&v) != isAnswers(before) &&
		!r.groups[names.GroupOf(v.Name)]:
		r.list = nil
		r.Emit(row.Row{Value: row.Value{Kind: row.Object, At: before.At, Items: []row.Value{*before, v}}, Format: format.JSON, InCode: true})
	default:
		if r.flushList(); mayListBoards(&v) {
			r.list = &v
		} else {
			r.emitAlone(v)
		}
	}
}

func mayListBoards(v *row.Value) bool {
	if v.Kind != row.List || len(v.Items) == 0 || !names.Of(v.Name).IsBoard() {
		return false
	}
	first := &v.Items[0]
	return len(first.Text) > cells.MaxRow || len(first.Items) > cells.MaxRow || len(first.Items) > 0 && widthOf(&first.Items[0]) >= cells.SmallSize
}

func (r *reader) flushList() {
	const mostGroups = 1024
	if r.list != nil {
		if group := names.GroupOf(r.list.Name); group != "" && len(r.groups) < mostGroups {
			r.groups[group] = true
		}
		r.emitAlone(*r.list)
		r.list = nil
	}
}

func (r *reader) emitAlone(v row.Value) {
	r.Emit(row.Row{Value: v, Format: format.JSON, InCode: true, Label: labelOf(&v), Set: r.set})
}

// labelOf returns the name that a value is assigned to.
func labelOf(v *row.Value) row.Value {
	if v.Name == "" {
		return row.Value{}
	}
	return row.Value{Kind: row.Word, Text: []byte(v.Name)}
}

// Parse returns a text that is one list or object, in JSON or as Python prints it.
func Parse(literal []byte) (v row.Value, ok bool) {
	var in text.Input
	in.Reset(literal, text.Position{Line: 1, Column: 1})
	p := parser{lexer: lexer{Dialect: python, in: &in}, frames: []frame{{}}, isData: true, give: func(row.Value, string) {}}
	for p.begin(); len(p.frames) <= row.MaxDepth; {
		t := p.next()
		if t.kind == endOfText {
			break
		}
		p.take(t)
	}
	if f := p.top(); len(p.frames) == 1 && !f.isBlock && len(f.parts) == 1 && f.words == 0 {
		return f.parts[0], true
	}
	return v, false
}
