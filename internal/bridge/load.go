package bridge

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
)

// noCell fills the row of a malformed puzzle or a missing answer. It is malformed in any type of integer.
const noCell = 127

const noID = `"",`

// loaded is the result of opLoad, as JSON. Before it come frames of the puzzles'
// and the answers' digits, and of the ids as JSON strings with a comma after each.
type loaded struct {
	Size   int            `json:"size"`
	Errors map[int]string `json:"errors"`
}

// A loader is a pipeline.Sink that sends records as rows.
type loader struct {
	loaded
	call                  *call
	rows                  int
	puzzles, answers, ids stream
}

// A stream is one column on its way out.
type stream struct {
	*bufio.Writer
	rows int
}

// skipTo gives the rows before the nth that have no value so many copies of a filler.
func (s *stream) skipTo(n int, filler []byte, copies int) {
	for ; s.rows < n; s.rows++ {
		_, _ = s.Write(bytes.Repeat(filler, copies)) // Flush reports it
	}
}

func (s *stream) add(value []byte) {
	_, _ = s.Write(value) // Flush reports it
	s.rows++
}

func (s *server) load(path string) ([]byte, error) {
	s.watch()
	open := func(kind byte) stream { return stream{Writer: bufio.NewWriterSize(frames{s.out, kind}, 64<<10)} }
	l := &loader{call: s.call, puzzles: open(framePuzzles), answers: open(frameAnswers), ids: open(frameIDs)}
	l.Errors = map[int]string{}
	opts := s.call.Options.Options
	opts.All, opts.NoPreviews = true, true
	input := pipeline.Input{Name: path, Files: source.Files(path, s.call.Unpacking)}
	if _, err := pipeline.Check(s.pool.Context(), []pipeline.Input{input}, opts, l); err != nil {
		return nil, err
	}
	l.Size = cmp.Or(l.Size, s.call.texts.Usual())
	if l.catchUp(l.answers.rows > 0); l.ids.rows > 0 {
		l.ids.skipTo(l.rows, []byte(noID), 1)
	}
	result, err := json.Marshal(l.loaded)
	return result, errors.Join(err, l.puzzles.Flush(), l.answers.Flush(), l.ids.Flush())
}

// catchUp fills the gaps that records have left among the boards.
func (l *loader) catchUp(answers bool) {
	if l.puzzles.skipTo(l.rows, []byte{noCell}, l.Size*l.Size); answers {
		l.answers.skipTo(l.rows, []byte{noCell}, l.Size*l.Size)
	}
}

func (l *loader) Result(r *judge.Result) error {
	if r.ID != "" {
		id, _ := json.Marshal(r.ID) // any string can be
		l.ids.skipTo(l.rows, []byte(noID), 1)
		l.ids.add(append(id, ','))
	}
	if r.Err != nil {
		l.Errors[l.rows] = placed(r.ErrOrigin, r.Err.Position, r.Err.Message)
		l.rows++
		return nil
	}
	l.Size = cmp.Or(l.Size, r.Puzzle.Grid.Size())
	if reason := l.misfit(r); reason != "" {
		return errors.New(placed(r.Origin, r.Start, reason))
	}
	puzzle, answer, hasAnswer := r.Puzzle.Grid, r.Answer.Grid, r.HasAnswer
	if r.Solves != nil && !hasAnswer { // a solution that stands apart from its puzzle
		puzzle, answer, hasAnswer = *r.Solves, puzzle, true
	}
	l.catchUp(hasAnswer)
	if l.puzzles.add(puzzle.AppendDigits(l.puzzles.AvailableBuffer())); hasAnswer {
		l.answers.add(answer.AppendDigits(l.answers.AvailableBuffer()))
	}
	l.rows++
	return nil
}

// misfit says what of a record the arrays would lose, so that a check of them could be wrong.
func (l *loader) misfit(r *judge.Result) string {
	shape := r.Puzzle.Grid.Shape()
	switch chosen, _, _ := l.call.rulesFor(&r.Puzzle); {
	case shape.Size() != l.Size:
		return fmt.Sprintf("the board is %dx%[1]d and those before it %dx%[2]d, but an array has one size", shape.Size(), l.Size)
	case r.Undecided != "":
		return r.Undecided
	case shape != l.call.texts.Shape(l.Size):
		return fmt.Sprintf("an array cannot hold the shape of the record's boxes; pass box=%q, here and to check", shape)
	case r.Rules != chosen:
		return fmt.Sprintf("an array cannot hold the record's rules; if all records have them, pass rules=%q, here and to check", r.Rules)
	case len(r.MoreAnswers) > 0:
		return "the record has several answers; choose one with answer_field"
	}
	return ""
}

func (*loader) Problem(p *pipeline.Problem) error { return errors.New(report.ProblemText(p)) }
func (*loader) Note(*pipeline.Note) error         { return nil }
func (*loader) Flush() error                      { return nil }

func placed(origin *judge.Origin, at text.Position, message string) string {
	return report.ProblemText(&pipeline.Problem{Origin: origin, Position: at, Message: message})
}
