package logs

import (
	"bytes"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A printout makes records of labelled boards, such as "quiz: ...", "key: ..." and
// "pred: ...". Each label is a field, and a record starts where the first comes again.
type printout struct {
	open    *node
	labels  []string // of the first record
	isFixed bool     // that record is whole
	pending string   // a label that stands on a line of its own
}

// nameOf returns a label without its numbers.
func nameOf(label []byte) string {
	return strings.ReplaceAll(strings.TrimSpace(names.TitleOf(string(label)).Stem), " ", "_")
}

// takeLine takes a line with no board. It may be a label, or a field whose board is missing.
func (l *log) takeLine(s *row.Skipped) {
	label, rest, isLabelled := bytes.Cut(s.Text, []byte(":"))
	switch name := nameOf(label); {
	case !isLabelled:
	case len(bytes.Trim(rest, " \t*")) == 0:
		l.pending = name
	case slices.Contains(l.labels, name):
		at := text.Position{Line: s.Line, Column: 1}
		l.addPrinted(&row.Row{Value: row.Value{Kind: row.Text, At: at, Text: rest}, Format: l.open.Format}, name)
		l.firstLine, l.lastLine = nil, nil
	}
}

// labelOf returns the label of a bare board, which may stand before it among others on its line.
func (l *log) labelOf(r *row.Row) string {
	name := nameOf(r.Label.Text)
	if l.pending != "" && (name == "" || r.Label.At.Line < r.Start().Line) {
		name = l.pending
	}
	if l.pending = ""; name != "" || r.Format != format.Line || len(r.Raw) > cells.MaxValue {
		return name
	}
	start := l.Board(&r.Value).Start.Column - 1
	before := bytes.TrimRight(r.Raw[:min(max(0, start), len(r.Raw))], " ")
	if !bytes.HasSuffix(before, []byte(":")) && !bytes.HasSuffix(before, []byte("=")) {
		return ""
	}
	before = bytes.TrimRight(before, " :=")
	return nameOf(before[bytes.LastIndexAny(before, text.DigitChars+".,;|")+1:])
}

// takePrinted takes the bare boards of a row, and reports whether they are part of a printout.
func (l *log) takePrinted(r *row.Row) bool {
	if r.Format == format.Line && isObject(&r.Value) {
		first, second := *r, *r
		first.Value, first.Label, second.Value, second.Label = r.Items[0], row.Value{}, r.Items[1], row.Value{}
		return l.labelOf(&second) != "" && l.takePrinted(&first) && l.takePrinted(&second)
	}
	if r.Set != "" || r.Format == format.YAML || !l.Board(&r.Value).Present() {
		return false
	}
	switch name := l.labelOf(r); {
	case name == "" && l.labels == nil && (l.isLenient || !l.Board(&r.Value).IsNearlyFull() || r.Format == format.JSON):
		return false
	case name == "" && l.labels == nil:
		l.fail(text.ErrOption, r.Start(), l.HasSure(), "this board is in no field and has no label; "+useFields)
	case name == "" || l.isFixed && !slices.Contains(l.labels, name) && l.kindOf(&row.Value{Name: name}) < loose:
		l.fail(text.ErrOption, r.Start(), l.HasSure(), "this board has none of the labels of the first record (%s); "+useFields, strings.Join(l.labels, ", "))
	default:
		l.addPrinted(r, name)
	}
	return true
}

const useFields = "save each response whole in a named field, or name a file of responses with --answers"

func (l *log) addPrinted(r *row.Row, name string) {
	if l.labels != nil && name == l.labels[0] {
		l.closePrinted()
		l.isFixed = true
	}
	if !slices.Contains(l.labels, name) {
		l.labels = append(l.labels, name)
	}
	if l.open == nil {
		l.open = &node{Row: row.Row{Value: row.Value{Kind: row.Object, At: r.Start()}, Format: r.Format, Raw: r.Raw}}
		if text.Digits.HoldsAny(r.Label.Text) {
			l.open.Label = r.Label
		}
	}
	v := r.Value
	switch earlier := l.open.Member(name); {
	case earlier == nil:
		v.Name = name
		l.open.Items = append(l.open.Items, v)
	case l.kindOf(earlier) < loose:
		l.fail(text.ErrOption, r.Start(), l.HasSure(), "a second %s comes before the next %s", text.Quote(name), text.Quote(l.labels[0]))
	case earlier.Kind == row.List && earlier.Pinned:
		earlier.Items = append(earlier.Items, v)
	default: // several samples
		*earlier = row.Value{Kind: row.List, Pinned: true, Name: name, At: earlier.At, Items: []row.Value{*earlier, v}}
	}
}

func (l *log) closePrinted() {
	if l.open != nil {
		l.enter(l.open)
		l.open = nil
	}
}
