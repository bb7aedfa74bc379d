package row

import (
	"bytes"
	"slices"
	"strconv"
	"sync"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/text"
)

// ListedBoard returns the board that a list of cells or of rows is, whole or with
// about the right shape. Any other value gives the zero RawBoard.
func (v *Value) ListedBoard(s *cells.Settings) cells.RawBoard {
	if v.Kind != List || len(v.Items) == 0 || len(v.Items) > cells.MaxCells {
		return cells.RawBoard{}
	}
	isFlat := !v.Any(func(item *Value) bool { return !item.IsScalar() || len(item.Text) >= cells.SmallSize-1 })
	if isFlat && len(v.Items) < cells.ShortestBoard {
		return cells.RawBoard{}
	}
	l := newListing(s, v)
	defer listings.Put(l)
	if isFlat {
		return l.flat()
	}
	if b, ok := l.placed(); ok {
		return b
	}
	if rows := l.rows(make([]listRow, 0, cells.MaxSize)); rows != nil {
		if l.hasBareCells && cells.Blanks.HoldsAll(l.run.Signs) {
			return cells.RawBoard{}
		}
		return l.grid(rows)
	}
	return l.flat()
}

// flat reads a list of cells.
func (l *listing) flat() cells.RawBoard {
	if l.run.Reset(); len(l.list.Items) < cells.ShortestBoard || !l.addCells(l.list) {
		return cells.RawBoard{}
	}
	signs := l.run.Signs
	switch size := l.Intended(signs); {
	case !l.MostlyFit(signs, size), 3*cells.Distance(len(signs), size*size) > 2*size*size:
		return cells.RawBoard{}
	case len(signs) != size*size:
		return cells.WrongLength(l.list.At, signs, size)
	default:
		return l.run.Raw(size)
	}
}

// A listing collects the cells of one list.
type listing struct {
	*cells.Settings
	list *Value
	run  cells.Run

	hasBareCells bool
}

var listings = sync.Pool{New: func() any { return new(listing) }}

func newListing(s *cells.Settings, list *Value) *listing {
	l := listings.Get().(*listing)
	l.run.Reset()
	l.Settings, l.list, l.hasBareCells = s, list, false
	return l
}

// AsCell returns the scalar that a value is or, as an object, holds for its digit; or nil.
func (v *Value) AsCell() *Value {
	cell := v
	if v.Kind == Object {
		cell = v.Member("value", "digit", "val", "num", "number", "cell", "given", "guess")
		if len(v.Items) == 1 && !names.Of(v.Items[0].Name).IsNeverBoard() {
			cell = &v.Items[0]
		}
		if cell == nil || len(cell.Text) > len("null") || string(cell.Text) == "true" {
			return nil
		}
	}
	if !cell.IsScalar() || len(cell.Text) > cells.LongestNumber {
		return nil
	}
	return cell
}

// AddTo adds a scalar to a run as one cell.
func (v *Value) AddTo(run *cells.Run) {
	sign := byte(cells.Empty)
	switch {
	case v.Kind == Null, len(v.Text) == 0:
	case len(v.Text) == 1 && v.Text[0] > ' ' && v.Text[0] < cells.Odd:
		sign = v.Text[0]
	case string(v.Text) != "\x00":
		sign = cells.SignOf(bytes.TrimSpace(text.Fold(v.Bytes())))
	}
	if sign == cells.Odd {
		run.AddOdd(v.Bytes(), v.At)
	} else {
		run.Add(sign, v.At)
	}
}

// addCells adds the items of a list, if each can be one cell.
func (l *listing) addCells(list *Value) bool {
	return len(list.Items) <= cells.MaxCells && !list.Any(func(item *Value) bool {
		cell := item.AsCell()
		if cell == nil && item.Kind == Object && list != l.list && len(list.Items) == len(l.list.Items) {
			cell, l.hasBareCells = &Value{At: item.At}, true // with only a colour or pencil marks
		}
		if cell != nil {
			cell.AddTo(&l.run)
		}
		return cell == nil
	})
}

// addRowText adds the cells of a string such as "53..7...." or "5 3 0 0 7 0 0 0 0",
// and reports whether it is written like a row.
func (l *listing) addRowText(v *Value) bool {
	isNumber := (cells.IsDecimal(v.Text) || cells.SignOf(v.Text) != cells.Odd) && v.Kind == Word && !l.IsSize(len(v.Text))
	if len(v.Text) < cells.SmallSize-1 || isNumber || cells.IsDate(v.Text) {
		return false
	}
	line, from := text.LineOf(bytes.TrimRight(v.Bytes(), "\r\n"), v.At), len(l.run.Signs)
	words := text.AppendWords(make([]text.Span, 0, cells.MaxRow), line.Text, cells.RowBreaks)
	switch {
	case len(line.Text) <= cells.ClassicSize && l.IsSize(len(line.Text)) && !cells.Blanks.HoldsAny(line.Text):
		l.run.AddChars(&line, text.Span{To: len(line.Text)}) // spaces are its blanks
	case len(words) >= cells.SmallSize-1 && words[0].Len() <= 2:
		for _, word := range words {
			l.run.AddWord(&line, word)
		}
	default:
		for _, word := range words {
			l.run.AddChars(&line, word)
		}
	}
	signs := l.run.Signs[from:]
	if 2*text.Letters.Count(signs) < len(signs) {
		return l.MostlyFit(signs, len(signs))
	}
	return l.IsSize(len(signs)) && l.AllFit(signs, len(signs)) && (len(words) == 1 || len(words) == len(signs))
}

// A listRow is one item of a list that may be a grid.
type listRow struct {
	text.Span // in the run
	item      *Value
}

// rows appends the rows of the list, if most of its items are such and none is a board.
func (l *listing) rows(rows []listRow) []listRow {
	if len(l.list.Items) > 4*cells.MaxRow {
		return nil
	}
	runs := make([][]byte, 0, cells.MaxSize)
	for i := range l.list.Items {
		item, from := &l.list.Items[i], len(l.run.Signs)
		switch {
		case item.Kind == Text && cells.IsRule(item.Text) && len(item.Text) != cells.ClassicSize:
			continue
		case item.Kind == List && l.addCells(item):
		case !item.IsScalar() || len(item.Text) > 4*cells.MaxRow:
			return nil
		case !l.addRowText(item):
			rows = append(rows, listRow{text.Span{From: from, To: len(l.run.Signs)}, item})
			continue
		}
		signs := l.run.Signs[from:]
		if size := l.SizeOf(len(signs)); len(signs) > cells.MaxRow && size != 0 && l.AllFit(signs, size) {
			return nil
		}
		rows, runs = append(rows, listRow{text.Span{From: from, To: len(l.run.Signs)}, item}), append(runs, signs)
	}
	if 2*len(runs) <= len(rows) || l.AreSmallBoards(runs) {
		return nil
	}
	return rows
}

func (l *listing) grid(rows []listRow) cells.RawBoard {
	var vote cells.Vote
	for _, row := range rows {
		vote.Add(row.Len())
	}
	signs, height, width := l.run.Signs, len(rows), vote.Winner
	isEven := !slices.ContainsFunc(rows, func(row listRow) bool { return row.Len() != width })
	if whole := l.SizeOf(len(signs)); isEven && whole >= cells.ClassicSize && width%whole == 0 && l.MostlyFit(signs, whole) {
		return l.run.Raw(whole) // rows, or bands
	}
	size := l.sizeOf(height, width)
	odd := slices.IndexFunc(rows, func(row listRow) bool { return row.Len() != size })
	isWhole := height == size && odd < 0
	switch {
	case !isAboutSquare(height, width), !l.MostlyFit(signs, max(size, width)) && (!isWhole || size != cells.ClassicSize):
		return cells.RawBoard{}
	case height != size:
		return cells.WrongDimensions(l.list.At, signs, height, width, size)
	case odd >= 0:
		wrongRows := cells.Count(rows, func(row listRow) bool { return row.Len() != width })
		return cells.WrongRow(rows[odd].item.Start(), signs, wrongRows, odd, rows[odd].Len(), size)
	}
	return l.run.Raw(size)
}

// sizeOf returns the size that a grid was likely meant to have.
func (l *listing) sizeOf(height, width int) int {
	switch {
	case height == cells.ClassicSize && cells.Distance(height, width) == 1 && l.IsSize(height):
		return height
	case l.IsSize(width):
		return width
	case l.IsSize(height):
		return height
	}
	return l.Sizes()[0]
}

// isAboutSquare also allows a 9x9 grid that was cut off or run together with another.
func isAboutSquare(height, width int) bool {
	if width == cells.ClassicSize {
		return height >= cells.SmallSize && height <= 2*width
	}
	return cells.Near(height, width) && min(width, height) >= cells.SmallSize-1 && max(width, height) >= cells.SmallSize &&
		(width <= cells.MaxRow || width == height)
}

// placed reads a list of cells that name their rows and columns. Others are blank.
func (l *listing) placed() (cells.RawBoard, bool) {
	var spots [][2]int
	low, high := 1, 0
	for i := range l.list.Items {
		item := &l.list.Items[i]
		if item.Kind != Object || digitOfPlaced(item) == nil {
			return cells.RawBoard{}, false
		}
		row, noRow := strconv.Atoi(item.Member("row", "r", "y").String())
		column, noColumn := strconv.Atoi(item.Member("col", "column", "c", "x").String())
		if noRow != nil || noColumn != nil || min(row, column) < 0 || max(row, column) > cells.MaxSize {
			return cells.RawBoard{}, false
		}
		spots, low, high = append(spots, [2]int{row, column}), min(low, row, column), max(high, row, column)
	}
	size := high - low + 1
	if size*size != len(spots) && size < cells.ClassicSize && size > 6 {
		size = cells.ClassicSize // its last rows and columns are blank
	}
	if !l.IsSize(size) || len(spots) < min(cells.FewestGivens, size*size/4) {
		return cells.RawBoard{}, false
	}
	listed := make([]*Value, size*size)
	for i, spot := range spots {
		item, n := &l.list.Items[i], (spot[0]-low)*size+spot[1]-low
		if listed[n] != nil {
			return cells.Damaged(item.At, nil, "a cell is given twice"), true
		}
		listed[n] = digitOfPlaced(item)
	}
	for _, cell := range listed {
		if cell == nil {
			cell = &Value{At: l.list.At}
		}
		cell.AddTo(&l.run)
	}
	b, fits := l.run.Raw(size), l.MostlyFit(l.run.Signs, size) && !cells.Blanks.HoldsAll(l.run.Signs)
	l.run.Reset()
	return b, fits
}

// digitOfPlaced returns the digit of a cell with a row and a column, whatever its name.
func digitOfPlaced(cell *Value) *Value {
	if len(cell.Items) == 2 {
		return &Value{At: cell.At}
	} else if digit := cell.AsCell(); digit != nil || len(cell.Items) != 3 {
		return digit
	}
	for i := range cell.Items {
		if other := &cell.Items[i]; other != cell.Member("row", "r", "y") && other != cell.Member("col", "column", "c", "x") {
			return other.AsCell()
		}
	}
	return nil
}
