package web

import (
	"errors"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/write/report"
)

// mostErrors keeps an archive of broken members from swelling the reply.
const mostErrors = 100

// A shortfall is what a run could not check.
type shortfall struct {
	partial bool       // whether the client takes verdicts on a part of the body
	errors  []*refusal // why the rest has none
}

// fallShort ends the run unless the client asked for a partial reply: verdicts
// on a part of the body could be taken for all.
func (s *shortfall) fallShort(why *refusal) error {
	if !s.partial {
		return why
	}
	// The last place goes to the latest, which may be what ended the run.
	s.errors = append(s.errors[:min(len(s.errors), mostErrors-1)], why)
	return nil
}

func refusalOf(p *pipeline.Problem) *refusal {
	cause := unreadable
	switch {
	case errors.Is(p.Err, source.ErrTooLarge), errors.Is(p.Err, text.ErrLimit):
		cause = tooLarge
	case errors.Is(p.Err, text.ErrNoBoard):
		cause = noBoard
	case errors.Is(p.Err, text.ErrOption):
		cause = badParameter
	case errors.Is(p.Err, pipeline.ErrExactOnly):
		cause = exactMatchOnly
	}
	return cause.because(report.ProblemText(p))
}
