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

func TestJoinedRecordsThatLackSomething(t *testing.T) {
	const first = `{"puzzle": "P", "solution": "S"}` + "\n"
	row := regularRows(testkit.Rand(1), nil, 1, 0)[0]
	for text, malformed := range map[string]int{
		"puzzle,solution,question,answer\nP,S,,\n,,P,S\n":                                              0,
		first + `{"puzzle": null, "solution": null, "question": "P", "answer": "S"}`:                   0,
		`{"question": "P", "answer": "S"}` + "\n" + `{"puzzle": null, "solution": "S"}` + "\n" + first: 1,
		first + `{"board": "P", "solution": "n/a"}`:                                                    1,
		first + `{"board": "P", "solution": "S"}` + "\n" + `{"solution": "S"}`:                         1,
	} {
		_, got := checked(t, bytesOf(row.written(text)), Options{})
		if got.Verdicts[judge.Malformed] != malformed || got.Verdicts[judge.OK] != got.Answers || got.Boards != got.Answers+malformed {
			t.Errorf("%q: %d answers and %v, want %d malformed", text, got.Answers, got.Verdicts, malformed)
		}
	}
}
