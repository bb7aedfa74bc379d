package fastpath

import (
	"bytes"
	"slices"
	"unsafe"

	"example.com/sudoku/internal/engine/kernel"
)

// found is the records of a chunk that have a layout of some family. After each stretch
// of them comes one entry that marks its end, with the verdict NotCells.
type found struct {
	family           *family
	text             []byte
	starts           []uint32
	puzzles, answers Boards

	numbers []uint8 // of each record's model, if there are several
	sums    []sums  // over the records before each, if the family is mixed

	gathered []byte
	used     int // of that
	stencil  stencil
	sweep    *sweep // made when it is first needed
	parts    places
	some     struct{ places, puzzles, answers []uint32 } // the records of one model
	verdicts []kernel.Verdict                            // of those
}

type sums struct{ lines, skipped, answers, further uint32 }

func (f *found) modelOf(n int) *model {
	if len(f.family.models) == 1 {
		return f.family.models[0]
	}
	return f.family.models[f.numbers[n]]
}

// screen finds and judges the records from an offset on.
func (f *found) screen(of *family, data []byte, at int) {
	f.family, f.text, f.starts, f.numbers = of, data, f.starts[:0], f.numbers[:0]
	f.stencil.wait, f.stencil.layout, f.used = 0, nil, 0
	f.puzzles.Starts, f.answers.Starts = f.puzzles.Starts[:0], f.answers.Starts[:0]
	var room [8]int
	ends := room[:0]
	for at < len(data) {
		before := len(f.starts)
		if at = f.matchAny(at); len(f.starts) > before {
			ends = append(ends, len(f.starts))
			f.addEnd(at, before)
		}
		next := bytes.IndexByte(data[at:], of.layouts[0].last)
		if next < 0 {
			break
		}
		at += next + 1
	}
	f.judge()
	for _, end := range ends {
		f.puzzles.Verdicts[end] = kernel.NotCells
	}
}

func (f *found) add(start, puzzle, answer int) {
	f.starts, f.puzzles.Starts = append(f.starts, uint32(start)), append(f.puzzles.Starts, uint32(puzzle))
	if f.family.hasAnswers {
		f.answers.Starts = append(f.answers.Starts, uint32(answer))
	}
}

// addEnd adds the entry that ends a stretch. It has the boards of another, so that the kernel can read it.
func (f *found) addEnd(at, like int) {
	answer := 0
	if f.family.hasAnswers {
		answer = int(f.answers.Starts[like])
	}
	f.add(at, int(f.puzzles.Starts[like]), answer)
	if len(f.family.models) > 1 {
		f.numbers = append(f.numbers, f.numbers[like])
	}
}

// matchAny adds records for as long as they have some layout, and returns where it stopped.
func (f *found) matchAny(at int) int {
	layouts := f.family.layouts
	if len(f.family.models) == 1 {
		return f.match(layouts[0], at)
	}
	for n, last := 0, -1; n < len(layouts); n++ {
		if n == last {
			continue
		}
		if end := f.match(layouts[n], at); end > at {
			for len(f.numbers) < len(f.starts) {
				for i := range layouts[n].models {
					f.numbers = append(f.numbers, f.family.firstModels[n]+uint8(i))
				}
			}
			at, last, n = end, n, -1
		}
	}
	return at
}

// match adds records for as long as they have the layout, and returns where it stopped.
func (f *found) match(l *layout, at int) int {
	if len(l.parts) == 1 {
		return f.matchFixed(l, at)
	}
	parts, m, s := &f.parts, l.models[0], &f.stencil
	for width, alike, measured, patience := 0, 0, 0, steadyRows; ; {
		var boards []byte
		if f.family.isGathered {
			boards = f.room(l.cells)
		}
		end := l.measure(f.text, at, parts, boards)
		switch {
		case end == 0, boards != nil && !f.addGathered(l, at, f.text, parts):
			return at
		case boards == nil:
			f.add(at, parts.of(m.puzzle.mark), parts.of(m.answer.mark))
		}
		row := f.text[at:end]
		if alike++; end-at != width {
			width, alike = end-at, 0
		}
		if at = end; alike == steadyWidths+s.wait && !l.isSpelt {
			s.trace(l, f.text, parts)
			s.width, s.gain, s.wait, alike = width, steadyWidths, s.wait+1, 0
		}
		if s.layout == l && s.gain > 0 {
			if end = f.matchStencil(at); end > at {
				at, alike, measured = end, 0, max(0, measured-(end-at)/s.width/4)
			}
		}
		if measured++; measured == patience {
			before := len(f.starts)
			if at, alike, measured = f.matchSwept(l, at, row), 0, 0; len(f.starts)-before < steadyRows {
				patience *= 2
			}
		}
	}
}

// room returns the place for the next gathered cells, which has padding behind it.
func (f *found) room(cells int) []byte {
	if f.used+cells+padding > len(f.gathered) {
		f.gathered = append(f.gathered, make([]byte, f.used/4+cells+padding)...)
	}
	return f.gathered[f.used : f.used+cells]
}

// addGathered adds the records of a row whose boards the kernel needs a copy of, if their cells will do.
func (f *found) addGathered(l *layout, at int, data []byte, parts *places) bool {
	if !l.collect(data, parts, f.room(l.cells)) {
		return false
	}
	for _, m := range l.models {
		f.add(at, f.used+m.puzzle.slot, f.used+m.answer.slot)
	}
	f.used += l.cells
	return true
}

// steadyWidths is how many records of one width make a stencil worth tracing.
const steadyWidths = 4

// matchStencil adds the records that fit the stencil, and returns where they end.
func (f *found) matchStencil(first int) int {
	const cost, mostGain = 2, 64 // in records
	s := &f.stencil
	n := s.leading(f.text, first)
	if s.gain = min(s.gain+n-cost, mostGain); s.gain == mostGain {
		s.wait = 0
	}
	return f.addSteps(s.layout, first, s.width, n, &s.parts)
}

// steadyRows is how many records that no stencil has spared make a sweep worth trying.
const steadyRows = 16

// matchSwept adds the records that sweeps take, given an earlier row, and returns where they end.
func (f *found) matchSwept(l *layout, at int, like []byte) int {
	lasts := bytes.Count(like, []byte{l.last})
	if lasts == 0 || lasts > mostLasts || !l.maySweep() {
		return at
	}
	if f.sweep == nil {
		f.sweep = new(sweep)
	}
	s, m := f.sweep, l.models[0]
	for most := steadyRows; ; most = min(2*most, mostSwept) {
		n := s.leading(l, f.text, at, most, lasts)
		if !f.family.isGathered {
			f.starts, f.puzzles.Starts = append(f.starts, s.starts[0][:n]...), s.appendMarks(f.puzzles.Starts, m.puzzle.mark, n)
			if f.family.hasAnswers {
				f.answers.Starts = s.appendMarks(f.answers.Starts, m.answer.mark, n)
			}
		}
		for row := 0; row < n && f.family.isGathered; row++ {
			for i := range l.parts {
				f.parts[i] = int(s.starts[i][row])
			}
			if !f.addGathered(l, f.parts[0], f.text, &f.parts) {
				return f.parts[0]
			}
		}
		if at = int(s.starts[0][n]); n < most {
			return at
		}
	}
}

// matchFixed is match for records of one width, which need no walking.
func (f *found) matchFixed(l *layout, first int) int {
	base := unsafe.Pointer(unsafe.SliceData(f.text))
	p, at := &l.parts[0], first
	width, last := p.width, len(f.text)-p.width
	if len(p.probes) == 1 {
		for probe := p.probes[0]; at+width <= last && ((load(base, at+probe.offset)^probe.want)|(load(base, at+width+probe.offset)^probe.want))&probe.mask == 0; {
			at += 2 * width
		}
	}
	for at <= last && p.faults(base, at) == 0 {
		at += width
	}
	if at == first {
		return at
	}
	f.parts[0] = 0
	return f.addSteps(l, first, width, (at-first)/width, &f.parts)
}

// addSteps adds n rows of one width, whose parts are at the same offsets, and returns where it stopped.
func (f *found) addSteps(l *layout, first, width, n int, parts *places) int {
	if len(l.models) > 1 {
		for end := first + n*width; first < end && f.addGathered(l, first, f.text[first:], parts); {
			first += width
		}
		return first
	}
	m := l.models[0]
	puzzle, answer, stride := first+parts.of(m.puzzle.mark), first+parts.of(m.answer.mark), width
	if f.family.isGathered {
		n = l.collectEach(f.text[first:], width, parts, f.room(n*l.cells))
		puzzle, answer, stride, f.used = f.used+m.puzzle.slot, f.used+m.answer.slot, l.cells, f.used+n*l.cells
	}
	f.starts, f.puzzles.Starts = appendSteps(f.starts, first, width, n), appendSteps(f.puzzles.Starts, puzzle, stride, n)
	if f.family.hasAnswers {
		f.answers.Starts = appendSteps(f.answers.Starts, answer, stride, n)
	}
	return first + n*width
}

func appendSteps(offsets []uint32, first, stride, n int) []uint32 {
	from := len(offsets)
	offsets = slices.Grow(offsets, max(n, 2))[:from+n] // with room for a word
	added, next, step := offsets[from:], uint32(first), uint32(stride)
	// Two offsets share a word, which halves the stores.
	words := unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(added))), n/2)
	two, twoSteps := *(*uint64)(unsafe.Pointer(&[2]uint32{next, next + step})), uint64(2*step)<<32|uint64(2*step)
	for i := range words {
		words[i], two = two, two+twoSteps
	}
	if n > 0 {
		added[n-1] = next + uint32(n-1)*step
	}
	return offsets
}
