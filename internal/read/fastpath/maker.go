package fastpath

import (
	"bytes"
	"unicode/utf8"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A textMaker makes the records of one stretch of a chunk.
type textMaker struct {
	*found
	first int
	at    text.Position // of the first
}

// after returns the position of the nth record's text.
func (m *textMaker) after(n int) text.Position {
	l := m.family.layouts[0]
	if n == m.first {
		return m.at
	}
	before := m.text[m.starts[m.first]:m.starts[n]]
	if l.lines == 0 {
		return m.at.Right(len(before))
	}
	at := text.Position{Line: m.at.Line + (n-m.first)*l.lines, Column: 1}
	if m.family.isMixed {
		at.Line = m.at.Line + int(m.sums[n].lines-m.sums[m.first].lines)
	}
	if l.last != '\n' {
		at.Column += utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	}
	return at
}

// A placed record has been measured again, to say where its parts are.
type placed struct {
	*textMaker
	layout *layout
	n      int
	parts  [mostParts + 1]int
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
	return p.after(p.n).After(p.text[p.starts[p.n]:p.offsetOf(m)])
}

func (p *placed) label() []byte {
	l := p.layout
	if !l.hasLabel {
		return []byte(l.model.Label)
	}
	written := p.text[p.offsetOf(l.label[0]):p.offsetOf(l.label[1])]
	isQuoted := l.labelSyntax != nil && l.labelSyntax.Unescape != nil
	if isQuoted {
		written = (&row.Value{Text: written, Syntax: l.labelSyntax}).Bytes()
	}
	if l.labelIsTitle || isQuoted && l.model.Format != format.Table {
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
	return append(dst, (&placed{textMaker: m, layout: m.layoutOf(n), n: n}).label()...)
}

func (m *textMaker) start(n int) text.Position {
	if l := m.layoutOf(n); l.start != (mark{}) {
		return (&placed{textMaker: m, layout: l, n: n}).positionOf(l.start)
	}
	return m.after(n)
}

func (m *textMaker) id(n int) string {
	if l := m.layoutOf(n); !l.hasLabel {
		return l.model.ID
	}
	id, _ := (&placed{textMaker: m, layout: m.layoutOf(n), n: n}).names()
	return id
}

func (m *textMaker) fill(n int, r *plan.Record) {
	l := m.layoutOf(n)
	p := placed{textMaker: m, layout: l, n: n}
	*r = plan.Record{Start: p.positionOf(l.start), Format: l.model.Format, HasAnswer: l.model.HasAnswer, Rules: l.model.Rules}
	r.ID, r.Label = p.names()
	r.IsSolution, r.InCode = l.model.IsSolution, l.model.InCode
	if extent, shift := l.model.Extent, r.Start.Line-l.model.Start.Line; extent.From > 0 {
		r.Extent = text.Span{From: extent.From + shift, To: extent.To + shift}
	}
	r.Puzzle = l.model.Puzzle.Like(m.puzzles.Text[m.puzzles.Starts[n]:], p.positionOf(l.puzzle.mark))
	if r.HasAnswer {
		r.Answer = l.model.Answer.Like(m.answers.Text[m.answers.Starts[n]:], p.positionOf(l.answer.mark))
	}
}
