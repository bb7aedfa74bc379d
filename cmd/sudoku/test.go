package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"example.com/sudoku/internal/tester"
	"example.com/sudoku/internal/write/report"
)

func newTestCommand() *cobra.Command {
	var (
		output     string
		printSuite bool
		opts       = tester.Options{Timeout: 5 * time.Second}
	)
	cmd := &cobra.Command{
		Use:   "test {FILE... | -- COMMAND... | --suite}",
		Short: "Find the board on which your own validator is wrong",
		Long: `Test calls isValidSudoku or is_valid_sudoku, a function or a method of Solution
in a Python, JavaScript or Go file, on thousands of boards. It shows the simplest
board that is answered wrongly, and the pattern of all the failures. Several
files, or a folder, give one line each.

After "--" comes a program in any language. It reads one board a line, as 81
characters with "." for a blank, and answers each with a line of true or false.

This runs the code with your rights, and in no sandbox. Test only what you would
run yourself.

The exit status is 0 if every validator is right, 1 if one is wrong, and 2 if
one could not be run.`,
		Example: `  sudoku test solution.py
  sudoku test --function isLegal --cells ints game.js
  sudoku test --output json homework/
  sudoku test -- java Validator.java
  sudoku test --suite > boards.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) error {
			dash := cmd.ArgsLenAtDash()
			switch {
			case printSuite && len(args) > 0:
				return errors.New("--suite takes no file or command")
			case printSuite:
				_, err := fmt.Fprint(cmd.OutOrStdout(), tester.SuiteJSON())
				return err
			case len(args) == 0:
				return errors.New("name a file or a folder to test, or a command after --")
			case dash > 0:
				return errors.New("name either files, or a command after --")
			case dash == 0 && opts.Function != "":
				return errors.New("--function is for a file, and not for a command")
			}
			return runTests(cmd, args, opts, output == outputJSON)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return errors.New(report.Inert(err.Error())) })
	parsedFlag(cmd, &opts.Function, "function", "NAME", parseFunction, "the function to call, or a method such as Game.isLegal")
	choiceFlag(cmd, &opts.Cells, "cells", "", []tester.Cells{tester.Auto, tester.Strings, tester.Ints},
		`cells as "5" and ".", or as 5 and 0; auto is strings, or in Go the declared type`)
	parsedFlag(cmd, &opts.Timeout, "timeout", "TIME", parseTimeout, "how long to wait for one answer (default "+opts.Timeout.String()+")")
	choiceFlag(cmd, &output, "output", "o", []string{outputText, outputJSON}, "results as text or as JSON Lines")
	flags.BoolVar(&printSuite, "suite", false, "print the boards and their labels as JSON Lines, and run nothing")
	cmd.MarkFlagsMutuallyExclusive("suite", "cells")
	return cmd
}

func parseFunction(name string) (string, error) {
	if !regexp.MustCompile(`^[\pL_$][\pL\pN_$]*(\.[\pL_$][\pL\pN_$]*)?$`).MatchString(name) {
		return "", errors.New("want a name such as isLegal or Game.isLegal")
	}
	return name, nil
}

func parseTimeout(text string) (time.Duration, error) {
	if timeout, err := time.ParseDuration(text); err == nil && timeout > 0 {
		return timeout, nil
	}
	return 0, errors.New("want a time such as 30s or 500ms")
}

func runTests(cmd *cobra.Command, args []string, opts tester.Options, asJSON bool) error {
	// The terminal's signals do not reach the code under test, so we must live to end it,
	// even through a second Ctrl-C.
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}

	summary := tester.Summary{Verdicts: map[string]int{}}
	var tests []func(context.Context, tester.Options) tester.Result
	isClass := false
	if cmd.ArgsLenAtDash() == 0 {
		tests = append(tests, func(ctx context.Context, opts tester.Options) tester.Result { return tester.Command(ctx, args, opts) })
	} else {
		for _, path := range args {
			files, passedOver := tester.Files(path)
			summary.PassedOver += passedOver
			for _, file := range files {
				tests, isClass = append(tests, file.Test), len(args) > 1 || file.Found
			}
		}
	}

	var err error
	write := func(text string) { _, err = fmt.Fprint(cmd.OutOrStdout(), text) }
	for _, test := range tests {
		ctx, stop := signal.NotifyContext(cmd.Context(), signals...)
		result := test(ctx, opts)
		summary.Interrupted = ctx.Err() != nil
		stop()
		if summary.Interrupted {
			break
		}
		summary.Validators++
		summary.Verdicts[result.Verdict()]++
		switch {
		case asJSON:
			write(result.JSON())
		case isClass:
			write(result.Line())
		case result.Err != nil:
			cmd.PrintErrln("sudoku:", report.Inert(result.Name+": "+result.Err.Error()))
		default:
			write(result.Text(usesColour(colourAuto)))
		}
		if err != nil {
			return runError{err}
		}
	}
	if asJSON {
		write(summary.JSON())
	} else if isClass {
		write(summary.Line())
	}
	switch {
	case err != nil:
		return runError{err}
	case summary.Interrupted:
		cmd.PrintErrln("sudoku: interrupted")
		return exitInterrupted
	case summary.Verdicts[tester.Error] > 0:
		return exitTrouble
	case summary.Verdicts[tester.Wrong] > 0:
		return exitFailed
	}
	return nil
}
