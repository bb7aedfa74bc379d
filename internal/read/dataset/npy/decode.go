package npy

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

// decode returns one board of each row.
func (a *Array) decode(data []byte, rows, board int, memory *dataset.Memory) *dataset.Array {
	stride := a.rowBytes()
	size := stride / a.boards
	if a.Paired() {
		for row := range rows {
			copy(data[row*size:], data[row*stride+board*size:][:size])
		}
	}
	data = data[:rows*size]
	values := &dataset.Array{Kind: row.Word, Len: len(data) / a.element.Size, Number: a.element, Data: data, Unshared: true}
	if a.isText() {
		values = a.decodeStrings(data, memory)
	} else if a.classes > 0 {
		values = a.decodeOneHot(data, rows, memory)
	}
	if a.side == 0 {
		return values
	}
	return &dataset.Array{Kind: row.List, Len: rows, Width: a.side * a.side, Items: []*dataset.Array{values}}
}

// decodeStrings drops the zeros that fill each string up, and turns UTF-32 into
// UTF-8 where it stands.
func (a *Array) decodeStrings(data []byte, memory *dataset.Memory) *dataset.Array {
	size := a.element.Size
	count := len(data) / size
	starts, ends := memory.Words(count), memory.Words(count)
	for i := range count {
		value := data[i*size:][:size:size]
		if a.element.Class == unicodeString {
			wide := value
			for value = value[:0]; len(wide) > 0; wide = wide[4:] {
				char := binary.LittleEndian.Uint32(wide)
				if a.element.BigEndian {
					char = bits.ReverseBytes32(char)
				}
				value = utf8.AppendRune(value, rune(char))
			}
		}
		starts[i], ends[i] = uint32(i*size), uint32(i*size+len(bytes.TrimRight(value, "\x00")))
	}
	return &dataset.Array{Kind: row.Text, Len: count, Data: data, Starts: starts, Ends: ends}
}

func (a *Array) decodeOneHot(data []byte, rows int, memory *dataset.Memory) *dataset.Array {
	count, size := a.side*a.side, a.element.Size
	cellStep, classStep := a.classes*size, size
	if a.classFirst {
		cellStep, classStep = size, count*size
	}
	lowest := a.side + 1 - a.classes // the digit of the first class, or 0 for a blank
	digits := memory.Bytes(rows * count)
	for i := range digits {
		cell := data[i/count*count*a.classes*size+i%count*cellStep:]
		digit, marked := 0, false
		for class := range a.classes {
			if value := a.element.Value(cell[class*classStep:]); value == 1 && !marked {
				digit, marked = lowest+class, true
			} else if value != 0 {
				digit = dataset.NotOneHot
				break
			}
		}
		digits[i] = byte(digit)
	}
	return &dataset.Array{Kind: row.Word, Len: len(digits), Number: dataset.Number{Class: dataset.OneHot, Size: 1}, Data: digits}
}
