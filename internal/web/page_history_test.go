package web

import "github.com/chromedp/chromedp/kb"

// puzzleSeen is all that the page shows of a puzzle and its checks.
const puzzleSeen = `[location.hash, ...[...document.querySelectorAll("#headline, #evidence, .cell, #result [name]")]
	.map(e => [e.className, e.textContent, e.value, e.checked, e.firstChild?.value].join())]`

func testBack(p tab) {
	example := func() { p.clickButton("6×6"); p.expectGrid("2.1.6.4.......3.4..6.3.......6.4.2.1") }
	for _, c := range []struct {
		arrange  func()
		headline string
		leave    func()
	}{
		{func() {
			p.chooseCheck("rules", "Diagonals")
			p.clickCell(1, 1)
			p.press("5")
			p.clickCell(5, 5)
			p.press("5")
		}, "1 conflict", example},
		{func() { p.visit(smallJigsaw + "&regions=" + jigsawMap); p.click("#search") }, "1 conflict", func() { p.drop(p.file("a.txt", proper)); p.expectGrid(proper) }},
		{func() { p.choose("#size", "4×4"); p.setOption("regions", jigsawMap) }, "Empty board", example},
		{func() { p.paste(conflicting) }, "2 conflicts", func() { p.open("a.txt", ""); p.expectHeadline("Could not check") }},
		{func() { p.visit("#board=" + conflicting) }, "2 conflicts", func() { p.click("#clear"); p.expectHeadline("Empty board") }},
	} {
		p.visit("")
		c.arrange()
		p.expectHeadline(c.headline)
		before := p.evaluate(puzzleSeen)
		c.leave()
		after := p.evaluate("location.hash")
		for _, step := range [][3]string{{"back", puzzleSeen, before}, {"forward", "location.hash", after}, {"back", puzzleSeen, before}} {
			p.evaluate(`new Promise(done => { addEventListener("popstate", () => done()); history.` + step[0] + `() })`)
			p.expect(step[1], step[2])
		}
	}
}

func testStrayTyping(p tab) {
	for _, arrange := range []func(){
		func() { p.visit(smallJigsaw + "&regions=" + jigsawMap + "&clues=2") },
		func() { p.open("a.json", `{"puzzle":"..1.1...........","regions":"`+jigsawMap+`"}`) },
		func() { p.paste(proper); p.expectGrid(proper); p.clickCell(2, 2); p.press("9") },
	} {
		p.visit("")
		arrange()
		p.expectWithin(`[aria-busy="false"] #headline`, "conflict")
		before := p.evaluate(puzzleSeen)
		p.click("#text")
		p.press("7")
		p.expect(`/^(Could not check|Malformed)$/.test(document.getElementById("headline").textContent)`, "true")
		p.press(kb.Backspace)
		p.expect(puzzleSeen, before)
	}
}

func testUndoInFields(p tab) {
	p.click("#text")
	p.press("1")
	p.clickCell(1, 1)
	p.press("53")
	for _, name := range []string{"regions", "clues"} {
		p.click(p.unfold(name))
		p.press("2")
		p.pressWithControl("zz")
		p.expect(all("#text, [name="+name+"]")+".map(e => e.value)", ",1")
		p.expectGrid("53")
	}
}

func testRulesThatFit(p tab) {
	const rules = `["rules", "regions"].map(name => document.querySelector("[name=" + name + "]").value).join(" ")`
	p.open("a.json", `{"puzzle":"1...............","variant":"diagonal windoku","regions":"`+jigsawMap+`"}`)
	p.expectGrid("1")
	p.click("#clear")
	p.expectHeadline("Empty board")
	p.expect(rules, "diagonal,windoku "+jigsawMap)
	p.choose("#size", "9×9")
	p.expect(rules, "diagonal,windoku ")
	p.expectText("#evidence li", "The regions do not fit 9×9. Undo brings them back.")
	p.choose("#size", "6×6")
	p.expect(rules, "diagonal ")
	p.expectText("#evidence li", "The windows do not fit 6×6. Undo brings them back.")
	p.pressWithControl("zz")
	p.expect(rules, "diagonal,windoku "+jigsawMap)
}
