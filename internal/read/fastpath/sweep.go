package fastpath

import (
	"slices"
	"unicode/utf8"
	"unsafe"

	"example.com/sudoku/internal/engine/kernel"
)

// A sweep measures many rows together, one part at a time. It guesses where each starts
// from the byte that rows end with, so that they do not wait for each other as in measure.
// It takes no row that measure would not, and leaves escapes to that.
type sweep struct {
	ends   [mostSwept * mostLasts]uint32
	starts [mostParts + 1][mostSwept + 1]uint32 // of each part, in each row and the next
}

const (
	mostSwept = 96 // rows, which stay in the first-level cache
	mostLasts = 16 // in one row
)

// maySweep reports whether a layout has only gaps that end with their class.
func (l *layout) maySweep() bool {
	return kernel.HasVectorFields && !slices.ContainsFunc(l.parts[:len(l.parts)-1], func(p part) bool {
		return p.gap == nil || !p.gap.isASCII || p.gap.echoes > 0
	})
}

// leading returns how many of the next n rows have the layout. Each is taken to hold its last byte so many times.
func (s *sweep) leading(l *layout, data []byte, at, n, lasts int) int {
	n = kernel.Ends(data, at, l.last, s.ends[:n*lasts]) / lasts
	for row := 0; row < n && lasts > 1; row++ {
		s.ends[row] = s.ends[(row+1)*lasts-1]
	}
	s.starts[0][0] = uint32(at)
	copy(s.starts[0][1:], s.ends[:n])
	last := len(l.parts) - 1
	for i := range last {
		p, from, to := &l.parts[i], s.starts[i][:], s.starts[i+1][:]
		n = p.leading(data, from[:n])
		kernel.Skip(data, &p.gap.ascii, from[:n], p.width, to)
		n = p.gap.leading(data, from[:n], p.width, to)
	}
	p, width := &l.parts[last], uint32(l.parts[last].width)
	for row, start := range s.starts[last][:n] {
		if start+width != s.ends[row] { // the guess was wrong
			n = row
			break
		}
	}
	return p.leading(data, s.starts[last][:n])
}

// leading returns how many of the first rows have the part at their start.
func (p *part) leading(data []byte, starts []uint32) int {
	for _, probe := range p.probes {
		starts = starts[:probe.leading(data, starts, len(data)-p.width)]
	}
	return len(starts)
}

//go:noinline
func (p probe) leading(data []byte, starts []uint32, last int) int {
	base := unsafe.Pointer(unsafe.SliceData(data))
	for row, at := range starts {
		if int(at) > last || load(base, int(at)+p.offset)&p.mask != p.want {
			return row
		}
	}
	return len(starts)
}

// leading returns how many of the first rows have a text that the gap takes, from past their start to their end.
func (g *gap) leading(data []byte, starts []uint32, past int, ends []uint32) int {
	base, shortest, longest, lead, leadMask := unsafe.Pointer(unsafe.SliceData(data)), past+g.shortest, past+g.longest, g.lead, g.leadMask
	ends = ends[:len(starts)]
	for row, start := range starts {
		end := int(ends[row])
		if n := end - int(start); n < shortest || n > longest || end > len(data) || load(base, end)&utf8.RuneSelf != 0 || uint16(load(base, end))&leadMask == lead {
			starts = starts[:row]
			break
		}
	}
	for row := 0; row < len(starts) && (g.isTested || g.noLeadingZero); row++ {
		if written := data[int(starts[row])+past : ends[row]]; g.isTested && !g.allows(written) || g.noLeadingZero && len(written) > 1 && written[0] == '0' {
			return row
		}
	}
	return len(starts)
}

// appendMarks appends where a mark is in each of n rows.
func (s *sweep) appendMarks(offsets []uint32, m mark, n int) []uint32 {
	offsets = append(offsets, s.starts[m.part][:n]...)
	if added := offsets[len(offsets)-n:]; m.offset != 0 {
		for i := range added {
			added[i] += uint32(m.offset)
		}
	}
	return offsets
}
