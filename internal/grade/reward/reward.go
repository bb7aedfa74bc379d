// Package reward scores a model's responses for a training loop: one JSON line
// out for each line in, whatever that holds.
package reward

import (
	"context"
	"errors"
	"fmt"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/engine/solver"
	"example.com/sudoku/internal/grade/response"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/rules"
)

// Options say how to read and judge. All but Extract may be zero.
type Options struct {
	Extract      response.Mode
	Shape        sudoku.Shape
	Symbols      string
	rules.Chosen       // beside any that a line declares
	Budget       int64 // search steps a puzzle; 0 for the solver's default
}

// Validate reports settings that no puzzle could be read with.
func (o Options) Validate() error {
	if _, err := cells.NewSettings(o.Shape, o.Symbols); err != nil {
		return err
	}
	return nil
}

// A result is what is said of one line.
type result struct {
	id      value
	judged  bool // or else the line is bad
	outcome judge.Outcome
	partial float64
	why     error
}

// A grader scores lines one at a time.
type grader struct {
	Options
	solver solver.Solver
	puzzle puzzle // the latest, since a trainer samples each many times in a row
}

type puzzle struct {
	written value
	board   cells.Board
	err     error
	survey
}

// A survey is what a search found out about a puzzle.
type survey struct {
	rules     sudoku.Rules
	searched  bool
	fault     error    // why there is no solution
	solutions [][]byte // none if the budget ended first
	unique    bool
}

func (p *puzzle) layout() solver.Layout {
	return solver.Shape(p.board.Grid.Shape()).With(solver.Rules(p.rules))
}

func (g *grader) grade(ctx context.Context, line string) (r result) {
	// A lost line would shift every later reward.
	defer func() {
		if fault := recover(); fault != nil {
			*g, r = grader{Options: g.Options}, result{id: r.id, why: fmt.Errorf("internal error: %v", fault)}
		}
	}()
	request, err := parseRequest(line)
	if r.id, r.why = request.id, err; err != nil {
		return r
	}
	text, err := responseIn(request.response)
	if r.why = err; err != nil {
		return r
	}
	if request.puzzle != g.puzzle.written {
		g.puzzle = puzzle{written: request.puzzle}
		g.puzzle.board, g.puzzle.err = g.puzzleIn(request.puzzle)
	}
	r.outcome, r.partial, r.why = g.score(ctx, &request, text)
	r.judged = true
	return r
}

func (g *grader) score(ctx context.Context, line *request, text string) (outcome judge.Outcome, partial float64, why error) {
	p := &g.puzzle
	if p.err != nil {
		return judge.BadPuzzle, 0, p.err
	}
	declared, undecided, err := line.declared().For(g.Chosen, p.board.Grid.Shape(), p.board.Start)
	switch {
	case err != nil:
		return judge.BadPuzzle, 0, errors.New(err.Message)
	case undecided != "":
		return judge.OtherRules, 0, errors.New(undecided)
	case declared != p.rules:
		p.survey = survey{rules: declared}
	}
	var faults sudoku.AnswerCheck
	answer, why := response.FinalAnswer(text, &p.board, g.Extract)
	if outcome = judge.NoAnswer; why == nil {
		outcome, faults, _ = judge.OutcomeOf(declared, p.board.Grid, answer)
	}
	if outcome == judge.Correct {
		return judge.Correct, 1, nil // which shows that the puzzle is sound
	}
	switch g.search(ctx); {
	case p.fault != nil:
		return judge.BadPuzzle, 0, p.fault
	case outcome == judge.NoAnswer || len(faults.Changed) > 0:
		return outcome, 0, why
	}
	return outcome, g.partial(ctx, answer), nil
}

// search finds the puzzle's solutions, or why it has none.
func (g *grader) search(ctx context.Context) {
	p, grid := &g.puzzle, g.puzzle.board.Grid
	if p.searched {
		return
	}
	p.searched = true
	if conflicts, _ := p.rules.Conflicts(grid); len(conflicts) > 0 { // the rules fit
		conflict := conflicts[0]
		p.fault = fmt.Errorf("in the puzzle, %s is in both %v and %v", p.board.Symbol(conflict.Digit), conflict.Cells[0], conflict.Cells[1])
		return
	}
	found := g.solver.Solve(ctx, p.layout(), grid.AppendDigits(nil), 2, g.Budget)
	for _, digits := range found.Solutions[:found.Count] {
		p.solutions = append(p.solutions, append([]byte(nil), digits...))
	}
	if p.unique = found.Count == 1 && !found.Stopped; found.Count == 0 && !found.Stopped {
		p.fault = errors.New("the puzzle has no solution")
	}
}

// answerBudget bounds a search whose board the policy chooses, to some milliseconds.
const answerBudget = 1 << 18

// partial scores an answer that keeps the givens and is not correct.
func (g *grader) partial(ctx context.Context, answer sudoku.Grid) (best float64) {
	givens, digits := g.puzzle.board.Grid.AppendDigits(nil), answer.AppendDigits(nil)
	if valid, _ := g.puzzle.rules.Valid(answer); valid && !g.puzzle.unique {
		// It may be on its way to a solution other than those that were found.
		if found := g.solver.Solve(ctx, g.puzzle.layout(), digits, 1, min(g.Budget, answerBudget)); found.Count > 0 {
			return credit(givens, digits, found.Solutions[0])
		}
	}
	for _, solution := range g.puzzle.solutions {
		best = max(best, credit(givens, digits, solution))
	}
	return best
}
