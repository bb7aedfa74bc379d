package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"golang.org/x/term"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/write/report"
)

// A job is one run of the pipeline, as the command line describes it.
type job struct {
	pipeline.Options
	answersPath    string
	referencePaths []string
	unpacking      source.Options
	writesBoards   bool

	task        func(context.Context, []pipeline.Input, pipeline.Options, pipeline.Sink) (pipeline.Summary, error)
	newReporter func(report.Streams) report.Reporter
	failed      func(*pipeline.Summary) bool
}

func (j *job) run(ctx context.Context, paths []string) error {
	inputs, err := j.inputs(paths)
	if err != nil {
		return err
	}
	streams, stopBar := j.streams(len(paths) == 0 || slices.Contains(paths, stdinArgument))
	reporter := j.newReporter(streams)
	summary, err := j.task(ctx, inputs, j.Options, reporter)
	stopBar()
	interrupted := err != nil && ctx.Err() != nil
	if err == nil || interrupted {
		err = reporter.Finish(&summary, interrupted)
	}
	switch {
	case err != nil:
		return runError{err}
	case interrupted:
		fmt.Fprintln(os.Stderr, "sudoku: interrupted")
		return exitInterrupted
	case summary.Problems > 0:
		return exitTrouble
	case j.failed(&summary):
		return exitFailed
	}
	return nil
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func understandsEscapes(f *os.File) bool {
	return isTerminal(f) && os.Getenv("TERM") != "dumb" && enableEscapes(f)
}

// streams returns where to report, around a progress bar if there can be one.
func (j *job) streams(readsStdin bool) (streams report.Streams, stopBar func()) {
	streams = report.Streams{Out: os.Stdout, Err: os.Stderr}
	if readsStdin && isTerminal(os.Stdin) {
		if isTerminal(os.Stderr) {
			fmt.Fprintf(os.Stderr, "Paste or type boards, then press %s.\n", endOfInputKeys)
		}
		return streams, func() {}
	}
	if !understandsEscapes(os.Stderr) {
		return streams, func() {}
	}
	const usualColumns = 80
	columns, _, err := term.GetSize(int(os.Stderr.Fd()))
	if err != nil || columns == 0 {
		columns = usualColumns
	}
	j.Progress = new(pipeline.Progress)
	bar := report.StartBar(os.Stderr, columns, j.Progress)
	if streams.Err = bar.Around(os.Stderr); isTerminal(os.Stdout) {
		streams.Out = bar.Around(os.Stdout)
	}
	return streams, bar.Stop
}
