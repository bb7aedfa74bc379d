package code

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// mostHeld is how many values may wait for their brackets to close.
const mostHeld = 200_000

// A parser makes values of literals. Brackets hold a list or an object until a
// statement shows them to be a block of code, whose values are given one by one.
type parser struct {
	lexer
	give func(v row.Value, set string)

	frames []frame // the first is the text itself
	held   int
	isData bool // strings side by side are items, as NumPy prints them

	keyAt text.Position // of the name of the last statement's value
}

// A frame is an open bracket.
type frame struct {
	opener  byte
	at      text.Position
	name    string // of the value that it starts
	items   []row.Value
	set     string // of its items, if it was too long to hold
	isBlock bool
	before  int // values were held when it opened
	expression
}

// An expression is what has come since the last comma or statement.
type expression struct {
	key     string
	isTyped bool        // its key stood before a colon, so a type may follow
	parts   []row.Value // literals
	words   int         // names and operators
	word    token       // the last of those
	lastKey token       // the last name

	keyAt text.Position

	joined row.Spliced // the last part, if that is a string
	joins  bool        // so far nothing but a joiner has followed that
}

func (p *parser) top() *frame { return &p.frames[len(p.frames)-1] }

// take parses a token.
func (p *parser) take(t token) {
	f := p.top()
	isWord := t.kind == name || string(t.text) == "#"
	if t.startsLine && isWord && f.opener != '(' && f.opener != '[' && (t.before == closer || t.before >= name) {
		p.endStatement()
	}
	switch joins := f.joins; t.kind {
	case opener:
		p.frames = slices.Grow(p.frames, 1)[:len(p.frames)+1] // the last frame at this depth leaves its buffer
		*p.top() = frame{opener: t.text[0], at: t.at, name: f.key, before: p.held, expression: expression{parts: p.top().parts[:0]}}
	case closer:
		p.close(t.text[0])
	case comma:
		if isHole := f.opener == '[' && (t.before == comma || t.before == opener); isHole {
			f.parts = append(f.parts, row.Value{At: t.at})
		}
		p.endItem()
	case semicolon:
		p.endStatement()
	case assign:
		p.takeKey(t.text[0] == ':' && len(t.text) == 1)
	case quoted:
		p.takeString(t)
		return
	case number:
		f.parts = append(f.parts, row.Value{Kind: row.Word, At: t.at, Text: digitsOf(t.text), Syntax: format.Numbered})
	case joiner:
		if joins {
			return
		}
		fallthrough
	default:
		if f.words, f.word = f.words+1, t; t.kind == name {
			f.lastKey = t
		}
	}
	if p.top().joins = false; len(p.top().parts) > cells.MaxCells {
		p.endItem()
	}
}

// takeString joins a string to the one before, unless that is a whole board.
func (p *parser) takeString(t token) {
	f := p.top()
	if !f.joins || f.joined.Len() == cells.ClassicCells || t.startsLine && len(p.frames) == 1 && p.noSlashes && !p.dashes {
		f.parts, f.joined = append(f.parts, row.Value{}), p.content
	} else {
		f.joined.Join(&p.content)
	}
	v := f.joined.Value(t.at.Right(1))
	v.Syntax = cmp.Or(v.Syntax, format.Numbered)
	f.parts[len(f.parts)-1], f.joins = v, !p.isData
}

// takeKey makes what has come the name of what follows.
func (p *parser) takeKey(isColon bool) {
	f := p.top()
	key, at := string(f.lastKey.text), f.lastKey.at
	switch n := len(f.parts); {
	case f.isTyped && !isColon:
		key, at = f.key, f.keyAt
	case isColon && n == 1 && f.words == 0 && f.parts[0].IsScalar() && len(f.parts[0].Text) <= cells.MaxRow:
		key, at = f.parts[0].String(), text.Position{}
	case slices.ContainsFunc(f.parts, isBulky):
		p.endItem()
		key, at = "", text.Position{}
	}
	f.expression = expression{key: key, keyAt: at, isTyped: isColon}
}

func (p *parser) close(bracket byte) {
	opener := "([{"[strings.IndexByte(")]}", bracket)]
	i := len(p.frames) - 1
	for i > 0 && p.frames[i].opener != opener && !p.frames[i].isBlock {
		i--
	}
	for len(p.frames) > i && p.frames[i].opener == opener {
		p.pop()
	}
}

// pop closes the innermost bracket, which becomes a part of the expression around it.
func (p *parser) pop() {
	p.endItem()
	f := p.top()
	v := row.Value{Kind: row.List, At: f.at, Items: f.items}
	if v.Any(func(item *row.Value) bool { return item.Name != "" }) {
		v.Kind = row.Object
	} else if len(f.items) == 1 && (f.opener == '(' || f.opener == '{' && f.items[0].Kind == row.List) {
		v = f.items[0]
	} else if len(f.items) == cells.ClassicSize || len(f.items) == cells.ClassicCells {
		blankConstant(f.items)
	}
	p.frames = p.frames[:len(p.frames)-1]
	p.top().parts = append(p.top().parts, v)
}

// blankConstant empties the cells of a board in digits that all have one name, as in
// [5, 3, E, E]. Where zeros are the blanks, such a name is a typo.
func blankConstant(items []row.Value) {
	rows := items
	if len(items) == cells.ClassicCells {
		rows = []row.Value{{Items: items}}
	}
	var named []*row.Value
	for _, r := range rows {
		for i := range r.Items {
			switch v := &r.Items[i]; {
			case v.Kind != row.Word || string(v.Text) == anyExpression:
				return
			case len(v.Text) == 1 && '1' <= v.Text[0] && v.Text[0] <= '9':
			case !text.Letters[v.Text[0]], named != nil && !bytes.Equal(named[0].Text, v.Text):
				return
			default:
				named = append(named, v)
			}
		}
	}
	for i := 0; len(named) > cells.MaxTypos && i < len(named); i++ {
		named[i].Kind = row.Null
	}
}

const anyExpression = "expression"

// endStatement shows that the open brackets are code. Rust's [0; 9] is no statement.
func (p *parser) endStatement() {
	if p.endItem(); p.top().opener != '[' {
		p.dissolve()
	}
}

// dissolve gives all that is held, the outermost first.
func (p *parser) dissolve() {
	first := len(p.frames)
	for first > 0 && !p.frames[first-1].isBlock {
		first--
	}
	for i := max(0, first-1); i < len(p.frames); i++ {
		f := &p.frames[i]
		held := append(f.items, f.parts...)
		f.items, f.parts, f.joins, f.isBlock = nil, nil, false, true
		for _, v := range held {
			p.add(f, v)
		}
	}
	p.held = 0
}

// nameSets keeps the names that are lost when the items of a long value are given one by one.
func (p *parser) nameSets() {
	path := ""
	for i := range p.frames {
		f := &p.frames[i]
		if f.isBlock {
			path = strings.TrimSuffix(f.set, "[]")
			continue
		}
		if f.name != "" {
			path = row.JoinPath(path, f.name)
		}
		if path != "" && (f == p.top() || names.NamesSolutions(path)) {
			f.set = path + "[]"
		}
	}
}

func (p *parser) add(f *frame, v row.Value) {
	switch {
	case !f.isBlock:
		if f.items == nil && (v.Kind == row.Word || len(v.Items) == cells.ClassicSize) {
			f.items = make([]row.Value, 0, cells.ClassicSize)
		}
		f.items = append(f.items, v)
		// Only a frame that holds much may end the wait, or a board would be torn apart.
		if p.held++; len(f.items) > cells.MaxCells || p.held > mostHeld && (p.held-f.before)*len(p.frames) >= p.held {
			p.nameSets()
			p.dissolve()
		}
	case isBulky(v):
		if v.Name == "" && f.opener != 0 && f.key == "" && f.set == "" {
			v.Name = f.name
		}
		p.held = 0
		p.give(v, f.set)
	}
}

// endItem adds the value of the expression. Names, types and calls around a literal
// only wrap it, as in vec![...], new int[]{...} and "...".trim().
func (p *parser) endItem() {
	f := p.top()
	key, values := f.key, f.parts
	p.keyAt = f.keyAt
	switch {
	case f.words == 0:
	case slices.ContainsFunc(values, isBulky):
		values = slices.DeleteFunc(values, func(v row.Value) bool { return !isBulky(v) })
		if len(values) > 1 && !slices.ContainsFunc(values, func(v row.Value) bool { return v.Kind != row.Text }) {
			values = []row.Value{{Kind: row.List, At: values[0].At, Items: slices.Clone(values)}} // joined by a variable
		}
	case len(values) > 0 && (!values[len(values)-1].IsScalar() || len(values) == 1 && f.word.kind == name):
		values = values[len(values)-1:]
	default:
		values = []row.Value{f.asWord()}
	}
	f.expression = expression{parts: f.parts[:0]}
	for _, v := range values {
		v.Name = key
		p.add(f, v)
	}
}

// asWord returns a lone name or sign as it is, and anything longer as no cell.
func (e *expression) asWord() row.Value {
	v := row.Value{Kind: row.Word, At: e.word.at, Text: e.word.text}
	if e.words > 1 || len(e.parts) > 0 {
		v.Text = []byte(anyExpression)
	} else if len(v.Text) > 1 && cells.SignOf(v.Text) == cells.Empty {
		v.Kind = row.Null
	}
	return v
}

// isBulky reports whether a value is at least a row.
func isBulky(v row.Value) bool {
	if v.Kind == row.Word {
		return len(v.Text) >= cells.ClassicSize && cells.Plain.HoldsAll(v.Text)
	}
	return len(v.Text) >= cells.SmallSize || len(v.Items) >= cells.SmallSize-1 || slices.ContainsFunc(v.Items, isBulky)
}
