package scan_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/testkit"
)

type pair struct{ puzzle, answer testkit.Board }

func (p pair) content(withAnswer bool) string {
	if withAnswer {
		return p.puzzle.String() + " answer " + p.answer.String()
	}
	return p.puzzle.String()
}

// randomPairs makes puzzles with their solutions. Some have an empty row.
func randomPairs(rng *rand.Rand, shape testkit.Shape, n int) []pair {
	size := shape.Size()
	pairs := make([]pair, n)
	for i := range pairs {
		answer := testkit.Solved(rng, shape)
		puzzle := answer.Keep(rng, size*size*(3+rng.IntN(3))/8)
		if size >= 9 && rng.IntN(3) == 0 {
			clear(puzzle.Digits[(1+rng.IntN(size-2))*size:][:size])
		}
		pairs[i] = pair{puzzle, answer}
	}
	return pairs
}

// A shape is one way to write boards.
type shape struct {
	name             string
	head, join, tail string
	write            func(p pair, n int) string
	answers          bool
	anySize          bool

	// In nested text a stray bracket may make parts of a record, or read as a cut.
	nested bool
	// With nothing sure between records, one finding may take in its neighbours.
	loose bool
}

func (s shape) text(pairs []pair) string { return s.assemble(s.records(pairs)) }

func (s shape) records(pairs []pair) []string {
	records := make([]string, len(pairs))
	for i, p := range pairs {
		records[i] = s.write(p, i+1)
	}
	return records
}

func (s shape) assemble(records []string) string {
	return s.head + strings.Join(records, s.join) + s.tail
}

func chars(b testkit.Board, blank string) []string {
	return strings.Split(strings.ReplaceAll(b.String(), ".", blank[:1]), "")
}

func numbers(b testkit.Board, blank, format string) []string {
	cells := make([]string, len(b.Digits))
	for i, digit := range b.Digits {
		if cells[i] = fmt.Sprintf(format, digit); digit == 0 {
			cells[i] = blank
		}
	}
	return cells
}

func flat(b testkit.Board, blank string) string { return strings.Join(chars(b, blank), "") }

// rows joins the cells of each row, and wraps it.
func rows(cells []string, open, join, end string) (lines []string) {
	size := 1
	for size*size < len(cells) {
		size++
	}
	for row := range slices.Chunk(cells, size) {
		lines = append(lines, open+strings.Join(row, join)+end)
	}
	return lines
}

func stack(cells []string, join string) string { return strings.Join(rows(cells, "", join, ""), "\n") }

func nested(cells []string, join string) string {
	return "[" + strings.Join(rows(cells, "[", strings.TrimRight(join, "\n"), "]"), join) + "]"
}

// drawn writes a 9x9 grid with bars between the boxes and a rule between the bands.
func drawn(cells []string, open, join, bar, end, rule string) string {
	var lines []string
	for i, row := range slices.Collect(slices.Chunk(cells, 9)) {
		if i == 3 || i == 6 {
			lines = append(lines, rule)
		}
		lines = append(lines, open+strings.Join(row[:3], join)+bar+strings.Join(row[3:6], join)+bar+strings.Join(row[6:], join)+end)
	}
	return strings.Join(lines, "\n")
}

func framed(rule, grid string) string { return rule + "\n" + grid + "\n" + rule }

func pencilMarks(p pair) []string {
	cells := numbers(p.puzzle, "", "%d")
	for i, cell := range cells {
		if cell == "" {
			cell = []string{"1357", "24", "589", "123456789"}[i%4]
		}
		cells[i] = fmt.Sprintf("%-9s", cell)
	}
	return cells
}

func labelled(p pair) string {
	lines := rows(numbers(p.puzzle, "", "%d"), "", ",", "")
	for i := range lines {
		lines[i] = strconv.Itoa(i+1) + "," + lines[i]
	}
	return ",A,B,C,D,E,F,G,H,I\n" + strings.Join(lines, "\n")
}

func lineShape(name, head string, answers, anySize bool, write func(pair, int) string) shape {
	return shape{name: name, head: head, join: "\n", tail: "\n", answers: answers, anySize: anySize, write: write}
}

func gridShape(name string, anySize bool, write func(pair, int) string) shape {
	return shape{name: name, join: "\n\n", tail: "\n", anySize: anySize, write: write}
}

func treeShape(name, head, join, tail string, answers bool, write func(pair, int) string) shape {
	return shape{name: name, head: head, join: join, tail: tail, answers: answers, anySize: true, nested: true, write: write}
}

func shapes() []shape {
	dots := func(p pair) string { return flat(p.puzzle, ".") }
	zeros := func(p pair) string { return flat(p.puzzle, "0") }
	answer := func(p pair) string { return p.answer.String() }
	ints := func(b testkit.Board) []string { return numbers(b, "0", "%d") }
	f := fmt.Sprintf
	return []shape{
		lineShape("dots", "", false, true, func(p pair, _ int) string { return dots(p) }),
		lineShape("zeros after a count", "1000\n", false, false, func(p pair, _ int) string { return zeros(p) }),
		lineShape("dashes", "# title\n", false, true, func(p pair, _ int) string { return flat(p.puzzle, "-") }),
		lineShape("crosses", "", false, false, func(p pair, _ int) string { return flat(p.puzzle, "x") }),
		lineShape("spaces", "", false, false, func(p pair, _ int) string { return flat(p.puzzle, " ") }),
		lineShape("name and rating", "", false, true, func(p pair, n int) string { return f("%s,name %d,10.3", dots(p), n) }),
		lineShape("comment", "", false, false, func(p pair, n int) string { return f("%s # tier %d", dots(p), n) }),
		lineShape("hash and rating", "", false, false, func(p pair, n int) string { return f("00ab1234567%d %s  6.6", n, zeros(p)) }),
		lineShape("count and answer", "", true, true, func(p pair, _ int) string { return dots(p) + ":1:" + answer(p) }),
		lineShape("rows joined", "", false, false, func(p pair, _ int) string { return strings.Join(rows(chars(p.puzzle, "0"), "", "", ""), ",") }),
		lineShape("rows slashed", "", false, false, func(p pair, _ int) string { return strings.Join(rows(chars(p.puzzle, "."), "", "", ""), "/") }),
		lineShape("cells joined", "", false, true, func(p pair, _ int) string { return strings.Join(ints(p.puzzle), ",") }),
		lineShape("cells spaced", "", false, true, func(p pair, _ int) string { return strings.Join(ints(p.puzzle), " ") }),
		lineShape("empty fields", "", false, false, func(p pair, _ int) string { return strings.Join(numbers(p.puzzle, "", "%d"), ";") }),
		lineShape("link", "", false, false, func(p pair, _ int) string { return "https://example.com/play?bd=" + zeros(p) + "&hint=1" }),
		lineShape("hodoku", "", false, false, func(p pair, _ int) string { return ":0000:x:" + strings.ReplaceAll(dots(p), "5", "+5") + ":315 527:::" }),
		lineShape("table", "quizzes,solutions\n", true, false, func(p pair, _ int) string { return zeros(p) + "," + answer(p) }),
		lineShape("wide table", "id,puzzle,solution,clues,difficulty\n", true, true, func(p pair, n int) string { return f("%d,%s,%s,25,1.5", n, dots(p), answer(p)) }),
		lineShape("reversed table", "Rating;Answer;Question;\n", true, false, func(p pair, n int) string { return f("%d;%s;%s;", n, answer(p), dots(p)) }),
		lineShape("quoted table", "\"clues\",\"solution\"\n", true, false, func(p pair, _ int) string { return f("%q,%q", dots(p), answer(p)) }),
		lineShape("headless table", "", true, true, func(p pair, n int) string { return f("%d\t%s\t%s", n, dots(p), answer(p)) }),
		lineShape("table of lists", "id,puzzle\n", false, true, func(p pair, n int) string { return f("%d,\"%s\"", n, nested(ints(p.puzzle), ", ")) }),
		{name: "table of grids", head: "id,puzzle,note\n", join: "\n", anySize: true, loose: true,
			write: func(p pair, n int) string { return f("%d,\"%s\",fine", n, stack(ints(p.puzzle), " ")) }},
		lineShape("json lines", "", true, true, func(p pair, n int) string { return f(`{"id":%d,"puzzle":%q,"solution":%q}`, n, dots(p), answer(p)) }),
		treeShape("json lines of arrays", "", "\n", "\n", false, func(p pair, _ int) string { return nested(ints(p.puzzle), ",") }),
		lineShape("json lines of objects", "", false, true, func(p pair, _ int) string {
			return f(`{"config": {"size": 9}, "board": %s}`, nested(numbers(p.puzzle, "null", `"%d"`), ", "))
		}),
		lineShape("json lines of grids", "", false, true, func(p pair, _ int) string { return f(`{"question": %q}`, stack(ints(p.puzzle), " ")) }),

		{name: "euler", join: "\n", write: func(p pair, n int) string { return f("Grid %02d\n%s", n, stack(chars(p.puzzle, "0"), "")) }},
		{name: "numbered", join: "\n", write: func(p pair, n int) string { return f("%d\n%s", 998+n, stack(chars(p.puzzle, "."), "")) }},
		{name: "gapless", join: "\n", loose: true, write: func(p pair, _ int) string { return stack(chars(p.puzzle, "."), "") }},
		gridShape("compact", true, func(p pair, _ int) string { return stack(chars(p.puzzle, "."), "") }),
		gridShape("compact dashes", false, func(p pair, _ int) string { return stack(chars(p.puzzle, "-"), "") }),
		gridShape("spaced", true, func(p pair, _ int) string { return stack(ints(p.puzzle), " ") }),
		gridShape("fixed width", false, func(p pair, _ int) string { return stack(chars(p.puzzle, " "), "") }),
		gridShape("csv", true, func(p pair, _ int) string { return stack(numbers(p.puzzle, "", "%d"), ",") }),
		gridShape("csv of floats", false, func(p pair, _ int) string { return stack(numbers(p.puzzle, "", "%d.0"), ";") }),
		gridShape("tsv", true, func(p pair, _ int) string {
			return strings.Join(rows(numbers(p.puzzle, "-1", "%d"), "", "\t", "\t"), "\n")
		}),
		gridShape("labelled", false, func(p pair, _ int) string { return labelled(p) }),
		{name: "sheet", head: "Puzzles,,,,,,,,,,\n", join: "\n,,,,,,,,,,\n", loose: true,
			write: func(p pair, _ int) string {
				return strings.Join(rows(numbers(p.puzzle, "0", "%d"), ",,", ",", ""), "\n")
			}},
		gridShape("ss", false, func(p pair, _ int) string { return drawn(chars(p.puzzle, "."), "", "", "|", "", "-----------") }),
		gridShape("dashes and rules", false, func(p pair, _ int) string { return drawn(chars(p.puzzle, "-"), "", "", "", "", "---------") }),
		gridShape("bands", false, func(p pair, _ int) string { return drawn(chars(p.puzzle, "."), "", " ", "  ", "", "") }),
		gridShape("drawn", false, func(p pair, _ int) string {
			return framed("+-------+-------+-------+", drawn(chars(p.puzzle, "."), "| ", " ", " | ", " |", "+-------+-------+-------+"))
		}),
		gridShape("drawn with spaces", false, func(p pair, _ int) string {
			return framed("┌─────┬─────┬─────┐", drawn(chars(p.puzzle, " "), "│", " ", "│", "│", "├─────┼─────┼─────┤"))
		}),
		gridShape("markdown", false, func(p pair, _ int) string {
			return "|---|---|---|---|---|---|---|---|---|\n" + strings.Join(rows(chars(p.puzzle, " "), "| ", " | ", " |"), "\n")
		}),
		gridShape("pencil marks", false, func(p pair, _ int) string {
			rule := strings.Repeat("."+strings.Repeat("-", 31), 3) + "."
			return framed(rule, drawn(pencilMarks(p), "| ", " ", " | ", " |", strings.ReplaceAll(rule, ".", ":")))
		}),
		treeShape("printed rows", "", "\n\n", "\n", false, func(p pair, _ int) string { return strings.Join(rows(ints(p.puzzle), "[", ", ", "]"), "\n") }),

		treeShape("list of strings", "[", ",", "]", false, func(p pair, _ int) string { return strconv.Quote(dots(p)) }),
		treeShape("list of arrays", "[", ",", "]\n", false, func(p pair, _ int) string { return nested(ints(p.puzzle), ",") }),
		treeShape("list of flat arrays", "[\n", ",\n", "\n]", false, func(p pair, _ int) string { return "[" + strings.Join(ints(p.puzzle), ",") + "]" }),
		treeShape("list of row strings", `{"boards": [`, ", ", "]}", false, func(p pair, _ int) string {
			return "[" + strings.Join(rows(chars(p.puzzle, "."), `"`, "", `"`), ", ") + "]"
		}),
		treeShape("keyed", "{", ",", "}", false, func(p pair, n int) string { return f(`"%d":%s`, n, nested(numbers(p.puzzle, `""`, `"%d"`), ",")) }),
		treeShape("list of objects", "{\n \"count\": 3,\n \"puzzles\": [\n", ",\n", "\n ]\n}\n", true, func(p pair, _ int) string {
			return f("  {\n   \"solution\": %q,\n   \"puzzle\": %s\n  }", answer(p), nested(ints(p.puzzle), ",\n"))
		}),
		{name: "numpy", join: "\n", anySize: true, nested: true, write: func(p pair, _ int) string {
			return "[" + strings.Join(rows(ints(p.puzzle), "[", " ", "]"), "\n ") + "]"
		}},
		{name: "c source", join: "\n", nested: true, write: func(p pair, n int) string {
			return f("char board%d[9][9] = {\n%s\n};", n, strings.Join(rows(numbers(p.puzzle, "'.'", "'%d'"), "  {", ",", "},"), "\n"))
		}},
		{name: "opensudoku", nested: true, head: "<?xml version=\"1.0\"?>\n<opensudoku>\n", join: "\n", tail: "\n</opensudoku>\n",
			write: func(p pair, _ int) string { return f(`  <game data=%q />`, zeros(p)) }},
		{name: "opensudoku 2", nested: true, head: "<opensudoku version=\"2\">", tail: "</opensudoku>",
			write: func(p pair, _ int) string {
				return f(`<game state="1" data="version: 1&#10;%s|1,2,|1|"/>`, strings.Join(ints(p.puzzle), "|-|0|"))
			}},
	}
}
