package web

import (
	"iter"
	"strings"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

// longestQuote has room for a 25x25 board of parted numbers.
const longestQuote = 4096

// A quoter gives the whole text of malformed records. The reader keeps only
// their first lines, so it reads the body a second time, as far as needed.
type quoter struct {
	next func() (*source.Part, error, bool)
	stop func()

	member string
	in     *text.Input // of that member; nil before the first
}

func newQuoter(body source.File) *quoter {
	q := new(quoter)
	q.next, q.stop = iter.Pull2(body.Parts)
	return q
}

// quote is called in the order of the input. Of a record that has no lines to
// itself it gives one line, or none.
func (q *quoter) quote(result *judge.Result) string {
	extent := result.Extent
	if len(result.Raw) == 0 && extent.Len() == 0 {
		return q.faultyLine(result)
	}
	if extent.Len() < 2 || !q.seek(result.Origin, extent.From) {
		return text.Decode(result.Raw)
	}
	var lines []string
	for range extent.Len() {
		if line := q.in.Line(0); line != nil {
			lines = append(lines, text.Decode(line.Raw))
			q.in.SkipLines(1)
		}
	}
	return strings.Join(lines, "\n")
}

// faultyLine quotes from a document, unless the record starts within that
// line: then the line may be the whole document.
func (q *quoter) faultyLine(result *judge.Result) string {
	if result.Err == nil || result.ErrOrigin != result.Origin || !q.seek(result.Origin, result.Err.Position.Line) {
		return ""
	}
	line := q.in.Line(0)
	if line == nil || len(line.Raw) > longestQuote {
		return ""
	}
	const indentation = " \t-"
	if result.Start.Line == line.Start.Line && result.Start.Column > 1+text.SetOf(indentation).Leading(line.Text) {
		return ""
	}
	return strings.TrimSpace(text.Decode(line.Raw))
}

// seek moves on to a line of a text, and reports whether it got there.
func (q *quoter) seek(origin *judge.Origin, line int) bool {
	if origin.Locate != nil {
		return false
	}
	member := origin.Member
	for q.in == nil || q.member != member {
		part, err, ok := q.next()
		if q.in = nil; !ok {
			return false
		}
		if err == nil && part.Member == member && part.Text != nil {
			if q.member, q.in = member, text.NewInput(part.Text); q.in.Start() != nil {
				return false
			}
		}
	}
	for q.in.At().Line < line && q.in.Line(0) != nil {
		q.in.SkipLines(1)
	}
	return q.in.At().Line == line
}
