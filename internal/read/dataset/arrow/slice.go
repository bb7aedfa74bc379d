package arrow

import (
	"cmp"
	"encoding/binary"
	"errors"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

var errValues = errors.New("a batch does not hold the values it declares")

// A slicer reads some rows of a batch. After an error, what it returns means nothing.
type slicer struct {
	*batch
	memory *dataset.Memory
	err    error
}

func (s *slicer) fail(err error) { s.err = cmp.Or(s.err, err) }

// count checks a number of values or bytes that is to be in memory, and pays for it.
func (s *slicer) count(n int64) int {
	if n > maxBuffer {
		s.fail(errBufferTooLarge)
	}
	if s.fail(s.opts.Budget.Spend(max(n, 0))); n < 0 {
		s.fail(errValues)
	}
	if s.err != nil {
		return 0
	}
	return int(n)
}

// bytes returns count items of some size from one of a field's buffers.
func (s *slicer) bytes(f *field, nth int, from int64, count, size int) []byte {
	stored := s.buffers[s.bufferAt(f.first)+nth]
	if count == 0 || size == 0 || s.err != nil {
		return nil
	}
	var data []byte
	if stored.unpack != nil {
		unpacked, err := stored.unpack()
		s.fail(err)
		data, stored.size = unpacked, int64(len(unpacked))
	}
	if from < 0 || from > stored.size/int64(size)-int64(count) {
		s.fail(errValues)
		return nil
	}
	if stored.unpack != nil {
		return data[from*int64(size):][:count*size]
	}
	data = s.memory.Bytes(s.count(int64(count) * int64(size)))
	s.fail(dataset.ReadAt(s.SectionReader, data, stored.offset+from*int64(size)))
	return data
}

// eachBit visits count bits of one of a field's buffers.
func (s *slicer) eachBit(f *field, nth int, from int64, count int, visit func(i int, bit byte)) {
	skip := int(from % 8)
	data := s.bytes(f, nth, from/8, (skip+count+7)/8, 1)
	for i := 0; i < count && s.err == nil; i++ {
		visit(i, data[(skip+i)/8]>>((skip+i)%8)&1)
	}
}

func (s *slicer) markNulls(a *dataset.Array, f *field, from int64) {
	if nulls := s.nodes[2*f.first.nodes+1]; nulls == 0 || f.Kind == row.Null || a.Len == 0 {
		return
	}
	s.eachBit(f, 0, from, a.Len, func(i int, valid byte) {
		if valid == 0 {
			a.SetNull(i)
		}
	})
}

// array reads count slots of a field.
func (s *slicer) array(f *field, from int64, count int) *dataset.Array {
	a := new(f.Array)
	if a.Len = count; from < 0 || from > max(s.nodes[2*f.first.nodes], 0)-int64(count) {
		s.fail(errValues)
	}
	s.markNulls(a, f, from)
	switch {
	case f.Kind == row.Null || s.err != nil:
	case f.Number.Class == dataset.Boolean:
		a.Data = s.memory.Bytes(count)
		s.eachBit(f, 1, from, count, func(i int, bit byte) { a.Data[i] = bit })
	case f.Kind == row.Word:
		a.Data = s.bytes(f, 1, from, count, f.Number.Size)
	case f.Kind == row.Object:
		for _, member := range f.children {
			a.Items = append(a.Items, s.array(member, from, count))
		}
	case f.view:
		s.gatherViews(a, f, from)
	case f.Kind == row.List:
		start, length := s.extent(a, f, from)
		a.Items = []*dataset.Array{s.array(f.children[0], start, s.count(length))}
	default:
		start, length := s.extent(a, f, from)
		if length > maxBuffer {
			s.fail(errBufferTooLarge)
		}
		a.Data = s.bytes(f, f.end.buffers-f.first.buffers-1, start, int(length), 1)
	}
	if f.dictionary != nil && s.err == nil {
		return s.lookUp(a, f)
	}
	return a
}

// extent reads the offsets of strings or lists, and returns what they cover.
func (s *slicer) extent(a *dataset.Array, f *field, from int64) (start, length int64) {
	if f.offsets == 0 || a.Len == 0 {
		return from * int64(f.Width), int64(a.Len) * int64(f.Width)
	}
	data := s.bytes(f, 1, from, a.Len+1, f.offsets)
	if s.err != nil {
		return 0, 0
	}
	offsets := s.memory.Words(a.Len + 1)
	for i := range offsets {
		offset := int64(int32(binary.LittleEndian.Uint32(data[i*f.offsets:])))
		if f.offsets == 8 {
			offset = int64(binary.LittleEndian.Uint64(data[8*i:]))
		}
		if i == 0 {
			start = offset
		}
		if offset < 0 || offset-start < length {
			s.fail(errValues)
		}
		length = offset - start
		offsets[i] = uint32(length)
	}
	a.Starts, a.Ends = offsets, offsets[1:]
	return start, length
}

// gatherViews copies strings that stand in their view, if short, or anywhere in further buffers.
func (s *slicer) gatherViews(a *dataset.Array, f *field, from int64) {
	const viewSize, longestInline = 16, 12
	views := s.bytes(f, 1, from, a.Len, viewSize)
	if s.err != nil {
		return
	}
	word := func(slot, n int) int64 { return int64(binary.LittleEndian.Uint32(views[viewSize*slot+4*n:])) }
	offsets, total := append(s.memory.Words(a.Len + 1)[:0], 0), int64(0)
	for slot := range a.Len {
		if !a.IsNull(slot) {
			total += word(slot, 0)
		}
		offsets = append(offsets, uint32(total))
	}
	a.Starts, a.Ends, a.Data = offsets, offsets[1:], s.memory.Bytes(s.count(total))
	buffers := s.extraBuffers[f.end.views] - s.extraBuffers[f.first.views]
	for slot := 0; slot < a.Len && s.err == nil; slot++ {
		value := a.Bytes(slot)
		if len(value) <= longestInline {
			copy(value, views[viewSize*slot+4:])
			continue
		}
		// Most strings follow the one before, and are read with it.
		buffer, start, first := word(slot, 2), word(slot, 3), offsets[slot]
		for slot+1 < a.Len && len(a.Bytes(slot+1)) > longestInline && word(slot+1, 2) == buffer && word(slot+1, 3) == start+int64(offsets[slot+1]-first) {
			slot++
		}
		if buffer >= buffers {
			s.fail(errValues)
			return
		}
		copy(a.Data[first:], s.bytes(f, 2+int(buffer), start, int(offsets[slot+1]-first), 1))
	}
}

// lookUp returns the values of a dictionary that indexes stand for.
func (s *slicer) lookUp(indexes *dataset.Array, f *field) *dataset.Array {
	load := s.dictionaries[f.id]
	if load == nil {
		load = func() (*dataset.Array, error) { return new(dataset.Array), nil } // all must be null
	}
	values, err := load()
	if s.fail(err); err != nil {
		return indexes
	}
	a := new(*values)
	a.Name, a.Len, a.Valid, a.Index = f.Name, indexes.Len, indexes.Valid, s.memory.Words(indexes.Len)
	for slot := range a.Len {
		switch index := f.Number.Value(indexes.Bytes(slot)); {
		case a.IsNull(slot):
		case index < 0 || index >= float64(values.Len):
			s.fail(errValues)
		case values.IsNull(int(index)):
			a.SetNull(slot)
		default:
			a.Index[slot] = uint32(index)
		}
	}
	return a
}
