package pipeline

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/testkit"
)

type regularRow struct {
	number, rating   string
	puzzle, solution string
	kind             testkit.Variant

	words, state, regions string
	cell                  spelling
}

// A spelling writes a digit, or 0 for a blank.
type spelling func(digit int) string

func signs(all string) spelling { return func(digit int) string { return all[digit : digit+1] } }

func numbers(form, blank string) spelling {
	return func(digit int) string {
		if digit == 0 {
			return blank
		}
		return fmt.Sprintf(form, digit)
	}
}

const usualSigns = ".123456789ABCDEFG"

// regularRows gives about one in faultEvery a conflict, a wrong answer or an earlier board.
func regularRows(rng *rand.Rand, kinds []testkit.Variant, count, faultEvery int) []regularRow {
	rows, solutions := make([]regularRow, count), []testkit.Board{}
	if kinds == nil {
		kinds = []testkit.Variant{classicKind}
	}
	for _, kind := range kinds {
		if kind.Diagonals || kind.Windows {
			solutions = append(solutions, kind.Solutions(testkit.Empty(kind.Shape), 1)...)
		} else {
			solutions = append(solutions, testkit.Solved(rng, kind.Shape))
		}
	}
	for i := range rows {
		n := rng.IntN(len(kinds))
		kind, solution := kinds[n], solutions[n].Relabel(rng)
		if !kind.Diagonals && !kind.Windows {
			solution = solution.Shuffle(rng)
		}
		givens := []int{25, 40, 55, 81}[rng.IntN(4)]
		if faultEvery == 0 {
			givens = min(givens, 55)
		} else if rng.IntN(20) == 0 {
			givens = rng.IntN(20)
		}
		puzzle := solution.Keep(rng, givens*kind.Size()*kind.Size()/81)
		row := regularRow{number: strconv.Itoa(i * i), rating: fmt.Sprint(float64(rng.IntN(200)) / 10), puzzle: puzzle.String(), solution: solution.String(), kind: kind}
		words := strings.Fields("Sunday morning twisty lovely monster weekly")
		row.words = words[rng.IntN(len(words))] + " " + words[rng.IntN(len(words))] + " " + words[rng.IntN(len(words))]
		known := rng.IntN(len(row.puzzle) / 2)
		row.state, row.regions = row.solution[:known]+row.puzzle[known:], regionsOf(rng, solution)
		if faultEvery > 0 && i > 0 {
			switch earlier := rows[rng.IntN(i)]; rng.IntN(3 * faultEvery) {
			case 0:
				row.puzzle = puzzle.WithConflict(rng).String()
			case 1:
				row.solution = earlier.solution
			case 2:
				row.puzzle, row.solution, row.kind = earlier.puzzle, earlier.solution, earlier.kind
			}
		}
		rows[i] = row
	}
	return rows
}

func (r regularRow) zeros() string { return strings.ReplaceAll(r.puzzle, ".", "0") }

// regionsOf returns the boxes, after a few cells of one digit have traded them.
func regionsOf(rng *rand.Rand, solution testkit.Board) string {
	size, labels := solution.Size(), make([]byte, len(solution.Digits))
	for i := range labels {
		labels[i] = usualSigns[1+i/size/solution.BoxRows*solution.BoxRows+i%size/solution.BoxCols]
	}
	for range rng.IntN(4) {
		a := rng.IntN(len(labels))
		b := slices.Index(solution.Digits, solution.Digits[a])
		labels[a], labels[b] = labels[b], labels[a]
	}
	return string(labels)
}

// boardForms lay out the puzzle, or with "Key" after their name the solution.
var boardForms = map[string]struct{ before, betweenCells, betweenRows, after, blank string }{
	"$line":      {"", "", "", "", "."},
	"$commas":    {"", ",", ",", "", "0"},
	"$rows":      {"", "", "\n", "\n", "0"},
	"$spaced":    {"", " ", "\n", "\n", "."},
	"$commaRows": {"", ",", "\n", "\n", "0"},
	"$escaped":   {"", " ", `\n`, "", "0"},
	"$nested":    {"[[", ", ", "], [", "]]", "0"},
	"$printed":   {"[[", " ", "]\n [", "]]", "0"},
}

func (r regularRow) laidOut(word string) string {
	name, isKey := strings.CutSuffix(word, "Key")
	l, board, cell := boardForms[name], r.puzzle, r.cell
	if isKey {
		board = r.solution
	}
	if cell == nil {
		cell = signs(l.blank + usualSigns[1:])
	}
	var cells, rows []string
	for _, sign := range board {
		cells = append(cells, cell(strings.IndexRune(usualSigns, sign)))
	}
	for row := range slices.Chunk(cells, int(math.Sqrt(float64(len(board))))) {
		rows = append(rows, strings.Join(row, l.betweenCells))
	}
	return l.before + strings.Join(rows, l.betweenRows) + l.after
}

func (r regularRow) written(form string) []byte {
	rules := "classic"
	if r.kind.Diagonals {
		rules = "diagonal"
	} else if r.kind.Windows {
		rules = "windoku"
	}
	return formWord.ReplaceAllFunc([]byte(form), func(word []byte) []byte {
		if word[0] == '$' {
			return []byte(r.laidOut(string(word)))
		}
		if n := strings.Index("#PSZURVWTM", string(word)); n >= 0 {
			return []byte([...]string{r.number, r.puzzle, r.solution, r.zeros(), strings.ReplaceAll(r.puzzle, ".", "_"), r.rating, rules, r.words, r.state, r.regions}[n])
		}
		return word
	})
}

var formWord = regexp.MustCompile(`\$[a-zKR]+|# tier|#|[PSZURVWTM][a-zä]*`)

// oddly puts, in about one row of oddEvery, a value beside the board that might change how it is read.
func (r regularRow) oddly(rng *rand.Rand, oddEvery int) regularRow {
	if oddEvery == 0 || rng.IntN(oddEvery) != 0 {
		return r
	}
	values := []string{
		"", " ", " 7 ", "-", "-1", "007", "1e5", "1.2.3", "null", "~", "NaN", "true", "x", "é", "a b", "a: b", "# 1", "// 1", "*a", "|", "&amp;", `\u0041`,
		"solution", "Worked solution", "puzzle", "diagonal", "rules: diagonal", "Windoku rules", "1234", "2024-01-31", r.solution[:9], r.solution[:16], r.solution[:len(r.solution)/2], r.solution[1:], r.solution, r.puzzle,
		`a\`, `\"`, `""`, `\ud800`, "\xff", "１２３", "\u00a0", "“a”", "\u2028",
		"1e+80", strings.Repeat("twisty ", 14) + "one", `the first rows were", "` + strings.Join(strings.SplitAfterN(r.puzzle, ".", 8), `", "`),
	}
	*[]*string{&r.number, &r.rating, &r.words}[rng.IntN(3)] = values[rng.IntN(len(values))]
	return r
}

// sequel returns, about once in sequelEvery, a line that may belong to the row before it.
func sequel(rng *rand.Rand, sequelEvery int) string {
	if sequelEvery == 0 || rng.IntN(sequelEvery) != 0 {
		return ""
	}
	lines := []string{"\n", "S\n", "Solution: S\n", "  solution: S\n", "    rules: diagonal\n", "123456789\n", "Solution\n$rows", "Puzzle #\n", "Q\nP\nA\nS\n"}
	return lines[rng.IntN(len(lines))]
}

// slipped adds, drops or changes a byte in about one text of slipEvery.
func slipped(rng *rand.Rand, text []byte, slipEvery int) []byte {
	const slips = "0123456789..,,;\t \"#/:[{}]<>&\\'-_x\r\n\n"
	if len(text) == 0 || slipEvery == 0 || rng.IntN(slipEvery) != 0 {
		return text
	}
	at := rng.IntN(len(text))
	return slices.Replace(text, at, at+rng.IntN(2), []byte(slips[rng.IntN(len(slips)):][:rng.IntN(2)])...)
}
