package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestVerifiersTellRightFromWrong(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lines")
	if err := os.WriteFile(path, []byte("1.\n2.\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	file := &dataFile{path: path, boards: 2, lines: 2, answers: 2, titles: 1, verdicts: map[string]int{ok: 2}}
	leaky := &dataFile{boards: 2, leaked: 1, verdicts: map[string]int{ok: 1, duplicate: 1}}
	for _, c := range []struct {
		verify verifier
		status int
		right  string
		faults [][2]string // each replaces a part of the right output
	}{
		{file.verifySummary, 0, "2 boards: 2 ok; 2 answers checked; 1 line skipped\n", [][2]string{
			{"; 2 answers checked", ""}, {"2 answers", "1 answer"}, {"1 line", "2 lines"}, {"1 line skipped", "1 field unread"}, {"2 ok", "1 ok"},
		}},
		{leaky.verifySummary, 1, "2 boards: 1 ok, 1 duplicate; 1 leaked (50.0%)\n", [][2]string{{"1 leaked", "0 leaked"}, {"duplicate", "conflict"}}},
		{file.verifyEachBoard, 0, `{"line":1,"board":"1.","verdict":"ok"}` + "\n" + `{"line":2,"board":"2.","verdict":"ok"}` + "\n" +
			`{"type":"summary","boards":2,"verdicts":{"ok":2}}`, [][2]string{
			{`"line":2`, `"line":21`}, {`"2."`, `"1."`}, {`:"ok"`, `:"conflict"`}, {`"boards":2`, `"boards":3`},
		}},
		{file.verifySorted, 0, "1.\n2.\n", [][2]string{{"1.", "3."}, {"1.\n", ""}}},
		{linesVerifier("a", "b"), 0, "a\nb\n", [][2]string{{"b", "c"}, {"b\n", ""}, {"b", "b\nc"}}},
		{gradeVerifier(3, map[string]int{correct: 2, noAnswer: 1}), 0, "3 records: 2 correct, 1 no-answer\nsolve rate", [][2]string{
			{"3", "4"}, {"no-answer", "conflict"},
		}},
	} {
		if err := c.verify(c.right, c.status); err != nil {
			t.Errorf("%q: %v", c.right, err)
		}
		if c.verify(c.right, 2) == nil {
			t.Errorf("%q passes with status 2", c.right)
		}
		for _, fault := range c.faults {
			if wrong := strings.Replace(c.right, fault[0], fault[1], 1); c.verify(wrong, c.status) == nil {
				t.Errorf("%q passes", wrong)
			}
		}
	}
}
