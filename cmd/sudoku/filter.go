package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/write/report"
	"example.com/sudoku/internal/write/rewrite"
	"example.com/sudoku/internal/write/rewrite/parquet"
)

func newFilterCommand() *cobra.Command {
	stored := new(storedFiles)
	opts := rewrite.FilterOptions{Stored: stored.open}
	j := &job{
		failed: func(*pipeline.Summary) bool { return false },
		newReporter: func(streams report.Streams) report.Reporter {
			return rewrite.NewFilter(streams.Out, findingsAside(streams), opts)
		},
	}
	j.task = func(ctx context.Context, inputs []pipeline.Input, opts pipeline.Options, sink pipeline.Sink) (pipeline.Summary, error) {
		defer stored.close()
		for i := range inputs {
			if inputs[i].Name == stdinName && !isRegular(os.Stdin) {
				inputs[i] = pipeline.InputOf(source.Stream(stdinName, stored, j.unpacking))
			}
		}
		return pipeline.Check(ctx, inputs, opts, sink)
	}
	cmd := &cobra.Command{
		Use:   "filter [FILE...]",
		Short: "Write the records that pass, as they are",
		Long: `Filter judges boards as check does, and copies its input to standard output
without the records that fail. All else stays byte for byte: the header, the
other columns, comments and line ends. Findings go to standard error.

Lines, tables, JSON Lines and grids keep their form, and Parquet stays Parquet.
Other input is refused; "sudoku convert" writes it in one of those forms.

The exit status is 0 if all input was read and written, whatever was left out,
and otherwise 2, as it is for boards or answers that were seen and not checked.`,
		Example: `  sudoku filter --require unique puzzles.txt > proper.txt
  sudoku filter -q --match equivalent --against train.csv test.csv > clean.csv
  sudoku filter --failing --duplicates train.parquet > repeats.parquet`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			j.Quiet = j.Quiet || j.MaxFindings == 0 && cmd.Flags().Changed("max-findings")
			return j.run(cmd.Context(), paths)
		},
	}
	cmd.Flags().BoolVar(&opts.Failing, "failing", false, "write the records that fail instead")
	addCheckFlags(cmd, j)
	return cmd
}

// findingsAside reports on standard error, for a command whose output is boards.
func findingsAside(streams report.Streams) report.Reporter {
	return report.NewText(report.Streams{Out: streams.Err, Err: streams.Err}, report.TextOptions{Quiet: true})
}

// storedFiles gives the bytes of Parquet inputs a second time. As a reader it is
// standard input, of which it keeps a temporary copy if that is Parquet.
type storedFiles struct {
	last *os.File

	mu   sync.Mutex // a read may outlast the run
	head []byte
	copy *os.File
}

func (s *storedFiles) Read(p []byte) (int, error) {
	const enough = 4
	n, err := os.Stdin.Read(p)
	s.mu.Lock()
	defer s.mu.Unlock()
	fresh, failed := p[:n], error(nil)
	if len(s.head) < enough {
		if s.head = append(s.head, fresh...); parquet.Starts(bytes.NewReader(s.head)) {
			if s.copy, failed = os.CreateTemp("", "sudoku-*"); failed == nil {
				fresh = s.head
				_ = os.Remove(s.copy.Name()) // where that works, not even a kill leaves it behind
			}
		}
	}
	if s.copy != nil {
		_, failed = s.copy.Write(fresh)
	}
	return n, cmp.Or(failed, err)
}

func (s *storedFiles) open(name string) *io.SectionReader {
	s.mu.Lock()
	defer s.mu.Unlock()
	file := cmp.Or(s.copy, os.Stdin)
	if name != stdinName {
		_ = s.last.Close()
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() { // to open a pipe could block
			return nil
		}
		s.last, _ = os.Open(name) // then Stat fails
		file = s.last
	}
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	return io.NewSectionReader(file, 0, info.Size())
}

func (s *storedFiles) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _ = s.last.Close(); s.copy != nil {
		_ = s.copy.Close()
		_ = os.Remove(s.copy.Name())
	}
}

func isRegular(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular()
}
