package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A faultCase is an input that is easily misread. Its result is model-labelled, by construction.
type faultCase struct {
	Why      string
	Args     []string
	Exit     int
	Counts   map[string]int
	Findings map[string]int // in place of Counts, without "ok": the number of sound boards is open
	Summary  map[string]any
	Refusal  string // what standard error says, where there are no counts
}

func TestFaultCases(t *testing.T) {
	lists, _ := filepath.Glob("testdata/faults/*/cases.json")
	if len(lists) == 0 {
		t.Fatal("no cases")
	}
	for _, list := range lists {
		var cases []faultCase
		if text, err := os.ReadFile(list); err != nil || json.Unmarshal(text, &cases) != nil {
			t.Fatalf("cannot read %s", list)
		}
		for _, c := range cases {
			t.Run(strings.Join(c.Args, " "), func(t *testing.T) { c.run(t, filepath.Dir(list)) })
		}
	}
}

func (c faultCase) run(t *testing.T, folder string) {
	var stderr bytes.Buffer
	cmd := command(t, "sudoku", append([]string{c.Args[0], "--quiet", "--output", "json"}, c.Args[1:]...)...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	output, _ := cmd.Output()
	status := cmd.ProcessState.ExitCode()
	if c.Refusal != "" && status == 2 && regexp.MustCompile("(?i)"+c.Refusal).Match(stderr.Bytes()) {
		return
	}
	var counts struct{ Verdicts, Outcomes map[string]int }
	var summary map[string]any
	if json.Unmarshal(output, &counts) != nil || json.Unmarshal(output, &summary) != nil {
		t.Fatalf("%s\ngot status %d and %s%s", c.Why, status, output, &stderr)
	}
	got, want := counts.Verdicts, c.Counts
	if c.Args[0] == "grade" {
		got = counts.Outcomes
	}
	if c.Findings != nil {
		delete(got, "ok")
		want = c.Findings
	}
	if want == nil || status != c.Exit || !maps.Equal(got, want) {
		t.Fatalf("%s\ngot status %d and %s%s", c.Why, status, output, &stderr)
	}
	for field, want := range c.Summary {
		if summary[field] != want {
			t.Errorf("%s\ngot %s %v, want %v", c.Why, field, summary[field], want)
		}
	}
}
