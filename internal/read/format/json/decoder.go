package json

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A decoder is the adapter from jsontext's tokens to a tree of values. The parser
// reads a copy of the input's window, and values point into the window itself.
type decoder struct {
	in     *text.Input
	parser jsontext.Decoder
	tree   row.Tree

	open  []byte // the brackets
	key   string
	isKey bool // the next string is one
	keys  map[string]string

	// Offsets in the window: the end of the last token, and of what the parser has been given.
	used, fed int
	lineEnd   int64         // an offset in the input past which the parser gets nothing, or 0
	at        text.Position // of used
	offset    int64         // of the window, when the parser last read
	ahead     int64         // what its offsets lack to be those of the window
	prefix    []byte        // that it is given first

	moved, hasStreamed     bool // the input has left the value's start; items were given
	hasObject, hasLongText bool
	isPlain                bool // the value is held to a line on which each byte is a column
}

var (
	stringSyntax = &row.Syntax{Lead: '\\', Unescape: unescape, EscapeWidth: escapeWidth, Quoted: true, Free: text.AllBut(`"\`)}

	// A number of a row's own may vary in its digits, but not so that it starts with 0.
	numberSyntax = &row.Syntax{Free: text.Digits, Shortest: 1, Longest: cells.LongestNumber, Within: true, NoLeadingZero: true}

	options = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
)

// start begins a value on a line, which may have to hold all of it.
func (d *decoder) start(l *text.Line, isHeld bool) {
	d.tree.Reset()
	d.used, d.at = 0, l.Start
	if bytes.HasPrefix(d.in.Window(), []byte("\ufeff")) {
		d.used = len("\ufeff")
	}
	if d.lineEnd, d.isPlain = 0, isHeld && len(l.Raw) == len(l.Text); isHeld {
		d.lineEnd = d.in.Offset() + int64(d.used+len(l.Raw))
	}
	d.open, d.key, d.isKey = d.open[:0], "", false
	d.moved, d.hasStreamed, d.hasObject, d.hasLongText = false, false, false, false
	d.restart()
}

func (d *decoder) isHeld() bool { return d.lineEnd > 0 }

// limit returns the end of a held value's line as an offset in the window.
func (d *decoder) limit() int { return int(d.lineEnd - d.in.Offset()) }

// restart has the parser go on after the last token, as after an item of what is open.
func (d *decoder) restart() {
	d.prefix = nil
	for _, bracket := range d.open {
		if d.prefix = append(d.prefix, bracket); bracket == '{' {
			d.prefix = append(d.prefix, `"":`...)
		}
	}
	if len(d.open) > 0 {
		d.prefix = append(d.prefix, `""`...)
	}
	length := int64(len(d.prefix))
	d.fed, d.offset, d.ahead = d.used, d.in.Offset(), int64(d.used)-length
	d.parser.Reset(d, options...)
	for d.parser.InputOffset() < length {
		_, _ = d.parser.ReadToken() // the prefix is sound
	}
}

// Read feeds the parser.
func (d *decoder) Read(p []byte) (n int, err error) {
	switch {
	case len(d.prefix) > 0:
		n = copy(p, d.prefix)
		d.prefix = d.prefix[n:]
		return n, nil
	case d.fed-d.used > text.MaxRecord:
		return 0, format.TooLong(d.at, "value")
	case d.isHeld() && d.fed == d.limit(), d.fed == len(d.in.Window()) && !d.in.More():
		return 0, io.EOF
	}
	window := d.in.Window()
	if d.isHeld() {
		window = window[:d.limit()]
	}
	n = copy(p, window[d.fed:])
	d.fed += n
	return n, nil
}

// commit moves the input to the end of the last token.
func (d *decoder) commit() {
	before := d.in.Offset()
	d.in.Skip(d.used)
	n := int(d.in.Offset() - before)
	d.used, d.fed, d.ahead, d.offset, d.moved = 0, d.fed-n, d.ahead-int64(n), d.in.Offset(), true
}

// decode reads tokens until the value is done, or until it may pause.
func (d *decoder) decode(mayPause func() bool) (v row.Value, done bool, err error) {
	if d.offset != d.in.Offset() { // others have read some items
		d.at = d.in.At()
		d.restart()
	}
	for {
		weight, done, err := d.next(&v)
		if err != nil {
			return v, false, err
		} else if !done {
			continue
		} else if len(d.open) == 0 {
			return v, true, nil
		}
		d.tree.Add(v, weight)
		d.isKey, d.hasStreamed = d.open[len(d.open)-1] == '{', d.hasStreamed || d.tree.Streams()
		if pauses := mayPause(); pauses || !d.isHeld() && d.used > text.MaxRecord/16 {
			if d.commit(); pauses {
				return v, false, nil
			}
		}
	}
}

var between = text.SetOf(" \t\r\n,:")

// next reads one token, and reports whether that completes a value. It writes that to v, to spare a copy.
func (d *decoder) next(v *row.Value) (weight int, done bool, err error) {
	_, err = d.parser.ReadToken()
	rest := d.in.Window()[d.used:]
	from, to := between.Leading(rest), int(d.parser.InputOffset()+d.ahead)-d.used
	if err != nil {
		if to = d.specialNumber(from, err); to == 0 {
			return 0, false, d.explain(err)
		}
		rest = d.in.Window()[d.used:]
		defer d.restart()
	}
	token := rest[from:to:to]
	v.Kind, v.Name, v.At, v.Text, v.Items, v.Syntax = row.Word, d.key, d.at.Right(from), token, nil, numberSyntax
	if d.used += to; d.isPlain {
		d.at = d.at.Right(to)
	} else {
		v.At = d.at.After(rest[:from])
		d.at = v.At.After(token)
	}
	switch token[0] {
	case '{', '[':
		kind := row.List
		if d.isKey = token[0] == '{'; d.isKey {
			kind, d.hasObject = row.Object, true
		}
		d.open, d.key = append(d.open, token[0]), ""
		if tooDeep := d.tree.Open(kind, v.Name, v.At); tooDeep != nil {
			return 0, false, tooDeep
		}
		return 0, false, nil
	case '}', ']':
		d.open = d.open[:len(d.open)-1]
		*v, weight = d.tree.Close()
	case '"':
		v.Kind, v.At, v.Text, v.Syntax = row.Text, v.At.Right(1), token[1:len(token)-1], stringSyntax
		if d.hasLongText = d.hasLongText || len(token) > cells.MaxRow; d.isKey {
			d.key, d.isKey = d.keyOf(v), false
			return 0, false, nil
		}
	case 'n':
		v.Kind = row.Null
	}
	d.key, d.isKey = "", false
	return weight, true, nil
}

// keyOf returns a key without making a string each time it recurs.
func (d *decoder) keyOf(v *row.Value) string {
	const mostKeys = 1024
	key, known := d.keys[string(v.Text)]
	if !known {
		if key = v.String(); len(d.keys) < mostKeys && len(key) <= cells.ClassicCells {
			d.keys[string(v.Text)] = key
		}
	}
	return key
}

// specialNumber returns the end of a NaN or an Infinity where the parser wanted a
// value, or 0. Python writes these by default, and reads them back.
func (d *decoder) specialNumber(from int, err error) int {
	fault, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || d.isKey || len(d.open) == 0 || int(fault.ByteOffset+d.ahead) < d.used+from || strings.Contains(fault.Err.Error(), "after") {
		return 0
	}
	for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
		n := 0
		for n < len(word) && d.in.Peek(d.used+from+n) == word[n] {
			n++
		}
		if n == len(word) {
			return from + n
		}
	}
	return 0
}

// explain gives an error of the parser its position.
func (d *decoder) explain(err error) error {
	if own, ok := errors.AsType[*text.Error](err); ok {
		return own
	}
	rest := d.in.Window()[d.used:d.fed]
	fault, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case ok && !errors.Is(err, io.ErrUnexpectedEOF):
		offset := min(max(0, int(fault.ByteOffset+d.ahead)-d.used), len(rest))
		return format.SyntaxError(d.at.After(rest[:offset]), "JSON", fault.Err.Error())
	case !d.isHeld() && !d.in.Complete():
		return d.in.Err()
	case len(d.open) == 0:
		return text.Errorf(text.ErrCutOff, d.at.After(rest), "the input is cut off within a string")
	}
	return text.Errorf(text.ErrCutOff, d.at.After(rest), "the input is cut off: the %q at %v never closes", d.open[0], d.tree.Root().At)
}

// restOfLine returns what follows the last token on its line, or the start of that.
func (d *decoder) restOfLine() (rest []byte, isEnd bool) {
	n := d.used
	for ; n-d.used < cells.MaxRow; n++ {
		if b := d.in.Peek(n); text.IsLineEnd(b) || d.in.Ended(n) {
			return d.in.Window()[d.used:n], true
		}
	}
	return d.in.Window()[d.used:n], false
}

var controls = [256]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f'}

var hexDigits = text.SetOf(text.DigitChars + "abcdefABCDEF")

func escapeWidth(escape []byte) int {
	const width = len(`\u0000`)
	switch {
	case len(escape) > 1 && (controls[escape[1]] != 0 || strings.IndexByte(`"\/`, escape[1]) >= 0):
		return 2
	case len(escape) >= width && escape[1] == 'u' && hexDigits.HoldsAll(escape[2:width]):
		return width
	}
	return 0
}

// unescape returns the character that an escape stands for, and its length. The
// parser has checked it.
func unescape(escape []byte) (rune, int) {
	const width = len(`\u0000`)
	if control := controls[escape[1]]; control != 0 {
		return rune(control), 2
	} else if escape[1] != 'u' {
		return rune(escape[1]), 2
	}
	code := func(escape []byte) (n rune) {
		for _, digit := range escape[2:width] {
			n = n<<4 | rune(digit&0xf+9*(digit>>6)) // only letters have the seventh bit
		}
		return n
	}
	if first := code(escape); !utf16.IsSurrogate(first) || !bytes.HasPrefix(escape[width:], []byte(`\u`)) {
		return first, width
	}
	return utf16.DecodeRune(code(escape), code(escape[width:])), 2 * width
}
