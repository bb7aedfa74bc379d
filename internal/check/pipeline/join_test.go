package pipeline

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/testkit"
)

// withIDs writes a row for each word "id=n", which is about the nth puzzle.
func withIDs(template, words string) (rows []string) {
	for word := range strings.FieldsSeq(words) {
		id, n, _ := strings.Cut(word, "=")
		rows = append(rows, script("C").fill(strings.Replace(template, "ID", id, 1), int(n[0]-'0')))
	}
	return rows
}

func TestJoin(t *testing.T) {
	for _, test := range []struct {
		name, puzzles, answers, idField string
		graded                          string
		gradeProblems                   int
		checked, checkProblems          int // answers that are right
	}{
		{"in order", "0=0 1=1 2=2", "0=0 1=1 2=2", "id", "CCC", 0, 3, 0},
		{"shuffled", "0=0 1=1 2=2", "2=2 0=0 1=1", "id", "CCC", 0, 3, 0},
		{"shuffled late", "0=0 1=1 2=2", "0=0 2=2 1=1", "id", "CCC", 0, 3, 0},
		{"first missing", "0=0 1=1 2=2", "2=2 1=1", "id", "NCC", 1, 2, 1},
		{"last missing", "0=0 1=1 2=2", "0=0 1=1", "id", "CCN", 1, 2, 1},
		{"extra", "0=0 1=1", "7=7 0=0 1=1", "id", "CC", 1, 2, 1},
		{"extra at the end", "0=0 1=1", "0=0 1=1 7=7", "id", "CC", 1, 2, 1},
		{"samples together", "0=0 1=1", "0=0 0=0 1=1 1=1", "id", "CCCC", 0, 2, 2},
		{"samples in rounds", "0=0 1=1", "0=0 1=1 0=0 1=1", "id", "CCCC", 0, 2, 2},
		{"samples shuffled", "0=0 1=1", "1=1 0=0 0=0 1=1", "id", "CCCC", 0, 2, 2},
		{"ids that start again", "0=0 1=1 0=2 1=3", "0=0 1=1 0=2 1=3", "id", "CCCC", 0, 4, 0},
		{"numbers and texts", "0=0 1=1 2=2", `"2"=2 1.0=1 "000"=0`, "id", "CCC", 0, 3, 0},
		{"unrelated", `"a"=0 "b"=1`, `"x"=0 "y"=1`, "id", "CC", 0, 2, 0},
		{"unrelated and fewer", `"a"=0 "b"=1`, `"x"=0`, "id", "CN", 1, 1, 1},
		{"a reference to the puzzle", "0=0 1=1 2=2", "2=2 0=0 1=1", `id":"x","puzzle_id`, "CCC", 0, 3, 0},
	} {
		puzzles := withIDs(`{"id":ID,"puzzle":$PUZZLE}`, test.puzzles)
		responses := linesOf(withIDs(`{"`+test.idField+`":ID,"response":$TEXT1}`, test.answers))
		got, told, summary := graded(t, linesOf(puzzles), Options{Answers: &responses[0]})
		if got != test.graded || summary.Problems != test.gradeProblems {
			t.Errorf("grading %s: got %s\n%s", test.name, got, told)
		}
		seen := map[[2]int]bool{}
		for _, r := range told.results {
			seen[[2]int{r.Index, r.Grading.Sample}] = true
		}
		if len(seen) != len(got) {
			t.Errorf("grading %s: two samples of a record have one number", test.name)
		}
		answers := linesOf(withIDs(`{"`+test.idField+`":ID,"solution":$KEY}`, test.answers))
		told, summary = checked(t, linesOf(puzzles), Options{Answers: &answers[0]})
		if summary.Answers != test.checked || summary.Verdicts[judge.OK] != summary.Boards || summary.Problems != test.checkProblems {
			t.Errorf("checking %s:\n%s", test.name, told)
		}
	}
}

func TestJoinAtAnySize(t *testing.T) {
	const count, puzzle = mostUnlike + 100, `{"id":%d,"puzzle":"12..34..2.4.4..1"}`
	var puzzles, round []string
	for n := range count {
		puzzles, round = append(puzzles, fmt.Sprintf(puzzle, n)), append(round, fmt.Sprintf(`{"id":%d,"response":"1234341221434321"}`, n))
	}
	for name, test := range map[string]struct {
		responses         []string
		correct, problems int
	}{
		"in rounds":     {slices.Concat(round, round), 2 * count, 0},
		"only the last": {round[count-10:], 10, count - 10},
	} {
		summary, err := Grade(t.Context(), linesOf(puzzles), Options{Quiet: true, Answers: &linesOf(test.responses)[0]}, new(log))
		if err != nil || summary.Outcomes[judge.Correct] != test.correct || summary.Problems != test.problems || !summary.HasRates() {
			t.Errorf("%s: %v, %d problems, %v", name, summary.Outcomes, summary.Problems, err)
		}
	}
}

// A tap is a sink that passes on each outcome.
type tap struct {
	log
	outcomes chan judge.Outcome
}

func (s *tap) Result(r *judge.Result) error {
	s.outcomes <- r.Grading.Outcome
	return nil
}

// Responses that are graded before the next is written cannot have been held.
func TestResponsesInOrderAreNotHeld(t *testing.T) {
	const count = 3
	for _, row := range []string{`{"id":$N,"response":$TEXT1}`, `{"response":$TEXT1}`} {
		reader, writer := io.Pipe()
		sink, done := &tap{outcomes: make(chan judge.Outcome, count)}, make(chan error)
		go func() {
			puzzles := linesOf(script("C").rows(`{"id":$N,"puzzle":$PUZZLE}`, count))
			_, err := Grade(t.Context(), puzzles, Options{All: true, Answers: &streamOf(reader)[0]}, sink)
			done <- err
		}()
		for n := range count - 1 {
			_, _ = fmt.Fprintln(writer, script("C").fill(row, n))
			select {
			case got := <-sink.outcomes:
				if got != judge.Correct {
					t.Errorf("%s: got %s", row, got)
				}
			case <-time.After(10 * time.Second):
				t.Fatalf("%s: response %d is held", row, n)
			}
		}
		if writer.Close(); <-done != nil {
			t.Error("the run failed")
		}
	}
}

func TestLongAnswersJoinOnTheirKeyAndNotTheirOwnID(t *testing.T) {
	rng := testkit.Rand(1)
	rows := regularRows(rng, nil, 3000, 0)
	puzzles := regularFile{head: "id,puzzle\n", row: "#,P\n"}.write(rng, rows, 0)
	for head, form := range map[string]string{"id,puzzle_id,solution\n": "%d,%s,%s\n", "": `{"id": %d, "question_id": %s, "solution": %q}` + "\n"} {
		answers := head
		for own, n := range rng.Perm(len(rows)) {
			answers += fmt.Sprintf(form, own, rows[n].number, rows[n].solution)
		}
		told, summary := checked(t, bytesOf(puzzles), Options{Answers: &textOf(answers)[0]})
		if summary.Verdicts[judge.OK] != len(rows) || summary.Answers != len(rows) {
			t.Errorf("%.30q: %d answers checked: %.200s", answers, summary.Answers, told)
		}
	}
}
