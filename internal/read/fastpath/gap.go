package fastpath

import (
	"math/bits"
	"slices"
	"unicode/utf8"
	"unsafe"

	"example.com/sudoku/internal/engine/kernel"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A gap is a value that may vary. It ends at the first byte that is outside its class.
type gap struct {
	class             text.Set
	shortest, longest int
	mayBeLonger       func([]byte) bool // see plan.FreeValue.Allows
	noLeadingZero     bool

	isTested bool              // by one of these:
	only     []string          // all that it may be
	isID     bool              // see plan.FreeValue
	test     func([]byte) bool // see row.Syntax
	echoes   int               // the part that follows the gap whose text it must have

	// With a syntax it goes on past escapes, which start with the two bytes of lead,
	// and if it is wide, past characters beyond ASCII.
	syntax         *row.Syntax
	lead, leadMask uint16
	isWide         bool

	// The same class as a range of ASCII without a few bytes, if it is one.
	isRange      bool
	below, above uint64
	without      [4]uint64

	// And as the kernel takes it, if it can.
	isASCII bool
	ascii   kernel.Class

	// anyValue, if set, takes the place of the class.
	anyValue  format.Measure
	isIgnored bool
}

func (g *gap) allows(written []byte) bool {
	if g.only != nil {
		return slices.Contains(g.only, string(written))
	}
	return (len(written) <= g.longest || g.mayBeLonger != nil && g.mayBeLonger(written)) &&
		(!g.isID || !names.MayNameAnswer(written)) && (g.test == nil || g.test(written))
}

// endOfValue returns where a gap of any value ends, or -1.
func (g *gap) endOfValue(data []byte, at int) int {
	n, written := g.anyValue(data[at:], g.isIgnored)
	if n == 0 || !g.allows(written) || !g.isWide && text.Printable(data[at:at+n]) < n {
		return -1
	}
	return at + n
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
	}
}

// lengthFrom returns the length of a gap that may go on after n bytes of its class.
func (g *gap) lengthFrom(data []byte, at, n int) int {
	for at+n < len(data) {
		rest, width := data[at+n:], 0
		if char, size := utf8.DecodeRune(rest); size > 1 && g.isWide {
			// Outside quotes, a character that stands for a sign could be read as that, and a first one as a mark of encoding.
			if folded := text.FoldChar(char); folded == text.Odd || g.syntax.Quoted || g.class[folded] && n > 0 {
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
	g := &gap{class: class, shortest: shortest, longest: longest, lead: 1} // no bytes match that lead
	low, high := 0, 0
	for b, in := range class {
		if in && low == 0 {
			low = b
		}
		if in {
			high, g.isASCII = b, g.ascii.Add(byte(b))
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
