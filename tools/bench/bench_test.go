//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/sudoku/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tinyLab(t *testing.T) *lab {
	return must(newLab(t.Context(), t.TempDir(), options{scale: 1e-4, runs: 1}, io.Discard))
}

func TestEveryCaseRuns(t *testing.T) {
	l := tinyLab(t)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(packer.Write(must(os.ReadFile(l.writeFile(lines, properRecords(l.seeds[:7])).path))))
	if err := errors.Join(packer.Close(), os.WriteFile(l.path("corpus.gz"), packed.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	solver := l.compile("sudoku", "/cmd/sudoku", "build")

	minlex := l.path("minlex")
	if err := os.WriteFile(minlex, []byte("#!/bin/sh\nexec "+solver+" convert --canonical \"$1\"\n"), 0o777); err != nil {
		t.Fatal(err)
	}

	var figures, notes strings.Builder
	err := run(t.Context(), []string{
		"--scale", "0.0001", "--runs", "1", "--peer", "twin=" + solver + " solve {file}", "--minlex", minlex, "--release", solver,
		"--corpus", "hardest=" + l.path("corpus.gz"), "--repeat", "hardest=3",
	}, &figures, &notes)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"`purego`", "500 CRLF lines", "21 hardest puzzles", "twin: ", "JSON array", "An empty Go program",
		"`nested.jsonl`: 50 ", "7 puzzles of the public sets", "minlex: ", "40 rows `--against` 400", "no tags",
	} {
		if !strings.Contains(figures.String(), want) {
			t.Errorf("no %q in\n%s", want, &figures)
		}
	}
	if unwanted := regexp.MustCompile(`NaN|Inf|parquet`).FindString(figures.String()); unwanted != "" {
		t.Errorf("%q in\n%s", unwanted, &figures)
	}
	if want := "without --python, skipping Parquet"; !strings.Contains(notes.String(), want) {
		t.Errorf("no %q in %q", want, &notes)
	}
	page := string(must(os.ReadFile("../../docs/performance.md")))
	page = strings.Replace(page, "### Python", "", 1) // that table needs --python
	heads := regexp.MustCompile(`(?m)^### .*\n\n\|.*\n\|.*\n`)
	if got, want := heads.FindAllString(figures.String(), -1), heads.FindAllString(page, -1); !slices.Equal(got, want) {
		t.Errorf("the tables are\n%s\nbut the manual has\n%s", got, want)
	}
}

func TestWrongAnswersAreCaught(t *testing.T) {
	l := tinyLab(t)
	wantCaught := func(c *contender, want string) {
		t.Helper()
		if l.err != nil {
			t.Fatal(l.err)
		}
		if err := c.takeTurn(); err == nil || !strings.Contains(err.Error(), "wrong answer: "+want) {
			t.Errorf("%s: got error %v, want %q", c.name, err, want)
		}
	}
	// To the verifier, a file changed behind its back looks like a command that is wrong.
	changed := func(change func(lines [][]byte) [][]byte) *dataFile {
		file := l.seededFile(lines, million, planting(1e-9, conflict))
		text := slices.Collect(bytes.Lines(must(os.ReadFile(file.path))))
		l.err = errors.Join(l.err, os.WriteFile(file.path, bytes.Join(change(text), nil), 0o666))
		return file
	}
	shorter := changed(func(text [][]byte) [][]byte { return text[1:] })
	wantCaught(l.check(shorter, piped, "-q"), "summary is")
	wantCaught(l.wc(shorter, redirected), "counted")
	wantCaught(l.check(changed(func(text [][]byte) [][]byte { copy(text[3], "11"); return text }), asArgument), "summary is")
	wantCaught(l.check(changed(func(text [][]byte) [][]byte { slices.Reverse(text); return text }), asArgument), "finding is")
	wantCaught(l.check(changed(func(text [][]byte) [][]byte { copy(text[len(text)-1], "111222333"); return text }), asArgument), "finding is")

	puzzles, verify := l.writeFile(lines, properRecords(l.seeds)), solutionVerifier(l.seeds)
	solutions := l.writeFile(format{write: func(dst []byte, _ int, r *record) []byte {
		return append(append(dst, r.solution[:]...), '\n')
	}}, properRecords(l.seeds))
	if err := l.peer(named{"honest", "cp " + solutions.path + " {out}"}, puzzles, verify).takeTurn(); err != nil {
		t.Error(err)
	}
	wantCaught(l.peer(named{"idle", "true {out}"}, puzzles, verify), "open")
	wantCaught(l.peer(named{"lazy", "head -n 3 " + solutions.path}, puzzles, verify), "3 solutions for")
	wantCaught(l.peer(named{"careless", "sed 5y/12/21/ " + solutions.path}, puzzles, verify), "solution 5 is")
}

func TestPeakMemoryLeavesOutTheBenchmarks(t *testing.T) {
	l := tinyLab(t)
	ballast := bytes.Repeat([]byte{1}, 128*mebibyte)
	empty := l.emptyProgram(l.seededFile(lines, 1, clean))
	if err := errors.Join(l.err, empty.takeTurn()); err != nil {
		t.Fatal(err)
	}
	runtime.KeepAlive(ballast)
	if peak := empty.best.peakBytes; peak < mebibyte/2 || peak > 32*mebibyte {
		t.Errorf("an empty program peaks at %.0f bytes", peak)
	}
}

func TestRowIsComparedWithTheFastestRival(t *testing.T) {
	side := func(name string, nanoseconds float64, boards int) *contender {
		return &contender{name: name, best: sample{nanoseconds: nanoseconds, boards: boards}}
	}
	ours, slow, fast := side("ours", 3000, 10), side("slow", 600, 1), side("fast", 2000, 10)
	both := table{columns: []column{againstEach, ratio, speedUp}}
	for want, r := range map[string]row{
		"| slow: 600 ns | 0.50x | 2.00x |\n":               newRow("", ours, slow),
		"| slow: 600 ns; fast: 200 ns | 1.50x | 0.67x |\n": newRow("", ours, slow, fast),
		"| far: 600 µs | 0.0005x | 2,000x |\n":             newRow("", ours, side("far", 600_000, 1)),
		"|  |  |  |\n":                                     newRow("", ours),
	} {
		if got := both.line(r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBothSidesOfASlowRowStopTogether(t *testing.T) {
	var order string
	side := func(name string, takes time.Duration) *contender {
		c := &contender{}
		c.run = func() (sample, error) {
			order += name
			c.spent += takes
			return sample{boards: 1}, nil
		}
		return c
	}
	rows := []row{newRow("", side("a", 0), side("B", 40*time.Minute)), newRow("", side("c", 0))}
	if err := takeTurns(rows, 4, time.Hour); err != nil || order != "aBcaBccc" {
		t.Errorf("got the turns %q and error %v", order, err)
	}
}

func TestImproperCorpusIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "corpus")
	if err := os.WriteFile(path, []byte(testkit.Puzzle(testkit.Rand(1), testkit.Classic(), 10).String()), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := readPuzzles(t.Context(), path); err == nil || !strings.Contains(err.Error(), "one solution") {
		t.Errorf("got error %v", err)
	}
}
