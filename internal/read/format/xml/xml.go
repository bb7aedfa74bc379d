// Package xml is the adapter from encoding/xml's tokens to a tree of values. An
// element is an object of its attributes and children.
package xml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"slices"
	"unicode/utf8"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

type reader struct {
	*format.Stream
	parser *xml.Decoder
	tree   row.Tree

	// Offsets in the input's window: the end of the last token, and of what the parser has.
	used, fed int
	parsed    int64 // the parser's offset at used
	at        text.Position

	content row.Spliced // the text since the last tag
}

var (
	attributeSyntax = &row.Syntax{Lead: '&', Unescape: unescape, Quoted: true, Free: text.AllBut(`"'<>&`)}
	textSyntax      = &row.Syntax{Lead: '&', Unescape: unescape, Free: text.AllBut("<>&"), Shortest: 1}
)

// Read reads all of a stream as XML.
func Read(s *format.Stream) {
	s.In.Enter(0)
	r := &reader{Stream: s, at: s.In.At()}
	r.tree = row.Tree{Cells: s.Cells, Format: format.XML, Give: s.Emit, NamesRecur: true, KeepsRecords: s.FreeText}
	r.parser = xml.NewDecoder(r)
	r.parser.Entity = xml.HTMLEntity
	r.parser.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	s.Resume, s.Learners = r.step, []format.Learner{r}
}

func (r *reader) Learnt() format.Lesson {
	if r.Repeat == format.Once {
		return format.Lesson{}
	}
	return format.Lesson{Within: r.tree.Collection()}
}

func (r *reader) Recall(l format.Lesson) { r.tree.Enter(l.Within.(row.Collection)) }

// ReadByte feeds the parser, which only checks the syntax: values point into the input.
// So it is given a letter for each byte that is not ASCII, and no encoding can stop it.
func (r *reader) ReadByte() (byte, error) {
	if r.fed-r.used > text.MaxRecord {
		return 0, format.TooLong(r.at, "value")
	} else if r.In.Ended(r.fed) && !r.In.More() {
		return 0, r.In.Err()
	}
	b := r.In.Window()[r.fed]
	if r.fed++; b >= utf8.RuneSelf {
		b = 'x'
	}
	return b, nil
}

// Read is never called: a parser that has ReadByte reads no further than it must.
func (*reader) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

// step reads until there is a row or the text ends.
func (r *reader) step() {
	given, depth, least := len(r.Items), r.tree.Depth(), r.tree.Depth()
	isClear := r.fed == 0 && r.tree.Streams()
	if isClear {
		r.at = r.In.At() // others may have read some elements
	}
	for ; len(r.Items) == given && r.Err == nil; least = min(least, r.tree.Depth()) {
		token, err := r.parser.Token()
		end := min(r.used+int(r.parser.InputOffset()-r.parsed), r.fed)
		source, at := r.In.Window()[r.used:end:end], r.at
		r.used, r.parsed, r.at = end, r.parser.InputOffset(), at.After(source)
		switch token := token.(type) {
		case nil:
			r.fail(err)
		case xml.StartElement:
			r.startElement(token, source, at)
		case xml.EndElement:
			r.endElement()
		case xml.CharData:
			r.addText(source, at)
		}
		if _, isEnd := token.(xml.EndElement); isEnd && len(r.Items) > given || r.used > text.HeadSize && bytes.HasSuffix(source, []byte(">")) {
			r.In.Skip(r.used)
			r.used, r.fed = 0, r.fed-r.used
		}
	}
	if isClear && r.fed == 0 && r.tree.Depth() == depth && least == depth {
		r.Repeat = format.Repeats
	}
}

func (r *reader) fail(err error) {
	fault, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch r.Err = err; {
	case isSyntax && fault.Msg == "unexpected EOF" && r.tree.Depth() > 0:
		r.Err = text.Errorf(text.ErrCutOff, r.at, "the input is cut off: %s never closes", text.Quote("<"+r.tree.Root().Name+">"))
	case isSyntax:
		r.Err = format.SyntaxError(r.at, "XML", fault.Msg)
	case err != r.In.Err() && !errors.Is(err, text.ErrLimit): //nolint:errorlint // the source's own error comes back as it is
		r.Err = format.SyntaxError(r.at, "XML", err.Error())
	}
	// What is whole is given: the innermost element with a board in a child of its own.
	for r.tree.Depth() > 1 && !r.tree.Streams() && !r.holdsRecords() {
		r.tree.Close()
	}
	for r.tree.Depth() > 0 {
		r.endElement()
	}
}

func (r *reader) holdsRecords() bool {
	held := r.tree.Held()
	first := slices.IndexFunc(held, func(v row.Value) bool { return r.tree.IsRecord(&v) })
	return first >= 0 && slices.ContainsFunc(held[first+1:], func(v row.Value) bool { return v.Name == held[first].Name })
}

func (r *reader) startElement(e xml.StartElement, tag []byte, at text.Position) {
	r.endText()
	name := tag[1 : 1+bytes.IndexAny(tag[1:], " \t\r\n/>")]
	if err := r.tree.Open(row.Object, localName(name), at); err != nil {
		r.Err = err
		return
	}
	tag, at = tag[1+len(name):], at.After(tag[:1+len(name)])
	for range e.Attr {
		equals := bytes.IndexByte(tag, '=')
		from := equals + bytes.IndexAny(tag[equals:], `"'`) + 1
		to := from + bytes.IndexByte(tag[from:], tag[from-1])
		v := row.Value{Kind: row.Text, Name: localName(bytes.TrimSpace(tag[:equals])), Text: tag[from:to], Syntax: attributeSyntax}
		v.At = at.After(tag[:from])
		r.tree.Add(v, 0)
		tag, at = tag[to+1:], v.At.After(tag[from:to+1])
	}
}

func localName(name []byte) string { return text.Decode(name[bytes.LastIndexByte(name, ':')+1:]) }

func (r *reader) addText(source []byte, at text.Position) {
	const opening, closing = "<![CDATA[", "]]>"
	if inside, ok := bytes.CutPrefix(source, []byte(opening)); ok {
		source, at = bytes.TrimSuffix(inside, []byte(closing)), at.Right(len(opening))
	}
	if r.content.Len() == 0 {
		blank := len(source) - len(bytes.TrimLeft(source, " \t\r\n"))
		if bytes.ContainsAny(bytes.TrimSpace(source), "\r\n") { // the rows of a grid stay aligned
			blank = bytes.LastIndexAny(source[:blank], "\r\n") + 1
		}
		source, at = source[blank:], at.After(source[:blank])
	}
	r.content.Add(source, at)
}

// endText adds the text since the last tag, under the name of its element.
func (r *reader) endText() {
	v := r.content.Value(r.at)
	if r.content = (row.Spliced{}); v.IsEmpty() || r.Err != nil {
		return
	}
	if v.Text = bytes.TrimRight(v.Text, " \t\r\n"); v.Syntax == nil {
		v.Syntax = textSyntax
	}
	if r.tree.Depth() == 0 {
		r.Emit(row.Row{Value: v, Format: format.XML})
		return
	}
	v.Name = r.tree.Top().Name
	r.tree.Add(v, 0)
}

func (r *reader) endElement() {
	r.endText()
	e, weight := r.tree.Close()
	if e.Kind == row.Object {
		e = r.arrange(e)
	}
	switch {
	case r.tree.Depth() > 0:
		r.tree.Add(e, weight)
	case e.IsScalar():
		r.Emit(row.Row{Value: e, Format: format.XML, Label: row.Value{Kind: row.Word, Text: []byte(e.Name)}})
	case e.Kind != row.Streamed:
		r.Emit(row.Row{Value: e, Format: format.XML})
	}
}

func unescape(escape []byte) (char rune, width int) {
	width = bytes.IndexByte(escape[:min(len(escape), len("&#x0010FFFF;"))], ';') + 1
	if plain := []rune(html.UnescapeString(string(escape[:width]))); len(plain) == 1 {
		return plain[0], width
	}
	return '&', 1
}
