package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"os"
	"slices"
	"time"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/write/report"
)

// An operation is one of the command's pipelines, offered as a route.
type operation struct {
	run func(context.Context, []pipeline.Input, pipeline.Options, pipeline.Sink) (pipeline.Summary, error)
	// newSink also sets the options that its sink relies on.
	newSink    func(s *settings, content *buffer) sink
	parameters []string
}

// A sink collects the response to one request.
type sink interface {
	pipeline.Sink
	// finish is given the error, if any, that ended the run early.
	finish(summary *pipeline.Summary, ended error) error
	send(http.ResponseWriter)
}

func operations() map[string]operation {
	sharedAnd := func(own ...string) []string {
		return append(own, "budget", "format", "box", "symbols", "size_boxes", "size_symbols", "puzzle_field", "id_field", "rules", "regions", "shifted_tokens", "exclude", "name", "partial")
	}
	checksAnd := func(own ...string) []string {
		return sharedAnd(append(own, "require", "strict", "duplicates", "match", "clues", "symmetry", "answer_field")...)
	}
	return map[string]operation{
		"/v1/check":  {pipeline.Check, replyOf(report.Boards), checksAnd("verbose", "with_answers", "with_raw")},
		"/v1/filter": {pipeline.Check, newFiltered, checksAnd("failing")},
		"/v1/solve":  {pipeline.Solve, replyOf(report.Solutions), sharedAnd("verbose")},
		gradeRoute:   {pipeline.Grade, replyOf(report.Grades), sharedAnd("verbose", "answer_field", "by")},
	}
}

const gradeRoute = "/v1/grade"

// perform holds the reply back until the run is over, so that a 200 covers
// the whole body or lists why not. A slow client never holds a turn.
func (h *handler) perform(op operation, w http.ResponseWriter, r *http.Request) error {
	s, err := parseSettings(r.URL.RawQuery, op.parameters)
	if err != nil {
		return badParameter.because(err.Error())
	}
	if r.URL.Path == gradeRoute {
		s.unpacking.Members = logs.Members
	}
	body := h.memory.newBuffer("body", h.limits.body)
	defer body.release()
	if err := h.readBody(body, r); err != nil {
		return err
	}
	if boundary, isForm := formBoundary(r.Header.Get("Content-Type")); isForm {
		file := h.memory.newBuffer("body", h.limits.body)
		defer file.release()
		if err := copyOnlyPart(file, &body.chunks, boundary); err != nil {
			return err
		}
		body = file
	}
	content := h.memory.newBuffer("reply", h.limits.reply)
	defer content.release()
	s.unpacking.MaxUnpacked = h.limits.unpacked
	if s.withRaw {
		again := slices.Clone(body.chunks) // reading uses the list up
		s.quoter = newQuoter(source.Stream(s.name, &again, s.unpacking))
		defer s.quoter.stop()
	}
	out := op.newSink(&s, content)
	if err := h.run(r.Context(), op, s, &body.chunks, out); err != nil {
		return err
	}
	out.send(w)
	return nil
}

// readBody comes before the run, whose reading goroutine may outlive the request.
func (h *handler) readBody(body *buffer, r *http.Request) error {
	if r.ContentLength > body.limit {
		return body.overflow()
	}
	_, err := io.Copy(body, r.Body)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		return slowBody.because(fmt.Sprintf("the body did not arrive within %v", h.limits.transfer))
	}
	return refusalIn(fmt.Errorf("the body did not arrive whole: %w", err), brokenBody)
}

func (h *handler) run(ctx context.Context, op operation, s settings, body io.Reader, out sink) error {
	select {
	case h.turns <- struct{}{}:
		defer func() { <-h.turns }()
	case <-time.After(h.limits.wait):
		return busy.because("the server is busy with other requests; try again")
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, h.limits.work)
	defer cancel()

	s.Jobs, s.MaxBoards = 1, h.limits.boards
	file := source.Stream(s.name, body, s.unpacking)
	file.Parts = atRest(file.Parts)

	summary, err := op.run(ctx, []pipeline.Input{pipeline.InputOf(file)}, s.Options, out)
	switch {
	case errors.Is(err, pipeline.ErrTooManyBoards):
		err = tooManyBoards.because(err.Error() + "; send fewer at a time, or use the command")
	case errors.Is(err, context.DeadlineExceeded):
		err = timeLimit.because(fmt.Sprintf("the work took too long: the limit is %v; send fewer boards or lower the budget", h.limits.work))
	}
	return out.finish(&summary, err)
}

// atRest marks parts as wholly present. On live input a pause ends a stack of
// rows, and a busy server's pauses must not change how a body is read.
func atRest(parts iter.Seq2[*source.Part, error]) iter.Seq2[*source.Part, error] {
	return func(yield func(*source.Part, error) bool) {
		for part, err := range parts {
			if part.Live = false; !yield(part, err) {
				return
			}
		}
	}
}
