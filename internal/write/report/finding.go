package report

import (
	"cmp"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/engine/symmetry"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// longestList is how many cells a line of text names.
const longestList = 24

// findings appends the lines of text about one result.
type findings struct {
	text   []byte
	result *judge.Result

	// With first set, places and ids are left out, and it is told of the first line.
	first *finding

	// titled leaves out the name of the verdict, which a title has given.
	titled bool
}

// A finding is the words of one line, and their place.
type finding struct {
	origin *judge.Origin
	at     text.Position
	words  string
}

func appendFindings(dst []byte, result *judge.Result) []byte {
	f := findings{text: dst, result: result}
	f.all()
	return f.text
}

func firstFinding(result *judge.Result) (first finding) {
	(&findings{result: result, first: &first}).all()
	return first
}

func (f *findings) all() {
	switch result := f.result; result.Verdict {
	case judge.OK:
		if f.titled {
			f.atRecord("passes every check").end()
		} else {
			f.atRecord("ok").end()
		}
	case judge.Malformed:
		f.at(result.ErrOrigin, result.Err.Position).escaped(result.Err.Message).end()
	case judge.Conflict:
		f.conflicts(result.Origin, &result.Puzzle, "", result.Conflicts)
	case judge.Incomplete:
		f.atCell(result.Origin, &result.Puzzle, result.Cells[0]).label("incomplete: ").blanks(result.Cells).end()
	case judge.Unsolvable:
		f.unsolvable()
	case judge.Multiple:
		f.multiple()
	case judge.Undecided:
		f.atStart().label("undecided: ").escaped(result.Reason).end()
	case judge.OffStyle:
		if len(result.Cells) == 0 {
			f.atStart().label("off-style: ").add(result.Reason).end()
		} else {
			f.atCell(result.Origin, &result.Puzzle, result.Cells[0]).label("off-style: ").add(result.Reason).end()
		}
	case judge.WrongAnswer:
		f.wrongAnswer()
	case judge.Duplicate:
		f.duplicate()
	}
	if f.result.OtherShape != (sudoku.Shape{}) {
		f.atRecord("note: ").add(shapeHint(f.result)).end()
	}
}

func (f *findings) duplicate() {
	m := f.result.Match
	f.atStart().label("duplicate: ").add("first at ")
	if f.text = appendLocation(f.text, m.First.Origin, m.First.Start); m.Reference {
		f.add(" in the reference")
	}
	if m.Mode == match.Solution {
		f.add(", by its solution")
	}
	if m.Mode != match.Exact && m.Mapping != symmetry.Identity(int(m.Mapping.Size)) {
		f.add(", " + m.Mapping.Words())
	}
	f.end()
}

func shapeHint(result *judge.Result) string {
	passes := map[judge.Verdict]string{
		judge.Conflict: "the board is valid", judge.Unsolvable: "the board is solvable", judge.WrongAnswer: "the answer is right",
	}
	return passes[result.Verdict] + " with --box " + result.OtherShape.String()
}

func (f *findings) add(text string) *findings {
	f.text = append(f.text, text...)
	return f
}

func (f *findings) escaped(words string) *findings {
	if f.first != nil {
		return f.add(words)
	}
	f.text = appendEscaped(f.text, words)
	return f
}

func (f *findings) at(origin *judge.Origin, at text.Position) *findings {
	if f.first == nil {
		f.text = appendPlace(f.text, origin, at)
	} else if f.first.origin == nil {
		f.first.origin, f.first.at = origin, at
	}
	return f
}

func (f *findings) atStart() *findings { return f.at(f.result.Origin, f.result.Start) }

func (f *findings) atRecord(words string) *findings { return f.atStart().add(words) }

func (f *findings) label(verdict string) *findings {
	if f.titled {
		return f
	}
	return f.add(verdict)
}

func (f *findings) atCell(origin *judge.Origin, board *cells.Board, cell sudoku.Cell) *findings {
	return f.at(origin, board.Position(cell))
}

func (f *findings) end() {
	if f.first != nil {
		f.first.words = cmp.Or(f.first.words, string(f.text))
		return
	}
	if id := f.result.ID; id != "" {
		f.add(" (id ").escaped(shorten(id)).add(")")
	}
	if g := f.result.Grading; g != nil && g.Samples > 1 {
		f.text = append(appendInt(append(f.text, " (sample "...), g.Sample), ')')
	}
	f.text = append(f.text, '\n')
}

func appendCell(dst []byte, cell sudoku.Cell) []byte {
	return appendInt(append(appendInt(append(dst, 'r'), cell.Row+1), 'c'), cell.Col+1)
}

// cells lists up to limit cells.
func (f *findings) cells(cells []sudoku.Cell, limit int) *findings {
	for i, cell := range cells {
		if i == limit {
			f.text = append(appendInt(append(f.text, " and "...), len(cells)-i), " more"...)
			break
		}
		if i > 0 {
			f.add(", ")
		}
		f.text = appendCell(f.text, cell)
	}
	return f
}

func (f *findings) blanks(cells []sudoku.Cell) *findings {
	f.text = appendCount(f.text, len(cells), "blank")
	return f.add(": ").cells(cells, longestList)
}

// conflicts points at the repeat itself: the second of the cells.
func (f *findings) conflicts(origin *judge.Origin, board *cells.Board, prefix string, conflicts []sudoku.Conflict) {
	for i := range conflicts {
		f.atCell(origin, board, conflicts[i].Cells[1]).label(prefix).conflict(board, &conflicts[i]).end()
	}
}

func (f *findings) conflict(board *cells.Board, c *sudoku.Conflict) *findings {
	f.add(board.Symbol(c.Digit)).add(" appears ")
	if len(c.Cells) == 2 {
		f.add("twice")
	} else {
		f.text = appendCount(f.text, len(c.Cells), "time")
	}
	f.add(" in ").add(c.Unit.String()).add(" ")
	f.text = appendInt(f.text, c.Index+1)
	return f.add(": ").cells(c.Cells, len(c.Cells))
}

func (f *findings) unsolvable() {
	result := f.result
	f.atStart().label("unsolvable: ")
	if result.Struck != nil && result.Cells == nil {
		f.add(result.Reason).end()
		return
	} else if result.Reason != "" {
		f.add(result.Reason).add("; ")
	}
	if len(result.Cells) == 0 { // the rules themselves have none
		f.add("no board has a solution").end()
		return
	}
	f.add("no solution keeps ").cells(result.Cells, len(result.Cells))
	if !result.Irreducible {
		f.add("; fewer cells may be to blame, but the budget ended")
	}
	f.end()
}

func (f *findings) multiple() {
	differing := differences(f.result.Solutions[0], f.result.Solutions[1])
	f.atStart().label("multiple solutions: ").add("two differ in ").cells(differing, len(differing)).end()
	for _, solution := range f.result.Solutions {
		f.text = append(appendLine(append(f.text, "  "...), solution, &f.result.Puzzle), '\n')
	}
}

func differences(a, b sudoku.Grid) (cells []sudoku.Cell) {
	other := b.AppendDigits(nil)
	for i, digit := range a.AppendDigits(nil) {
		if digit != other[i] {
			cells = append(cells, sudoku.Cell{Row: i / a.Size(), Col: i % a.Size()})
		}
	}
	return cells
}

func (f *findings) wrongAnswer() {
	const prefix = "wrong answer: "
	result := f.result
	if changed := result.Faults.Changed; len(changed) > 0 {
		f.atCell(result.AnswerOrigin, &result.Answer, changed[0]).label(prefix).changed(changed).end()
	}
	if blanks := result.Faults.Blanks; len(blanks) > 0 {
		f.atCell(result.AnswerOrigin, &result.Answer, blanks[0]).label(prefix).blanks(blanks).end()
	}
	f.conflicts(result.AnswerOrigin, &result.Answer, prefix, result.Faults.Conflicts)
}

func (f *findings) changed(cells []sudoku.Cell) *findings {
	f.text = appendCount(f.text, len(cells), "changed given")
	return f.add(": ").cells(cells, longestList)
}

// appendLine appends a grid on one line, in the symbols of a board as it was
// written. Numbers of two digits need spaces between them.
func appendLine(dst []byte, grid sudoku.Grid, written *cells.Board) []byte {
	if written.HasUsualSymbols() {
		dst, _ = grid.AppendText(dst)
		return dst
	}
	spaced := len(written.Symbol(grid.Size())) > 1
	for i, digit := range grid.AppendDigits(nil) {
		if i > 0 && spaced {
			dst = append(dst, ' ')
		}
		dst = append(dst, written.Symbol(int(digit))...)
	}
	return dst
}
