package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

// A piece is an unpacked page, or the start of one.
type piece struct {
	encoding                       format.Encoding
	repetitions, definitions, data []byte // encoded
	entries, values                int    // of the whole page
	wanted, wantedValues           int    // of them, from the first
}

// levels are those of consecutive entries. No definitions means that all are values.
type levels struct{ repetitions, definitions []byte }

func levelTable(highest uint8) *byteTable {
	table := newByteTable(nil)
	for level := range highest + 1 {
		table[level] = level
	}
	return table
}

func (c *chunk) readPiece(page *storedPage, memory *dataset.Memory) (*piece, error) {
	data, err := page.unpack(c.file.SectionReader, c.codec, memory)
	if err != nil {
		return nil, err
	}
	p := &piece{encoding: page.encoding, entries: page.entries, wanted: page.entries}
	if h := page.DataPageHeaderV2.V; page.Type == format.DataPageV2 {
		p.repetitions, data = data[:h.RepetitionLevelsByteLength], data[h.RepetitionLevelsByteLength:]
		p.definitions, p.data = data[:h.DefinitionLevelsByteLength], data[h.DefinitionLevelsByteLength:]
		return p, nil
	}
	h := page.DataPageHeader.V
	if p.repetitions, data, err = cutLevels(data, c.leaf.lists > 0, h.RepetitionLevelEncoding); err == nil {
		p.definitions, p.data, err = cutLevels(data, c.leaf.present > 0, h.DefinitionLevelEncoding)
	}
	return p, err
}

// cutLevels splits levels off the start of a version 1 page, if it has them.
func cutLevels(data []byte, present bool, encoding format.Encoding) (levels, rest []byte, err error) {
	if !present {
		return nil, data, nil
	}
	if encoding != format.RLE {
		return nil, nil, errEncoding(encoding)
	}
	levels, rest, ok := cutSized(data)
	if !ok {
		return nil, nil, errPageValues
	}
	return levels, rest, nil
}

// decodeRepetitions returns the first n repetition levels of a piece.
func (c *chunk) decodeRepetitions(p *piece, n int, memory *dataset.Memory) ([]byte, error) {
	decoded := memory.Bytes(n)
	return decoded, decodeBytes(decoded, p.repetitions, bits.Len8(c.leaf.lists), c.repetitions)
}

// decodeDefinitions counts the values of a piece. It returns the wanted
// definition levels, or nil if all entries are values.
func (c *chunk) decodeDefinitions(p *piece, memory *dataset.Memory) ([]byte, error) {
	present, width := c.leaf.present, bits.Len8(c.leaf.present)
	p.values, p.wantedValues = p.entries, p.wanted
	s := byteScanner{rest: p.definitions}
	if n, run, packed := s.nextRun(width, p.entries); present == 0 || !s.overrun && !packed && n == p.entries && run[0] == present {
		return nil, nil
	}
	decoded := memory.Bytes(p.entries)
	err := decodeBytes(decoded, p.definitions, width, c.definitions)
	p.values, p.wantedValues = bytes.Count(decoded, []byte{present}), bytes.Count(decoded[:p.wanted], []byte{present})
	return decoded[:p.wanted], err
}

// extend adds the levels of further entries.
func (l *levels) extend(more levels, present uint8) {
	if l.definitions != nil || more.definitions != nil {
		l.definitions = append(l.spelledOut(present), more.spelledOut(present)...)
	}
	l.repetitions = append(l.repetitions, more.repetitions...)
}

func (l *levels) spelledOut(present uint8) []byte {
	if l.definitions == nil {
		return bytes.Repeat([]byte{present}, len(l.repetitions))
	}
	return l.definitions
}

// leading counts the bytes at the start of data that have a value.
func leading(data []byte, value byte) (n int) {
	for ; n+8 <= len(data); n += 8 {
		if differs := binary.LittleEndian.Uint64(data[n:]) ^ ones*uint64(value); differs != 0 {
			return n + bits.TrailingZeros64(differs)/8
		}
	}
	for n < len(data) && data[n] == value {
		n++
	}
	return n
}

// assemble builds the lists and structs above a leaf's values, and returns the top one.
func assemble(path []*field, l levels, values *dataset.Array, rows int, memory *dataset.Memory) (*dataset.Array, error) {
	last := len(path) - 1
	leaf, arrays := path[last], make([]*dataset.Array, len(path))
	arrays[last], values.Name, values.Len = values, leaf.name, 0
	resume := make([]int, leaf.lists+1) // for each repetition level, the depth of the next element
	for depth := last - 1; depth >= 0; depth-- {
		f := path[depth]
		arrays[depth] = &dataset.Array{Kind: f.kind, Name: f.name, Items: arrays[depth+1 : depth+2]}
		if f.kind == row.List {
			room := rows
			if depth > 0 {
				room = min(rows*cells.ClassicSize, len(l.repetitions))
			}
			arrays[depth].Starts, resume[f.lists+1] = memory.Words(room + 1)[:0], depth+1
		}
	}
	reached := 0 // by the entry before
	for i := 0; i < len(l.repetitions); i++ {
		depth, definition := resume[l.repetitions[i]], leaf.present
		if l.definitions != nil {
			definition = l.definitions[i]
		}
		if depth > reached || depth > 0 && definition <= path[depth-1].present {
			return nil, errors.New("a list goes on that did not begin")
		}
		for ; ; depth++ {
			f, a := path[depth], arrays[depth]
			if definition < f.present {
				a.SetNull(a.Len)
			}
			if a.Len++; f.kind == row.List {
				a.Starts = append(a.Starts, uint32(arrays[depth+1].Len))
			}
			if depth == last || f.kind == row.List && definition <= f.present {
				break
			}
		}
		// The values that go on with the innermost list are nearly all of a board.
		if reached = depth; reached == last && resume[leaf.lists] == last {
			n := leading(l.repetitions[i+1:], leaf.lists)
			if l.definitions != nil {
				n = leading(l.definitions[i+1:][:n], leaf.present)
			}
			i, values.Len = i+n, values.Len+n
		}
	}
	for _, a := range arrays[:last] {
		if a.Kind == row.List {
			a.Starts = append(a.Starts, uint32(a.Items[0].Len))
			a.Ends = a.Starts[1:]
		}
	}
	spread(values, memory)
	return arrays[0], nil
}

// spread makes room for the nulls among values, since those are not stored.
func spread(values *dataset.Array, memory *dataset.Memory) {
	if values.Valid == nil {
		return
	}
	index, stored := memory.Words(values.Len), uint32(0)
	for slot := range index {
		if values.IsNull(slot) {
			continue
		}
		if index[slot] = stored; values.Index != nil {
			index[slot] = values.Index[stored]
		}
		stored++
	}
	values.Index = index
}
