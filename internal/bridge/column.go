package bridge

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/text"
)

// A column is the puzzles or the answers of a request.
type column struct {
	layout
	data   []byte
	boards [][]byte
}

func (c *column) set(l layout, data []byte, count int) {
	c.layout, c.data, c.boards = l, data, c.boards[:0]
	for n := 0; n < count && l.Kind != absent; n++ {
		var board []byte
		if l.Kind == texts {
			board, data, _ = bytes.Cut(data, []byte{0})
		} else {
			width := int(l.Bytes) / count
			board, data = data[:width], data[width:]
		}
		c.boards = append(c.boards, board)
	}
}

// noAnswer fills a row of int8s that has none. Python sends no cell of that value.
const noAnswer = -127

// has reports whether the nth record has a board in this column.
func (c *column) has(n int) bool {
	return c.Kind != absent && (c.Kind != int8s || int8(c.boards[n][0]) != noAnswer)
}

// numbers returns the nth board of a column of numbers, given the one that is a
// blank. Its signs are in the run.
func (c *column) numbers(n int, blank int64, run *cells.Run) cells.RawBoard {
	number := dataset.Number{Class: dataset.Signed, Size: 1}
	if c.Kind == float64s {
		number = dataset.Number{Class: dataset.Float, Size: 8}
	}
	*run = cells.Run{Signs: run.Signs[:0], Positions: append(run.Positions[:0], text.Position{})}
	for data := c.boards[n]; len(data) > 0; data = data[number.Size:] {
		value := float64(int8(data[0]))
		if c.Kind == float64s {
			value = number.Value(data)
		}
		sign := byte(cells.Odd)
		// Below a shifted blank is padding, which is no cell.
		if whole := int64(value); float64(whole) == value && (blank == 0 || whole > 0) {
			sign = cells.SignOfNumber(whole - blank)
		}
		if sign == cells.Odd {
			run.AddOdd(number.Append(nil, data), text.Position{})
		} else {
			run.Signs = append(run.Signs, sign)
		}
	}
	return run.Raw(int(c.Size))
}
