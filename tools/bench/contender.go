package main

import (
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A sample is what one run measured.
type sample struct {
	nanoseconds float64
	boards      int
	peakBytes   float64 // zero for a function
	allocations float64 // in one pass of a function over its boards
}

func (s sample) perBoard() float64 { return s.nanoseconds / float64(s.boards) }

// A contender is one side of a comparison.
type contender struct {
	name  string
	run   func() (sample, error) // fails on a wrong answer
	best  sample                 // the shortest time, but the most memory and allocations
	spent time.Duration          // in all its turns
}

func (c *contender) takeTurn() error {
	start := time.Now()
	s, err := c.run()
	c.spent += time.Since(start)
	if err != nil {
		return err
	}
	if c.best.boards > 0 {
		s.nanoseconds = min(s.nanoseconds, c.best.nanoseconds)
		s.peakBytes = max(s.peakBytes, c.best.peakBytes)
		s.allocations = max(s.allocations, c.best.allocations)
	}
	c.best = s
	return nil
}

// sudoku runs the command with the given arguments on a file.
func (l *lab) sudoku(file *dataFile, feed feed, verify verifier, args ...string) *contender {
	return l.process(code(args...), command{argv: l.sudokuArgv(args...), file: file, feed: feed, verify: verify})
}

func (l *lab) sudokuArgv(args ...string) []string {
	return append([]string{l.compile("sudoku", "/cmd/sudoku", "build")}, args...)
}

func (l *lab) check(file *dataFile, feed feed, flags ...string) *contender {
	verify := file.verifySummary
	if !slices.Contains(flags, "-q") {
		verify = file.findingsVerifier()
	}
	return l.sudoku(file, feed, verify, append([]string{"check"}, flags...)...)
}

func (l *lab) wc(file *dataFile, feed feed) *contender {
	return l.process(code("wc", "-l"), command{argv: []string{"wc", "-l"}, file: file, feed: feed, verify: file.verifyLineCount})
}

func (l *lab) cat(file *dataFile, more ...string) *contender {
	return l.process(code("cat"), command{argv: append([]string{"cat"}, more...), file: file, discard: true, verify: verifySuccess})
}

func (l *lab) emptyProgram(file *dataFile) *contender {
	argv := []string{l.compile("empty", "/tools/bench/empty", "build")}
	return l.process("An empty Go program", command{argv: argv, file: file, feed: asArgument, verify: verifySuccess})
}

func (l *lab) peer(peer named, file *dataFile, verify verifier) *contender {
	c := command{file: file, feed: redirected, verify: verify}
	if strings.Contains(peer.value, "{out}") {
		c.answerFile = l.path("answers")
	}
	places := strings.NewReplacer("{file}", file.path, "{out}", c.answerFile)
	for word := range strings.FieldsSeq(peer.value) {
		c.argv = append(c.argv, places.Replace(word))
	}
	return l.process(peer.name, c)
}

// installedQqwing returns qqwing as a peer, if there is one.
func installedQqwing() (named, bool) {
	_, err := exec.LookPath("qqwing")
	return named{"qqwing", "qqwing --solve --count-solutions --one-line"}, err == nil
}

func code(words ...string) string { return "`" + strings.Join(words, " ") + "`" }
