package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/engine/match"
	"example.com/sudoku/internal/read"
)

// AutoFormat leaves the format to be found.
const AutoFormat = "auto"

// Formats lists the formats that reading can be held to, the default first.
func Formats() []string { return append([]string{AutoFormat}, read.Formats()...) }

// Matches lists what may make a duplicate, in the order of match.Mode.
func Matches() []string { return []string{"exact", "equivalent", "solution"} }

// Choose returns the choice with the given name, or an error that lists them.
func Choose[T ~string](name string, choices []T) (T, error) {
	if slices.Contains(choices, T(name)) {
		return T(name), nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	last := len(names) - 1
	return "", fmt.Errorf("want %s or %s", strings.Join(names[:last], ", "), names[last])
}

// Reading is how the inputs are read.
type Reading = read.Options

// Options say how a run reads and judges. The zero value is ready to use.
type Options struct {
	Reading
	judge.Checks
	Jobs int // 0 for all cores

	// Answers, if set, holds the answer or response to each board.
	Answers *Input

	// Duplicates reports boards that stood before, and Against those that stand in
	// any of these references. Match, one of Matches, says what makes them the same.
	Duplicates bool
	Against    []Input
	Match      string

	// By, when grading, is the path of a field to group by, or "clues", "size" or "file".
	By string

	// All gives the sink passing boards too, and Quiet no boards at all.
	All, Quiet bool
	// MaxFindings, if positive, is how many failing boards the sink is given.
	MaxFindings int
	// MaxBoards, if positive, is how many boards may be read.
	MaxBoards int
	Verbose   bool

	// NoPreviews keeps the boards of live input from the sink until they are final.
	NoPreviews bool

	// Progress, if set, is kept up to date.
	Progress *Progress

	leavesSolutions bool // as boards of their own

	// Tests vary these to show that runs change nothing.
	noRuns                    bool
	chunkSize, sectionRecords int
}

func (o *Options) reading() Reading {
	reading := o.Reading
	if reading.Format == AutoFormat {
		reading.Format = ""
	}
	return reading
}

func (o *Options) matchMode() match.Mode { return match.Mode(max(0, slices.Index(Matches(), o.Match))) }

// Validate reports settings that no input could be read with.
func (o *Options) Validate() error {
	if _, err := o.reading().NewPlanner(); err != nil {
		return err
	}
	return nil
}
