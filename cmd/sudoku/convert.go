package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/write/report"
	"example.com/sudoku/internal/write/rewrite"
)

func newConvertCommand() *cobra.Command {
	var (
		opts      rewrite.ConvertOptions
		converter *rewrite.Converter
	)
	j := &job{
		writesBoards: true,
		task:         pipeline.Convert,
		failed:       func(*pipeline.Summary) bool { return converter.LeftOut() > 0 },
		newReporter: func(streams report.Streams) report.Reporter {
			converter = rewrite.NewConverter(streams.Out, findingsAside(streams), opts)
			return converter
		},
	}
	cmd := &cobra.Command{
		Use:   "convert [FILE...]",
		Short: "Write boards in one form",
		Long: `Convert writes the boards of any input in one form, with their ids, answers and
rules, in the digits 1 to 9 and then A to P. Boards that break the rules are
written too. It stops at a record that would not read back the same.

For pandas, Polars or DuckDB, write Parquet, in which boards are strings. In CSV
and JSON Lines they may take a board of only digits for a number.

The exit status is 0 if every record was written, 1 if one was left out because
it is malformed, or has a conflict and so no canonical form, and 2 if something
could not be read or written.`,
		Example: `  sudoku convert book.opensudoku > puzzles.txt
  sudoku convert --to csv --blank 0 train.parquet > train.csv
  sudoku convert --to parquet book.xlsx > book.parquet
  sudoku convert --canonical --no-ids puzzles.txt | sort -u`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if usual, _ := sudoku.DefaultShape(j.Shape.Size()); j.Shape != (sudoku.Shape{}) && j.Shape != usual {
				cmd.PrintErrf("note: no form holds the shape of the boxes; read the output with --box %v too\n", j.Shape)
			}
			opts.Shape, opts.ToTerminal = j.Shape, isTerminal(os.Stdout)
			return j.run(cmd.Context(), paths)
		},
	}
	flags := cmd.Flags()
	choiceFlag(cmd, &opts.Form, "to", "", rewrite.Forms(), "the form to write")
	choiceFlag(cmd, &opts.Blank, "blank", "", rewrite.Blanks(), "the sign for an empty cell")
	flags.BoolVar(&opts.Canonical, "canonical", false, "write each board in the one form (minlex) that all equivalent boards share")
	flags.BoolVar(&opts.NoIDs, "no-ids", false, "leave the ids out")
	addSharedFlags(cmd, j)
	flags.StringVar(&j.AnswerField, "answer-field", "", "the answer's field: its `PATH`, or a column's number; \"none\" leaves answers out")
	return cmd
}
