// Bench measures the library and the command beside their baselines, checks
// every answer, and prints the figures of docs/performance.md. It needs cat, env,
// gzip, sort and wc.
//
//	go run ./tools/bench --help
//
// It fails on a wrong answer, but never on a time: times drift too much.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	// Being interrupted must not leave gigabytes of data behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, notes io.Writer) (err error) {
	opts, err := parseOptions(args)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "sudoku-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	lab, err := newLab(ctx, folder, opts, notes)
	if err != nil {
		return err
	}
	text := preamble(opts)
	var open *table
	for _, c := range opts.cases {
		rows, err := lab.measure(c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		for _, r := range rows {
			if open != c.table {
				open = c.table
				text += open.head()
			}
			text += open.line(r)
		}
		if _, err := io.WriteString(out, text); err != nil {
			return err
		}
		text = ""
	}
	return nil
}
