package parquet

import (
	"encoding/binary"
	"fmt"

	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/format"
)

// decodeValues gives the page its values. They may stay in data, which is then changed.
func (c *chunk) decodeValues(encoding format.Encoding, data []byte, count int) (err error) {
	p := &c.page
	p.encoding, p.numbers, p.plain = format.Plain, p.numbers[:0], nil
	switch {
	case count == 0:
	case encoding == format.RLEDictionary || encoding == format.PlainDictionary: //nolint:staticcheck // older writers use it
		p.encoding, p.numbers = encoding, appendRuns(p.numbers, data[1:], int(data[0]), count)
	case c.kind == format.Boolean && encoding == format.RLE:
		p.numbers = appendRuns(p.numbers, data[4:], 1, count)
	case c.kind == format.Boolean:
		p.numbers = appendPacked(p.numbers, data, 1, count)
	case encoding == format.Plain:
		p.plain = data
	case encoding == format.ByteStreamSplit:
		p.plain = make([]byte, count*c.width)
		for i := range p.plain {
			p.plain[i] = data[i%c.width*count+i/c.width]
		}
	case encoding == format.DeltaBinaryPacked:
		var numbers []int64
		numbers, err = new(delta.BinaryPackedEncoding).DecodeInt64(nil, data)
		for i, n := range numbers { // deltas wrap round at the column's width
			p.plain = binary.LittleEndian.AppendUint64(p.plain, uint64(n))[:(i+1)*c.width]
		}
	case encoding == format.DeltaLengthByteArray:
		err = c.takeStrings(new(delta.LengthByteArrayEncoding).DecodeByteArray(nil, data, nil))
	case encoding == format.DeltaByteArray:
		err = c.takeStrings(new(delta.ByteArrayEncoding).DecodeByteArray(nil, data, nil))
	default:
		err = fmt.Errorf("the encoding %v is unknown", encoding)
	}
	return err
}

func (c *chunk) takeStrings(joined []byte, offsets []uint32, err error) error {
	if c.width > 0 {
		c.page.plain = joined
	}
	for i := 1; c.width == 0 && err == nil && i < len(offsets); i++ {
		c.page.plain = appendSized(c.page.plain, joined[offsets[i-1]:offsets[i]])
	}
	return err
}

func appendSized(dst, data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(dst, uint32(len(data))), data...)
}

func cutSized(data []byte) (sized, rest []byte) {
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:]
}

// appendRuns decodes count numbers of so many bits. The library's decoder would
// allocate as much as the last run claims.
func appendRuns(dst []int32, data []byte, width, count int) []int32 {
	for count > 0 && len(data) > 0 {
		header, length := binary.Uvarint(data)
		n := int(min(header>>1, uint64(count)))
		if data = data[length:]; header&1 == 1 {
			n = min(8*n, count)
			dst, data = appendPacked(dst, data, width, n), data[(n*width+7)/8:]
		} else {
			var value [4]byte
			data = data[copy(value[:], data[:(width+7)/8]):]
			for range n {
				dst = append(dst, int32(binary.LittleEndian.Uint32(value[:])&(1<<width-1)))
			}
		}
		if count -= n; n == 0 {
			break
		}
	}
	return dst
}

func appendPacked(dst []int32, data []byte, width, count int) []int32 {
	word, held := uint64(0), 0
	for range count {
		for ; held < width; held, data = held+8, data[1:] {
			word |= uint64(data[0]) << held
		}
		dst, word, held = append(dst, int32(word&(1<<width-1))), word>>width, held-width
	}
	return dst
}
