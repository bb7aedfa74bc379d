package pipeline

import (
	"fmt"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/testkit"
)

// Each has a puzzle and then its solution.
var recordForms = []string{
	`{"puzzle": "%s", "solution": "%s"}`,
	`{"quizzes": "%s", "solutions": "%s"}`,
	`{"x": "%s", "y": "%s"}`,
	`{"prompt": "Solve this Sudoku: %s Give nine rows.", "answer": "%s"}`,
	`{"text": "Solve this Sudoku: %s Give nine rows.", "solution": "%s"}`,
	`{"messages": [{"role": "user", "content": "Solve this Sudoku: %s"}], "answer": "%s"}`,
}

func TestJoinedDataSetsKeepTheirOwnFields(t *testing.T) {
	const count, wrong = 200, 160
	rng, pairs := testkit.Rand(1), [][2]testkit.Board{}
	for range count {
		solved := testkit.Solved(rng, testkit.Classic())
		pairs = append(pairs, [2]testkit.Board{solved.Keep(rng, 30), solved})
	}
	pairs[wrong][1] = pairs[0][1]
	for mix, isOther := range map[string]func(int) bool{
		"one early": func(i int) bool { return i == 5 }, "one late": func(i int) bool { return i == 150 },
		"the first": func(i int) bool { return i < 30 }, "every other": func(i int) bool { return i%2 == 1 },
	} {
		for _, line := range []string{"%s\n", `{"data": %s}` + "\n"} {
			for n := range len(recordForms) * len(recordForms) {
				forms := map[bool]string{false: recordForms[n/len(recordForms)], true: recordForms[n%len(recordForms)]}
				var text []byte
				for i, pair := range pairs {
					text = fmt.Appendf(text, line, fmt.Sprintf(forms[isOther(i)], pair[0], pair[1]))
				}
				_, got := checked(t, bytesOf(text), Options{})
				if got.Answers != count || got.Verdicts[judge.OK] != count-1 || got.Verdicts[judge.WrongAnswer] != 1 || got.Problems > 0 {
					t.Errorf("%s of %v in %q: %d answers, %d problems and %v", mix, forms, line, got.Answers, got.Problems, got.Verdicts)
				}
			}
		}
	}
}

// The odd row shows no puzzle that would give it a plan of its own.
func TestAPromptIsNotLostToAnOddRow(t *testing.T) {
	rng := testkit.Rand(1)
	text := fmt.Appendf(nil, `{"puzzle": "%s", "note": ""}`+"\n", testkit.Empty(testkit.Classic()))
	for range 20 {
		solved := testkit.Solved(rng, testkit.Classic())
		text = fmt.Appendf(text, recordForms[3]+"\n", solved.Keep(rng, 30).WithConflict(rng), solved)
	}
	if _, got := checked(t, bytesOf(text), Options{}); got.Verdicts[judge.Conflict] != 20 && len(got.Unread) == 0 {
		t.Errorf("the conflicts passed: %v", got.Verdicts)
	}
}
