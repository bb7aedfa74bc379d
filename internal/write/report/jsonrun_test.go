package report

import (
	"fmt"
	"strings"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/testkit"
)

type runCounter struct {
	*jsonReporter
	records int
}

func (c *runCounter) AppendRun(dst []byte, origins judge.Origins, run *fastpath.Run, from, to int) []byte {
	c.records += to - from
	return c.jsonReporter.AppendRun(dst, origins, run, from, to)
}

func TestRunsAreWrittenAsSingleRecordsAre(t *testing.T) {
	const count = 1200
	for _, c := range []struct {
		shape            testkit.Shape
		head, row, blank string
	}{
		{testkit.Classic(), "", "%[2]s\n", "."},
		{testkit.Classic(), "", "Puzzle %d\n%s\n", "0"},
		{testkit.Classic(), "id,puzzle\n", `"a ""%d"" é",%s` + "\n", "_"},
		{testkit.Shape{BoxRows: 2, BoxCols: 3}, "", `{"id": %d, "puzzle": "%s"}` + "\n", "0"},
		{testkit.Shape{BoxRows: 4, BoxCols: 4}, "", "%[2]s\n", "."},
	} {
		rng, text := testkit.Rand(1), []byte(c.head)
		full := testkit.Solved(rng, c.shape)
		for i := range count {
			board := full.Relabel(rng).Keep(rng, c.shape.Size()*c.shape.Size()/2)
			if i%97 == 96 {
				board = board.WithConflict(rng)
			}
			text = fmt.Appendf(text, c.row, i, strings.ReplaceAll(board.String(), ".", c.blank))
		}
		output := func(sinkOf func(*jsonReporter) pipeline.Sink) string {
			var out strings.Builder
			reporter := &jsonReporter{newOutput(Streams{Out: &out, Err: &out}), Boards}
			input := pipeline.InputOf(source.Stream(`a,"line":b`, strings.NewReader(string(text)), source.Options{}))
			summary, err := pipeline.Check(t.Context(), []pipeline.Input{input}, pipeline.Options{All: true, Jobs: 1}, sinkOf(reporter))
			if err != nil || reporter.Finish(&summary, false) != nil {
				t.Fatal(err)
			}
			return out.String()
		}
		var counter runCounter
		single := output(func(r *jsonReporter) pipeline.Sink { return struct{ pipeline.Writer }{r} })
		together := output(func(r *jsonReporter) pipeline.Sink { counter.jsonReporter = r; return &counter })
		if together != single || counter.records < count/2 {
			t.Errorf("%q: %d records in runs; the outputs are equal: %v", c.row, counter.records, together == single)
		}
	}
}
