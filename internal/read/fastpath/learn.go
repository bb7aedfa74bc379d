package fastpath

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"

	"example.com/sudoku"
	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// These bound the gaps and the boards of a layout. Further values must stay as they are.
const mostParts, mostSites = 128, 8

// A learner works out a layout from the text of one row and what the careful
// reader made of it. It knows no format.
type learner struct {
	*layout
	step     *read.Step
	template *plan.RowTemplate
	text     []byte

	// isLoose allows what few files need and takes time to check. mayMix allows mixed runs.
	isLoose, mayMix bool

	chars      []int // the offset of each
	lineStarts []int // among those; the first line may start before the text
	isCell     []bool
	sites      []learntSite
	fillers    []filler
}

// A filler is text of varying width: a gap, or a spelt board.
type filler struct {
	text.Span
	gap   *gap
	spelt *site

	of, echoes *row.Value // see plan.FreeValue
}

// learn returns the layout of the rows like a step's, or nil.
func learn(step *read.Step, template *plan.RowTemplate, isLoose, mayMix bool) *layout {
	data, newline := step.Text, byte('\n')
	hasBareCR := bytes.Count(data, []byte("\r")) > bytes.Count(data, []byte("\r\n"))
	if len(data) == 0 || len(data) > math.MaxInt16 || !utf8.Valid(data) || hasBareCR && bytes.IndexByte(data, '\n') >= 0 {
		return nil
	} else if hasBareCR {
		newline = '\r'
	}
	// A grid with nothing above it may have ended a stack, but one like it would be within that.
	first := &template.Records[0]
	isCrowded := step.Repeat == format.RepeatsIfValid || first.Format == format.Grid && first.Start.Line == step.Start.Line
	l := &layout{
		last: data[len(data)-1], newline: newline, lines: bytes.Count(data, []byte{newline}), skipped: step.Skipped, pattern: step.Pattern,
		isCrowded: isCrowded, standsAlone: isCrowded || template.MayJoin,
	}
	switch {
	case step.Start.Column > 1 && l.last == newline: // the next would start elsewhere
		return nil
	case l.lines == 0 && utf8.RuneCount(data) < len(data): // the columns of a text on one line are counted in bytes
		return nil
	case len(template.Records) > 1 && !mayMix, 2*len(template.Records)+len(template.Copies) > mostSites:
		return nil
	}
	n := learner{layout: l, step: step, template: template, isLoose: isLoose, mayMix: mayMix, isCell: make([]bool, len(data))}
	n.text, n.lineStarts = append(make([]byte, 0, len(data)+padding), data...), []int{1 - step.Start.Column}
	for i, char := range string(data) {
		if n.chars = append(n.chars, i); char == rune(newline) {
			n.lineStarts = append(n.lineStarts, len(n.chars))
		}
	}
	if !n.addBoards() {
		return nil
	}
	for _, free := range template.Free {
		n.addGaps(free)
	}
	slices.SortFunc(n.fillers, func(a, b filler) int { return a.From - b.From })
	if !n.addParts() || !n.addMarks() {
		return nil
	}
	l.isInPlace = !slices.ContainsFunc(n.sites, func(s learntSite) bool { return s.cells != nil || !s.isPlain() })
	if !l.matches(data, new([]byte)) {
		return nil
	}
	return l
}

func (n *learner) addBoards() bool {
	for _, r := range n.template.Records {
		m := &model{layout: n.layout, record: r, kind: kindOf(&r).judged(), puzzle: n.addBoard(&r.Puzzle, false)}
		if m.answer, m.startLine = m.puzzle, r.Start.Line-n.step.Start.Line; r.HasAnswer {
			m.answer = n.addBoard(&r.Answer, true)
		}
		if n.models = append(n.models, m); m.puzzle == nil || m.answer == nil || n.offsetOf(r.Start) < 0 {
			return false
		}
	}
	for _, board := range n.template.Copies {
		if n.addBoard(&board, false) == nil {
			return false
		}
	}
	n.onlyPasses = n.isCrowded
	for i, s := range n.sites {
		for _, earlier := range n.sites[:i] {
			if len(n.template.Records)+len(n.template.Copies) > 1 {
				s.isLike = append(s.isLike, bytes.Equal(s.digits, earlier.digits))
			}
		}
		n.layout.sites = append(n.layout.sites, s.site)
		n.onlyPasses = n.onlyPasses || s.isPicky || s.signs != nil || s.spellings != nil
	}
	if m := n.models[0]; n.template.Regions != nil && n.isLoose && n.mayMix && !m.record.Rules.Has(sudoku.Window) {
		if n.regions = n.addRegions(n.template.Regions); n.regions != nil {
			m.kind = m.kind.withoutRegions().judged()
		}
	}
	return true
}

// offsetOf returns where a position is in the step's text, or -1.
func (n *learner) offsetOf(at text.Position) int {
	line := at.Line - n.step.Start.Line
	if line < 0 || line >= len(n.lineStarts) {
		return -1
	}
	if char := n.lineStarts[line] + at.Column - 1; char >= 0 && char < len(n.chars) {
		return n.chars[char]
	}
	return -1
}

// fillsLine reports whether a span is all of a line.
func (n *learner) fillsLine(s text.Span) bool {
	return (s.From == 0 && n.lineStarts[0] == 0 || s.From > 0 && n.text[s.From-1] == n.newline) && text.IsLineEnd(n.text[s.To])
}

// addParts reports false if an echo has no gap before it.
func (n *learner) addParts() bool {
	from := 0
	for _, f := range append(slices.Clip(n.fillers), filler{Span: text.Span{From: len(n.text)}}) {
		p := part{width: f.From - from, gap: f.gap, spelt: f.spelt}
		for offset := range p.width {
			if !n.isCell[from+offset] {
				p.probes = withByte(p.probes, offset, n.text[from+offset], 0xff)
			}
		}
		if f.echoes != nil {
			own, echoed := n.fillersOf(f.of), n.fillersOf(f.echoes)
			if len(own) != len(echoed) {
				return false
			}
			f.gap.echoes, f.gap.isTested = 1+echoed[slices.Index(own, len(n.parts))], true
		}
		n.parts, from = append(n.parts, p), f.To
	}
	return true
}

func (n *learner) fillersOf(v *row.Value) (numbers []int) {
	for i, f := range n.fillers {
		if f.of == v {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// addMarks places the boards, the records and the label among the parts.
func (n *learner) addMarks() bool {
	for _, m := range n.models {
		m.start = n.markOf(n.offsetOf(m.record.Start), false)
	}
	for i, f := range n.fillers {
		if f.spelt != nil {
			f.spelt.mark = mark{i, n.parts[i].width}
		}
	}
	if v := n.template.Label; v != nil && n.offsetOf(v.At) >= 0 {
		from := n.offsetOf(v.At)
		n.label = [...]mark{n.markOf(from, false), n.markOf(from+len(v.Text), true)}
		n.labelIsID, n.labelIsTitle, n.labelSyntax = n.template.IsID, n.template.IsTitle, v.Syntax
		if n.hasLabel = v.Kind != row.Null; n.hasLabel && !bytes.HasPrefix(n.text[from:], v.Text) {
			return false
		}
	}
	return !slices.ContainsFunc(n.sites, func(s learntSite) bool { return !n.locate(s) })
}

// markOf places an offset. Within a filler, a start comes before it and an end after it.
func (n *learner) markOf(offset int, isEnd bool) mark {
	m := mark{offset: offset}
	for i, f := range n.fillers {
		switch {
		case offset > f.From && offset < f.To && !isEnd: // a spelt board may start with a quote or a space
			m.offset -= offset - f.From
		case offset > f.From || offset == f.To && isEnd:
			m = mark{i + 1, max(0, offset-f.To)}
		}
	}
	return m
}
