package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
)

// A joined is the texts that a Filter has written as one. It is the sink that reads them
// back, in which all must pass.
type joined struct {
	deaf
	parts  []joinedPart
	boards int

	faultIndex int // of the record that did not pass, or 0
}

type joinedPart struct {
	origin *judge.Origin
	before int // boards
}

func (j *joined) Result(r *judge.Result) error {
	var finding strings.Builder
	printer := report.NewText(report.Streams{Out: &finding, Err: io.Discard}, report.TextOptions{})
	err := cmp.Or(printer.Result(r), printer.Flush())
	line, _, _ := strings.Cut(finding.String(), "\n")
	j.faultIndex = r.Index
	return cmp.Or(err, errors.New(line))
}

func (j *joined) Problem(p *pipeline.Problem) error { return errors.New(report.ProblemText(p)) }

// end refuses an output that does not read as the boards that were kept.
func (j *joined) end(b *readBack) error {
	fault := b.end()
	if found := b.summary.Boards; fault == nil && found != j.boards {
		fault = fmt.Errorf("it has %s of %d", text.Plural(found, "board"), j.boards)
	} else if fault == nil || found+j.boards == 0 {
		return nil
	}
	if len(j.parts) == 1 {
		return refuse(j.parts[0].origin, text.Position{}, "the records that were kept do not read the same without the others (%v)%s", fault, useConvert)
	}
	message := fmt.Sprintf("the records do not read the same once the inputs are joined (%v); filter them apart", fault)
	for _, part := range slices.Backward(j.parts) {
		if part.before < j.faultIndex {
			return refuse(part.origin, text.Position{}, "%s", message)
		}
	}
	return refusal(message)
}
