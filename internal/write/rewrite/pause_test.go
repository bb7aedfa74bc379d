package rewrite_test

import (
	"bytes"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/testkit/formattest"
	"example.com/sudoku/internal/write/rewrite"
)

// piped returns what filter or convert writes of some pieces, with a pause after each,
// and whether the status would be 2.
func piped(t *testing.T, command string, pieces ...string) (written string, refused bool) {
	var out bytes.Buffer
	synctest.Test(t, func(t *testing.T) {
		source, typing := io.Pipe()
		typed := make(chan struct{})
		go func() {
			defer close(typed)
			for _, piece := range pieces {
				_, _ = io.WriteString(typing, piece)
				time.Sleep(time.Second)
			}
			_ = typing.Close()
		}()
		run, sink := pipeline.Check, reportingSink(rewrite.NewFilter(&out, silent(), rewrite.FilterOptions{}))
		if command == "convert" {
			run, sink = pipeline.Convert, rewrite.NewConverter(&out, silent(), rewrite.ConvertOptions{})
		}
		summary, err := run(t.Context(), []pipeline.Input{inputOf("pipe", source)}, pipeline.Options{}, sink)
		refused = err != nil || summary.Problems > 0 || sink.Finish(&summary, false) != nil
		_ = source.Close()
		<-typed
	})
	return out.String(), refused
}

type reportingSink interface {
	pipeline.Sink
	Finish(summary *pipeline.Summary, interrupted bool) error
}

func TestAPauseChangesNothingThatIsWritten(t *testing.T) {
	for name, template := range map[string]string{
		"lines":        "$P\n" + conflict + "\n$P\n",
		"titled pairs": "Puzzle 1\n$P9«@\n»Solution\n$S9«@\n»",
		"labels":       "Puzzle: $P\nSolution: $S\nPuzzle: " + conflict + "\nSolution: $S\n",
		"JSON Lines":   `{"id": 1, "puzzle": "$P", "solution": "$S"}` + "\n" + `{"id": 2, "puzzle": "` + conflict + "\"}\n",
		"quoted rows":  "id,puzzle\n1,\"$P9«@\n»\"\n2,$P\n",
		"book":         "$P\n$P\nSolutions\n$S\n$S\n",
	} {
		text := formattest.Expand(template)
		for _, command := range []string{"filter", "convert"} {
			want, _ := piped(t, command, text)
			for at := 1; at < len(text); at++ {
				if got, refused := piped(t, command, text[:at], text[at:]); got != want || refused || want == "" {
					t.Fatalf("%s of %s, paused after %q: refused %v, got\n%swant\n%s", command, name, text[:at], refused, got, want)
				}
			}
		}
	}
}

func TestARecordThatChangesOnceWrittenIsRefused(t *testing.T) {
	for _, command := range []string{"filter", "convert"} {
		if got, refused := piped(t, command, classic+"\n", "Solution: 4"+solution[1:]+"\n"); !refused || got == "" {
			t.Errorf("%s wrote %q, refused %v", command, got, refused)
		}
	}
}
