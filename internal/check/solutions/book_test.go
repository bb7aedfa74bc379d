package solutions_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/solutions"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit"
)

// Five puzzles, a to e, and their solutions, A to E.
var boards = func() map[byte]sudoku.Grid {
	rng, grids := testkit.Rand(1), map[byte]sudoku.Grid{}
	for n := range byte(5) {
		solved := testkit.Solved(rng, testkit.Classic())
		grids['A'+n], _ = sudoku.NewGrid(sudoku.Shape(solved.Shape), solved.Digits)
		grids['a'+n], _ = sudoku.NewGrid(sudoku.Shape(solved.Shape), solved.Keep(rng, 30).Digits)
	}
	return grids
}()

func letterOf(grid sudoku.Grid) string {
	for letter, known := range boards {
		if grid == known {
			return string(letter)
		}
	}
	return "?"
}

// paired gives a Book some words, and returns what comes out. A word is a board's letter,
// or ? for a damaged one, then ! if it is named as a solution, then its number. "/name"
// starts a sheet. In the result A>a solves a, and a+A has A as its answer.
func paired(script string) (got string, problems []error) {
	var words []string
	book := solutions.New(func(_ judge.Origins, r *plan.Record) {
		word := letterOf(r.Puzzle.Grid)
		if r.Solves != nil {
			word += ">" + letterOf(*r.Solves)
		}
		if r.HasAnswer {
			word += "+" + letterOf(r.Answer.Grid)
		}
		words = append(words, word)
	}, func(_ *judge.Origin, err error) { problems = append(problems, err) })
	origin := &judge.Origin{File: "book"}
	for n, word := range strings.Fields(script) {
		if word[0] == '/' {
			book.EndPart()
			origin = &judge.Origin{File: "book", Sheet: word[1:]}
			continue
		}
		r := &plan.Record{Index: n + 1, Start: text.Position{Line: n + 1, Column: 1}}
		number, isNamed := strings.CutPrefix(word[1:], "!")
		if r.Puzzle.Grid, r.IsSolution = boards[word[0]], isNamed; number != "" {
			r.Label = fmt.Sprint(map[bool]string{false: "Puzzle ", true: "Answer "}[isNamed], number)
		}
		if word[0] == '?' {
			r.Err = text.Malformed(r.Start, "damaged")
		}
		book.Add(origin, r)
	}
	book.EndPart()
	return strings.Join(words, " "), problems
}

func TestSolutionsFindTheirPuzzles(t *testing.T) {
	for _, c := range []struct{ name, script, want string }{
		{"by order", "a b c A! B! C!", "a b c A>a B>b C>c"},
		{"by order, though wrong", "a b c B! A! C!", "a b c B>a A>b C>c"},
		{"by label", "a1 b2 c3 C!3 A!1 B!2", "a b c C>c A>a B>b"},
		{"by label, though wrong", "a1 b2 c3 A!2 B!1 C!3", "a b c A>b B>a C>c"},
		{"only some are printed", "a1 b2 c3 C!3", "a b c C>c"},
		{"each after its puzzle", "a A b B c C", "a A>a b B>b c C>c"},
		{"the last comes first", "/Puzzles a b /Solutions B A", "a b B>a A>b"},
		{"the last one's comes first and unasked", "a b c C! E! D!", "a b c C>c E>a D>b"},
		{"numbered anew", "a1 b2 A!7 E!8", "a b A>a E>b"},
		{"chapters", "a b A! B! c d C! E!", "a b A>a B>b c d C>c E>d"},
		{"solutions first", "A! E! C! a b c", "A E C a+A b+E c+C"},
		{"solutions first, by label", "B!2 A!1 a1 b2", "B A a+A b+B"},
		{"on a sheet of solutions", "/Puzzles a b /Solutions D E", "a b D>a E>b"},
		{"on a sheet that comes first", "/Answers A E /Puzzles a b", "A E a+A b+E"},
		{"a sheet for each sheet", "/Easy a b /Hard c d /Sheet3 A B /Sheet4 C D", "a b c d A>a B>b C>c D>d"},
		{"unnamed grids that mostly fit", "a b c A E C", "a b c A>a E>b C>c"},
		{"even if the first does not", "a b c E B C", "a b c E>a B>b C>c"},
		{"unnamed grids that do not fit", "a b c D E D", "a b c D E D"},
		{"unnamed grids that seldom fit", "a b c d E E C E", "a b c d E E C>c E"},
		{"unnamed grids out of order", "a b c B A C", "a b c B>a A>b C>c"},
		{"unnamed grids that come first", "A B a c", "A B a+A c"},
		{"on an unnamed sheet that comes first", "/One A E /Two a b", "A E a+A b+E"},
		{"full grids alone", "A B C", "A B C"},
		{"a damaged pair keeps its place", "a ? c d A! ?! E! D!", "a ? c d A>a ? E>c D>d"},
		{"a damaged puzzle keeps its place", "a ? c A! B! C!", "a ? c A>a B C>c"},
		{"a damaged solution that comes first is no answer", "A! ?! a b", "A ? a+A b"},
		{"a damaged solution keeps its place", "a b c A! ?! E!", "a b c A>a ? E>c"},
	} {
		if got, problems := paired(c.script); got != c.want || problems != nil {
			t.Errorf("%s:\ngot  %s %v\nwant %s", c.name, got, problems, c.want)
		}
	}
}

func TestASolutionWhoseNumberNoPuzzleHas(t *testing.T) {
	got, problems := paired("a1 c3 A!1 B!2 C!3")
	if got != "a c A>a B C>c" || len(problems) != 1 || !strings.Contains(problems[0].Error(), `"Answer 2"`) {
		t.Errorf("got %s %v", got, problems)
	}
}

func TestPastTheBoundTheBookAsksForAnswers(t *testing.T) {
	for _, order := range [][2]string{{"a ", "A! "}, {"a ", "A "}, {"A! ", "a "}} {
		script := func(n int) string { return strings.Repeat(order[0], n) + strings.Repeat(order[1], n) }
		got, problems := paired(script(solutions.MaxWaiting))
		if pairs := strings.Count(got, "A>a") + strings.Count(got, "a+A"); pairs != solutions.MaxWaiting || problems != nil {
			t.Errorf("%q at the bound: %d pairs and %v", order, pairs, problems)
		}
		_, problems = paired(script(solutions.MaxWaiting + 2))
		if len(problems) != 1 || !errors.Is(problems[0], text.ErrLimit) || !strings.Contains(problems[0].Error(), "--answers") {
			t.Errorf("%q past the bound: got %v", order, problems)
		}
	}
}

func TestManyPuzzlesWithNoSolutionsAreNoProblem(t *testing.T) {
	if _, problems := paired(strings.Repeat("a ", solutions.MaxWaiting+2)); problems != nil {
		t.Errorf("got %v", problems)
	}
}
