package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/check/style"
	"example.com/sudoku/internal/write/report"
)

func newCheckCommand() *cobra.Command {
	var (
		output, colour string
		text           report.TextOptions
	)
	j := &job{
		task:   pipeline.Check,
		failed: func(s *pipeline.Summary) bool { return s.Verdicts[judge.OK] < s.Boards },
		newReporter: func(streams report.Streams) report.Reporter {
			switch output {
			case outputJSON:
				return report.NewJSON(streams, report.Boards)
			case outputGitHub:
				return report.NewGitHub(streams)
			}
			return report.NewText(streams, text)
		},
	}
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Report the boards that break the rules",

		SuggestFor: []string{"validate", "verify", "lint"},

		Long: `Check reports each board in which a digit repeats in a row, column or box, and
each record that is malformed. Only filled cells count: a valid board need not
be solvable, unless --require says so. Answers are verified, whether they stand
beside their puzzles or elsewhere in the file. The summary counts answers and
skipped lines, and names what was not read.

With no FILE, or "-", it reads standard input. A folder stands for the puzzle
files below it. A board may also be given in place of a FILE.

The exit status is 0 if every board passed, 1 if one failed, and 2 if something
could not be checked. That includes boards or answers that were seen and not
read; --answer-field, --puzzle-field or --exclude leaves them out.`,
		Example: `  sudoku check puzzles.txt
  pbpaste | sudoku check
  sudoku check --require unique book/
  sudoku check --require unique --duplicates --max-findings 20 train.csv test.csv
  sudoku check --match equivalent --against train.csv test.csv
  sudoku check --output json --all boards.jsonl`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			j.Quiet = j.Quiet || j.MaxFindings == 0 && cmd.Flags().Changed("max-findings")
			text.Quiet, text.Colour = j.Quiet, usesColour(colour)
			text.ExplainValid = j.Require == judge.Valid && isTerminal(os.Stdout)
			return j.run(cmd.Context(), paths)
		},
	}
	flags := cmd.Flags()
	addCheckFlags(cmd, j)
	choiceFlag(cmd, &output, "output", "o", []string{outputText, outputJSON, outputGitHub}, "the form of the findings")
	flags.BoolVar(&j.All, "all", false, "report passing boards too")
	flags.BoolVar(&text.Show, "show", false, "draw each board that is reported")
	choiceFlag(cmd, &colour, "color", "", []string{colourAuto, colourAlways, colourNever}, "when to use colour")
	return cmd
}

// addCheckFlags adds the flags that say what makes a board fail.
func addCheckFlags(cmd *cobra.Command, j *job) {
	flags := cmd.Flags()
	choiceFlag(cmd, &j.Require, "require", "", judge.Requirements(), "what each board must be")
	flags.BoolVar(&j.Strict, "strict", false, "also fail on a stray line, a missing answer, and anything that is not read")
	flags.BoolVar(&j.Duplicates, "duplicates", false, "report repeats of an earlier board, in any of the files")
	choiceFlag(cmd, &j.Match, "match", "", pipeline.Matches(), "what makes a duplicate")
	j.Match = "" // only a choice implies --duplicates
	flags.StringArrayVar(&j.referencePaths, "against", nil, "report boards that match one in this `FILE`, which is not judged; repeatable")
	flags.StringVar(&j.answersPath, "answers", "", "a `FILE` of answers, joined to the boards on id, or else by order")
	parsedFlag(cmd, &j.Clues, "clues", "RANGE", style.ParseClues, "how many clues a puzzle must have, such as 24-36")
	parsedFlag(cmd, &j.Symmetry, "symmetry", "KIND", style.ParseSymmetry, "the pattern of the clues: rotational, mirror or diagonal")
	flags.BoolVarP(&j.Quiet, "quiet", "q", false, "print the summary only")
	countFlag(cmd, &j.MaxFindings, "max-findings", "", 0, "print no more than N failing boards, but count all")
	choiceFlag(cmd, &j.Engine, "engine", "", judge.Engines(), "cross-check with a textbook algorithm")
	addSharedFlags(cmd, j)
	flags.StringVar(&j.AnswerField, "answer-field", "", "the answer's field: its `PATH`, or a column's number; \"none\" ignores answers")
}

func usesColour(when string) bool {
	return when == colourAlways || when == colourAuto && os.Getenv("NO_COLOR") == "" && understandsEscapes(os.Stdout)
}
