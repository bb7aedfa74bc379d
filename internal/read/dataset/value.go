package dataset

import (
	"bytes"
	"fmt"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

const (
	// mostNumbers is how much of a list of plain numbers is enough to judge it by.
	mostNumbers = 2000

	// A few bytes of runs can stand for millions of items, so the memory that the
	// items of one value take is limited.
	maxValue, itemSize = 32 << 20, 128
)

// A copier makes a value of a slot, in memory of its own.
type copier struct {
	at    text.Position
	blank byte
	size  int // so far
}

// value leaves lists of fewer cells than fewest as lists.
func (c *copier) value(a *Array, slot, fewest int) row.Value {
	v := row.Value{Kind: a.Kind, Pinned: true, At: c.at}
	switch {
	case a.Kind == row.Null || a.IsNull(slot):
		v.Kind = row.Null
	case a.Kind == row.Word:
		v.Text = a.Number.Append(nil, a.Bytes(slot))
	case a.Kind == row.Text:
		if v.Text = bytes.Clone(a.Bytes(slot)); a.UUID && len(v.Text) == 16 {
			v.Text = fmt.Appendf(nil, "%x-%x-%x-%x-%x", v.Text[:4], v.Text[4:6], v.Text[6:8], v.Text[8:10], v.Text[10:])
		}
	case a.Kind == row.Object:
		v.Items = make([]row.Value, len(a.Items))
		for i, member := range a.Items {
			v.Items[i] = c.value(member, a.stored(slot), 0)
			v.Items[i].Name = member.Name
		}
	default:
		v = c.list(a, slot, fewest)
	}
	c.size += itemSize + len(v.Text)
	return v
}

func (c *copier) list(a *Array, slot, fewest int) row.Value {
	if numbers := a.numbers(); numbers != nil {
		if start, side := a.board(slot); side > 0 && side*side >= fewest {
			return numbers.cells(start, side, c.at, c.blank)
		}
	}
	from, to := a.span(slot)
	if item := a.Items[0].Kind; item == row.Word || item == row.Null {
		to = min(to, from+mostNumbers)
	}
	v := row.Value{Kind: row.List, Pinned: true, At: c.at, Items: make([]row.Value, 0, min(to-from, mostNumbers))}
	for item := from; item < to && c.size <= maxValue; item++ {
		// A list of 16 or 25 within a list may be a row of a damaged board.
		v.Items = append(v.Items, c.value(a.Items[0], item, cells.MaxSize+1))
	}
	if len(v.Items) < to-from || c.size > maxValue {
		v = row.LostValue(c.at, "%v", TooLarge("the list", maxValue, ""))
		v.Pinned = true
	} else if a.Map {
		v = MapOf(v)
	}
	return v
}

// cells returns numbers as a board, or as null if they are all padding.
func (a *Array) cells(start, side int, at text.Position, blank byte) row.Value {
	var room [cells.MaxSize * cells.MaxSize]byte
	signs := room[:side*side]
	run := cells.Run{Positions: []text.Position{at}}
	a.signs(signs, start, blank)
	if odd := bytes.IndexByte(signs, cells.Odd); odd >= 0 {
		written := a.Number.Append(nil, a.Bytes(start+odd))
		if string(written) == "0" {
			written = []byte("pad")
			if a.signs(signs, start, 0); bytes.Count(signs, []byte("0")) == len(signs) {
				return row.Value{Pinned: true, At: at}
			}
			a.signs(signs, start, blank)
		}
		run.AddOdd(written, at)
	}
	run.Signs = signs
	v := row.CellsValue(run.Raw(side).Pinned(at))
	v.Pinned = true
	return v
}

// MapOf turns a List of pairs of key and value into an Object.
func MapOf(pairs row.Value) row.Value {
	pairs.Kind = row.Object
	for i, pair := range pairs.Items {
		if len(pair.Items) == 2 {
			pairs.Items[i] = pair.Items[1]
			pairs.Items[i].Name = pair.Items[0].String()
		}
	}
	return pairs
}
