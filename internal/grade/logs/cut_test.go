package logs

import (
	"regexp"
	"strings"
	"testing"

	"example.com/sudoku/internal/read"
)

var inGrids = strings.NewReplacer(
	"@GRID", regexp.MustCompile(`.{9}`).ReplaceAllString(puzzle, "\n$0"),
	"@ROWS", regexp.MustCompile(`.{9}`).ReplaceAllString(solution, "\n$0"),
	"@SPACED", regexp.MustCompile(`(.{17}) `).ReplaceAllString(strings.ReplaceAll(solution, "", " ")[1:], "\n$1"),
)

func isRefused(file string, mode Mode) bool {
	got := readLog(file, mode, read.Options{})
	return got.err != nil || got.unread != nil
}

func TestEachCutWithinALastRecordIsTold(t *testing.T) {
	// A ~ marks each place at which a cut cannot be told. So does each line end, but for those in quotes.
	for _, c := range []struct {
		mode         Mode
		head, record string
	}{
		{Whole, "id,puzzle,response\n", "1,@PUZZLE,~@KEY"},
		{Whole, "", "@PUZZLE,~@KEY"},
		{Whole, "response,puzzle\n", "@KEY,@PUZZLE"},
		{Whole, "name,model,puzzle,response,solution\n", "abc,gpt,@PUZZLE,@COPY,~@KEY"},
		{Whole, "id,puzzle,response\n", `"1","@PUZZLE",~"@KEY"`},
		{Whole, "prompt,response\n", "\"Solve:@GRID\",~\"Answer:@ROWS\""},
		{Whole, "puzzle\tresponse\n", "@PUZZLE\t~S~o~:~ ~5~3~4~" + solution[3:]},
		{Whole, "", "quiz: @PUZZLE\nkey: @KEY\npred: @COPY"},
		{Whole, "", "quiz: @PUZZLE\npred: @COPY\nkey: @KEY"},
		{Whole, "", "puzzle: @PUZZLE pred: @KEY"},
		{Whole, "", "Puzzle 1:@GRID\nPrediction:@ROWS"},
		{Whole, "", "Puzzle:@GRID\nResponse:@SPACED"},
		{AllResponses, "", "@KEY"},
		{AllResponses, "id,response\n", "1,~@KEY"},
	} {
		marked := expand(inGrids.Replace(c.record))
		record := strings.ReplaceAll(marked, "~", "")
		before := c.head + strings.Repeat(record+"\n", 3)
		for n := 1; n < len(marked); n++ {
			isHidden := marked[n] == '~' || marked[n-1] == '~' || marked[n-1] == '\n' && c.head == ""
			if cut := strings.ReplaceAll(marked[:n], "~", ""); !isHidden && !isRefused(before+cut, c.mode) {
				t.Errorf("%q is graded when cut to %q", c.record, cut)
			}
		}
		if isRefused(before+record, c.mode) || isRefused(before+record+"\n", c.mode) {
			t.Errorf("%q is refused when whole", c.record)
		}
	}
}

func TestACutIsToldFromAModelsOwnAnswer(t *testing.T) {
	const table, printed = "puzzle,response\n@PUZZLE,@KEY\n", "quiz: @PUZZLE\npred: @KEY\nquiz: @PUZZLE\npred: @KEY\n"
	const grids = "Puzzle:@GRID\nPrediction:@ROWS\nPuzzle:"
	short := solution[:50]
	for file, isCut := range map[string]bool{
		table + "@PUZZLE," + short + "\n":              false,
		table + `@PUZZLE,"` + short + `"`:              false,
		table + "@PUZZLE,@KEY1":                        false,
		table + "@PUZZLE,@B":                           false,
		table + "@PUZZLE,Stuck in row 5":               false,
		table + "Done.\n":                              false,
		table + "# Done":                               false,
		printed + "quiz: @PUZZLE\npred: 5346\n":        false,
		printed + "quiz: @PUZZLE\npred: @B":            false,
		printed + "Accuracy: 100%":                     false,
		grids + "@GRID\nPrediction:\n@B":               false,
		grids + "@GRID\nPrediction:\n534678912\n":      false,
		"quiz: @PUZZLE\npred: '" + short + "'":         false,
		"quiz: @PUZZLE\npred: " + short:                true,
		table + "@PUZZLE,5346\x00\x00\n@PUZZLE,@KEY\n": true,
		grids + "\n53..7....\n":                        true,
		grids + "\n53..7....\n6..195...\n.98....6.\n":  true,
	} {
		if isRefused(inGrids.Replace(file), Whole) != isCut {
			t.Errorf("%q: want a refusal: %t", file, isCut)
		}
	}
	if isRefused(table+"@PUZZLE,"+short, Either) {
		t.Error("a lenient reading refuses a short answer")
	}
}
