package walk

import (
	"bytes"
	"cmp"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

// A program is full of numbers in rows, so there a value is a board only if its
// arithmetic, its name or the boards beside it say so.

// sift returns the parts of a value of a program. What is not kept is a row for the net.
func (w *Walker) sift(r Row) (parts []part) {
	outer := strings.TrimSuffix(r.Set, "[]")
	name := cmp.Or(r.Label.String(), row.LastName(outer))
	if names.Of(name).IsNeverBoard() && !w.HoldsSure(&r.Value) {
		return nil
	}
	if r.InComment || r.Kind == row.Text && (len(r.Text) > cells.MaxValue || w.Board(&r.Value).Several || w.Board(&r.Value).Embedded) {
		for _, found := range w.All(&r.Value) {
			if w.isBoard(found.Board, "", false) && (!r.InComment || w.isNoSketch(found.Board)) {
				inner := r.inner(found.Value, "")
				inner.Label = found.Label
				parts = append(parts, single(inner))
			}
		}
		if parts != nil || r.InComment || cells.IsProse(r.Text) {
			return parts
		}
		return forTheNet(r)
	}
	w.looseRows = nil
	kept, ok := w.prune(r.Value, name, false)
	if w.looseRows != nil {
		parts = forTheNet(r.inner(row.Value{Kind: row.List, At: w.looseRows[0].At, Items: w.looseRows}, ""))
	}
	switch {
	case ok:
	case parts != nil:
		return parts
	case cells.IsProse(r.Text):
		return nil
	case r.IsScalar(), len(r.Items) == 0, r.Count()%cells.ClassicCells == 0:
		return forTheNet(r)
	default:
		return nil // a table of other numbers
	}
	if r.Value = kept; !w.Board(&r.Value).Present() && r.Label.Kind != row.Null {
		switch path := row.JoinPath(outer, name); {
		case r.Kind == row.List:
			return append(parts, r.items(&kept, path+"[]", text.Span{}))
		case r.Set != "": // the label is its key in a long object
		case names.NamesSolutions(name):
			r.Set, r.Label = path, row.Value{}
		default:
			r.Label = row.Value{}
		}
	}
	return append(parts, single(r))
}

func forTheNet(r Row) []part {
	r.Value = row.Value{Kind: row.Streamed, At: r.At, Items: []row.Value{r.Value}}
	r.IsRest, r.isDone = true, true
	return []part{single(r)}
}

// isNoSketch tells a board in a comment from a drawing that explains a technique.
func (w *Walker) isNoSketch(b *cells.RawBoard) bool {
	if b.Size == 0 {
		return w.NearSize(b) == cells.ClassicSize && w.AllFit(b.Signs, cells.ClassicSize)
	}
	_, err := w.Decode(b, "")
	return err == nil
}

// prune returns a value without what is no board, and reports whether any is left.
// Among boards, one that is nearly a board counts too.
func (w *Walker) prune(v row.Value, name string, amongBoards bool) (row.Value, bool) {
	if b := w.Board(&v); b.Present() && !b.Ragged {
		if ok := w.isBoard(b, name, amongBoards); ok || b.Size != 0 || v.IsScalar() {
			return v, ok
		}
	}
	isList := v.Kind == row.List && len(v.Items) == cells.ClassicSize && v.Items[0].IsScalar() && len(v.Items[0].Text) < cells.ClassicSize
	if isList || len(v.Text) == cells.ClassicSize && v.Kind == row.Text && cells.Plain.HoldsAll(v.Text) {
		w.looseRows = append(w.looseRows, v)
	}
	if v.IsScalar() {
		return v, false
	}
	amongBoards = amongBoards || w.areBoards(&v)
	items, found := make([]row.Value, 0, min(len(v.Items), cells.SmallSize)), false
	for _, item := range v.Items {
		if kept, ok := w.prune(item, cmp.Or(item.Name, name), amongBoards); ok {
			items, found = append(items, kept), true
		} else if v.Kind == row.Object && w.isContext(&item) {
			items = append(items, item)
		}
	}
	v.Items, v.Board = items, nil
	return v, found
}

// isContext reports whether a member may be an id, or the rules.
func (w *Walker) isContext(m *row.Value) bool {
	if rules.FieldOf(m.Name) == rules.Regions && w.Board(m).Size != 0 {
		return true
	}
	isNumber := len(m.Text) <= cells.LongestCount && text.Digits.HoldsAll(m.Text)
	return (m.Kind == row.Text || len(m.Text) <= cells.SmallSize || isNumber) && !names.Of(m.Name).IsBoard() && !w.Holds(m)
}

// areBoards reports whether most of the boards among a value's items are sure ones.
func (w *Walker) areBoards(v *row.Value) bool {
	lead, sure := 0, 0
	for i := range v.Items {
		if b := w.Board(&v.Items[i]); b.Present() && w.isBoard(b, "", false) {
			lead, sure = lead+1, sure+1
		} else if b.Present() {
			lead--
		}
	}
	return sure > 0 && lead >= 0
}

func (w *Walker) isBoard(b *cells.RawBoard, name string, amongBoards bool) bool {
	size := w.NearSize(b)
	isNear := size != 0 && w.MostlyFit(b.Signs, size)
	meaning := names.Of(name)
	isNamed := meaning.IsBoard() && names.NamesSudoku(name)
	switch isSure := w.IsSure(b); {
	case b.Certain, b.Ragged, cells.IsMask(b), b.Blanks() == len(b.Signs), b.Size != 0 && cells.IsRegionMap(b):
		return false
	case b.Size == cells.ClassicSize && !text.Digits.HoldsAny(b.Signs): // letters also label lines and cages
		return isSure && (isNamed || amongBoards || w.IsValid(b) && b.Blanks() <= cells.ClassicCells-cells.FewestGivens)
	case isSure && b.Size >= cells.ClassicSize, isSure && b.Size != 0 && w.IsValid(b):
		w.sizes |= 1 << size
		return true
	case isSure && b.Size != 0: // a few numbers make a small board by chance
		return amongBoards || isNamed || w.sizes&(1<<size) != 0
	case isSure:
		return isNear && size >= cells.ClassicSize || isNamed
	case b.Size == cells.ClassicSize && w.sizes&(1<<size) != 0 && w.IsValid(b): // with few givens
		return true
	case isNamed && b.Size == cells.ClassicSize && w.AllFit(b.Signs, b.Size):
		// Tests of a validator have few cells, or many repeats. A board of Go has only 1 and 2.
		isSparse := b.Blanks() > cells.ClassicCells-cells.FewestGivens && bytes.ContainsAny(b.Signs, "3456789")
		return isSparse || meaning.Certain || w.sizes&(1<<size) != 0
	case !isNear, meaning.IsNeverBoard(), meaning.Sense == names.Numbers:
		return false
	}
	return isNamed && meaning.Certain || amongBoards && w.sizes&(1<<size) != 0 && w.AllFit(b.Signs, size)
}
