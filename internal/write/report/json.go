package report

import (
	"slices"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// A Kind is a family of JSON objects: those of check, solve or grade. Objects
// are appended by hand because --all writes one for each of millions of boards.
type Kind uint8

// The kinds.
const (
	Boards Kind = iota
	Solutions
	Grades
)

// NewJSON returns a Reporter of JSON Lines.
func NewJSON(streams Streams, kind Kind) Reporter { return &jsonReporter{newOutput(streams), kind} }

type jsonReporter struct {
	output
	kind Kind
}

func (j *jsonReporter) Result(result *judge.Result) error {
	return j.write(j.AppendPassing(j.buffer(), result))
}

func (j *jsonReporter) AppendPassing(dst []byte, result *judge.Result) []byte {
	return append(j.kind.AppendResult(dst, result), '\n')
}

func (j *jsonReporter) Finish(s *pipeline.Summary, interrupted bool) error {
	return j.finish(append(j.kind.AppendSummary(j.buffer(), s, interrupted), '\n'))
}

// AppendResult appends the JSON object for one record.
func (k Kind) AppendResult(dst []byte, result *judge.Result) []byte {
	o := object{append(dst, '{')}
	o.text("type", [...]string{Boards: "board", Solutions: "solution", Grades: "grade"}[k])
	o.location(result.Origin, result.Start, result.Index)
	o.optional("id", result.ID)
	if result.Verdict != judge.Malformed {
		o.board(&result.Puzzle)
		o.rules(result.Rules)
	}
	if k == Grades {
		o.grading(result)
		return o.close()
	}
	o.text("verdict", result.Verdict.String())
	if k == Solutions && len(result.Solutions) > 0 {
		o.grid("solution", result.Solutions[0])
	}
	if o.evidence(result); result.Verdict != judge.OK {
		o.finding(result)
	}
	return o.close()
}

func (o *object) location(origin *judge.Origin, at text.Position, index int) {
	o.place(origin, at)
	o.number("index", index)
}

func (o *object) place(origin *judge.Origin, at text.Position) {
	place := placeOf(origin, at)
	o.text("file", place.File)
	o.optional("member", place.Member)
	switch o.optional("sheet", origin.Sheet); {
	case at.Line == 0:
	case origin.Locate == nil:
		o.number("line", at.Line)
	case place.Cell != "":
		o.text("cell", place.Cell)
	default:
		o.number("row", int(place.Row))
	}
}

// finding adds what the first line of text about a result says.
func (o *object) finding(result *judge.Result) {
	first := firstFinding(result)
	o.text("finding", first.words)
	o.nested("at", func() {
		if o.place(first.origin, first.at); first.origin.Locate == nil {
			o.number("column", first.at.Column)
		}
	})
	o.list("also", len(result.Also), func(i int) { o.json = appendJSONString(o.json, result.Also[i].String()) })
	if slices.Contains(result.Also, judge.WrongAnswer) {
		o.wrongAnswer(result, "answer_conflicts")
	}
	if slices.Contains(result.Also, judge.Duplicate) {
		o.duplicate(result.Match)
	}
	if result.OtherShape != (sudoku.Shape{}) {
		o.text("hint", shapeHint(result))
	}
}

func (o *object) wrongAnswer(result *judge.Result, conflicts string) {
	o.grid("answer", result.Answer.Grid)
	o.cells("changed", result.Faults.Changed)
	o.cells("blanks", result.Faults.Blanks)
	o.conflicts(conflicts, result.Faults.Conflicts)
}

func (o *object) duplicate(m *judge.Match) {
	o.nested("first", func() { o.location(m.First.Origin, m.First.Start, m.First.Index) })
	if m.Reference {
		o.boolean("leaked", true)
	}
	if m.Mode != match.Exact {
		o.text("match", pipeline.Matches()[m.Mode])
		o.json = m.Mapping.AppendJSON(o.key("mapping"))
	}
}

func (o *object) board(board *cells.Board) {
	size := board.Grid.Size()
	o.number("size", size)
	if shape := board.Grid.Shape(); shape != (sudoku.Shape{BoxRows: 3, BoxCols: 3}) {
		o.text("box", shape.String())
	}
	if !board.HasUsualSymbols() {
		o.list("symbols", size, func(i int) { o.json = appendJSONString(o.json, board.Symbol(i+1)) })
	}
	o.grid("board", board.Grid)
}

func (o *object) rules(rules sudoku.Rules) {
	if rules != (sudoku.Rules{}) {
		written, _ := rules.MarshalText()
		o.text("rules", string(written))
	}
}

func (o *object) evidence(result *judge.Result) {
	switch result.Verdict {
	case judge.Malformed:
		o.text("message", result.Err.Message)
		o.optional("text", excerpt(result.Raw))
	case judge.Conflict:
		o.conflicts("conflicts", result.Conflicts)
	case judge.Incomplete:
		o.cells("cells", result.Cells)
	case judge.Unsolvable:
		o.cells("cells", result.Cells)
		o.boolean("irreducible", result.Irreducible)
		o.optional("reason", result.Reason)
	case judge.Multiple:
		o.list("solutions", len(result.Solutions), func(i int) { o.json = appendGrid(o.json, result.Solutions[i]) })
	case judge.Undecided:
		o.text("message", result.Reason)
		o.optional("reason", result.Undecided)
	case judge.OffStyle:
		o.text("reason", result.Reason)
		o.cells("cells", result.Cells)
	case judge.WrongAnswer:
		o.wrongAnswer(result, "conflicts")
	case judge.Duplicate:
		o.duplicate(result.Match)
	}
}

func (o *object) grading(result *judge.Result) {
	g := result.Grading
	o.number("sample", g.Sample)
	o.text("outcome", g.Outcome.String())
	o.optional("message", gradeMessage(result))
	if g.HasReply {
		o.grid("answer", g.Reply)
	}
	if result.Verdict == judge.Conflict {
		o.cells("cells", judge.CellsOf(result.Conflicts))
	} else {
		o.cells("cells", result.Cells)
	}
	o.conflicts("conflicts", result.Faults.Conflicts)
	if result.Verdict == judge.OK {
		o.number("blank_cells", g.Blanks)
		o.number("blank_cells_correct", g.Right)
	}
}

func (o *object) conflicts(name string, conflicts []sudoku.Conflict) {
	o.list(name, len(conflicts), func(i int) {
		c := &conflicts[i]
		o.json = append(o.json, '{')
		o.text("unit", c.Unit.String())
		o.number("index", c.Index+1)
		o.number("digit", c.Digit)
		o.cells("cells", c.Cells)
		o.close()
	})
}

func (o *object) cells(name string, cells []sudoku.Cell) {
	o.list(name, len(cells), func(i int) { o.json = append(appendCell(append(o.json, '"'), cells[i]), '"') })
}

func (o *object) grid(name string, grid sudoku.Grid) { o.json = appendGrid(o.key(name), grid) }

func appendGrid(dst []byte, grid sudoku.Grid) []byte {
	dst, _ = grid.AppendText(append(dst, '"'))
	return append(dst, '"')
}
