package kernel

import (
	"bytes"
	"encoding/binary"
	"unsafe"
)

func bytesOf(verdicts []Verdict) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(verdicts)), len(verdicts))
}

// Index returns where a verdict first stands, or -1.
func Index(verdicts []Verdict, v Verdict) int { return bytes.IndexByte(bytesOf(verdicts), byte(v)) }

// Count returns how often a verdict stands.
func Count(verdicts []Verdict, v Verdict) int { return bytes.Count(bytesOf(verdicts), []byte{byte(v)}) }

// Completes reports whether an answer has no blank and keeps every given of a
// puzzle. Both are text that is all cells.
func Completes(puzzle, answer *[81]byte) bool {
	const eachByte = 0x0101010101010101
	// Of the cells, only '1' to '9' reach the high bit.
	const toFilled = (0x80 - '1') * eachByte
	filled, changed := uint64(0x80*eachByte), uint64(0)
	compare := func(puzzle, answer []byte) {
		p, a := binary.LittleEndian.Uint64(puzzle), binary.LittleEndian.Uint64(answer)
		filled &= a + toFilled
		changed |= (p + toFilled) & ((p ^ a) + 0x7f*eachByte)
	}
	for at := 0; at < 80; at += 16 {
		p, a := (*[16]byte)(puzzle[at:]), (*[16]byte)(answer[at:])
		compare(p[:], a[:])
		compare(p[8:], a[8:])
	}
	compare(puzzle[73:], answer[73:])
	return filled == 0x80*eachByte && changed&(0x80*eachByte) == 0
}
