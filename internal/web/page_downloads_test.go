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
	p.expectText("#file-name", wantName)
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

// A release wrote these files.
func testOldDownloads(p tab) {
	p.open("set-passing.csv", "\ufeffid,puzzle,solution,rules,box\r\n'=1+1,"+proper+","+solution+",,\r\nb,"+tallGrid+",,,3x2\r\nc,1....1..........,,jigsaw:"+jigsawMap+",2x2\r\n")
	p.expectText("#summary, #errors li", "3 boards: 3 ok; 1 answer checked")

	p.open("set-findings.csv", "\ufeffplace,id,verdict,finding,evidence,board\r\n"+
		`"line 1, column 258",a,conflict,"8 appears twice in column 1: r1c1, r4c1","8 appears twice in column 1: r1c1, r4c1",`+conflicting+"\r\n"+
		`"line 4, column 1",b,malformed,"board has 80 cells, want 81","board has 80 cells, want 81",`+"\r\n")
	p.expectText("#summary, #errors li", "2 boards: 1 conflict, 1 malformed")
}
