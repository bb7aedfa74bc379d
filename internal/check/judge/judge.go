package judge

import (
	"cmp"
	"context"
	"slices"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/style"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/reference"
)

// BudgetReason is why a search leaves a board undecided.
const BudgetReason = "the search used up its budget; raise --budget"

type digits = [cells.ClassicCells]byte

// A Judge gives verdicts. Each worker has its own.
type Judge struct {
	*Config
	solver solver.Solver
	digits []byte

	// Plain 9x9 boards are searched together.
	boards []digits
	owners []int
	found  []solver.Result

	passing  plan.Record
	ungraded []Result
	said     []byte
	keyer    *match.Keyer
	keyed    []match.Board
	unpacked []byte
}

// New returns a judge of a config.
func New(config *Config) *Judge { return &Judge{Config: config} }

func (j *Judge) budget() int64 { return cmp.Or(j.Budget, DefaultBudget) }

// judgeAll gives results their verdicts. Those that have one from a search keep it.
func (j *Judge) judgeAll(ctx context.Context, results []Result) {
	j.boards, j.owners = j.boards[:0], j.owners[:0]
	for i := range results {
		if r := &results[i]; !r.searched {
			if j.applyRules(r); r.Verdict == OK && j.searches() {
				j.search(ctx, r, i)
			}
		}
	}
	for i, found := range j.searchBoards(ctx) {
		j.takeSearch(&results[j.owners[i]], &found)
	}
	for i := range results {
		r := &results[i]
		if r.Struck != nil && r.searched {
			j.checkStruck(ctx, r)
		}
		if j.Task == Checking && r.Verdict != Malformed && r.Undecided == "" {
			j.checkAnswers(r)
			j.checkStyle(ctx, r)
		}
		if r.Verdict != OK && !j.Unheard.Load() {
			j.explain(ctx, r)
		}
	}
}

// applyRules gives the verdicts that need no search.
func (j *Judge) applyRules(r *Result) {
	switch grid := r.Puzzle.Grid; {
	case r.HasAnswer && r.AnswerOrigin != r.Origin && r.Answer.Grid == grid && !grid.Solved() && j.Task == Checking: // the file of answers is one of puzzles
		r.Verdict, r.ErrOrigin, r.Err = Malformed, r.AnswerOrigin, text.Malformed(r.Answer.Start, "answer: there is none, only the puzzle")
	case r.Err != nil:
		r.Verdict = Malformed
	case r.Undecided != "":
		r.Verdict, r.Reason = Undecided, r.Undecided
	case r.Solves != nil && !j.solves(r):
		r.Verdict, r.Shown = WrongAnswer, false
	case !j.valid(r):
		r.Verdict = Conflict
	case j.Require == Solved && cells.Givens(grid) < grid.Size()*grid.Size():
		r.Verdict = Incomplete
	}
}

// solves reports whether a board is a right answer to the puzzle that it stands apart
// from. If not, the result becomes that of the puzzle with this answer.
func (j *Judge) solves(r *Result) bool {
	if r.Faults, _ = r.Rules.CheckAnswer(*r.Solves, r.Puzzle.Grid); r.Faults.Correct() {
		return true
	}
	pair := *r.Record
	pair.Answer, pair.HasAnswer, pair.Puzzle.Grid = r.Puzzle, true, *r.Solves
	r.Record = &pair
	return false
}

// checkStruck holds a searched board to the candidates that its record takes away.
func (j *Judge) checkStruck(ctx context.Context, r *Result) {
	layout := j.prepare(r)
	found := j.solver.Solve(ctx, layout, j.digits, 2, j.budget())
	left := slices.DeleteFunc(slices.Clone(found.Solutions[:found.Count]), func(solution []byte) bool {
		return slices.ContainsFunc(r.Struck, func(c row.Candidate) bool { return int(solution[c.Cell]) == c.Digit })
	})
	switch {
	case len(left) == found.Count:
	case found.Count == 1 && !found.Stopped:
		r.Verdict, r.Solutions, r.Reason = Unsolvable, nil, "the record strikes out a candidate that its only solution needs"
	default:
		r.Verdict, r.Solutions, r.Reason = Undecided, nil, "the record strikes out candidates, which the search cannot follow"
	}
}

func isClassic(r *plan.Record) bool {
	return r.Puzzle.Grid.Shape() == sudoku.Shape{BoxRows: 3, BoxCols: 3} && r.Rules == sudoku.Rules{}
}

func (j *Judge) valid(r *Result) bool {
	if !j.usesReference() || !isClassic(r.Record) {
		valid, _ := r.Rules.Valid(r.Puzzle.Grid)
		return valid
	}
	board, _ := r.Puzzle.Grid.Board()
	if j.Engine == HashSet {
		return reference.HashSet(board.Rows())
	}
	return reference.Bitmask(board.Rows())
}

// prepare sets the judge's digits to a record's, and returns its units.
func (j *Judge) prepare(r *Result) solver.Layout {
	j.digits = r.Puzzle.Grid.AppendDigits(j.digits[:0])
	return solver.Shape(r.Puzzle.Grid.Shape()).With(solver.Rules(r.Rules))
}

// search searches a board, or leaves it for searchBoards.
func (j *Judge) search(ctx context.Context, r *Result, index int) {
	if layout := j.prepare(r); isClassic(r.Record) {
		j.boards, j.owners = append(j.boards, digits(j.digits)), append(j.owners, index)
	} else {
		found := j.solver.Solve(ctx, layout, j.digits, j.solutionLimit(), j.budget())
		j.takeSearch(r, &found)
	}
}

func (j *Judge) searchBoards(ctx context.Context) []solver.Result {
	j.found = append(j.found[:0], make([]solver.Result, len(j.boards))...)
	if len(j.boards) > 0 {
		j.solver.SolveEach(ctx, j.boards, j.solutionLimit(), j.budget(), j.found)
	}
	return j.found
}

func verdictOf(found *solver.Result) Verdict {
	switch {
	case found.Count > 1:
		return Multiple
	case found.Stopped:
		return Undecided
	case found.Count == 0:
		return Unsolvable
	}
	return OK
}

func (j *Judge) takeSearch(r *Result, found *solver.Result) {
	if r.Verdict, r.searched = verdictOf(found), true; r.Verdict == Undecided {
		r.Reason = BudgetReason
	}
	// Checking never gives away the solution of a proper puzzle.
	if j.Task == Checking && (r.Verdict != Multiple || j.Unheard.Load()) {
		return
	}
	for _, digits := range found.Solutions[:found.Count] {
		solution, _ := sudoku.NewGrid(r.Puzzle.Grid.Shape(), digits) // they fit the shape that the solver was given
		r.Solutions = append(r.Solutions, solution)
	}
}

// checkAnswers makes the first wrong answer the record's own.
func (j *Judge) checkAnswers(r *Result) {
	for n := 0; r.HasAnswer; n++ {
		if r.Faults, _ = r.Rules.CheckAnswer(r.Puzzle.Grid, r.Answer.Grid); !r.Faults.Correct() {
			r.add(WrongAnswer)
			return
		}
		if n == len(r.MoreAnswers) {
			return
		}
		r.Answer = r.MoreAnswers[n]
	}
}

// checkStyle holds a record's own puzzle, and no saved state beside it, to the house style.
func (j *Judge) checkStyle(ctx context.Context, r *Result) {
	if r.Further || r.Solves != nil {
		return
	}
	grid := r.Puzzle.Grid
	fault := cmp.Or(j.Clues.Check(grid), j.Symmetry.Check(grid))
	if fault == nil && j.Require == Minimal && (r.Verdict == OK || r.Verdict == WrongAnswer) {
		layout := j.prepare(r)
		if survey := j.solver.Spare(ctx, layout, j.digits, j.budget()); len(survey.Cells) > 0 {
			fault = style.Spare(cellsAt(grid, survey.Cells))
		} else if survey.Stopped && r.Verdict == OK {
			r.Verdict, r.Reason = Undecided, BudgetReason
		}
	}
	if fault == nil {
		return
	}
	if r.add(OffStyle); r.Verdict == OffStyle {
		r.Reason, r.Cells = fault.Reason, fault.Cells
	}
}

// explain adds the evidence for a verdict.
func (j *Judge) explain(ctx context.Context, r *Result) {
	switch grid := r.Puzzle.Grid; r.Verdict {
	case Conflict:
		r.Conflicts, _ = r.Rules.Conflicts(grid)
		j.hintShape(r, grid, sudoku.Grid.Valid)
	case WrongAnswer:
		if len(r.Faults.Changed)+len(r.Faults.Blanks) == 0 {
			j.hintShape(r, r.Answer.Grid, sudoku.Grid.Valid)
		}
	case Incomplete:
		r.Cells = blanksOf(grid)
	case Unsolvable:
		if r.Reason != "" {
			return
		}
		j.hintShape(r, grid, func(other sudoku.Grid) bool {
			return other.Valid() && j.solver.Solve(ctx, solver.Shape(other.Shape()).With(solver.Rules{}), other.AppendDigits(nil), 1, j.budget()).Count > 0
		})
		layout := j.prepare(r)
		blame := j.solver.Blame(ctx, layout, j.digits, j.budget())
		r.Irreducible, r.Reason, r.Cells = blame.Irreducible, blame.Reason.Text(r.Puzzle.Symbol), cellsAt(grid, blame.Cells)
	}
}

func cellsAt(grid sudoku.Grid, indexes []int) (at []sudoku.Cell) {
	for _, index := range indexes {
		at = append(at, sudoku.Cell{Row: index / grid.Size(), Col: index % grid.Size()})
	}
	return at
}

func blanksOf(grid sudoku.Grid) []sudoku.Cell {
	var blanks []int
	for index, digit := range grid.AppendDigits(nil) {
		if digit == 0 {
			blanks = append(blanks, index)
		}
	}
	return cellsAt(grid, blanks)
}

// hintShape looks for another shape of boxes under which a grid passes.
func (j *Judge) hintShape(r *Result, grid sudoku.Grid, passes func(sudoku.Grid) bool) {
	if !j.HintShapes || r.Rules != (sudoku.Rules{}) {
		return
	}
	size := grid.Size()
	for rows := 2; rows <= size/2; rows++ {
		shape := sudoku.Shape{BoxRows: rows, BoxCols: size / rows}
		if shape.Size() != size || shape == grid.Shape() {
			continue
		}
		if other, err := sudoku.NewGrid(shape, grid.AppendDigits(nil)); err == nil && passes(other) {
			r.OtherShape = shape
			return
		}
	}
}
