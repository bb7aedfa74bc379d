package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

var errPageValues = errors.New("a page does not hold the values it declares")

func errEncoding(encoding format.Encoding) error {
	return dataset.Failf("Parquet encoding %v is not supported; write the file with the default encodings", encoding)
}

func (c *chunk) newValues(count int) *dataset.Array {
	if c.leaf.kind == row.Word {
		return &dataset.Array{Kind: row.Word, Len: count, Number: c.leaf.number}
	}
	return &dataset.Array{Kind: row.Text, Len: count, Width: c.leaf.width(), UUID: c.leaf.Logical.UUID != nil}
}

// appendValue copies a value to the end of an array.
func (c *chunk) appendValue(a *dataset.Array, value []byte) error {
	start, width := len(a.Data), max(a.Width, a.Number.Size)
	switch {
	case start+len(value) > maxPage:
		return errPageTooLarge
	case width == 0:
		a.Starts, a.Ends = append(a.Starts, uint32(start)), append(a.Ends, uint32(start+len(value)))
	case c.leaf.Type == format.ByteArray && 0 < len(value) && len(value) <= width: // a decimal
		a.Data = append(a.Data, bytes.Repeat([]byte{byte(int8(value[0]) >> 7)}, width-len(value))...)
	case len(value) != width:
		return errPageValues
	}
	a.Data, a.Len = append(a.Data, value...), a.Len+1
	return c.file.opts.Budget.Spend(int64(len(a.Data) - start))
}

// decodePlain reads count values in any encoding but a dictionary's.
func (c *chunk) decodePlain(encoding format.Encoding, data []byte, count int, memory *dataset.Memory) (a *dataset.Array, err error) {
	a = c.newValues(count)
	switch stored := c.leaf.Type; {
	case count == 0:
	case stored == format.Boolean && (encoding == format.Plain || encoding == format.RLE):
		a.Data = memory.Bytes(count)
		err = decodeBooleans(a.Data, data, encoding == format.RLE)
	case encoding == format.Plain && stored == format.ByteArray:
		if a, err = decodeSized(data, count, memory); err == nil {
			return c.rebuild(a, nil)
		}
	case encoding == format.Plain, encoding == format.ByteStreamSplit && stored != format.ByteArray:
		a.Data, err = decodeFixed(data, count, c.leaf.width(), encoding == format.ByteStreamSplit, memory)
	case encoding == format.DeltaBinaryPacked && (stored == format.Int32 || stored == format.Int64):
		var numbers []int64
		numbers, _, err = decodeDeltas(data, count)
		a.Data = memory.Bytes(len(numbers)*a.Number.Size + 8)
		for i, n := range numbers { // deltas wrap round at the column's width
			binary.LittleEndian.PutUint64(a.Data[i*a.Number.Size:], uint64(n))
		}
	case (encoding == format.DeltaLengthByteArray || encoding == format.DeltaByteArray) && c.leaf.isBytes():
		return c.decodeDeltaText(data, count, encoding == format.DeltaByteArray, memory)
	default:
		err = errEncoding(encoding)
	}
	return a, err
}

func decodeBooleans(dst, data []byte, runs bool) error {
	table := newByteTable([]byte{0, 1})
	if sized, _, ok := cutSized(data); runs && ok {
		return decodeBytes(dst, sized, 1, table)
	}
	if runs || 8*len(data) < len(dst) {
		return errPageValues
	}
	unpackBytes(dst, data, 1, table)
	return nil
}

// decodeSized reads strings that each follow their length.
func decodeSized(data []byte, count int, memory *dataset.Memory) (*dataset.Array, error) {
	if count > len(data)/4 {
		return nil, errPageValues
	}
	starts, ends, end := memory.Words(count), memory.Words(count), 0
	for i := range starts {
		sized, _, ok := cutSized(data[end:])
		if !ok {
			return nil, errPageValues
		}
		starts[i] = uint32(end + 4)
		end += 4 + len(sized)
		ends[i] = uint32(end)
	}
	return &dataset.Array{Kind: row.Text, Len: count, Data: data, Starts: starts, Ends: ends}, nil
}

// cutSized splits off the bytes that a 32-bit length announces.
func cutSized(data []byte) (sized, rest []byte, ok bool) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return nil, nil, false
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:], true
}

// decodeFixed reads values of one width. If split, all first bytes come first.
func decodeFixed(data []byte, count, width int, split bool, memory *dataset.Memory) ([]byte, error) {
	if len(data)/width < count {
		return nil, errPageValues
	}
	if !split {
		return data, nil
	}
	joined := memory.Bytes(count * width)
	for stream := range width {
		for i, b := range data[stream*count:][:count] {
			joined[i*width+stream] = b
		}
	}
	return joined, nil
}

// decodeDeltaText reads all lengths, then all bytes. If prefixed, the lengths of
// what each string shares with the one before come first.
func (c *chunk) decodeDeltaText(data []byte, count int, prefixed bool, memory *dataset.Memory) (_ *dataset.Array, err error) {
	var prefixes []int64
	if prefixed {
		if prefixes, data, err = decodeDeltas(data, count); err != nil {
			return nil, err
		}
	}
	lengths, data, err := decodeDeltas(data, count)
	if err != nil {
		return nil, err
	}
	offsets := append(memory.Words(count + 1)[:0], 0)
	for i, declared := range lengths {
		if int(uint32(declared)) > len(data)-int(offsets[i]) {
			return nil, errPageValues
		}
		offsets = append(offsets, offsets[i]+uint32(declared))
	}
	return c.rebuild(&dataset.Array{Kind: row.Text, Len: count, Data: data, Starts: offsets, Ends: offsets[1:]}, prefixes)
}

// rebuild returns strings as values of the leaf's type, with their prefixes if they have any.
func (c *chunk) rebuild(stored *dataset.Array, prefixes []int64) (*dataset.Array, error) {
	if prefixes == nil && c.leaf.kind == row.Text && c.leaf.width() == 0 {
		return stored, nil
	}
	a := c.newValues(0)
	var value []byte
	for i := range stored.Len {
		shared := 0
		if prefixes != nil {
			shared = int(uint32(prefixes[i]))
		}
		if shared > len(value) {
			return nil, errPageValues
		}
		value = append(value[:shared], stored.Bytes(i)...)
		if err := c.appendValue(a, value); err != nil {
			return nil, err
		}
	}
	return a, nil
}
