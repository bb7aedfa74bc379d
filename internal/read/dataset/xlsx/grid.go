package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A grid is a board on the sheet, or the reason why some marks make none.
type grid struct {
	row.Row
	area
}

// findGrids takes the grids that start in the rows down to a y.
func (s *sheet) findGrids(end int) {
	stretch := area{s.rows[s.given].y, 1, end - s.rows[s.given].y + 1, maxSheetColumns}
	ahead := stretch
	ahead.height += cells.ClassicSize // so that no stray mark is taken for the start of the next grid
	s.findAxes(ahead)
	s.findFrames(ahead)
	// Formulas beside a grid are its checks. Those that are left may be a grid of their own.
	formulas := false
	for y, c := range s.within(stretch) {
		if c.kind == row.Broken && !c.taken && !s.rowAt(y).tabular {
			c.role, c.sign, formulas = mark, cells.Empty, true
		}
	}
	if formulas {
		s.findFrames(stretch)
	}
	for y, c := range s.within(stretch) {
		if c.role == mark && !c.taken {
			s.explainMarks(y, c.x)
		}
	}
	slices.SortStableFunc(s.grids, func(a, b grid) int { return cmp.Or(a.top-b.top, a.left-b.left) })
}

func (s *sheet) rowAt(y int) *sheetRow {
	i, _ := slices.BinarySearchFunc(s.rows, y, func(r sheetRow, y int) int { return r.y - y })
	return &s.rows[min(i, len(s.rows)-1)]
}

// counting returns how many cells from one on count up from 0, 1 or A, down or across.
func (s *sheet) counting(y, x, down, across int) (n int) {
	for first := 0; ; n++ {
		count := -1
		for _, c := range s.within(area{y + n*down, x + n*across, 1, 1}) {
			if number, err := strconv.Atoi(strings.TrimLeft(c.text, text.LetterChars+" ")); err == nil && !c.taken {
				count = number
			} else if text.Letters[c.sign] && !c.taken {
				count = cells.LetterIndex(c.sign)
			}
		}
		if n == 0 {
			first = count
		}
		if first < 0 || first > 1 || count != first+n {
			return n
		}
	}
}

// findAxes finds the labels above and left of grids. A board's own first row may
// count up too, so a line is labels only if there is a whole grid beyond it.
func (s *sheet) findAxes(a area) {
	for y, c := range s.within(a) {
		if c.role == styled || len(c.text) > len("column 1") || s.rowAt(y).tabular {
			continue
		}
		for down := range 2 {
			across := 1 - down
			n := s.counting(y, c.x, down, across)
			if !s.settings.IsSize(n) {
				continue
			}
			beyond := func(lines int) area {
				return area{y + lines*across, c.x + lines*down, max(n*down, 1), max(n*across, 1)}
			}
			crossed := s.counting(y+across-down, c.x+down-across, across, down) == n && s.count(area{y - down, c.x - across, 1, 1}, mark) == 0
			if crossed || c.role == other || s.count(beyond(-1), mark)+s.count(beyond(n+1), mark) == 0 && s.count(beyond(n), mark) > 0 {
				for _, label := range s.within(beyond(0)) {
					label.role = axis
				}
			}
		}
	}
}

func (s *sheet) findFrames(a area) {
	for y, c := range s.within(a) {
		if c.role != mark || c.taken || s.count(area{y - 1, c.x - 1, 1, 3}, mark)+s.count(area{y, c.x - 1, 1, 1}, mark) > 0 {
			continue // only a mark at an upper left corner starts a search
		}
		var best frame
		for _, n := range s.settings.Sizes() {
			if f := s.bestFrame(y, c.x, n); slices.Compare(f.rank(), best.rank()) > 0 {
				best = f
			}
		}
		switch {
		case best.marks == 0:
		case best.clue == noClue:
			box := s.tighten(best.area)
			s.addGrid(box, cells.Lost(s.position(box.top, box.left),
				"cannot tell where the grid's edges are, since its outer rows or columns are empty; draw its borders, or put 0 in its blanks"))
		default:
			s.last, s.lastLead, s.lefts[best.left] = best.area, s.lead(best.area), true
			s.addGrid(best.area, s.boardIn(best.area))
		}
	}
}

func (s *sheet) boardIn(a area) cells.RawBoard {
	var run cells.Run
	for i := range a.width * a.height {
		y, x := a.top+i/a.width, a.left+i%a.width
		c := &cell{at: s.position(y, x), sign: cells.Empty}
		for _, listed := range s.within(area{y, x, 1, 1}) {
			c = listed
		}
		switch {
		case c.kind == row.Broken:
			return *c.value().Board
		case c.sign == cells.Odd:
			run.AddOdd([]byte(c.text), c.at)
		default:
			run.Add(c.sign, c.at)
		}
	}
	return run.Raw(a.width)
}

// addGrid takes the cells of an area, and the text just above as their label.
func (s *sheet) addGrid(a area, d cells.RawBoard) {
	g := grid{row.Row{Value: row.CellsValue(d), Format: "grid"}, a}
	for _, c := range s.within(a) {
		c.taken = true
	}
	for above := 1; above <= cells.MaxTypos+1 && g.Label.Kind == row.Null; above++ {
		for y, c := range s.within(area{a.top - above, a.left - 1, 1, a.width + 1}) {
			if c.taken && c.role != axis {
				above = a.top // another grid, or its label
			}
			if c.taken || c.role != other || c.kind == row.Broken || s.rowAt(y).tabular {
				continue
			}
			if c.taken = true; g.Label.Kind == row.Null {
				g.Label = row.Value{Kind: row.Text, Pinned: true, At: c.at, Text: []byte(c.text)}
			} else {
				g.Label.Text = append(append(g.Label.Text, ' '), c.text...)
			}
		}
	}
	s.grids = append(s.grids, g)
}

// explainMarks deals with the marks around one that is in no frame: they are a
// damaged grid if they have nearly the size of one, and else part of a table.
func (s *sheet) explainMarks(y, x int) {
	const reach = cells.ClassicSize - 1
	box := s.tighten(area{y, x - reach, reach + 1, 2*reach + 1})
	for before := (area{}); box != before; {
		before, box = box, s.tighten(box.grown(cells.MaxTypos))
	}
	var signs []byte
	checks := false
	for _, c := range s.within(box) {
		if checks = checks || c.taken; c.role == mark && !c.taken {
			signs, c.role = append(signs, c.sign), other
		}
	}
	settings := s.settings
	for _, n := range settings.Sizes() {
		short, long := min(box.height, box.width), max(box.height, box.width)
		// Several may stand side by side or one below the other, but 81 columns are a table's.
		several := short >= n && box.width < n*n-n && (long <= cells.MaxRow || box.width%n == 0)
		near := cells.Near(short, n) && cells.Near(long, n) || n == settings.Usual() && (long == n && 2*short > n || several)
		if near && (!checks || len(signs) > 4*n) && (n >= cells.ClassicSize || n == settings.Usual()) && len(signs) >= cells.FewestGivens*n/cells.ClassicSize && settings.MostlyFit(signs, n) {
			d := cells.WrongDimensions(s.position(box.top, box.left), signs, box.height, box.width, n)
			if short == n && long == n {
				d = s.boardIn(box)
			}
			s.addGrid(box, d)
			return
		}
	}
}
