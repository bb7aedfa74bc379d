package web

import (
	"encoding/json"
	"errors"
	"net/http"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/write/report"
)

// A reply is a sink that builds {"boards":[...],"summary":{...}}.
type reply struct {
	shortfall
	kind        report.Kind
	withAnswers bool    // of passing boards too
	quoter      *quoter // nil without with_raw

	json    *buffer
	scratch []byte
	notes   notes
}

func replyOf(kind report.Kind) func(*settings, *buffer) sink {
	return func(s *settings, content *buffer) sink {
		s.All = true
		return &reply{shortfall: shortfall{partial: s.partial}, kind: kind, withAnswers: s.withAnswers, quoter: s.quoter, json: content}
	}
}

// Result is called at least once in a run that has no Problem.
func (r *reply) Result(result *judge.Result) error {
	lead := ","
	if r.json.size == 0 {
		lead = `{"boards":[`
	}
	r.scratch = r.kind.AppendResult(append(r.scratch[:0], lead...), result)
	if r.withAnswers && result.Verdict == judge.OK && result.HasAnswer {
		r.scratch, _ = result.Answer.Grid.AppendText(append(r.scratch[:len(r.scratch)-1], `,"answer":"`...))
		r.scratch = append(r.scratch, `"}`...)
	}
	if r.quoter != nil && result.Verdict == judge.Malformed {
		if raw := r.quoter.quote(result); raw != "" {
			quoted, _ := json.Marshal(raw) // any string can be written
			r.scratch = append(append(append(r.scratch[:len(r.scratch)-1], `,"raw":`...), quoted...), '}')
		}
	}
	_, err := r.json.Write(r.scratch)
	return err
}

func (r *reply) Problem(p *pipeline.Problem) error { return r.fallShort(refusalOf(p)) }

func (r *reply) Note(note *pipeline.Note) error {
	r.notes.add(note, r.kind)
	return nil
}

func (r *reply) Flush() error { return nil }

func (r *reply) finish(summary *pipeline.Summary, ended error) error {
	if why, ok := errors.AsType[*refusal](ended); ok && (why.Code == tooManyBoards || why.Code == timeLimit) {
		ended = r.fallShort(why)
	}
	switch {
	case ended != nil:
		return ended
	case len(r.errors) > 0 && r.json.size == 0:
		return r.errors[0]
	}
	end := r.kind.AppendSummary([]byte(`],"summary":`), summary, false)
	end = appendList(end, "errors", r.errors)
	end = appendList(end, "fields", r.notes.fields)
	end = appendList(end, "skipped", r.notes.skipped)
	end = appendList(end, "passed_over", r.notes.passedOver)
	_, err := r.json.Write(append(end, "}\n"...))
	return err
}

func (r *reply) send(w http.ResponseWriter) { r.json.send(w, jsonType) }
