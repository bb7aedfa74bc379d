package web

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// lacking skips a test for want of a tool, but fails it in CI.
func lacking(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI must run the browser tests, but %s", what)
	}
	t.Skip(what)
}

func findProgram(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lacking(t, fmt.Sprintf("none of %q is on PATH", names))
	return ""
}

func findNodeModule(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("node_modules", name)
	if _, err := os.Stat(path); err != nil {
		lacking(t, name+" is missing: run npm ci in internal/web")
	}
	return path
}

// A browser does what a user does, with real events.
type browser interface {
	navigate(address string) error
	reload() error
	evaluate(promise string) (string, error)
	press(keys string) error
	// pressWithControl adds Shift for a capital.
	pressWithControl(letter string) error
	click(selector string) error
	upload(selector, path string) error
	drop(paths []string) error
	// stroke presses a "mouse" or a "touch" at one point, moves it to another, and lets go.
	stroke(pointer string, from, to point) error
}

type point struct{ X, Y float64 }

// A tab shows the page to one test.
type tab struct {
	*testing.T
	browser browser
	site    *site
}

func openTab(t *testing.T, b browser) tab {
	p := tab{t, b, newSite(t)}
	p.visit("")
	p.expectHeadline("Empty board")
	return p
}

func (p tab) must(_ any, err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// visit loads the page afresh, which a new fragment alone would not.
func (p tab) visit(fragment string) {
	p.Helper()
	p.site.visits++
	p.must(nil, p.browser.navigate(fmt.Sprintf("%s/?%d%s", p.site.URL, p.site.visits, fragment)))
}

func (p tab) reload() { p.Helper(); p.must(nil, p.browser.reload()) }

func (p tab) evaluate(expression string) string {
	p.Helper()
	value, err := p.browser.evaluate("(async () => String(await (" + expression + ")))()")
	p.must(nil, err)
	return value
}

// expect waits until an expression has the wanted value.
func (p tab) expect(expression, want string) {
	p.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got := p.evaluate(expression)
		if got == want {
			return
		} else if time.Now().After(deadline) {
			p.Fatalf("%s\ngot  %q\nwant %q\non a page that says %q", expression, got, want, p.evaluate(`document.querySelector(".side").innerText`))
		}
	}
}

func all(selector string) string { return fmt.Sprintf("[...document.querySelectorAll(%q)]", selector) }

// textOf gives the texts of the visible matches, joined by " | ".
func textOf(selector string) string {
	return all(selector) + `.filter(e => e.checkVisibility()).map(e => e.textContent.replace(/\s/g, " ").trim()).join(" | ")`
}

func (p tab) expectText(selector, want string) { p.Helper(); p.expect(textOf(selector), want) }

func (p tab) expectWithin(selector, part string) {
	p.Helper()
	p.expect(fmt.Sprintf("(text => text.includes(%q) || text)(%s)", part, textOf(selector)), "true")
}

// expectHeadline does not take one that is left over from before the last change.
func (p tab) expectHeadline(want string) {
	p.Helper()
	p.expectText(`[aria-busy="false"] #headline`, want)
}

// expectGrid compares the symbols in the cells, of which want may omit the last blanks.
func (p tab) expectGrid(want string) {
	p.Helper()
	p.expect(all("#grid input")+`.map(e => e.value || ".").join("").replace(/\.+$/, "")`, strings.TrimRight(want, "."))
}

// expectCells compares the first cells, parted by commas.
func (p tab) expectCells(want string) {
	p.Helper()
	p.expect(all("#grid input")+`.map(e => e.value).join().replace(/,+$/, "")`, want)
}

// expectMarked compares the names of the cells that have a style.
func (p tab) expectMarked(style, want string) {
	p.Helper()
	p.expect(all(".cell."+style+" input")+`.map(e => e.ariaLabel.replace(/Row (\d+), column (\d+).*/, "r$1c$2")).join(" ")`, want)
}

func (p tab) expectFocus(want string) {
	p.Helper()
	p.expect(`(e => e.id || e.name || e.ariaLabel || e.textContent)(document.activeElement)`, want)
}

func (p tab) press(keys ...string) { p.Helper(); p.must(nil, p.browser.press(strings.Join(keys, ""))) }

func (p tab) pressWithControl(letters string) {
	p.Helper()
	for _, letter := range letters {
		p.must(nil, p.browser.pressWithControl(string(letter)))
	}
}

func (p tab) click(selector string) {
	p.Helper()
	p.expect(all(selector)+".some(e => e.checkVisibility())", "true")
	p.must(nil, p.browser.click(selector))
}

func (p tab) clickButton(label string) {
	p.Helper()
	p.expect(fmt.Sprintf(`%s.filter(e => e.toggleAttribute("data-wanted", e.checkVisibility() && e.textContent === %q)).length`, all("button"), label), "1")
	p.click("[data-wanted]")
}

func cell(row, column int) string {
	return fmt.Sprintf("#grid > :nth-child(%d) > :nth-child(%d) > input", row, column)
}

func (p tab) clickCell(row, column int) { p.Helper(); p.click(cell(row, column)) }

// choose picks from a menu by label. A headless browser opens none.
func (p tab) choose(menu, label string) {
	p.Helper()
	p.expect(fmt.Sprintf(`(menu => {
		const option = [...menu.options].find(e => e.text === %q);
		if (!option || !menu.checkVisibility()) return menu.outerHTML;
		option.selected = true;
		return menu.dispatchEvent(new Event("change", { bubbles: true }));
	})(document.querySelector(%q))`, label, menu), "true")
}

// setOption uses no pointer, since a reply that is on its way may move the control from under that.
func (p tab) setOption(name, value string) {
	p.Helper()
	p.expect(fmt.Sprintf(`(field => {
		field.focus();
		field.setSelectionRange(field.value.length, field.value.length);
		return document.activeElement === field;
	})(document.querySelector(%q))`, p.unfold(name)), "true")
	p.press(value, "\t")
}

func (p tab) chooseCheck(name, label string) { p.Helper(); p.choose(p.unfold(name), label) }

// unfold brings the control of an option into sight, and returns its selector.
func (p tab) unfold(name string) string {
	p.Helper()
	control := fmt.Sprintf("details [name=%q]", name)
	if fold := p.evaluate(all(control) + `[0].closest("details:not([open])")?.id ?? ""`); fold != "" {
		p.evaluate(all("#"+fold+" summary") + "[0].click()")
	}
	return control
}

// paste goes through the browser's clipboard, into whatever has the focus.
func (p tab) paste(text string) {
	p.Helper()
	p.evaluate(fmt.Sprintf(`window.addEventListener("copy", e => { e.clipboardData.setData("text/plain", %q); e.preventDefault() }, { once: true })`, text))
	p.pressWithControl("cv")
}

func (p tab) file(name, content string) string {
	p.Helper()
	path := filepath.Join(p.TempDir(), name)
	p.must(nil, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// open goes through the file chooser.
func (p tab) open(name, content string) {
	p.Helper()
	p.must(nil, p.browser.upload("#chooser", p.file(name, content)))
}

func (p tab) drop(paths ...string) { p.Helper(); p.must(nil, p.browser.drop(paths)) }

// holdNextReply delays the server's next reply until it is released. Aborting
// the request does not stop it, as when the reply is already in.
func (p tab) holdNextReply() (release func()) {
	p.Helper()
	p.evaluate(`(real => window.fetch = async (url, options) => {
		window.fetch = real;
		const response = await real(url, { ...options, signal: null });
		const reply = await response.json();
		await new Promise(resume => window.resume = resume);
		return { ok: response.ok, json: async () => reply };
	})(window.fetch, window.resume = undefined)`)
	return func() {
		p.Helper()
		p.expect("typeof resume", "function")
		// All that the reply sets off runs before the next task.
		p.evaluate("new Promise(done => { resume(); setTimeout(done) })")
	}
}
