package web

import (
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// dead is proper with many entries, of which only r8c7 is wrong.
const dead = "53.67891.6..195..819834..6785..6.4234.68.3791713.2...6.61..728..874193.534.286.79"

func testDeadBoard(p tab) {
	p.visit("#board=" + dead + "&require=unique")
	p.expectText("#headline, #explanation", "No solution | Remove r8c7, and the board can be finished.")
	p.expectMarked("blamed", "r8c7")
	p.clickButton("Take back r8c7")
	p.expectHeadline("Solvable and unique")
}

func testLockedGivens(p tab) {
	p.paste(proper)
	p.expectGrid(proper)
	p.click("#lock")
	p.clickCell(1, 1)
	p.press(kb.Delete, "9")
	p.expectText("#keys", "This cell is a locked given.")
	p.press(" 346")
	p.expectGrid("5346" + proper[4:])
	p.expectMarked("entry", "r1c3 r1c4")
	p.expect(all(".given")+".length", "30")
	p.expect(all(".given, .entry")+".slice(1, 3).map(e => getComputedStyle(e).fontWeight)", "700,400")

	// No digit repeats, but r1c3 and r1c4 are both wrong.
	p.clickCell(1, 3)
	p.press("12.8")
	p.click("#search")
	p.expectText("#headline, #explanation", "No solution | Take back r1c3, r1c4, and the board can be finished.")
	p.expectMarked("blamed", "r1c3 r1c4")
	p.clickButton("Take back 2 entries")
	p.expectHeadline("Solvable and unique")
	p.expectMarked("entry", "r1c6")

	p.visit("#board=" + dead + "&givens=" + proper + "&require=unique")
	p.expectText("#explanation", "Take back r8c7, and the board can be finished.")
}

func testPlayingAgain(p tab) {
	p.clickCell(1, 1)
	p.press("53")
	p.expectHeadline("Valid")
	p.expectText("#actions button, #restart", "")

	for _, arrive := range []func(){func() { p.paste(proper) }, func() { p.visit("#board=" + proper); p.click("#search") }} {
		arrive()
		p.clickButton("Lock the givens to play")
		p.clickCell(1, 3)
		p.press("46")
		p.expectMarked("entry", "r1c3 r1c4")
		p.clickButton("Clear entries")
		p.expectGrid(proper)
		p.expect(all(".given")+".length", "30")
		p.expectText("#actions button", "")
	}
}

func testWayBackWithOpenGivens(p tab) {
	const givens = "&require=unique&givens=12345"
	p.visit("#board=" + unsolvable + givens + strings.Repeat(".", 76))
	p.expectText("#explanation", "Take back any one of r1c6, r2c9, and the board can be finished.")

	// Each entry alone leaves the first row no place for a digit.
	p.visit("#board=1234567.." + ".......89" + strings.Repeat(".", 63) + givens + "67" + strings.Repeat(".", 74))
	p.expectMarked("blamed", "r2c8 r2c9")
	p.clickButton("Take back 2 entries")
	p.expectHeadline("Solvable, but not unique")
}

func testNoWayBack(p tab) {
	p.visit("#require=unique&board=" + unsolvable[:80] + "1&givens=" + unsolvable)
	p.expectWithin("#explanation", "The givens have no solution by themselves")
	p.clickButton("Unlock the givens")
	p.expectWithin("#explanation", "Remove any one of r1c2, r1c3, r1c4, r1c5, r1c6, r2c9, and")

	// Two faults that share no cell.
	p.visit("#require=unique&board=" + unsolvable[:63] + "9........" + ".45678123")
	p.expectWithin("#explanation", "Removing one cell is not enough")
}
