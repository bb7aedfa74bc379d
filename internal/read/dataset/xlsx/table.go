package xlsx

import (
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A table is the rows under one header, or under none.
type table struct {
	header *row.Header
	names  []string     // by column, from A
	boards map[int]bool // the columns that have held one
	number int          // of the last row
}

// giveRow gives what the grids have left of a row.
func (s *sheet) giveRow(i int) error {
	r, t := &s.rows[i], &s.table
	var left []*cell
	var words []string
	beside, signs, known := false, 0, false
	for j := range r.cells {
		c := &r.cells[j]
		if c.taken = c.taken || s.takeStack(i, c); c.taken || c.kind == row.Null || c.role == axis && s.table.header == nil {
			beside = beside || c.taken || c.role == axis
			continue
		}
		left, words = append(left, c), append(words, c.text)
		if known = known || c.kind == row.Text && names.HeadsColumn(strings.TrimSpace(c.text)); cells.Plain[c.sign] {
			signs++
		}
	}
	if len(left) == 0 {
		return nil
	}
	follows := t.header != nil && t.number == r.number-1
	holdsBoard := r.tabular && len(left) < cells.ClassicCells || signs >= cells.SmallCells && 2*signs > len(left)
	skipped := row.Skipped{Kind: row.Title, Line: r.number, Text: []byte(strings.Join(words, " "))}
	switch inBoardColumn := slices.ContainsFunc(left, func(c *cell) bool { return t.boards[c.at.Column] }); {
	case holdsBoard:
		return s.addRecord(r, left)
	case beside && signs > cells.MaxTypos:
		skipped.Kind = row.Stray
	case beside || t.header != nil && isTotals(left):
	case s.isHeader(i, left, known, follows):
		*t = table{header: &row.Header{Dialect: "on a sheet"}, names: make([]string, left[len(left)-1].at.Column), number: r.number}
		for _, c := range left {
			t.names[c.at.Column-1] = strings.TrimSpace(c.text)
		}
		return nil
	case follows || inBoardColumn && len(left) > 1:
		return s.addRecord(r, left)
	case len(left) > cells.MaxTypos || inBoardColumn || left[0].kind != row.Text:
		skipped.Kind = row.Stray
	}
	s.queue.Skip(skipped)
	return nil
}

// isTotals reports whether a row sums up the others, by its name or by its formulas.
func isTotals(left []*cell) bool {
	return names.IsTotal(left[0].text) || !slices.ContainsFunc(left, func(c *cell) bool { return !c.isFormula })
}

// isHeader judges a row that holds no board: by its names, or by the board below it.
func (s *sheet) isHeader(i int, left []*cell, known, follows bool) bool {
	repeats := !slices.ContainsFunc(left, func(c *cell) bool { return c.at.Column > len(s.table.names) || s.table.names[c.at.Column-1] != c.text })
	if known && (!follows || left[0].kind == row.Text) || repeats || len(left) >= cells.ClassicCells {
		return true
	}
	if follows || i+1 == len(s.rows) || !s.rows[i+1].tabular || slices.ContainsFunc(left, func(c *cell) bool { return c.kind != row.Text }) {
		return false
	}
	below := cells.Count(s.rows[i+1].cells, func(c cell) bool { return c.kind != row.Null })
	return len(left) > 1 || below == 1 // else it is a title
}

func (s *sheet) addRecord(r *sheetRow, left []*cell) error {
	t := &s.table
	if t.header == nil {
		t.header = &row.Header{Dialect: "on a sheet"}
	}
	if t.boards == nil {
		t.boards = map[int]bool{}
	}
	t.number = r.number
	t.names = append(t.names, make([]string, max(0, left[len(left)-1].at.Column-len(t.names)))...)
	fields := make([]row.Value, len(t.names))
	for i := range fields {
		fields[i] = row.Value{Pinned: true, At: text.Position{Line: r.number, Column: i + 1}}
		if len(left) > 0 && left[0].at.Column == i+1 {
			fields[i], left = left[0].value(), left[1:]
		}
		if fields[i].Name = t.names[i]; !t.boards[i+1] && s.settings.MayHoldBoard(fields[i].Text) {
			t.boards[i+1] = true
		}
	}
	s.queue.Add(row.Row{Value: row.Value{Kind: row.Object, Pinned: true, At: fields[0].At, Items: fields}, Format: "table", Header: t.header})
	return s.book.budget.Spend(int64(len(fields)))
}

// rowLength counts the cells of a grid's row that is written as one text, or returns 0.
func rowLength(written string) (n int) {
	for i := range len(written) {
		if cells.Plain[written[i]] {
			n++
		} else if !strings.Contains(" ,|;\t", written[i:i+1]) {
			return 0
		}
	}
	return n
}

func isGridRow(written string, settings *cells.Settings) bool {
	return rowLength(written) == cells.ClassicSize && settings.IsSize(cells.ClassicSize)
}

// takeStack gives a grid whose rows are each one cell, from this one down, as one text.
func (s *sheet) takeStack(i int, first *cell) bool {
	if s.rows[i].tabular || !isGridRow(first.text, s.settings) {
		return false
	}
	var stack []*cell
	var lines []string
	for _, c := range s.within(area{s.rows[i].y, first.x, cells.ClassicSize + cells.MaxTypos, 1}) {
		// A row that was stored as a number has lost its leading zeros.
		if n := rowLength(c.text); len(stack) < cells.ClassicSize && !strings.HasPrefix(c.text, "---") && n > 0 && n <= cells.ClassicSize+cells.MaxTypos {
			stack, lines = append(stack, c), append(lines, c.text)
		}
	}
	if !cells.Mostly(len(stack), cells.ClassicSize) {
		return false
	}
	for _, c := range stack {
		c.taken = true
	}
	board := row.Value{Kind: row.Text, Pinned: true, At: first.at, Text: []byte(strings.Join(lines, "\n"))}
	if !find.New(s.settings).Holds(&board) {
		board = row.LostValue(first.at, "the rows of the grid are not 9 of 9 cells each")
	}
	s.queue.Add(row.Row{Value: board, Format: "grid"})
	return true
}
