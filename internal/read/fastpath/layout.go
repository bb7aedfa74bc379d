package fastpath

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
	"unsafe"

	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A layout is how the records of one pattern are written: parts of fixed width,
// which hold the boards, with a gap of varying text after each but the last.
// Layouts are immutable.
type layout struct {
	parts                             []part
	puzzle, answer                    site // the answer's part is -1 if there is none
	start                             mark // of the record
	label                             [2]mark
	hasLabel, labelIsID, labelIsTitle bool
	labelSyntax                       *row.Syntax
	last                              byte // of every record
	lines, skipped, startLine         int
	needsValid, notesFullness         bool

	// standsAlone keeps it out of families: records like it are read by their neighbours.
	standsAlone bool

	kind    *judged
	pattern any
	model   plan.Record
}

// A part is fixed text and cells, and the gap that follows them.
type part struct {
	width  int
	probes []probe
	gap    *gap
}

// A probe tests eight bytes at once.
type probe struct {
	offset     int
	want, mask uint64
}

// A gap ends at the first byte that is outside its class.
type gap struct {
	class             text.Set
	shortest, longest int
	mayBeLonger       func([]byte) bool // see plan.FreeValue.Allows
	noLeadingZero     bool
	only              []string // if not nil, all that it may be
	isID              bool     // see plan.FreeValue

	// With a syntax it goes on past escapes, which start with the two bytes of lead,
	// and if it is wide, past characters beyond ASCII.
	syntax         *row.Syntax
	lead, leadMask uint16
	isWide         bool

	// The same class as a range of ASCII without a few bytes, if it is one.
	isRange      bool
	below, above uint64
	without      [4]uint64
}

// A mark is a place in a record.
type mark struct{ part, offset int }

// A site is where a board's cells stand.
type site struct {
	mark          // of its first cell
	cells []int16 // from there; nil if they stand side by side
	swap  [2]byte // if set, the first sign is given to the kernel as the second
	rows  []int16 // where each starts, if its cells stand side by side and are 16 at most
}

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

// measure returns where the record at an offset ends, or 0 if it does not have the
// layout, and sets where each part starts. It does not look at the cells. The text
// must have padding behind it.
func (l *layout) measure(data []byte, at int, starts []int) int {
	base := unsafe.Pointer(unsafe.SliceData(data))
	for i := range l.parts {
		p := &l.parts[i]
		if starts[i] = at; at+p.width > len(data) || p.faults(base, at) != 0 {
			return 0
		}
		at += p.width
		if g := p.gap; g != nil {
			n := g.length(data, at)
			if g.syntax != nil && (*(*byte)(unsafe.Add(base, at+n)) >= utf8.RuneSelf || uint16(load(base, at+n))&g.leadMask == g.lead) {
				n = g.lengthFrom(data, at, n)
			}
			if n < g.shortest || (n > g.longest || g.only != nil || g.isID) && !g.allows(data[at:at+n]) {
				return 0
			}
			if g.noLeadingZero && n > 1 && data[at] == '0' {
				return 0
			}
			at += n
		}
	}
	return at
}

// allows has the rarer tests of a gap's text.
func (g *gap) allows(written []byte) bool {
	if g.only != nil {
		return slices.Contains(g.only, string(written))
	}
	return (len(written) <= g.longest || g.mayBeLonger != nil && g.mayBeLonger(written)) && (!g.isID || !names.MayNameAnswer(written))
}

func (p *part) faults(base unsafe.Pointer, at int) (faults uint64) {
	for i := range p.probes {
		probe := &p.probes[i]
		faults |= (load(base, at+probe.offset) ^ probe.want) & probe.mask
	}
	return faults
}

// length takes sixteen bytes at a time with no branch on each, since gaps vary.
func (g *gap) length(data []byte, at int) int {
	if !g.isRange {
		return g.class.Leading(data[at:])
	}
	base := unsafe.Pointer(unsafe.SliceData(data))
	for n := 0; at+n < len(data); n += 16 {
		first, second := bits.TrailingZeros64(g.outside(load(base, at+n))), bits.TrailingZeros64(g.outside(load(base, at+n+8)))
		if length := (first + second&-(first>>6)) >> 3; length < 16 {
			return min(n+length, len(data)-at)
		}
	}
	return len(data) - at
}

// allowEscapes lets a gap of free text go on past the escapes of its syntax. End is the byte that follows it.
func (g *gap) allowEscapes(syntax *row.Syntax, end byte, isWide bool) {
	g.syntax, g.isWide = syntax, isWide
	switch {
	case syntax.Lead == end: // it also ends the value, so it is doubled
		g.lead, g.leadMask = 0x101*uint16(syntax.Lead), 0xffff
	case syntax.EscapeWidth != nil:
		g.lead, g.leadMask = uint16(syntax.Lead), 0xff
	default: // no bytes match this
		g.lead, g.leadMask = 1, 0
	}
}

// lengthFrom returns the length of a gap that may go on after n bytes of its class.
func (g *gap) lengthFrom(data []byte, at, n int) int {
	for at+n < len(data) {
		rest, width := data[at+n:], 0
		if char, size := utf8.DecodeRune(rest); size > 1 && g.isWide {
			// Outside quotes, a character that stands for a sign could be read as that.
			if folded := text.FoldChar(char); folded == text.Odd || g.syntax.Quoted || folded == '\'' && n > 0 {
				width = size
			}
		} else if g.syntax.EscapeWidth != nil && rest[0] == g.syntax.Lead {
			width = g.syntax.EscapeWidth(rest)
		}
		if width == 0 {
			break
		}
		n += width + g.length(data, at+n+width)
	}
	return n
}

// outside sets the high bit of the first byte that is not in the class, and of none before it.
func (g *gap) outside(word uint64) uint64 {
	w := &g.without
	return (word | (word - g.below) | (word + g.above) |
		(word ^ w[0] - eachByte) | (word ^ w[1] - eachByte) | (word ^ w[2] - eachByte) | (word ^ w[3] - eachByte)) & highBits
}

func newGap(class text.Set, shortest, longest int) *gap {
	g := &gap{class: class, shortest: shortest, longest: longest}
	low, high := 0, 0
	for b, in := range class {
		if in && low == 0 {
			low = b
		}
		if in {
			high = b
		}
	}
	missing := 0
	for b := low; b <= high && missing <= len(g.without); b++ {
		if !class[b] {
			g.without[missing%len(g.without)] = uint64(b) * eachByte
			missing++
		}
	}
	g.isRange = low > 0 && high < 0x80 && missing <= len(g.without)
	g.below, g.above = uint64(low)*eachByte, uint64(0x7f-high)*eachByte
	return g
}
