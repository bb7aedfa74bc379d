// Package toml is the adapter from go-toml's expressions to one row.
package toml

import (
	"errors"
	"io"

	"github.com/pelletier/go-toml/v2/unstable"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A node is a value that later lines may add to.
type node struct {
	row.Value
	items   []*node
	byName  map[string]*node
	defined bool // by a header or a value, and not only as the start of a longer key
}

type reader struct {
	parser unstable.Parser
	source format.Cursor
	at     text.Position // of the last key or scalar
	err    *text.Error
}

// Read reads all of a stream as TOML.
func Read(s *format.Stream) {
	all, err := s.Document("TOML")
	if err != nil {
		s.Err = err
		return
	}
	document, fault := Parse(all)
	if s.Err = io.EOF; fault != nil {
		s.Err = fault
		return
	}
	s.Emit(row.Row{Value: document, Format: format.TOML})
}

// Parse returns a document as an object.
func Parse(source []byte) (row.Value, *text.Error) {
	r := &reader{source: format.Cursor{Text: source}}
	root := &node{Value: row.Value{Kind: row.Object, At: text.Position{Line: 1, Column: 1}}}
	table := root
	for r.parser.Reset(source); r.err == nil && r.parser.NextExpression(); {
		switch e := r.parser.Expression(); e.Kind {
		case unstable.KeyValue:
			r.assign(table, e, 0)
		case unstable.Table:
			table = r.define(r.follow(root, e))
		case unstable.ArrayTable:
			list := r.follow(root, e)
			if list.Kind != row.List || list.Items != nil {
				r.define(list).Kind = row.List
			}
			table = &node{Value: row.Value{Kind: row.Object, At: text.Position{Line: r.at.Line, Column: 1}}}
			list.items = append(list.items, table)
		}
	}
	if fault, ok := errors.AsType[*unstable.ParserError](r.parser.Error()); ok && r.err == nil {
		r.err = format.SyntaxError(r.source.PositionOf(cap(source)-cap(fault.Highlight)), "TOML", fault.Message)
	}
	if r.err != nil {
		return row.Value{}, r.err
	}
	return r.valueOf(root, 0), r.err
}

// follow returns the node that an expression's key leads to, which may be new.
func (r *reader) follow(n *node, e *unstable.Node) *node {
	for key := e.Key(); key.Next(); {
		if n.Kind == row.List && len(n.items) > 0 {
			n = n.items[len(n.items)-1]
		} else if n.Kind != row.Object || n.Items != nil {
			r.define(n)
		}
		name := string(key.Node().Data)
		r.at = r.source.PositionOf(int(key.Node().Raw.Offset))
		if n.byName == nil {
			n.byName = map[string]*node{}
		}
		if n.byName[name] == nil {
			n.byName[name] = &node{Value: row.Value{Kind: row.Object, Name: name, At: r.at}}
			n.items = append(n.items, n.byName[name])
		}
		n = n.byName[name]
	}
	return n
}

func (r *reader) define(n *node) *node {
	if n.defined && r.err == nil {
		r.err = format.SyntaxError(r.at, "TOML", "the key "+text.Quote(n.Name)+" is defined twice")
	}
	n.defined = true
	return n
}

func (r *reader) assign(table *node, e *unstable.Node, depth int) {
	n := r.follow(table, e)
	n.defined = n.defined || n.items != nil
	name := r.define(n).Name
	n.Value = r.literalOf(e.Value(), depth)
	n.Name = name
}

func (r *reader) literalOf(e *unstable.Node, depth int) row.Value {
	v := row.Value{Kind: row.List, At: r.at}
	switch {
	case depth > row.MaxDepth:
		r.err = row.TooDeep(r.at)
	case e.Kind == unstable.Array:
		for item := e.Children(); item.Next(); {
			v.Items = append(v.Items, r.literalOf(item.Node(), depth+1))
		}
		if len(v.Items) > 0 {
			v.At = v.Items[0].At
		}
	case e.Kind == unstable.InlineTable:
		table := &node{Value: row.Value{Kind: row.Object, At: r.source.PositionOf(int(e.Raw.Offset))}}
		for member := e.Children(); member.Next(); {
			r.assign(table, member.Node(), depth+1)
		}
		return r.valueOf(table, depth)
	default:
		if e.Raw.Length > 0 {
			r.at = r.source.PositionOf(int(e.Raw.Offset))
		}
		if v = row.Aligned(e.Data, r.parser.Raw(e.Raw), r.at); e.Kind != unstable.String {
			v.Kind = row.Word
		}
	}
	return v
}

func (r *reader) valueOf(n *node, depth int) row.Value {
	if depth > row.MaxDepth {
		r.err = row.TooDeep(n.At)
		return row.Value{}
	}
	for _, item := range n.items {
		n.Items = append(n.Items, r.valueOf(item, depth+1))
	}
	return n.Value
}
