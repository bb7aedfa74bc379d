package web

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/internal/write/report"
)

func zipped(t *testing.T, namesAndTexts ...string) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndTexts); i += 2 {
		member, err := w.Create(namesAndTexts[i])
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(member, namesAndTexts[i+1]) // Close repeats an error
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func wrapping(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("..", "read", "source", "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func responding(puzzle, response string) string {
	return fmt.Sprintf(`{"puzzle":%q,"response":%q}`, puzzle, response)
}

func TestVerdicts(t *testing.T) {
	mixed := lines(proper, conflicting, unsolvable, ambiguous, solution, proper[1:])
	table := lines("id,puzzle,solution", "a,"+proper+","+solution, "b,"+proper+",4"+solution[1:2]+"."+solution[3:])
	tallBoxes := lines("1.....", "..1...", "......", "......", "......", "......")
	hex := "0F0" + strings.Repeat(".", 253)
	h := newHandler(defaultLimits())
	for _, c := range []struct{ target, body, want string }{
		{"/v1/check", mixed, "ok conflict ok ok ok malformed"},
		{"/v1/check", gzipped(mixed), "ok conflict ok ok ok malformed"},
		{"/v1/check?require=solvable", mixed, "ok conflict unsolvable ok ok malformed"},
		{"/v1/check?require=unique", mixed, "ok conflict unsolvable multiple ok malformed"},
		{"/v1/check?require=solved", mixed, "incomplete conflict incomplete incomplete ok malformed"},
		{"/v1/check?require=unique&budget=1", strings.Repeat(".", 256), "undecided"},
		{"/v1/check?duplicates=true", lines(proper, proper), "ok duplicate"},
		{"/v1/check?duplicates=false", lines(proper, proper), "ok ok"},
		{"/v1/check", table, "ok wrong-answer"},
		{"/v1/check?answer_field=none", table, "ok ok"},
		{"/v1/check?puzzle_field=b&answer_field=none", lines("a,b", proper+","+conflicting), "conflict"},
		{"/v1/check?format=grid", proper, "malformed"},
		{"/v1/check", tallBoxes, "conflict"},
		{"/v1/check?box=3x2", tallBoxes, "ok"},
		{"/v1/check?symbols=0123456789ABCDEF", hex, "conflict"},
		{"/v1/check", zipped(t, "a.txt", proper, "notes.txt", "hello", "b.txt", conflicting), "ok conflict"},
		{"/v1/solve", mixed, "ok conflict unsolvable multiple ok malformed"},
		{"/v1/grade", lines(
			responding(proper, "<answer>"+solution+"</answer>"), responding(proper, "I give up."), responding(proper, proper[:2]+"4"+proper[3:]),
			responding(proper, "4"+solution[1:]), responding(proper, "531"+solution[3:]), responding(conflicting, solution),
		), "correct no-answer incomplete changed-given conflict bad-puzzle"},
		{"/v1/grade", responding(conflicting, solution), "bad-puzzle"},
		{"/v1/grade?answer_field=said", fmt.Sprintf(`{"puzzle":%q,"said":%q}`, proper, solution), "correct"},
	} {
		if a := ask(t, h, posting(c.target, c.body)); a.status != http.StatusOK || a.verdicts() != c.want {
			t.Errorf("%s: got %d %q %s, want %q", c.target, a.status, a.verdicts(), a.Error.Message, c.want)
		}
	}
}

func TestKnownCases(t *testing.T) {
	h := newHandler(defaultLimits())
	for _, c := range testkit.Cases() {
		if a := ask(t, h, posting("/v1/check?require=unique", c.Text)); a.verdicts() != c.Verdict {
			t.Errorf("%s: got %s, want %s", c.Note, a.verdicts(), c.Verdict)
		}
	}
}

func TestOnlySolveGivesTheSolution(t *testing.T) {
	h := newHandler(defaultLimits())
	if a := ask(t, h, posting("/v1/solve", proper)); a.Boards[0].Solution != solution {
		t.Errorf("solve gave %s", a.text)
	}
	if a := ask(t, h, posting("/v1/check?require=unique", proper)); strings.Contains(a.text, solution) {
		t.Errorf("check gave %s", a.text)
	}
}

func TestReplyHoldsTheCommandsObjects(t *testing.T) {
	h := newHandler(defaultLimits())
	for name, body := range map[string]string{
		"long.txt": strings.Repeat(lines(proper, conflicting, "# a note", proper[1:]), 500),
		"a.xlsx":   wrapping(t, "openpyxl.xlsx"),
		"a.npy":    wrapping(t, "flat.npy"),
		"a.pq":     wrapping(t, "duckdb.parquet"),
	} {
		var out bytes.Buffer
		reporter, opts := report.NewJSON(report.Streams{Out: &out, Err: &out}, report.Boards), pipeline.Options{All: true}
		input := pipeline.InputOf(source.Stream(name, strings.NewReader(body), source.Options{}))
		summary, err := pipeline.Check(t.Context(), []pipeline.Input{input}, opts, reporter)
		if err != nil || reporter.Finish(&summary, false) != nil {
			t.Fatal(err)
		}
		objects := strings.Split(strings.TrimSpace(out.String()), "\n")
		last := len(objects) - 1
		want := `{"boards":[` + strings.Join(objects[:last], ",") + `],"summary":` + objects[last] + "}\n"
		if a := ask(t, h, posting("/v1/check?name="+name, body)); a.text != want {
			t.Errorf("%s: got %.300s, want %.300s", name, a.text, want)
		}
	}
}

// The page sends its grid this way, and must get the same board back.
func TestRowsOfSymbolsAreReadAsSent(t *testing.T) {
	h, rng := newHandler(defaultLimits()), testkit.Rand(1)
	for _, shape := range testkit.Shapes() {
		size := shape.Size()
		for _, alphabet := range [][]string{
			strings.Split("123456789ABCDEFGHIJKLMNOP", ""), strings.Split("0123456789abcdefghijklmno", ""), strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXY", ""),
			strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25"),
		} {
			for _, board := range []testkit.Board{testkit.Empty(shape), testkit.Puzzle(rng, shape, 1), testkit.Random(rng, shape), testkit.Solved(rng, shape)} {
				rows := make([][]string, size)
				for i, digit := range board.Digits {
					rows[i/size] = append(rows[i/size], append([]string{"."}, alphabet...)[digit])
				}
				body, _ := json.Marshal(map[string]any{"puzzle": rows})
				target := fmt.Sprintf("/v1/check?format=json&box=%dx%d&symbols=%s", shape.BoxRows, shape.BoxCols, strings.Join(alphabet[:size], ","))
				a := ask(t, h, posting(target, string(body)))
				if len(a.Boards) != 1 || a.Boards[0].Board != board.String() || len(a.Boards[0].Conflicts) != len(board.Conflicts()) {
					t.Fatalf("%s %s: got %s", target, body, a.text)
				}
			}
		}
	}
}

func TestOtherContentTypesAreIgnored(t *testing.T) {
	h := newHandler(defaultLimits())
	for _, contentType := range []string{"", "application/x-www-form-urlencoded", "application/json", "text/plain; charset=utf-16"} {
		r := posting("/v1/check", conflicting)
		r.Header.Set("Content-Type", contentType)
		if a := ask(t, h, r); a.verdicts() != "conflict" {
			t.Errorf("%q: got %s", contentType, a.text)
		}
	}
}

func TestFormWithOneFile(t *testing.T) {
	const part, end = "--------1234\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a\"\r\n\r\n", "--------1234--\r\n"
	h := newHandler(defaultLimits())
	for body, want := range map[string]string{
		part + lines(proper, conflicting) + "\r\n" + end:      "ok conflict",
		part + gzipped(conflicting) + "\r\n" + end:            "conflict",
		part + proper + "\r\n" + part + proper + "\r\n" + end: "broken-body",
		part + proper + "\r\n":                                "broken-body",
		end:                                                   "broken-body",
		proper:                                                "broken-body",
	} {
		r := posting("/v1/check", body)
		r.Header.Set("Content-Type", "multipart/form-data; boundary=------1234")
		if a := ask(t, h, r); a.verdicts() != want {
			t.Errorf("%q: got %s, want %s", body, a.text, want)
		}
	}
}

func TestNamesAreOnlyText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "board.txt")
	if err := os.WriteFile(path, []byte(proper), 0o600); err != nil {
		t.Fatal(err)
	}
	h := newHandler(defaultLimits())
	for _, name := range []string{path, "<b>\"a\"</b>\r\n\x1b[1m.gz"} {
		target := "/v1/check?name=" + url.QueryEscape(name)
		if a := ask(t, h, posting(target, conflicting)); a.verdicts() != "conflict" || a.Boards[0].File != name {
			t.Errorf("%q: got %s", name, a.text)
		}
		if a := ask(t, h, posting(target, path)); a.status == http.StatusOK && a.verdicts() != "malformed" {
			t.Errorf("%q as the body: got %s", path, a.text)
		}
	}
}

func TestRefusals(t *testing.T) {
	with := func(header, value string) *http.Request {
		r := posting("/v1/check", proper)
		r.Header.Set(header, value)
		return r
	}
	broken := io.MultiReader(strings.NewReader(lines(proper)), iotest.ErrReader(io.ErrUnexpectedEOF))
	h := newHandler(defaultLimits())
	for _, c := range []struct {
		request *http.Request
		status  int
		code    code
		cause   string
	}{
		{posting("/v1/check?requires=unique", proper), 400, badParameter, `unknown parameter "requires"`},
		{posting("/v1/solve?require=unique", proper), 400, badParameter, `unknown parameter "require"`},
		{posting("/v1/check?require=best", proper), 400, badParameter, "want valid, solvable, unique, minimal or solved"},
		{posting("/v1/check?require=", proper), 400, badParameter, "parameter require"},
		{posting("/v1/check?require=valid&require=unique", proper), 400, badParameter, "more than once"},
		{posting("/v1/check?require=unique;box=3x3", proper), 400, badParameter, "malformed"},
		{posting("/v1/check?duplicates=yes", proper), 400, badParameter, "want true or false"},
		{posting("/v1/check?budget=0", proper), 400, badParameter, "whole number"},
		{posting("/v1/check?box=9x9", proper), 400, badParameter, "parameter box"},
		{posting("/v1/check?symbols=1123", proper), 400, badParameter, "twice"},
		{posting("/v1/check?name="+strings.Repeat("n", longestValue+1), proper), 400, badParameter, "1024 bytes"},
		{posting("/v1/check?puzzle_field=quiz", lines("id,puzzle", "a,"+proper)), 400, badParameter, "quiz"},
		{httptest.NewRequest("POST", "/v1/check", broken), 400, brokenBody, "did not arrive whole"},
		{with("Sec-Fetch-Site", "cross-site"), 403, crossOrigin, "other sites"},
		{with("Origin", "http://other.example"), 403, crossOrigin, "other sites"},
		{posting("/v2/check", proper), 404, notFound, "/v2/check"},
		{httptest.NewRequest("GET", "/assets/../openapi.json", nil), 404, notFound, "nothing is at"},
		{httptest.NewRequest("GET", "/v1/check", nil), 405, methodNotAllowed, "takes POST"},
		{httptest.NewRequest("OPTIONS", "/v1/check", nil), 405, methodNotAllowed, "takes POST"},
		{posting("/healthz", ""), 405, methodNotAllowed, "takes GET or HEAD"},
		{posting("/v1/check", ""), 422, noBoard, "empty"},
		{posting("/v1/check?name=notes.txt", "Just some words.\n"), 422, noBoard, "notes.txt"},
		{posting("/v1/check", cutOffExport()), 422, unreadable, "cut off"},
		{posting("/v1/check", "\xfd7zXZ\x00"), 422, unreadable, "xz"},
		{posting("/v1/grade", proper), 422, unreadable, "response"},
	} {
		a := ask(t, h, c.request)
		if a.status != c.status || a.Error.Code != c.code || !strings.Contains(a.Error.Message, c.cause) || a.Boards != nil {
			t.Errorf("%s %.60s: got %d %.200s, want %d %s about %q", c.request.Method, c.request.URL, a.status, a.text, c.status, c.code, c.cause)
		}
		if allow := a.header.Get("Allow"); (allow != "") != (c.status == 405) {
			t.Errorf("%s: status %d with Allow %q", c.request.URL, a.status, allow)
		}
	}
}

func TestEveryRouteIsLockedDown(t *testing.T) {
	h := newHandler(defaultLimits())
	for path := range h.routes {
		recorder := httptest.NewRecorder()
		h.ServeHTTP(recorder, httptest.NewRequest("GET", path, nil))
		header := recorder.Header()
		policy := header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") ||
			header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Access-Control-Allow-Origin") != "" ||
			!strings.Contains(header.Get("Content-Type"), "/") {
			t.Errorf("%s has the headers %v", path, header)
		}
	}
}
