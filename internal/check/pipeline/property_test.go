package pipeline

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/testkit"
)

var rounds = flag.Int("rounds", 1, "multiplies the work of the property tests")

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func randomText(rng *rand.Rand, chars string, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = chars[rng.IntN(len(chars))]
	}
	return string(text)
}

// sideFields are what data sets keep beside their boards.
func sideFields(rng *rand.Rand) map[string]func(row int) string {
	const digits, hex = "0123456789", "0123456789abcdef"
	return map[string]func(int) string{
		"rating": func(int) string { return fmt.Sprint(float64(rng.IntN(120)) / 10) },
		"clues":  func(int) string { return strconv.Itoa(17 + rng.IntN(30)) },
		"seed":   func(int) string { return "1" + randomText(rng, digits, oneOf(rng, 8, 15, 18)) },
		"bits":   func(int) string { return randomText(rng, "01234", 16) },
		"digest": func(int) string { return randomText(rng, hex, oneOf(rng, 32, 40, 64)) },
		"uuid4": func(int) string {
			return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", rng.Uint32(), rng.IntN(1<<16), rng.IntN(1<<12), rng.IntN(1<<12), rng.Int64N(1<<48))
		},
		"created": func(int) string {
			return fmt.Sprintf("2024-%02d-%02dT10:%02d:32.%06dZ", 1+rng.IntN(12), 1+rng.IntN(28), rng.IntN(60), rng.IntN(1e6))
		},
		"source": func(int) string {
			return oneOf(rng, "", "daily", "set4_forum_hardest_1905", "Times, The", `a "hard" one`, "#1", "Café")
		},
		"note": func(int) string { return strings.Repeat("r1c2=5 by a hidden single in box 1. ", rng.IntN(6)) + "done" },
		"times": func(int) string {
			return strings.TrimSpace(strings.Repeat(fmt.Sprint(rng.IntN(900), " "), 1+rng.IntN(20)))
		},
		"solutions": func(int) string { return "1" },
		"url":       func(row int) string { return fmt.Sprintf("https://example.com/p/%d?level=%d", row, rng.IntN(9)) },
	}
}

// randomTable returns a table, and the verdict on each row. If it is faulty, some
// rows have a conflict, a wrong answer, or a board that is cut or lost.
func randomTable(rng *rand.Rand, faulty bool) (t table, verdicts []judge.Verdict) {
	t.names = slices.Clone(oneOf(rng, []string{"puzzle", "solution"}, []string{"quizzes", "solutions"}, []string{"question", "answer"},
		[]string{"start", "finish"}, []string{"board", "key"}, []string{"x", "y"}, []string{"puzzle", "result"}))
	t.names = append(t.names, "id")
	sides := sideFields(rng)
	for _, name := range slices.Sorted(maps.Keys(sides)) {
		if rng.IntN(4) == 0 && !slices.Contains(t.names, name) {
			t.names = append(t.names, name)
		}
	}
	blank, firstID, idFormat := oneOf(rng, ".", "0"), oneOf[int64](rng, 0, 998, 123456789, 1234123412341230), oneOf(rng, "%d", "#%d", "p-%d", "Level %d")
	for i := range oneOf(rng, 3, 4, 9, 16, 17, 36, 81, 300) {
		solution := testkit.Solved(rng, testkit.Classic())
		puzzle := solution.Keep(rng, 25+rng.IntN(20))
		row, verdict := []string{puzzle.String(), solution.String(), fmt.Sprintf(idFormat, firstID+int64(i))}, judge.OK
		// The rows that are whole must outnumber the others, or they would not show the pattern.
		switch fault := rng.IntN(12); {
		case !faulty || int64(i)%3 != firstID%3:
		case fault == 0:
			row[0], verdict = puzzle.WithConflict(rng).String(), judge.Conflict
		case fault == 1:
			row[1], verdict = testkit.Solved(rng, testkit.Classic()).String(), judge.WrongAnswer
		case fault == 2:
			row[0], verdict = row[0][:oneOf(rng, 0, 5, 40, 80)], judge.Malformed
		case fault == 3:
			row[1], verdict = row[1][:oneOf(rng, 8, 40, 80)], judge.Malformed
		case fault == 4:
			row[1] = ""
		}
		row[0] = strings.ReplaceAll(row[0], ".", blank)
		for _, name := range t.names[len(row):] {
			row = append(row, sides[name](i))
		}
		t.rows, verdicts = append(t.rows, row), append(verdicts, verdict)
	}
	return t, verdicts
}

func testEveryWriting(t *testing.T, faulty bool) {
	writers, packers := tableWriters(), containers()
	for n, name := range slices.Sorted(maps.Keys(writers)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for round := range 12 * *rounds {
				rng := testkit.Rand(uint64(round)) // the same tables for every writer
				rows, verdicts := randomTable(rng, faulty)
				var want, got []string
				answers := 0
				for i, row := range rows.rows {
					if want = append(want, fmt.Sprint(row[2], " ", verdicts[i])); verdicts[i] != judge.Malformed && row[1] != "" {
						answers++
					}
				}
				text := writers[name](rows.shuffled(rng))
				packer := slices.Sorted(maps.Keys(packers))[(n+round)%len(packers)]
				sink, summary := checked(t, textOf(packers[packer](text)), Options{All: true})
				for _, r := range sink.results {
					got = append(got, fmt.Sprint(r.ID, " ", r.Verdict))
				}
				same := 0
				for same < min(len(got), len(want))-1 && got[same] == want[same] {
					same++
				}
				if !slices.Equal(got, want) || summary.Answers != answers || summary.Problems+len(summary.Unread) > 0 {
					t.Fatalf("table %d in %s: %d answers of %d, %d problems; got %.90s, want %.60s\n%q %q %v", round, packer,
						summary.Answers, answers, summary.Problems, strings.Join(got[same:], ","), want[same], rows.names, rows.rows[same], sink.results[min(same, len(got)-1)].Err)
				}
			}
		})
	}
}

func TestOneTableMeansTheSameInEveryFormat(t *testing.T) { testEveryWriting(t, true) }
func TestCorrectTableGivesNoFinding(t *testing.T)        { testEveryWriting(t, false) }

func TestCorrectBookGivesNoFinding(t *testing.T) {
	titles := []string{"Game %d", "Grid %02d", "%d", "%d.", "#%d", "No. %d", "Puzzle %d (unique solution)", "Level 1-%d", "%d easy", "A%d", "id:%d", "[%d]",
		"== %d ==", "Sudoku %d, easy", "%d/2000", "2024-05-17 %d", "Rätsel %d", "第%d問", "Easy 1 2 %d", "Grid %d\nRating: 3.5", "Puzzle %d\n", "(%d)", "bad cafe %d", "%09d", "x%d"}
	draws := map[string]func(string) string{
		"compact": func(row string) string { return row },
		"zeros":   func(row string) string { return strings.ReplaceAll(row, ".", "0") },
		"spaced":  func(row string) string { return strings.Join(strings.Split(row, ""), " ") },
		"commas": func(row string) string {
			return strings.Join(strings.Split(strings.ReplaceAll(row, ".", "0"), ""), ",")
		},
		"bars": func(row string) string { return row[:3] + "|" + row[3:6] + "|" + row[6:] },
	}
	rng := testkit.Rand(5)
	for _, title := range titles {
		for _, name := range slices.Sorted(maps.Keys(draws)) {
			for range *rounds {
				var book strings.Builder
				first, boards, gap := oneOf(rng, 1, 7, 95, 995, 99995, 12345678, 99999995), oneOf(rng, 2, 3, 10, 20), oneOf(rng, "", "\n")
				if strings.ContainsAny(title[:1], "[(") { // so many digits in brackets are a row
					first %= 1000
				}
				for i := range boards {
					fmt.Fprintf(&book, title+"\n", first+i)
					for row := range slices.Chunk([]byte(testkit.Puzzle(rng, testkit.Classic(), 28).String()), 9) {
						fmt.Fprintln(&book, draws[name](string(row)))
					}
					book.WriteString(gap)
				}
				opts := Options{All: true}
				opts.Strict = true
				sink, summary := checked(t, textOf(book.String()), opts)
				if summary.Boards != boards || summary.Verdicts[judge.OK] != boards || !strings.Contains(sink.results[boards-1].ID, strconv.Itoa(first+boards-1)) {
					t.Errorf("%d %s grids titled %q from %d, gap %q: %v", boards, name, title, first, gap, summary.Verdicts)
					break
				}
			}
		}
	}
}
