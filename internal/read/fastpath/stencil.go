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
	probes []digitProbe

	width, puzzle, answer int // of the record, and where its boards are

	gain int // what it has saved of late; without any, it is not tried
	wait int // records of one width before the next is traced, beyond steadyWidths
}

// In a digitProbe a digit has the high half of '0' both as it is and with 6 added.
type digitProbe struct {
	probe
	sixes uint64
}

// trace makes the stencil of a record that was measured.
func (s *stencil) trace(l *layout, data []byte, starts []int) {
	s.layout, s.probes = l, s.probes[:0]
	for i := range l.parts {
		p, at := &l.parts[i], starts[i]-starts[0]
		for _, probe := range p.probes {
			for n := 0; probe.mask>>(8*n) != 0 && n < 8; n++ {
				if byte(probe.mask>>(8*n)) != 0 {
					s.add(at+probe.offset+n, byte(probe.want>>(8*n)), false)
				}
			}
		}
		if g := p.gap; g != nil {
			written := data[starts[i]+p.width : starts[i+1]]
			mayVary := g.only == nil && len(written) <= g.longest && g.class.HoldsAll([]byte(text.DigitChars)) && bytes.IndexByte(written, '\\') < 0
			for n, b := range written {
				s.add(at+p.width+n, b, mayVary && text.Digits[b] && (n > 0 || !g.noLeadingZero || len(written) == 1))
			}
		}
	}
}

func (s *stencil) add(offset int, b byte, isAnyDigit bool) {
	if len(s.probes) == 0 || offset >= s.probes[len(s.probes)-1].offset+8 {
		s.probes = append(s.probes, digitProbe{probe: probe{offset: offset}})
	}
	p := &s.probes[len(s.probes)-1]
	shift := 8 * (offset - p.offset)
	if p.want |= uint64(b) << shift; isAnyDigit {
		p.mask, p.sixes = p.mask|0xf0<<shift, p.sixes|6<<shift
	} else {
		p.mask |= 0xff << shift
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
