// Package text turns a stream of bytes in UTF-8 or UTF-16 into lines and
// characters that know where they stand.
package text

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// A Position is a place in the text. Lines and columns count from 1, and
// columns count characters. In a data set they are a row and a column.
type Position struct{ Line, Column int }

func (p Position) String() string { return strconv.Itoa(p.Line) + ":" + strconv.Itoa(p.Column) }

// Right returns the position n characters on.
func (p Position) Right(n int) Position { return Position{p.Line, p.Column + n} }

// After returns the position that follows text, which starts at p.
func (p Position) After(text []byte) Position {
	for i := 0; i < len(text); i++ {
		if text[i] < utf8.RuneSelf {
			plain := Printable(text[i:])
			if i, p.Column = i+plain, p.Column+plain; i == len(text) {
				break
			}
		}
		switch b := text[i]; {
		case b == '\n' && i > 0 && text[i-1] == '\r':
		case IsLineEnd(b):
			p = Position{p.Line + 1, 1}
		case b >= utf8.RuneSelf:
			_, width := utf8.DecodeRune(text[i:])
			i += width - 1
			fallthrough
		default:
			p.Column++
		}
	}
	return p
}

// The kinds of [Error]. ErrMalformed concerns one record; the others end the input.
var (
	ErrMalformed   = errors.New("malformed record")
	ErrNoBoard     = errors.New("no board")
	ErrUnsupported = errors.New("unsupported input")
	ErrCutOff      = errors.New("input is cut off")
	ErrSyntax      = errors.New("syntax error")
	ErrLimit       = errors.New("input is past a limit")
	ErrOption      = errors.New("option does not fit")
)

// An Error names a place in the input and what is wrong there.
type Error struct {
	Position Position // zero when the whole input is concerned
	Message  string   // the cause, with any text from the input quoted
	Err      error    // one of the Err variables
}

func (e *Error) Error() string {
	if e.Position.Line == 0 {
		return e.Message
	}
	return e.Position.String() + ": " + e.Message
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an Error of a kind.
func Errorf(kind error, at Position, format string, args ...any) *Error {
	return &Error{Position: at, Message: fmt.Sprintf(format, args...), Err: kind}
}

// Malformed returns an Error about one record.
func Malformed(at Position, format string, args ...any) *Error {
	return Errorf(ErrMalformed, at, format, args...)
}

// Quote makes a short, printable excerpt of the input for a message.
func Quote(text string) string {
	const longest = 24
	for i := range text {
		if i >= longest {
			return strconv.Quote(text[:i]) + "..."
		}
	}
	return strconv.Quote(text)
}

// Plural returns "1 cell" or "2 cells".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Before reports whether p comes earlier in the text than another position.
func (p Position) Before(other Position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Column < other.Column
}
