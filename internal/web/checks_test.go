package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

const jigsawMap = "1112132233423444"

// hexGrid is solved, in the symbols 0 to F.
var hexGrid = func() (grid string) {
	const symbols = "0123456789ABCDEF"
	for row := range 16 {
		shift := row%4*4 + row/4
		grid += symbols[shift:] + symbols[:shift]
	}
	return grid
}()

var relabelled = strings.NewReplacer("5", "3", "3", "5").Replace(proper)

// placed returns a 9x9 board with a 1 at each index.
func placed(indexes ...int) string {
	board := []byte(strings.Repeat(".", 81))
	for _, i := range indexes {
		board[i] = '1'
	}
	return string(board)
}

func TestChecksOfTheCommand(t *testing.T) {
	const inRegion = "..1.1..........."
	large := "1" + strings.Repeat(".", 255)
	nested := fmt.Sprintf(`{"doc":{"a":%q,"b":%q,"key":"k7"},"out":[{"said":%q},{"said":"no"}],"level":"easy"}`, conflicting, proper, solution)
	const paths = "puzzle_field=doc.b&id_field=doc.key&answer_field="
	unread := lines("puzzle,solution,prediction", proper+","+solution+",4"+solution[1:])
	killer := fmt.Sprintf(`{"puzzle":%q,"variant":"killer","response":%q}`, proper, solution)
	h := newHandler(defaultLimits())
	for _, c := range []struct{ target, body, want, holds string }{
		{"/v1/check", lines(placed(0, 80), placed(11, 28), inRegion), "ok ok ok", ""},
		{"/v1/check?rules=diagonal", placed(0, 80), "conflict", `"unit":"diagonal"`},
		{"/v1/check?rules=windoku", placed(11, 28), "conflict", `"unit":"window"`},
		{"/v1/check?regions=" + jigsawMap, inRegion, "conflict", `"unit":"region"`},
		{"/v1/check?rules=diagonal&regions=" + jigsawMap, inRegion, "conflict", `"rules":"diagonal,jigsaw:` + jigsawMap},
		{"/v1/check?regions=" + jigsawMap, proper, "malformed", "the map of regions has 16 cells"},
		{"/v1/check?regions=123", proper, "bad-parameter", "parameter regions"},
		{"/v1/check?rules=killer", proper, "bad-parameter", "not supported"},
		{"/v1/check?answer_field=none", killer, "undecided", `"reason":"the record declares`},
		{"/v1/solve?rules=diagonal", placed(0, 80), "conflict", `"rules":"diagonal"`},
		{"/v1/solve?regions=" + jigsawMap, inRegion, "conflict", ""},
		{"/v1/grade?rules=diagonal", responding(placed(0), solution), "changed-given", `"rules":"diagonal"`},
		{"/v1/grade", killer, "undecided", `"solve_rate_interval":null`},

		{"/v1/check?clues=30", proper, "ok", ""},
		{"/v1/check?clues=-29", proper, "off-style", `"reason"`},
		{"/v1/check?clues=9-3", proper, "bad-parameter", "backwards"},
		{"/v1/check?symmetry=rotational", lines(proper, placed(0)), "ok off-style", `"cells":["r1c1"]`},
		{"/v1/check?require=minimal", lines(proper, ambiguous), "off-style multiple", `"cells"`},
		{"/v1/check?require=unique", lines("puzzle,solution", ambiguous+","+solution[:32]+"3"+solution[33:]), "multiple", `"answer_conflicts"`},

		{"/v1/check?match=exact", lines(proper, relabelled, proper), "ok ok duplicate", ""},
		{"/v1/check?match=equivalent", lines(proper, relabelled), "ok duplicate", `"mapping"`},
		{"/v1/check?match=solution", lines(proper, "534"+proper[3:]), "ok duplicate", `"match":"solution"`},
		{"/v1/check?match=exact&duplicates=false", proper, "bad-parameter", ""},
		{"/v1/check?match=equivalent", large, "exact-match-only", ""},
		{"/v1/check?match=equivalent&rules=diagonal", placed(0), "exact-match-only", ""},
		{"/v1/check?match=equivalent&partial=true", lines(large, large, proper, relabelled), "ok duplicate ok duplicate", `"code":"exact-match-only"`},

		{"/v1/check?with_raw=true", lines(large, large[1:]), "ok malformed", `"raw":"` + large[1:] + `"`},
		{"/v1/check?with_raw=true", lines(rowsOf(proper), "", rowsOf(proper[1:])), "ok malformed", `"raw":` + strconv.Quote(rowsOf(proper[1:]))},
		{"/v1/check?with_raw=true", zipped(t, "a.txt", lines(rowsOf(proper), "", rowsOf(solution[1:])), "b.txt", strings.ReplaceAll(lines(rowsOf(relabelled), "", rowsOf(proper[1:])), "\n", "\r\n")),
			"ok malformed ok malformed", `"raw":` + strconv.Quote(rowsOf(proper[1:]))},
		{"/v1/check?with_raw=true&name=a.yaml", lines("- id: a", "  puzzle: '"+proper+"'", "- id: b", "  puzzle: '"+proper[1:]+"'"), "ok malformed", `"raw":"puzzle: '` + proper[1:] + `'"`},
		{"/v1/check?verbose=true", zipped(t, "a.txt", proper, "README.md", "Some words."), "ok", `"member":"README.md"}]`},
		{"/v1/check?size_boxes=3x2", lines(proper, tallGrid), "ok ok", `"box":"3x2"`},
		{"/v1/check?size_boxes=1x5", proper, "bad-parameter", "only with --box"},
		{"/v1/check?size_symbols=0123456789ABCDEF", lines(zeroed(conflicting), hexGrid), "conflict ok", ""},
		{"/v1/check?size_boxes=3x2,2x3", proper, "bad-parameter", "two shapes"},
		{"/v1/check?size_boxes=3x2&box=3x3", proper, "bad-parameter", "every board"},
		{"/v1/check", lines("puzzle,solution", ".1"+large[2:]+","+hexGrid), "ok", `"symbols":["0"`},
		{"/v1/check", lines("puzzle,solution", ".2"+large[2:]+","+hexGrid), "wrong-answer", `"changed":["r1c2"]`},
		{"/v1/check", lines("puzzle,solution", "G"+large[1:]+",G"+hexGrid[1:]), "wrong-answer", `"blanks"`},
		{"/v1/check?strict=true", lines(proper, "the end"), "ok malformed", ""},
		{"/v1/check?answer_field=solution", unread, "ok", `"field":"prediction"`},
		{"/v1/check", unread, "unreadable", "prediction is not read"},
		{"/v1/check?partial=true", unread, "ok", `"errors":[{"code":"unreadable"`},
		{"/v1/check?with_answers=true&answer_field=solution", unread, "ok", `"answer":"` + solution},

		{"/v1/check?" + paths + "none", nested, "ok", `"id":"k7"`},
		{"/v1/solve?puzzle_field=doc.b&id_field=doc.key", nested, "ok", `"id":"k7"`},
		{"/v1/grade?" + paths + "out[].said", nested, "correct no-answer", `"puzzles":["doc.b"],"response":"out[].said","id":"doc.key"`},
		{"/v1/grade?by=level&" + paths + "out[].said", nested, "correct no-answer", `"groups":{"easy":{"records":2`},
		{"/v1/grade?by=tier", responding(proper, solution), "bad-parameter", "tier"},
	} {
		if a := ask(t, h, posting(c.target, c.body)); a.verdicts() != c.want || !strings.Contains(a.text, c.holds) {
			t.Errorf("%s: got %d %.900s, want %q with %s", c.target, a.status, a.text, c.want, c.holds)
		}
	}
}

func TestVerboseListsSkippedLines(t *testing.T) {
	h := newHandler(defaultLimits())
	skipped := func(target, body string) []skippedText {
		var reply struct{ Skipped []skippedText }
		if a := ask(t, h, posting(target, body)); a.status != http.StatusOK || json.Unmarshal([]byte(a.text), &reply) != nil {
			t.Fatalf("%s: got %.300s", target, a.text)
		}
		return reply.Skipped
	}
	archive := zipped(t, "a.txt", lines("# mine", proper, "<b>the end</b>"))
	const want = "[{{set.zip a.txt  1} comment # mine} {{set.zip a.txt  3} skipped <b>the end</b>}]"
	for _, path := range []string{"/v1/check", "/v1/solve"} {
		if got := fmt.Sprint(skipped(path+"?verbose=true&name=set.zip", archive)); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	if got := skipped("/v1/check", archive); got != nil {
		t.Errorf("without verbose: got %v", got)
	}
	if got := skipped("/v1/check?verbose=true", strings.Repeat(lines("# mine", proper), mostNotes+1)); len(got) != mostNotes {
		t.Errorf("got %d, want %d", len(got), mostNotes)
	}
}

// rowsOf lays cells out in lines of nine.
func rowsOf(cells string) string {
	if len(cells) <= 9 {
		return cells
	}
	return cells[:9] + "\n" + rowsOf(cells[9:])
}
