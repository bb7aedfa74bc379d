package fastpath

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// addGaps lets a value vary as far as both its format and its role allow.
func (n *learner) addGaps(free plan.FreeValue) {
	if len(n.fillers) >= mostParts || free.IsLoose && !n.isLoose || (free.AnyKind && n.isLoose || free.IsIgnored) && n.addAnyValue(free) {
		return
	}
	data, syntax, from := n.text, free.Syntax, n.offsetOf(free.At)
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
		if !n.hasRoomFor(s) {
			continue
		}
		// Spaces around a field belong to its gap.
		for !syntax.Within && syntax.Test == nil && class[' '] && !syntax.Quoted && s.To+1 < len(data) && data[s.To] == ' ' {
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
		g.only, g.isID, g.test = free.Only, free.IsID && class['a'], syntax.Test
		if syntax.Within && n.fillsLine(s) && n.models[0].record.Format == format.Grid {
			g.test = isNoHeading
		}
		g.isTested = g.only != nil || g.isID || g.test != nil
		g.noLeadingZero = syntax.NoLeadingZero && s.From == from+spans[0].From
		if class[' '] && g.only == nil && !isNumber && g.test == nil {
			g.allowEscapes(syntax, data[s.To], n.lines > 0)
		}
		length := class.Leading(data[s.From:])
		if g.syntax != nil {
			length = g.lengthFrom(data, s.From, length)
		}
		if length == s.Len() && length >= g.shortest && g.allows(s.In(data)) {
			n.fillers = append(n.fillers, filler{Span: s, gap: g, of: free.Value, echoes: free.Echoes})
		}
	}
}

// isNoHeading reports whether a number above a grid cannot be that of its columns, as 1234 can.
func isNoHeading(number []byte) bool {
	return !bytes.Contains(number[:min(len(number), len("01234"))], []byte("123"))
}

// addAnyValue lets a value become one of another kind, and reports whether it could.
func (n *learner) addAnyValue(free plan.FreeValue) bool {
	from := n.offsetOf(free.Start())
	if n.step.Measure == nil || from < 0 || free.Kind > row.List {
		return false
	}
	g := &gap{anyValue: n.step.Measure, isIgnored: free.IsIgnored, longest: free.Longest, mayBeLonger: free.Allows, isWide: n.lines > 0}
	s := text.Span{From: from, To: g.endOfValue(n.text, from)}
	if s.To < 0 || !n.hasRoomFor(s) {
		return false
	}
	n.fillers = append(n.fillers, filler{Span: s, gap: g})
	return true
}

// hasRoomFor reports whether a gap would touch no cell and no other filler.
func (n *learner) hasRoomFor(s text.Span) bool {
	return s.To < len(n.text) && len(n.fillers) < mostParts && !slices.Contains(n.isCell[max(0, s.From-1):s.To+1], true) &&
		!slices.ContainsFunc(n.fillers, func(f filler) bool { return f.From <= s.To && s.From <= f.To })
}
