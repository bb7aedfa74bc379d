package dataset

import (
	"bytes"

	"example.com/sudoku/internal/read/cells"
)

// detectShift returns an error if a page of lists that is being read as plain
// holds shifted tokens.
//
// A board with no blank and a value one past its side speaks for that. One with
// a blank or with every digit as often as a solution has it speaks against, as
// does a list that is no board. The majority decides, so one stray value stops
// nothing.
func detectShift(a *Array, first bool) error {
	// The pages before speak too, or a short last one would be judged alone.
	const carried = 16
	var shifted, plain, stray int
	if !first {
		plain = carried
	}
	var room [cells.MaxSize * cells.MaxSize]byte
	for row := 0; row < a.Len && plain < shifted+8*carried; row++ {
		start, side := a.board(row)
		if side == 0 {
			plain += min(1, a.bulk(row, row+1))
			continue
		}
		signs := room[:side*side]
		a.numbers().signs(signs, start, 0)
		count := func(value int) int { return bytes.Count(signs, []byte{cells.SignOfNumber(int64(value))}) }
		blanks, past := count(0)+count(-1), count(side+1)
		if blanks > 0 {
			if blanks < len(signs) { // else it is padding
				plain++
			}
			continue
		}
		tokens, even := past, true
		for digit := 1; digit <= side; digit++ {
			n := count(digit)
			tokens, even = tokens+n, even && n == side
		}
		if even || tokens < len(signs)-cells.MaxTypos {
			plain++
		} else if past > 0 {
			shifted, stray = shifted+min(past, 2), side+1 // two such values are hardly a slip
		}
	}
	if shifted > plain {
		return Failf("the boards hold a %d and no blank, as HRM and TRM tokens do (1 a blank, 2 to %[1]d the digits); read them with --shifted-tokens", stray)
	}
	return nil
}
