package xlsx

import (
	"encoding/xml"
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A sheet holds a stretch of rows at a time, in which it looks for grids. What
// is not part of one is a table.
type sheet struct {
	book *workbook
	path string

	queue    *row.Queue
	settings *cells.Settings

	document document
	parser   parser
	merges   merges
	number   int   // of the last row read
	wide     bool  // that row is in a table with a column for each cell
	err      error // that ended the reading

	rows     []sheetRow // the first few may have been given already
	given    int
	grids    []grid       // not yet given
	last     area         // the last grid whose frame was told
	lastLead int          // its distance from the text or grid above
	lefts    map[int]bool // the first columns of such grids
	table    table
}

type sheetRow struct {
	number  int
	y       int // with merged cells counting as one
	cells   []cell
	tabular bool // it has a board in one cell, or a cell in each of 81 columns
}

const (
	heldRows = 3 * cells.MaxSize // a grid and the start of the next fit into what is held back
	loadRows = 3 * heldRows
)

func (s *sheet) Next(queue *row.Queue, settings *cells.Settings) error {
	if s.queue, s.settings = queue, settings; s.err == nil && s.document.decoder == nil {
		s.err = s.open()
	}
	if s.err != nil {
		return s.err
	}
	s.err = s.document.walk(func() bool { return len(s.rows) >= loadRows })
	end := len(s.rows)
	if s.err == nil {
		end -= heldRows
	}
	if end > s.given {
		if err := dataset.Guard(what, func() error { s.findGrids(s.rows[end-1].y); return nil }); err != nil {
			s.err = err
			return err
		}
	}
	for i := s.given; i < end; i++ {
		for len(s.grids) > 0 && s.grids[0].top <= s.rows[i].y {
			queue.Add(s.grids[0].Row)
			s.grids = s.grids[1:]
		}
		if err := s.giveRow(i); err != nil {
			s.err = err
			return err
		}
	}
	s.given = min(end, cells.MaxTypos+1) // kept for the titles in them
	s.rows = slices.Delete(s.rows, 0, end-s.given)
	return nil
}

func (s *sheet) open() error {
	r, err := s.book.open(s.path)
	if err != nil {
		return err
	}
	s.merges = findMerges((&dataset.Budget{Limit: s.book.budget.Limit}).Charge(r))
	r, err = s.book.open(s.path)
	s.lefts = map[int]bool{}
	s.parser = parser{book: s.book, addRow: s.addRow}
	s.document = document{xmlVisitor: xmlVisitor{s.parser.start, s.parser.value.add, s.parser.end}, decoder: xml.NewDecoder(s.book.budget.Charge(r))}
	return err
}

func (s *sheet) addRow(listed []cell) error {
	number := listed[0].at.Line
	if number <= s.number {
		return fmt.Errorf("row %d comes after row %d", number, s.number)
	}
	// Rows that the file leaves out may still start or continue merged cells.
	for s.wide = s.wide && number == s.number+1; s.number < number; {
		r := sheetRow{number: s.number + 1}
		if s.number++; s.number == number {
			r.y, r.cells = s.merges.place(s.number, listed)
		} else {
			r.y, r.cells = s.merges.place(s.number, nil)
		}
		if r.cells != nil {
			s.classify(&r)
			s.rows = append(s.rows, r)
		}
	}
	return nil
}

// classify gives each cell of a row its sign and its role.
func (s *sheet) classify(r *sheetRow) {
	marks, adjacent, lastMark := 0, 0, 0
	for i := range r.cells {
		c := &r.cells[i]
		if c.sign = cells.Empty; c.kind == row.Null {
			adjacent = 0
			continue
		}
		if adjacent++; i > 0 && r.cells[i-1].x != c.x-1 {
			adjacent = 1
		}
		s.wide = s.wide || adjacent >= cells.ClassicCells
		c.sign, c.role = cells.Odd, other
		if written := strings.TrimSpace(c.text); written != "" && len(written) <= cells.LongestNumber {
			c.sign = cells.SignOf(text.Fold([]byte(written)))
		}
		if s.settings.Fits(c.sign, cells.MaxSize) {
			c.role, marks, lastMark = mark, marks+1, i
		} else if len(c.text) >= cells.ShortestBoard && !isGridRow(c.text, s.settings) {
			r.tabular = r.tabular || s.settings.MayHoldBoard([]byte(c.text))
		}
	}
	r.tabular = r.tabular || s.wide
	// The number in a title may have a cell of its own.
	titled := marks == 1 && lastMark > 0 && r.cells[lastMark-1].kind == row.Text && len(r.cells[lastMark-1].text) > 3
	for i := range r.cells {
		if c := &r.cells[i]; c.role == mark && (r.tabular || titled) {
			c.role = other
		}
	}
}

// within yields the cells in an area, with their rows' y.
func (s *sheet) within(a area) iter.Seq2[int, *cell] {
	return func(yield func(int, *cell) bool) {
		first, _ := slices.BinarySearchFunc(s.rows, a.top, func(r sheetRow, y int) int { return r.y - y })
		for _, r := range s.rows[first:] {
			if r.y >= a.top+a.height {
				return
			}
			i, _ := slices.BinarySearchFunc(r.cells, a.left, func(c cell, x int) int { return c.x - x })
			for ; i < len(r.cells) && r.cells[i].x < a.left+a.width; i++ {
				if !yield(r.y, &r.cells[i]) {
					return
				}
			}
		}
	}
}

// count counts the cells of a role in an area that no grid has taken.
func (s *sheet) count(a area, of role) (n int) {
	for _, c := range s.within(a) {
		if c.role == of && !c.taken {
			n++
		}
	}
	return n
}

// position returns where on the sheet a cell is, or would be.
func (s *sheet) position(y, x int) text.Position {
	for _, c := range s.within(area{y, x, 1, 1}) {
		return c.at
	}
	near := s.rowAt(y)
	return text.Position{Line: near.number + y - near.y, Column: x}
}
