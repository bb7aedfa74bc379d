package pipeline

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/source"
)

// A log is a sink that writes down all that it is told.
type log struct {
	strings.Builder
	results []judge.Result
}

func (l *log) Result(r *judge.Result) error {
	l.results = append(l.results, *r)
	fmt.Fprintln(&l.Builder, r.Index, r.Start, r.Extent, r.ID, r.Verdict, r.Err, r.Puzzle.Grid, r.Conflicts, r.Cells, r.Reason, r.Solutions, r.Faults, fmt.Sprintf("%v", r.Also), r.Puzzle.Position(sudoku.Cell{Row: 8, Col: 7}), r.HasAnswer, r.Answer.Position(sudoku.Cell{Row: 4}))
	if r.Match != nil {
		fmt.Fprintln(&l.Builder, r.Match.First.Start, r.Match.First.Index)
	}
	return nil
}

func (l *log) Problem(p *Problem) error {
	fmt.Fprintln(&l.Builder, "problem", p.Position, p.Message)
	return nil
}

func (l *log) Note(n *Note) error {
	fmt.Fprintln(&l.Builder, "note", n.Roles, n.Skipped)
	return nil
}

func (l *log) Flush() error { return nil }

func streamOf(r io.Reader) []Input {
	return []Input{InputOf(source.Stream("text", r, source.Options{}))}
}

func textOf(text string) []Input { return streamOf(strings.NewReader(text)) }

func fileOf(tb testing.TB, folder, name string, text []byte) []Input {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		tb.Fatal(err)
	}
	return []Input{{Name: name, Files: source.Files(path, source.Options{})}}
}

func bytesOf(text []byte) []Input { return streamOf(bytes.NewReader(text)) }

func namedBytes(name string, text []byte) []Input {
	return []Input{InputOf(source.Stream(name, bytes.NewReader(text), source.Options{}))}
}

// checked returns the log of a run, with the summary at its end.
func checked(t *testing.T, inputs []Input, opts Options) (*log, Summary) {
	t.Helper()
	sink := new(log)
	summary, err := Check(t.Context(), inputs, opts, sink)
	if err != nil {
		t.Fatal(err)
	}
	counts := summary
	counts.Only, counts.Unread = nil, nil
	fmt.Fprintf(&sink.Builder, "%+v\n", counts)
	return sink, summary
}
