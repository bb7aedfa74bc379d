package pipeline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	loggedPuzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	loggedSolution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

// nthPuzzle returns a puzzle and its solution, with digits of their own.
func nthPuzzle(n int) (puzzle, solution string) {
	digits := rand.New(rand.NewPCG(uint64(n), 1)).Perm(9)
	relabel := func(char rune) rune {
		if char == '.' {
			return char
		}
		return '1' + rune(digits[char-'1'])
	}
	return strings.Map(relabel, loggedPuzzle), strings.Map(relabel, loggedSolution)
}

var nineCells = regexp.MustCompile(`.{9}`)

func inRows(board string) string { return nineCells.ReplaceAllString(board, "$0\n") }

// A script has a letter for what the model does in each row, and repeats: it is
// Correct or Wrong in prose, correct or wrong with a bare board, gives No board, or Fails.
type script string

func (s script) at(n int) byte { return s[n%len(s)] }

// sample returns a model's text and the board in it.
func sample(letter byte, solution string) (said, board string) {
	if board = solution; letter == 'W' || letter == 'w' {
		board = solution[:2] + solution[:1] + solution[3:]
	}
	switch letter {
	case 'C', 'W':
		return "I think.\n<answer>\n" + inRows(board) + "</answer>", board
	case 'c', 'w':
		return board, board
	}
	return "I give up.", ""
}

var placeholder = regexp.MustCompile(`\$[A-Z]+\d?`)

// fill writes the nth row of a log.
func (s script) fill(template string, n int) string {
	puzzle, key := nthPuzzle(n)
	example, worked := nthPuzzle(1 << 20)
	values := map[string]any{
		"$N": n, "$ID": strconv.Itoa(n), "$PUZZLE": puzzle, "$KEY": key,
		"$PROMPT": "Solve this Sudoku.\n" + inRows(puzzle) + "Use answer tags.", "$NOTES": "Maybe it is\n" + inRows(key) + "but let me see.",
		"$EXAMPLE": "Solve this Sudoku.\n" + inRows(example), "$WORKED": "<answer>" + worked + "</answer>",
	}
	values["$TEXT1"], values["$FOUND1"] = sample(s.at(n), key)
	values["$TEXT2"], values["$FOUND2"] = sample(s.at(n+1), key)
	values["$PAGE"] = fmt.Sprintf("<pre>%s</pre><pre>%s</pre><p>Correct: %s</p>", values["$PROMPT"], html.EscapeString(fmt.Sprint(values["$TEXT1"])), key)
	return placeholder.ReplaceAllStringFunc(template, func(name string) string {
		if values[name] == nil {
			return name
		}
		written, _ := json.Marshal(values[name])
		return string(written)
	})
}

func (s script) rows(template string, count int) (rows []string) {
	for n := range count {
		rows = append(rows, s.fill(template, n))
	}
	return rows
}

func linesOf(rows []string) []Input { return textOf(strings.Join(rows, "\n") + "\n") }

// graded returns a letter for each outcome, as in a script, and all that was told.
func graded(t *testing.T, inputs []Input, opts Options) (outcomes string, told *log, summary Summary) {
	t.Helper()
	told, opts.All = new(log), true
	summary, err := Grade(t.Context(), inputs, opts, told)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range told.results {
		outcomes += string("CNIGWBU"[r.Grading.Outcome])
	}
	return outcomes, told, summary
}

// A shape is the templates of one kind of log; see testdata/logs.txt.
type shape map[string]string

func readShapes(t *testing.T) map[string]shape {
	file, err := os.ReadFile("testdata/logs.txt")
	if err != nil {
		t.Fatal(err)
	}
	shapes := map[string]shape{}
	for _, block := range strings.Split(strings.TrimSpace(strings.ReplaceAll(string(file), "\r", "")), "\n\n")[1:] {
		lines := strings.Split(block, "\n")
		shapes[lines[0]] = shape{}
		for _, line := range lines[1:] {
			kind, template, _ := strings.Cut(line, " ")
			shapes[lines[0]][kind] = template
		}
	}
	return shapes
}

// write returns a log's rows and their outcomes.
func (sh shape) write(s script, count int) (rows []string, want string) {
	for n := range count {
		template, letters := sh["row"], string([]byte{s.at(n), s.at(n + 1)})
		if s.at(n) == 'F' {
			template, letters = sh["failed"], "NN"
		}
		rows, want = append(rows, s.fill(template, n)), want+letters[:1+min(1, strings.Count(sh["row"], "$TEXT2"))]
	}
	return rows, strings.ReplaceAll(strings.ToUpper(want), "F", "N")
}

func (sh shape) document(t *testing.T, s script, rows []string) []Input {
	whole := "[$ROWS]"
	if sh["document"] != "" {
		whole = s.fill(sh["document"], 0)
	}
	var indented bytes.Buffer
	whole = strings.NewReplacer("$ROWS", strings.Join(rows, ","), "$PAGES", strings.Join(s.rows("$PAGE", len(rows)), ",")).Replace(whole)
	if err := json.Indent(&indented, []byte(whole), "", " "); err != nil {
		t.Fatal(err)
	}
	return textOf(indented.String())
}

func TestLogsAreGradedWithNoFlags(t *testing.T) {
	pastTheLook := func(first, then string) script { return script(strings.Repeat(first, 70) + then) }
	scripts := []script{"CWNWC", "WWW", "cwwc", "ccc", "NNN", "FWCNF", "FFwcw", pastTheLook("N", "CWCW"), pastTheLook("c", "WNW"), pastTheLook("F", "WCN")}
	t.Parallel()
	for name, sh := range readShapes(t) {
		for _, s := range scripts {
			if s[0] == 'F' && sh["failed"] == "" {
				continue
			}
			rows, want := sh.write(s, len(s))
			if sh["requests"] != "" {
				slices.Reverse(rows)
			}
			for form, inputs := range map[string][]Input{"lines": linesOf(rows), "document": sh.document(t, s, rows)} {
				var opts Options
				if sh["requests"] != "" {
					opts.Answers, inputs = &inputs[0], linesOf(s.rows(sh["requests"], len(s)))
				}
				if got, _, summary := graded(t, inputs, opts); got != want || summary.Problems > 0 {
					t.Errorf("%s as %s, %s: got %s and %d problems, want %s", name, form, s, got, summary.Problems, want)
				}
			}
		}
	}
}

func TestALogThatIsCutInItsLastBoardHasNoRates(t *testing.T) {
	file := "puzzle,response\n" + loggedPuzzle + "," + loggedSolution + "\n" + loggedPuzzle + "," + loggedSolution[:50]
	if got, _, summary := graded(t, textOf(file+"\n"), Options{}); got != "CN" || !summary.HasRates() {
		t.Errorf("with a line end: got %s and %d problems", got, summary.Problems)
	}
	if _, _, summary := graded(t, textOf(file), Options{}); summary.HasRates() || len(summary.Unread) != 1 || summary.Unread[0].At.String() != "3:83" {
		t.Errorf("with none: got %d problems, and %v", summary.Problems, summary.Unread)
	}
}
