package xlsx

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// merges makes the merged cells of a grid count as one.
type merges struct {
	starting map[int][]area // by their top row, from left to right
	covered  int            // the last row that those so far reach
	absorbed int            // rows so far
}

// findMerges looks ahead, since merged cells are listed after all rows. Any
// damage is left for the reading of the rows to report.
func findMerges(r io.Reader) merges {
	const largest, most = 5, 1 << 20 // larger ones hold titles
	bySize := map[[2]int][]area{}
	tags := bufio.NewReaderSize(dataset.Guarded(what, r), 32<<10)
	for count := 0; count < most; {
		tag, err := tags.ReadSlice('<')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		if name, rest, _ := bytes.Cut(tag, []byte(" ")); bytes.HasSuffix(name, []byte("mergeCell")) {
			_, ref, _ := bytes.Cut(rest, []byte("ref="))
			if a := parseArea(string(bytes.Trim(ref, "\"'/>< \t\r\n"))); min(a.height, a.width) > 0 && max(a.height, a.width) <= largest {
				size := [2]int{a.height, a.width}
				bySize[size], count = append(bySize[size], a), count+1
			}
		}
	}
	m := merges{starting: map[int][]area{}}
	for _, alike := range bySize {
		for _, a := range alike {
			if len(alike) >= cells.SmallCells {
				m.starting[a.top] = append(m.starting[a.top], a)
			}
		}
	}
	return m
}

// place returns a row's number and its cells with merged ones counting as one.
// A row that only continues merged cells has none.
func (m *merges) place(number int, listed []cell) (y int, placed []cell) {
	starting := m.starting[number]
	if number <= m.covered && starting == nil && !slices.ContainsFunc(listed, func(c cell) bool { return c.kind != row.Null }) {
		m.absorbed++
		return 0, nil
	}
	slices.SortFunc(starting, func(a, b area) int { return a.left - b.left })
	absorbed, end := 0, 0 // columns so far; the last merge's
	for len(listed) > 0 || len(starting) > 0 {
		c := cell{}
		if len(listed) > 0 && (len(starting) == 0 || listed[0].at.Column <= starting[0].left) {
			c, listed = listed[0], listed[1:]
		} else {
			c.at = text.Position{Line: number, Column: starting[0].left}
		}
		hidden := c.at.Column < end
		if c.x = c.at.Column - absorbed; len(starting) > 0 && starting[0].left == c.at.Column {
			if !hidden {
				absorbed, end = absorbed+starting[0].width-1, c.at.Column+starting[0].width
				m.covered = max(m.covered, number+starting[0].height-1)
			}
			starting = starting[1:]
		}
		if !hidden {
			placed = append(placed, c)
		}
	}
	return number - m.absorbed, placed
}
