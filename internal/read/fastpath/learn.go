package fastpath

import (
	"bytes"
	"slices"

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
}

type learntGap struct {
	text.Span
	*gap
}

// learn returns the layout of the records like a step's, or nil.
func learn(step *read.Step, template *plan.RowTemplate) *layout {
	data, r := step.Text, template.Record
	if len(data) == 0 || data[len(data)-1] == '\r' || slices.ContainsFunc(data, func(b byte) bool { return b >= 0x80 }) ||
		bytes.Count(data, []byte("\r")) != bytes.Count(data, []byte("\r\n")) {
		return nil
	}
	n := learner{step: step, lineStarts: []int{1 - step.Start.Column}, isCell: make([]bool, len(data))}
	for i, b := range data {
		if b == '\n' {
			n.lineStarts = append(n.lineStarts, i+1)
		}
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
	slices.SortFunc(n.gaps, func(a, b learntGap) int { return a.From - b.From })
	n.gaps = slices.CompactFunc(n.gaps, func(a, b learntGap) bool { return a.From == b.From })

	l := &layout{
		parts: n.parts(), start: n.markOf(n.offsetOf(r.Start), false), last: data[len(data)-1], lines: len(n.lineStarts) - 1,
		skipped: step.Skipped, needsValid: step.Repeat == format.RepeatsIfValid, pattern: step.Pattern, model: *r,
	}
	var fits, answerFits bool
	l.puzzle, fits = n.siteOf(puzzle)
	if l.answer, answerFits = n.siteOf(answer); !fits || !answerFits {
		return nil
	}
	if v := template.Label; v != nil && n.offsetOf(v.At) >= 0 {
		from := n.offsetOf(v.At)
		l.label = [...]mark{n.markOf(from, false), n.markOf(from+len(v.Text), true)}
		l.labelIsID, l.labelIsTitle, l.labelIsQuoted = template.IsID, template.IsTitle, v.Syntax != nil && v.Syntax.Unescape != nil
		if l.hasLabel = v.Kind != row.Null && v.String() == string(v.Text); !l.hasLabel && v.Kind != row.Null {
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
	if cap(data)-len(data) < padding {
		data = append(make([]byte, 0, len(data)+padding), data...)
	}
	return len(data) > 0 && l.measure(data, 0, starts[:]) == len(data)
}

// offsetOf returns where a position is in the step's text, or -1.
func (n *learner) offsetOf(at text.Position) int {
	line := at.Line - n.step.Start.Line
	if line < 0 || line >= len(n.lineStarts) || n.lineStarts[line]+at.Column-1 >= len(n.isCell) {
		return -1
	}
	return max(-1, n.lineStarts[line]+at.Column-1)
}

// cellsOf returns where each cell of a board is, if each is one plain character.
func (n *learner) cellsOf(board *cells.Board) []int {
	offsets, digits := make([]int, boardLength), board.Grid.AppendDigits(nil)
	for i, at := range board.Positions() {
		offset := n.offsetOf(at)
		if offset < 0 || n.isCell[offset] {
			return nil
		}
		if sign := n.step.Text[offset]; sign != '0'+digits[i] && (sign != '.' || digits[i] != 0) {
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
		longest = max(1, longest/max(1, len(spans)))
	}
	for _, s := range spans {
		s, class := text.Span{From: from + s.From, To: from + s.To}, *syntax.Free
		if s.To == len(data) || slices.Contains(n.isCell[max(0, s.From-1):s.To+1], true) || len(n.gaps) == mostParts {
			continue
		}
		// Spaces around a field belong to its gap.
		for !syntax.Within && class[' '] && !syntax.Quoted && s.To+1 < len(data) && data[s.To] == ' ' {
			s.To++
		}
		if class[data[s.To]] = false; class.HoldsAll(s.In(data)) && s.Len() >= syntax.Shortest && (s.Len() <= longest || free.Prose && cells.IsProse(s.In(data))) {
			g := newGap(class, syntax.Shortest, longest, free.Prose && syntax.Longest == 0)
			if g.only, g.noLeadingZero = free.Only, syntax.NoLeadingZero; g.only == nil || s.Len() == len(free.Text) {
				n.gaps = append(n.gaps, learntGap{s, g})
			}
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
	s := site{mark: n.markOf(offsets[0], false), cells: new([boardLength]int16), rows: true}
	sideBySide := true
	for i, offset := range offsets {
		if n.markOf(offset, false).part != s.part {
			return s, false
		}
		s.cells[i] = int16(offset - offsets[0])
		sideBySide = sideBySide && offset == offsets[0]+i
		s.rows = s.rows && offset == offsets[i-i%cells.ClassicSize]+i%cells.ClassicSize
	}
	if sideBySide {
		s.cells = nil
	}
	return s, true
}
