package logs

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// An ending is how a log has ended so far. Tables and printed text have no closing
// bracket, so only this can show that they were cut. A line end after a short
// answer makes that the model's own.
type ending struct {
	lastRow    *row.Row
	lastRecord *record     // of that row, if it gave one
	hole       *text.Error // the first zero bytes, which stand where text was lost

	// The first and the last line below that row, but for those that are a printout's fields.
	firstLine, lastLine *row.Skipped
}

func (e *ending) follow(item row.Item) {
	if r := item.Row; r != nil {
		*e = ending{lastRow: r, hole: e.hole}
		if e.hole == nil && r.Kind == row.Cells && bytes.IndexByte(r.Raw, 0) >= 0 {
			e.hole = r.Board.Err
		}
	} else if item.Skipped != nil {
		e.firstLine, e.lastLine = cmp.Or(e.firstLine, item.Skipped), item.Skipped
	}
}

// refuseCut tells if a log stops within its last record, once that has been given.
func (l *log) refuseCut() {
	switch r := l.lastRecord; {
	case l.isLenient, l.mode == Puzzles:
	case l.hole != nil && l.HasSure():
		l.refuseDamage(l.hole.Position, l.hole.Message)
	case r != nil && r.set.isSure:
		if at, cause := r.cut(); cause != "" {
			l.Give(plan.Event{Unread: &row.Unread{At: at, Reason: "the log is cut here: " + cause}})
		}
	}
}

func (l *log) refuseDamage(at text.Position, cause string) {
	l.Give(plan.Event{Unread: &row.Unread{At: at, Reason: "the log is cut or damaged here: " + cause}})
}

const addLineEnd = "; if it is whole, add a line end"

// cut returns where and how the log that a record ends is cut. The cause may be empty.
func (r *record) cut() (at text.Position, cause string) {
	last, isPrinted := r.lastValue(), r.labels != nil
	lacksField := isPrinted && len(r.Items) < len(r.labels)
	isYAML := r.Format == format.YAML && r.Set == "" && last.IsScalar() // as one printed record is read
	switch {
	case lacksField && r.isDamaged(last) && (r.lastLine == nil || !text.Letters.HoldsAny(r.lastLine.Text)):
		return last.Start(), "the last record has a damaged board and no field after it"
	case r.lastLine != nil:
		return r.cutBelow(last)
	case !isPrinted && !isYAML && r.Format != format.Table && r.Format != format.Line && r.Format != format.Grid:
	case r.Unended == 0:
	case lacksField:
		return r.Start(), "the last record has too few fields" + addLineEnd
	case r.Format == format.Table && (r.Unended == '"' || r.Unended == '|'), isYAML && strings.IndexByte(`"'}`, r.Unended) >= 0:
	case r.stopsInBoard(last):
		return last.Start(), "it ends within a board" + addLineEnd
	}
	return at, ""
}

// cutBelow looks for the start of a row or a field in the lines below a record's last value.
func (r *record) cutBelow(v *row.Value) (at text.Position, cause string) {
	first, last := r.firstLine, r.lastLine
	isRow := r.Format == format.Table && first.Line == r.lastRow.Extent.To && first.Kind != row.Comment
	name := nameOf(last.Text)
	startsLabel := name != "" && slices.ContainsFunc(r.labels, func(label string) bool { return strings.HasPrefix(label, name) })
	switch at = (text.Position{Line: last.Line, Column: 1}); {
	case isRow && bytes.Count(first.Text, []byte(`"`))%2 == 1:
		return text.Position{Line: first.Line, Column: 1}, "row has a quote that does not close"
	case r.labels != nil && r.pending == r.labels[0]:
		return at, "the last record has no whole board"
	case r.Unended == 0:
	case isRow && first == last && (last.Kind == row.Stray || bytes.ContainsAny(last.Text, `",`)):
		return at, "the last row has too few fields" + addLineEnd
	case startsLabel:
		return at, "the last field has no whole board" + addLineEnd
	case (slices.Contains(r.labels, r.pending) || r.Format != format.Table && r.isDamaged(v)) && !text.Letters.HoldsAny(last.Text):
		return at, "it ends within a board" + addLineEnd
	}
	return at, ""
}

// lastValue returns the value that a record ends with.
func (r *record) lastValue() *row.Value {
	v := &r.Value
	for len(v.Items) > 0 && (v.Kind == row.Object || v.Pinned) {
		v = &v.Items[len(v.Items)-1]
	}
	return v
}

func (r *record) isDamaged(v *row.Value) bool { return r.Board(v).Present() && r.Board(v).Size == 0 }

// stopsInBoard reports whether a value ends with too few cells, and is meant to hold a board.
func (r *record) stopsInBoard(v *row.Value) bool {
	b, puzzle := r.Board(v), r.puzzleBoard()
	isShort := func(count int) bool { return count < len(puzzle.Signs) || puzzle.Size == 0 && b.Size == 0 }
	afterWords := v.Text[bytes.LastIndexAny(v.Text, text.LetterChars)+1:]
	switch i := slices.IndexFunc(r.fields, func(f field) bool { return f.value == v }); {
	case v == r.puzzle.value:
		return b.Size == 0
	case b.Present() && !b.Embedded:
		// In a grid that is cut, the spaces between the last cells may pass for blanks.
		return isShort(len(b.Signs)) || bytes.IndexByte(b.Signs, cells.Empty) >= len(b.Signs)-b.Size
	case r.labels == nil && (i < 0 || r.fields[i].kind != key && !slices.Contains(r.set.responses, r.fields[i].column)):
		return false
	case !isShort(cells.Plain.Count(afterWords)):
		return false
	case len(afterWords) == len(v.Text):
		return text.Digits.HoldsAny(v.Text)
	}
	return text.Digits.Count(afterWords) >= cells.SmallSize && r.answerIn(v) == (sudoku.Grid{})
}
