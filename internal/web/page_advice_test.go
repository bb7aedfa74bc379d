package web

import (
	"fmt"
	"os"
	"strings"
	"time"
)

func (p tab) expectNoFlag() {
	p.Helper()
	p.expect(`/--[a-z]+|budget/.exec(document.body.innerText)`, "null")
}

func testAdviceButtons(p tab) {
	p.paste("0123456789ABCDEF" + strings.Repeat("0", 240))
	p.expectHeadline("Malformed")
	p.expectNoFlag()
	p.clickButton("Set “Symbols”…")
	p.expectFocus("symbols")
	p.clickButton("Read as 1–G")
	p.expectHeadline("Valid")
	p.expectGrid(".123456789ABCDEF")

	p.setOption("box", "7")
	p.expectHeadline("Could not check")
	p.expectWithin("#explanation", `“Box shape” cannot be "7"`)
	p.clickButton("Remove “Box shape: 7”")
	p.expectHeadline("Valid")

	tokens := []byte(zeroed(proper))
	for i := range tokens {
		tokens[i] -= '0' - 1
	}
	header := fmt.Sprintf("%-117s\n", "{'descr': '|u1', 'fortran_order': False, 'shape': (1, 81), }")
	p.open("inputs.npy", "\x93NUMPY\x01\x00\x76\x00"+header+string(tokens))
	p.clickButton("Use “HRM or TRM tokens”")
	p.expectGrid(proper)
}

// tallGrid is solved with boxes of 3x2, and has conflicts with those of 2x3.
const tallGrid = "142536253614361425415263526341634152"

func testBoxAdvice(p tab) {
	p.open("a.csv", lines("puzzle,solution", tallGrid[:6]+strings.Repeat(".", 30)+","+tallGrid))
	p.expectHeadline("Wrong answer")
	p.clickButton("Use “Box shape: 3×2”")
	p.expectHeadline("Valid")

	p.click("#search")
	p.open("b.txt", "12...."+".....3"+strings.Repeat(".", 18)+"..3...")
	p.expectHeadline("No solution")
	p.clickButton("Use “Box shape: 3×2”")
	p.expectHeadline("Solvable, but not unique")
}

func testMixedSizes(p tab) {
	tall := func(size int) string {
		return "1" + strings.Repeat(".", size+1) + "1" + strings.Repeat(".", size*size-size-3)
	}
	p.open("mixed.csv", lines("id,puzzle", "a,"+proper, "b,"+tall(6), "c,"+tall(8), "d,0123456789ABCDEF"+strings.Repeat("0", 240)))
	p.expectText("#summary", "4 boards: 1 ok, 2 conflict, 1 malformed")
	for _, advice := range []string{"Use “Box shape: 3×2”", "Use “Box shape: 4×2”", "Read as 1–G"} {
		p.clickButton(advice)
	}
	p.expectText("#summary", "4 boards: 4 ok")

	p.open("two.csv", lines("id,puzzle", "a,"+proper, "b,"+tall(6)))
	p.expectHeadline("1 conflict")
	p.setOption("box", "3x2")
	p.expectText("#summary", "2 boards: 2 ok")
	p.expectHeadline("Valid")
	p.click(p.unfold("one_size"))
	p.expectText("#summary", "2 boards: 1 ok, 1 malformed")

	p.open("five.txt", "12345"+strings.Repeat(".", 20))
	p.expectHeadline("Could not check")
	p.setOption("box", "1x5")
	p.expectGrid("12345")

	p.open("hex.csv", lines("puzzle,solution", strings.ReplaceAll(hexGrid, "0", ".")+","+hexGrid))
	p.expectText("#summary", "1 board: 1 ok; 1 answer checked")
	p.expectCells(strings.ReplaceAll(strings.Join(strings.Split(hexGrid, ""), ","), "0", ""))
}

func testOptionsAsTheMenusWriteThem(p tab) {
	p.open("a.txt", "0123456789ABCDEF"+strings.Repeat("0", 240))
	p.setOption("symbols", "0-F")
	p.expectCells("0,1,2,3,4,5,6,7,8,9,A,B,C,D,E,F" + strings.Repeat(",0", 240))

	p.open("b.txt", tallGrid)
	p.expectGrid(tallGrid)
	p.click(p.unfold("box"))
	p.paste("3×2")
	p.press("\t")
	p.expectHeadline("Solved")
	p.chooseCheck("rules", "Diagonals and windows")
	p.expectWithin("#in-force", "“Rules: Diagonals and windows”")
}

func testSearchAdvice(p tab) {
	p.visit("#require=unique&budget=1&box=4x4&board=1" + strings.Repeat("0", 255))
	p.expectHeadline("Undecided")
	p.expectNoFlag()
	p.clickButton("Search longer")
	p.clickButton("Remove “Search steps: 10”")
	p.expectHeadline("Solvable, but not unique")

	hurried := defaultLimits()
	hurried.work = 300 * time.Millisecond
	p.site.answerWith(newHandler(hurried))
	p.open("slow.txt", slowToSolve()[:1000*626])
	p.expectWithin(".side", "the work took too long")
	p.expectNoFlag()
	p.clickButton("Search only briefly")
	p.expect("location.hash.includes('budget=100000')", "true")
}

func testUnreadable(p tab) {
	const pasteImage = `(data => {
		data.items.add(new File([new Uint8Array([0x89, 80, 78, 71, 13, 10, 26, 10])], "image.png", { type: "image/png" }));
		document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data, bubbles: true }));
	})(new DataTransfer())`
	for cause, give := range map[string]func(){
		"no board": func() { p.paste("Just some words, and no more.") },
		"empty":    func() { p.open("nothing.txt", "") },
		"an image": func() { p.evaluate(pasteImage) },
	} {
		p.visit("#board=" + conflicting)
		give()
		p.expectHeadline("Could not check")
		p.expectWithin("#explanation", cause)
		p.expectWithin("#quotation", "53..7.... 6..195...")
		p.expectGrid(conflicting)
		p.clickButton("Try this board")
		p.expectGrid(proper)
	}
	p.open("huge.txt", strings.Repeat("\n", int(defaultLimits().body)+1))
	p.expectWithin("#explanation", "the limit is 8 MiB")
	p.expectWithin("#explanation", "huge.txt")
}

func testLostFile(p tab) {
	path := p.file("book.txt", proper)
	p.drop(path)
	p.expectHeadline("Valid")
	p.must(nil, os.Remove(path))
	p.click("#search")
	p.expectWithin("#explanation", "The browser cannot read book.txt.")

	p.click("#clear")
	p.expectHeadline("Empty board")
	p.drop(p.TempDir())
	p.expectWithin("#explanation", "The browser cannot read")
	p.expectText("#actions button", "Open a file…")
}

func testSilentServer(p tab) {
	for _, ask := range []func(){func() { p.clickCell(1, 1); p.press("5") }, func() { p.open("a.txt", proper) }} {
		p.site.hang()
		p.evaluate(`AbortSignal.timeout = (real => ms => (AbortSignal.timeout = real).call(AbortSignal, ms / 100))(AbortSignal.timeout)`)
		ask()
		p.expectWithin("#explanation", "The server gave no answer within")
		p.site.answerWith(newHandler(defaultLimits()))
		p.clickButton("Try again")
		p.expectHeadline("Valid")
	}

	p.site.Close()
	p.open("b.txt", solution)
	p.expectWithin("#explanation", "Is “sudoku serve” still running?")
}
