package web

import (
	"encoding/json"
	"fmt"

	"github.com/chromedp/chromedp/kb"
)

// paint drags from one cell straight to another.
func (p tab) paint(pointer, region, from, to string) {
	p.Helper()
	p.click(fmt.Sprintf("#palette [value=%q]", region))
	var ends [2]point
	p.must(nil, json.Unmarshal([]byte(p.evaluate(fmt.Sprintf(`JSON.stringify([%q, %q]
		.map(cell => document.querySelector(cell).getBoundingClientRect()).map(r => ({ x: r.x + r.width / 2, y: r.y + r.height / 2 })))`, from, to))), &ends))
	p.must(nil, p.browser.stroke(pointer, ends[0], ends[1]))
}

func (p tab) expectMap(want string) {
	p.Helper()
	p.expect(`new URLSearchParams(location.hash.slice(1)).get("regions")`, want)
}

func testDrawing(p tab) {
	p.visit(smallJigsaw)
	p.expectHeadline("Valid")
	p.clickButton("Draw regions")
	p.expectFocus("Row 1, column 1")
	p.paint("mouse", "D", cell(4, 4), cell(4, 1))
	p.expectMap("AABB AABB CCDD DDDD")
	p.expectHeadline("Unfinished regions")
	p.expectText("#evidence li", "region C has 2 cells, 2 too few | region D has 6 cells, 2 too many")
	p.expectText("#palette label", "A4 cells | B4 cells | C2 too few | D2 too many")
	p.expect(all(".cell")+".map(e => e.dataset.region).slice(6, 12)", "B,B,C−,C−,D+,D+")

	// A stroke is one step, and a region that is painted over can be painted again.
	p.paint("touch", "D", cell(3, 1), cell(3, 2))
	p.expectText("#palette label", "A4 cells | B4 cells | C4 too few | D4 too many")
	p.click("#undo")
	p.expectMap("AABB AABB CCDD DDDD")

	// Digits and Delete leave the board alone.
	p.evaluate(all(cell(1, 3)) + "[0].focus()")
	p.press(kb.Delete, "3", "a", kb.ArrowDown, kb.Home, kb.ArrowRight, "c", kb.Home, kb.ArrowDown, kb.ArrowDown, " ", kb.ArrowUp, kb.End, "b")
	p.expectMap("AAAB ACBB CCDB CDDD")
	p.expectText("#evidence li", "1 appears twice in region A: r1c3, r2c1")
	p.expectGrid("..1.1")

	p.clickButton("Done drawing")
	p.clickCell(2, 1)
	p.press("2")
	p.expectHeadline("Valid")
	p.expectMap("AAAB ACBB CCDB CDDD")

	p.visit(smallJigsaw + "&regions=aaab+acbb+ccdb+cddx")
	p.expectText("#evidence li", "region d has 3 cells, 1 too few | region x has 1 cell, 3 too few")
}

func testDrawingOnPhone(p tab) {
	p.becomePhone(360, 640)
	p.clickButton("Draw regions")
	p.evaluate("scrollTo(0, 60)")
	p.paint("touch", "I", cell(9, 1), cell(1, 1))
	p.expectMap("IAABBBCCC IAABBBCCC IAABBBCCC IDDEEEFFF IDDEEEFFF IDDEEEFFF IGGHHHIII IGGHHHIII IGGHHHIII")
	p.expect(all("#grid, #palette")+".map(e => e.getBoundingClientRect()).every(r => r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)", "true")
}
