package rewrite_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/internal/write/rewrite"
)

const (
	classic  = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

var (
	plainIDs = []string{"", "7", "007", "1234", "123456789", "a1", "p_17", "Grid 01", "00015097c6c3", "数独 1"}
	csvIDs   = []string{"a,b", `say "hi"`, "two\nlines", "cr\r\nlf", "#", "#12", "# note", "//x", "=1+1", "+1", "-1", "@x", "a;b", "a\tb", "'", "solution", "Puzzle 3", "total"}
	oddIDs   = []string{" padded ", "\x1b[2J", "=1\n+1", "1234341221434321", "1.3..4..2..1....", classic, solution}
)

func pick[T any](rng *rand.Rand, choices []T) T { return choices[rng.IntN(len(choices))] }

// A sample is a file of JSON Lines and the options to read it with.
type sample struct {
	text  string
	mixed bool
	opts  pipeline.Options
}

func randomSample(rng *rand.Rand, ids []string, withRules, withFaults bool) (s sample) {
	shape, count, mixed := pick(rng, testkit.Shapes()), 1+rng.IntN(20), rng.IntN(4) == 0
	if rng.IntN(2) == 0 {
		shape = testkit.Classic()
	}
	symbols := "123456789ABCDEFGHIJKLMNOP"
	if usual, _ := sudoku.DefaultShape(shape.Size()); usual != sudoku.Shape(shape) {
		s.opts.Shape, mixed = sudoku.Shape(shape), false
	}
	if !mixed && rng.IntN(3) == 0 {
		symbols = pick(rng, []string{"0123456789ABCDEFGHIJKLMNO", "abcdefghijklmnopqrstuvwxy", "WORDKUSAMBCEFGHIJLNPQTVYZ"})
		s.opts.Symbols = symbols[:shape.Size()]
	}
	spell := func(b testkit.Board) string {
		var cells []string
		for _, digit := range b.Digits {
			cells = append(cells, ("." + symbols)[digit:digit+1])
		}
		return strings.Join(cells, " ")
	}
	if s.mixed = mixed; shape.Size() > 9 {
		count = 1 + count/8
	}
	answers := rng.IntN(3) // never, at times, always
	for range count {
		if mixed {
			shape = pick(rng, []testkit.Shape{{BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, testkit.Classic(), {BoxRows: 4, BoxCols: 4}})
		}
		answer, all := testkit.Solved(rng, shape), shape.Size()*shape.Size()
		puzzle := answer.Keep(rng, all/3+rng.IntN(all/3))
		if withFaults && rng.IntN(4) == 0 {
			puzzle = pick(rng, []testkit.Board{puzzle.WithConflict(rng), answer, testkit.Empty(shape), answer.Keep(rng, 1)})
		} else if withFaults && rng.IntN(4) == 0 {
			answer = pick(rng, []testkit.Board{answer.WithConflict(rng), answer.Keep(rng, all-1)})
		}
		row := map[string]string{"id": pick(rng, ids), "puzzle": spell(puzzle)}
		if answers > rng.IntN(2) {
			row["solution"] = spell(answer)
		}
		if withRules && shape.Size() == 9 {
			row["variant"] = pick(rng, []string{"classic", "diagonal", "windoku", "diagonal,windoku", "jigsaw:" + solution, "diagonal,jigsaw:" + solution})
		}
		line, _ := json.Marshal(row)
		s.text += string(line) + "\n"
	}
	return s
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, form := range rewrite.Forms() {
		t.Run(string(form), func(t *testing.T) {
			t.Parallel()
			isTable, written := form != rewrite.Line && form != rewrite.Grid, 0
			for seed := range uint64(*seeds) {
				rng := testkit.Rand(seed)
				ids, odd := plainIDs, seed%3 == 0
				if isTable || odd {
					ids = slices.Concat(ids, csvIDs)
				}
				if odd {
					ids = slices.Concat(ids, oddIDs)
				}
				ids = []string{pick(rng, ids), pick(rng, ids), pick(rng, plainIDs)}[:1+rng.IntN(3)]
				s, blank := randomSample(rng, ids, (isTable || odd) && seed%4 == 0, seed%6 == 0), "."
				if odd {
					blank = pick(rng, rewrite.Blanks())
				}
				want := recordsOf(t, s.text, s.opts)
				if slices.ContainsFunc(want, func(r string) bool { return strings.HasPrefix(r, "malformed") }) {
					continue
				}
				out, err := convert(t, s.text, s.opts, rewrite.ConvertOptions{Form: form, Blank: blank, Shape: s.opts.Shape})
				if (odd || s.mixed && form == rewrite.Line) && errors.Is(err, rewrite.ErrRefused) {
					continue
				}
				s.opts.Symbols = ""
				if got := recordsOf(t, out, s.opts); err != nil || !slices.Equal(got, want) {
					t.Errorf("seed %d, ids %.20q, blank %s: %v %s", seed, ids, blank, err, firstDifference(got, want))
				}
				written++
			}
			if written < *seeds/2 {
				t.Errorf("only %d samples were written", written)
			}
		})
	}
}

var seeds = flag.Int("seeds", 60, "how many random files each form is tried on")

func firstDifference(got, want []string) string {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("record %d\n got %q\nwant %q", i+1, got[i], want[i])
		}
	}
	return fmt.Sprintf("%d records, want %d", len(got), len(want))
}

// Such ids may be read back in runs, of which only the first record is compared.
func TestOrdinaryIDsReadBack(t *testing.T) {
	rng := testkit.Rand(1)
	word := func(n int) string {
		chars, id := pick(rng, []string{"0123456789abcdef", "0123456789", "12340", "123456789abc"}), make([]byte, n)
		for i := range id {
			id[i] = chars[rng.IntN(len(chars))]
		}
		return string(id)
	}
	for range *seeds {
		var input string
		length, answer := pick(rng, []int{1, 4, 9, 13, 32, 36}), pick(rng, []string{"", solution})
		for range 1 + rng.IntN(12) {
			id := word(length)
			if length >= 32 {
				id = "a7bc" + word(28)
			}
			if length == 36 {
				id = strings.Join([]string{id[:8], id[8:12], id[12:16], id[16:20], id[20:]}, "-")
			}
			input += fmt.Sprintf(`{"id":%q,"puzzle":%q,"solution":%q}`+"\n", id, classic, answer)
		}
		for _, form := range rewrite.Forms() {
			out, err := convert(t, input, pipeline.Options{}, rewrite.ConvertOptions{Form: form})
			if got, want := recordsOf(t, out, pipeline.Options{}), recordsOf(t, input, pipeline.Options{}); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s: %v %s", form, err, firstDifference(got, want))
			}
		}
	}
}

func TestARecordThatWouldChangeIsRefusedWithItsPlace(t *testing.T) {
	const first, small = `{"id":"a","puzzle":"` + classic + `"}` + "\n", `{"puzzle":"1......2........"}` + "\n"
	for _, c := range []struct {
		form        rewrite.Form
		input, want string
	}{
		{rewrite.Grid, first + `{"id":"=1","puzzle":"` + classic + `"}`, "body:2:1: the id would not"},
		{rewrite.Line, first + `{"id":"# note","puzzle":"` + classic + `"}`, "body:2:1: the record would not"},
		{rewrite.Line, small + strings.Replace(first, `"a"`, `""`, 1), "body:1:1: the record would not"},
	} {
		if _, err := convert(t, c.input, pipeline.Options{}, rewrite.ConvertOptions{Form: c.form}); !errors.Is(err, rewrite.ErrRefused) || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s of %s: got %v", c.form, c.input, err)
		}
	}
}

func TestNoCSVFieldIsAFormula(t *testing.T) {
	var input string
	for _, id := range []string{"=1+1", "+1", "-1", "@SUM(A1)", "x;=1+1"} {
		input += fmt.Sprintf(`{"id":%q,"puzzle":%q}`+"\n", id, "."+classic[1:])
	}
	out, err := convert(t, input, pipeline.Options{}, rewrite.ConvertOptions{Form: rewrite.CSV, Blank: "-"})
	rows, _ := csv.NewReader(strings.NewReader(out)).ReadAll()
	if err != nil || len(rows) != 6 {
		t.Fatal(err, out)
	}
	for _, field := range slices.Concat(rows...) {
		if strings.IndexAny(field, "=+-@\t\r") == 0 {
			t.Errorf("%q is a formula", field)
		}
	}
}

func TestRulesGetAColumnWhileThereIsTime(t *testing.T) {
	plain, diagonal := `{"puzzle":"`+classic+`"}`+"\n", `{"puzzle":"`+classic+`","variant":"diagonal"}`+"\n"
	input := strings.Repeat(plain, 900) + diagonal + strings.Repeat(plain, 900)
	out, err := convert(t, input, pipeline.Options{}, rewrite.ConvertOptions{Form: rewrite.CSV})
	rows, ragged := csv.NewReader(strings.NewReader(out)).ReadAll()
	if err != nil || ragged != nil || len(rows) != 1802 || rows[901][3] != "diagonal" {
		t.Errorf("%v, %v, %d rows", err, ragged, len(rows))
	}
	if _, err := convert(t, strings.Repeat(plain, 1100)+diagonal, pipeline.Options{}, rewrite.ConvertOptions{Form: rewrite.CSV}); !errors.Is(err, rewrite.ErrRefused) {
		t.Errorf("late rules gave %v", err)
	}
}

func TestCanonicalFormsKeepTheirAnswers(t *testing.T) {
	rng := testkit.Rand(1)
	for _, shape := range []testkit.Shape{{BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, {BoxRows: 2, BoxCols: 4}, testkit.Classic()} {
		var input, want strings.Builder
		for i := range 200 {
			answer := testkit.Solved(rng, shape)
			puzzle := answer.Keep(rng, len(answer.Digits)/2)
			fmt.Fprintln(&input, i, puzzle, answer)
			grid, _ := sudoku.NewGrid(sudoku.Shape(shape), puzzle.Digits)
			solved, _ := sudoku.NewGrid(sudoku.Shape(shape), answer.Digits)
			form, symmetry, _ := grid.Canonical()
			solved, _ = solved.Apply(symmetry)
			fmt.Fprintln(&want, i, form, solved)
		}
		if got, err := convert(t, input.String(), pipeline.Options{Jobs: 3}, rewrite.ConvertOptions{Canonical: true}); err != nil || got != want.String() {
			t.Errorf("%v: %v %s", shape, err, firstDifference(strings.Split(got, "\n"), strings.Split(want.String(), "\n")))
		}
	}
}

func TestBoxesThatOnlyTheInputNamesAreRefused(t *testing.T) {
	input := `{"box":"3x2","puzzle":"123456` + strings.Repeat(".", 30) + `"}`
	if _, err := convert(t, input, pipeline.Options{}, rewrite.ConvertOptions{}); !errors.Is(err, rewrite.ErrRefused) {
		t.Errorf("got %v", err)
	}
}
