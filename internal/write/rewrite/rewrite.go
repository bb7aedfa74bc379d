// Package rewrite writes boards out again: [Filter] those that pass, as they stand
// in the input, and [Converter] all, in one form. The first is a sink of
// pipeline.Check, and the second of pipeline.Convert.
package rewrite

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
)

// ErrRefused is wrapped by the error that ends a run whose input cannot be written
// as asked. What was written before it is incomplete.
var ErrRefused = errors.New("refused")

type refusal string

func (r refusal) Error() string { return string(r) }
func (refusal) Unwrap() error   { return ErrRefused }

func refuse(origin *judge.Origin, at text.Position, format string, args ...any) error {
	return refusal(report.ProblemText(&pipeline.Problem{Origin: origin, Position: at, Message: fmt.Sprintf(format, args...)}))
}

const notToTerminal = refusal("Parquet is not written to a terminal; redirect the output to a file")

// output is where the boards go, and who hears of the rest.
type output struct {
	report.Reporter
	out         *bufio.Writer
	destination io.Writer
	readBack    *readBack // nil if the output is not checked
}

func newOutput(out io.Writer, findings report.Reporter) output {
	return output{Reporter: findings, out: bufio.NewWriterSize(out, 64<<10), destination: out}
}

// check has all that is written read back. Nothing may have been written yet.
func (o *output) check(b *readBack) {
	o.readBack = b
	o.out.Reset(io.MultiWriter(o.destination, b))
}

func (o *output) Flush() error { return errors.Join(o.out.Flush(), o.Reporter.Flush()) }

func (o *output) Finish(summary *pipeline.Summary, interrupted bool) error {
	if err := o.out.Flush(); err != nil {
		return err
	}
	return o.Reporter.Finish(summary, interrupted)
}
