// Package find says what board a value is or holds. It reads a string as loose
// text, so that any shape may stand in any other.
package find

import (
	"bytes"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/format/code"
	"example.com/sudoku/internal/read/format/grid"
	"example.com/sudoku/internal/read/format/line"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/scratch"
	"example.com/sudoku/internal/read/text"
)

// A Finder finds the boards in values.
type Finder struct {
	*cells.Settings

	depth  int // of the strings within strings that it may still open
	inner  *Finder
	input  text.Input
	stream format.Stream
	found  []row.Row
	boards scratch.Pool[cells.RawBoard]
}

// New returns a Finder that goes two deep, as for a grid in a JSON string in a table's field.
func New(settings *cells.Settings) *Finder { return &Finder{Settings: settings, depth: 2} }

// Fork returns a Finder with a copy of the settings, for another goroutine.
func (f *Finder) Fork() *Finder {
	settings := *f.Settings
	settings.Lease = scratch.Lease{}
	return New(&settings)
}

var none = new(cells.RawBoard)

// Board returns the board that a value is, or the one that its text is about. That
// may be damaged, or not Present. The value remembers it.
func (f *Finder) Board(v *row.Value) *cells.RawBoard {
	if v.Board != nil {
		return v.Board
	}
	var b cells.RawBoard
	switch {
	case v.Kind == row.List:
		b = v.ListedBoard(f.Settings)
	case v.Kind == row.Object || v.Kind == row.Streamed || len(v.Text) < len("4E+80"):
		return none
	default:
		b = f.scalarBoard(v)
	}
	if !b.Present() {
		v.Board = none
		return none
	}
	if v.Pinned {
		b = b.Pinned(v.At)
	}
	v.Board = f.boards.Copy(f.Lease, &b)
	return v.Board
}

// Expected is Board where there must be one: anything else is damage.
func (f *Finder) Expected(v *row.Value) *cells.RawBoard {
	switch b := f.Board(v); {
	case b.Present():
		return b
	case v.IsEmpty():
		return new(cells.Damaged(v.At, nil, "board is empty"))
	case v.Kind == row.List:
		return new(cells.Damaged(v.At, nil, "board is missing: found a list of %s", text.Plural(len(v.Items), "item")))
	case !v.IsScalar():
		return b
	case cells.Plain.HoldsAll(v.Text) && text.Digits.HoldsAny(v.Text):
		return new(cells.WrongLength(v.At, v.Text[:min(len(v.Text), text.HeadSize)], f.Intended(v.Text)))
	}
	return new(cells.Damaged(v.At, nil, "board is missing: found %s", text.Quote(v.String())))
}

// Any reports whether a value is a board that passes a test, or has one within it.
func (f *Finder) Any(v *row.Value, test func(*cells.RawBoard) bool) bool {
	if b := f.Board(v); b.Present() {
		return test(b)
	}
	return v.Any(func(item *row.Value) bool { return f.Any(item, test) })
}

// Holds reports whether a value is a board, whole or damaged, or has one within it.
func (f *Finder) Holds(v *row.Value) bool {
	return f.Any(v, func(b *cells.RawBoard) bool { return !cells.IsMask(b) })
}

// HoldsSure is Holds for boards that need no name or pattern to speak for them.
func (f *Finder) HoldsSure(v *row.Value) bool { return f.Any(v, f.IsSure) }

func (f *Finder) scalarBoard(v *row.Value) cells.RawBoard {
	isCells := cells.Plain.HoldsAll(v.Text) || len(v.Text) > cells.ClassicCells && f.IsBoardWord(v.Text)
	isWord := isCells && (v.Syntax == nil || !v.Syntax.IsSpliced())
	switch n := len(v.Text); {
	case cells.IsRounded(v.Text):
	case n < cells.ShortestBoard, n > cells.MaxValue, n > cells.MaxRow && f.SizeOf(n) <= cells.ClassicSize && cells.IsHash(v.Text), cells.IsDecimal(v.Text) && f.SizeOf(n) == 0:
		return cells.RawBoard{}
	case !isWord || n > cells.MaxCells:
		return f.chiefIn(v)
	case !text.Digits.HoldsAny(v.Text) && !f.IsBoardWord(v.Text):
		return cells.RawBoard{}
	case n <= cells.MaxRow && f.SizeOf(n) == 0 && (!cells.Near(n, cells.SmallCells) || f.CountFitting(v.Text, cells.SmallSize) < n):
		return cells.RawBoard{}
	}
	return f.Word(&text.Line{Raw: v.Text, Text: v.Text, Start: v.At}, text.Span{To: len(v.Text)})
}

// chiefIn returns the board that a text is about.
func (f *Finder) chiefIn(v *row.Value) cells.RawBoard {
	const title = 32 // letters
	found := f.search(v)
	if len(found) == 0 {
		return cells.RawBoard{}
	}
	letters := text.Letters.Count(v.Text) - bytes.Count(v.Text, []byte(`\n`))
	for _, blank := range []string{"null", "NULL", "None"} {
		letters -= len(blank) * bytes.Count(v.Text, []byte(blank))
	}
	for i := range found {
		letters -= text.Letters.Count(found[i].Board.Signs)
	}
	b := *f.chiefOf(found)
	switch isEmbedded := letters > cells.MaxTypos; {
	case b.Err != nil && isEmbedded && !b.Certain && 2*len(b.Signs) < f.Usual()*f.Usual():
		return cells.RawBoard{}
	case len(found) > 1 && !isEmbedded && found[0].Board.Err == nil:
		b = cells.Damaged(text.Position{Line: 1, Column: 1}, found[0].Board.Signs, "found several boards in one value")
	case !isEmbedded:
		b = *found[0].Board
	default:
		b.Embedded = true
	}
	isPiece := func(r row.Row) bool { return r.Board.Size == 0 && cells.Side(len(r.Board.Signs)) < f.Usual()-1 }
	boards := len(slices.DeleteFunc(found, isPiece))
	b.Several = boards > 1 && letters < title*boards
	b.Move(v.Locator())
	return b
}

// chiefOf picks the last puzzle, since a prompt has its examples first. Where there
// is none it picks the last board.
func (f *Finder) chiefOf(found []row.Row) *cells.RawBoard {
	if len(found) == 1 {
		return found[0].Board
	}
	largest := 0
	for i := range found {
		largest = max(largest, len(found[i].Board.Signs))
	}
	isPuzzle := func(b *cells.RawBoard) bool { return b.Blanks() > 0 && b.Blanks() < len(b.Signs) }
	for _, qualifies := range []func(*cells.RawBoard) bool{
		func(b *cells.RawBoard) bool {
			return cells.Mostly(len(b.Signs), largest) && (b.Err != nil || isPuzzle(b) && f.IsSure(b))
		},
		func(b *cells.RawBoard) bool { return b.Err == nil && isPuzzle(b) },
		func(b *cells.RawBoard) bool { return b.Err == nil },
	} {
		for _, r := range slices.Backward(found) {
			if qualifies(r.Board) {
				return r.Board
			}
		}
	}
	return found[0].Board
}

// All returns each board in a text as a row, with its title.
func (f *Finder) All(v *row.Value) []row.Row {
	found := f.search(v)
	if f.found = nil; len(found) == 0 {
		return nil
	}
	locate := v.Locator()
	for i, r := range found {
		b := *r.Board
		b.Move(locate)
		found[i] = row.Row{Value: row.CellsValue(b), Label: row.Value{Kind: r.Label.Kind, Text: r.Label.Bytes()}}
	}
	return found
}

// search reads a scalar as a text of its own. Each row is one board, and lasts until the next search.
func (f *Finder) search(v *row.Value) []row.Row {
	mayBeLetters := f.SizeOf(len(v.Text)) != 0 || text.Printable(v.Text) < len(v.Text) || bytes.Contains(v.Text, []byte(`\n`))
	if f.depth == 0 || len(v.Text) < cells.ShortestBoard || cells.Plain.Count(v.Text) < cells.SmallSize && !mayBeLetters {
		return nil
	}
	s := &f.stream
	if f.inner == nil {
		f.inner = &Finder{Settings: f.Settings, depth: f.depth - 1}
		s.Formats = []format.Format{code.New(s), line.New(s), grid.New(s), line.NewShort(s)}
	}
	f.input.Reset(v.Bytes(), text.Position{Line: 1, Column: 1})
	s.Restart(&f.input, f.Settings)
	for f.found = f.found[:0]; s.Err == nil; {
		s.Step()
		for _, item := range s.Items {
			if r := item.Row; r != nil {
				f.inner.Any(&r.Value, func(b *cells.RawBoard) bool {
					f.found = append(f.found, row.Row{Value: row.Value{Board: b}, Label: r.Label})
					return false
				})
			}
		}
		s.Items = s.Items[:0]
	}
	return f.found
}
