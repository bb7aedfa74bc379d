package fastpath

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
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
	if l.last != l.newline {
		at.Column += utf8.RuneCount(before[bytes.LastIndexByte(before, l.newline)+1:])
	}
	return at
}

// A placed record has been measured again, to say where its parts are.
type placed struct {
	*textMaker
	model *model
	n     int
	parts places
}

func (p *placed) offsetOf(m mark) int {
	if m.part == 0 {
		return int(p.starts[p.n]) + m.offset
	}
	if p.parts[m.part] == 0 {
		p.model.measure(p.text, int(p.starts[p.n]), &p.parts, p.scratch())
	}
	return p.parts.of(m)
}

// scratch returns room for the boards that measuring would write. Those in the chunk are shared.
func (p *placed) scratch() []byte {
	if !slices.ContainsFunc(p.model.sites, func(s *site) bool { return s.spellings != nil }) {
		return nil
	}
	return make([]byte, p.model.cells)
}

// board returns the board at a site, given its model and its signs.
func (p *placed) board(s *site, like *cells.Board, signs []byte) cells.Board {
	board := like.Like(signs, p.positionOf(s.mark))
	if s.spellings != nil {
		board.Place(s.positionsOf(signs, p.text[p.offsetOf(s.mark):], board.Start))
	} else if by := board.Start.Column - like.Start.Column; by != 0 && s.spansLines {
		// A gap before the board has moved only its first line.
		positions := board.Positions()
		for i := range positions {
			if positions[i].Line > board.Start.Line {
				positions[i].Column -= by
			}
		}
		board.Place(positions)
	}
	return board
}

func (p *placed) positionOf(m mark) text.Position {
	return p.after(p.n).After(p.text[p.starts[p.n]:p.offsetOf(m)])
}

func (p *placed) label() []byte {
	l := p.model
	if !l.hasLabel {
		return []byte(l.record.Label)
	}
	written := p.text[p.offsetOf(l.label[0]):p.offsetOf(l.label[1])]
	hasEscapes := l.labelSyntax != nil && l.labelSyntax.Unescape != nil
	if keepsSpaces := hasEscapes && l.labelSyntax.Quoted && l.record.Format != format.Table; !keepsSpaces && !l.labelIsTitle {
		written = bytes.Trim(written, " ")
	}
	if hasEscapes {
		return (&row.Value{Text: written, Syntax: l.labelSyntax}).Bytes()
	}
	return written
}

// names returns the record's id and its label.
func (p *placed) names() (id, label string) {
	switch l, label := p.model, string(p.label()); {
	case !l.hasLabel || !l.labelIsID:
		return l.record.ID, label
	case l.labelIsTitle:
		return names.IDOf(label), label
	default:
		return label, label
	}
}

func (m *textMaker) appendLabel(dst []byte, n int) []byte {
	return append(dst, (&placed{textMaker: m, model: m.modelOf(n), n: n}).label()...)
}

func (m *textMaker) start(n int) text.Position {
	if l := m.modelOf(n); l.start != (mark{}) {
		return (&placed{textMaker: m, model: l, n: n}).positionOf(l.start)
	}
	return m.after(n)
}

func (m *textMaker) id(n int) string {
	if l := m.modelOf(n); !l.hasLabel {
		return l.record.ID
	}
	id, _ := (&placed{textMaker: m, model: m.modelOf(n), n: n}).names()
	return id
}

func (m *textMaker) fill(n int, r *plan.Record) {
	l := m.modelOf(n)
	p := placed{textMaker: m, model: l, n: n}
	*r = plan.Record{Start: p.positionOf(l.start), Format: l.record.Format, HasAnswer: l.record.HasAnswer, Rules: l.record.Rules}
	r.ID, r.Label = p.names()
	r.IsSolution, r.InCode, r.Further, r.Group = l.record.IsSolution, l.record.InCode, l.record.Further, l.record.Group
	if extent, shift := l.record.Extent, r.Start.Line-l.record.Start.Line; extent.From > 0 {
		r.Extent = text.Span{From: extent.From + shift, To: extent.To + shift}
	}
	r.Puzzle = p.board(l.puzzle, &l.record.Puzzle, m.puzzles.Text[m.puzzles.Starts[n]:])
	if r.HasAnswer {
		r.Answer = p.board(l.answer, &l.record.Answer, m.answers.Text[m.answers.Starts[n]:])
	}
	if l.regions != nil {
		r.Rules = rules.WithMap(r.Rules, l.regions.in(m.puzzles.Text[m.puzzles.Starts[n]:]), r.Puzzle.Grid.Shape())
	}
}
