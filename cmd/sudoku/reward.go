package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"example.com/sudoku"
	"example.com/sudoku/internal/grade/response"
	"example.com/sudoku/internal/grade/reward"
)

func newRewardCommand() *cobra.Command {
	var opts reward.Options
	cmd := &cobra.Command{
		Use:   "reward",
		Short: "Score responses in a training loop, a line for a line",
		Long: `Reward reads JSON Lines from standard input, and answers each line at once with
exactly one JSON line, whatever it holds.

In:  "puzzle" and "response", each a text or a chat, the puzzle also an array;
     an optional "id", which is echoed; and for other rules than the plain ones,
     "variant", "rules", "type" or "regions", as in a record of check.
Out: "outcome"; "score", 1 if correct and else 0; and "partial", from 0 to 1.
     A bad line has a score of 0 and an "error". So has one with rules that
     cannot be checked, whose outcome is "undecided".

Only the last closed <answer> tag counts, unless --extract auto asks for the
rules of grade. The exit status is 0 whatever the lines hold.`,
		Example: `  echo '{"puzzle": "12..34..2.4.4..1", "response": "<answer>1234 3412 2143 4321</answer>"}' | sudoku reward
  sudoku reward --extract auto < rollouts.jsonl`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return serveRewards(cmd.Context(), opts) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	choiceFlag(cmd, &opts.Extract, "extract", "", []response.Mode{response.Tag, response.Auto}, "where the final answer may stand")
	parsedFlag(cmd, &opts.Shape, "box", "RxC", sudoku.ParseShape, "rows and columns of one box, such as 3x2; sets the size of every puzzle")
	flags.StringVar(&opts.Symbols, "symbols", "", "the `symbols` for the digits from 1 up, such as 0123456789ABCDEF")
	addRulesFlags(cmd, &opts.Chosen)
	countFlag(cmd, &opts.Budget, "budget", "", 1, "search steps a puzzle, which only partial and bad-puzzle need (default: as for check)")
	return cmd
}

func serveRewards(ctx context.Context, opts reward.Options) error {
	if err := opts.Validate(); err != nil {
		return err
	}
	// A signal does not end a read that waits.
	done := make(chan error, 1)
	go func() { done <- reward.Serve(ctx, os.Stdin, os.Stdout, opts) }()
	select {
	case err := <-done:
		if err == nil {
			return nil
		} else if ctx.Err() == nil {
			return runError{err}
		}
	case <-ctx.Done():
	}
	return exitInterrupted
}
