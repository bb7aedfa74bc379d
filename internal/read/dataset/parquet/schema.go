package parquet

import (
	"errors"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

// A field is a list, a struct or a leaf, without the groups that only wrap one.
//
// Parquet stores nesting as two numbers beside each value. Its definition level
// counts the optional and repeated fields on its path that are present. Its
// repetition level says in which of the enclosing lists it is a further element,
// and is 0 at the start of a row.
type field struct {
	kind     row.Kind
	name     string
	children []*field
	isMap    bool

	present uint8 // the definition level at which it is not null; a list has an element at one more
	lists   uint8 // how many lists it stands in

	schemaElement     // of a leaf
	chunk         int // a leaf's place in a row group
	number        dataset.Number
}

var errSchema = errors.New("its schema is damaged, or nests deeper than 64 levels")

// parseSchema returns the root of a schema, which is stored depth first.
func parseSchema(schema []schemaElement) (*field, error) {
	if len(schema) == 0 {
		return nil, errors.New("it has no schema")
	}
	s := schemaWalk{rest: schema[1:]}
	root := s.content(schemaElement{Children: schema[0].Children}, 0, 0, 0)
	if s.damaged || len(s.rest) > 0 || root.kind != row.Object {
		return nil, errSchema
	}
	return root, nil
}

type schemaWalk struct {
	rest    []schemaElement
	leaves  int
	damaged bool
}

func (s *schemaWalk) next(present, lists uint8, depth int) *field {
	e := s.rest[0]
	s.rest = s.rest[1:]
	switch e.Repetition {
	case format.Required:
		return s.content(e, present, lists, depth)
	case format.Repeated:
		item := s.content(e, present+1, lists+1, depth)
		return &field{kind: row.List, name: e.Name, present: present, lists: lists, children: []*field{item}}
	default:
		return s.content(e, present+1, lists, depth)
	}
}

func (s *schemaWalk) content(e schemaElement, present, lists uint8, depth int) *field {
	const maxDepth = 64
	f := &field{kind: row.Object, name: e.Name, present: present, lists: lists}
	if e.Children == 0 {
		f.schemaElement, f.chunk = e, s.leaves
		s.leaves++
		s.damaged = !f.setType() || s.damaged
	}
	wraps := e.Children == 1 && len(s.rest) > 0 && s.rest[0].Repetition == format.Repeated
	for range e.Children {
		if s.damaged = s.damaged || len(s.rest) == 0 || depth == maxDepth; s.damaged {
			return f
		}
		f.children = append(f.children, s.next(present, lists, depth+1))
	}
	isMap := e.Converted == deprecated.Map || e.Converted == deprecated.MapKeyValue || e.Logical.Map != nil
	if !wraps || !isMap && e.Converted != deprecated.List && e.Logical.List == nil {
		return f
	}
	// A list is stored as name.list.element, and a map as name.key_value.{key,value}.
	list := f.children[0]
	if item := list.children[0]; item.kind == row.Object && len(item.children) == 1 {
		list.children, isMap = item.children, false
	}
	list.name, list.isMap = e.Name, isMap
	return list
}

// setType reports whether a leaf's type is known.
func (f *field) setType() bool {
	f.kind, f.number = row.Word, dataset.Number{Class: dataset.Signed, Size: f.width()}
	decimal := f.Converted == deprecated.Decimal
	if decimal {
		f.number.Scale = int(f.Scale)
	}
	switch {
	case f.Type == format.Boolean:
		f.number.Class = dataset.Boolean
	case f.Type == format.Float || f.Type == format.Double || f.Logical.Float16 != nil:
		f.number.Class = dataset.Float
	case f.Type == format.FixedLenByteArray && decimal:
		f.number.BigEndian = true
	case f.Type == format.ByteArray && decimal:
		f.number.BigEndian, f.number.Size = true, 32
	case f.isBytes():
		f.kind = row.Text
		return f.Type == format.ByteArray || f.TypeLength > 0
	case f.Converted == deprecated.Uint32 || f.Converted == deprecated.Uint64:
		f.number.Class = dataset.Unsigned
	}
	return f.number.IsKnown()
}

func (f *field) isBytes() bool {
	return f.Type == format.ByteArray || f.Type == format.FixedLenByteArray
}

// width returns the bytes of each of a leaf's values, or 0 if they vary.
func (f *field) width() int {
	switch f.Type {
	case format.Boolean:
		return 1
	case format.Int32, format.Float:
		return 4
	case format.Int64, format.Double:
		return 8
	case format.Int96:
		return 12
	case format.FixedLenByteArray:
		return int(f.TypeLength)
	default:
		return 0
	}
}

// paths returns the ways from a field down to each of its leaves.
func (f *field) paths() (paths [][]*field) {
	if len(f.children) == 0 {
		return [][]*field{{f}}
	}
	for _, child := range f.children {
		for _, path := range child.paths() {
			paths = append(paths, append([]*field{f}, path...))
		}
	}
	return paths
}
