package parquet

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"
)

// A page is a data page, decoded. Its buffers serve one page after another.
type page struct {
	entries                  int
	repetitions, definitions []int32 // empty if the leaf has none

	// Values are numbers if they are booleans or places in a dictionary, and otherwise
	// plain: each of one width, or after its length.
	encoding format.Encoding
	numbers  []int32
	plain    []byte

	unpacked, runs, encoded []byte
}

func (c *chunk) hasNumbers() bool { return c.kind == format.Boolean || c.page.encoding != format.Plain }

func (c *chunk) decode(h *format.PageHeader) (err error) {
	p, v2 := &c.page, &h.DataPageHeaderV2.V
	var levels [2][]byte
	data, encoding, isPacked := c.stored, h.DataPageHeader.V.Encoding, true
	if h.Type == format.DataPageV2 {
		levels[0], data = data[:v2.RepetitionLevelsByteLength], data[v2.RepetitionLevelsByteLength:]
		levels[1], data = data[:v2.DefinitionLevelsByteLength], data[v2.DefinitionLevelsByteLength:]
		encoding, isPacked = v2.Encoding, v2.IsCompressed.V || !v2.IsCompressed.Valid
	}
	if size := int(h.UncompressedPageSize) - len(levels[0]) - len(levels[1]); isPacked && size > 0 {
		if p.unpacked, err = c.codec.Decode(slices.Grow(p.unpacked[:0], size), data); err != nil {
			return err
		}
		data = p.unpacked
	}
	for i, highest := range [...]uint32{c.lists, c.present} {
		if h.Type == format.DataPage && highest > 0 {
			levels[i], data = cutSized(data)
		}
	}
	p.entries, p.repetitions, p.definitions = entriesOf(h), p.repetitions[:0], p.definitions[:0]
	if c.lists > 0 {
		p.repetitions = appendRuns(p.repetitions, levels[0], bits.Len32(c.lists), p.entries)
	}
	if c.present > 0 {
		p.definitions = appendRuns(p.definitions, levels[1], bits.Len32(c.present), p.entries)
	}
	values := p.entries
	for _, level := range p.definitions {
		if uint32(level) != c.present {
			values--
		}
	}
	return c.decodeValues(encoding, data, values)
}

// keepRows takes the entries of the dropped rows out of the page.
func (c *chunk) keepRows() {
	p, hasNumbers := &c.page, c.hasNumbers()
	entries, from, to := 0, 0, 0
	for i := range p.entries {
		if c.lists == 0 || p.repetitions[i] == 0 {
			c.row++
		}
		size := c.width
		switch {
		case c.present > 0 && uint32(p.definitions[i]) != c.present:
			size = 0
		case hasNumbers:
			size = 1
		case size == 0:
			size = 4 + int(binary.LittleEndian.Uint32(p.plain[from:]))
		}
		if from += size; c.dropped.has(c.row) {
			continue
		}
		if hasNumbers {
			to += copy(p.numbers[to:], p.numbers[from-size:from])
		} else {
			to += copy(p.plain[to:], p.plain[from-size:from])
		}
		if c.lists > 0 {
			p.repetitions[entries] = p.repetitions[i]
		}
		if c.present > 0 {
			p.definitions[entries] = p.definitions[i]
		}
		entries++
	}
	if p.entries = entries; hasNumbers {
		p.numbers = p.numbers[:to]
	} else {
		p.plain = p.plain[:to]
	}
}

// encode returns the page in the first version of the format, which every reader knows.
func (c *chunk) encode() (_ []byte, err error) {
	p := &c.page
	p.encoded = p.encoded[:0]
	for i, highest := range [...]uint32{c.lists, c.present} {
		if highest == 0 {
			continue
		}
		levels := [...][]int32{p.repetitions, p.definitions}[i][:p.entries]
		if p.runs, err = (&rle.Encoding{BitWidth: bits.Len32(highest)}).EncodeInt32(p.runs, levels); err != nil {
			return nil, err
		}
		p.encoded = appendSized(p.encoded, p.runs)
	}
	switch {
	case p.encoding != format.Plain:
		p.runs, err = new(rle.DictionaryEncoding).EncodeInt32(p.runs, p.numbers)
		p.encoded = append(p.encoded, p.runs...)
	case c.kind == format.Boolean:
		for i, bit := range p.numbers {
			if i%8 == 0 {
				p.encoded = append(p.encoded, 0)
			}
			p.encoded[len(p.encoded)-1] |= byte(bit) << (i % 8)
		}
	default:
		p.encoded = append(p.encoded, p.plain...)
	}
	return p.encoded, err
}
