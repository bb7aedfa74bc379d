package pipeline

import (
	"iter"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

// An answerFile yields the answers, or responses, of a second input.
type answerFile struct {
	*feeder
	reading Reading

	nextPart func() (*source.Part, error, bool)
	stop     func()
	part     *source.Part
	source   fastpath.Source

	// What comes next: a run, or a record, or neither at the end.
	origin *judge.Origin
	run    *fastpath.Run
	record *plan.Record
	taken  int
}

func (a *answerFile) open(input *Input) {
	a.nextPart, a.stop = iter.Pull2(func(yield func(*source.Part, error) bool) {
		for file := range input.Files {
			for part, err := range file.Parts {
				if !yield(part, err) {
					return
				}
			}
		}
	})
}

func (a *answerFile) close() {
	if a.source != nil {
		a.source.Close()
	}
	a.stop()
}

// fill reads on until there is a run or a record, and reports whether there is.
func (a *answerFile) fill() bool {
	if a.run != nil && a.run.Len() == 0 {
		a.run.Release()
		a.run = nil
	}
	for a.run == nil && a.record == nil && !a.stopped() {
		if a.source == nil && !a.openPart() {
			return false
		}
		switch item, err := a.source.Next(); {
		case err != nil:
			a.source.Close()
			a.source = nil
			a.endPart(err)
		case item.Skipped != nil:
			a.record = verdictInPlace(item.Skipped)
		case item.Roles != nil:
			a.note(Note{Origin: a.origin, Roles: item.Roles})
		case item.Unread != nil && !item.Unread.Settled:
			a.unread(a.origin, item.Unread)
		case item.Record == nil || !item.Record.Further:
			a.run, a.record = item.Run, item.Record
		}
	}
	return !a.stopped()
}

func (a *answerFile) openPart() bool {
	for {
		part, err, ok := a.nextPart()
		if !ok {
			return false
		}
		switch a.part, a.origin = part, originOf(part); {
		case err != nil:
			a.endPart(err)
		case part.Unread != "":
			a.unread(a.origin, &row.Unread{Reason: part.Unread, Settled: true})
		default:
			reading := a.reading
			if reading.Responses && !part.Found {
				reading = logs.Reading(reading, logs.AllResponses)
			}
			a.source = admit(&keyedAnswers{Source: a.feeder.open(part, a.origin, reading, nil)}, part)
			return true
		}
	}
}

func (a *answerFile) endPart(err error) {
	if ignoreEOF(err) != nil && !isPassedOver(a.part, err) && !a.stopped() {
		a.problem(a.origin, err)
	}
}

// verdictInPlace reads the verdict that Solve's output has in place of a solution,
// so that the pairs after it stay aligned.
func verdictInPlace(line *row.Skipped) *plan.Record {
	for verdict := judge.OK + 1; verdict < judge.Verdicts; verdict++ {
		if at := (text.Position{Line: line.Line, Column: 1}); string(line.Text) == verdict.String() {
			return &plan.Record{Start: at, Err: text.Malformed(at, "there is none, only %s", verdict)}
		}
	}
	return nil
}

// A placed record knows its input.
type placed struct {
	origin *judge.Origin
	*plan.Record
}

// peek returns the next record, which is nil at the end.
func (a *answerFile) peek() placed {
	if a.fill() && a.record == nil {
		a.record = a.run.Record(0)
		a.run.Drop(1)
	}
	return placed{a.origin, a.record}
}

// take is peek, and moves on.
func (a *answerFile) take() placed {
	next := a.peek()
	if a.record != nil {
		a.record, a.taken = nil, a.taken+1
	}
	return next
}
