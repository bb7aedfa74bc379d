package pipeline

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/testkit"
)

// A level is the rows of a puzzle and of its key.
type level struct{ puzzle, key []string }

func randomLevels(rng *rand.Rand, count int) (levels []level) {
	rowsOf := func(b testkit.Board) []string {
		return strings.Fields(inRows(strings.ReplaceAll(b.String(), ".", "0")))
	}
	for range count {
		solved := testkit.Solved(rng, testkit.Classic())
		levels = append(levels, level{rowsOf(solved.Keep(rng, 32)), rowsOf(solved)})
	}
	return levels
}

// A layout writes levels. In a record and at the back, $N is a level's number, $P and
// $K are its boards in one word, $p and $k as lines, and $[p] and $[k] as arrays.
type layout struct{ file, head, record, between, tail, back string }

var layouts = map[string]layout{
	"lines":           {record: "$P\n"},
	"lines with keys": {record: "$P $K\n"},
	"titled grids":    {record: "Grid $N\n$p\n"},
	"gapless grids":   {record: "$p\n"},
	"CSV":             {head: "id,puzzle,solution\n", record: "$N,$P,$K\n"},
	"CSV, no header":  {record: "$P,$K\n"},
	"JSON Lines":      {record: `{"puzzle": "$P", "solution": "$K"}` + "\n"},
	"JSON":            {head: `{"levels": [`, record: "\n" + ` {"start": $[p], "end": $[k]}`, between: ",", tail: "\n]}\n"},
	"YAML":            {head: "levels:\n", record: "- id: $N\n  puzzle: '$P'\n  solution: '$K'\n"},
	"TOML":            {record: "[[level]]\npuzzle = \"\"\"\n$p\n\"\"\"\nsolution = \"$K\"\n"},
	"XML":             {head: "<levels>\n", record: `<level puzzle="$P"><solution>$K</solution></level>` + "\n", tail: "</levels>\n"},
	"Python":          {file: "levels.py", head: "import sys\n", record: "puzzle$N = $[p]\nsolution$N = $[k]\n"},
	"Java":            {file: "Levels.java", head: "class Levels {\n", record: "  String puzzle$N = \"$P\";\n", tail: "}\n"},
	"book":            {record: "Puzzle $N\n$p\n\n", tail: "Solutions\n\n", back: "Solution $N\n$k\n\n"},
}

func (l layout) hasKeys() bool { return strings.ContainsAny(l.record+l.back, "Kk") }

func (l layout) write(levels []level) string {
	array := func(rows []string) string {
		written := make([]string, len(rows))
		for i, row := range rows {
			written[i] = "[" + strings.Join(strings.Split(row, ""), ", ") + "]"
		}
		return strings.ReplaceAll("["+strings.Join(written, ",\n  ")+"]", "O", `"O"`)
	}
	var front, back []string
	for n, v := range levels {
		fill := strings.NewReplacer("$N", fmt.Sprint(n+1), "$P", strings.Join(v.puzzle, ""), "$K", strings.Join(v.key, ""),
			"$p", strings.Join(v.puzzle, "\n"), "$k", strings.Join(v.key, "\n"), "$[p]", array(v.puzzle), "$[k]", array(v.key))
		front, back = append(front, fill.Replace(l.record)), append(back, fill.Replace(l.back))
	}
	return l.head + strings.Join(front, l.between) + l.tail + strings.Join(back, "")
}

func (l layout) input(r io.Reader) []Input {
	return []Input{InputOf(source.Stream(l.file, r, source.Options{}))}
}

// A slip changes a level at a row and a column.
type slip func(v *level, row, col int)

var slips = map[string]slip{
	"repeated digit": func(v *level, row, col int) {
		cells := []byte(v.puzzle[row])
		cells[col], cells[(col+1)%9] = v.key[row][col], v.key[row][col]
		v.puzzle[row] = string(cells)
	},
	"dropped cell": func(v *level, row, col int) { v.puzzle[row] = v.puzzle[row][:col] + v.puzzle[row][col+1:] },
	"extra cell":   func(v *level, row, col int) { v.puzzle[row] = v.puzzle[row][:col] + "0" + v.puzzle[row][col:] },
	"letter O":     func(v *level, row, col int) { v.puzzle[row] = v.puzzle[row][:col] + "O" + v.puzzle[row][col+1:] },
	"dropped row":  func(v *level, row, _ int) { v.puzzle = slices.Delete(v.puzzle, row, row+1) },
	"wrong key": func(v *level, _, _ int) { // still a valid grid
		for i := range v.key {
			v.key[i] = strings.Map(func(digit rune) rune { return '1' + (digit-'0')%9 }, v.key[i])
		}
	},
}

// isInDoubt reports whether a grid that lacks a row is made valid by one of a neighbour's.
// With nothing between the grids, no reader can tell which of the two is damaged.
func isInDoubt(levels []level, n int) bool {
	isValid := func(rows ...[]string) bool {
		board := strings.ReplaceAll(strings.Join(slices.Concat(rows...), ""), "0", ".")
		return len(board) == 81 && testkit.Parse(testkit.Classic(), board).Valid()
	}
	return n > 0 && isValid(levels[n-1].puzzle[8:], levels[n].puzzle) || n+1 < len(levels) && isValid(levels[n].puzzle, levels[n+1].puzzle[:1])
}

// passed reports for each level whether its puzzle was ok, and its key too where there is one.
func passed(levels []level, results []judge.Result, hasKeys bool) []bool {
	puzzles, keys := map[string]bool{}, map[string]bool{}
	for _, r := range results {
		if r.Verdict != judge.OK {
			continue
		}
		board := strings.ReplaceAll(r.Puzzle.Grid.String(), ".", "0")
		if puzzles[board] = true; r.HasAnswer {
			keys[r.Answer.Grid.String()] = true
		} else if r.Solves != nil {
			keys[board] = true
		}
	}
	all := make([]bool, len(levels))
	for n, v := range levels {
		all[n] = puzzles[strings.Join(v.puzzle, "")] && (!hasKeys || keys[strings.Join(v.key, "")])
	}
	return all
}

func TestDamageFailsItsOwnRecordAndNoOther(t *testing.T) {
	const count = 5
	for name, l := range layouts {
		t.Run(name, func(t *testing.T) {
			rng := testkit.Rand(1)
			check := func(levels []level, victim int, damage string) {
				if name == "gapless grids" && victim >= 0 && isInDoubt(levels, victim) {
					return
				}
				written := l.write(levels)
				told, summary := checked(t, l.input(strings.NewReader(written)), Options{All: true, Jobs: 1})
				want := slices.Repeat([]bool{true}, count)
				if victim >= 0 {
					want[victim] = false
				}
				fails := summary.Problems > 0 || summary.Verdicts[judge.OK] < summary.Boards
				if got := passed(levels, told.results, l.hasKeys()); fails != (victim >= 0) || !slices.Equal(got, want) {
					t.Errorf("%s in record %d: the run fails: %v; records pass: %v\n%s", damage, victim+1, fails, got, written)
				}
			}
			for range 3 * *rounds {
				check(randomLevels(rng, count), -1, "no damage")
				for _, damage := range slices.Sorted(maps.Keys(slips)) {
					for _, victim := range []int{0, 1 + rng.IntN(count-2), count - 1} {
						if levels := randomLevels(rng, count); damage != "wrong key" || l.hasKeys() {
							slips[damage](&levels[victim], rng.IntN(9), rng.IntN(9))
							check(levels, victim, damage)
						}
					}
				}
			}
		})
	}
}

func TestTwoLostRowsCostTwoUntitledGrids(t *testing.T) {
	rng := testkit.Rand(2)
	for range 10 * *rounds {
		levels, first, second := randomLevels(rng, 100), rng.IntN(20), 80+rng.IntN(20)
		slips["dropped row"](&levels[first], rng.IntN(9), 0)
		slips["dropped row"](&levels[second], rng.IntN(9), 0)
		if isInDoubt(levels, first) || isInDoubt(levels, second) {
			continue
		}
		told, summary := checked(t, textOf(layouts["gapless grids"].write(levels)), Options{All: true, Jobs: 1})
		var lost []int
		for n, ok := range passed(levels, told.results, false) {
			if !ok {
				lost = append(lost, n)
			}
		}
		if !slices.Equal(lost, []int{first, second}) || summary.Boards != 100 || summary.Verdicts[judge.Malformed] != 2 {
			t.Errorf("grids %d and %d lack a row, but %v are lost; verdicts %v", first, second, lost, summary.Verdicts)
		}
	}
}

func TestPausesInAPipeChangeNoSummary(t *testing.T) {
	const pause = 130 * time.Millisecond // long enough for a preview
	var pipes sync.WaitGroup
	rng := testkit.Rand(3)
	for _, name := range slices.Sorted(maps.Keys(layouts)) {
		l, levels := layouts[name], randomLevels(rng, 4)
		slips["dropped row"](&levels[1], rng.IntN(9), 0)
		slips["wrong key"](&levels[2], 0, 0)
		written := l.write(levels)
		path := filepath.Join(t.TempDir(), cmp.Or(l.file, "text"))
		if err := os.WriteFile(path, []byte(written), 0o600); err != nil {
			t.Fatal(err)
		}
		_, want := checked(t, []Input{{Name: path, Files: source.Files(path, source.Options{})}}, Options{Jobs: 1})

		// Half of the pauses are within a line, and half at its end.
		var cuts []int
		for range 3 {
			cuts = append(cuts, rng.IntN(len(written)), 1+strings.LastIndexByte(written[:rng.IntN(len(written))], '\n'))
		}
		slices.Sort(cuts)
		pipe, writer := io.Pipe()
		pipes.Go(func() {
			from := 0
			for _, to := range append(cuts, len(written)) {
				_, _ = io.WriteString(writer, written[from:to])
				time.Sleep(pause)
				from = to
			}
			writer.Close()
		})
		pipes.Go(func() {
			defer pipe.Close()
			got, err := Check(t.Context(), l.input(pipe), Options{Jobs: 1}, new(log))
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, with pauses at %v: %v\ngot  %+v\nwant %+v", name, cuts, err, got, want)
			}
		})
	}
	pipes.Wait()
}
