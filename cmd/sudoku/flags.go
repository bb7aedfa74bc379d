package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/write/report"
)

// A flagValue parses a flag as it is given, so that an error names the flag.
type flagValue struct {
	kind, text string
	parse      func(string) error
}

func (f *flagValue) Type() string   { return f.kind }
func (f *flagValue) String() string { return f.text }

func (f *flagValue) Set(text string) error {
	f.text = text
	return f.parse(text)
}

// choicesKey is the annotation of a flag that lists its fixed values.
const choicesKey = "choices"

// choiceFlag adds a flag with fixed values, the first being the default.
func choiceFlag[T ~string](cmd *cobra.Command, target *T, name, short string, choices []T, usage string) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	*target = choices[0]
	cmd.Flags().VarP(&flagValue{"string", names[0], func(text string) (err error) {
		*target, err = pipeline.Choose(text, choices)
		return err
	}}, name, short, usage+": "+strings.Join(names, ", "))
	// These fail only for a flag that does not exist.
	_ = cmd.Flags().SetAnnotation(name, choicesKey, names)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// countFlag adds a flag for a whole number of at least the given one.
func countFlag[T int | int64](cmd *cobra.Command, target *T, name, short string, least T, usage string) {
	cmd.Flags().VarP(&flagValue{"N", "", func(text string) error {
		n, err := strconv.ParseInt(text, 10, 64)
		if *target = T(n); err != nil || int64(*target) != n || *target < least {
			return errors.New("want a whole number from " + strconv.Itoa(int(least)))
		}
		return nil
	}}, name, short, usage)
}

// A flagError is safe to print in CI, where a shell's pattern may give a file's name that looks like a flag.
type flagError struct{ error }

func (e flagError) Error() string { return report.Inert(e.error.Error()) }
func (e flagError) Unwrap() error { return e.error }

// addSharedFlags adds the flags of every command that reads boards.
func addSharedFlags(cmd *cobra.Command, j *job) {
	flags, opts := cmd.Flags(), &j.Options
	flags.SortFlags = false
	cmd.SetUsageFunc(groupedUsage)
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return flagError{err} })
	countFlag(cmd, &opts.Jobs, "jobs", "j", 1, "workers; the output is the same for any number (default: all cores)")
	countFlag(cmd, &opts.Budget, "budget", "", 1,
		"search steps a board, after which it is undecided (default "+strconv.FormatInt(judge.DefaultBudget, 10)+")")
	flags.BoolVarP(&opts.Verbose, "verbose", "v", false, "show how each file was read, and what was skipped")
	choiceFlag(cmd, &opts.Format, "format", "", pipeline.Formats(), "the only format to read")
	parsedFlag(cmd, &opts.Shape, "box", "RxC", sudoku.ParseShape, "rows and columns of one box, such as 3x2; sets the size of every board")
	flags.StringVar(&opts.Symbols, "symbols", "", "the `symbols` for the digits from 1 up, such as 0123456789ABCDEF")
	flags.StringVar(&opts.PuzzleField, "puzzle-field", "", "the puzzle's field: its `PATH`, such as doc.question, or a column's number")
	flags.StringVar(&opts.IDField, "id-field", "", "the id's field: its `PATH`, or a column's number")
	addRulesFlags(cmd, &opts.Chosen)
	cmd.Flags().Var(&flagValue{"GLOB", "", j.unpacking.AddExclude}, "exclude",
		"leave out the files in folders and archives that match, such as 'docs/**' or '*.md'; repeatable")
	flags.BoolVar(&j.unpacking.ShiftedTokens, "shifted-tokens", false, "read a data set's integers as HRM and TRM write them: 1 is a blank, 2 to 10 the digits")
}

// parsedFlag adds a flag whose value a function makes of its text.
func parsedFlag[T any](cmd *cobra.Command, target *T, name, kind string, parse func(string) (T, error), usage string) {
	cmd.Flags().Var(&flagValue{kind, "", func(text string) (err error) {
		*target, err = parse(text)
		return err
	}}, name, usage)
}

// addRulesFlags adds two flags that build one value, in either order.
func addRulesFlags(cmd *cobra.Command, chosen *rules.Chosen) {
	cmd.Flags().Var(&flagValue{"LIST", "", chosen.AddNames}, "rules",
		"rules to add: diagonal, windoku, or both; classic for none")
	cmd.Flags().Var(&flagValue{"MAP", "", chosen.AddRegions}, "regions",
		"the regions of a jigsaw in place of the boxes: one label for each cell")
}

// The values of --output and --color.
const (
	outputText   = "text"
	outputJSON   = "json"
	outputGitHub = "github"
	outputLine   = "line"
	outputGrid   = "grid"

	colourAuto   = "auto"
	colourAlways = "always"
	colourNever  = "never"
)
