package fastpath

import (
	"bytes"
	"unsafe"

	"example.com/sudoku/internal/read/text"
)

// A stencil is one record's text, in whose gaps only digits may give way to other
// digits. Its tests do not wait for each other, as those of measure do.
type stencil struct {
	layout *layout
	probes []probe

	width int
	parts places // from the row's start

	gain int // what it has saved of late; without any, it is not tried
	wait int // records of one width before the next is traced, beyond steadyWidths
}

// anyDigit is the mask of a digit, which has the high half of '0' both as it is and with 6 added.
const anyDigit = 0xf0

// trace makes the stencil of a record that was measured.
func (s *stencil) trace(l *layout, data []byte, starts *places) {
	s.layout, s.probes = l, s.probes[:0]
	for i := range l.parts {
		p, at := &l.parts[i], starts[i]-starts[0]
		s.parts[i] = at
		for _, probe := range p.probes {
			for n := 0; probe.mask>>(8*n) != 0 && n < 8; n++ {
				if byte(probe.mask>>(8*n)) != 0 {
					s.probes = withByte(s.probes, at+probe.offset+n, byte(probe.want>>(8*n)), 0xff)
				}
			}
		}
		if g := p.gap; g != nil {
			written := data[starts[i]+p.width : starts[i+1]]
			// A gap of any value has an empty class.
			mayVary := g.only == nil && g.test == nil && g.echoes == 0 && len(written) <= g.longest &&
				g.class.HoldsAll([]byte(text.DigitChars)) && bytes.IndexByte(written, '\\') < 0
			for n, b := range written {
				mask := byte(0xff)
				if mayVary && text.Digits[b] && (n > 0 || !g.noLeadingZero || len(written) == 1) {
					mask = anyDigit
				}
				s.probes = withByte(s.probes, at+p.width+n, b, mask)
			}
		}
	}
}

// leading returns how many records from an offset on fit the stencil.
func (s *stencil) leading(data []byte, at int) (n int) {
	base, probes, width := unsafe.Pointer(unsafe.SliceData(data)), s.probes, s.width
	for last := len(data) - width; at <= last; at, n = at+width, n+1 {
		var faults uint64
		for i := range probes {
			p := &probes[i]
			word := load(base, at+p.offset)
			faults |= ((word ^ p.want) | (word + p.sixes ^ p.want)) & p.mask
		}
		if faults != 0 {
			break
		}
	}
	return n
}
