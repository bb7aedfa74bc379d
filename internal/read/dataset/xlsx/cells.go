package xlsx

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// The extent of a sheet in Excel.
const (
	maxSheetRows    = 1 << 20
	maxSheetColumns = 1 << 14
)

func parseAddress(s string) (at text.Position, ok bool) {
	digits := strings.TrimLeft(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, letter := range s[:len(s)-len(digits)] {
		at.Column = min(at.Column*26+int(letter-'A')+1, maxSheetColumns+1)
	}
	at.Line, _ = strconv.Atoi(digits)
	return at, onSheet(at)
}

func onSheet(at text.Position) bool {
	return 1 <= at.Line && at.Line <= maxSheetRows && 1 <= at.Column && at.Column <= maxSheetColumns
}

// CellName returns a position as "C5".
func CellName(at text.Position) string {
	letters := ""
	for n := max(at.Column, 1); n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters + strconv.Itoa(max(at.Line, 1))
}

// An area is a rectangle of cells.
type area struct{ top, left, height, width int }

func parseArea(s string) area {
	from, to, _ := strings.Cut(s, ":")
	first, okFirst := parseAddress(from)
	if last, ok := parseAddress(to); ok && okFirst {
		return area{first.Line, first.Column, last.Line - first.Line + 1, last.Column - first.Column + 1}
	}
	return area{}
}

func (a area) grown(n int) area { return area{a.top - n, a.left - n, a.height + 2*n, a.width + 2*n} }

// A cell is one that the file lists: for its value, or for its style.
type cell struct {
	at        text.Position
	kind      row.Kind // Null, Text, Word, or Broken for a formula that was never computed
	text      string
	x         int // its column, with merged cells counting as one
	sign      byte
	role      role
	isFormula bool
	taken     bool // by a grid, as a cell or a label
}

// A role is what a cell says about where grids are.
type role uint8

const (
	styled role = iota // empty, but likely within a frame
	mark               // could be a board's cell
	other
	axis // numbers a grid's rows or columns
)

func (c *cell) value() row.Value {
	v := row.Value{Kind: c.kind, At: c.at, Text: []byte(c.text)}
	if c.kind == row.Broken {
		v = row.LostValue(c.at, "cell %s has a formula that was never calculated; "+
			"open the workbook in a spreadsheet program and save it", CellName(c.at))
	}
	v.Pinned = true
	return v
}

// A parser collects the cells of a worksheet, row by row.
type parser struct {
	book      *workbook
	addRow    func([]cell) error
	dimension area // as the file declares it
	row       []cell

	inData     bool // in <sheetData>: drawings have <row> elements too
	at         text.Position
	cellType   string
	hasFormula bool
	hasValue   bool
	value      richText
}

func (p *parser) start(e xml.StartElement) error {
	p.value.start(e.Name.Local)
	switch name := e.Name.Local; {
	case name == "dimension":
		p.dimension = parseArea(attribute(e, "ref"))
	case name == "sheetData":
		p.inData = true
	case !p.inData:
	case name == "row":
		// A row or cell without a position follows the one before.
		p.at = text.Position{Line: p.at.Line + 1}
		if number := attribute(e, "r"); number != "" {
			p.at.Line, _ = strconv.Atoi(number)
		}
	case name == "c":
		p.at.Column++
		position := attribute(e, "r")
		if position != "" {
			p.at, _ = parseAddress(strings.ToUpper(position))
		}
		if !onSheet(p.at) {
			return fmt.Errorf("cell %.20q lies outside the sheet", position)
		}
		p.cellType, p.hasFormula, p.hasValue, p.value = attribute(e, "t"), false, false, richText{value: p.value.value[:0]}
	case name == "f":
		p.hasFormula = true
	case name == "v":
		p.hasValue = true
	}
	return nil
}

func (p *parser) end(name string) (err error) {
	p.value.end(name)
	switch {
	case !p.inData:
	case name == "row" || name == "sheetData":
		p.inData = name == "row"
		return p.endRow()
	case name != "c":
	case !onSheet(p.at) || len(p.row) > maxSheetColumns:
		return fmt.Errorf("a cell ends in row %d that did not begin", p.at.Line)
	default:
		c := cell{at: p.at, isFormula: p.hasFormula}
		if c.kind, c.text, err = p.content(p.value.take()); err == nil && len(p.row) > 0 && p.row[0].at.Line != c.at.Line {
			err = p.endRow()
		}
		p.row = append(p.row, c)
	}
	return err
}

func (p *parser) endRow() error {
	row := p.row
	if p.row = nil; len(row) == 0 {
		return nil
	}
	slices.SortFunc(row, func(a, b cell) int { return a.at.Column - b.at.Column })
	for i, c := range row[1:] {
		if c.at == row[i].at {
			return fmt.Errorf("cell %s has two values", CellName(c.at))
		}
	}
	return p.addRow(row)
}

// content reads a stored value, ignoring number formats.
func (p *parser) content(raw string) (row.Kind, string, error) {
	switch {
	case p.hasFormula && (p.book.uncomputed || raw == "" && (p.cellType != "str" || !p.hasValue)):
		return row.Broken, "", nil
	case raw == "":
	case p.cellType == "s":
		index, err := strconv.Atoi(strings.TrimSpace(raw))
		if err != nil || index < 0 || index >= len(p.book.shared) {
			return 0, "", dataset.Failf("the workbook is cut off or corrupt: the text of cell %s is missing", CellName(p.at))
		}
		// Each use of a long shared string is a copy of it.
		if raw = p.book.shared[index]; len(raw) > cells.MaxCells {
			return row.Text, raw, p.book.budget.Spend(int64(len(raw)))
		}
	case p.cellType == "b":
		return row.Word, strings.ToUpper(strconv.FormatBool(raw != "0")), nil
	case p.cellType == "" || p.cellType == "n":
		if f, err := strconv.ParseFloat(strings.TrimSpace(raw), 64); err == nil && !math.IsNaN(f) && !math.IsInf(f, 0) {
			return row.Word, string(dataset.AppendFloat(nil, f)), nil
		}
		raw = "#NUM!"
	}
	if strings.TrimSpace(raw) == "" {
		return row.Null, "", nil
	}
	return row.Text, raw, nil
}
