package web

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func testTyping(p tab) {
	p.clickCell(1, 1)
	p.press("5.0 5")
	p.expectText("#evidence li", "5 appears twice in row 1: r1c1, r1c5")
	p.expectMarked("conflict", "r1c1 r1c5")
	p.expectMarked("unit", "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9")

	p.press(kb.Backspace, "a")
	p.expectText("#keys", "“a” is not one of 1 to 9.")
	p.expectHeadline("Valid")
	p.expectMarked("unit", "")
	p.expectGrid("5")

	p.paste(solution[:7] + "...." + solution[11:])
	p.expectGrid(solution[:7] + "...." + solution[11:])
	p.clickCell(1, 8)
	p.press(solution[7:11])
	p.expectHeadline("Solved")
	p.expectGrid(solution)
	p.click("#clear")
	p.expectHeadline("Empty board")
}

func testErasing(p tab) {
	p.visit("#board=" + proper)
	p.clickCell(1, 3)
	p.press(kb.Backspace, kb.Backspace)
	p.expectGrid(proper)

	p.clickCell(1, 4)
	p.press("6", kb.Delete)
	p.expectGrid(proper)
	p.press(kb.Delete)
	p.expectGrid(proper)

	// Backspace goes back over what was typed, and no further.
	p.clickCell(1, 3)
	p.press("46", strings.Repeat(kb.Backspace, 4))
	p.expectGrid(proper)

	p.clickCell(9, 9)
	p.press("1 2")
	p.expectText("#keys", "That was the last cell.")
	p.expectGrid(proper[:80] + "1")
	p.press(kb.Backspace)
	p.expectGrid(proper[:80])
	p.press(kb.ArrowLeft, kb.Backspace)
	p.expectGrid(proper[:79])
}

func testBlankSigns(p tab) {
	p.clickCell(1, 1)
	p.press("53--7_*?x", "6..|195|")
	p.paste("0,0,0")
	p.paste("-98")
	p.expectGrid(proper[:21])

	// A refusal outlasts the next key, and ends a pasted row.
	p.press("y1")
	p.expectText("#keys", "“y” is not one of 1 to 9.")
	p.paste("2z3")
	p.expectGrid(proper[:21] + "12")
}

func testUndo(p tab) {
	p.visit("#board=" + proper)
	p.expect(all(`[aria-disabled="true"]`)+".map(e => e.id)", "undo,redo")
	p.clickCell(1, 3)
	p.press("168")
	p.expectGrid("53168" + proper[5:])
	p.pressWithControl("zz")
	p.expectGrid("531" + proper[3:])
	p.expectFocus("Row 1, column 4")
	p.pressWithControl("Zy")
	p.expectGrid("53168" + proper[5:])
	p.pressWithControl("zzz")
	p.press("4")
	p.pressWithControl("y")
	p.expectGrid("534" + proper[3:])

	const snapshot = `[location.hash, document.querySelector("main").innerText, document.getElementById("search").checked]`
	for _, c := range []struct {
		change   func()
		headline string
	}{
		{func() { p.click("#clear") }, "Empty board"},
		{func() { p.choose("#size", "4×4") }, "Empty board"},
		{func() { p.choose("#symbols", "A–I") }, "Valid"},
		{func() { p.click("#lock") }, "Valid"},
		{func() { p.click("#search") }, "Solvable and unique"},
		{func() { p.click("#solve") }, "Solvable and unique"},
		{func() { p.clickButton("Many boards") }, "2 conflicts"},
		{func() { p.open("a.txt", solution) }, "Solved"},
	} {
		p.expectHeadline("Valid")
		before := p.evaluate(snapshot)
		c.change()
		p.expectHeadline(c.headline)
		after := p.evaluate(snapshot)
		if after == before {
			p.Fatalf("nothing changed on the way to %q", c.headline)
		}
		for _, step := range [][2]string{{"#undo", before}, {"#redo", after}, {"#undo", before}} {
			p.click(step[0])
			p.expect(snapshot, step[1])
		}
	}
}

func testUndoOfInput(p tab) {
	p.open("a.txt", lines(proper, conflicting, proper[1:], "11"+proper[2:]))
	p.click("#finding-1")
	p.click("#finding-2")
	p.setOption("box", "2x2")
	p.expectWithin("#in-force", "Box shape: 2x2")
	p.expectHeadline("2 conflicts")
	p.click("#text")
	p.press("1234")
	p.expectHeadline("Could not check")

	p.pressWithControl("zzz")
	p.expectText("#file-name", "a.txt")
	p.expectWithin(`[aria-selected="true"]`, "line 4")
	p.expect(all("#text, [name=box]")+".map(e => e.value)", ",")
	p.pressWithControl("z")
	p.expectGrid(conflicting)
}

func testSymbolsAndBoxes(p tab) {
	p.choose("#size", "16×16")
	p.clickCell(1, 1)
	p.press("12 10 16 1 2 . 3  4,1.5")
	p.expectCells("12,10,16,1,2,,3,,4,1,,5")
	p.press("F")
	p.expectText("#keys", "“F” is not one of 1 to 16.")
	p.press("14")
	p.pressWithControl("z")
	p.choose("#symbols", "1–G")
	p.expectCells("C,A,G,1,2,,3,,4,1,,5")

	p.click("#clear")
	p.clickCell(1, 1)
	p.press("1f")
	p.choose("#symbols", "0–F")
	p.clickCell(1, 3)
	p.press("0.a 0")
	p.expectCells("1,F,0,,A,,0")
	p.reload()
	p.expectText("#evidence li", "0 appears twice in row 1: r1c3, r1c7")

	p.choose("#size", "16×16")
	p.clickCell(1, 1)
	p.press("1 2 9")
	for _, step := range [][2]string{{"1–G", "1,2,9"}, {"0–F", "1,2,9"}, {"A–P", "A,B,I"}, {"0–F", "1,2,9"}, {"A–P", "A,B,I"}, {"1–16", "1,2,9"}} {
		p.choose("#symbols", step[0])
		p.expectCells(step[1])
	}

	p.choose("#size", "6×6")
	p.clickCell(1, 1)
	p.press("1.......1")
	p.expectHeadline("1 conflict")
	p.choose("#box", "3×2 tall boxes")
	p.expectHeadline("Valid")
	p.expectGrid("1.......1")
}

func testOtherSizes(p tab) {
	p.paste(lines("......", "......", "...1..", ".....1", "......", "......"))
	p.expectMarked("unit", "r3c4 r3c5 r3c6 r4c4 r4c5 r4c6")
	p.setOption("box", "3x2")
	p.expectHeadline("Valid")
	p.clickCell(6, 5)
	p.press("1")
	p.expectMarked("unit", "r4c5 r4c6 r5c5 r5c6 r6c5 r6c6")

	p.click("#clear")
	p.paste("12" + strings.Repeat(" .", 11) + strings.Repeat("\n."+strings.Repeat(" .", 11), 11))
	p.expectGrid("12")
	p.clickCell(1, 2)
	p.press("1 10212")
	p.expectText("#evidence li", "12 appears twice in row 1: r1c1, r1c5")
	p.expectCells("12,1,10,2,12")
}

func testDragging(p tab) {
	p.visit("#board=" + proper)
	p.evaluate(`addEventListener("dragstart", () => window.drags = (window.drags ?? 0) + 1)`)
	p.do(chromedp.DoubleClick(chromedp.CSS(cell(1, 1))), chromedp.DragAndDrop(chromedp.CSS(cell(1, 1)), chromedp.CSS(cell(3, 1))))
	p.expect("window.drags", "1")
	p.do(chromedp.DragAndDrop(chromedp.CSS("footer a"), chromedp.CSS(cell(3, 1))))
	p.expect("window.drags", "2")
	p.expectHeadline("Valid")
	p.expectGrid(proper)
	p.expect(`document.getElementById("undo").ariaDisabled`, "true")
}

// beforeInput is all that some keyboards send, as for Backspace in an empty field.
func (p tab) beforeInput(inputType, data string) {
	p.Helper()
	p.evaluate(fmt.Sprintf(`document.activeElement.dispatchEvent(new InputEvent("beforeinput", { inputType: %q, data: %q, bubbles: true, cancelable: true }))`, inputType, data))
}

func testSoftKeyboard(p tab) {
	p.clickCell(1, 1)
	p.commit("5")
	p.commit("３")
	p.beforeInput("insertText", "04")
	p.expectGrid("53.4")
	p.beforeInput("deleteContentBackward", "")
	p.expectGrid("53")
	p.beforeInput("historyUndo", "")
	p.expectGrid("53.4")
	p.evaluate(`document.execCommand("insertText", false, "7")`) // only an input event
	p.expectGrid("53.7")
}

func testComposition(p tab) {
	p.choose("#symbols", "A–I")
	p.expectHeadline("Empty board")
	p.clickCell(1, 1)
	release := p.holdNextReply()
	p.commit("c")
	p.compose("a")
	release() // redraws the grid under the keyboard
	p.expect("document.activeElement.value", "a")
	p.compose("ab")
	p.commit("ab")
	p.expectGrid("CAB")
	p.expectFocus("Row 1, column 4")

	p.compose("d")
	p.clickCell(2, 1)
	p.expectFocus("Row 2, column 1")
	p.compose("e")
	p.compose("")
	p.commit("f")
	p.expectGrid("CABD.....F")
}
