package fastpath

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// mostParts bounds the gaps of a layout. Further values must stay as they are.
const mostParts = 32

// A learner works out a layout from the text of one record and what the careful
// reader made of it. It knows no format.
type learner struct {
	step       *read.Step
	lineStarts []int
	isCell     []bool
	gaps       []learntGap
	blank      byte // if it is neither a dot nor a zero
}

type learntGap struct {
	text.Span
	*gap
}

// learn returns the layout of the records like a step's, or nil.
func learn(step *read.Step, template *plan.RowTemplate) *layout {
	data, r := step.Text, template.Record
	if len(data) == 0 || data[len(data)-1] == '\r' || len(data) > math.MaxInt16 || !utf8.Valid(data) ||
		bytes.Count(data, []byte("\r")) != bytes.Count(data, []byte("\r\n")) {
		return nil
	}
	if step.Start.Column > 1 && data[len(data)-1] == '\n' {
		return nil // the next would start elsewhere
	}
	n := learner{step: step, lineStarts: []int{1 - step.Start.Column}, isCell: make([]bool, len(data))}
	for i, b := range data {
		if b == '\n' {
			n.lineStarts = append(n.lineStarts, i+1)
		}
	}
	// The columns of a text on one line are counted in bytes.
	if len(n.lineStarts) == 1 && utf8.RuneCount(data) < len(data) {
		return nil
	}
	puzzle, answer := n.cellsOf(&r.Puzzle), []int(nil)
	if r.HasAnswer {
		answer = n.cellsOf(&r.Answer)
	}
	if puzzle == nil || r.HasAnswer && answer == nil || !n.cellsStandAlone() || n.offsetOf(r.Start) < 0 {
		return nil
	}
	for _, free := range template.Free {
		n.addGaps(free)
	}
	n.addHeading(r.Extent.From - 1)
	slices.SortFunc(n.gaps, func(a, b learntGap) int { return a.From - b.From })
	n.gaps = slices.CompactFunc(n.gaps, func(a, b learntGap) bool { return a.From == b.From })

	l := &layout{
		parts: n.parts(), start: n.markOf(n.offsetOf(r.Start), false), last: data[len(data)-1], lines: len(n.lineStarts) - 1,
		skipped: step.Skipped, needsValid: step.Repeat == format.RepeatsIfValid, pattern: step.Pattern, model: *r,
		kind: kindOf(r).judged(), startLine: r.Start.Line - step.Start.Line,
	}
	l.standsAlone = l.needsValid || template.MayJoin
	var fits, answerFits bool
	l.puzzle, fits = n.siteOf(puzzle)
	if l.answer, answerFits = n.siteOf(answer); !fits || !answerFits {
		return nil
	}
	if n.blank != 0 {
		if l.puzzle.swap = [2]byte{n.blank, '.'}; l.puzzle.cells != nil && n.blank != '_' {
			return nil // standing alone, such a sign may be an operator or a bullet
		}
	}
	if v := template.Label; v != nil && n.offsetOf(v.At) >= 0 {
		from := n.offsetOf(v.At)
		l.label = [...]mark{n.markOf(from, false), n.markOf(from+len(v.Text), true)}
		l.labelIsID, l.labelIsTitle, l.labelSyntax = template.IsID, template.IsTitle, v.Syntax
		if l.hasLabel = v.Kind != row.Null; l.hasLabel && !bytes.HasPrefix(data[from:], v.Text) {
			return nil
		}
	}
	if !l.matches(data) {
		return nil
	}
	return l
}

// matches reports whether a text is one record with the layout.
func (l *layout) matches(data []byte) bool {
	var starts [mostParts + 1]int
	return len(data) > 0 && l.measure(padded(data), 0, starts[:]) == len(data)
}

func padded(data []byte) []byte {
	if cap(data)-len(data) < padding {
		return append(make([]byte, 0, len(data)+padding), data...)
	}
	return data
}

// offsetOf returns where a position is in the step's text, or -1.
func (n *learner) offsetOf(at text.Position) int {
	line, data := at.Line-n.step.Start.Line, n.step.Text
	if line < 0 || line >= len(n.lineStarts) || n.lineStarts[line]+at.Column-1 < 0 {
		return -1
	}
	offset := max(0, n.lineStarts[line])
	for chars := n.lineStarts[line] + at.Column - 1 - offset; chars > 0 && offset < len(data); chars-- {
		_, width := utf8.DecodeRune(data[offset:])
		offset += width
	}
	if offset >= len(data) {
		return -1
	}
	return offset
}

// otherBlanks are as much a part of a word as a digit is, wherever they stand in it.
const otherBlanks = "_*?-"

// cellsOf returns where each cell of a board is, if each is one plain character.
func (n *learner) cellsOf(board *cells.Board) []int {
	digits, size := board.Grid.AppendDigits(nil), board.Grid.Size()
	offsets := make([]int, len(digits))
	for i, at := range board.Positions() {
		offset := n.offsetOf(at)
		if offset < 0 || n.isCell[offset] {
			return nil
		}
		switch sign := n.step.Text[offset]; {
		case string(sign) == board.Symbol(int(digits[i])), sign == '0' && digits[i] == 0 && size <= cells.ClassicSize:
		case digits[i] == 0 && strings.IndexByte(otherBlanks, sign) >= 0 && len(n.lineStarts) <= 2 && cmp.Or(n.blank, sign) == sign:
			n.blank = sign
		default:
			return nil
		}
		offsets[i], n.isCell[offset] = offset, true
	}
	return offsets
}

var numberChars = text.SetOf(text.DigitChars + ".+")

// cellsStandAlone reports whether no cell is part of a longer number.
func (n *learner) cellsStandAlone() bool {
	for i := 1; i < len(n.isCell); i++ {
		if before, after := n.isCell[i-1], n.isCell[i]; before && !after && numberChars[n.step.Text[i]] || after && !before && numberChars[n.step.Text[i-1]] {
			return false
		}
	}
	return true
}

// addHeading lets the numbers vary in a line of words that was skipped.
func (n *learner) addHeading(line int) {
	if i := line - n.step.Start.Line; i >= 0 && n.step.Start.Column == 1 {
		heading := row.Value{At: text.Position{Line: line, Column: 1}, Text: n.step.Text[n.lineStarts[i]:n.lineStarts[i+1]], Syntax: format.Numbered}
		if text.Letters.Count(heading.Text) > cells.MaxTypos {
			n.addGaps(plan.FreeValue{Value: &heading, Longest: cells.LongestID})
		}
	}
}

// addGaps lets a value vary as far as both its format and its role allow.
func (n *learner) addGaps(free plan.FreeValue) {
	data, syntax, from := n.step.Text, free.Syntax, n.offsetOf(free.At)
	if syntax == nil || syntax.Free == nil || syntax.Within && free.Only != nil || from < 0 || !bytes.HasPrefix(data[from:], free.Text) {
		return
	}
	spans, longest := []text.Span{{To: len(free.Text)}}, free.Longest
	if syntax.Longest > 0 {
		longest = min(longest, syntax.Longest)
	}
	if syntax.Within {
		others := *syntax.Free
		for b := range others {
			others[b] = !others[b]
		}
		spans = text.AppendWords(nil, free.Text, &others)
	}
	// The runs share what is left of the length.
	spare := longest
	for _, s := range spans {
		spare -= s.Len()
	}
	for _, s := range spans {
		if syntax.Within {
			longest = max(1, s.Len()+min(spare, spare/len(spans)))
		}
		s, class := text.Span{From: from + s.From, To: from + s.To}, *syntax.Free
		if s.To == len(data) || slices.Contains(n.isCell[max(0, s.From-1):s.To+1], true) || len(n.gaps) == mostParts {
			continue
		}
		// Spaces around a field belong to its gap.
		for !syntax.Within && class[' '] && !syntax.Quoted && s.To+1 < len(data) && data[s.To] == ' ' {
			s.To++
		}
		class[data[s.To]] = false
		isNumber := free.IsID && text.Digits.HoldsAll(s.In(data)) // which needs no test of its words
		if isNumber {
			clear(class['9'+1:])
		}
		g := newGap(class, syntax.Shortest, longest)
		if syntax.Longest == 0 {
			g.mayBeLonger = free.Allows
		}
		g.only, g.isID = free.Only, free.IsID && class['a']
		g.noLeadingZero = syntax.NoLeadingZero && s.From == from+spans[0].From
		if class[' '] && g.only == nil && !isNumber {
			g.allowEscapes(syntax, data[s.To], len(n.lineStarts) > 1)
		}
		length := class.Leading(data[s.From:])
		if g.syntax != nil {
			length = g.lengthFrom(padded(data), s.From, length)
		}
		if length == s.Len() && length >= g.shortest && g.allows(s.In(data)) {
			n.gaps = append(n.gaps, learntGap{s, g})
		}
	}
}

func (n *learner) parts() (parts []part) {
	from := 0
	for _, g := range append(slices.Clip(n.gaps), learntGap{Span: text.Span{From: len(n.isCell)}}) {
		p := part{width: g.From - from, gap: g.gap}
		for offset := range p.width {
			if n.isCell[from+offset] {
				continue
			}
			if len(p.probes) == 0 || offset >= p.probes[len(p.probes)-1].offset+8 {
				p.probes = append(p.probes, probe{offset: offset})
			}
			probe := &p.probes[len(p.probes)-1]
			shift := 8 * (offset - probe.offset)
			probe.want, probe.mask = probe.want|uint64(n.step.Text[from+offset])<<shift, probe.mask|0xff<<shift
		}
		parts, from = append(parts, p), g.To
	}
	return parts
}

// markOf places an offset that is outside the gaps. At an empty gap, an end comes after it.
func (n *learner) markOf(offset int, isEnd bool) mark {
	m := mark{offset: offset}
	for i, g := range n.gaps {
		if offset > g.From || offset == g.To && isEnd {
			m = mark{i + 1, max(0, offset-g.To)}
		}
	}
	return m
}

// siteOf reports false if a gap parts the cells.
func (n *learner) siteOf(offsets []int) (site, bool) {
	if offsets == nil {
		return site{mark: mark{part: -1}}, true
	}
	s := site{mark: n.markOf(offsets[0], false), cells: make([]int16, len(offsets))}
	size := cells.Side(len(offsets))
	sideBySide, inRows := true, size <= padding
	for i, offset := range offsets {
		if n.markOf(offset, false).part != s.part {
			return s, false
		}
		s.cells[i] = int16(offset - offsets[0])
		sideBySide = sideBySide && offset == offsets[0]+i
		inRows = inRows && offset == offsets[i-i%size]+i%size
	}
	if sideBySide {
		s.cells = nil
	} else if inRows {
		for row := range size {
			s.rows = append(s.rows, s.cells[row*size])
		}
	}
	data := n.step.Text
	if data[offsets[0]+1] == ',' && bytes.IndexByte(data[:offsets[0]], '[') >= 0 && !slices.ContainsFunc(offsets, func(i int) bool { return data[i] == '.' }) {
		s.swap = [2]byte{'.', '!'} // in a list of numbers, a dot is no blank
	}
	return s, true
}
