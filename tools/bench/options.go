package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type options struct {
	cases          []benchCase
	scale          float64
	runs           int
	corpora        []named
	repeats        map[string]int // by the name of a corpus
	peers          []named
	python, minlex string // programs
	release        string // a program
	data           string // a folder
}

// A named is the argument of a flag of the form name=value.
type named struct{ name, value string }

func appendNamed(list *[]named) func(string) error {
	return func(argument string) error {
		name, value, _ := strings.Cut(argument, "=")
		if name == "" || strings.TrimSpace(value) == "" {
			return errors.New("want name=value")
		}
		*list = append(*list, named{name, value})
		return nil
	}
}

func parseOptions(args []string) (options, error) {
	opts := options{repeats: map[string]int{}}
	var repeats []named
	var caseNames []string
	for _, c := range allCases() {
		caseNames = append(caseNames, c.name)
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	only := flags.String("only", strings.Join(caseNames, ","), "the `cases` to run")
	flags.Float64Var(&opts.scale, "scale", 1, "multiplies the number of seeded boards")
	flags.IntVar(&opts.runs, "runs", 5, "how often each side runs, or less often if it is slow; the best time counts")
	flags.Func("corpus", "`name=FILE` of proper puzzles, one a line, plain or gzip, for the cases\nunique, equivalent and canonical (repeatable)", appendNamed(&opts.corpora))
	flags.Func("repeat", "`name=N` writes that corpus N times over for the case unique, so that start-up does not dominate (repeatable)", appendNamed(&repeats))
	flags.Func("peer", "`name=COMMAND`, split at spaces, that proves each puzzle in {file} unique on one thread\nand writes one solution a line to {out} or else to standard output (repeatable;\nthe library is compared with the first)", appendNamed(&opts.peers))
	flags.StringVar(&opts.python, "python", "", "the `PATH` of a Python with pyarrow, for Parquet, the Python package and the rival of grade")
	flags.StringVar(&opts.minlex, "minlex", "", "the `PATH` of a program that prints the minlex form of each line of the file that it is given")
	flags.StringVar(&opts.release, "release", "", "the `PATH` of the last release's build, to time beside this one on the data sets")
	flags.StringVar(&opts.data, "data", "", "a `FOLDER` that has the data sets under the names in their table, to use in place of new ones")
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	if flags.NArg() > 0 {
		return opts, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if !(opts.scale > 0) || opts.runs < 1 {
		return opts, errors.New("--scale and --runs must be above 0")
	}
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(caseNames, name) {
			return opts, fmt.Errorf("no case %q among %s", name, strings.Join(caseNames, ", "))
		}
	}
	// In their own order, the cases of one table stay together.
	opts.cases = slices.DeleteFunc(allCases(), func(c benchCase) bool { return !slices.Contains(chosen, c.name) })
	for _, repeat := range repeats {
		times, err := strconv.Atoi(repeat.value)
		known := slices.ContainsFunc(opts.corpora, func(corpus named) bool { return corpus.name == repeat.name })
		if err != nil || times < 1 || !known {
			return opts, fmt.Errorf("--repeat %s=%s: want the name of a corpus and a count", repeat.name, repeat.value)
		}
		opts.repeats[repeat.name] = times
	}
	return opts, nil
}

// scaled returns how many seeded boards stand in for the given number.
func (o options) scaled(boards int) int { return max(20, int(float64(boards)*o.scale)) }
