package rewrite_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/write/report"
	"example.com/sudoku/internal/write/rewrite"
)

func inputOf(name string, r io.Reader) pipeline.Input {
	return pipeline.InputOf(source.Stream(name, r, source.Options{}))
}

func inputsOf(texts ...string) (inputs []pipeline.Input) {
	for _, text := range texts {
		inputs = append(inputs, inputOf("body", strings.NewReader(text)))
	}
	return inputs
}

func zipped(tb testing.TB, members ...string) string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for i, member := range members {
		to, err := w.Create(fmt.Sprint("part", i))
		if err != nil {
			tb.Fatal(err)
		}
		_, _ = io.WriteString(to, member)
	}
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return archive.String()
}

func silent() report.Reporter {
	return report.NewText(report.Streams{Out: io.Discard, Err: io.Discard}, report.TextOptions{})
}

func filter(tb testing.TB, inputs []pipeline.Input, opts pipeline.Options, keep rewrite.FilterOptions) (string, error) {
	var out bytes.Buffer
	sink := rewrite.NewFilter(&out, silent(), keep)
	summary, err := pipeline.Check(tb.Context(), inputs, opts, sink)
	if err == nil {
		err = sink.Finish(&summary, false)
	}
	return out.String(), err
}

func convert(tb testing.TB, input string, opts pipeline.Options, form rewrite.ConvertOptions) (string, error) {
	var out bytes.Buffer
	sink := rewrite.NewConverter(&out, silent(), form)
	summary, err := pipeline.Convert(tb.Context(), inputsOf(input), opts, sink)
	if err == nil {
		err = sink.Finish(&summary, false)
	}
	return out.String(), err
}

// A collector keeps what each record says.
type collector struct {
	report.Reporter
	records []string
}

func (c *collector) Result(r *judge.Result) error {
	said := []string{r.ID, r.Puzzle.Grid.Shape().String(), r.Puzzle.Grid.String(), r.Rules.String()}
	if r.HasAnswer {
		said = append(said, r.Answer.Grid.String())
	}
	if r.Err != nil {
		said = []string{"malformed", r.Err.Message}
	}
	c.records = append(c.records, strings.Join(said, " | "))
	return nil
}

func recordsOf(tb testing.TB, input string, opts pipeline.Options) []string {
	c := &collector{Reporter: silent()}
	opts.All = true
	if _, err := pipeline.Check(tb.Context(), inputsOf(input), opts, c); err != nil {
		tb.Fatal(err)
	}
	return c.records
}
