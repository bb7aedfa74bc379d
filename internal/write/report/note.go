package report

import (
	"strings"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

func (o *output) Note(n *pipeline.Note) error {
	var line []byte
	place := func(number int) { line = appendPlace(nil, n.Origin, text.Position{Line: number, Column: 1}) }
	switch {
	case n.Skipped != nil:
		place(n.Skipped.Line)
		line = appendEscaped(append(line, n.Skipped.Kind.String()+": "...), SkippedText(n.Skipped))
	case n.Roles != nil:
		// The files of a folder of results would each say the same.
		roles := describe(n.Roles)
		if n.Roles.Response != "" && roles == o.roles {
			return nil
		}
		place(n.Roles.Line)
		o.roles, line = roles, appendEscaped(line, roles)
	case n.PassedOver != "":
		place(0)
		line = appendEscaped(append(line, "passed over: "...), n.PassedOver)
	default:
		place(0)
		line = append(line, n.Pairing...)
	}
	return o.aside(append(line, '\n'))
}

// SkippedText returns the start of skipped text, and how many lines follow it.
func SkippedText(s *row.Skipped) string {
	if s.Lines > 0 {
		return excerpt(s.Text) + " (and " + text.Plural(s.Lines, "more line") + ")"
	}
	return excerpt(s.Text)
}

func excerpt(raw []byte) string {
	const enough = 512
	return shorten(text.Decode(raw[:min(len(raw), enough)]))
}

// describe words a pattern and the roles of its fields.
func describe(p *plan.Roles) string {
	words := "format: " + p.Format
	if p.Harness != "" {
		words = "harness: " + p.Harness + "; " + words
	}
	if p.Dialect != "" {
		words += ", " + p.Dialect
	}
	for _, role := range []struct {
		name  string
		paths []string
	}{
		{"puzzle", p.Puzzles}, {"answer", p.Answers}, {"response", []string{p.Response}},
		{"key, not graded", []string{p.Key}}, {"further board", p.Further}, {"id", []string{p.ID}}, {"context", p.Context},
	} {
		if paths := strings.Join(role.paths, ", "); paths != "" {
			words += "; " + role.name + ": " + shorten(paths)
		}
	}
	return words
}
