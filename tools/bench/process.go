package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// A feed is the way in which a program gets its file.
type feed int

const (
	asArgument feed = iota
	redirected      // program < file
	piped           // cat file | program
)

// A command is a program to time, and how to tell that it answered rightly.
type command struct {
	argv       []string
	file       *dataFile
	feed       feed
	answerFile string // where the program writes, if not to standard output
	discard    bool   // standard output goes to the null device
	selfTimed  bool   // its output starts with the nanoseconds that count, and a space
	verify     verifier
}

func (l *lab) process(name string, c command) *contender {
	stopwatch := l.compile("stopwatch", "/tools/bench/stopwatch", "build")
	return &contender{name: name, run: func() (sample, error) { return l.timeProcess(stopwatch, c) }}
}

// muted verifies a wordy program's output once, and then times it writing to the
// null device, as cat does, so that the disk is no part of the figure.
func (l *lab) muted(name string, c command) *contender {
	verified := l.process(name, c)
	l.step(verified.takeTurn)
	c.discard, c.verify = true, verifySuccess
	return l.process(name, c)
}

func (l *lab) timeProcess(stopwatch string, c command) (sample, error) {
	reportFile, outputFile := l.path("report"), l.path("output")
	// An earlier run's answers must not pass for this one's.
	for _, stale := range []string{outputFile, c.answerFile} {
		if err := os.RemoveAll(stale); err != nil {
			return sample{}, err
		}
	}
	output, err := os.Create(outputFile)
	if err != nil {
		return sample{}, err
	}
	var complaints bytes.Buffer
	program := exec.CommandContext(l.ctx, stopwatch, slices.Concat([]string{reportFile}, c.argv)...)
	program.Stderr = &complaints
	if !c.discard {
		program.Stdout = output
	}
	explain := func(err error) error {
		return errors.New(strings.TrimSpace(err.Error() + "\n" + complaints.String()))
	}
	if err := errors.Join(runFed(program, c.feed, c.file.path), output.Close()); err != nil {
		return sample{}, explain(err)
	}

	report, err := os.ReadFile(reportFile)
	if err != nil {
		return sample{}, err
	}
	s, status := sample{boards: c.file.boards}, 0
	if _, err := fmt.Sscan(string(report), &s.nanoseconds, &s.peakBytes, &status); err != nil {
		return sample{}, err
	}
	if c.answerFile != "" {
		outputFile = c.answerFile
	}
	answers, err := os.ReadFile(outputFile)
	if err == nil && c.selfTimed {
		var took []byte
		took, answers, _ = bytes.Cut(answers, []byte(" "))
		s.nanoseconds, err = strconv.ParseFloat(string(took), 64)
	}
	if err == nil {
		err = c.verify(string(answers), status)
	}
	if err != nil {
		return sample{}, explain(fmt.Errorf("wrong answer: %w", err))
	}
	return s, nil
}

func runFed(program *exec.Cmd, feed feed, path string) error {
	switch feed {
	case redirected:
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		program.Stdin = file
		return errors.Join(program.Run(), file.Close())
	case piped:
		cat := exec.Command("cat", path)
		pipe, err := cat.StdoutPipe()
		if err != nil {
			return err
		}
		if err := cat.Start(); err != nil {
			return err
		}
		program.Stdin = pipe
		return errors.Join(program.Run(), pipe.Close(), cat.Wait())
	default:
		program.Args = append(program.Args, path)
		return program.Run()
	}
}
