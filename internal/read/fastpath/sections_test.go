package fastpath

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/read"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/internal/work"
)

// An irregular text has rows that no layout takes. In its row, # is a number, P a puzzle,
// G that as a grid, S its solution, W some words, and L a list of lists.
type irregular struct{ name, head, row, between, tail string }

var irregulars = map[string]irregular{
	"json lines":    {row: `{"id": #, "puzzle": "P", "solution": "S", "moves": L}` + "\n"},
	"json array":    {head: "[", row: `{"id": "é#", "puzzle": "P", "moves": L, "steps": [{"n": #}, {"n": 1}]}`, between: ",", tail: "]"},
	"json pack":     {head: `{"variant": "classic", "levels": [` + "\n", row: "{\n \"puzzle\": \"P\",\n \"moves\": L\n}", between: ",\n", tail: "]}"},
	"keyed json":    {head: "{", row: `"p#": {"puzzle": "P", "solution": "S", "moves": L}`, between: ",\r\n", tail: "}"},
	"prompts":       {row: `{"prompt": "W:\nP\nW.", "answer": "S"}` + "\n"},
	"quoted lines":  {head: "id,puzzle,solution,note\r\n", row: "#,P,S,\"W\nW\"\r\n"},
	"old Mac table": {head: "id;puzzle;note\r", row: "#;P;\"W\rW\"\r"},
	"book":          {row: "## Puzzle #\n\nW.\n\n```\nG```\n\n"},
	"titled pairs":  {row: "W\n\nPuzzle #\nP\nW\nSolution #\nS\n"},
	"xml":           {head: "<book>\n", row: "<game id='#'><puzzle>P</puzzle><!-- W --></game>\n", tail: "</book>"},
	"code":          {name: "levels.py", head: "PUZZLES = [\n", row: "    'P',  # the level W\n", tail: "]\n"},
}

func (f irregular) write(rng *rand.Rand, rows, slipEvery int) []byte {
	const slips = "1.,; \"#/:[{}]<>\\'x\r\n\n"
	words := func() string {
		all := strings.Fields("twisty lovely monster weekly row solver quiet morning")
		rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		return strings.Join(all[:2+rng.IntN(6)], " ")
	}
	first, written := testkit.Solved(rng, testkit.Classic()), make([][]byte, rows)
	for i := range written {
		solution := first.Relabel(rng)
		puzzle := solution.Keep(rng, 30).String()
		var grid, moves []string
		for row := range slices.Chunk([]byte(puzzle), 9) {
			grid = append(grid, string(row)+"\n")
		}
		for range rng.IntN(4) {
			moves = append(moves, fmt.Sprintf("[%d, %d]", rng.IntN(81), rng.IntN(9)))
		}
		row := strings.NewReplacer("## ", "## ", " # ", " # ", "Puzzle", "Puzzle", "Solution", "Solution", "#", fmt.Sprint(i), "P", puzzle,
			"G", strings.Join(grid, ""), "S", solution.String(), "W", words(), "L", "["+strings.Join(moves, ", ")+"]").Replace(f.row)
		// A document ends at its first slip.
		if written[i] = []byte(row); slipEvery > 0 && rng.IntN(slipEvery) == 0 && (f.tail == "" || i > rows*3/4) {
			at := rng.IntN(len(row))
			written[i] = slices.Replace(written[i], at, at+rng.IntN(2), []byte(slips[rng.IntN(len(slips)):][:rng.IntN(2)])...)
		}
	}
	return slices.Concat([]byte(f.head), bytes.Join(written, []byte(f.between)), []byte(f.tail))
}

// readAll gives each item of a text, with whether a section made it.
func readAll(name string, data []byte, workers int, opts Options, take func(_ Item, inSection bool)) error {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	opts.Pool = work.NewPool(ctx, stop, max(1, workers))
	text := OpenText(TextInput{Name: name, Stream: bytes.NewReader(data)}, read.Options{}, opts)
	defer text.Close()
	if workers > 0 {
		text.AllowRuns()
	}
	for {
		wasReady := len(text.sections.ready) > 0
		item, err := text.Next()
		if err != nil {
			return err
		}
		if take(item, wasReady || len(text.sections.ready) > 0 || item.Run != nil && item.Run.hasKinds); item.Run != nil {
			item.Run.Release()
		}
	}
}

// transcript writes down all that a text says. With no workers the careful reader is alone.
func transcript(name string, data []byte, workers int, opts Options) (lines []string, inSections int) {
	skipped := 0
	err := readAll(name, data, workers, opts, func(item Item, inSection bool) {
		items := []Item{item}
		if run := item.Run; run != nil {
			items, skipped = nil, skipped+run.Skipped
			for n := range run.Len() {
				item.Record = run.Record(n)
				items = append(items, item)
			}
		}
		for _, item := range items {
			switch r := item.Record; {
			case r != nil:
				lines = append(lines, fmt.Sprint(r.Index, r.Start, r.Extent, r.ID, r.Label, r.Err, r.Puzzle, r.Answer, r.Rules, r.IsSolution, r.IsNearlyFull()))
				if inSection {
					inSections++
				}
			case item.Skipped != nil:
				skipped += 1 + item.Skipped.Lines
			default:
				lines = append(lines, fmt.Sprint(item.Unread, item.Roles))
			}
		}
	})
	return append(lines, fmt.Sprint(skipped, err)), inSections
}

func TestSectionsAreReadAsTheReaderAloneWould(t *testing.T) {
	for name, f := range irregulars {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng, rows := testkit.Rand(1), 2000
			if f.tail != "" {
				rows *= 3 // a list is held for long before it streams
			}
			for _, slipEvery := range []int{0, 150, 10} {
				data := f.write(rng, rows, slipEvery)
				want, _ := transcript(f.name, data, 0, Options{})
				for workers := 1; workers <= 3; workers += 2 {
					got, inSections := transcript(f.name, data, workers, Options{SectionRecords: 8 + rng.IntN(30), MayMix: workers == 3})
					for i, line := range got {
						if line != want[i] {
							t.Fatalf("with %d workers:\n%s\nand alone:\n%s", workers, line, want[i])
						}
					}
					if slipEvery == 0 && inSections < rows/4 {
						t.Errorf("with %d workers, only %d of %d records were read in sections", workers, inSections, rows)
					}
				}
			}
		})
	}
}

// A fork knows nothing of what stands around its list, so it must not read a list within.
func TestALongListWithinASectionKeepsTheRulesOfItsPack(t *testing.T) {
	rng := testkit.Rand(1)
	group := func(rows int) string {
		return string(irregular{head: `{"games": [`, row: `{"puzzle": "P"}`, between: ",", tail: "]}"}.write(rng, rows, 0))
	}
	short := strings.Repeat(group(1)+",", 1500)
	data := []byte(`{"variant": "diagonal", "groups": [` + strings.Repeat(short+group(1300)+",", 6) + group(1) + "]}")
	want, _ := transcript("", data, 0, Options{})
	for _, records := range []int{1500, 2000} {
		if got, _ := transcript("", data, 2, Options{SectionRecords: records}); !slices.Equal(got, want) {
			t.Errorf("sections of %d records are read in another way", records)
		}
	}
}

func TestARecordThatPassesInASectionAllocatesOnlyItsBoardsAndID(t *testing.T) {
	allocations := func(rows int) float64 {
		data := irregulars["json lines"].write(testkit.Rand(1), rows, 0)
		return testing.AllocsPerRun(1, func() { _ = readAll("", data, 1, Options{MayMix: true}, func(Item, bool) {}) })
	}
	if each := (allocations(12000) - allocations(4000)) / 8000; each > 5 { // three, and the share of its section
		t.Errorf("%.1f allocations for each record", each)
	}
}

func TestRowsWithKeysOfTheirOwnCostLittleMoreWithSections(t *testing.T) {
	data := irregular{row: `{"puzzle": "P", "times": {"user#": 7}}` + "\n"}.write(testkit.Rand(1), 12000, 0)
	allocated := func(workers int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_ = readAll("", data, workers, Options{SectionRecords: 64}, func(Item, bool) {})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if with, without := allocated(2), allocated(0); with > 3*without {
		t.Errorf("%d bytes were allocated, and %d without sections", with, without)
	}
}
