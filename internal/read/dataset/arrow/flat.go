package arrow

import (
	"errors"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// A table is a table of FlatBuffers, whose fields go by their number in Arrow's
// schema files. Its methods panic on wild offsets, so they run within parse.
type table struct{ flatbuffers.Table }

var errMetadata = errors.New("its metadata is damaged")

// parse calls read with the root of data.
func parse(data []byte, read func(root table) error) (err error) {
	defer func() {
		if recover() != nil {
			err = errMetadata
		}
	}()
	return read(table{flatbuffers.Table{Bytes: slices.Clip(data), Pos: flatbuffers.GetUOffsetT(data)}})
}

func slot(field int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*field) }

func (t table) offset(field int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(t.Offset(slot(field)))
}

func (t table) has(field int) bool { return t.offset(field) != 0 }

func (t table) byte(field int) byte { return t.GetByteSlot(slot(field), 0) }

func (t table) short(field int, usual int16) int { return int(t.GetInt16Slot(slot(field), usual)) }

func (t table) int(field int, usual int32) int { return int(t.GetInt32Slot(slot(field), usual)) }

func (t table) long(field int) int64 { return t.GetInt64Slot(slot(field), 0) }

func (t table) at(position flatbuffers.UOffsetT) table {
	return table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(position)}}
}

func (t table) child(field int) table {
	if !t.has(field) {
		panic(errMetadata)
	}
	return t.at(t.Pos + t.offset(field))
}

// vector returns the bytes of a string, or of a vector of items of some size.
func (t table) vector(field, size int) []byte {
	if !t.has(field) {
		return nil
	}
	return t.Bytes[t.Vector(t.offset(field)):][:t.VectorLen(t.offset(field))*size]
}

// longs returns a vector of structs, each of so many 64-bit numbers.
func (t table) longs(field, each int) []int64 {
	data := t.vector(field, 8*each)
	numbers := make([]int64, len(data)/8)
	for i := range numbers {
		numbers[i] = flatbuffers.GetInt64(data[8*i:])
	}
	return numbers
}

func (t table) children(field int) (tables []table) {
	for i := range len(t.vector(field, 4)) / 4 {
		tables = append(tables, t.at(t.Vector(t.offset(field))+flatbuffers.UOffsetT(4*i)))
	}
	return tables
}
