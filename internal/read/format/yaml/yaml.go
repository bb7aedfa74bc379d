// Package yaml is the adapter from go-yaml's nodes to rows: one for each document.
package yaml

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"go.yaml.in/yaml/v4"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// mostAliased bounds the values that aliases stand for, since each can double them.
const mostAliased = 1_000_000

type reader struct {
	*format.Stream
	parser  *yaml.Decoder
	source  format.Cursor
	anchors map[*yaml.Node]anchor
	values  int
	aliased int
}

type anchor struct {
	row.Value
	values int
}

// Read reads all of a stream as YAML.
func Read(s *format.Stream) {
	all, err := s.Document("YAML")
	r := &reader{Stream: s, parser: yaml.NewDecoder(bytes.NewReader(all)), source: format.Cursor{Text: all}}
	s.Resume, s.Err = r.step, err
}

func (r *reader) step() {
	var document yaml.Node
	err := r.parser.Decode(&document)
	if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
		r.Err = format.SyntaxError(text.Position{Line: fault.Mark.Line, Column: max(1, fault.Mark.Column)}, "YAML", fault.Message)
	} else if r.Err = err; err != nil && !errors.Is(err, io.EOF) {
		r.Err = format.SyntaxError(text.Position{}, "YAML", err.Error())
	}
	r.anchors = map[*yaml.Node]anchor{}
	for _, root := range document.Content {
		if v := r.valueOf(root, 0); r.Err == nil && v.Kind != row.Null {
			r.Emit(row.Row{Value: v, Format: format.YAML})
		}
	}
}

func (r *reader) valueOf(n *yaml.Node, depth int) (v row.Value) {
	v.At = text.Position{Line: n.Line, Column: n.Column}
	before := r.values
	switch r.values++; {
	case r.Err != nil:
	case depth > row.MaxDepth:
		r.Err = row.TooDeep(v.At)
	case n.Kind == yaml.AliasNode:
		known := r.anchors[n.Alias]
		if r.values, r.aliased = r.values+known.values, r.aliased+known.values; r.aliased > mostAliased {
			r.Err = text.Errorf(text.ErrLimit, v.At, "aliases stand for more than the limit of %d values", mostAliased)
		}
		return known.Value
	case n.Kind == yaml.ScalarNode:
		v = r.scalarOf(n, v.At)
	case n.Kind == yaml.SequenceNode:
		v.Kind, v.Items = row.List, make([]row.Value, len(n.Content))
		for i, item := range n.Content {
			v.Items[i] = r.valueOf(item, depth+1)
		}
	default:
		v.Kind, v.Items = row.Object, r.membersOf(n, depth)
	}
	if n.Anchor != "" {
		r.anchors[n] = anchor{v, r.values - before}
	}
	return v
}

// membersOf puts the members that "<<" merges after a mapping's own, unless it has them.
func (r *reader) membersOf(n *yaml.Node, depth int) []row.Value {
	own := row.Value{Items: make([]row.Value, 0, len(n.Content)/2)}
	var merged []row.Value
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := r.valueOf(n.Content[i], depth+1)
		v := r.valueOf(n.Content[i+1], depth+1)
		switch v.Name = key.String(); {
		case v.Name != "<<":
			own.Items = append(own.Items, v)
		case v.Kind == row.Object:
			merged = append(merged, v.Items...)
		default:
			for _, mapping := range v.Items {
				merged = append(merged, mapping.Items...)
			}
		}
	}
	taken := map[string]bool{}
	for i := 0; merged != nil && i < len(own.Items); i++ {
		taken[own.Items[i].Name] = true
	}
	for _, v := range merged {
		if !taken[v.Name] {
			own.Items, taken[v.Name] = append(own.Items, v), true
		}
	}
	return inTurns(own.Items)
}

// inTurns makes a list of records of the keys that take turns, as in a printed log. A key
// that stands once is about all of them.
func inTurns(members []row.Value) (rest []row.Value) {
	counts := make(map[string]int, len(members))
	for i := range members {
		counts[members[i].Name]++
	}
	if len(counts) == len(members) {
		return members
	}
	repeated := slices.DeleteFunc(slices.Clone(members), func(v row.Value) bool { return counts[v.Name] == 1 })
	if repeated[0].Name == repeated[1].Name {
		return members
	}
	list := row.Value{Kind: row.List, Name: repeated[0].Name, At: repeated[0].At}
	lastTurn := map[string]int{}
	for i, v := range repeated {
		// A record may lack the first key, or have several samples in a row.
		if v.Name == list.Name || lastTurn[v.Name] == len(list.Items) && v.Name != repeated[i-1].Name {
			list.Items = append(list.Items, row.Value{Kind: row.Object, At: v.At})
		}
		lastTurn[v.Name] = len(list.Items)
		turn := &list.Items[len(list.Items)-1]
		turn.Items = append(turn.Items, v)
	}
	return append(slices.DeleteFunc(members, func(v row.Value) bool { return counts[v.Name] > 1 }), list)
}

// scalarOf keeps digits as they are written, whatever number they would be.
func (r *reader) scalarOf(n *yaml.Node, at text.Position) row.Value {
	if n.Tag == "!!null" {
		return row.Value{At: at}
	}
	if len(n.Value) == 1 && n.Style == 0 {
		return row.Value{Kind: row.Word, At: at, Text: []byte(n.Value)}
	}
	source := r.source.From(at)
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 { // its text starts on the next line
		end := max(0, bytes.IndexAny(source, "\r\n"))
		source, at = source[end:], at.After(source[:end])
	}
	v := row.Aligned([]byte(n.Value), source, at)
	if n.Style == 0 && n.Tag != "!!str" {
		v.Kind = row.Word
	}
	return v
}
