// Sudoku checks, solves and grades Sudoku boards. Run "sudoku help" for its use.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/sudoku/internal/write/report"
)

// An exitStatus is an error that has been reported already.
type exitStatus int

const (
	exitFailed      exitStatus = 1
	exitTrouble     exitStatus = 2
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A runError is trouble that is not the command line's fault.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// version is set when a release is built.
var version string

func main() {
	cobra.EnableCommandSorting = false // help lists the commonest first
	if os.Getenv("GOGC") == "" {
		spaceCollections()
	}
	os.Exit(run())
}

func run() int {
	// A closed pipe is a failed write like any other.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	root := newRootCommand()
	root.AddCommand(newBridgeCommand()) // private, and so not among the commands that the manual lists
	out := &checkedWriter{w: os.Stdout}
	root.SetOut(out)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		err = out.err
	}
	if status, reported := errors.AsType[exitStatus](err); reported || err == nil {
		return int(status)
	}
	if !errors.Is(err, syscall.EPIPE) {
		fmt.Fprintf(os.Stderr, "sudoku: %s\n", report.EscapeLines(err.Error()))
	}
	if _, running := errors.AsType[runError](err); !running && out.err == nil {
		fmt.Fprintf(os.Stderr, "%sRun '%s --help' for usage.\n", suggestion(command, os.Args[1:], err), command.CommandPath())
	}
	return int(exitTrouble)
}

// A checkedWriter remembers a failed write, which cobra's help does not report.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (int, error) {
	n, err := c.w.Write(p)
	if err != nil {
		c.err = err
	}
	return n, err
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sudoku",
		Short: "Check, solve and grade Sudoku boards",
		Long: `Sudoku says whether boards break the rules, exactly where, and on request
whether they can be finished. It reads lines, grids, tables, JSON, YAML, TOML,
XML, source code, Parquet, Arrow, NumPy arrays, workbooks and archives, from 4x4
to 25x25, and finds the format from the content and the file's name.`,
		Example: `  sudoku check puzzles.txt
  sudoku check --require unique --duplicates train.csv test.csv
  sudoku filter --match equivalent train.csv > clean.csv
  sudoku solve puzzle.sdk
  sudoku grade responses.jsonl`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,

		DisableSuggestions:         true, // ours have the whole command line
		SuggestionsMinimumDistance: 2,

		RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.PrintErr(cmd.UsageString())
			return exitTrouble
		},
	}
	addGroup := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	addGroup("Check puzzles", newCheckCommand(), newSolveCommand(), newServeCommand())
	addGroup("Clean a data set", newFilterCommand(), newConvertCommand())
	addGroup("Grade and train a model", newGradeCommand(), newRewardCommand())
	addGroup("Test your own code", newTestCommand())
	root.AddCommand(newVersionCommand())
	return root
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(cmd *cobra.Command, _ []string) { cmd.Println("sudoku version", cmd.Root().Version) },
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
