package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// answers pairs puzzles with the answers of a second input: on their ids if both
// carry the same ones, and otherwise by order. While the two agree, neither is held.
type answers struct {
	answerFile
	join
	puzzles   int
	mispaired bool
}

func newAnswers(f *feeder) *answers {
	a := &answers{answerFile: answerFile{feeder: f, reading: f.run.opts.reading()}}
	if a.reading.Strict, a.reading.PuzzleField = false, ""; f.run.config.Task == judge.Grades {
		a.reading = logs.Reading(a.reading, logs.Responses)
	} else {
		a.reading.PuzzleField, a.reading.AnswerField = a.reading.AnswerField, ""
	}
	a.open(f.run.opts.Answers)
	return a
}

// pairRun pairs whole runs where it can.
func (a *answers) pairRun(origin *judge.Origin, run *fastpath.Run) {
	for run.Len() > 0 && !a.stopped() {
		n := a.inStep(run)
		if n == 0 {
			a.pairRecord(origin, run.Record(0))
			run.Drop(1)
			continue
		}
		pairs := run.Take(n)
		pairs.Pair(a.run.Take(n))
		a.puzzles, a.taken = a.puzzles+n, a.taken+n
		a.addRun(judge.Origins{Origin: origin, AnswerOrigin: a.origin, ErrOrigin: origin}, pairs)
	}
	run.Release()
}

// inStep returns how many of the next puzzles pair by order with a run of answers.
func (a *answers) inStep(run *fastpath.Run) int {
	if a.byID != nil || !a.fill() || a.record != nil || a.run.Answers.Starts != nil || a.run.Kind() != run.Kind() {
		return 0
	}
	most := min(run.Len(), a.run.Len())
	if a.unrelated || run.ID(0) == "" || a.run.ID(0) == "" {
		return most
	}
	for n := range most {
		if keyOf(run.ID(n)) != keyOf(a.run.ID(n)) {
			return n
		}
		a.joined = true
	}
	return most
}

func (a *answers) pairRecord(origin *judge.Origin, r *plan.Record) {
	puzzle := placed{origin, r}
	if a.puzzles++; a.puzzles == 1 {
		a.chooseKey(r, a.peek().Record)
	}
	switch {
	case a.unrelated:
		a.pair(puzzle, a.nextInOrder())
	case a.byID == nil && a.isNext(puzzle):
		a.pair(puzzle, a.take())
	default:
		a.pairByID(puzzle)
	}
}

// pair gives a puzzle its answer, which may be none, and adds it to the batch.
func (a *answers) pair(puzzle, answer placed) {
	origins := judge.Origins{Origin: puzzle.origin, AnswerOrigin: answer.origin, ErrOrigin: puzzle.origin}
	switch {
	case answer.Record == nil:
	case a.reading.Responses:
		bare := *puzzle.Record
		if puzzle.Responses, puzzle.Source = answer.Responses, answer.Source; a.feeder.run.opts.By != "" {
			puzzle.Row = bothRows(puzzle.Row, answer.Row)
		}
		a.refuseOtherPuzzle(puzzle, answer)
		a.remember(placed{puzzle.origin, &bare}, max(1, len(puzzle.Responses)))
	case puzzle.Err == nil:
		if err := attach(puzzle.Record, answer.Record); err != nil {
			puzzle.Err, origins.ErrOrigin = err, answer.origin
		}
	}
	a.addRecord(origins, puzzle.Record)
}

// refuseOtherPuzzle says, once, that a response's record repeats another puzzle than its partner.
func (a *answers) refuseOtherPuzzle(puzzle, answer placed) {
	if a.mispaired || puzzle.Err != nil || answer.Err != nil {
		return
	}
	if a.mispaired = !cells.KeepsGivens(answer.Puzzle.Grid, puzzle.Puzzle.Grid); a.mispaired {
		a.problem(answer.origin, text.Errorf(text.ErrOption, answer.Start,
			"this record's puzzle differs from the one that it would be paired with, on line %d of %s; grade this file alone",
			puzzle.Start.Line, puzzle.origin.File))
	}
}

// bothRows lets either input have the field to group by.
func bothRows(a, b *row.Value) *row.Value {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return &row.Value{Kind: row.Object, Items: slices.Concat(a.Items, b.Items)}
}

func attach(puzzle, answer *plan.Record) *text.Error {
	board := answer.Puzzle
	if answer.HasAnswer {
		board = answer.Answer
	}
	switch got, want := board.Grid.Size(), puzzle.Puzzle.Grid.Size(); {
	case answer.Err != nil:
		return text.Malformed(answer.Err.Position, "answer: %s", answer.Err.Message)
	case got != want:
		return text.Malformed(answer.Start, "answer has %d cells, want %d", got*got, want*want)
	}
	puzzle.Answer, puzzle.HasAnswer = board, true
	return nil
}

// finish says how the inputs were paired, and reports what is left over.
func (a *answers) finish() {
	origin := &judge.Origin{File: a.feeder.run.opts.Answers.Name}
	if a.joined {
		a.finishJoin()
		a.note(Note{Origin: origin, Pairing: "joined on id"})
	} else {
		a.finishOrder(origin)
	}
}

func (a *answers) finishOrder(origin *judge.Origin) {
	how := "paired by order"
	if a.byID != nil {
		how += ", since the files share no id"
	}
	a.giveUpIDs()
	a.note(Note{Origin: origin, Pairing: how})
	for a.take().Record != nil {
	}
	if a.taken != a.puzzles {
		a.problem(origin, fmt.Errorf("the counts of answers (%d) and of puzzles (%d) differ, so they cannot be paired by order", a.taken, a.puzzles))
	}
}
