package reward

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A value is valid JSON as it is written, but for bytes that are not UTF-8. The
// empty value is an absent one.
type value string

func (v value) is(first byte) bool { return v != "" && v[0] == first }

// items returns the items of an array, and nothing for other values.
func (v value) items() (items []value) {
	if p := (parser{text: string(v)}); v.is('[') {
		p.collection(func(_, item value) { items = append(items, item) })
	}
	return items
}

// pair returns two members of an object.
func (v value) pair(firstName, secondName string) (first, second value) {
	if p := (parser{text: string(v)}); v.is('{') {
		p.collection(func(name, member value) {
			switch name.text() {
			case firstName:
				first = member
			case secondName:
				second = member
			}
		})
	}
	return first, second
}

const escapes, escaped = `"\/bfnrt`, "\"\\/\b\f\n\r\t"

// text returns what a string holds, and nothing for other values.
func (v value) text() string {
	if !v.is('"') {
		return ""
	}
	plain, rest, found := strings.Cut(string(v[1:len(v)-1]), `\`)
	if !found {
		return plain
	}
	var text strings.Builder
	for text.Grow(len(v)); found; plain, rest, found = strings.Cut(rest, `\`) {
		if text.WriteString(plain); rest[0] != 'u' {
			text.WriteByte(escaped[strings.IndexByte(escapes, rest[0])])
			rest = rest[1:]
			continue
		}
		char, _ := hexAt(rest[1:])
		if rest = rest[len("u0000"):]; utf16.IsSurrogate(char) && strings.HasPrefix(rest, `\u`) {
			if low, _ := hexAt(rest[2:]); utf16.DecodeRune(char, low) != '\ufffd' {
				char, rest = utf16.DecodeRune(char, low), rest[len(`\u0000`):]
			}
		}
		text.WriteRune(char)
	}
	text.WriteString(plain)
	return text.String()
}

func hexAt(text string) (rune, bool) {
	const digits = 4
	char, err := strconv.ParseUint(text[:min(digits, len(text))], 16, 16)
	return rune(char), err == nil && len(text) >= digits
}

// A parser checks JSON and finds where its values end. It builds nothing, and so
// is many times faster than encoding/json on a long response.
type parser struct {
	text      string
	at, depth int
	err       error
}

const maxDepth = 64

// fail keeps the first error, and ends the text.
func (p *parser) fail(cause string) {
	if p.err == nil {
		p.err = fmt.Errorf("bad JSON at byte %d: %s", p.at+1, cause)
	}
	p.at = len(p.text)
}

func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *parser) skipSpace() {
	for b := p.peek(); b == ' ' || b == '\t' || b == '\r' || b == '\n'; b = p.peek() {
		p.at++
	}
}

func (p *parser) take(b byte) bool {
	found := p.peek() == b
	if found {
		p.at++
	}
	return found
}

func (p *parser) value() value {
	p.skipSpace()
	from := p.at
	switch p.peek() {
	case '"':
		p.string()
	case '{', '[':
		p.collection(func(_, _ value) {})
	default:
		p.scalar()
	}
	v := value(p.text[from:p.at])
	p.skipSpace()
	return v
}

// collection reads an object or an array, whose items have no names.
func (p *parser) collection(each func(name, member value)) {
	closing := byte(']')
	if p.peek() == '{' {
		closing = '}'
	}
	if p.depth++; p.depth > maxDepth {
		p.fail(fmt.Sprintf("values nest more than %d deep", maxDepth))
		return
	}
	p.at++
	p.skipSpace()
	for first := true; p.err == nil && !p.take(closing); first = false {
		if !first && !p.take(',') {
			p.fail("want , or " + string(closing))
		}
		var name value
		if p.skipSpace(); closing == '}' {
			if p.peek() != '"' {
				p.fail("want a name")
			} else if name = p.value(); !p.take(':') {
				p.fail("want :")
			}
		}
		if member := p.value(); p.err == nil {
			each(name, member)
		}
	}
	p.depth--
}

func (p *parser) string() {
	for p.at++; p.err == nil; {
		p.at += plainLength(p.text[p.at:])
		switch rest := p.text[p.at:]; {
		case p.take('"'):
			return
		case len(rest) < 2:
			p.fail("the string never ends")
		case rest[0] != '\\':
			p.fail("a control character is not escaped")
		case strings.IndexByte(escapes, rest[1]) >= 0:
			p.at += 2
		default:
			if _, ok := hexAt(rest[2:]); ok && rest[1] == 'u' {
				p.at += len(`\u0000`)
			} else {
				p.fail("unknown escape")
			}
		}
	}
}

// plainLength counts the bytes before a quote, a backslash or a control
// character, eight at a time: a subtraction borrows from the first such byte.
func plainLength(text string) (n int) {
	const each = 0x0101010101010101
	for ; n+8 <= len(text); n += 8 {
		b := text[n : n+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		if stops := ((word - ' '*each) | ((word ^ '"'*each) - each) | ((word ^ '\\'*each) - each)) &^ word & (0x80 * each); stops != 0 {
			return n + bits.TrailingZeros64(stops)/8
		}
	}
	for n < len(text) && text[n] >= ' ' && text[n] != '"' && text[n] != '\\' {
		n++
	}
	return n
}

func (p *parser) scalar() {
	for _, word := range [...]string{"true", "false", "null"} {
		if strings.HasPrefix(p.text[p.at:], word) {
			p.at += len(word)
			return
		}
	}
	p.take('-')
	ok := p.take('0') || p.digits()
	if ok && p.take('.') {
		ok = p.digits()
	}
	if ok && (p.take('e') || p.take('E')) {
		_ = p.take('+') || p.take('-')
		ok = p.digits()
	}
	if !ok {
		p.fail("want a value")
	}
}

func (p *parser) digits() bool {
	from := p.at
	for p.peek() >= '0' && p.peek() <= '9' {
		p.at++
	}
	return p.at > from
}
