package rewrite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/write/report"
)

// A readBack checks a text as it is written. How a record of loose text is read depends
// on those around it, so only this shows that it is the same among its new neighbours.
type readBack struct {
	text *io.PipeWriter
	done chan struct{}

	// These are set once it is done.
	boards int
	fault  fault
}

// A fault is the first thing that is wrong with the output. Its zero value is none.
type fault struct {
	text  string
	index int // of the record, or 0
}

// faultFinder is the sink of a readBack.
type faultFinder struct {
	isFault func(*judge.Result) bool
	fault   *fault
}

var errFound = errors.New("found a fault")

// startReadBack returns a readBack that ends with the context at the latest. IsFault is
// given each finding, and nil for what could not be checked.
func startReadBack(ctx context.Context, opts pipeline.Options, isFault func(*judge.Result) bool) *readBack {
	written, text := io.Pipe()
	b := &readBack{text: text, done: make(chan struct{})}
	opts.NoPreviews = true
	go func() {
		defer close(b.done)
		output := pipeline.InputOf(source.Stream("output", written, source.Options{}))
		summary, _ := pipeline.Check(ctx, []pipeline.Input{output}, opts, faultFinder{isFault, &b.fault})
		b.boards, _ = summary.Boards, written.Close()
	}()
	return b
}

// Write never fails: the reading may be over.
func (b *readBack) Write(p []byte) (int, error) {
	_, _ = b.text.Write(p)
	return len(p), nil
}

// end returns what is wrong with a text that should hold so many boards.
func (b *readBack) end(boards int) fault {
	_ = b.text.Close()
	if <-b.done; boards == 0 && b.boards == 0 {
		return fault{}
	}
	if b.boards != boards {
		b.fault.text = cmp.Or(b.fault.text, fmt.Sprintf("it gives %d boards, and %d were written", b.boards, boards))
	}
	return b.fault
}

func (f faultFinder) Result(r *judge.Result) error {
	if !f.isFault(r) {
		return nil
	}
	var finding strings.Builder
	printer := report.NewText(report.Streams{Out: &finding, Err: io.Discard}, report.TextOptions{})
	err := cmp.Or(printer.Result(r), printer.Flush(), errFound)
	line, _, _ := strings.Cut(finding.String(), "\n")
	*f.fault = fault{line, r.Index}
	return err
}

func (f faultFinder) Problem(p *pipeline.Problem) error {
	if !f.isFault(nil) {
		return nil
	}
	f.fault.text = report.ProblemText(p)
	return errFound
}

func (faultFinder) Note(*pipeline.Note) error { return nil }
func (faultFinder) Flush() error              { return nil }
