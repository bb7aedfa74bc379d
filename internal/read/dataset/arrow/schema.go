package arrow

import (
	"slices"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

// A field is a column, or a part of one.
type field struct {
	dataset.Array // what all its arrays have in common
	children      []*field
	offsets       int  // the bytes of each, or 0 if values have one Width
	view          bool // strings are kept as views

	// A field with a dictionary is stored as Words, which point at the dictionary's values.
	dictionary *field
	id         int64

	first, end place // in a batch, with its children
}

// A place counts the nodes and buffers before a field. Each field of views has
// further buffers, whose number varies from batch to batch.
type place struct{ nodes, buffers, views int }

// The members of the union Type that are read.
const (
	typeNull = iota + 1
	typeInt
	typeFloat
	typeBinary
	typeUtf8
	typeBool
	typeDecimal
	typeDate
	typeTime
	typeTimestamp
	typeInterval
	typeList
	typeStruct
	_
	typeFixedBinary
	typeFixedList
	typeMap
	typeDuration
	typeLargeBinary
	typeLargeUtf8
	typeLargeList
	_
	typeBinaryView
	typeUtf8View
)

// A schema is the fields of a file.
type schema struct {
	fields       []*field
	dictionaries map[int64]*field
	left         int // of the metadata's bytes: tables that share their children could stand for any number
}

func parseSchema(t table) (s *schema, err error) {
	const endianness, fields = 0, 1
	if t.short(endianness, 0) != 0 {
		return nil, dataset.Failf("big-endian Arrow files are not supported; save it as Parquet")
	}
	s = &schema{dictionaries: map[int64]*field{}, left: len(t.Bytes)}
	s.fields, err = s.parseFields(t.children(fields), new(place), 0)
	return s, err
}

func (s *schema) parseFields(tables []table, next *place, depth int) (fields []*field, err error) {
	const name, dictionary, maxDepth, smallestField = 0, 4, 64, 8
	for _, t := range tables {
		f := &field{Array: dataset.Array{Name: string(t.vector(name, 1))}}
		if s.left -= smallestField + len(f.Name)/smallestField; s.left < 0 || depth == maxDepth {
			return nil, errMetadata
		}
		if t.has(dictionary) {
			const id, indexType = 0, 1
			encoding := t.child(dictionary)
			f.dictionary, f.id = new(field), encoding.long(id)
			if f.Kind, f.Number = row.Word, signed(4); encoding.has(indexType) {
				f.Number = integer(encoding.child(indexType))
			}
			if !f.Number.IsKnown() {
				return nil, errMetadata
			}
			f.dictionary.Name, s.dictionaries[f.id] = f.Name, f.dictionary
			f.first, next.nodes, next.buffers = *next, next.nodes+1, next.buffers+2
			f.end, err = *next, s.parseType(f.dictionary, t, new(place), depth)
		} else {
			err = s.parseType(f, t, next, depth)
		}
		if err != nil {
			return nil, err
		}
		fields = append(fields, f)
	}
	return fields, nil
}

func signed(size int) dataset.Number { return dataset.Number{Class: dataset.Signed, Size: size} }

func integer(t table) dataset.Number {
	const bitWidth, isSigned = 0, 1
	n := signed(min(t.int(bitWidth, 0)/8, 8))
	if t.byte(isSigned) == 0 {
		n.Class = dataset.Unsigned
	}
	return n
}

func (s *schema) parseType(f *field, t table, next *place, depth int) (err error) {
	const typeType, typeDetails, children = 2, 3, 5
	buffers := 2 // the first says which values are null
	f.Kind, f.first = row.Word, *next
	switch kind, details := t.byte(typeType), t.child(typeDetails); kind {
	case typeNull:
		f.Kind, buffers = row.Null, 0
	case typeInt:
		f.Number = integer(details)
	case typeFloat:
		f.Number = dataset.Number{Class: dataset.Float, Size: 2 << (details.short(0, 0) & 3)}
	case typeBool:
		f.Number = dataset.Number{Class: dataset.Boolean, Size: 1}
	case typeDecimal:
		f.Number = dataset.Number{Class: dataset.Signed, Size: details.int(2, 128) / 8, Scale: details.int(1, 0)}
	case typeDate:
		f.Number = signed(4 << (details.short(0, 1) & 3))
	case typeInterval:
		f.Number = signed(4 << (details.short(0, 0) & 3))
	case typeTime:
		f.Number = signed(details.int(1, 32) / 8)
	case typeTimestamp, typeDuration:
		f.Number = signed(8)
	case typeBinary, typeUtf8:
		f.Kind, f.offsets, buffers = row.Text, 4, 3
	case typeLargeBinary, typeLargeUtf8:
		f.Kind, f.offsets, buffers = row.Text, 8, 3
	case typeBinaryView, typeUtf8View:
		f.Kind, f.view = row.Text, true
		next.views++
	case typeFixedBinary:
		f.Kind, f.Width = row.Text, details.int(0, 0)
		f.UUID = slices.ContainsFunc(t.children(6), func(pair table) bool { return string(pair.vector(1, 1)) == "arrow.uuid" })
	case typeList, typeMap:
		f.Kind, f.offsets, f.Map = row.List, 4, kind == typeMap
	case typeLargeList:
		f.Kind, f.offsets = row.List, 8
	case typeFixedList:
		f.Kind, f.Width, buffers = row.List, details.int(0, 0), 1
	case typeStruct:
		f.Kind, buffers = row.Object, 1
	default:
		return dataset.Failf("the Arrow column %q is a union, a list view or in runs, which is not supported; save it as Parquet", f.Name)
	}
	next.nodes, next.buffers = next.nodes+1, next.buffers+buffers
	f.children, err = s.parseFields(t.children(children), next, depth+1)
	if f.end = *next; err == nil && (f.Width < 0 || f.Kind == row.Word && !f.Number.IsKnown() || f.Kind == row.List && len(f.children) != 1) {
		return errMetadata
	}
	return err
}
