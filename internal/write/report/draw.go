package report

import (
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/cells"
)

const (
	markColour  = "\x1b[1;31m"
	frameColour = "\x1b[2m"
	plainColour = "\x1b[0m"
)

// appendDrawing draws the board that a result is about, with the offending
// cells in brackets, which show with or without colour.
func appendDrawing(dst []byte, result *judge.Result, colour bool) []byte {
	board, marked := &result.Puzzle, result.Cells
	switch result.Verdict {
	case judge.Malformed:
		return dst
	case judge.Conflict:
		marked = judge.CellsOf(result.Conflicts)
	case judge.Multiple:
		marked = differences(result.Solutions[0], result.Solutions[1])
	case judge.WrongAnswer:
		board, marked = &result.Answer, slices.Concat(result.Faults.Changed, result.Faults.Blanks, judge.CellsOf(result.Faults.Conflicts))
	}
	d := drawing{text: append(dst, '\n'), board: board, rules: result.Rules, marked: marked, colour: colour, labelWidth: len(appendInt(nil, board.Grid.Size()))}
	if result.Undecided != "" { // a jigsaw may lack its map
		d.rules = sudoku.Rules{}
	}
	d.draw()
	return append(d.text, '\n')
}

type drawing struct {
	text       []byte
	board      *cells.Board
	rules      sudoku.Rules
	marked     []sudoku.Cell
	colour     bool
	labelWidth int // of a row's number, and of a cell

	// A border may stand before every so many rows and columns, where two areas meet.
	step    sudoku.Shape
	areas   map[sudoku.Cell]int // the region, from 1; nil for boxes
	windows map[sudoku.Cell]int
}

// numbered returns the number, from 1, of each cell's unit of a kind.
func (d *drawing) numbered(unit sudoku.Unit) map[sudoku.Cell]int {
	units, _ := d.rules.Units(d.board.Grid.Shape(), unit) // a record's rules fit it
	numbers := make(map[sudoku.Cell]int, len(units)*len(units))
	for i, unit := range units {
		for _, cell := range unit {
			numbers[cell] = i + 1
		}
	}
	return numbers
}

func (d *drawing) parted(row, col, otherRow, otherCol int) bool {
	return d.areas == nil || d.areas[sudoku.Cell{Row: row, Col: col}] != d.areas[sudoku.Cell{Row: otherRow, Col: otherCol}]
}

func (d *drawing) draw() {
	size := d.board.Grid.Size()
	if d.step = d.board.Grid.Shape(); d.rules.Has(sudoku.Region) {
		d.step, d.areas = sudoku.Shape{BoxRows: 1, BoxCols: 1}, d.numbered(sudoku.Region)
	}
	var legend []string
	if d.rules.Has(sudoku.Diagonal) {
		legend = append(legend, `\ / diagonals`)
	}
	if d.rules.Has(sudoku.Window) {
		d.windows, legend = d.numbered(sudoku.Window), append(legend, "( ) windows")
	}
	heading := d.margin()
	for col := range size {
		if col%d.step.BoxCols == 0 {
			heading += " "
		}
		heading += " " + d.pad(string(appendInt(nil, col+1))) + " "
	}
	d.paint(frameColour, strings.TrimRight(heading, " "), "\n")
	for row := range size {
		if row%d.step.BoxRows == 0 {
			d.drawBorderAbove(row)
		}
		d.drawRow(row)
	}
	if d.drawBorderAbove(size); legend != nil {
		d.paint(frameColour, d.margin()+strings.Join(legend, "   "), "\n")
	}
}

func (d *drawing) margin() string { return strings.Repeat(" ", d.labelWidth+2) }

func (d *drawing) drawBorderAbove(row int) {
	border := d.margin()
	for col := 0; col <= d.board.Grid.Size(); col += d.step.BoxCols {
		left, right := d.parted(row-1, col-1, row, col-1), d.parted(row-1, col, row, col)
		switch upright := d.parted(row-1, col-1, row-1, col) || d.parted(row, col-1, row, col); {
		case upright && (left || right):
			border += "+"
		case upright:
			border += "|"
		default:
			border += either(left, "-")
		}
		if col < d.board.Grid.Size() {
			border += strings.Repeat(either(right, "-"), d.step.BoxCols*(d.labelWidth+2))
		}
	}
	d.paint(frameColour, border, "\n")
}

// either returns a sign, or else a space.
func either(drawn bool, sign string) string {
	if drawn {
		return sign
	}
	return " "
}

func (d *drawing) drawRow(row int) {
	grid := d.board.Grid
	d.paint(frameColour, " "+d.pad(string(appendInt(nil, row+1))), " ")
	for col := range grid.Size() {
		if col%d.step.BoxCols == 0 {
			d.paint(frameColour, either(d.parted(row, col-1, row, col), "|"), "")
		}
		cell := sudoku.Cell{Row: row, Col: col}
		digit, _ := grid.At(cell)
		if symbol := d.pad(d.board.Symbol(digit)); slices.Contains(d.marked, cell) {
			d.paint(markColour, "["+symbol+"]", "")
		} else {
			before, after := d.signsOf(cell)
			d.paint(frameColour, before, symbol)
			d.paint(frameColour, after, "")
		}
	}
	d.paint(frameColour, "|", "\n")
}

// signsOf returns what stands beside a cell to show its diagonal and its window.
func (d *drawing) signsOf(cell sudoku.Cell) (before, after string) {
	before, after = either(d.windows[cell] != 0, "("), either(d.windows[cell] != 0, ")")
	if d.rules.Has(sudoku.Diagonal) && cell.Row == cell.Col {
		before = `\`
	}
	if d.rules.Has(sudoku.Diagonal) && cell.Row+cell.Col == d.board.Grid.Size()-1 {
		after = "/"
	}
	return before, after
}

func (d *drawing) pad(text string) string {
	return strings.Repeat(" ", max(0, d.labelWidth-len(text))) + text
}

func (d *drawing) paint(colour, text, after string) {
	if d.colour && text != " " {
		text = colour + text + plainColour
	}
	d.text = append(append(d.text, text...), after...)
}
