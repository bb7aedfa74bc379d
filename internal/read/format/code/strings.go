package code

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A quoting says how one string literal is written.
type quoting struct {
	opening   int // its length, with any prefix
	closing   string
	raw       bool
	spansLine bool
}

var (
	prefixChars = text.SetOf("rRbBfFuUL8@$")
	hashChar    = text.SetOf("#")
	equalsChar  = text.SetOf("=")
	tagChars    = text.SetOf(text.LetterChars + "_")
)

// longBracket returns the length of Lua's [[ or [==[ at the nth byte, or 0.
func (l *lexer) longBracket(n int) int {
	if end := l.span(n+1, equalsChar); l.peek(n) == '[' && l.peek(end) == '[' {
		return end + 1 - n
	}
	return 0
}

// quotingHere returns how the string that starts here is written, if one does.
func (l *lexer) quotingHere() (q quoting, ok bool) {
	switch b := l.peek(0); {
	case b == '[' && l.dashes && l.longBracket(0) > 0:
		n := l.longBracket(0)
		return quoting{n, "]" + strings.Repeat("=", n-2) + "]", true, true}, true
	case b == '`':
		return quoting{1, "`", l.rawBackticks, true}, true
	case b == "“"[0] && l.has(0, "“"):
		return quoting{opening: len("“"), closing: "”"}, true
	case b == "‘"[0] && l.has(0, "‘"):
		return quoting{opening: len("‘"), closing: "’"}, true
	}
	prefix := min(3, l.span(0, prefixChars))
	at := l.span(prefix, hashChar)
	quote := l.peek(at)
	if quote != '"' && (quote != '\'' || at > prefix) {
		return q, false
	}
	letters, hashes, mark := l.rest[:prefix], string(l.rest[prefix:at]), string(rune(quote))
	q = quoting{at + 1, mark + hashes, bytes.ContainsAny(letters, "rR@") || hashes != "", l.rust || bytes.ContainsAny(letters, "@")}
	switch tag := l.span(at+1, tagChars); {
	case l.has(at, mark+mark+mark) && !q.spansLine:
		q.opening, q.closing, q.spansLine = at+3, mark+mark+mark+hashes, true
	case bytes.HasSuffix(letters, []byte("R")) && l.peek(tag) == '(' && !l.noSlashes:
		q.opening, q.closing, q.spansLine = tag+1, ")"+string(l.rest[at+1:tag])+mark, true
	case quote == '\'' && l.rust:
		return q, l.peek(at+1) == '\\' || l.peek(at+2) == '\'' // or it is a lifetime
	}
	return q, true
}

// lexString takes a string. A quote that does not close where it must is none.
func (l *lexer) lexString() bool {
	q, ok := l.quotingHere()
	if !ok {
		return false
	}
	// Where raw strings may not span lines, a backslash still hides the quote after it.
	escapes, end := !q.raw || l.noSlashes && !l.dashes, q.opening
	for ; !l.has(end, q.closing); end++ {
		switch b := l.peek(end); {
		case l.ended(end), text.IsLineEnd(b) && !q.spansLine:
			return false
		case b == '\\' && escapes && l.has(end+1, "\r\n"):
			end += 2
		case b == '\\' && escapes && l.dashes && l.peek(end+1) == 'z':
			end = l.span(end+2, blankChars) - 1
		case b == '\\' && escapes:
			end++
		}
	}
	l.take(q.opening)
	l.content = row.Spliced{}
	for left := end - q.opening; left > 0 && l.err == nil; {
		before := len(l.rest)
		if n := bytes.IndexByte(l.rest[:left], '\\'); q.raw || n < 0 {
			l.keep(left)
		} else {
			l.keep(n)
			l.lexEscape(left - n)
		}
		left -= before - len(l.rest)
	}
	l.take(len(q.closing))
	return true
}

// lexEscape takes the escape that starts the next so many bytes.
func (l *lexer) lexEscape(left int) {
	escape, at := l.rest[:min(left, len(`\U0010FFFF`))], l.at
	if len(escape) > 1 && (text.IsLineEnd(escape[1]) || escape[1] == 'z' && l.dashes) { // it joins two lines
		if l.take(2); l.rust || escape[1] == 'z' {
			l.take(len(l.rest[:left-2]) - len(bytes.TrimLeft(l.rest[:left-2], " \t\r\n")))
		}
		return
	}
	char, _, rest, err := strconv.UnquoteChar(string(escape), 0)
	if digits := min(3, text.Digits.Leading(escape[1:])); l.dashes && digits > 0 { // Lua counts in decimal
		code, _ := strconv.Atoi(string(escape[1 : 1+digits]))
		char, rest = rune(code), string(escape[1+digits:])
	} else if hex, after, ok := strings.Cut(string(escape), "}"); ok && strings.HasPrefix(hex, `\u{`) {
		code, _ := strconv.ParseInt(hex[len(`\u{`):], 16, 32)
		char, rest = rune(code), after
	} else if err != nil {
		char, rest = rune(escape[len(escape[:min(2, len(escape))])-1]), string(escape[min(2, len(escape)):])
	}
	if l.take(len(escape) - len(rest)); char != '\r' || !l.has(0, `\n`) { // both are one line end
		l.content.Add(utf8.AppendRune(nil, char), at)
	}
}
