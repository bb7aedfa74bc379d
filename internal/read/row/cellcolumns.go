package row

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// CellColumns returns the ranges of names that stand for the cells of one board
// each: as many as a board has cells, and alike but for their numbers, as are
// r1c1 to r9c9, 0 to 80 and A1 to I9.
func CellColumns(settings *cells.Settings, count int, name func(int) string) (boards []text.Span) {
	var rooms [2][cells.MaxRow]byte
	for from := 0; from+cells.SmallCells <= count; {
		stem, to := stemOf(rooms[0][:0], name(from)), from+1
		for len(stem) > 0 && to < count && bytes.Equal(stemOf(rooms[1][:0], name(to)), stem) {
			to++
		}
		// 16 columns with one number each are those of a 16x16 grid.
		switch n := to - from; {
		case settings.SizeOf(n) != 0 && (n > cells.MaxRow || bytes.Count(stem, []byte("#")) > 1):
			boards = append(boards, text.Span{From: from, To: to})
		case n%2 == 0 && settings.SizeOf(n/2) >= cells.ClassicSize:
			boards = append(boards, text.Span{From: from, To: from + n/2}, text.Span{From: from + n/2, To: to})
		}
		from = to
	}
	return boards
}

// stemOf fills an empty slice with a name that has # for each number. It is nil if there is none.
func stemOf(stem []byte, name string) []byte {
	if len(name) == 2 && text.Letters[name[0]] && text.Digits[name[1]] && name[0]|0x20 <= 'i' && name[0] < 'a' {
		return append(stem, "##"...)
	}
	numbered := false
	for i := range len(name) {
		if !text.Digits[name[i]] {
			stem = append(stem, name[i])
		} else if numbered = true; i == 0 || !text.Digits[name[i-1]] {
			stem = append(stem, '#')
		}
	}
	if !numbered {
		return nil
	}
	return stem
}

// JoinCellColumns returns an object's members with each column of cells joined to its board.
func JoinCellColumns(settings *cells.Settings, members []Value) []Value {
	if len(members) < cells.SmallCells || len(members) > 2*cells.MaxCells {
		return members
	}
	var joined []Value
	next := 0
	l := newListing(settings, nil)
	defer listings.Put(l)
	for _, span := range CellColumns(settings, len(members), func(i int) string { return members[i].Name }) {
		if l.run.Reset(); !l.addCells(&Value{Items: members[span.From:span.To]}) || !settings.MostlyFit(l.run.Signs, cells.MaxSize) {
			continue
		}
		board := CellsValue(settings.Flat(&l.run))
		board.Name = members[span.From].Name + ".." + members[span.To-1].Name
		joined, next = append(append(joined, members[next:span.From]...), board), span.To
	}
	if joined == nil {
		return members
	}
	return append(joined, members[next:]...)
}
