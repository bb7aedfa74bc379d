package pipeline

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/source"
)

func TestRecordedLogs(t *testing.T) {
	const folder = "testdata/grading"
	var cases []struct {
		Why, Refusal string
		Args         []string
		Counts       map[string]int
	}
	listed, err := os.ReadFile(filepath.Join(folder, "cases.json"))
	if err != nil || json.Unmarshal(listed, &cases) != nil || len(cases) == 0 {
		t.Fatal("no cases", err)
	}
	for _, test := range cases {
		var opts Options
		var inputs []Input
		var unpacking source.Options
		for i, arg := range test.Args[1:] {
			switch input := (Input{arg, source.Files(filepath.Join(folder, arg), unpacking)}); {
			case arg == "--shifted-tokens":
				unpacking.ShiftedTokens = true
			case test.Args[i] == "--answers":
				opts.Answers = &input
			case arg != "--answers":
				inputs = append(inputs, input)
			}
		}
		got, told := countsOf(t, test.Args[0], inputs, opts)
		refused := test.Refusal != "" && len(got) == 0 && regexp.MustCompile("problem.*"+test.Refusal).MatchString(told.String())
		if !refused && !maps.Equal(got, test.Counts) {
			t.Errorf("%s: got %v, want %v\n%s", test.Args, got, test.Counts, test.Why)
		}
	}
}

func countsOf(t *testing.T, verb string, inputs []Input, opts Options) (counts map[string]int, told *log) {
	counts = map[string]int{}
	if verb == "grade" {
		_, told, _ = graded(t, inputs, opts)
	} else {
		opts.All = true
		told, _ = checked(t, inputs, opts)
	}
	for _, r := range told.results {
		counts[nameOf(&r)]++
	}
	return counts, told
}

func nameOf(r *judge.Result) string {
	if r.Grading != nil {
		return r.Grading.Outcome.String()
	}
	return r.Verdict.String()
}
