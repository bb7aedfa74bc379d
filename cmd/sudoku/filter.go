package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/write/report"
	"example.com/sudoku/internal/write/rewrite"
)

func newFilterCommand() *cobra.Command {
	var opts rewrite.FilterOptions
	j := &job{
		writesBoards: true,
		task:         pipeline.Check,
		failed:       func(*pipeline.Summary) bool { return false },
		newReporter: func(streams report.Streams) report.Reporter {
			opts.ToTerminal = isTerminal(os.Stdout)
			return rewrite.NewFilter(streams.Out, findingsAside(streams), opts)
		},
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
and otherwise 2, as it is for boards or answers that were seen and not checked,
and for output that does not read back as the records that were kept.`,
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
