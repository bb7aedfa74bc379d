package pipeline

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/testkit"
)

// puzzlesAndSolutions returns as many of each, written as JSON.
func puzzlesAndSolutions(count int, write func(testkit.Board) any) (puzzles, solutions []string) {
	rng := testkit.Rand(1)
	written := func(b testkit.Board) string {
		text, _ := json.Marshal(write(b))
		return string(text)
	}
	for range count {
		solved := testkit.Solved(rng, testkit.Classic())
		puzzles, solutions = append(puzzles, written(solved.Keep(rng, 30))), append(solutions, written(solved))
	}
	return puzzles, solutions
}

func eachUnder(key func(i int) string) func([]string) []string {
	return func(boards []string) (members []string) {
		for i, board := range boards {
			members = append(members, fmt.Sprintf("%q: %s", key(i), board))
		}
		return members
	}
}

// Each gives the members of an object of boards.
var keyings = map[string]func(boards []string) []string{
	"numbers": eachUnder(func(i int) string { return fmt.Sprint(i + 1) }),
	"levels":  eachUnder(func(i int) string { return fmt.Sprint("level", i) }),
	"words": eachUnder(func(i int) string {
		return strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprint(i)) + "q"
	}),
	"objects": func(boards []string) (members []string) {
		for i, board := range boards {
			members = append(members, fmt.Sprintf(`"no%d": {"grid": %s}`, i, board))
		}
		return members
	},
	"groups": func(boards []string) []string {
		half := len(boards) / 2
		return []string{`"easy": [` + strings.Join(boards[:half], ", ") + "]", `"hard": [` + strings.Join(boards[half:], ", ") + "]"}
	},
}

func TestSolutionsArePairedByTheirKeys(t *testing.T) {
	files := map[string]string{
		"pack.json": `{"puzzles": {%s}, "solutions": {%s}}`,
		"pack.js":   "export default {puzzles: {%s}, solutions: {%s}};",
		"first.py":  "SOLUTIONS = {%[2]s}\nPUZZLES = {%[1]s}\n",
		"apart.py":  "PUZZLES = {%s}\nNAMES = ['one', 'two', 'three']\ndef f():\n  return 1\nSOLUTIONS = {%s}\n",
	}
	orders := map[string]func([]string) []string{
		"in order":          slices.Clone[[]string],
		"reversed":          func(members []string) []string { slices.Reverse(members); return members },
		"without the first": func(members []string) []string { return members[1:] },
	}
	for _, count := range []int{4, 100, 2600} { // source code gives the longest lists item by item
		puzzles, solutions := puzzlesAndSolutions(count+1, func(b testkit.Board) any { return b.String() })
		solutions[count-2] = solutions[count]
		puzzles, solutions = puzzles[:count], solutions[:count]
		for file, form := range files {
			for keying, members := range keyings {
				for order, arrange := range orders {
					answers := strings.Join(arrange(members(solutions)), ", ")
					text := fmt.Sprintf(form, strings.Join(members(puzzles), ", "), answers)
					_, got := checked(t, namedBytes(file, []byte(text)), Options{})
					want := strings.Count(answers, ",") + 1
					if got.Answers != want || got.Verdicts[judge.WrongAnswer] != 1 || got.Verdicts[judge.OK] != got.Boards-1 || got.Problems > 0 {
						t.Errorf("%s, %d %s %s: %d answers and %v, want %d with one wrong", file, count, keying, order, got.Answers, got.Verdicts, want)
					}
				}
			}
		}
	}
}

func TestListsArePairedByTheirNames(t *testing.T) {
	puzzles, solutions := puzzlesAndSolutions(4, func(b testkit.Board) any { return b.String() })
	solutions[3] = solutions[0]
	for file, form := range map[string]string{
		"pack.json":  `{"easy_puzzles": [%s], "hard_puzzles": [%s], "easy_solutions": [%s], "hard_solutions": [%s]}`,
		"first.json": `{"solutions": {"hard": [%[4]s], "easy": [%[3]s]}, "puzzles": {"easy": [%[1]s], "hard": [%[2]s]}}`,
		"lists.js":   "const easyPuzzles = [%s];\nconst hardPuzzles = [%s];\nconst easySolutions = [%s];\nconst hardSolutions = [%s];\n",
	} {
		list := func(boards []string) string { return strings.Join(boards, ", ") }
		text := fmt.Appendf(nil, form, list(puzzles[:2]), list(puzzles[2:]), list(solutions[:2]), list(solutions[2:]))
		if _, got := checked(t, namedBytes(file, text), Options{}); got.Answers != 4 || got.Verdicts[judge.WrongAnswer] != 1 {
			t.Errorf("%s: %d answers and %v, want 4 with one wrong", file, got.Answers, got.Verdicts)
		}
	}
}

func TestALongMapFromPuzzlesToSolutions(t *testing.T) {
	const count = 700
	puzzles, solutions := puzzlesAndSolutions(count, func(b testkit.Board) any { return b.String() })
	text := []byte("KNOWN = {\n")
	for i := range puzzles {
		text = fmt.Appendf(text, "%s: %s,\n", puzzles[i], solutions[i])
	}
	if _, got := checked(t, namedBytes("known.py", append(text, '}')), Options{}); got.Answers != count {
		t.Errorf("%d answers, want %d", got.Answers, count)
	}
}

// So many cells are more than the parser holds at once.
func TestALongLiteralIsNotCutWithinABoard(t *testing.T) {
	const count = 1400
	for shape, write := range map[string]func(testkit.Board) any{
		"rows":  func(b testkit.Board) any { return b.Ints() },
		"cells": func(b testkit.Board) any { return slices.Concat(b.Ints()...) },
	} {
		puzzles, solutions := puzzlesAndSolutions(count, write)
		for _, form := range []string{"{puzzle: %s, solution: %s},\n", "[%s, %s],\n"} {
			text := []byte("const data = [\n")
			for i := range puzzles {
				text = fmt.Appendf(text, form, puzzles[i], solutions[i])
			}
			_, got := checked(t, namedBytes("data.js", append(text, "];\n"...)), Options{})
			if got.Boards != count || got.Answers != count || got.Verdicts[judge.OK] != count || got.Problems > 0 {
				t.Errorf("%s in %q: %d boards, %d answers, %d problems and %v", shape, form, got.Boards, got.Answers, got.Problems, got.Verdicts)
			}
		}
	}
}

func TestAPuzzleUnderTheNameOfAMapIsNotPassedOver(t *testing.T) {
	rows := regularRows(testkit.Rand(1), nil, 2, 0)
	marks := strings.Map(func(r rune) rune { return min(max(r, '0'), '1') }, rows[0].puzzle)
	hidden := []byte(rows[0].solution)
	for i := range hidden {
		if rows[0].puzzle[i] != '.' {
			hidden[i] = '0'
		}
	}
	for form, isUnread := range map[string]bool{
		`{"puzzles": {"a": "P", "cage": "` + rows[1].solution[:40] + strings.Repeat(".", 41) + `"}}`: true,
		`{"mask": "P", "solution": "S"}`:                         true,
		`{"puzzle": "P", "mask": "` + marks + `"}`:               false,
		`{"puzzle": "P", "colors": "` + rows[1].puzzle + `"}`:    false,
		`{"puzzle": "P", "cell_mask": "` + string(hidden) + `"}`: false,
		`{"puzzle": "P", "cell_mask": "Z", "note": "ok"}`:        false,
	} {
		if told, summary := checked(t, bytesOf(rows[0].written(form)), Options{}); (len(summary.Unread) > 0) != isUnread {
			t.Errorf("%s: %s", form, told)
		}
	}
}

func TestAnAnswerWithBlanksOnALineOfPairsIsWrong(t *testing.T) {
	rows := regularRows(testkit.Rand(1), nil, 5, 0)
	for _, c := range []struct{ row, blanks int }{{0, 1}, {3, 1}, {3, 20}} {
		damaged := slices.Clone(rows)
		damaged[c.row].solution = strings.Repeat(".", c.blanks) + rows[c.row].solution[c.blanks:]
		told, summary := checked(t, bytesOf(regularFile{row: `["P", "S"]` + "\n"}.write(nil, damaged, 0)), Options{})
		if summary.Boards != len(rows) || summary.Verdicts[judge.WrongAnswer] != 1 {
			t.Errorf("%+v: %d boards: %s", c, summary.Boards, told)
		}
	}
}

func TestAFurtherFieldIsSeenWhereverAReadEnds(t *testing.T) {
	text := regularRows(testkit.Rand(1), nil, 1, 0)[0].written("id,puzzle,note\n1,\"$spaced\",fine\n2,\"$spaced\",one,more\n3,\"$spaced\",fine\n")
	whole, _ := checked(t, bytesOf(text), Options{All: true})
	if bytewise, _ := checked(t, bytesOf(text), Options{All: true, chunkSize: 1}); bytewise.String() != whole.String() {
		t.Errorf("a byte at a time:\n%s\nand whole:\n%s", bytewise, whole)
	}
}
