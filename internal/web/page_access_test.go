package web

import (
	"fmt"
	"os"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func testKeyboardOnly(p tab) {
	p.evaluate(`document.querySelector("button").focus()`)
	p.press(strings.Repeat(kb.Tab, 6))
	p.expectFocus("Many boards")
	p.press(kb.Enter)
	p.expectHeadline("2 conflicts")
	p.press(kb.Tab, kb.ArrowLeft, kb.ArrowUp, kb.End, strings.Repeat(kb.ArrowDown, 7), kb.ArrowLeft)
	p.expectFocus("Row 8, column 8, conflict in column 8, conflict in box 9")
	p.press(kb.Delete)
	p.expectHeadline("Solvable and unique")

	for _, stop := range []string{"undo", "redo", "lock", "clear", "draw", "size", "symbols", "verdict", "Lock the givens to play", "search"} {
		p.press(kb.Tab)
		p.expectFocus(stop)
	}
	p.press(" ")
	p.expectHeadline("Valid")
	p.expectText("#summary", "8 boards: 6 ok, 1 conflict, 1 malformed")
	p.press(kb.Tab, kb.Enter)
	p.expectText("#solve", "Hide solution")
	p.press(strings.Repeat(kb.Tab, 3), kb.ArrowDown, kb.ArrowDown)
	p.expectFocus("findings")
	p.expectText("#evidence li", "board has 80 cells, want 81")
}

func testScreenReader(p tab) {
	p.paste(lines(proper, conflicting))
	p.expectGrid(conflicting)
	p.click("#lock")
	p.clickCell(1, 3)
	p.press("4")
	p.expectText(`[role="status"] #headline`, "2 conflicts")
	tree, err := chromedp.Call(p.devTools(), accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	p.must(nil, err)
	exposed := map[string]bool{}
	for _, node := range tree.Nodes {
		if !node.Ignored && node.Role != nil && node.Name != nil {
			exposed[fmt.Sprintf("%s %s", node.Role.Value, node.Name.Value)] = true
		}
	}
	for _, want := range []string{
		`"grid" "Sudoku board, 9 by 9"`, `"textbox" "Row 3, column 3, given, conflict in box 1"`, `"textbox" "Row 1, column 3, entry"`,
		`"button" "Undo"`, `"button" "Unlock givens"`, `"combobox" "Symbols"`, `"listbox" "Findings"`, `"textbox" "Row 9, column 1"`,
		`"heading" "2 conflicts"`, `"switch" "Solvable? Unique?"`, `"textbox" "Paste boards or drop a file"`,
	} {
		if !exposed[want] {
			p.Errorf("a screen reader does not get %s", want)
		}
	}
}

// expectNoViolations runs all of axe-core's default rules.
func (p tab) expectNoViolations() {
	p.Helper()
	if p.evaluate("typeof axe") == "undefined" {
		script, err := os.ReadFile(findNodeModule(p.T, "axe-core/axe.min.js"))
		p.must(nil, err)
		p.must(p.browser.evaluate(string(script) + `;""`))
	}
	const audit = `axe.run().then(({ passes, violations }) => passes.length === 0 ? "no rule ran" :
		violations.flatMap(rule => rule.nodes.map(node => [rule.id, node.target, node.failureSummary].join(" "))).join("\n"))`
	if violations := p.evaluate(audit); violations != "" {
		p.Errorf("at %q:\n%s", p.evaluate(textOf("#headline")), violations)
	}
}

func testAxe(p tab) {
	for _, scheme := range []string{"light", "dark"} {
		p.must(chromedp.Call(p.devTools(), emulation.SetEmulatedMedia,
			emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}))
		p.visit("#board=" + dead + "&givens=" + proper + "&require=unique")
		p.expectHeadline("No solution")
		p.expectNoViolations()

		p.open("mixed.zip", zipped(p.T, "a.txt", lines(proper, conflicting, ambiguous), "old.xls", oldWorkbook))
		p.setOption("box", "3x3")
		p.expectWithin("#in-force", "3x3")
		p.expectHeadline("2 conflicts")
		p.expectNoViolations()

		p.clickButton("Draw regions")
		p.clickCell(5, 5)
		p.expectHeadline("Unfinished regions")
		p.expectNoViolations()

		p.open("empty.txt", "")
		p.expectHeadline("Could not check")
		p.expectNoViolations()
		p.becomePhone(360, 640)
	}
}
