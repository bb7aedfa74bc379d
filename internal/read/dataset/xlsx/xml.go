package xlsx

import (
	"encoding/xml"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"example.com/sudoku/internal/read/dataset"
)

// An xmlVisitor receives the tokens of a document. Only start is required.
type xmlVisitor struct {
	start func(xml.StartElement) error
	text  func([]byte)
	end   func(name string) error
}

// A document gives its raw tokens to a visitor, which takes no memory for
// nesting and no time for name spaces.
type document struct {
	xmlVisitor
	decoder *xml.Decoder
	depth   int
	closed  bool
}

// walk reads on until enough says so, or returns io.EOF at the end.
func (d *document) walk(enough func() bool) (err error) {
	ended := false
	err = dataset.Guard(what, func() error {
		for !enough() {
			token, err := d.decoder.RawToken()
			if ended = dataset.IsEnd(err) && d.closed; ended {
				return nil
			}
			switch t := token.(type) {
			case xml.StartElement:
				d.depth, d.closed = d.depth+1, false
				err = d.start(t)
			case xml.CharData:
				if d.text != nil {
					d.text(t)
				}
			case xml.EndElement:
				d.depth, d.closed = d.depth-1, d.depth == 1
				if d.end != nil {
					err = d.end(t.Name.Local)
				}
			}
			if syntax, ok := err.(*xml.SyntaxError); ok && strings.HasPrefix(syntax.Msg, "unexpected EOF") { //nolint:errorlint // never wrapped
				return io.ErrUnexpectedEOF
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if ended {
		return io.EOF
	}
	return err
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// richText collects a cell's value: a <v>, or the <t> of every run of a string.
// It leaves out <rPh>, the pronunciation that Japanese Excel adds.
type richText struct {
	value    []byte
	inside   bool
	phonetic bool
}

func (t *richText) start(name string) {
	t.phonetic = t.phonetic || name == "rPh"
	t.inside = (name == "t" || name == "v") && !t.phonetic
}

func (t *richText) add(text []byte) {
	if t.inside {
		t.value = append(t.value, text...)
	}
}

func (t *richText) end(name string) {
	t.phonetic = t.phonetic && name != "rPh"
	t.inside = false
}

// take returns the text so far and starts anew.
func (t *richText) take() string {
	s := unescapeOffice(string(t.value))
	t.value = t.value[:0]
	return s
}

var officeEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[[:xdigit:]]{4}_`) })

// unescapeOffice decodes the likes of _x000D_, whose digits are no cells.
func unescapeOffice(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return officeEscape().ReplaceAllStringFunc(s, func(escape string) string {
		code, _ := strconv.ParseUint(strings.Trim(escape, "_x"), 16, 16)
		return string(rune(code))
	})
}
