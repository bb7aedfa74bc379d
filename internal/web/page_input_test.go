package web

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func testPasting(p tab) {
	p.click("#text")
	p.paste(conflicting)
	p.expectText("#evidence li", "8 appears twice in column 1: r1c1, r4c1 | 8 appears twice in box 1: r1c1, r3c3")
	p.expectGrid(conflicting)

	p.clickCell(1, 1)
	p.paste("5")
	p.expectHeadline("Valid")
	p.expectGrid(proper)

	p.paste(lines("My puzzle", "[[1,0,0,0],[0,0,0,0],[0,0,0,0],[1,0,0,2]]"))
	p.expectMarked("conflict", "r1c1 r4c1")
	p.expectText("#summary", "1 board: 1 conflict; 1 line skipped")
}

func testSecondPaste(p tab) {
	const text = `document.getElementById("text").value`
	p.click("#text")
	for _, board := range []string{conflicting, lines(solution), proper} {
		p.paste(board)
		p.expect(text, board)
		p.expectGrid(strings.TrimSpace(board))
	}
	p.press(kb.Enter)
	p.paste(conflicting)
	p.expectText("#summary", "2 boards: 1 ok, 1 conflict")
	p.press(kb.Backspace)
	p.paste("9")
	p.expect(text, proper+"\n"+conflicting)
}

func testEvidence(p tab) {
	p.paste(unsolvable)
	p.expectHeadline("Valid")
	p.click("#search")
	p.expectHeadline("No solution")
	p.expect(all(".blamed")+".length > 0", "true")

	p.paste(ambiguous)
	p.expectMarked("differs", "r4c6 r4c9 r5c6 r5c9")

	p.paste(wrongAnswerTable)
	p.expectHeadline("Wrong answer")
	p.expectText(".changed span", "5→4 | 9→_")

	const drawn = `[...document.querySelectorAll(".cell")].map(e => e.textContent || e.firstChild.value || ".").join("")`
	p.paste(proper)
	p.expectHeadline("Solvable and unique")
	p.expect(drawn, proper)
	p.click("#solve")
	p.expect(drawn, solution)
	p.expect("location.hash", "#board="+zeroed(proper)+"&require=unique&show=solution")
	p.click("#solve")
	p.expect(drawn, proper)
}

func testOpeningFiles(p tab) {
	p.open("book.txt.gz", gzipped(lines(proper, conflicting, proper[1:], unsolvable)))
	p.expectText("#file-name, #summary", "book.txt.gz | 4 boards: 2 ok, 1 conflict, 1 malformed")
	p.expectLines("2 3")
	p.expectWithin("#scope", "Not checked: solvability")
	p.expectGrid(conflicting)
	p.click("#finding-1")
	p.expectHeadline("Malformed")
	p.expectGrid("")

	p.click("#search")
	p.expectLines("2 3 4")
	p.expectWithin("#scope", "a unique solution")
	p.click("#passing")
	p.click("#finding-0")
	p.expectHeadline("Solvable and unique")
	p.expectGrid(proper)

	p.open("done.txt", solution)
	p.expectHeadline("Solved")
}

func testDropping(p tab) {
	p.drop(p.file("book.txt", lines(proper, conflicting)))
	p.expectGrid(conflicting)
	p.drop(p.file("a.txt", proper), p.file("b.txt", solution))
	p.expectWithin("#explanation", "a.txt, b.txt: drop one file at a time")
	p.expectGrid(conflicting)
}

func testOptionsEndWithTheirInput(p tab) {
	for _, next := range []func(){
		func() { p.open("next.csv", wrongAnswerTable) },
		func() { p.click("#text"); p.paste(wrongAnswerTable) },
		func() { p.click("#text"); p.pressWithControl("a"); p.paste(wrongAnswerTable) },
	} {
		p.clickCell(1, 1)
		p.paste(wrongAnswerTable)
		p.setOption("answer_field", "none")
		p.expectHeadline("Valid")
		p.expectWithin("#in-force", "Checked with “Answer: none”")
		p.expectWithin("#scope", "Not checked: solvability, answers.")
		next()
		p.expectHeadline("Wrong answer")
		p.expect(all("#reading input:not([type])")+`.map(e => e.value).join("")`, "")
	}

	p.open("tall.txt", lines("1.....", "..1...", "......", "......", "......", "......"))
	p.setOption("box", "3x2")
	p.expectHeadline("Valid")
	p.clickButton("Remove")
	p.expectHeadline("1 conflict")
	p.clickButton("Use “Box shape: 3×2”")
	p.expectHeadline("Valid")
	p.open("classic.txt", solution)
	p.expectHeadline("Solved")
}

func testPartialFindings(p tab) {
	p.open("mixed.zip", zipped(p.T, "a.txt", lines(proper, conflicting), "old.xls", oldWorkbook))
	p.expectHeadline("2 conflicts")
	p.expectText("#summary", "Checked only in part. 2 boards: 1 ok, 1 conflict")
	p.expectWithin("#errors", "old.xls")

	p.open("export.txt.gz", cutOffExport())
	p.expectWithin("#errors", "cut off")
	p.expectHeadline("2 conflicts")

	p.open("lone.zip", zipped(p.T, "a.txt", proper, "old.xls", oldWorkbook))
	p.expectText("#summary", "Checked only in part. 1 board: 1 ok")
	p.clickButton("Lock the givens to play")
	p.expectText(`[data-tone="doubt"] #headline`, "Valid; input checked only in part")

	p.open("notes.zip", zipped(p.T, "a.txt", proper, "README.md", "Some words."))
	p.expectText("#summary", "1 board: 1 ok; no board in README.md")

	// The command ends with status 2 when it is asked for disguises that it cannot see.
	p.open("large.txt", lines("1"+strings.Repeat(".", 255), proper))
	p.expectText("#summary", "2 boards: 2 ok")
	p.chooseCheck("match", "By the solution")
	p.expectWithin("#summary", "Checked only in part")
	p.expect(all(`[data-tone="good"]`)+".length", "0")
}
