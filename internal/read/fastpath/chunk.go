package fastpath

import (
	"bytes"
	"slices"
	"sync"
	"unsafe"

	"example.com/sudoku"
	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/work"
)

// A chunk is a piece of the text, cut anywhere.
type chunk struct {
	hold
	buffer []byte
	text   []byte
	offset int64
	err    error // that follows the text
	task   *work.Task

	found    *found
	screened int // times by the one who reads in order
}

// found is the records of a chunk that have a layout. After each stretch of them
// comes one entry that marks its end, with the verdict NotCells.
type found struct {
	layout           *layout
	text             []byte
	starts           []uint32
	puzzles, answers Boards
	gathered         []byte
	stencil          stencil
}

// spareChunks is kept by processor, so a buffer tends to stay in one cache.
var spareChunks sync.Pool

func newChunk(size int, offset int64) *chunk {
	c, ok := spareChunks.Get().(*chunk)
	if !ok || cap(c.buffer) < size+padding {
		c = &chunk{buffer: make([]byte, size+padding), found: new(found)}
		c.free = func() { spareChunks.Put(c) }
	}
	c.buffer, c.text, c.offset, c.err, c.task, c.screened = c.buffer[:size], nil, offset, nil, nil, 0
	c.found.layout = nil
	c.users.Store(1)
	return c
}

func (c *chunk) end() int64 { return c.offset + int64(len(c.text)) }

// screen finds and judges the records from an offset on.
func (f *found) screen(l *layout, data []byte, at int) {
	f.layout, f.text, f.starts = l, data, f.starts[:0]
	f.puzzles.Starts, f.answers.Starts = f.puzzles.Starts[:0], f.answers.Starts[:0]
	var room [8]int
	ends := room[:0]
	for at < len(data) {
		before := len(f.starts)
		if at = f.match(at); len(f.starts) > before {
			ends = append(ends, len(f.starts))
			f.add(at, int(f.puzzles.Starts[before]), int(f.answers.Starts[min(before, len(f.answers.Starts)-1)]))
		}
		next := bytes.IndexByte(data[at:], l.last)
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
	if f.layout.answer.part >= 0 || len(f.answers.Starts) == 0 {
		f.answers.Starts = append(f.answers.Starts, uint32(answer))
	}
}

// match adds records for as long as they have the layout, and returns where it stopped.
func (f *found) match(at int) int {
	l := f.layout
	if len(l.parts) == 1 {
		return f.matchFixed(at)
	}
	var parts [mostParts + 1]int
	answer := max(0, l.answer.part)
	for width, alike := 0, 0; ; {
		end := l.measure(f.text, at, parts[:])
		if end == 0 {
			return at
		}
		puzzleAt, answerAt := parts[l.puzzle.part]+l.puzzle.offset, parts[answer]+l.answer.offset
		f.add(at, puzzleAt, answerAt)
		if alike++; end-at != width {
			width, alike = end-at, 0
		}
		if at = end; alike == steadyWidths && f.stencil.trace(l, parts[:]) {
			at, alike = f.matchStencil(at, width, puzzleAt-parts[0], answerAt-parts[0]), 0
		}
	}
}

// steadyWidths is how many records of one width make a stencil worth tracing.
const steadyWidths = 4

func (f *found) matchStencil(first, width, puzzle, answer int) int {
	base, at := unsafe.Pointer(unsafe.SliceData(f.text)), first
	for at+width <= len(f.text) && f.stencil.faults(base, at) == 0 {
		at += width
	}
	f.addSteps(first, width, (at-first)/width, puzzle, answer)
	return at
}

// matchFixed is match for records of one width, which need no walking.
func (f *found) matchFixed(first int) int {
	l, base := f.layout, unsafe.Pointer(unsafe.SliceData(f.text))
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
	f.addSteps(first, width, (at-first)/width, l.puzzle.offset, l.answer.offset)
	return at
}

// addSteps adds n records of one width, with their boards at the same offsets.
func (f *found) addSteps(first, width, n, puzzle, answer int) {
	f.starts, f.puzzles.Starts = appendSteps(f.starts, first, width, n), appendSteps(f.puzzles.Starts, first+puzzle, width, n)
	if f.layout.answer.part < 0 {
		n = 1
	}
	f.answers.Starts = appendSteps(f.answers.Starts, first+answer, width, n)
}

func appendSteps(offsets []uint32, first, stride, n int) []uint32 {
	from := len(offsets)
	offsets = slices.Grow(offsets, n)[:from+n]
	added, next, step := offsets[from:], uint32(first), uint32(stride)
	for ; len(added) >= 4; added, next = added[4:], next+4*step {
		added[0], added[1], added[2], added[3] = next, next+step, next+2*step, next+3*step
	}
	for i := range added {
		added[i] = next + uint32(i)*step
	}
	return offsets
}

// judge runs the kernel, on a copy of the cells if they stand apart.
func (f *found) judge() {
	l, n, data := f.layout, len(f.starts), f.text
	hasAnswer := l.answer.part >= 0
	if l.puzzle.cells != nil || l.answer.cells != nil {
		data = slices.Grow(f.gathered[:0], 2*n*boardLength+padding)
		for i := range n {
			at := len(data)
			data, f.puzzles.Starts[i] = l.puzzle.gather(data, f.text, int(f.puzzles.Starts[i])), uint32(at)
			if hasAnswer {
				data, f.answers.Starts[i] = l.answer.gather(data, f.text, int(f.answers.Starts[i])), uint32(at+boardLength)
			}
		}
		f.gathered = data
	}
	verdicts := slices.Grow(f.puzzles.Verdicts[:0], n)[:n]
	f.puzzles.Text, f.answers.Text, f.puzzles.Verdicts = data, data, verdicts
	if hasAnswer {
		kernel.ScreenAnswers(data, f.puzzles.Starts, f.answers.Starts, verdicts)
	} else {
		kernel.Screen(data, f.puzzles.Starts, verdicts)
	}
	if f.puzzles.NoneFull, f.puzzles.AllFull = false, false; l.notesFullness && !hasAnswer {
		f.puzzles.noteFullness()
	}
	var digits [boardLength]byte
	for i := leading(verdicts, kernel.Fail); (hasAnswer || l.needsValid) && i < n; i += 1 + leading(verdicts[i+1:], kernel.Fail) {
		if l.needsValid || !kernel.Decode(&digits, f.puzzles.At(i)) || !kernel.Decode(&digits, f.answers.At(i)) {
			verdicts[i] = kernel.NotCells
		}
	}
}

// A textMaker makes the records of one stretch of a chunk.
type textMaker struct {
	*found
	first int
	at    text.Position // of the first
}

// after returns the position of the nth record's text.
func (m *textMaker) after(n int) text.Position {
	if n == m.first {
		return m.at
	}
	before := m.text[m.starts[m.first]:m.starts[n]]
	if m.layout.lines == 0 {
		return m.at.Right(len(before))
	}
	column := 1
	if m.layout.last != '\n' {
		column = len(before) - bytes.LastIndexByte(before, '\n')
	}
	return text.Position{Line: m.at.Line + (n-m.first)*m.layout.lines, Column: column}
}

// A placed record has been measured again, to say where its parts are.
type placed struct {
	*textMaker
	n     int
	parts [mostParts + 1]int
}

func (p *placed) offsetOf(m mark) int {
	if m.part == 0 {
		return int(p.starts[p.n]) + m.offset
	}
	if p.parts[m.part] == 0 {
		p.layout.measure(p.text, int(p.starts[p.n]), p.parts[:])
	}
	return p.parts[m.part] + m.offset
}

func (p *placed) positionOf(m mark) text.Position {
	before := p.text[p.starts[p.n]:p.offsetOf(m)]
	if p.layout.lines == 0 || p.layout.lines == 1 && p.layout.last == '\n' {
		return p.after(p.n).Right(len(before))
	}
	return p.after(p.n).After(before)
}

func (p *placed) label() []byte {
	l := p.layout
	if !l.hasLabel {
		return []byte(l.model.Label)
	}
	written := p.text[p.offsetOf(l.label[0]):p.offsetOf(l.label[1])]
	if l.labelIsTitle || l.labelIsQuoted && l.model.Format != format.Table {
		return written
	}
	return bytes.Trim(written, " ")
}

// names returns the record's id and its label.
func (p *placed) names() (id, label string) {
	switch l, label := p.layout, string(p.label()); {
	case !l.hasLabel || !l.labelIsID:
		return l.model.ID, label
	case l.labelIsTitle:
		return names.IDOf(label), label
	default:
		return label, label
	}
}

func (m *textMaker) appendLabel(dst []byte, n int) []byte {
	return append(dst, (&placed{textMaker: m, n: n}).label()...)
}

func (m *textMaker) start(n int) text.Position {
	if m.layout.start == (mark{}) {
		return m.after(n)
	}
	return (&placed{textMaker: m, n: n}).positionOf(m.layout.start)
}

func (m *textMaker) rules() sudoku.Rules { return m.layout.model.Rules }

func (m *textMaker) id(n int) string {
	id, _ := (&placed{textMaker: m, n: n}).names()
	return id
}

func (m *textMaker) fill(n int, r *plan.Record) {
	l, p := m.layout, placed{textMaker: m, n: n}
	*r = plan.Record{Start: p.positionOf(l.start), Format: l.model.Format, HasAnswer: l.model.HasAnswer, Rules: l.model.Rules}
	r.ID, r.Label = p.names()
	r.IsSolution = l.model.IsSolution
	if extent, shift := l.model.Extent, r.Start.Line-l.model.Start.Line; extent.From > 0 {
		r.Extent = text.Span{From: extent.From + shift, To: extent.To + shift}
	}
	r.Puzzle = l.model.Puzzle.Like(m.puzzles.At(n)[:], p.positionOf(l.puzzle.mark))
	if r.HasAnswer {
		r.Answer = l.model.Answer.Like(m.answers.At(n)[:], p.positionOf(l.answer.mark))
	}
}
