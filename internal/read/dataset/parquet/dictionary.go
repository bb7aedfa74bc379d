package parquet

import (
	"errors"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
)

// A dictionary is the values that a chunk's pages refer to by number.
type dictionary struct {
	values *dataset.Array
	small  *byteTable // the same, if they are few and small integers, as cells are
}

func (c *chunk) readDictionary(page *storedPage) (*dictionary, error) {
	if page.Type != format.DictionaryPage {
		return nil, errors.New("a column lacks its dictionary")
	}
	data, err := page.unpack(c.file.SectionReader, c.codec, &c.memory)
	if err != nil {
		return nil, err
	}
	values, err := c.decodePlain(format.Plain, data, page.entries, &c.memory)
	if err != nil {
		return nil, err
	}
	d := &dictionary{values: values}
	if values.Kind != row.Word || values.Number.Class == dataset.Boolean || values.Len > len(byteTable{}) {
		return d, nil
	}
	small := make([]byte, values.Len)
	for i := range small {
		value := values.Number.Value(values.Bytes(i))
		if small[i] = byte(int8(value)); float64(int8(small[i])) != value || small[i] == noByte {
			return d, nil
		}
	}
	d.small = newByteTable(small)
	return d, nil
}

func usesDictionary(encoding format.Encoding) bool {
	return encoding == format.RLEDictionary || encoding == format.PlainDictionary //nolint:staticcheck // deprecated, but still written
}

// decodeValues returns the wanted values of pieces, without their nulls.
func (c *chunk) decodeValues(pieces []*piece, memory *dataset.Memory) (*dataset.Array, error) {
	if !slices.ContainsFunc(pieces, func(p *piece) bool { return !usesDictionary(p.encoding) }) {
		return c.lookUp(pieces, true, memory)
	}
	var all *dataset.Array
	for _, p := range pieces {
		values, err := c.decodePiece(p, memory)
		if err != nil || len(pieces) == 1 {
			return values, err
		}
		if all == nil {
			all = c.newValues(0)
		}
		for i := range p.wantedValues {
			if err := c.appendValue(all, values.Bytes(i)); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// decodePiece returns the values of a piece at the width that the leaf stores them in.
func (c *chunk) decodePiece(p *piece, memory *dataset.Memory) (*dataset.Array, error) {
	if usesDictionary(p.encoding) {
		return c.lookUp([]*piece{p}, false, memory)
	}
	return c.decodePlain(p.encoding, p.data, p.values, memory)
}

// lookUp decodes pieces that refer to the dictionary. If narrow, small integers
// come as a byte each.
func (c *chunk) lookUp(pieces []*piece, narrow bool, memory *dataset.Memory) (*dataset.Array, error) {
	count := 0
	for _, p := range pieces {
		if count += p.wantedValues; p.wantedValues > 0 && (len(p.data) == 0 || p.data[0] > 32) {
			return nil, errPageValues
		}
		narrow = narrow && (p.wantedValues == 0 || p.data[0] <= 8)
	}
	if count == 0 {
		return c.newValues(0), nil
	}
	d, err := c.dictionary()
	if err != nil {
		return nil, err
	}
	values := *d.values
	if narrow = narrow && d.small != nil; narrow {
		values.Number, values.Data = dataset.Number{Class: dataset.Signed, Size: 1}, memory.Bytes(count)
	} else {
		values.Index = memory.Words(count)
	}
	values.Len = 0
	for _, p := range pieces {
		from := values.Len
		switch values.Len += p.wantedValues; {
		case p.wantedValues == 0 || err != nil:
		case narrow:
			err = decodeBytes(values.Data[from:values.Len], p.data[1:], int(p.data[0]), d.small)
		default:
			err = decodeIndexes(values.Index[from:values.Len], p.data[1:], int(p.data[0]), d.values.Len)
		}
	}
	return &values, err
}
