// Package solutions finds the solutions that stand apart from their puzzles: at the
// back of a book, on another sheet, in another member of an archive, or in a file beside them.
package solutions

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/text"
)

const (
	sampleSize = 256 // records that wait for a doubt to be settled
	mostStrays = 16  // full grids that fit no puzzle
)

// A Book goes through the records of one file. A full grid is a solution if it is named
// as one, if it keeps its puzzle's givens, or if at least half of those like it do.
//
// A nil Book passes everything.
type Book struct {
	give    func(judge.Origins, *plan.Record)
	problem func(*judge.Origin, error)

	puzzles   shelf
	solutions shelf // that are named as such, and came first
	grids     shelf // full ones with no such name, that came first
	gridsLead int   // of the puzzles that fit those, over those that did not

	spansFiles   bool
	part         *judge.Origin
	isNamedPart  bool
	list         string // of the last record
	wasSolution  bool   // the last record
	wasJustAfter bool   // the last solution followed its puzzle
	lead         int    // of the full grids that fit, over those that did not
	fits, strays int    // full grids that are not named
	hasPuzzles   bool   // that wait for solutions, so that a solution left over is not the next one's
	hasAsked     bool   // for --answers
	isRenumbered bool   // a solution has fitted a puzzle of another number

	held []doubt

	scratch plan.Record // for a look at a record of a run
}

// A doubt is a record that waits, with the puzzle that it may be a wrong answer to.
type doubt struct {
	judge.Origins
	*plan.Record
	puzzle *entry
}

// New returns a Book that passes each record on in order, and tells what it cannot pair.
func New(give func(judge.Origins, *plan.Record), problem func(*judge.Origin, error)) *Book {
	return &Book{give: give, problem: problem}
}

func (b *Book) enter(origin *judge.Origin) {
	if origin != b.part {
		b.part, b.isNamedPart = origin, names.NamesSolutions(cmp.Or(origin.Sheet, origin.Member))
		b.isNamedPart = b.isNamedPart || b.spansFiles && namesSolutions(origin.File)
		b.wasSolution, b.lead, b.fits, b.strays = b.isNamedPart, 0, 0, 0
		b.turnPage()
		b.puzzles.isNewPart, b.solutions.isNewPart, b.grids.isNewPart = true, true, true
	}
}

// startList has the solutions in a list such as "hard" go with the puzzles in one of that name.
func (b *Book) startList(name string, isSolution bool) {
	if b.list = name; isSolution {
		b.puzzles.seek(name)
	} else {
		b.solutions.seek(name)
	}
}

func (b *Book) turnPage() {
	b.list = ""
	b.puzzles.turnPage()
	b.solutions.turnPage()
	b.grids.turnPage()
}

// Add takes the next record.
func (b *Book) Add(origin *judge.Origin, r *plan.Record) {
	b.enter(origin)
	next := doubt{Origins: judge.OriginsOf(origin), Record: r}
	switch {
	case r.HasAnswer, r.Further:
	case b.isMixed() && !r.IsSolution:
		b.puzzles.hasForgotten = true
	default:
		isSolution := b.mayBeSolution(r)
		if isSolution != b.wasSolution {
			b.turnPage()
		}
		if r.Group != "" && r.Group != b.list {
			b.startList(r.Group, isSolution)
		}
		if b.wasSolution = isSolution; isSolution {
			b.addSolution(&next)
		} else {
			b.addPuzzle(&next)
		}
	}
	if next.puzzle == nil && len(b.held) == 0 {
		b.give(next.Origins, r)
	} else if b.held = append(b.held, next); len(b.held) == sampleSize || b.lead > 0 || b.isMixed() {
		b.settle()
	}
}

// isMixed reports whether the part's full grids have proved to be boards like the
// others, so that only a name makes one a solution.
func (b *Book) isMixed() bool { return b.strays >= mostStrays+4*b.fits }

// mayBeSolution allows a few blanks where a solution is expected.
func (b *Book) mayBeSolution(r *plan.Record) bool {
	switch size := r.Puzzle.Grid.Size(); {
	case r.IsSolution:
		return true
	case r.Err == nil && cells.Givens(r.Puzzle.Grid) == size*size:
		return true
	}
	return r.IsNearlyFull() && (r.Err != nil || b.isNamedPart || b.wasSolution && b.lead > 0 || b.startsPart())
}

// startsPart reports whether the puzzles that wait are all in earlier parts.
func (b *Book) startsPart() bool {
	return !b.puzzles.isEmpty() && b.puzzles.isNewPart && b.puzzles.adding == nil
}

func (b *Book) addSolution(s *doubt) {
	isNamed := s.IsSolution || b.isNamedPart
	own := entryOf(s.Record, s.Origin)
	puzzle, fits := b.puzzles.partner(own, func(puzzle *entry) bool {
		isAnotherCase := s.InCode && !isNamed && own.label != "" && own.label == puzzle.label // each test has its own "board"
		return keeps(own, puzzle) && !isAnotherCase
	})
	isMisplaced := !fits && !isNamed && puzzle != nil && !s.InCode && b.puzzles.current.holds(own)
	if !fits && !isNamed && !isMisplaced && !b.puzzles.isEmpty() {
		b.strays++
	}
	switch b.wasJustAfter = false; {
	case fits:
		b.lead, b.fits, b.isRenumbered = b.lead+1, b.fits+1, b.isRenumbered || !agreeInNumber(own, puzzle)
		s.pair(puzzle)
		b.wasJustAfter = s.Partner == plan.JustBefore
	case puzzle == nil && b.puzzles.hasForgotten && (isNamed || b.lead > 0):
		b.askForAnswers(s)
	case puzzle == nil && isNamed:
		b.solutions.add(own)
	case (puzzle == nil || s.InCode && !isNamed) && b.wantsGrids():
		b.grids.add(own)
	case puzzle == nil, s.Err != nil, s.InCode && (!isNamed || names.TitleOf(puzzle.label).Number != names.TitleOf(s.Label).Number):
	case isNamed && !b.isRenumbered && !agreeInNumber(own, puzzle) && !own.follows(puzzle):
		b.refuse(s, text.Errorf(text.ErrUnsupported, s.Start, "no puzzle has the number of %s; "+
			"mend that, or leave the solutions unpaired with --answer-field none", text.Quote(own.label)))
	case isNamed:
		s.pair(puzzle)
	case isMisplaced:
		b.lead, b.fits = b.lead+1, b.fits+1
		s.pair(puzzle)
	default:
		b.lead, s.puzzle = b.lead-1, puzzle
	}
}

func (b *Book) addPuzzle(p *doubt) {
	own := entryOf(p.Record, p.Origin)
	solution, fits := b.solutions.partner(own, func(solution *entry) bool { return keeps(solution, own) })
	if solution == nil && !b.grids.isEmpty() {
		solution, fits = b.earlierGrid(own)
	}
	switch {
	case solution == nil && b.solutions.hasForgotten:
		b.askForAnswers(p)
	case solution == nil, !fits && !own.sharesName(solution) && (p.InCode || b.hasPuzzles):
		b.hasPuzzles = true
		b.puzzles.add(own)
	case own.size != 0 && own.size == solution.size:
		p.Answer, p.HasAnswer, p.AnswerOrigin = reshaped(solution.Board, p.Puzzle.Grid), true, solution.origin
		p.Partner = plan.Elsewhere
	}
}

func (b *Book) wantsGrids() bool { return b.gridsLead > -mostStrays }

// earlierGrid returns a puzzle's solution among the full grids before it, or nil.
// Order counts only between parts whose boards have so far fitted.
func (b *Book) earlierGrid(puzzle *entry) (_ *entry, isSure bool) {
	grid, fits := b.grids.partner(puzzle, func(grid *entry) bool { return keeps(grid, puzzle) })
	isSure = fits || grid != nil && b.gridsLead > 0 && grid.origin != puzzle.origin
	if b.gridsLead--; fits {
		b.gridsLead += 2
	}
	if !b.wantsGrids() {
		b.grids = shelf{}
	}
	if !isSure || !grid.Grid.Valid() { // it has a finding of its own
		return nil, false
	}
	return grid, true
}

func (b *Book) askForAnswers(at *doubt) {
	if b.hasAsked {
		return
	}
	cause := fmt.Sprintf("more than %d boards stand between a puzzle and its solution", MaxWaiting)
	if b.hasAsked = true; b.isMixed() {
		cause = "this solution cannot be paired, since many full grids before it solve no puzzle"
	}
	b.refuse(at, text.Errorf(text.ErrLimit, at.Start, "%s; name the solutions, in a file of their own, with --answers", cause))
}

func (b *Book) refuse(at *doubt, err error) {
	b.settle()
	b.problem(at.Origin, err)
}

// agreeInNumber cannot tell, and says yes, where a title also has a date or a level.
func agreeInNumber(a, b *entry) bool {
	own, other := names.TitleOf(a.label), names.TitleOf(b.label)
	return own.AgreesWith(other) || strings.Count(own.Number, ".") != strings.Count(other.Number, ".")
}

// keeps reports whether a grid has too many of a puzzle's givens for chance.
func keeps(solution, puzzle *entry) bool {
	const enough = 8
	size := puzzle.size
	if size == 0 || size != solution.size {
		return false
	}
	var rooms [2][cells.ClassicCells]byte
	kept, givens, digits := 0, 0, solution.Grid.AppendDigits(rooms[0][:0])
	for i, given := range puzzle.Grid.AppendDigits(rooms[1][:0]) {
		if given != 0 {
			if givens++; digits[i] == given {
				kept++
			}
		}
	}
	isMost := cells.Mostly(kept, givens) || size >= cells.ClassicSize && 5*kept >= 3*givens
	return kept >= enough && isMost || kept >= size && kept == givens
}

// pair makes a record the solution of a puzzle, unless that has a finding of its own.
func (d *doubt) pair(puzzle *entry) {
	r := d.Record
	if r.Partner = plan.Elsewhere; puzzle.origin == d.Origin && puzzle.index == r.Index-1 {
		r.Partner = plan.JustBefore
	}
	if r.Err != nil || puzzle.size != r.Puzzle.Grid.Size() || puzzle.isUndecided {
		return
	}
	if valid, _ := puzzle.rules.Valid(puzzle.Grid); valid {
		r.Puzzle, r.Rules, r.Solves = reshaped(r.Puzzle, puzzle.Grid), rules.Join(puzzle.rules, r.Rules), &puzzle.Grid
	}
}

// reshaped gives a solution the boxes of its puzzle, which is as large.
func reshaped(solution cells.Board, puzzle sudoku.Grid) cells.Board {
	if solution.Grid.Shape() != puzzle.Shape() {
		solution.Grid, _ = sudoku.NewGrid(puzzle.Shape(), solution.Grid.AppendDigits(nil))
	}
	return solution
}

// settle passes on the records that wait.
func (b *Book) settle() {
	for _, d := range b.held {
		if d.puzzle != nil && b.fits > 0 && b.lead >= 0 {
			d.pair(d.puzzle)
		}
		b.give(d.Origins, d.Record)
	}
	b.held, b.lead = nil, max(0, b.lead)
}

// Previews returns the records that wait, as they are so far.
func (b *Book) Previews() (previews []*plan.Record) {
	for i := 0; b != nil && i < len(b.held); i++ {
		preview := *b.held[i].Record
		preview.Preview, previews = true, append(previews, &preview)
	}
	return previews
}

// EndPart says that a text or a sheet has ended.
func (b *Book) EndPart() {
	if b != nil {
		b.settle()
	}
}
