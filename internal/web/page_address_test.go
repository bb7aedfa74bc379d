package web

import (
	"fmt"
	"net/url"
	"os/exec"
	"strings"
	"testing"
)

var wrongAnswerTable = lines("puzzle,solution", proper+",4"+solution[1:80]+".")

// smallJigsaw has a conflict under jigsawMap, and none with boxes.
const smallJigsaw = "#board=0010100000000000&box=2x2"

func zeroed(board string) string { return strings.ReplaceAll(board, ".", "0") }

func testReload(p tab) {
	const seen = `[...document.querySelectorAll("#headline, #explanation, #solve, .cell")].map(e => e.className + e.textContent + (e.firstChild.value ?? ""))`
	for headline, arrange := range map[string]func(){
		"No solution":         func() { p.clickCell(1, 1); p.press("531", proper[3:]); p.click("#solve") },
		"Solvable and unique": func() { p.paste(proper); p.expectHeadline("Valid"); p.click("#solve") },
		"Wrong answer":        func() { p.paste(wrongAnswerTable) },
		"Duplicate":           func() { p.paste(lines(proper, proper)) },
		"Valid":               func() { p.paste(proper); p.expectHeadline("Valid"); p.click("#lock"); p.clickCell(1, 3); p.press("4") },
	} {
		p.visit("")
		arrange()
		p.expectHeadline(headline)
		before := p.evaluate(seen)
		p.reload()
		p.expectHeadline(headline)
		p.expect(seen, before)
	}
}

// These addresses were given out by a release, and have to keep their meaning.
func testOldAddresses(p tab) {
	for _, c := range []struct{ fragment, headline, grid string }{
		{"#board=" + proper, "Valid", proper},
		{"#board=" + unsolvable + "&require=unique", "No solution", unsolvable},
		{"#board=" + unsolvable + "&require=other&more=1", "Valid", unsolvable},
		{"#require=unique", "Empty board", ""},
		{"#box=4x4", "Empty board", ""},
		{"#board=1.......1" + strings.Repeat(".", 27) + "&box=3x2", "Valid", "1.......1"},
		{"#board=1.......1" + strings.Repeat(".", 27) + "&box=2x3", "1 conflict", "1.......1"},
		{"#board=G.A" + strings.Repeat(".", 253) + "&box=4x4", "Valid", "G.A"},
		{"#board=1.G" + strings.Repeat(".", 253) + "&box=4x4&symbols=0%2C1%2C2%2C3%2C4%2C5%2C6%2C7%2C8%2C9%2CA%2CB%2CC%2CD%2CE%2CF", "Valid", "0.F"},
		{"#board=" + zeroed(dead) + "&givens=" + zeroed(proper) + "&require=unique&budget=500000000", "No solution", dead},
		{"#board=" + zeroed(proper) + "&answer=4" + solution[1:], "Wrong answer", proper},
		{"#board=" + zeroed(relabelled) + "&repeats=" + zeroed(proper), "Duplicate", relabelled},
		{"#board=" + zeroed(relabelled) + "&repeats=" + zeroed(proper) + "&match=exact", "Valid", relabelled},
		{"#board=" + zeroed(proper) + "&require=minimal&clues=17-25&symmetry=mirror", "Off-style", proper},
		{"#board=" + zeroed(proper) + "&show=solution", "Solvable and unique", proper},
		{"#board=" + zeroed(placed(0, 80)) + "&variant=diagonal", "1 conflict", placed(0, 80)},
		{"#board=" + zeroed(placed(0, 15, 34, 80)) + "&variant=diagonal&rules=windoku", "2 conflicts", placed(0, 15, 34, 80)},
		{"#board=" + zeroed(placed(0, 15, 34, 80)) + "&rules=x+hyper", "2 conflicts", placed(0, 15, 34, 80)},
		{"#board=" + zeroed(placed(0, 80)) + "&rules=x", "1 conflict", placed(0, 80)},
		{smallJigsaw + "&regions=abc", "Could not check", "..1.1"},
		{"#board=" + zeroed(proper) + "&variant=other", "Undecided", proper},
		{"#board=" + zeroed(proper) + "&variant=jigsaw", "Undecided", proper},
		{smallJigsaw + "&variant=jigsaw%3A" + jigsawMap, "1 conflict", "..1.1"},
		{smallJigsaw + "&variant=jigsaw%3A" + jigsawMap + "&regions=1111222233334444", "1 conflict", "..1.1"},
		{smallJigsaw + "&regions=aaab+acbb+ccdb+cddd", "1 conflict", "..1.1"},
		{smallJigsaw + "&regions=10,10,10,11,10,12,11,11,12,12,13,11,12,13,13,13", "1 conflict", "..1.1"},
		{smallJigsaw + "&regions=0,1,2,4,3,6,7,11,5,8,9,12,10,13,14,15", "1 conflict", "..1.1"},
	} {
		p.visit(c.fragment)
		p.expectHeadline(c.headline)
		p.expectGrid(c.grid)
		if strings.Contains(c.fragment, "variant") { // the page writes other fields in its place
			p.reload()
			p.expectHeadline(c.headline)
		}
	}
}

func testAddress(p tab) {
	shared := "#board=A.A" + strings.Repeat(".", 141) + "&box=3x4&symbols=" + url.QueryEscape("a,b,c,d,e,f,g,h,i,j,k,l") + "&require=unique"
	p.visit(shared)
	p.expectText("#evidence li", "j appears twice in row 1: r1c1, r1c3 | j appears twice in box 1: r1c1, r1c3")
	p.clickCell(1, 3)
	p.press("B")
	p.expectHeadline("Solvable, but not unique")
	p.expect("location.hash", zeroed(strings.Replace(shared, "A.A", "A.2", 1)))

	p.paste(proper)
	p.expect("location.hash", "#board="+zeroed(proper)+"&require=unique")
	p.evaluate("history.back()")
	p.expectGrid("j.b")

	p.evaluate(`location.hash = "board=` + proper[1:] + `"`)
	p.expectText("#explanation", "The address holds no board: board has 80 cells, want 81.")
	p.expect("location.hash", "#board="+proper[1:])
	p.click("#undo")
	p.expectGrid("j.b")

	p.visit("#board=" + proper + "&givens=" + solution)
	p.expectText("#explanation", "The address holds no board: a given is not on the board.")
}

// linkIn returns the first link that linkify-it, the detector of markdown-it, finds.
func linkIn(t *testing.T, text string) string {
	t.Helper()
	findNodeModule(t, "linkify-it")
	const script = `process.stdout.write(new (require("linkify-it").LinkifyIt)().match(process.argv[1])[0].raw)`
	link, err := exec.CommandContext(t.Context(), findProgram(t, "node"), "-e", script, text).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, link)
	}
	return string(link)
}

func testLinksSurviveText(p tab) {
	if dotted := p.site.URL + "/#board=" + unsolvable; linkIn(p.T, dotted) == dotted {
		p.Fatal("the detector does not cut a link that ends in dots, so it proves nothing")
	}
	for _, fragment := range []string{
		"#board=" + unsolvable,
		"#board=" + unsolvable + "&givens=1" + strings.Repeat(".", 80),
		"#board=" + proper + "&answer=" + solution[:80] + ".",
		"#board=" + proper + "&require=unique&show=solution",
		"#board=G" + strings.Repeat(".", 624) + "&box=5x5",
		"#board=1" + strings.Repeat(".", 15) + "&box=2x2&symbols=a,b,_,*",
	} {
		p.visit(fragment)
		p.expect(`document.getElementById("verdict").ariaBusy`, "false")
		address := p.evaluate("location.href")
		for _, text := range []string{"Try %s.", "Stuck (see %s), any idea?"} {
			if got := linkIn(p.T, fmt.Sprintf(text, address)); got != address || strings.ContainsAny(p.evaluate("location.hash"), "._*") {
				p.Errorf("%s is found as %s, or has a sign that Markdown takes", address, got)
			}
		}
	}
}

func testLateReply(p tab) {
	p.paste(proper)
	p.expectHeadline("Valid")
	for _, startSlow := range []func(){
		func() { p.clickCell(1, 1); p.press(" ") },
		func() { p.drop(p.file("slow.txt", solution)) },
		func() { p.click("#solve") },
	} {
		release := p.holdNextReply()
		startSlow()
		p.expectText("#headline", "Checking…")
		p.clickCell(1, 1)
		p.press("7")
		p.expectHeadline("2 conflicts")
		release()
		p.expectHeadline("2 conflicts")
		p.expectGrid("7" + proper[1:])
		p.paste(proper)
		p.expectHeadline("Valid")
	}

	release := p.holdNextReply()
	p.press("9")
	p.paste(solution)
	p.expectHeadline("Solved")
	release()
	p.expectHeadline("Solved")
}
