package code

import (
	"bytes"
	"unicode/utf8"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	opener
	closer
	comma
	semicolon
	assign // = or :
	joiner // + or ..
	operator
	name
	number // or any other run of cells
	quoted
	comment
)

type token struct {
	kind       tokenKind
	before     tokenKind // of the last token that was no comment
	startsLine bool
	at         text.Position
	text       []byte
}

// A lexer turns source code into tokens. It finds no fault with any text.
type lexer struct {
	Dialect
	in   *text.Input
	rest []byte // of the input's window
	at   text.Position
	last tokenKind
	err  *text.Error

	// content has the text of a string or a comment, without its marks and escapes.
	content row.Spliced
}

// begin starts at the input's position.
func (l *lexer) begin() { l.rest, l.at = l.in.Window(), l.in.At() }

// commit moves the input to the lexer's position.
func (l *lexer) commit() {
	l.in.Skip(len(l.in.Window()) - len(l.rest))
	l.begin()
}

// peek returns the nth byte from here, or 0 past the end.
func (l *lexer) peek(n int) byte {
	if n < len(l.rest) {
		return l.rest[n]
	}
	return l.peekFar(n)
}

func (l *lexer) peekFar(n int) byte {
	if n > text.MaxRecord {
		l.err = format.TooLong(l.at, "value")
		return 0
	}
	l.commit()
	b := l.in.Peek(n)
	l.rest = l.in.Window()
	return b
}

// ended reports whether the text has no nth byte.
func (l *lexer) ended(n int) bool { return l.peek(n) == 0 && (n >= len(l.rest) || l.err != nil) }

func (l *lexer) has(n int, mark string) bool {
	for i := range len(mark) {
		if l.peek(n+i) != mark[i] {
			return false
		}
	}
	return true
}

// span returns where a run of bytes of a set ends that starts at the nth.
func (l *lexer) span(n int, set *text.Set) int {
	for set[l.peek(n)] {
		n++
	}
	return n
}

// take moves past n bytes and returns them. It keeps the halves of a CRLF together.
func (l *lexer) take(n int) []byte {
	if n = min(n, len(l.rest)); n > 0 && l.rest[n-1] == '\r' && l.peek(n) == '\n' {
		n++
	}
	taken := l.rest[:n:n]
	if l.rest = l.rest[n:]; n == 1 && taken[0] >= ' ' {
		l.at.Column++
	} else {
		l.at = l.at.After(taken)
	}
	return taken
}

var (
	nameChars   = text.SetOf(text.LetterChars + text.DigitChars + "_$@")
	numberChars = text.SetOf(text.DigitChars + ".")
	blankChars  = text.SetOf(" \t\r\n")
	operators   = text.SetOf("=<>!:")
	restOfLine  = restOfLineSet()
)

func restOfLineSet() *text.Set {
	var set text.Set
	for b := range set {
		set[b] = b != 0 && !text.IsLineEnd(byte(b))
	}
	return &set
}

// skipToName moves to the start of a later line, if only white space and then a letter follow.
func (l *lexer) skipToName() bool {
	n := l.span(0, blankChars)
	if !text.Letters[l.peek(n)] || !bytes.ContainsAny(l.rest[:n], "\r\n") {
		return false
	}
	l.take(n)
	return true
}

func (l *lexer) next() token {
	t := token{before: l.last}
	for b := l.peek(0); b <= ' ' && !l.ended(0) || b == '\\' && text.IsLineEnd(l.peek(1)); b = l.peek(0) {
		t.startsLine = t.startsLine || text.IsLineEnd(b)
		if b == '\\' {
			l.take(1)
		}
		l.take(1)
	}
	t.at = l.at
	n := 0
	switch {
	case l.ended(0):
	case l.lexComment():
		t.kind = comment
		return t
	case l.lexString():
		t.kind = quoted
	default:
		t.kind, n = l.measure()
	}
	t.text, l.last = l.take(n), t.kind
	return t
}

// measure returns the kind and the length of a token that is no string or comment.
func (l *lexer) measure() (tokenKind, int) {
	b := l.peek(0)
	switch b {
	case '(', '[', '{':
		return opener, 1
	case ')', ']', '}':
		return closer, 1
	case ',':
		return comma, 1
	case ';':
		return semicolon, 1
	case '+':
		return joiner, 1
	case '/':
		return operator, l.patternLength()
	}
	switch {
	case operators[b]:
		n := l.span(0, operators)
		if written := string(l.rest[:n]); written == "=" || written == ":" || written == ":=" || written == "=>" {
			return assign, n
		}
		return operator, n
	case numberChars[b], b == '-' && text.Digits[l.peek(1)] && (l.last < joiner || l.last == number):
		return l.measureNumber()
	case nameChars[b]:
		return name, l.span(0, nameChars)
	}
	l.peek(utf8.UTFMax)
	_, width := utf8.DecodeRune(l.rest)
	return operator, width
}

func (l *lexer) measureNumber() (tokenKind, int) {
	n := l.span(1, numberChars)
	switch {
	case text.Digits.HoldsAny(l.rest[:n]):
		if n = l.span(n, nameChars); l.rest[n-1]|0x20 == 'e' && l.peek(n) == '+' {
			n = l.span(n+1, text.Digits)
		}
		for l.peek(n) == '\'' && text.Digits[l.peek(n+1)] && l.peek(n+2) != '\'' { // as in C++'s 1'000
			n = l.span(n+1, nameChars)
		}
		return number, n
	case n == 2 && l.dashes:
		return joiner, n
	case n > 3:
		return number, n // a row of blanks
	}
	return operator, n
}

// patternLength returns the length of a regular expression, whose quotes and
// brackets are none, or 1 for a division.
func (l *lexer) patternLength() int {
	if l.last == closer || l.last >= name || l.noSlashes {
		return 1
	}
	for n := 1; restOfLine[l.peek(n)] && n < text.HeadSize/64; n++ {
		if l.peek(n) == '\\' {
			n++
		} else if l.peek(n) == '/' {
			return n + 1
		}
	}
	return 1
}

// lineComment returns the length of the marks that start a comment at the nth byte, or 0.
func (l *lexer) lineComment(n int) int {
	mark := l.peek(n)
	isDoubled := (mark == '/' && !l.noSlashes || mark == '-' && l.dashes) && l.peek(n+1) == mark
	if !isDoubled && (mark != '#' || !l.hashes || l.peek(n+1) == '"') {
		return 0
	}
	length := 1
	for l.peek(n+length) == mark || l.peek(n+length) == '!' {
		length++
	}
	return length
}

// lexComment takes a block comment, or line comments that follow one another.
func (l *lexer) lexComment() bool {
	if b := l.peek(0); b != '/' && b != '#' && b != '-' {
		return false
	}
	l.content = row.Spliced{}
	switch {
	case l.has(0, "/*") && !l.noSlashes:
		l.take(2)
		l.lexBlock()
		return true
	case l.dashes && l.has(0, "--") && l.longBracket(2) > 0:
		l.take(2)
		return l.lexString()
	case l.lineComment(0) == 0:
		return false
	}
	for {
		l.take(l.lineComment(0))
		l.keep(l.span(0, restOfLine))
		lineEnd := 1
		if l.has(0, "\r\n") {
			lineEnd++
		}
		if l.ended(0) || l.lineComment(l.span(lineEnd, text.Spaces)) == 0 {
			return true
		}
		l.keep(lineEnd)
		l.take(l.span(0, text.Spaces))
	}
}

// lexBlock takes the rest of a block comment, without the stars that start its lines.
func (l *lexer) lexBlock() {
	for !l.ended(0) {
		if indent := l.span(0, text.Spaces); l.peek(indent) == '*' && l.peek(indent+1) != '/' && l.peek(indent+1) <= ' ' {
			l.take(indent + 1)
		}
		n := 0
		for restOfLine[l.peek(n)] && !l.has(n, "*/") {
			n++
		}
		if l.has(n, "*/") {
			l.keep(n)
			l.take(2)
			return
		}
		l.keep(n + 1)
	}
}

// keep adds the next n bytes to the content.
func (l *lexer) keep(n int) {
	at := l.at
	if l.content.Add(l.take(n), at); l.content.Len() > text.MaxRecord {
		l.err, l.rest = format.TooLong(at, "value"), nil
	}
}

// skipLineEnd moves past the rest of the line if it has only what ends a statement.
func (l *lexer) skipLineEnd() bool {
	n := l.span(0, statementEnd)
	if !l.ended(n) && !text.IsLineEnd(l.peek(n)) {
		return false
	}
	l.take(n + 1)
	return true
}

var statementEnd = text.SetOf(" \t;,)`")

// digitsOf returns a number without the suffix of its type, as in 5u8 and 5L.
func digitsOf(written []byte) []byte {
	n := text.Digits.Leading(written)
	if n > 0 && n < len(written) && len(written)-n <= len("usize") && bytes.ContainsAny(written[n:n+1], "uUiLf_") {
		return written[:n]
	}
	return written
}
