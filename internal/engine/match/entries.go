package match

import "encoding/binary"

const blockSize = 64 << 10

// An entry is a byte of flags, a record, and a location as four varints. The
// slice runs on past its end.
type entry []byte

const (
	isReference = 1 << iota
	isSettled
	hasFailed
	isHead // the first board with its invariant, and filed under that
)

// An address counts bytes through all the blocks, from 1.
type address uint64

// Entries are kept in blocks that never move.
type entries struct {
	blocks [][]byte
	used   int // of the last block
}

func (e *entries) at(a address) entry { return e.blocks[(a-1)/blockSize][(a-1)%blockSize:] }

func (e *entries) add(m *memory, flags byte, r record, l Location) address {
	if len(e.blocks) == 0 || e.used+1+len(r)+4*binary.MaxVarintLen64 > blockSize {
		e.blocks, e.used = append(e.blocks, m.take(blockSize)), 0
	}
	last, start := len(e.blocks)-1, e.used
	block := (*[blockSize]byte)(e.blocks[last])
	block[start] = flags
	end := start + 1 + copy(block[start+1:], r)
	end = putVarint(block, putVarint(block, end, l.Origin), l.Line)
	e.used = putVarint(block, putVarint(block, end, l.Column), l.Index)
	return address(last)*blockSize + address(start) + 1
}

// putVarint is [binary.PutUvarint] without bounds to check. It returns the end.
func putVarint(block *[blockSize]byte, at, number int) int {
	rest := uint64(number)
	for ; rest >= 0x80; rest >>= 7 {
		block[uint(at)%blockSize] = byte(rest) | 0x80
		at++
	}
	block[uint(at)%blockSize] = byte(rest)
	return at + 1
}

func (e entry) is(flag byte) bool { return e[0]&flag != 0 }

// startsWith reports whether the entry's record starts with a class, or with a whole form.
func (e entry) startsWith(prefix []byte) bool {
	return len(e) > len(prefix) && string(e[1:1+len(prefix)]) == string(prefix)
}

// record needs a key of the same class and mode.
func (e entry) record(like *key) record { return record(e[1:][:like.recordSize()]) }

func (e entry) location(like *key) Location {
	rest := e[1+like.recordSize():]
	var numbers [4]int
	for i := range numbers {
		number, width := binary.Uvarint(rest)
		numbers[i], rest = int(number), rest[width:]
	}
	return Location{numbers[0], numbers[1], numbers[2], numbers[3]}
}
