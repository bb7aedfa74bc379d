// Package report writes results: as findings in the compilers' form, as drawn
// grids, as solutions and as JSON Lines.
package report

import (
	"bufio"
	"cmp"
	"io"
	"strconv"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

// A Reporter is a sink that ends with a summary.
type Reporter interface {
	pipeline.Sink
	// Finish writes the summary and flushes. Interrupted marks it as partial.
	Finish(summary *pipeline.Summary, interrupted bool) error
}

// Streams are where a Reporter writes: results to Out, problems and notes to Err.
type Streams struct{ Out, Err io.Writer }

// output is what all reporters share.
type output struct {
	out *bufio.Writer
	err io.Writer

	roles string // as last described
}

func newOutput(streams Streams) output {
	return output{out: bufio.NewWriterSize(streams.Out, 64<<10), err: streams.Err}
}

// buffer returns room to append the next write to.
func (o *output) buffer() []byte { return o.out.AvailableBuffer() }

func (o *output) write(text []byte) error {
	_, err := o.out.Write(text)
	return err
}

func (o *output) WritePassing(output []byte) error { return o.write(output) }

func (o *output) Flush() error { return o.out.Flush() }

// aside writes to Err, in order with what went to Out.
func (o *output) aside(text []byte) error {
	if err := o.out.Flush(); err != nil {
		return err
	}
	_, err := o.err.Write(text)
	return err
}

func (o *output) Problem(p *pipeline.Problem) error {
	return o.aside([]byte("sudoku: " + ProblemText(p) + "\n"))
}

// ProblemText returns a problem's place and cause, safe to print.
func ProblemText(p *pipeline.Problem) string {
	return string(appendEscaped(appendPlace(nil, p.Origin, p.Position), p.Message))
}

func shorten(text string) string {
	const longest = 100
	for i := range text {
		if i >= longest {
			return text[:i] + "..."
		}
	}
	return text
}

// appendPlace appends "file:line:column: ", or a container's own terms.
func appendPlace(dst []byte, origin *judge.Origin, at text.Position) []byte {
	return append(appendLocation(dst, origin, at), ": "...)
}

// placeOf returns the file and the member that a position is in, and its place in a data set.
func placeOf(origin *judge.Origin, at text.Position) (place source.Place) {
	if origin.Locate != nil && at.Line > 0 {
		place = origin.Locate(at)
	}
	place.File, place.Member = cmp.Or(place.File, origin.File), cmp.Or(place.Member, origin.Member)
	return place
}

func appendLocation(dst []byte, origin *judge.Origin, at text.Position) []byte {
	place := placeOf(origin, at)
	if dst = appendEscaped(dst, place.File); place.Member != "" {
		dst = appendEscaped(append(dst, '/'), place.Member)
	}
	if origin.Sheet != "" {
		dst = appendEscaped(append(dst, ':'), origin.Sheet)
	}
	switch {
	case at.Line == 0:
		return dst
	case origin.Locate == nil:
		return appendInt(append(appendInt(append(dst, ':'), at.Line), ':'), at.Column)
	case place.Cell != "":
		return append(append(dst, '!'), place.Cell...)
	}
	return strconv.AppendInt(append(dst, ":row "...), place.Row, 10)
}

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

// appendCount appends "1 board" or "2 boards".
func appendCount(dst []byte, n int, noun string) []byte {
	dst = append(append(appendInt(dst, n), ' '), noun...)
	if n != 1 {
		dst = append(dst, 's')
	}
	return dst
}
