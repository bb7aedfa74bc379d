package pipeline

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/solutions"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/testkit"
)

// optionsOf reads options from the bits of a number.
func optionsOf(bits uint16) Options {
	take := func(count int) int {
		taken := int(bits) & (1<<count - 1)
		bits >>= count
		return taken
	}
	var opts Options
	opts.Quiet, opts.Verbose, opts.All, opts.Duplicates, opts.Strict = take(2) == 3, take(1) == 1, take(1) == 1, take(1) == 1, take(1) == 1
	if take(2) == 3 {
		opts.AnswerField = plan.NoAnswers
	}
	opts.Require = judge.Requirements()[take(2)]
	opts.Budget = []int64{100_000, 100_000, 5, 20}[take(2)]
	opts.MaxFindings = max(0, take(3)-4)
	return opts
}

// A comparison is a text, its answers unless they are empty, and how to read them.
type comparison struct {
	name               string
	text, answers      []byte
	chunkSize, options uint16
}

func randomComparison(rng *rand.Rand, w regularWriter) comparison {
	rows, slipEvery := regularRows(rng, w.kinds, w.rows, 5), []int{6, 15, 40}[rng.IntN(3)]
	c := comparison{name: w.name, text: w.write(rng, rows, slipEvery), chunkSize: uint16(300 + rng.IntN(6000)), options: uint16(rng.Uint32())}
	if rng.IntN(3) == 0 {
		c.options = 0 // only then may a run be mixed
	} else if rng.IntN(3) == 0 {
		c.answers = regularAnswers[rng.IntN(len(regularAnswers))].write(rng, rows, 40)
	}
	return c
}

func (c comparison) check(t *testing.T, folder string) {
	t.Helper()
	opts, name := optionsOf(c.options), "text"+filepath.Ext(c.name)
	output := func(inputs []Input) []string {
		if len(c.answers) > 0 {
			opts.Answers = &bytesOf(c.answers)[0]
		}
		told, _ := checked(t, inputs, opts)
		return strings.Split(told.String(), "\n")
	}
	opts.noRuns = true
	careful := output(namedBytes(name, c.text))
	opts.noRuns, opts.chunkSize = false, 1+int(c.chunkSize)
	file := fileOf(t, folder, name, c.text)
	for jobs, inputs := range [][]Input{namedBytes(name, c.text), file, file, file, file, namedBytes(name, c.text)} {
		if opts.Jobs = jobs; jobs > 3 { // runs are then soon given up for sections
			opts.sectionRecords = 1 + int(c.chunkSize)%(2*jobs) + 3*(jobs-3)
		}
		for i, line := range output(inputs) {
			if line != careful[i] {
				t.Fatalf("%s: with %d jobs, line %d of the output is\n%s\nand the careful reader's is\n%s\noptions: %+v", c.name, jobs, i+1, line, careful[i], opts)
			}
		}
	}
}

func FuzzFastPath(f *testing.F) {
	rng, writers := testkit.Rand(1), regularWriters()
	for _, name := range slices.Sorted(maps.Keys(writers)) {
		for range 2 * *rounds {
			c := randomComparison(rng, writers[name])
			f.Add(name+filepath.Ext(c.name), c.text, c.answers, c.chunkSize, c.options)
		}
	}
	f.Fuzz(func(t *testing.T, name string, text, answers []byte, chunkSize, options uint16) {
		t.Parallel()
		comparison{name, text, answers, chunkSize, options}.check(t, t.TempDir())
	})
}

// A runCounter counts the records that were judged in runs.
type runCounter struct {
	log
	inRuns int
}

func (*runCounter) Begin(*source.Part) error        { return nil }
func (*runCounter) Pause() error                    { return nil }
func (*runCounter) End(context.Context, bool) error { return nil }

func (c *runCounter) Judged(s judge.Stretch) error {
	if s.Count > 1 {
		c.inRuns += s.Count
	}
	return nil
}

// Without this, FuzzFastPath might compare the careful reader with itself.
func TestRegularFilesTakeTheFastPath(t *testing.T) {
	for name, w := range regularWriters() {
		if strings.Contains(name, "yaml") {
			continue // its parser reads it
		}
		rng := testkit.Rand(1)
		rows := regularRows(rng, w.kinds, w.rows+400, 0)
		text, answers := w.write(rng, rows, 0), regularAnswers[0].write(rng, rows, 0)
		if w.onlyCounted { // no sink is told of such runs
			allocations := func(opts Options) float64 { return testing.AllocsPerRun(1, func() { checked(t, bytesOf(text), opts) }) }
			if fast, careful := allocations(Options{}), allocations(Options{noRuns: true}); fast > careful*3/4 {
				t.Errorf("%s: %v allocations, and %v without runs", name, fast, careful)
			}
			continue
		}
		for flag, opts := range map[string]Options{
			"careful": {noRuns: true}, "plain": {}, "all": {All: true}, "duplicates": {Duplicates: true}, "strict": {Reading: Reading{Options: plan.Options{Strict: true}}},
			"unique": {Checks: judge.Checks{Require: judge.Unique}}, "answers": {Answers: &bytesOf(answers)[0]},
		} {
			// Solutions that are not read cannot vary in a run, bare answers have no rules, and stray lines are findings.
			hasOwn := slices.Contains([]string{"colons", "listed objects", "titled pairs", "keyed lines", "labelled pairs", "lettered pairs", "pasted dicts"}, name) ||
				strings.Contains(regularTexts[name].row, "Key")
			if flag == "answers" && (hasOwn || name == "diagonals") || flag == "strict" && (name == "worded titles" || name == "named lines" || name == "keyed lines") {
				continue
			}
			var counter runCounter
			summary, err := Check(t.Context(), namedBytes(w.name, text), opts, &counter)
			if err != nil || summary.Boards < len(rows) || opts.noRuns && counter.inRuns > 0 || !opts.noRuns && counter.inRuns < 20 {
				t.Errorf("%s, %s: %d of %d boards in runs, error %v", name, flag, counter.inRuns, summary.Boards, err)
			}
		}
	}
}

func TestRunsGoOnAcrossTheCutsOfAFile(t *testing.T) {
	for _, name := range []string{"4x4 pairs", "remarks", "named grids", "nulls"} {
		w, rng := regularWriters()[name], testkit.Rand(1)
		file := fileOf(t, t.TempDir(), "text", w.write(rng, regularRows(rng, w.kinds, 3000, 0), 0))
		alone := func(chunkSize int) int {
			var counter runCounter
			summary, err := Check(t.Context(), file, Options{chunkSize: chunkSize}, &counter)
			if err != nil || summary.Boards != 3000 {
				t.Fatalf("%s: %d boards, error %v", name, summary.Boards, err)
			}
			return summary.Boards - counter.inRuns
		}
		if cut, whole := alone(4000), alone(4<<20); cut > whole+4 {
			t.Errorf("%s: %d records are in no run, and %d if the file is read whole", name, cut, whole)
		}
	}
}

// Puzzles wait one by one until no more are remembered, which happens within a run.
func TestAnswersAreCountedPastThePuzzlesThatWait(t *testing.T) {
	row := regularRows(testkit.Rand(1), nil, 1, 0)[0]
	const repeats = solutions.MaxWaiting/3 + 2000
	text := "puzzle,solution\n" + strings.Repeat(string(row.written("P,S\nP,\nP,\nP,\n")), repeats)
	if _, summary := checked(t, textOf(text), Options{}); summary.Boards != 4*repeats || summary.Answers != repeats {
		t.Errorf("%d boards and %d answers, want %d and %d", summary.Boards, summary.Answers, 4*repeats, repeats)
	}
}

func TestRowsThatAreNamedAsSolutionsAreChecked(t *testing.T) {
	rows := slices.DeleteFunc(regularRows(testkit.Rand(1), nil, 800, 0), func(r regularRow) bool { return r.puzzle == r.solution })
	rows[500].solution = rows[501].solution
	book := table{names: []string{"name", "board"}}
	text := "name,board\n"
	for i, row := range rows {
		book.rows = append(book.rows, []string{fmt.Sprint("Puzzle ", i), row.puzzle}, []string{fmt.Sprint("Solution ", i), row.solution})
		text += fmt.Sprintf("Puzzle %d,%s\nSolution %[1]d,%[3]s\n", i, row.puzzle, row.solution)
	}
	for _, file := range []string{text, book.parquet()} {
		if _, summary := checked(t, textOf(file), Options{}); summary.Verdicts[judge.WrongAnswer] != 1 {
			t.Errorf("%.12q: %+v", file, summary.Verdicts)
		}
	}
}

func TestRowsWithoutAnswersHideNoLaterOne(t *testing.T) {
	const (
		puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
		wrong  = "354678912672195348198342567859761423426853791713924856961537284287419635345286179"
	)
	for _, header := range []string{"puzzle,solution\n", "quizzes,solutions\n", "question,answer\n", "puzzle,result\n", ""} {
		for _, lost := range []string{"", "NaN", "n/a", "#DIV/0!", "0", "-1", "no solution was found in time"} {
			for _, careful := range []bool{true, false} {
				text := header + strings.Repeat(puzzle+","+lost+"\n", 50) + strings.Repeat(puzzle+","+wrong+"\n", 3)
				if _, summary := checked(t, textOf(text), Options{noRuns: careful}); summary.Boards != 53 || summary.Verdicts[judge.WrongAnswer] != 3 {
					t.Errorf("header %q, answers lost as %q, careful %v: %+v", header, lost, careful, summary.Verdicts)
				}
			}
		}
	}
}

// Each odd row has the layout of those around it, and yet is read in another way.
func TestRowsThatOnlyLookRegular(t *testing.T) {
	const rest = `"116......", "...4..2..", "9.8.2..76", "....16...", "...8.4..7", "7.......4", "4..2.79.."`
	const otherSolution = "914387265367512489582469317649173852178256943253948176496731528735824691821695734"
	tagged := regularTexts["any values"]
	for name, c := range map[string]struct {
		regularFile
		odd string
	}{
		"most of a board in a list":    {tagged, `{"puzzle": "P", "rating": 1, "tags": ["the first three rows were", ` + rest + "]}\n"},
		"a board of letters in a list": {tagged, `{"puzzle": "P", "rating": 1, "tags": ["abcdefghi", "defghiabc", "ghiabcdef", "bcdefghia", "efghiabcd", "hiabcdefg", "cdefghiab", "fghiabcde", "iabcdefgg"]}` + "\n"},
		"a puzzle for a mask":          {regularFile{head: "puzzle,some_mask\n", row: "P," + strings.Repeat("011", 27) + "\n"}, "P," + otherSolution[:70] + "...........\n"},
		"a rounded board in a list":    {tagged, `{"puzzle": "P", "rating": 1, "tags": [1e+80]}` + "\n"},
		"a state with other blanks":    {regularTexts["states"], "P,Z,S\n"},
		"a mask for a state":           {regularTexts["states"], "P," + strings.Repeat("100000000000", 3) + strings.Repeat("0", 45) + ",S\n"},
		"a dot in a list of cells":     {regularFile{row: `{"source": "W", "puzzle": $nested}` + "\n"}, `{"source": "x", "puzzle": [[., 0, 0, 0, 0, 0, 0, 0, 0]` + strings.Repeat(", [0, 0, 0, 0, 0, 0, 0, 0, 0]", 8) + "]}\n"},
		"a long title":                 {regularTexts["named grids"], "W W W W W W\n$rows\n"},
		"a heading for a title":        {regularFile{row: "#\n$rows\n", kinds: sized(2, 2)}, "1234\n$rows\n"},
		"spaces like pencil marks":     {regularTexts["spaced out lines"], "    38  19  17      26  38      68          34      67                      13   \n"},
		"a bare pair among objects":    {regularTexts["some keys"], "Puzzle: P\nSolution: " + otherSolution + "\n"},
		"an id among spaces":           {regularTexts["xml elements"], "<entry><id> # </id><puzzle>P</puzzle><solution>S</solution></entry>\n"},
	} {
		t.Run(name, func(t *testing.T) {
			rng := testkit.Rand(1)
			rows, before, after := regularRows(rng, c.kinds, c.lead+300, 0), c.regularFile, c.regularFile
			before.tail, after.head = "", ""
			text := slices.Concat(before.write(rng, rows, 0), rows[0].written(c.odd), after.write(rng, rows[:50], 0))
			for _, options := range []uint16{0, 1 << 3} { // a summary, and every record
				comparison{name: name, text: text, chunkSize: 60000, options: options}.check(t, t.TempDir())
			}
		})
	}
}

// Whether the last comma is spare or ends a blank is the careful reader's to say.
func TestBoardsThatLackOnlyTheirLastCell(t *testing.T) {
	for _, row := range []string{"%s\n", `{"puzzle": "%s"}` + "\n"} {
		var text []byte
		for i, r := range regularRows(testkit.Rand(1), nil, 300, 0) {
			fields, blank := strings.Split(string(r.written("S")), ""), i%80
			if i == 200 {
				blank = 80
			}
			fields[blank] = ""
			text = fmt.Appendf(text, row, strings.Join(fields, ","))
		}
		comparison{name: row[:1], text: text, chunkSize: 60000}.check(t, t.TempDir())
	}
}

func TestAWrongSolutionThatComesFirstKeepsItsPlace(t *testing.T) {
	rows := regularRows(testkit.Rand(1), nil, 1000, 0)
	rows[699].solution = rows[698].solution
	var archive bytes.Buffer
	members := zip.NewWriter(&archive)
	for n, form := range []string{"S\n", "P\n"} {
		member, _ := members.Create(fmt.Sprint(n, ".txt"))
		_, _ = member.Write(regularFile{row: form}.write(nil, rows, 0))
	}
	_ = members.Close()
	told, _ := checked(t, fileOf(t, t.TempDir(), "book.zip", archive.Bytes()), Options{})
	if len(told.results) != 1 || told.results[0].Answer.Start.Line != 700 {
		t.Errorf("got %s", told)
	}
}

func TestAGridKeepsItsColumnsAfterIDsOfAnyWidth(t *testing.T) {
	rng, w := testkit.Rand(1), regularWriters()["grids in tables"]
	rows := regularRows(rng, nil, 400, 0)
	rows[350].solution = rows[0].solution
	comparison{name: "grids", text: w.write(rng, rows, 0), chunkSize: 60000}.check(t, t.TempDir())
}
