// Package json reads JSON documents and JSON Lines with jsontext. A syntax error
// ends a document, but only its own line of JSON Lines.
package json

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

type reader struct {
	*format.Stream
	decoder

	habits

	isNamed bool      // the input's name says that it is JSON
	first   text.Line // of the value that is being read
	resume  func()
}

type habits struct {
	oneALine bool // the last value filled one line
	opener   byte // of that value
}

// A place is one between two items of a long value.
type place struct {
	row.Collection
	open  string
	first text.Line
}

func (r *reader) Learnt() format.Lesson {
	if r.Resume == nil || !r.tree.Streams() || r.isHeld() {
		return format.Lesson{Habits: r.habits}
	}
	return format.Lesson{Habits: r.habits, Within: place{r.tree.Collection(), string(r.open), r.first}}
}

func (r *reader) Recall(l format.Lesson) {
	r.habits = l.Habits.(habits)
	if p, ok := l.Within.(place); ok {
		r.tree.Enter(p.Collection)
		r.open, r.isKey, r.first, r.Resume = []byte(p.open), p.open[len(p.open)-1] == '{', p.first, r.resume
		r.moved, r.hasStreamed, r.offset = true, true, -1
	}
}

// New returns the format for a stream. If its name says that it is JSON, no
// array in it is taken for a literal of some other language.
func New(s *format.Stream, isNamed bool) format.Format {
	r := &reader{Stream: s, decoder: decoder{in: s.In, keys: map[string]string{}}, isNamed: isNamed}
	r.tree = row.Tree{Cells: s.Cells, Format: format.JSON, Give: s.Emit, KeepsRecords: s.FreeText}
	r.resume = func() { r.step() }
	return r
}

func (*reader) ReadsBytes() {}

// ReadNext takes a further object of JSON Lines, which has no use for its folded text.
func (r *reader) ReadNext() bool {
	if !r.oneALine || r.opener != '{' || r.Last != format.JSON || r.In.At().Column != 1 || !bytes.HasPrefix(r.In.Window(), []byte(`{"`)) {
		return false
	}
	l := r.In.Unfolded(0)
	if l == nil || l.Text == nil && bytes.IndexByte(l.Raw, 0) >= 0 { // zeros have a message of their own
		return false
	}
	r.first = *l
	r.start(l, true)
	return r.step()
}

func (r *reader) Read(l *text.Line) bool {
	line := l.Trimmed()
	if len(line) == 0 {
		return false
	}
	isNext := r.oneALine && r.Last == format.JSON && l.Start.Column == 1 && (len(r.Held()) == 0 || r.opener == '{')
	if !r.startsValue(l, line, isNext) {
		return !l.Partial && r.isBrokenLine(line, isNext) && r.emitBroken(l, "line is not a whole JSON value")
	}
	isHeld := isNext && len(line) > 1
	if isHeld {
		if l = r.In.Line(0); l == nil {
			return false
		}
	}
	r.first = *l
	r.start(l, isHeld)
	return r.step()
}

var openers = text.SetOf("[{ \t")

// startsValue reports whether a line starts an object or a list that is more than a row.
func (r *reader) startsValue(l *text.Line, line []byte, isNext bool) bool {
	switch {
	case line[0] == '"':
		return r.FreeText && len(line) > 1 && line[len(line)-1] == '"' && r.Last != format.Table && len(r.Held()) == 0
	case line[0] != '{' && line[0] != '[':
		return false
	case isNext && line[0] == r.opener, r.isNamed:
		return true
	}
	opening := line[:openers.Leading(line)]
	inside := line[len(opening):]
	switch {
	case len(inside) == 0 && !l.Partial:
		next := r.In.Line(1)
		return next != nil && bytes.ContainsAny(next.Trimmed()[:min(1, len(next.Trimmed()))], `"[{0123456789n`)
	case len(inside) > 0 && bytes.IndexByte(opening, '{') >= 0:
		return inside[0] == '"' || inside[0] == '}'
	}
	return len(opening) > 1 || len(line) > cells.ClassicCells || len(inside) > 0 && inside[0] == '"' && line[len(line)-1] != ']'
}

// isBrokenLine reports whether a line that starts no value was meant to be one.
func (r *reader) isBrokenLine(line []byte, isNext bool) bool {
	last, hasKey := line[len(line)-1], bytes.Contains(line, []byte(`":`))
	switch {
	case isNext && r.FreeText: // whoever waits for grades needs one for every line
		return !bytes.HasPrefix(line, []byte("```"))
	case line[0] == '{' && last == '}' && hasKey:
		next := r.In.Line(1)
		return isNext || next != nil && bytes.HasPrefix(next.Text, []byte(`{"`))
	case isNext:
		return last == r.opener+2 && (hasKey || bytes.Contains(line, []byte("],"))) && !bytes.Contains(line, []byte("="))
	}
	return last == '}' && hasKey && line[0] == '"' && text.Digits.Count(line) >= cells.FewestGivens && r.Last != format.Table
}

func (r *reader) emitBroken(l *text.Line, message string) bool {
	broken := row.BrokenValue(l.Start, l.Text, "%s", message)
	r.Emit(row.Row{Value: broken, Format: format.JSON, Raw: l.Raw, Lines: 1, Extent: format.Extent(l, 1)})
	r.In.SkipLines(1)
	r.oneALine, r.opener = true, cmp.Or(r.opener, '{')
	return true
}

// step reads until the value ends, or a long one has given an item. It reports
// false if the text proves to be no JSON, and then has not moved the input.
func (r *reader) step() bool {
	given, start := len(r.Items), r.In.At()
	v, done, err := r.decode(func() bool { return len(r.Items) > given })
	switch {
	case err != nil:
		r.Resume = nil
		return r.fail(err)
	case !done:
		r.Resume, r.Repeat, r.Measure = r.resume, format.Repeats, measure
		if member := r.Items[given].Row; member != nil && member.Label.Kind == row.Text {
			r.placeKey(&member.Label, start)
		}
		return true
	}
	r.Resume = nil
	return r.finish(v)
}

// A key that is a number makes a record of any value, so it must stay one.
var (
	keySyntax   = &row.Syntax{Free: stringSyntax.Free, Shortest: 1, Quoted: true}
	countSyntax = &row.Syntax{Free: text.Digits, Shortest: 1, Longest: cells.LongestCount, NoLeadingZero: true}
)

// placeKey says where the key of a step's member stands.
func (r *reader) placeKey(key *row.Value, start text.Position) {
	written := r.In.Marked()
	if quote := between.Leading(written); quote < len(written) && written[quote] == '"' {
		if key.At, key.Syntax = start.After(written[:quote+1]), keySyntax; cells.IsCount(key.Text) {
			key.Syntax = countSyntax
		}
	}
}

// finish gives a whole value, and reads what follows it on its line.
func (r *reader) finish(v row.Value) bool {
	rest, isEnd := r.restOfLine()
	after := bytes.TrimSpace(rest)
	isAlone := isEnd && (len(after) == 0 || string(after) == "," && r.at.Line == r.first.Start.Line && !r.isNamed)
	switch {
	case !isAlone && len(after) > 0 && after[0] != '{' && after[0] != '[':
		return r.fail(format.SyntaxError(r.at.After(rest[:text.Spaces.Leading(rest)]), "JSON", "more follows the end of the value"))
	case !r.moved && !r.isNamed && isOneRow(&v):
		return false
	}
	whole := row.Row{Value: v, Format: format.JSON, Raw: r.first.Raw}
	if !r.hasStreamed {
		whole.Lines = r.at.Line - r.first.Start.Line + 1
	}
	if isAlone && !r.hasStreamed {
		whole.Extent, r.Repeat, r.Measure = format.Extent(&r.first, whole.Lines), format.Repeats, measure
	}
	if r.oneALine = whole.Lines == 1 && r.first.Start.Column == 1; r.first.Text != nil {
		r.opener = r.first.Trimmed()[0]
	}
	if isAlone && r.isHeld() && !r.moved && r.In.Unfolded(0) != nil {
		r.In.SkipLines(1)
	} else if r.commit(); isAlone {
		r.In.Skip(min(len(rest)+1, len(r.In.Window())))
	}
	if v.Kind != row.Streamed {
		r.EmitTitled(whole, r.first.Start.Line)
	}
	return true
}

func isOneRow(v *row.Value) bool {
	return v.Kind == row.List && len(v.Items) > 2 && len(v.Items) <= cells.MaxRow &&
		!v.Any(func(item *row.Value) bool { return !item.IsScalar() || len(item.Text) > len("null") })
}

// fail deals with a value that cannot be read.
func (r *reader) fail(err error) bool {
	fault, _ := errors.AsType[*text.Error](err)
	isSyntax := errors.Is(err, text.ErrSyntax) || errors.Is(err, text.ErrCutOff)
	if isSyntax && !r.hasStreamed && !r.moved {
		switch line := r.In.Line(0); {
		case line != nil && r.isOneOfLines(line, fault):
			return r.emitBroken(line, lineMessage(line, fault))
		case !r.isNamed && (r.Last != "" || len(r.Held()) > 0 || r.mayBeLiteral()):
			return false
		}
	}
	if whole := r.tree.Abandon(); whole.Kind != row.Null && whole.Kind != row.Streamed {
		r.Emit(row.Row{Value: whole, Format: format.JSON})
	}
	if isSyntax && r.isHeld() && r.moved {
		// Part of the line is given already, so only its rest is lost.
		line := text.LineOf(r.first.Raw, r.first.Start)
		broken := row.BrokenValue(fault.Position, line.Text, "%s", lineMessage(&line, fault))
		r.Emit(row.Row{Value: broken, Format: format.JSON})
		r.In.Skip(min(r.limit()+1, len(r.In.Window())))
		return true
	}
	r.Err = err
	return true
}

// isOneOfLines reports whether a broken value is one of JSON Lines, and no document.
func (r *reader) isOneOfLines(l *text.Line, fault *text.Error) bool {
	line := l.Trimmed()
	if r.isHeld() {
		return r.opener == '{' || !bytes.ContainsAny(line, "'N") && text.Digits.Count(line) >= cells.SmallSize
	}
	if len(line) < cells.SmallSize || fault.Position.Line > l.Start.Line+2 || r.mayBeLiteral() && line[0] == '{' {
		return false
	}
	next := r.In.Line(1)
	if next == nil || len(next.Text) < 2 || !openers[next.Text[0]] || next.Text[0] <= ' ' {
		return line[0] == '{' && (r.Last != "" || len(r.Held()) > 0) && fault.Position.Line == l.Start.Line && line[len(line)-1] == '}'
	}
	closer := line[0] + ('}' - '{')
	if next.Text[0] != line[0] || next.Text[len(next.Text)-1] != closer {
		return false
	}
	return line[0] == '{' || next.Text[1] == '[' || len(line) > cells.ClassicCells && next.Text[1] == '"'
}

// mayBeLiteral reports whether the value could be pasted from Python or the like:
// it is an array of cells, or it stopped at a word or a quote of theirs.
func (r *reader) mayBeLiteral() bool {
	rest := bytes.TrimLeft(r.In.Window()[r.used:], " \t\r\n,:")
	isForeign := slices.ContainsFunc([]string{"None", "True", "False", "'"}, func(word string) bool {
		return bytes.HasPrefix(rest, []byte(word))
	})
	return isForeign || !r.hasObject && !r.hasLongText
}

func lineMessage(l *text.Line, fault *text.Error) string {
	if errors.Is(fault, text.ErrCutOff) || !fault.Position.Before(l.At(len(l.Text))) {
		return "JSON value does not end on its line"
	}
	return fmt.Sprintf("%s, at column %d", fault.Message, fault.Position.Column)
}
