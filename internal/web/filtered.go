package web

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/write/report"
	"example.com/sudoku/internal/write/rewrite"
)

// errorsHeader takes the place of the list of errors in a reply that is no JSON.
const errorsHeader = "Sudoku-Errors"

// A filtered is a sink that builds the body without the records that fail.
type filtered struct {
	*rewrite.Filter
	shortfall
	content *buffer
}

func newFiltered(s *settings, content *buffer) sink {
	s.Quiet = true
	unheard := report.NewText(report.Streams{Out: io.Discard, Err: io.Discard}, report.TextOptions{Quiet: true})
	return &filtered{rewrite.NewFilter(content, unheard, rewrite.FilterOptions{Failing: s.failing}), shortfall{partial: s.partial}, content}
}

func (f *filtered) Problem(p *pipeline.Problem) error { return f.fallShort(refusalOf(p)) }

func (f *filtered) finish(summary *pipeline.Summary, ended error) error {
	switch {
	case errors.Is(ended, rewrite.ErrRefused):
		return cannotFilter.because(ended.Error())
	case ended != nil: // also with partial, since the copy may stop within a record
		return ended
	case summary.Boards == 0 && len(f.errors) > 0:
		return f.errors[0]
	}
	return f.Finish(summary, false)
}

func (f *filtered) send(w http.ResponseWriter) {
	var codes []string
	for _, why := range f.errors {
		codes = append(codes, string(why.Code))
	}
	if slices.Sort(codes); codes != nil {
		w.Header().Set(errorsHeader, strings.Join(slices.Compact(codes), ", "))
	}
	w.Header().Set("Content-Disposition", "attachment")
	f.content.send(w, "application/octet-stream")
}
