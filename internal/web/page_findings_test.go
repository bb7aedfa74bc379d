package web

import (
	"os"
	"runtime"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// expectLines compares the lines of the listed findings.
func (p tab) expectLines(want string) {
	p.Helper()
	p.expect(all(".spot")+`.map(e => /line (\d+)/.exec(e.textContent)[1]).join(" ")`, want)
}

func testDuplicates(p tab) {
	table, err := os.ReadFile("../../examples/train.csv")
	p.must(nil, err)
	p.open("train.csv", string(table))
	p.expectLines("3 6 7")
	p.click("#finding-2")
	p.expectHeadline("Duplicate")
	p.expectText("#evidence li", "first at line 2")
	p.expectWithin("#place", "id t6")
	p.clickButton("Show the first")
	p.expectText("#headline, #place", "Valid | line 2 · id t1")
}

func testLongFile(p tab) {
	p.drop(p.file("long.txt", strings.Repeat(lines(proper), 19_999)+conflicting))
	p.expectText("#summary", "20,000 boards: 1 ok, 1 conflict, 19,998 duplicate")
	p.click("#finding-1")
	p.press(kb.End)
	p.expectWithin(`[aria-selected="true"]`, "line 20000")
	p.expectGrid(conflicting)
	p.evaluate("new Promise(requestAnimationFrame)") // the scroll redraws the rows with the next frame
	p.click("#finding-19996")
	p.expectGrid(proper)
}

func testLongPath(p tab) {
	path := strings.Repeat("a-long-folder/", 8) + "train.csv"
	p.open("set.zip", zipped(p.T, path, lines("id,puzzle", "p1,"+proper, "p2,"+proper[1:])))
	p.expectWithin("#place", path+", line 3")
	for _, width := range []int64{1280, 360} {
		p.do(chromedp.EmulateViewport(width, 800))
		p.expectWithin(".fault", "board has 80 cells, want 81")
		p.expectText(".id", "id p2")
		p.expect(all(".spot, .id, .path")+".filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)", "path")
		p.expect(all(".fault")+".every(e => e.clientWidth > 0.75 * e.parentElement.clientWidth)", "true")
	}
}

func testMarkup(p tab) {
	if runtime.GOOS == "windows" {
		p.Skip("Windows allows no markup in a file's name")
	}
	const name = `<b id="made">&amp;.txt`
	p.drop(p.file(name, zipped(p.T, name, lines(proper, conflicting))))
	p.expectText("#file-name, .path", name+" | "+name)
	p.expect(all("#made")+".length", "0")

	p.drop(p.file(name, ""))
	p.expectText("#explanation", name+": the input is empty")
	p.expect(all("#made")+".length", "0")
}

func testExactPlace(p tab) {
	damaged := "<b>p2,53.%" + proper[4:]
	p.open("a.csv", lines("id,puzzle", "p1,"+proper, damaged))
	p.expectText("#headline, #place, #quotation", "Malformed | line 3, column 10 · id <b>p2 | "+damaged)
	p.expectText(".spot, .id", "line 3, column 10 | id <b>p2")
	p.expectWithin(".fault", `"%"`)
}

func testHiddenVerdict(p tab) {
	answer := solution[:32] + "3" + solution[33:]
	p.paste(lines("puzzle,solution", ambiguous+","+answer))
	p.expectHeadline("Wrong answer")
	for _, step := range []func(){func() { p.click("#search") }, p.reload} {
		step()
		p.expectHeadline("Solvable, but not unique; wrong answer")
		p.expectWithin("#evidence", "in the answer, 3 appears twice in row 4: r4c6, r4c9")
		p.expectMarked("differs", "r4c6 r4c9 r5c6 r5c9")
		p.expectText(".added span", "3 | 3 | 3 | 1")
		p.expect(`new URLSearchParams(location.hash).get("answer")`, answer)
	}
	p.paste(lines("puzzle,solution", proper+","+solution, ambiguous+","+answer))
	p.expectWithin(".fault", "wrong answer")
}

func testDisguisedDuplicate(p tab) {
	p.open("a.csv", lines("puzzle", proper, relabelled))
	p.expectWithin("#explanation", "in disguise")
	p.reload()
	p.expectWithin("#explanation", "in disguise")

	p.open("a.txt", lines(proper, relabelled))
	p.chooseCheck("match", "Exact only")
	p.expectText("#summary", "2 boards: 2 ok")
	p.expectWithin("#scope", "disguised duplicates.")

	// Large boards are matched exactly, and that is no error.
	large := "1" + strings.Repeat(".", 255)
	p.open("mixed.txt", lines(large, large, proper, relabelled))
	p.expectText("#summary, #errors li", "4 boards: 2 ok, 2 duplicate")
	p.expectWithin("#scope", "disguised duplicates above 9×9")
	p.reload()
	p.expectHeadline("Duplicate")
}

func testAccount(p tab) {
	p.open("a.csv", lines("puzzle,solution,prediction", proper+","+solution+",4"+solution[1:], "<i>the end</i>"))
	p.expectText("#summary", "Checked only in part. 1 board: 1 ok; 1 answer checked; 1 line skipped")
	p.click("#skipped-title")
	p.expectText("#skipped li", "line 3, skipped: <i>the end</i>")
	p.expectText("#unread-title", "Not read: prediction")
	p.click("#unread-title")
	p.expectWithin("#unread li", "prediction: a model's output")
	p.expectNoViolations()

	p.clickButton("Check as the answer")
	p.expectHeadline("Wrong answer")
}
