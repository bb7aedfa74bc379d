package web

import (
	"fmt"
)

func testRules(p tab) {
	p.expectText(".options label", "")
	p.chooseCheck("rules", "Diagonals")
	p.expectMarked("diagonal-2", "r1c9 r2c8 r3c7 r4c6 r5c5 r6c4 r7c3 r8c2 r9c1")
	p.clickCell(1, 1)
	p.paste(placed(0, 80))
	for _, step := range []func(){func() {}, p.reload} {
		step()
		p.expectText("#evidence li", "1 appears twice in diagonal 1: r1c1, r9c9")
		p.expectMarked("unit", "r1c1 r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9")
	}

	p.paste(placed(15, 34, 56))
	p.expectHeadline("Valid")
	p.expectMarked("diagonal-1", "")
	p.chooseCheck("rules", "Windows")
	p.expectText("#evidence li", "1 appears twice in window 2: r2c7, r4c8")
	p.expectMarked("unit", "r2c6 r2c7 r2c8 r3c6 r3c7 r3c8 r4c6 r4c7 r4c8")
	p.expect(all(".window")+".length", "36")
	p.clickCell(4, 8)
	p.press(" ")
	p.expectWithin("#explanation", "in a row, column, box or window.")
	p.clickButton("Remove")
	p.expectMarked("window", "")

	p.visit("#board=" + proper + "&rules=killer")
	p.expectHeadline("Undecided")
}

func testRegions(p tab) {
	p.paste("..1.1...........")
	p.expectHeadline("Valid")
	p.click(p.unfold("regions"))
	p.paste("aaab\nacbb\nccdb\ncddd")
	p.press("\t")
	for _, step := range []func(){func() {}, p.reload} {
		step()
		p.expectText("#evidence li", "1 appears twice in region 1: r1c3, r2c1")
		p.expectMarked("unit", "r1c1 r1c2 r1c3 r2c1")
		p.expectMarked("box-left:not(:first-child)", "r1c4 r2c2 r2c3 r3c3 r3c4 r4c2")
	}
	p.expectNoViolations()

	// The way back and the solution follow the rules too.
	p.visit("#box=2x2&require=unique&board=1200000000000000&regions=" + jigsawMap + "&rules=diagonal")
	p.expectHeadline("No solution")
	p.visit("#box=2x2&show=solution&board=1234300000000000&rules=diagonal")
	p.expectText(".added span", "4 | 1 | 2 | 4 | 3 | 2 | 1 | 2 | 1 | 4 | 3")
}

func testDeclaredRules(p tab) {
	record := func(puzzle, fields string) string { return fmt.Sprintf(`{"puzzle":%q,%s}`, puzzle, fields) }
	for _, c := range []struct{ text, headline, evidence string }{
		{record(placed(0, 80), `"variant":"X-Sudoku"`), "1 conflict", "diagonal 1"},
		{record("..1.1...........", `"regions":"`+jigsawMap+`"`), "1 conflict", "region 1"},
		{record(proper, `"variant":"killer"`), "Undecided", "cannot be checked"},
		{record(proper, `"variant":"jigsaw"`), "Undecided", "no map of its regions"},
	} {
		p.visit("")
		p.paste(c.text)
		for _, step := range []func(){func() {}, func() { p.click("#lock") }, p.reload} {
			step()
			p.expectHeadline(c.headline)
			p.expectWithin("#evidence", c.evidence)
			p.expectNoFlag()
		}
	}
	p.clickButton("Set “Regions”…")
	p.expectFocus("regions")

	// Rules that are added do not stand in for those that cannot be checked.
	for _, added := range []string{"rules=diagonal", "regions=" + jigsawMap} {
		p.visit("#box=2x2&board=1000000000000000&variant=other&" + added)
		p.expectHeadline("Undecided")
	}
}

func testHouseStyle(p tab) {
	p.paste(proper[:80] + ".")
	p.chooseCheck("symmetry", "Rotational")
	for _, step := range []func(){func() {}, p.reload} {
		step()
		p.expectHeadline("Off-style")
		p.expectText("#evidence li", "has 1 clue with no partner under a half turn | 1 framed cell: r1c1")
		p.expectMarked("blamed", "r1c1")
	}

	p.clickCell(1, 1)
	p.paste(proper)
	p.expectHeadline("Valid")
	p.setOption("clues", "17-25")
	p.expectWithin("#evidence", "30 clues")
	p.clickButton("Remove")
	p.click(p.unfold("require"))
	p.expectHeadline("Off-style")
	p.expect(all(".blamed")+".length > 0 && location.hash.endsWith('require=minimal') && document.getElementById('search').checked", "true")
	p.click(p.unfold("require"))
	p.expectHeadline("Solvable and unique")

	p.visit("#board=" + dead + "&require=minimal&clues=17")
	p.expectHeadline("No solution; off-style")
	p.expectMarked("blamed", "r8c7")
}

func testStrict(p tab) {
	p.open("a.csv", lines("puzzle,solution", proper+","+solution, "the end"))
	p.expectText("#summary", "1 board: 1 ok; 1 answer checked; 1 line skipped")
	p.click(p.unfold("strict"))
	p.expectText("#summary", "2 boards: 1 ok, 1 malformed; 1 answer checked")
}
