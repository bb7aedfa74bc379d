package code

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A literal reads one expression that was pasted into loose text.
type literal struct {
	*reader
	first  text.Line
	lead   []byte // how it opens, as the next one would too
	values []row.Value
	inCode bool
	given  bool

	digits, words int // among its tokens
}

// New returns the format for pasted literals.
func New(s *format.Stream) format.Format { return &literal{reader: newReader(s, Pasted)} }

func (*literal) ReadsBytes() {}

func (r *literal) Reset() {
	r.parser, r.stack, r.list = parser{lexer: lexer{Dialect: Pasted, in: r.In}, frames: r.frames}, nil, nil
}

func (r *literal) Read(l *text.Line) bool {
	at := r.findStart(l)
	if at < 0 || r.IsOnlyComment(l) {
		return false
	}
	before := bytes.TrimRight(l.Text[:at], " \t")
	*r = literal{reader: r.reader, first: *l, inCode: bytes.ContainsAny(before, "=("), lead: l.Text[at:][:leadChars.Leading(l.Text[at:])]}
	r.held = 0
	r.frames, r.last, r.give = append(r.frames[:0], frame{isBlock: true}), assign, func(v row.Value, _ string) { r.values = append(r.values, v) }
	if declared, _, ok := bytes.Cut(before, []byte("=")); ok {
		declared, _, _ = bytes.Cut(declared, []byte("["))
		if words := text.AppendWords(nil, declared, cells.WordBreaks); len(words) > 0 {
			r.top().key = string(words[len(words)-1].In(declared))
		}
	}
	r.In.Enter(l.Offset(at))
	r.Resume = r.step
	r.step()
	return true
}

var (
	leadChars    = text.SetOf("[{(")
	bracketChars = text.SetOf("[{( \t")
	typeChars    = text.SetOf(text.DigitChars + ",.")
)

// findStart returns where a literal starts that is more than one row, or -1.
func (r *literal) findStart(l *text.Line) int {
	line := l.Text
	if !slices.ContainsFunc([]byte(`[{("`), func(b byte) bool { return bytes.IndexByte(line, b) >= 0 }) {
		return -1
	}
	for at := 0; at < len(line) && at < cells.MaxCells; at++ {
		isAssigned := bytes.HasSuffix(bytes.TrimRight(line[:at], " "), []byte("="))
		switch b := line[at]; {
		case cells.Plain.Leading(line[at:]) > cells.MaxRow && !isAssigned:
			return -1
		case b == '"' && isAssigned:
			if end := bytes.TrimRight(line, " "); bytes.HasSuffix(end, []byte("+")) || r.nextStarts(l, "+") {
				return at
			}
		case b == '[' && isType(line[at:]), !leadChars[b]:
		case isCells(line[:at]):
			return -1 // a typo in a row
		case r.holdsData(l, format.WithoutComment(line[at:]), at > text.Spaces.Leading(line)):
			return at
		case b != '(':
			return -1
		}
	}
	return -1
}

func isCells(before []byte) bool {
	return cells.Plain.HoldsAny(before) && !text.Letters.HoldsAny(before) && !bytes.Contains(before, []byte(". "))
}

// isType reports whether brackets belong to a type or an index, as in "[][]byte{" and "b[9][9] = ".
func isType(rest []byte) bool {
	end := 1 + typeChars.Leading(rest[1:])
	return end <= len("[25,25") && end < len(rest) && rest[end] == ']'
}

func (r *literal) nextStarts(l *text.Line, chars string) bool {
	if l.Partial {
		return false
	}
	next := r.In.Line(1)
	return next != nil && len(next.Trimmed()) > 0 && bytes.ContainsAny(next.Trimmed()[:1], chars)
}

// holdsData reports whether the rest of a line, which starts with a bracket, is
// more than a row, a section's name, a link, a remark or a board with a typo.
func (r *literal) holdsData(l *text.Line, rest []byte, followsCode bool) bool {
	rest = bytes.TrimRight(rest, " \t")
	opening := rest[:bracketChars.Leading(rest)]
	inside, depth := rest[len(opening):], leadChars.Count(rest)-closerChars.Count(rest)
	first := inside[:cells.Plain.Leading(inside)]
	isQuoted := len(inside) > 0 && (inside[0] == '"' || inside[0] == '\'')
	switch {
	case len(inside) == 0:
		return l.Partial || r.startsData(r.In.Line(1))
	case bytes.HasPrefix(inside, []byte("/*")):
		return true
	case isQuoted && len(inside) > cells.MaxRow:
		return depth > 0 || len(rest) > cells.ClassicCells || leadChars.Count(opening) > 1
	case rest[0] == '{' && bytes.Contains(inside, []byte(":")) && len(first) == 0:
		return text.Digits.Count(inside) >= cells.SmallCells
	case len(first) > cells.LongestNumber, len(first) == 0 && !isQuoted && !startsWithCall(inside):
		return false
	case leadChars.Count(rest) > 1 && (leadChars.Count(opening) > 1 || len(first) == 0):
		return depth > 0 || closerChars.Count(rest) > 2
	case depth == 0:
		return followsCode && bytes.Count(rest, []byte(",")) > cells.MaxRow
	}
	return l.Partial || r.closesSoon() && (followsCode || len(rest) > cells.MaxRow)
}

var closerChars = text.SetOf("]})")

// startsWithCall reports whether text starts as listOf(...), vec![...] or None does.
func startsWithCall(rest []byte) bool {
	n := text.Letters.Leading(rest)
	return n > 1 && n < len(rest) && (bytes.ContainsAny(rest[n:n+1], "(![") || cells.SignOf(rest[:n]) == cells.Empty)
}

// startsData reports whether the line after an opening bracket holds values, and no statement.
func (r *literal) startsData(next *text.Line) bool {
	if next == nil {
		return false
	}
	line := next.Trimmed()
	if n := text.Letters.Leading(line); n > 0 {
		return bytes.HasPrefix(line[n:], []byte(":")) || bytes.HasSuffix(line, []byte(","))
	}
	return len(line) > 0 && (leadChars[line[0]] || cells.Plain[line[0]] || bytes.ContainsAny(line[:1], `"'/,`))
}

// closesSoon reports whether a flat list ends within a grid's lines, before another opens.
func (r *literal) closesSoon() bool {
	for n := 1; n <= cells.MaxRow; n++ {
		l := r.In.Line(n)
		if l == nil || len(l.Text) == 0 || leadChars.HoldsAny(l.Text) {
			return false
		}
		if closerChars.HoldsAny(l.Text) {
			return true
		}
	}
	return false
}

// step reads until the literal ends, or a long one has values to give.
func (r *literal) step() {
	r.begin()
	for len(r.values) == 0 && r.Resume != nil {
		if r.isOver() {
			r.finish()
			break
		}
		switch t := r.next(); {
		case t.kind == endOfText, t.kind == semicolon && len(r.frames) == 1:
			r.finish()
		case len(r.frames) > row.MaxDepth:
			r.Resume, r.Err = nil, row.TooDeep(t.at)
		case t.kind != comment:
			r.count(t)
			r.take(t)
		}
	}
	for _, v := range r.values {
		r.emitAlone(v)
	}
	r.values, r.given = r.values[:0], true
	r.commit()
}

func (r *literal) count(t token) {
	if t.kind == name {
		r.words++
	} else if t.kind == number && len(t.text) == 1 {
		r.digits++
	}
}

// isOver reports whether the brackets have closed, or the next line starts anew
// although they have not.
func (r *literal) isOver() bool {
	if len(r.frames) == 1 && r.last == closer {
		return true
	}
	n := r.span(0, text.Spaces)
	if len(r.frames) == 1 && r.last == quoted {
		return r.peek(r.span(0, blankChars)) != '+'
	}
	if !text.IsLineEnd(r.peek(n)) || r.last == opener || r.last == assign || r.last == joiner {
		return false
	}
	n = r.span(n, blankChars)
	isAtMargin := text.IsLineEnd(r.rest[n-1])
	isNext := len(r.lead) > 1 && r.has(n, string(r.lead)) && r.last != comma
	return isAtMargin && (isNext || r.has(n, "```") || text.Letters[r.peek(n)] && (r.last != comma || !r.inCode))
}

func (r *literal) isOneBoard() bool {
	return !r.given && len(r.values) == 1 && new(r.values[0].ListedBoard(r.Cells)).Present()
}

func (r *literal) finish() {
	isOpen := len(r.frames) > 1
	r.closeAll()
	end := r.at
	if r.Resume = nil; !r.inCode && r.digits >= cells.HalfBoard+r.words && (r.has(0, "]") || isOpen && !r.isOneBoard()) {
		defer r.Refuse(r.first.Start, "the brackets of this array do not match")
	}
	isAlone := r.skipLineEnd() && !r.given && len(r.values) == 1
	if r.err != nil {
		r.Err = r.err
	}
	if !isAlone {
		return
	}
	lines, v := end.Line-r.first.Start.Line+1, r.values[0]
	whole := row.Row{Value: v, Format: format.JSON, InCode: r.inCode, Label: labelOf(&v), Raw: r.first.Raw, Lines: lines}
	if !r.inCode {
		whole.Extent = format.Extent(&r.first, lines)
	}
	// One that starts like "{id:" is taken only if it has enough digits, so the next may not be.
	if line := r.first.Text; !r.inCode && !isOpen && text.Letters.Leading(line[bracketChars.Leading(line):]) == 0 {
		r.Repeat = format.Repeats
	}
	r.EmitTitled(whole, r.first.Start.Line)
	r.values = r.values[:0]
}
