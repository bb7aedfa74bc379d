package reward

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"example.com/sudoku"
	"example.com/sudoku/internal/grade/response"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit"
)

const (
	classic  = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

type reply struct {
	ID             json.RawMessage
	Outcome        string
	Score, Partial float64
	Error, Message string
}

type object = map[string]any

func tagged(board string) string { return "<answer>" + board + "</answer>" }

func lineOf(puzzle, answer any) string {
	line, _ := json.Marshal(object{"puzzle": puzzle, "response": answer})
	return string(line) + "\n"
}

func serve(t *testing.T, input string) (replies []reply) {
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader(input), &out, Options{Extract: response.Tag}); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		var r reply
		if err := json.Unmarshal([]byte(line), &r); err != nil || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\u2028") {
			t.Fatalf("%q: %v", line, err)
		}
		replies = append(replies, r)
	}
	return replies
}

func TestOutcomesAndPartialCredit(t *testing.T) {
	const two = "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179"
	empty := strings.Repeat(".", 81)
	for _, c := range []struct {
		puzzle, answer string
		outcome        string
		partial        float64
	}{
		{classic, solution, "correct", 1},
		{solution, solution, "correct", 1},
		{solution, "35" + solution[2:], "changed-given", 0},
		{classic, classic, "no-answer", 0},
		{classic, "no", "no-answer", 0},
		{classic, "534" + classic[3:], "incomplete", 1.0 / 51},
		{classic, "53." + solution[3:], "incomplete", 50.0 / 51},
		{classic, "536" + solution[3:], "conflict", 49.0 / 51},
		{classic, "." + solution[1:], "incomplete", 0},
		{classic, "35." + solution[3:], "incomplete", 0},
		{classic, "35" + solution[2:], "changed-given", 0},
		{classic, strings.ReplaceAll(classic, ".", "1"), "conflict", 0},
		{two, strings.Replace(two, ".", "1", 1), "incomplete", 0.25},
		{two, strings.Replace(two, ".", "3", 1), "incomplete", 0.25},
		{"5" + empty[1:], solution[:41] + empty[41:], "incomplete", 0.5},
		{"55" + classic[2:], solution, "bad-puzzle", 0},
		{"12345678.........9" + empty[18:], "no", "bad-puzzle", 0},
		{classic[1:], solution, "bad-puzzle", 0},
	} {
		r := serve(t, lineOf(c.puzzle, tagged(c.answer)))[0]
		if r.Outcome != c.outcome || r.Partial != c.partial || (r.Score == 1) != (c.outcome == "correct") ||
			(r.Error != "") != (c.outcome == "bad-puzzle") || (r.Message != "") != (c.outcome == "no-answer") {
			t.Errorf("%v: got %+v", c, r)
		}
	}
}

func TestALineDeclaresItsRules(t *testing.T) {
	// One puzzle throughout, so that nothing of one line's rules may stay for the next.
	const puzzle, answer = "12..............", "1234341221434321"
	var input strings.Builder
	cases := []struct{ fields, outcome, why string }{
		{`"type":"easy"`, "correct", ""},
		{`"variant":"X"`, "conflict", ""},
		{`"variant":"killer"`, "undecided", `"killer"`},
		{`"is_killer":true`, "undecided", `"killer"`},
		{`"variant":"A","regions":["EU"]`, "correct", ""},
		{`"rules":["windoku"]`, "conflict", ""},
		{`"rules":{"thermo":[[1,2]]}`, "undecided", "thermo"},
		{`"cages":[{"sum":3}]`, "undecided", "cages"},
		{`"type":"jigsaw"`, "undecided", "no map"},
		{`"regions":[[1,1,1,2],[1,2,2,2],[3,3,3,4],[3,4,4,4]]`, "conflict", ""},
		{`"regions":"aaaa bbbb cccc dddd"`, "correct", ""},
		{`"regions":"aaaa abbb cccc dddd"`, "bad-puzzle", "region 'a' has 5 cells"},
		{`"variant":null`, "correct", ""},
	}
	for _, c := range cases {
		fmt.Fprintf(&input, "{%s,%s", c.fields, lineOf(puzzle, tagged(answer))[1:])
	}
	replies := serve(t, input.String())
	for i, c := range cases {
		if r := replies[i]; r.Outcome != c.outcome || (r.Score == 1) != (c.outcome == "correct") || !strings.Contains(r.Error, c.why) || r.Error != "" && (c.why == "" || r.Partial != 0) {
			t.Errorf("%s: got %+v", c.fields, r)
		}
	}
	const twice = "1.........1....."
	replies = serve(t, `{"variant":"X",`+lineOf(twice, "no")[1:]+lineOf(twice, "no"))
	if replies[0].Outcome != "bad-puzzle" || replies[1].Outcome != "no-answer" {
		t.Errorf("a repeat on a diagonal: got %+v", replies)
	}
}

func TestGuessingAmongCandidatesEarnsNextToNothing(t *testing.T) {
	const tries = 200
	rng, total := testkit.Rand(1), 0.0
	grid, _ := sudoku.ParseGrid(sudoku.Shape{BoxRows: 3, BoxCols: 3}, classic)
	var input strings.Builder
	for range tries {
		guess := []byte(classic)
		for i := range guess {
			if candidates, _ := grid.Candidates(sudoku.Cell{Row: i / 9, Col: i % 9}); guess[i] == '.' {
				guess[i] = '0' + byte(candidates[rng.IntN(len(candidates))])
			}
		}
		input.WriteString(lineOf(classic, tagged(string(guess))))
	}
	for _, r := range serve(t, input.String()) {
		total += r.Partial
	}
	if total/tries > 0.03 {
		t.Errorf("a guess earns %v", total/tries)
	}
}

func TestChatsAndArrays(t *testing.T) {
	say := func(role string, content any) object { return object{"role": role, "content": content} }
	example, right := "1"+strings.Repeat(".", 80), tagged(solution)
	board := testkit.Parse(testkit.Classic(), classic)
	large := testkit.Solved(testkit.Rand(1), testkit.Shape{BoxRows: 4, BoxCols: 4})
	for name, line := range map[string]string{
		"rows":     lineOf(board.Ints(), right),
		"cells":    lineOf(strings.Split(classic, ""), right),
		"nulls":    strings.ReplaceAll(lineOf(board.Ints(), right), ",0", ",null"),
		"16x16":    lineOf(large.Keep(testkit.Rand(2), 200).Ints(), tagged(large.String())),
		"4x4":      lineOf([][]int{{1, 2, 0, 0}, {3, 4, 0, 0}, {2, 0, 4, 0}, {4, 0, 0, 1}}, tagged("1234 3412 2143 4321")),
		"few-shot": lineOf("Puzzle: "+example+"\nSolution: "+solution+"\n\nPuzzle: "+classic+"\nSolution:", right),
		"turns": lineOf(
			[]object{say("user", example), say("user", classic), say("assistant", example), say("user", "Not "+solution), say("user", "Again.")},
			[]object{say("assistant", tagged(example)), say("assistant", right), say("tool", tagged(example))}),
		"parts": lineOf(
			[]object{say("user", []any{object{"type": "image"}, "Solve:", object{"type": "text", "text": classic}})},
			[]object{say("assistant", []object{{"type": "output_text", "text": right}, {"type": "reasoning", "text": tagged(example)}})}),
	} {
		if r := serve(t, line)[0]; r.Outcome != "correct" {
			t.Errorf("%s: got %+v", name, r)
		}
	}
	if r := serve(t, lineOf(classic, []object{say("assistant", right), say("assistant", nil)}))[0]; r.Outcome != "no-answer" {
		t.Errorf("an empty last message gave %+v", r)
	}
}

func TestABadLineGetsOneLineAndSpoilsNoOther(t *testing.T) {
	good := strings.TrimSpace(lineOf(classic, tagged(solution)))
	for line, want := range map[string]string{
		"":                                    "empty",
		"\r":                                  "empty",
		"\xff\x00":                            "not a JSON object",
		"[1]":                                 "not a JSON object",
		good[:100]:                            "bad JSON at byte",
		good + good:                           "end of the line",
		good + "\r" + good:                    "end of the line",
		`{"puzzle":"1"}`:                      `no "response"`,
		`{"response":"1"}`:                    `no "puzzle"`,
		`{"puzzle":5,"response":""}`:          `"puzzle" is not`,
		`{"puzzle":"","response":null}`:       `"response" is not`,
		`{"a":` + strings.Repeat("[", 1e6):    "nest more than 64",
		strings.Repeat("x", text.MaxRecord+1): "16 MiB",
		`{"puzzle":"","response":[{"role":"user"}]}`: "no assistant message",
	} {
		replies := serve(t, good+"\r\n"+line+"\n"+good)
		if len(replies) != 3 || replies[0].Score != 1 || replies[2].Score != 1 || replies[1].Score != 0 || !strings.Contains(replies[1].Error, want) {
			t.Errorf("%.60q: got %+v, want %q", line, replies, want)
		}
	}
	if replies := serve(t, good+strings.Repeat(" ", text.MaxRecord-len(good))+"\r\n"+strings.Repeat("x", text.MaxRecord+9)); len(replies) != 2 || replies[0].Score != 1 {
		t.Errorf("at the limit, then past it with no line end: got %+v", replies)
	}
}

func TestIDsAreEchoed(t *testing.T) {
	for id, want := range map[string]string{
		`12345678901234567890123`: `12345678901234567890123`,
		`"a\n<b>"`:                `"a\n<b>"`,
		"[1,\r {\"a\": null}]":    `[1,{"a":null}]`,
		"\"\xff\u2028\"":          "\"\ufffd\\u2028\"",
	} {
		for _, rest := range []string{`"puzzle":"` + classic + "\",\"response\":\"\xff\"}", `"puzzle":`} {
			if r := serve(t, `{"id":`+id+","+rest)[0]; string(r.ID) != want {
				t.Errorf("%q: got %s", id, r.ID)
			}
		}
	}
}

func TestALineIsAnsweredWhileTheNextIsUnderWay(t *testing.T) {
	in, feed := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(Serve(t.Context(), in, out, Options{})) }()
	line, reader := lineOf(classic, solution), bufio.NewReader(answers)
	for _, part := range []string{line + line[:9], line[9:]} {
		if _, err := io.WriteString(feed, part); err != nil {
			t.Fatal(err)
		}
		if got, err := reader.ReadString('\n'); got != `{"outcome":"correct","score":1,"partial":1}`+"\n" {
			t.Fatal(got, err)
		}
	}
	feed.Close()
}

func TestAFailedReadIsReported(t *testing.T) {
	if err := Serve(t.Context(), iotest.ErrReader(io.ErrClosedPipe), io.Discard, Options{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzServe(f *testing.F) {
	for _, seed := range []string{
		lineOf(classic, tagged(solution)), `"a long \"text\" \\ \ud83d\ude00 \ud83d\u0041 é\/"`, "\"a long\ttab\"", `"\u12"`, `"\x"`,
		`{"a":[1,-0.5e+3,true,null,{}],"b":[]}`, `[1,]`, `{"a":1,}`, `{"a"}`, `01`, `1.`, `-`, `[1 2]`, `{,}`, "\n\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		p := parser{text: input}
		v := p.value()
		if valid := p.err == nil && p.at == len(input); valid != json.Valid([]byte(input)) && !strings.Contains(fmt.Sprint(p.err), "nest") {
			t.Fatalf("the parser says %v", p.err)
		}
		if want := ""; json.Unmarshal([]byte(input), &want) == nil && utf8.ValidString(input) && v.text() != want {
			t.Fatalf("got %q, want %q", v.text(), want)
		}
		input += "\n" + lineOf(input, input)
		replies := serve(t, input)
		if len(replies) != strings.Count(input, "\n") || strings.Contains(fmt.Sprint(replies), "internal error") {
			t.Fatalf("got %+v", replies)
		}
	})
}
