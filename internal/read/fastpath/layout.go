package fastpath

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
	"unsafe"

	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
)

// A layout is how the rows of one pattern are written: parts of fixed width, with
// text of varying width after each but the last. Layouts are immutable.
type layout struct {
	parts   []part
	sites   []*site // the boards
	regions *site   // may be nil
	cells   int     // of all those
	models  []*model

	label                             [2]mark
	hasLabel, labelIsID, labelIsTitle bool
	labelSyntax                       *row.Syntax
	last                              byte // of every row
	newline                           byte // the last of a line's end
	lines, skipped                    int

	isInPlace  bool // the kernel can read its boards where they stand
	isSpelt    bool // some board is
	onlyPasses bool // a board that fails might be read in another way
	isCrowded  bool // nothing parts its rows from each other

	// standsAlone keeps it out of families: rows like it are read by their neighbours.
	standsAlone bool

	pattern any
}

// A model is one of the records that a layout gives. Most give one.
type model struct {
	*layout
	record         plan.Record
	kind           *judged
	puzzle, answer *site // the answer is the puzzle if there is none
	start          mark
	startLine      int
}

// A part is fixed text and cells of one byte, and the gap or the spelt board that follows them.
type part struct {
	width  int
	probes []probe
	gap    *gap
	spelt  *site
}

// A probe tests eight bytes at once.
type probe struct {
	offset     int
	want, mask uint64
	sixes      uint64 // see stencil
}

// withByte makes probes test some bits of a byte that comes after those which they do.
func withByte(probes []probe, offset int, want, mask byte) []probe {
	if len(probes) == 0 || offset >= probes[len(probes)-1].offset+8 {
		probes = append(probes, probe{offset: offset})
	}
	p := &probes[len(probes)-1]
	shift := 8 * (offset - p.offset)
	if p.want, p.mask = p.want|uint64(want)<<shift, p.mask|uint64(mask)<<shift; mask == anyDigit {
		p.sixes |= 6 << shift
	}
	return probes
}

// A mark is a place in a row.
type mark struct{ part, offset int }

// places holds where each part of a row starts.
type places [mostParts + 1]int

func (p *places) of(m mark) int { return p[m.part] + m.offset }

// padding is how far a load may reach past the text.
const padding = 16

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// load has no bounds check, which would double the cost of matching. Its callers
// keep within the text and its padding.
func load(base unsafe.Pointer, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(base, at))[:])
}

// measure returns where the row at an offset ends, or 0 if it does not have the layout.
// It looks only at the cells that are spelt, and writes those to their place in boards.
// The text must have padding behind it.
func (l *layout) measure(data []byte, at int, starts *places, boards []byte) int {
	base := unsafe.Pointer(unsafe.SliceData(data))
	for i := range l.parts {
		p := &l.parts[i]
		if starts[i] = at; at+p.width > len(data) || p.faults(base, at) != 0 {
			return 0
		}
		at += p.width
		switch g := p.gap; {
		case g != nil && g.anyValue == nil:
			n := g.length(data, at)
			if g.syntax != nil && (*(*byte)(unsafe.Add(base, at+n)) >= utf8.RuneSelf || uint16(load(base, at+n))&g.leadMask == g.lead) {
				n = g.lengthFrom(data, at, n)
			}
			if n < g.shortest || (n > g.longest || g.isTested) && !l.allows(g, data, at, n, starts) || g.noLeadingZero && n > 1 && data[at] == '0' {
				return 0
			}
			at += n
		case g != nil:
			at = g.endOfValue(data, at)
		case p.spelt != nil:
			at = p.spelt.read(data, at, p.spelt.in(boards))
		}
		if at < 0 {
			return 0
		}
	}
	return at
}

// allows has the rarer tests of a gap's text.
func (l *layout) allows(g *gap, data []byte, at, n int, starts *places) bool {
	if g.echoes > 0 && !bytes.Equal(data[at:at+n], data[starts[g.echoes-1]+l.parts[g.echoes-1].width:starts[g.echoes]]) {
		return false
	}
	return g.allows(data[at : at+n])
}

func (p *part) faults(base unsafe.Pointer, at int) (faults uint64) {
	for i := range p.probes {
		probe := &p.probes[i]
		faults |= (load(base, at+probe.offset) ^ probe.want) & probe.mask
	}
	return faults
}

// collect writes the other cells of a row that was measured to boards, which has padding behind
// it. It reports whether the careful reader would take them all as it took those of the model.
func (l *layout) collect(data []byte, starts *places, boards []byte) bool {
	for _, s := range l.sites {
		board := s.in(boards)
		if s.spellings == nil && !s.gather(board, data[starts.of(s.mark):]) || s.isPicky && s.traitsOf(board) != s.traits {
			return false
		}
		for n, isLike := range s.isLike {
			if haveSameCells(board, l.sites[n].in(boards)) != isLike {
				return false
			}
		}
	}
	m := l.regions
	return m == nil || m.gather(m.in(boards), data[starts.of(m.mark):]) && m.holds(m.in(boards), l.models[0].answer.in(boards))
}

// collectEach is collect for as many rows of one width as there is room for. It returns how many will do.
func (l *layout) collectEach(data []byte, width int, starts *places, boards []byte) (n int) {
	if s := l.sites[0]; l.cells == s.size*s.size && s.rows != nil && s.isPlain() && s.hasDot { // the commonest case needs no tests
		to, from := unsafe.Pointer(unsafe.SliceData(boards)), unsafe.Pointer(unsafe.SliceData(data))
		for first := starts.of(s.mark); n*l.cells < len(boards); n++ {
			gatherRows(unsafe.Add(to, n*l.cells), unsafe.Add(from, first+n*width), s.rows)
		}
	}
	for n*l.cells < len(boards) && l.collect(data[n*width:], starts, boards[n*l.cells:]) {
		n++
	}
	return n
}

// matches reports whether a text is one row with the layout.
func (l *layout) matches(data []byte, room *[]byte) bool {
	var starts places
	if cap(*room) < l.cells+len(data)+2*padding {
		*room = make([]byte, l.cells+len(data)+2*padding)
	}
	boards, data := (*room)[:l.cells], append((*room)[l.cells+padding:l.cells+padding], data...)
	return len(data) > 0 && l.measure(data, 0, &starts, boards) == len(data) && (l.isInPlace || l.collect(data, &starts, boards))
}
