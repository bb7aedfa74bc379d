package main

import (
	"github.com/spf13/cobra"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/write/report"
)

func newSolveCommand() *cobra.Command {
	var output string
	j := &job{
		task:   pipeline.Solve,
		failed: func(s *pipeline.Summary) bool { return s.Verdicts[judge.OK]+s.Verdicts[judge.Multiple] < s.Boards },
		newReporter: func(streams report.Streams) report.Reporter {
			if output == outputJSON {
				return report.NewJSON(streams, report.Solutions)
			}
			return report.NewSolutions(streams, output == outputGrid)
		},
	}
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Print a solution for each board",
		Long: `Solve prints one solution for each board, in input order. A board that has none
gets its verdict in that place, such as "unsolvable", so line n of the output
belongs to board n. The reason goes to standard error, as does a note when a
solution is not the only one.

The exit status is 0 if every board was solved, 1 if one was not or is
undecided, and 2 if something could not be read.`,
		Example: `  sudoku solve puzzles.txt > solutions.txt
  sudoku solve --output grid puzzle.sdk`,
		RunE: func(cmd *cobra.Command, paths []string) error { return j.run(cmd.Context(), paths) },
	}
	choiceFlag(cmd, &output, "output", "o", []string{outputLine, outputGrid, outputJSON}, "how to write a solution")
	addSharedFlags(cmd, j)
	return cmd
}
