package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const module = "example.com/sudoku"

// A lab holds what the cases share. Its methods that set a case up keep their
// first error in err, so that a case reads as a plain list of rows.
type lab struct {
	options
	ctx      context.Context
	folder   string
	notes    io.Writer
	seeds    []puzzle
	corpora  []corpus
	programs map[string]bool // the paths of those already built
	inputs   []string        // the files that the current case reads
	err      error
}

func newLab(ctx context.Context, folder string, opts options, notes io.Writer) (*lab, error) {
	l := &lab{options: opts, ctx: ctx, folder: folder, notes: notes, programs: map[string]bool{}}
	for _, file := range opts.corpora {
		puzzles, err := readPuzzles(ctx, file.value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.value, err)
		}
		l.corpora = append(l.corpora, corpus{file.name, puzzles})
	}
	var err error
	l.seeds, err = seededPuzzles(ctx, min(seedCount, opts.scaled(million)))
	return l, err
}

func (l *lab) path(name string) string { return filepath.Join(l.folder, name) }

// dataPath names a file that is removed after the current case.
func (l *lab) dataPath(name string) string { return filepath.Join(l.folder, "data", name) }

// step does one part of setting a case up, unless an earlier one failed.
func (l *lab) step(do func() error) {
	if l.err == nil {
		l.err = l.ctx.Err()
	}
	if l.err == nil {
		l.err = do()
	}
}

// prepare runs a program that sets a case up.
func (l *lab) prepare(argv ...string) {
	l.step(func() error {
		if output, err := exec.CommandContext(l.ctx, argv[0], argv[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", argv[0], err, output)
		}
		return nil
	})
}

// lacks reports whether a flag was left out, and then notes what is skipped.
func (l *lab) lacks(value, flag, skipped string) bool {
	if value == "" {
		l.step(func() error {
			_, err := fmt.Fprintf(l.notes, "bench: without %s, skipping %s\n", flag, skipped)
			return err
		})
	}
	return value == ""
}

// compile runs "go VERB... -o PATH PACKAGE" once and returns the path. Like a release, it uses no cgo.
func (l *lab) compile(name, pkg string, verb ...string) string {
	path := l.path(name)
	if l.err != nil || l.programs[path] {
		return path
	}
	compiler := exec.CommandContext(l.ctx, "go", slices.Concat(verb, []string{"-o", path, module + pkg})...)
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := compiler.CombinedOutput(); err != nil {
		l.err = fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	l.programs[path] = true
	return path
}

// measure sets a case up, runs it and removes its data.
func (l *lab) measure(c benchCase) ([]row, error) {
	l.inputs = nil
	rows := c.rows(l)
	// Writing a file does not ensure that it stays in the page cache.
	l.step(func() error { return exec.CommandContext(l.ctx, "cat", l.inputs...).Run() })
	l.step(func() error { return takeTurns(rows, l.runs*c.turnsPerRun, time.Duration(l.runs)*allowancePerRun) })
	return rows, errors.Join(l.err, os.RemoveAll(l.dataPath("")))
}

// allowancePerRun bounds the time that the slow rows add to a run.
const allowancePerRun = 500 * time.Millisecond

// takeTurns runs the contenders in turns, so that a slow spell of the machine
// falls on all of them. A row stops once one of its sides has used the allowance.
func takeTurns(rows []row, turns int, allowance time.Duration) error {
	tired := func(c *contender) bool { return c.spent >= allowance }
	for range turns {
		var due []*contender
		for _, r := range rows {
			sides := append([]*contender{r.ours}, r.rivals...)
			if r.release != nil {
				sides = append(sides, r.release)
			}
			if slices.ContainsFunc(sides, tired) {
				continue
			}
			for _, side := range sides {
				if !slices.Contains(due, side) {
					due = append(due, side)
				}
			}
		}
		for _, side := range due {
			if err := side.takeTurn(); err != nil {
				return fmt.Errorf("%s: %w", side.name, err)
			}
		}
	}
	return nil
}
