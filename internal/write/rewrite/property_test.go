package rewrite_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/internal/write/rewrite"
	"example.com/sudoku/internal/write/rewrite/parquet"
)

// A setRow is a row of a data set. Its id and its note are in no other.
type setRow struct{ id, puzzle, answer, note string }

// randomSet returns rows, of which some repeat a puzzle, have a wrong answer or are in
// the reference, and those that are left without them.
func randomSet(rng *rand.Rand, count int) (all, kept []setRow, reference string) {
	var puzzles []setRow
	for range 1 + count/2 {
		solved := testkit.Solved(rng, testkit.Classic())
		puzzles = append(puzzles, setRow{puzzle: solved.Keep(rng, 30).String(), answer: solved.String()})
	}
	reference, taken := puzzles[0].puzzle, map[string]bool{puzzles[0].puzzle: true}
	for n := range count {
		row := pick(rng, puzzles)
		row.id, row.note = fmt.Sprint(70000+n), fmt.Sprintf("note%dx", n)
		if rng.IntN(4) == 0 {
			row.answer = row.answer[:79] + row.answer[80:] + row.answer[79:80]
		} else if !taken[row.puzzle] {
			kept, taken[row.puzzle] = append(kept, row), true
		}
		all = append(all, row)
	}
	return all, kept, reference
}

func textOf(header string, record func(setRow) string) func([]setRow) string {
	return func(rows []setRow) string {
		text := header
		for _, row := range rows {
			text += record(row)
		}
		return text
	}
}

var setWriters = map[string]func([]setRow) string{
	"lines": textOf("", func(r setRow) string { return fmt.Sprintf("%s %s %s # %s\n", r.id, r.puzzle, r.answer, r.note) }),
	"pairs": textOf("", func(r setRow) string { return r.puzzle + "\n" + r.answer + "\n" }),
	"csv":   textOf("id,puzzle,solution,note\n", func(r setRow) string { return r.id + "," + r.puzzle + "," + r.answer + "," + r.note + "\n" }),
	"jsonl": textOf("", func(r setRow) string {
		return fmt.Sprintf(`{"id":%q,"puzzle":%q,"solution":%q,"note":%q}`+"\n", r.id, r.puzzle, r.answer, r.note)
	}),
	"grids": textOf("", func(r setRow) string {
		return "Puzzle " + r.id + "\n" + rowsOf(r.puzzle) + "Solution\n" + rowsOf(r.answer)
	}),
	"parquet": func(rows []setRow) string {
		var file strings.Builder
		table := parquet.NewTable(&file, "id", "puzzle", "solution", "note")
		for _, r := range rows {
			_ = table.Add([]byte(r.id), []byte(r.puzzle), []byte(r.answer), []byte(r.note))
		}
		_ = table.Close()
		return file.String()
	},
}

// passes reports whether a check of a text finds so many boards, and nothing else.
func passes(t *testing.T, text string, opts pipeline.Options, boards int) bool {
	s, err := pipeline.Check(t.Context(), inputsOf(text), opts, silent())
	return err == nil && s.Problems == 0 && s.Boards == boards && s.Verdicts[judge.OK] == boards
}

// The output is compared with a file that never had the other rows, so no byte of them is left.
func TestFilterWritesTheFirstOfEachBoardThatPasses(t *testing.T) {
	for name, write := range setWriters {
		for seed := range uint64(*seeds / 10) {
			rng := testkit.Rand(seed)
			all, kept, reference := randomSet(rng, pick(rng, []int{20, 90, 700}))
			opts := pipeline.Options{Duplicates: true, Against: inputsOf(reference), Jobs: 1 + rng.IntN(3), Quiet: rng.IntN(2) == 0}
			if name != "pairs" { // whose solutions are boards too, and at times equivalent
				opts.Match = pick(rng, pipeline.Matches()[:2])
			}
			input := write(all)
			if rng.IntN(2) == 0 {
				input = zipped(t, input)
			}
			got, err := filter(t, inputsOf(input), opts, rewrite.FilterOptions{})
			if err != nil || got != write(kept) {
				t.Fatalf("%s, seed %d: %v %s", name, seed, err, firstDifference(strings.Split(got, "\n"), strings.Split(write(kept), "\n")))
			}
			boards := len(kept)
			if opts.Against = inputsOf(reference); name == "pairs" {
				boards *= 2
			}
			if !passes(t, got, opts, boards) {
				t.Errorf("%s, seed %d: the output does not pass", name, seed)
			}
		}
	}
}

func TestABoardThatGoesWithItsRowIsRepeatedByNone(t *testing.T) {
	const header, other = "a,b\n", ".3" + "..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	good := classic + "," + other + "\n"
	input := header + strings.Repeat(classic+","+conflict+"\n"+conflict+","+other+"\n", 600) + good + good
	for _, match := range pipeline.Matches()[:2] {
		if got, err := filter(t, inputsOf(input), pipeline.Options{Match: match}, rewrite.FilterOptions{}); got != header+good || err != nil {
			t.Errorf("%s: got %.300q, %v", match, got, err)
		}
	}
}

func gridsOf(boards []testkit.Board) (text string) {
	for i, b := range boards {
		if i > 0 {
			text += "\n"
		}
		for row := range slices.Chunk([]byte(b.String()), b.Size()) {
			text += string(row) + "\n"
		}
	}
	return text
}

// randomMember returns some puzzles in a random layout, and their solutions as lines.
func randomMember(rng *rand.Rand) (text, solutions string) {
	shape := pick(rng, []testkit.Shape{{BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, testkit.Classic(), testkit.Classic()})
	var puzzles []testkit.Board
	var rows []setRow
	for n := range 1 + rng.IntN(8) {
		solved := testkit.Solved(rng, shape)
		puzzles = append(puzzles, solved.Keep(rng, len(solved.Digits)/2))
		rows, solutions = append(rows, setRow{fmt.Sprint(n), puzzles[n].String(), solved.String(), "x"}), solutions+solved.String()+"\n"
	}
	return pick(rng, []string{
		gridsOf(puzzles), setWriters["csv"](rows), setWriters["jsonl"](rows), textOf("", func(r setRow) string { return r.puzzle + "\n" })(rows),
		textOf("", func(r setRow) string { return r.puzzle + "," + r.answer + "\n" })(rows),
	}), solutions
}

func TestJoinedMembersPassOrAreRefused(t *testing.T) {
	written, refused := 0, 0
	for seed := range uint64(2 * *seeds) {
		rng := testkit.Rand(seed)
		first, _ := randomMember(rng)
		second, solutions := randomMember(rng)
		input := zipped(t, []string{first, second, solutions}[:2+rng.IntN(2)]...)
		boards := len(recordsOf(t, input, pipeline.Options{}))
		if !passes(t, input, pipeline.Options{}, boards) {
			continue
		}
		out, err := filter(t, inputsOf(input), pipeline.Options{}, rewrite.FilterOptions{})
		if seed%2 == 0 {
			out, err = convert(t, input, pipeline.Options{}, rewrite.ConvertOptions{Form: pick(rng, rewrite.Forms())})
		}
		if errors.Is(err, rewrite.ErrRefused) {
			refused++
		} else if written++; err != nil || !passes(t, out, pipeline.Options{}, boards) {
			t.Errorf("seed %d: %v, and the output does not pass:\n%s", seed, err, out)
		}
	}
	if refused == 0 || written < 2*refused {
		t.Errorf("%d were written and %d refused", written, refused)
	}
}

func TestTextsThatWouldChangeEachOthersBoardsAreRefused(t *testing.T) {
	fromZero := strings.Map(func(char rune) rune { return max('.', char-1) }, classic) + "\n"
	if _, err := filter(t, inputsOf(strings.Repeat(classic+"\n", 80), fromZero), pipeline.Options{}, rewrite.FilterOptions{}); !errors.Is(err, rewrite.ErrRefused) {
		t.Errorf("got %v", err)
	}
}

func TestGridsOfSeveralSizesAreJoined(t *testing.T) {
	rng := testkit.Rand(1)
	var members []string
	for _, shape := range []testkit.Shape{testkit.Classic(), {BoxRows: 2, BoxCols: 3}, {BoxRows: 2, BoxCols: 2}, testkit.Classic()} {
		givens := shape.Size() * shape.Size() / 2
		members = append(members, gridsOf([]testkit.Board{testkit.Puzzle(rng, shape, givens), testkit.Puzzle(rng, shape, givens)}))
	}
	if got, err := filter(t, inputsOf(zipped(t, members...)), pipeline.Options{}, rewrite.FilterOptions{}); got != strings.Join(members, "\n") || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSolutionsOfOnlyTheLaterMemberAreNotMispaired(t *testing.T) {
	rng := testkit.Rand(1)
	var members [3]string
	for range 5 {
		solved := testkit.Solved(rng, testkit.Classic())
		members[0] += testkit.Puzzle(rng, testkit.Classic(), 30).String() + "\n"
		members[1] += solved.Keep(rng, 30).String() + "\n"
		members[2] += solved.String() + "\n"
	}
	input := zipped(t, members[:]...)
	_, filtering := filter(t, inputsOf(input), pipeline.Options{}, rewrite.FilterOptions{})
	_, converting := convert(t, input, pipeline.Options{}, rewrite.ConvertOptions{})
	for _, err := range []error{filtering, converting} {
		if !errors.Is(err, rewrite.ErrRefused) || !strings.HasPrefix(err.Error(), "body/part2") {
			t.Errorf("got %v", err)
		}
	}
	// A solution that is wrong in the input is a board like any other.
	faulty := members[2][:4*82] + solution + "\n"
	if got, err := convert(t, zipped(t, members[1], faulty), pipeline.Options{}, rewrite.ConvertOptions{}); got != members[1]+faulty || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
