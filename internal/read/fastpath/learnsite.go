package fastpath

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// A learntSite is a site with the place and the digit of each cell in the step's text.
type learntSite struct {
	*site
	offsets []int
	digits  []byte
}

// addBoard returns the site of a board, or nil. An answer needs no traits, since only a right one passes.
func (n *learner) addBoard(board *cells.Board, isAnswer bool) *site {
	s, ok := n.place(board.Positions(), board.Grid.AppendDigits(nil))
	if !ok || !n.addBytes(s, board) && !n.addSpellings(s) {
		return nil
	}
	signs := make([]byte, len(s.digits))
	for i, digit := range s.digits {
		signs[i] = cells.PlainSign(digit)
	}
	if s.isPicky = !isAnswer && (n.template.ByContent || s.signs != nil || s.spellings != nil); s.isPicky {
		s.needsSymbols = s.size > cells.ClassicSize || !board.HasUsualSymbols()
		if s.traits = s.traitsOf(signs); !s.traits.isSure || s.traits.hasEmptyRow {
			return nil
		}
	}
	return n.claim(s)
}

// addRegions returns the site of a map, whose labels are taken as digits, or nil.
func (n *learner) addRegions(regions *cells.RawBoard) *site {
	labels, signs, digits := slices.Compact(slices.Sorted(slices.Values(regions.Signs))), new([256]byte), []byte{}
	for _, label := range regions.Signs {
		digits = append(digits, byte(bytes.IndexByte(labels, label)+1))
		signs[label] = cells.PlainSign(digits[len(digits)-1])
	}
	s, ok := n.place(regions.Cells().Positions, digits)
	isWritten := func(offset int, label byte) bool { return n.text[offset] == label }
	if !ok || !slices.EqualFunc(s.offsets, regions.Signs, isWritten) || !n.standAlone(s.offsets) {
		return nil
	}
	s.signs = signs
	return n.claim(s)
}

// claim keeps gaps away from a site.
func (n *learner) claim(s learntSite) *site {
	for _, offset := range s.offsets {
		n.isCell[offset] = true
	}
	n.sites, n.cells = append(n.sites, s), n.cells+len(s.digits)
	return s.site
}

func (n *learner) place(positions []text.Position, digits []byte) (learntSite, bool) {
	s := learntSite{site: &site{size: cells.Side(len(digits)), slot: n.cells}, digits: digits}
	s.spansLines = positions[len(positions)-1].Line > positions[0].Line
	for _, at := range positions {
		offset := n.offsetOf(at)
		if offset < 0 || len(s.offsets) > 0 && offset <= s.offsets[len(s.offsets)-1] || n.isCell[offset] || offset == len(n.text)-1 {
			return s, false
		}
		s.offsets = append(s.offsets, offset)
	}
	return s, true
}

// addBytes reports whether each cell is one byte, and if so says which bytes may stand there.
func (n *learner) addBytes(s learntSite, board *cells.Board) bool {
	var signs [256]byte
	isUsual := board.HasUsualSymbols()
	for digit := 1; digit <= s.size; digit++ {
		if symbol := board.Symbol(digit); len(symbol) == 1 {
			signs[symbol[0]] = cells.PlainSign(byte(digit))
		}
	}
	blank := byte('.')
	for i, offset := range s.offsets {
		switch sign := n.text[offset]; {
		case s.digits[i] != 0 && signs[sign] != cells.PlainSign(s.digits[i]):
			return false
		case s.digits[i] != 0:
		case !cells.Blanks[sign] && (sign != ' ' || !n.isBareLine(s.offsets)):
			return false
		default:
			signs[sign], blank, isUsual = '.', sign, isUsual && (sign == '.' || sign == '0' && s.size <= cells.ClassicSize)
		}
	}
	isNumbers := !n.standAlone(s.offsets)
	if isNumbers && !n.areFloats(s.offsets) {
		return false
	}
	isListed := n.text[s.offsets[0]+1] == ',' && bytes.IndexByte(n.text[:s.offsets[0]], '[') >= 0
	s.hasDot = !isNumbers && (!isListed || slices.ContainsFunc(s.offsets, func(i int) bool { return n.text[i] == '.' }))
	if !isUsual {
		s.signs, s.needsFills = &signs, n.mayMistakeEmptyRow(s.offsets, []byte{blank})
	}
	return true
}

// isBareLine reports whether cells fill a line.
func (n *learner) isBareLine(offsets []int) bool {
	first, last := offsets[0], offsets[len(offsets)-1]
	return last-first+1 == len(offsets) && n.fillsLine(text.Span{From: first, To: last + 1})
}

var numberChars = text.SetOf(text.DigitChars + ".+")

// standAlone reports whether no cell is part of a longer number.
func (n *learner) standAlone(offsets []int) bool {
	for i, offset := range offsets {
		if offset > 0 && (i == 0 || offsets[i-1] < offset-1) && numberChars[n.text[offset-1]] ||
			(i == len(offsets)-1 || offsets[i+1] > offset+1) && numberChars[n.text[offset+1]] {
			return false
		}
	}
	return true
}

// areFloats reports whether each cell is a digit and the same fraction of zero, as in 5.0.
func (n *learner) areFloats(offsets []int) bool {
	fraction := n.wordAt(offsets[0] + 1).In(n.text)
	return cells.SignOf(append([]byte{'5'}, fraction...)) == '5' && len(fraction) > 0 && !slices.ContainsFunc(offsets, func(offset int) bool {
		return !text.Digits[n.text[offset]] || !bytes.Equal(n.wordAt(offset+1).In(n.text), fraction)
	})
}

var wordChars = text.SetOf(text.LetterChars + text.DigitChars + ".+-_*?")

func (n *learner) wordAt(offset int) text.Span {
	if char, width := utf8.DecodeRune(n.text[offset:]); width > 1 && cells.Blanks[text.FoldChar(char)] {
		return text.Span{From: offset, To: offset + width}
	}
	return text.Span{From: offset, To: offset + wordChars.Leading(n.text[offset:])}
}

// mayMistakeEmptyRow reports whether a row of such blanks could be taken for what parts rows or grids.
func (n *learner) mayMistakeEmptyRow(offsets []int, blank []byte) bool {
	if bytes.IndexByte(n.text[offsets[0]:offsets[len(offsets)-1]], n.newline) < 0 {
		return false
	}
	drawing := text.SetOf(string(blank) + " \t,;|+\r\n")
	end := 0
	for line := range bytes.SplitAfterSeq(n.text, []byte{n.newline}) {
		next, _ := slices.BinarySearch(offsets, end)
		end += len(line)
		if hasCells := next < len(offsets) && offsets[next] < end; !hasCells && len(line) > 2 && drawing.HoldsAll(line) {
			return true
		}
	}
	return n.isCrowded
}

// addSpellings learns cells of varying width. Only the texts that the model has will do.
func (n *learner) addSpellings(s learntSite) bool {
	spans, byDigit := n.spansOf(s), map[byte][]byte{}
	var all []spelling
	known := &spellings{width: spans[0].Len()}
	for i, span := range spans {
		written, digit := span.In(n.text), s.digits[i]
		if _, ok := byDigit[digit]; !ok {
			sign := cells.PlainSign(digit)
			byDigit[digit], known.widths[sign], known.insets[sign] = written, int8(len(written)), int8(s.offsets[i]-span.From)
			all = append(all, spelling{wordOf(written) | (maskOf(len(written)) + 1), sign})
		}
		isAmbiguous := slices.ContainsFunc(all[:len(all)-1], func(other spelling) bool { return other.word == all[len(all)-1].word })
		if !bytes.Equal(byDigit[digit], written) || len(written) > longestSpelling || isAmbiguous || span.To == len(n.text) {
			return false
		}
		if len(written) != known.width {
			known.width = 0
		}
		var between []byte
		if i+1 < len(spans) {
			if spans[i+1].From < span.To {
				return false
			}
			between = n.text[span.To:spans[i+1].From]
		}
		s.breaks = append(s.breaks, cellBreak{uint64(n.text[span.To]) * eachByte, wordOf(between), maskOf(min(len(between), 8)), bytes.Clone(between)})
	}
	known.index(all)
	s.spellings, s.needsFills = known, len(byDigit[0]) <= 1 && n.mayMistakeEmptyRow(s.offsets, byDigit[0])
	s.forks, n.isSpelt = s.forksOf(byDigit), true
	n.fillers = append(n.fillers, filler{Span: text.Span{From: spans[0].From, To: spans[len(spans)-1].To}, spelt: s.site})
	return true
}

// spansOf returns the text of each cell, with its quotes, or the spaces that align it.
func (n *learner) spansOf(s learntSite) (spans []text.Span) {
	for _, offset := range s.offsets {
		span := n.wordAt(offset)
		if quote := n.text[max(0, offset-1)]; (quote == '"' || quote == '\'') && span.To < len(n.text) && n.text[span.To] == quote {
			span = text.Span{From: span.From - 1, To: span.To + 1}
		}
		spans = append(spans, span)
	}
	widest := slices.MaxFunc(spans, func(a, b text.Span) int { return a.Len() - b.Len() }).Len()
	for _, isRight := range []bool{true, false} {
		padded := slices.Clone(spans)
		for i := range padded {
			if span := &padded[i]; isRight {
				span.From = max(0, span.To-widest)
			} else {
				span.To = min(len(n.text), span.From+widest)
			}
		}
		isPadded := func(wide, own text.Span) bool {
			return bytes.Equal(bytes.Trim(wide.In(n.text), " "), own.In(n.text))
		}
		touches := func(i int) bool { return i%s.size > 0 && padded[i].From <= padded[i-1].To }
		isAligned := slices.EqualFunc(padded, spans, isPadded)
		for i := 0; isAligned && i < len(padded); i++ {
			isAligned = !touches(i)
		}
		if isAligned {
			return padded
		}
	}
	return spans
}

// locate says where the cells of a site stand in their part. It reports false if a gap parts them.
func (n *learner) locate(s learntSite) bool {
	if s.spellings != nil {
		return true
	}
	first := s.offsets[0]
	s.mark, s.cells = n.markOf(first, false), make([]int16, len(s.offsets))
	sideBySide, inRows := true, s.size <= padding
	for i, offset := range s.offsets {
		s.cells[i] = int16(offset - first)
		sideBySide = sideBySide && offset == first+i
		inRows = inRows && offset == s.offsets[i-i%s.size]+i%s.size
	}
	if sideBySide {
		s.cells = nil
	} else if inRows {
		for row := range s.size {
			s.rows = append(s.rows, s.cells[row*s.size])
		}
	}
	return n.markOf(s.offsets[len(s.offsets)-1], false).part == s.part
}
