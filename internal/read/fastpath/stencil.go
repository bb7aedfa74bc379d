package fastpath

import "unsafe"

// A stencil is a layout with the widths that one record's gaps had. Its tests do not
// wait for each other, as those of measure do.
type stencil struct {
	probes []probe
	gaps   []gapProbe
}

// A gapProbe tests that a gap of under eight bytes ends where it did.
type gapProbe struct {
	probe
	gap    *gap
	banned uint64 // its first byte, or a number that no byte is
}

// trace makes the stencil of a record that was measured, if its gaps allow one.
func (s *stencil) trace(l *layout, starts []int) bool {
	s.probes, s.gaps = s.probes[:0], s.gaps[:0]
	for i := range l.parts {
		p, at := &l.parts[i], starts[i]-starts[0]
		for _, probe := range p.probes {
			probe.offset += at
			s.probes = append(s.probes, probe)
		}
		if g := p.gap; g != nil {
			n := starts[i+1] - starts[i] - p.width
			if !g.isRange || g.only != nil || g.isID || n >= 8 || n > g.longest {
				return false
			}
			end := uint64(0x80) << (8 * n)
			banned := uint64(0x100)
			if g.noLeadingZero && n > 1 {
				banned = '0'
			}
			s.gaps = append(s.gaps, gapProbe{probe{at + p.width, end, end | (end - 1)}, g, banned})
		}
	}
	return true
}

func (s *stencil) faults(base unsafe.Pointer, at int) (faults uint64) {
	for i := range s.gaps {
		g := &s.gaps[i]
		word := load(base, at+g.offset)
		faults |= (g.gap.outside(word)^g.want)&g.mask | ((word&0xff^g.banned)-1)>>63
	}
	return faults | (&part{probes: s.probes}).faults(base, at)
}
