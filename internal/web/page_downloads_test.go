package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	cdp "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// download presses a button, and returns the name and the text of what the page saves.
func (p tab) download(label string) string {
	p.Helper()
	p.evaluate(`(() => {
		window.saved = undefined;
		URL.createObjectURL = blob => (window.blob = blob, "blob:none");
		HTMLAnchorElement.prototype.click = async function () { window.saved = this.download + "\n" + await blob.text() };
	})()`)
	p.clickButton(label)
	p.expect("typeof saved", "string")
	return strings.ReplaceAll(p.evaluate("saved"), "\r\n", "\n")
}

// The security policy must let the file through.
func testSavedFile(p tab) {
	folder, table := p.TempDir(), wrapping(p.T, "duckdb.parquet")
	p.must(chromedp.Call(p.devTools(), cdp.SetDownloadBehavior, cdp.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))
	p.open("set.parquet", table)
	p.clickButton("Download passing")
	want := ask(p.T, newHandler(defaultLimits()), posting("/v1/filter?match=equivalent", table)).text
	eventually(p.T, "the file is saved", func() bool {
		got, err := os.ReadFile(filepath.Join(folder, "set-passing.parquet"))
		return err == nil && string(got) == want
	})
}

func testDownloads(p tab) {
	expect := func(label string, want ...string) {
		p.Helper()
		if got := p.download(label); got != lines(want...) {
			p.Errorf("%s: got\n%swant\n%s", label, got, lines(want...))
		}
	}
	header, passing := "id,puzzle,solution,note", "a,"+proper+","+solution+",easy"
	p.open("set.csv.gz", gzipped(lines(header, passing, `"@a,""b""",`+conflicting+",,", "c,"+relabelled+",,")))
	p.expectHeadline("2 conflicts")
	expect("Download passing", "set-passing.csv", header, passing)

	// A document's records cannot be cut out.
	p.open("set.json", fmt.Sprintf(`[{"id":"=1+1","puzzle":%q,"solution":%q},{"id":"@a,\"b\"","puzzle":%q}]`, proper, solution, conflicting))
	p.expectWithin("#summary", "2 boards")
	expect("Download passing", "set-passing.csv", "id,puzzle,solution", "'=1+1,"+proper+","+solution)
	p.expectWithin("#saving", "could not be copied as they are")
	expect("Download findings", "set-findings.csv", "place,id,verdict,finding,evidence,board",
		`"line 1, column 258","'@a,""b""",conflict,"8 appears twice in column 1: r1c1, r4c1",`+
			`"8 appears twice in column 1: r1c1, r4c1; 8 appears twice in box 1: r1c1, r3c3",`+conflicting)

	p.site.Close()
	p.clickButton("Download passing")
	p.expectWithin("#saving", "Not saved: No answer from the server")
}

// reopen saves a file that has a name and holds some texts, and opens it.
func (p tab) reopen(label, wantName string, parts ...string) {
	p.Helper()
	name, content, _ := strings.Cut(p.download(label), "\n")
	for _, part := range parts {
		if !strings.Contains(content, part) {
			p.Errorf("%s lacks %q:\n%s", name, part, content)
		}
	}
	p.open(name, content)
	p.expect(all("#file-name")+"[0].textContent", wantName)
}

func testSavedFindings(p tab) {
	packed := gzipped(lines("puzzle", proper, ambiguous))
	p.open("set.train.csv.gz", packed[:len(packed)-4])
	p.expectWithin("#summary", "Checked only in part")
	if got := p.download("Download findings"); !strings.HasPrefix(got, "set.train-findings.csv\n") || !strings.Contains(got, "not-checked,checked only in part: set.train.csv.gz") {
		p.Errorf("the findings of a cut file are\n%s", got)
	}

	p.open("set.csv", lines("puzzle,solution,variant", proper+",4"+solution[1:]+",", relabelled+",,killer", placed(0, 80)+",,diagonal"))
	p.expectText("#summary", "3 boards: 1 conflict, 1 undecided, 1 wrong-answer; 1 answer checked")
	p.reopen("Download findings", "set-findings.csv")
	p.expectText("#summary, #errors li", "3 boards: 1 conflict, 1 undecided, 1 wrong-answer; 1 answer checked")

	hex := "0.0F" + strings.Repeat(".", 252)
	p.open("set.test.txt", lines(hex, hex[1:], "1"+hex[1:]))
	p.expectText("#summary", "3 boards: 1 ok, 1 conflict, 1 malformed")
	p.reopen("Download findings", "set.test-findings.csv", ","+hex+",", ","+hex[1:]+",")
	p.expectText("#summary, #errors li", "2 boards: 1 conflict, 1 malformed")
}

func testSavedSymbols(p tab) {
	record := func(puzzle, fields string) string { return fmt.Sprintf(`{"puzzle":%q%s}`, puzzle, fields) }
	hex, numbers := "0.F"+strings.Repeat(".", 253), "16 . 10"+strings.Repeat(" .", 253)
	p.open("set.json", "["+strings.Join([]string{
		record(hex, ""), record(numbers, ""), record(tallGrid, `,"box":"3x2"`), record("1....1..........", `,"regions":"`+jigsawMap+`"`), record(conflicting, ""),
	}, ",")+"]")
	p.expectText("#summary", "5 boards: 4 ok, 1 conflict")
	p.reopen("Download passing", "set-passing.csv", hex, numbers)
	p.expectText("#summary, #errors li", "4 boards: 4 ok")

	// No table would be read in these symbols.
	p.open("words.json", "["+record("WO..............", "")+","+record("W..D.R..........", "")+"]")
	p.setOption("symbols", "WORD")
	p.expectText("#summary", "2 boards: 2 ok")
	p.reopen("Download passing", "words-passing.csv", "1..4.3")
	p.expectText("#summary, #errors li", "2 boards: 2 ok")
}

func testSavedMalformed(p tab) {
	for _, c := range []struct{ name, content, kept string }{
		{"grids.txt", lines(rowsOf(proper), "", rowsOf(proper[1:])), rowsOf(proper[1:])},
		{"table.csv", lines("id,puzzle", "a,"+proper, "b,"+proper[1:]), "b," + proper[1:]},
		{"pack.yaml", lines("- id: a", "  puzzle: '"+proper+"'", "- id: b", "  puzzle: '"+proper[1:]+"'"), proper[1:]},
		{"list.json", lines(`[{"puzzle":"`+proper+`"},`, `{"puzzle":"`+proper[1:]+`"}]`), proper[1:]},
	} {
		p.open(c.name, c.content)
		p.expectText("#file-name, #summary", c.name+" | 2 boards: 1 ok, 1 malformed")
		stem, _, _ := strings.Cut(c.name, ".")
		p.reopen("Download findings", stem+"-findings.csv", c.kept)
		p.expectHeadline("Malformed")
	}
}

// The options that made a file pass end with it, so its download cannot lean on them.
func testSavedWithoutOptions(p tab) {
	p.open("tall.txt", lines(tallGrid, conflicting, proper))
	p.setOption("box", "3x2")
	p.expectText("#summary", "3 boards: 2 ok, 1 conflict")
	p.reopen("Download passing", "tall-passing.csv", tallGrid)
	p.expectText("#summary, #errors li", "2 boards: 2 ok")

	p.open("jigsaw.txt", lines("1....1..........", "2....2..........", "11.............."))
	p.expectText("#summary", "3 boards: 3 conflict")
	p.chooseCheck("match", "Exact only")
	p.setOption("regions", jigsawMap)
	p.expectText("#summary", "3 boards: 2 ok, 1 conflict")
	p.reopen("Download passing", "jigsaw-passing.csv", jigsawMap)
	p.expectText("#summary, #errors li", "2 boards: 2 ok")

	p.open("log.csv", lines("puzzle,solution,prediction", proper+","+solution+",4"+solution[1:]))
	p.expectWithin("#summary", "Checked only in part")
	p.reopen("Download passing", "log-passing.csv", proper)
	p.expectText("#summary, #errors li", "1 board: 1 ok; 1 answer checked")
}

// A release wrote these files.
func testOldDownloads(p tab) {
	p.open("set-passing.csv", "\ufeffid,puzzle,solution,rules,box\r\n'=1+1,"+proper+","+solution+",,\r\nb,"+tallGrid+",,,3x2\r\nc,1....1..........,,jigsaw:"+jigsawMap+",2x2\r\n")
	p.expectText("#summary, #errors li", "3 boards: 3 ok; 1 answer checked")

	p.open("set-findings.csv", "\ufeffplace,id,verdict,finding,evidence,board\r\n"+
		`"line 1, column 258",a,conflict,"8 appears twice in column 1: r1c1, r4c1","8 appears twice in column 1: r1c1, r4c1",`+conflicting+"\r\n"+
		`"line 4, column 1",b,malformed,"board has 80 cells, want 81","board has 80 cells, want 81",`+"\r\n")
	p.expectText("#summary, #errors li", "2 boards: 1 conflict, 1 malformed")
}
