// Package pipeline takes inputs to results, in parallel and in order, for the
// command and the server alike. One goroutine reads in order and gives the sink its
// results; everything that can be done out of order is a task for the workers.
package pipeline

import (
	"context"
	"errors"
	"iter"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

// An Input is one file, folder or stream.
type Input struct {
	Name  string
	Files iter.Seq[source.File]
}

// InputOf returns the input that is one file.
func InputOf(file source.File) Input {
	return Input{file.Name, func(yield func(source.File) bool) { yield(file) }}
}

// A Sink is told everything in input order, by one goroutine at a time. An error
// from it ends the run.
type Sink interface {
	// Result may not keep its argument.
	Result(*judge.Result) error
	// Problem is something that could not be checked.
	Problem(*Problem) error
	// Note is called with Options.Verbose, and for the fields that are graded.
	Note(*Note) error
	// Flush is called when no more results may come for a while.
	Flush() error
}

// A Writer is a Sink whose output for a passing board depends on nothing else, so
// that workers can make it.
type Writer interface {
	Sink
	// AppendPassing may be called from any goroutine. If it appends nothing, the
	// board goes to Result.
	AppendPassing(dst []byte, r *judge.Result) []byte
	// WritePassing takes the place of Result for what AppendPassing made.
	WritePassing([]byte) error
}

// A RunWriter is a Writer that has a quicker way for many records; see judge.Config.WriteRun.
type RunWriter interface {
	Writer
	AppendRun(dst []byte, origins judge.Origins, run *fastpath.Run, from, to int) []byte
}

// A Follower is a Sink that goes through each part beside the reader, and learns of
// every record whether it passed, whatever Options.Quiet and MaxFindings say.
type Follower interface {
	Sink
	// Begin comes before a part is read, and may replace its Text.
	Begin(*source.Part) error
	Judged(judge.Stretch) error
	// Pause says that live input keeps the run waiting, and all before is judged.
	Pause() error
	// End comes while the part can still be read. Whole says that all of it was.
	End(ctx context.Context, whole bool) error
}

// A Rewriter is a Sink whose output is a file of boards.
type Rewriter interface {
	Sink
	// Open comes before all else. The context ends with the run.
	Open(context.Context, Options) error
	// Close completes the output, unless the run has been ended.
	Close(context.Context, *Summary) error
}

// A Problem is a reason why an input could not be checked, or not all of it.
type Problem struct {
	Origin   *judge.Origin
	Position text.Position // zero if there is none
	Message  string
	Err      error
}

func problemOf(origin *judge.Origin, err error) *Problem {
	if placed, ok := errors.AsType[*text.Error](err); ok {
		return &Problem{origin, placed.Position, placed.Message, err}
	}
	return &Problem{Origin: origin, Message: err.Error(), Err: err}
}

// A Note tells how an input was read. One of its other fields is set.
type Note struct {
	Origin *judge.Origin

	Roles      *plan.Roles
	Skipped    *row.Skipped
	PassedOver string // why
	Pairing    string // how the answers of a second file find their puzzles
}

// ErrTooManyBoards ends a run that reaches Options.MaxBoards.
var ErrTooManyBoards = errors.New("too many boards")

// Check judges every board of the inputs. The summary covers what the sink was
// told or would have been, also when the context or the sink ends the run.
func Check(ctx context.Context, inputs []Input, opts Options, sink Sink) (Summary, error) {
	return newRun(judge.Checking, opts, sink).over(ctx, inputs)
}

// Convert is Check for a Writer that takes every board, with a Draft if it passed.
func Convert(ctx context.Context, inputs []Input, opts Options, sink Sink) (Summary, error) {
	opts.All, opts.Quiet, opts.MaxFindings = true, false, 0
	opts.leavesSolutions = true
	r := newRun(judge.Checking, opts, sink)
	r.config.Drafts = r.config.Write != nil
	return r.over(ctx, inputs)
}

// Solve gives the sink a result for every board, with a solution if it has one.
// A board with several has the verdict Multiple.
func Solve(ctx context.Context, inputs []Input, opts Options, sink Sink) (Summary, error) {
	opts.Require, opts.All, opts.AnswerField = judge.Unique, true, plan.NoAnswers
	return newRun(judge.Solving, opts, sink).over(ctx, inputs)
}

// Grade gives the sink a result with a Grading for every sample.
func Grade(ctx context.Context, inputs []Input, opts Options, sink Sink) (Summary, error) {
	opts.Require = judge.Unique
	opts.noRuns = opts.noRuns || opts.By != "" // a run has no fields to group by
	return newRun(judge.Grades, opts, sink).over(ctx, inputs)
}
