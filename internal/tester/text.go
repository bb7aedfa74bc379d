package tester

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/tester/suite"
	"example.com/sudoku/internal/write/report"
)

// The verdicts on a validator.
const (
	OK    = "ok"
	Wrong = "wrong"
	Error = "error"
)

// Verdict returns OK, Wrong or Error.
func (r Result) Verdict() string {
	switch {
	case r.Err != nil:
		return Error
	case r.Wrong > 0:
		return Wrong
	}
	return OK
}

// Line returns the result in one line.
func (r Result) Line() string {
	var words string
	switch r.Verdict() {
	case Error:
		words = r.Err.Error()
	case Wrong:
		words = r.finding(r.Failures[0]) + ". " + r.conclusion()
	default:
		words = fmt.Sprintf("%s is right on all %s boards.", r.subject(), number(r.Tested))
	}
	for _, note := range r.Notes {
		words += " Note: " + note
	}
	return report.Inert(r.Name+": "+r.Verdict()+": "+words) + "\n"
}

// Text returns the result with the failing boards drawn.
func (r Result) Text(colour bool) string {
	if r.Verdict() != Wrong {
		return r.Line()
	}
	var out strings.Builder
	for _, f := range r.Failures {
		out.WriteString(report.Inert(r.Name+": "+r.finding(f)) + "\n")
		// A summary with no counts is only the drawing, and a Builder takes every write.
		drawn := &judge.Result{Record: &plan.Record{Puzzle: cells.Board{Grid: f.Board.Grid()}}, Verdict: judge.Conflict, Conflicts: f.Board.Conflicts()}
		_ = report.NewText(report.Streams{Out: &out, Err: &out}, report.TextOptions{Colour: colour}).Finish(&pipeline.Summary{Only: drawn}, false)
		out.WriteString(report.Inert(f.Literal) + "\n\n")
	}
	out.WriteString(r.conclusion() + "\n")
	for _, note := range r.Notes {
		out.WriteString("Note: " + report.Inert(note) + "\n")
	}
	return out.String()
}

func (r Result) subject() string {
	if r.Function == "default" {
		return "the default export"
	}
	return cmp.Or(lastPart(r.Function), "it")
}

func (r Result) finding(f Failure) string {
	switch f.Outcome {
	case suite.Missed:
		return fmt.Sprintf("%s says true, but %s", r.subject(), f.Board.Conflicts()[0])
	case suite.Rejected:
		return r.subject() + " says false, but no digit repeats in a row, column or box"
	case suite.NotBoolean:
		return fmt.Sprintf("%s gives %s, which is no boolean; want %t", r.subject(), f.Message, f.Valid)
	case suite.Timeout:
		return fmt.Sprintf("%s gives %s, so it may loop without end", r.subject(), f.Message)
	}
	return r.subject() + " crashes: " + f.Message
}

func (r Result) conclusion() string {
	verb := "are"
	if r.Wrong == 1 {
		verb = "is"
	}
	if total := len(suite.Cases()); r.Tested < total {
		return fmt.Sprintf("%s The run ended after %s of %s boards, and %s of those %s wrong.", r.Pattern, number(r.Tested), number(total), number(r.Wrong), verb)
	}
	return fmt.Sprintf("%s %s of %s boards %s wrong.", r.Pattern, number(r.Wrong), number(r.Tested), verb)
}

// number writes a count of boards, as in 5,432.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// A Summary counts the results of a run.
type Summary struct {
	Validators  int            `json:"validators"`
	Verdicts    map[string]int `json:"verdicts"`
	PassedOver  int            `json:"passed_over_files,omitempty"`
	Interrupted bool           `json:"interrupted,omitempty"`
}

// Line returns the summary as text.
func (s Summary) Line() string {
	line, separator := text.Plural(s.Validators, "validator"), ": "
	for _, verdict := range []string{OK, Wrong, Error} {
		if n := s.Verdicts[verdict]; n > 0 {
			line, separator = fmt.Sprintf("%s%s%d %s", line, separator, n, verdict), ", "
		}
	}
	if s.PassedOver > 0 {
		line += "; " + text.Plural(s.PassedOver, "file") + " passed over"
	}
	if s.Interrupted {
		line += "; interrupted"
	}
	return line + "\n"
}
