package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/sudoku/internal/bridge"
)

func newBridgeCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "python-bridge VERSION",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] != bridge.Version {
				return runError{errors.New("this program belongs to another version of the Python package; restart Python")}
			}
			signal.Reset(os.Interrupt, syscall.SIGTERM) // there is nothing to finish
			if err := bridge.Serve(cmd.Context(), os.Stdin, os.Stdout, newCheckFlagParser()); err != nil {
				return runError{err}
			}
			return nil
		},
	}
}

// newCheckFlagParser returns a function that reads the flags of check, so that
// Python's keywords mean just what they do.
func newCheckFlagParser() func([]string) (bridge.Options, error) {
	var j job
	cmd := new(cobra.Command)
	addCheckFlags(cmd, &j)
	defaults := j
	return func(flags []string) (bridge.Options, error) {
		j = defaults
		err := cmd.Flags().Parse(flags)
		return bridge.Options{Options: j.Options, Unpacking: j.unpacking}, err
	}
}
