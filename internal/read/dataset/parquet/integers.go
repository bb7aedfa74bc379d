package parquet

import (
	"bytes"
	"encoding/binary"

	"github.com/parquet-go/parquet-go/encoding/delta"
)

// decodeDeltas reads count delta-packed integers and returns the bytes after
// them, which it finds by stepping over the blocks.
func decodeDeltas(data []byte, count int) (values []int64, rest []byte, err error) {
	const maxBlock = 1 << 16
	s := byteScanner{rest: data}
	blockSize, miniBlocks, declared := s.uvarint(), s.uvarint(), s.uvarint()
	s.uvarint() // the first value
	if declared != uint64(count) || blockSize > maxBlock || miniBlocks == 0 || miniBlocks > blockSize {
		return nil, nil, errPageValues
	}
	perMiniBlock := blockSize / miniBlocks
	for left := count - 1; left > 0 && !s.overrun; {
		s.uvarint() // the smallest delta
		for _, width := range s.take(miniBlocks) {
			if left <= 0 {
				break
			}
			if width > 64 {
				return nil, nil, errPageValues
			}
			// Some writers leave the padding off the last one.
			s.take(min(perMiniBlock*uint64(width)/8, uint64(len(s.rest))))
			left -= int(perMiniBlock)
		}
	}
	if values, err = new(delta.BinaryPackedEncoding).DecodeInt64(nil, data); err != nil || s.overrun || len(values) != count {
		return nil, nil, errPageValues
	}
	return values, s.rest, nil
}

// nextRun reads the header of a run of values of so many bits. It returns how
// many of them are wanted, at most left, and their bytes: those of one value to
// repeat, or of all if they are packed.
func (s *byteScanner) nextRun(width, left int) (n int, data []byte, packed bool) {
	header := s.uvarint()
	if n = int(min(header>>1, uint64(left))); header&1 == 0 {
		return n, s.take(uint64(width+7) / 8), false
	}
	// Some writers leave the padding off the last one.
	n = min(8*n, left)
	return n, s.take(uint64(n*width+7) / 8), true
}

// A byteTable gives what each small number in a run stands for, or noByte.
type byteTable [256]byte

const noByte = 0x80

func newByteTable(values []byte) *byteTable {
	t := (*byteTable)(bytes.Repeat([]byte{noByte}, len(byteTable{})))
	copy(t[:], values)
	return t
}

// decodeBytes fills dst from runs of numbers of up to 8 bits.
func decodeBytes(dst, data []byte, width int, table *byteTable) error {
	s := byteScanner{rest: data}
	var pairs [256]uint16 // what each byte stands for, where it holds two cells
	for b := 0; width == 4 && b < len(pairs); b++ {
		pairs[b] = uint16(table[b&15]) | uint16(table[b>>4])<<8
	}
	for rest := dst; len(rest) > 0; {
		n, run, packed := s.nextRun(width, len(rest))
		switch {
		case s.overrun || n == 0:
			return errPageValues
		case width == 0:
			fill(rest, n, table[0])
		case packed && width == 4 && n%8 == 0:
			unpackPairs(rest[:n], run, &pairs)
		case packed:
			unpackBytes(rest[:n], run, width, table)
		default:
			fill(rest, n, table[run[0]])
		}
		rest = rest[n:]
	}
	if bytes.IndexByte(dst, noByte) >= 0 {
		return errPageValues
	}
	return nil
}

// fill sets the first n bytes of dst, and may spoil a few more.
func fill(dst []byte, n int, value byte) {
	i := 0
	for word := ones * uint64(value); i < n && i+8 <= len(dst); i += 8 {
		binary.LittleEndian.PutUint64(dst[i:], word)
	}
	for ; i < n; i++ {
		dst[i] = value
	}
}

const ones = 0x0101010101010101

// wordAt returns the 8 bytes from an offset. Those past the end mean nothing.
func wordAt(data []byte, offset int) uint64 {
	if offset+8 <= cap(data) {
		return binary.LittleEndian.Uint64(data[offset : offset+8])
	}
	var padded [8]byte
	copy(padded[:], data[offset:])
	return binary.LittleEndian.Uint64(padded[:])
}

func unpackPairs(dst, data []byte, pairs *[256]uint16) {
	for ; len(dst) >= 8 && len(data) >= 4; dst, data = dst[8:], data[4:] {
		binary.LittleEndian.PutUint64(dst, uint64(pairs[data[0]])|uint64(pairs[data[1]])<<16|uint64(pairs[data[2]])<<32|uint64(pairs[data[3]])<<48)
	}
}

func unpackBytes(dst, data []byte, width int, table *byteTable) {
	mask, w, offset := byte(1<<width-1), uint(width)&15, 0
	for ; len(dst) >= 8; dst, offset = dst[8:], offset+width {
		word := wordAt(data, offset)
		dst[0], word = table[byte(word)&mask], word>>w
		dst[1], word = table[byte(word)&mask], word>>w
		dst[2], word = table[byte(word)&mask], word>>w
		dst[3], word = table[byte(word)&mask], word>>w
		dst[4], word = table[byte(word)&mask], word>>w
		dst[5], word = table[byte(word)&mask], word>>w
		dst[6], word = table[byte(word)&mask], word>>w
		dst[7] = table[byte(word)&mask]
	}
	for i := range dst {
		dst[i] = table[byte(wordAt(data, offset)>>(i*width))&mask]
	}
}

// decodeIndexes fills dst from runs of positions in a dictionary of the given size.
func decodeIndexes(dst []uint32, data []byte, width, size int) error {
	s := byteScanner{rest: data}
	mask, largest := uint32(uint64(1)<<width-1), uint32(0)
	for len(dst) > 0 {
		n, run, packed := s.nextRun(width, len(dst))
		if s.overrun || n == 0 {
			return errPageValues
		}
		step := 0
		if packed {
			step = width
		}
		for i := range dst[:n] {
			dst[i] = uint32(wordAt(run, i*step>>3)>>(i*step&7)) & mask
			largest = max(largest, dst[i])
		}
		dst = dst[n:]
	}
	if int(largest) >= size {
		return errPageValues
	}
	return nil
}

// A byteScanner steps through bytes and notes when it has gone past their end.
type byteScanner struct {
	rest    []byte
	overrun bool
}

func (s *byteScanner) uvarint() uint64 {
	if len(s.rest) > 0 && s.rest[0] < 0x80 {
		value := s.rest[0]
		s.rest = s.rest[1:]
		return uint64(value)
	}
	value, n := binary.Uvarint(s.rest)
	s.overrun = s.overrun || n <= 0
	s.rest = s.rest[max(n, 0):]
	return value
}

func (s *byteScanner) take(n uint64) (taken []byte) {
	if n > uint64(len(s.rest)) {
		s.overrun = true
		return nil
	}
	taken, s.rest = s.rest[:n], s.rest[n:]
	return taken
}
