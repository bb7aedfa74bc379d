package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
)

// TextOptions say how checked boards are shown.
type TextOptions struct {
	Show   bool // draw every board that is reported, not just a single one
	Quiet  bool // draw none
	Colour bool

	// ExplainValid warns, below a single valid board, that it may have no solution.
	ExplainValid bool
}

// NewText returns a Reporter of findings in the compilers' form.
func NewText(streams Streams, opts TextOptions) Reporter {
	return &textReporter{output: newOutput(streams), opts: opts}
}

type textReporter struct {
	output
	opts  TextOptions
	drawn bool
}

func (t *textReporter) AppendPassing(dst []byte, result *judge.Result) []byte {
	if dst = appendFindings(dst, result); t.opts.Show {
		return appendDrawing(dst, result, t.opts.Colour)
	}
	return dst
}

func (t *textReporter) Result(result *judge.Result) error {
	t.drawn = t.opts.Show
	return t.write(t.AppendPassing(t.buffer(), result))
}

func (t *textReporter) Finish(s *pipeline.Summary, interrupted bool) error {
	text := t.buffer()
	if s.Only != nil && !t.drawn && !t.opts.Quiet {
		text = appendDrawing(text, s.Only, t.opts.Colour)
	}
	if s.Boards > 0 {
		text = appendCounts(appendCount(text, s.Boards, "board"), s.Verdicts[:], func(i int) string { return judge.Verdict(i).String() })
		text = appendRemarks(text, s, interrupted)
	}
	if t.opts.ExplainValid && !t.opts.Quiet && mayBeUnsolvable(s) {
		text = append(text, "Valid does not mean solvable: to find out, add --require solvable.\n"...)
	}
	return t.finish(text)
}

// mayBeUnsolvable reports whether the only board passed with neither an answer nor a full grid to prove it solvable.
func mayBeUnsolvable(s *pipeline.Summary) bool {
	return s.Only != nil && s.Only.Verdict == judge.OK && s.Answers == 0 && !s.Only.Puzzle.Grid.Solved()
}

func (o *output) finish(text []byte) error {
	if err := o.write(text); err != nil {
		return err
	}
	return o.Flush()
}

// appendCounts appends ": 198 ok, 1 conflict", leaving out what did not occur.
func appendCounts(dst []byte, counts []int, name func(int) string) []byte {
	separator := ": "
	for i, n := range counts {
		if n > 0 {
			dst = append(append(appendInt(append(dst, separator...), n), ' '), name(i)...)
			separator = ", "
		}
	}
	return dst
}

// appendRemarks ends the line of a summary.
func appendRemarks(dst []byte, s *pipeline.Summary, interrupted bool) []byte {
	if s.Answers > 0 && s.Samples == 0 {
		dst = append(appendCount(append(dst, "; "...), s.Answers, "answer"), " checked"...)
	}
	if s.HasReferences {
		dst = fmt.Appendf(dst, "; %d leaked (%.1f%%)", s.Leaked, 100*float64(s.Leaked)/float64(s.Boards))
	}
	if s.SkippedLines > 0 {
		dst = append(appendCount(append(dst, "; "...), s.SkippedLines, "line"), " skipped"...)
	}
	if s.Unreported > 0 {
		dst = append(appendCount(append(dst, "; "...), s.Unreported, "finding"), " not shown"...)
	}
	if s.PassedOver > 0 {
		dst = append(appendCount(append(dst, "; "...), s.PassedOver, "file"), " passed over"...)
	}
	if dst = appendUnread(dst, s); interrupted {
		dst = append(dst, "; interrupted"...)
	}
	return append(dst, '\n')
}

// appendUnread names each field once, whatever files it stands in.
func appendUnread(dst []byte, s *pipeline.Summary) []byte {
	const mostNames = 8
	var names []string
	for _, u := range s.Unread {
		if name := cmp.Or(u.Field, u.Origin.Member, u.Origin.File); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for i, name := range names[:min(len(names), mostNames)] {
		dst = appendEscaped(append(dst, [...]string{"; not read: ", ", "}[min(i, 1)]...), shorten(name))
	}
	if len(names) > mostNames || s.MoreUnread > 0 {
		dst = append(dst, " and more"...)
	}
	return dst
}
