package report

import (
	"bytes"
	"encoding/binary"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/fastpath"
)

// AppendRun is part of pipeline.RunWriter. It writes the first record as usual, and
// the others as copies with their own line, index, id and board.
func (j *jsonReporter) AppendRun(dst []byte, origins judge.Origins, run *fastpath.Run, from, to int) []byte {
	start := len(dst)
	dst = j.AppendPassing(dst, &judge.Result{Record: run.Record(from), Origins: origins})
	first := dst[start:]
	after := func(key string) int { return bytes.Index(first, []byte(key)) + len(key) } // no string has a bare quote
	boardAt, cells := after(`,"board":"`), len(run.Puzzles.At(from))
	head, rest := first[:after(`,"line":`)], first[after(`,"size":`)-len(`,"size":`):]
	boardFromEnd := len(first) - boardAt

	var line, index counter
	for n := from + 1; n < to; n++ {
		dst = line.append(append(dst, head...), run.Start(n).Line)
		dst = index.append(append(dst, `,"index":`...), run.Index+n)
		if id := run.ID(n); id != "" {
			dst = appendJSONString(append(dst, `,"id":`...), id)
		}
		dst = append(dst, rest...)
		copyWithDots(dst[len(dst)-boardFromEnd:][:cells], run.Puzzles.At(n))
	}
	return dst
}

// A counter writes numbers of which most differ from the one before only in their last digit.
type counter struct {
	tens    int
	written []byte
}

func (c *counter) append(dst []byte, n int) []byte {
	if n/10 != c.tens {
		c.tens, c.written = n/10, appendInt(c.written[:0], n/10)
	}
	return append(append(dst, c.written...), byte('0'+n%10))
}

// copyWithDots turns zeros into dots, eight signs at a time.
func copyWithDots(dst, signs []byte) {
	const eachByte = 0x0101010101010101
	for at, last := 0, len(signs)-8; at < last+8; at += 8 {
		word := binary.LittleEndian.Uint64(signs[min(at, last):])
		isZero := ^(word ^ '0'*eachByte + 0x7f*eachByte) >> 7 & eachByte
		binary.LittleEndian.PutUint64(dst[min(at, last):], word-isZero*('0'-'.'))
	}
}
