package main

import (
	"github.com/spf13/cobra"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/write/report"
)

func newGradeCommand() *cobra.Command {
	var output string
	j := &job{
		Options:   pipeline.Options{All: true},
		unpacking: source.Options{Members: logs.Members},
		task:      pipeline.Grade,
		failed:    func(*pipeline.Summary) bool { return false },
		newReporter: func(streams report.Streams) report.Reporter {
			if output == outputJSON {
				return report.NewJSON(streams, report.Grades)
			}
			return report.NewGrades(streams)
		},
	}
	cmd := &cobra.Command{
		Use:   "grade [FILE...]",
		Short: "Grade free-text answers by the rules",
		Long: `Grade reads records that hold a puzzle and a model's response, takes the final
answer from the response, and judges it by the rules: any true solution is
correct. The final answer is in the last <answer> tag, or else it is the last
board in the text.

It knows the logs of the usual harnesses, says on standard error which fields it
used, and grades every sample. On a pipe each line is answered at once. The exit
status is 0 whatever the score. It is 2, and no rate is given, if the log is cut
or it is not clear which field is the response; and 2 if an id has no partner.`,
		Example: `  sudoku grade responses.jsonl
  sudoku grade --output json --answer-field completion run.parquet
  sudoku grade --quiet --by clues samples.jsonl
  sudoku grade --quiet --by file runs/
  sudoku grade puzzles.txt --answers responses.jsonl`,
		RunE: func(cmd *cobra.Command, paths []string) error { return j.run(cmd.Context(), paths) },
	}
	flags := cmd.Flags()
	flags.StringVar(&j.answersPath, "answers", "", "a `FILE` of responses, joined to the puzzles on id, or else by order")
	choiceFlag(cmd, &output, "output", "o", []string{outputText, outputJSON}, "grades as text or as JSON Lines")
	flags.BoolVarP(&j.Quiet, "quiet", "q", false, "print the summary only")
	addSharedFlags(cmd, j)
	flags.StringVar(&j.AnswerField, "answer-field", "", "the response's field: its `PATH`, such as choices[].message.content")
	flags.StringVar(&j.By, "by", "", "also give the figures for each value of a field's `PATH`, or of clues, size or file")
	return cmd
}
