package logs

import (
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/chat"
	"example.com/sudoku/internal/read/row"
)

// valuesAt is Find, with a null for each item of a list that lacks the rest of the
// path, as a sample that was refused does. Items with a type are the blocks of one sample.
func valuesAt(v *row.Value, path string) (found []*row.Value) {
	head, rest, isList := strings.Cut(path, "[]")
	if !isList {
		return v.Find(path)
	}
	for _, item := range v.Find(head + "[]") {
		own := valuesAt(item, rest)
		if own == nil && item.Member("type") == nil {
			own = []*row.Value{{At: item.At}}
		}
		found = append(found, own...)
	}
	return found
}

// appendSamples appends the responses that a value is or lists.
func (l *log) appendSamples(samples []*row.Value, v *row.Value) []*row.Value {
	switch {
	case v.Kind == row.Object && (chat.IsMessage(v) || v.Member("content", "parts") != nil):
		return append(samples, chat.TextOfMessage(v))
	case v.Kind != row.List, l.Board(v).Size != 0:
	case chat.AreParts(v):
		return append(samples, chat.TextOf(v))
	case chat.IsChat(v):
		if _, v = chat.Sides(l.Finder, v.Items); v == nil {
			return samples
		}
	case l.listsSamples(v), len(v.Items) == 0:
		for i := range v.Items {
			samples = l.appendSamples(samples, &v.Items[i])
		}
		return samples
	}
	return append(samples, v)
}

// listsSamples reports whether a list that is no whole board has more in it than a damaged one.
func (l *log) listsSamples(list *row.Value) bool {
	areBoards := !list.Any(func(item *row.Value) bool { return !item.IsEmpty() && !l.Board(item).Present() })
	return areBoards && list.Any(func(item *row.Value) bool { return l.Board(item).Size != 0 }) && len(list.Items) < cells.ShortestBoard ||
		!l.Board(list).Present() && (!isCells(list) || areBoards && list.Any(isNested))
}

// isCells reports whether a list that is no board has only cells or rows, and so no samples.
func isCells(list *row.Value) bool {
	return !list.Any(func(item *row.Value) bool {
		switch {
		case item.IsEmpty():
			return len(list.Items) < cells.ShortestBoard
		case item.Kind == row.List:
			return !isCells(item)
		}
		return !item.IsScalar() || len(item.Text) > cells.MaxRow || !cells.Plain[item.Text[0]] || cells.Near(len(item.Text), cells.SmallCells)
	}) || len(list.Items) == cells.ClassicSize && !list.Any(func(item *row.Value) bool { return !isRow(item) })
}

func isRow(v *row.Value) bool {
	return v.Kind == row.Text && len(v.Text) <= cells.MaxRow && cells.Near(cells.Plain.Count(v.Text), cells.ClassicSize)
}

// Text returns a sample as text.
func Text(v *row.Value) string {
	var written strings.Builder
	switch {
	case v.IsScalar():
		return v.String()
	case v.Kind == row.Cells, v.Kind == row.List && v.Board != nil && v.Board.Size != 0:
		size := cells.Side(len(v.Board.Signs))
		for i, sign := range v.Board.Signs {
			if sign == cells.Empty {
				sign = '.'
			}
			written.WriteString(cells.SignText(sign))
			written.WriteByte(" \n"[(i%size+1)/size])
		}
	default:
		for i := range v.Items {
			switch item := &v.Items[i]; {
			case item.IsEmpty():
				written.WriteString(". ")
			case item.IsScalar() && len(item.Text) <= cells.MaxTypos:
				written.WriteString(item.String() + " ")
			default:
				written.WriteString(Text(item) + "\n")
			}
		}
	}
	return written.String()
}
