package web

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// launchChromium starts it for the length of a test.
func launchChromium(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findProgram(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.WindowSize(1280, 1100),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium does not start as root with its sandbox
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		// A process for each page, and for the browser's own unseen panels, takes most of the time.
		chromedp.Flag("disable-features", "site-per-process,Translate,BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,InitialWebUI,PreloadTopChromeWebUI"),
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// chromium drives one tab.
type chromium struct{ ctx context.Context }

// newChromiumTab also fails the test on an exception or a breach of the security policy.
func newChromiumTab(t *testing.T, browser context.Context) chromium {
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, 4*patience)
	messages, drained := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || strings.Contains(message.String(), "Content Security Policy") {
				t.Errorf("console: %v", message)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); cancel(); <-drained })
	return chromium{ctx}
}

func (c chromium) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}

func (c chromium) reload() error { return chromedp.Do(c.ctx, chromedp.Reload()) }

func (c chromium) evaluate(promise string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](promise, chromedp.EvalAwaitPromise))
}

func (c chromium) press(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromium) pressWithControl(letter string) error {
	commands := map[string][]string{"a": {"selectAll"}, "c": {"copy"}, "v": {"paste"}, "z": {"undo"}}[letter]
	modifiers := chromedp.ModifierCtrl
	if letter != strings.ToLower(letter) {
		modifiers |= chromedp.ModifierShift
	}
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent,
		input.DispatchKeyEventParams{Type: "rawKeyDown", Key: letter, Modifiers: int64(modifiers), Commands: commands})
	return err
}

func (c chromium) click(selector string) error {
	return chromedp.Do(c.ctx, chromedp.Click(chromedp.CSS(selector)))
}

func (c chromium) upload(selector, path string) error {
	return chromedp.Do(c.ctx, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

func (c chromium) drop(paths []string) error {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		if _, err := chromedp.Call(c.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 200, Y: 300, Data: data}); err != nil {
			return err
		}
	}
	return nil
}

func (c chromium) stroke(pointer string, from, to point) error {
	if pointer == "mouse" {
		held := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1)}
		return chromedp.Do(c.ctx, chromedp.MouseEvent("mousePressed", from.X, from.Y, held...),
			chromedp.MouseEvent("mouseMoved", to.X, to.Y, held...), chromedp.MouseEvent("mouseReleased", to.X, to.Y, held...))
	}
	for _, step := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: from.X, Y: from.Y}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: to.X, Y: to.Y}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, step); err != nil {
			return err
		}
	}
	return nil
}

// What follows works in Chromium only.

func (p tab) devTools() context.Context { return p.browser.(chromium).ctx }

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.must(nil, chromedp.Do(p.devTools(), steps...))
}

func (p tab) becomePhone(width, height int64) {
	p.Helper()
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.expect(`matchMedia("(pointer: coarse)").matches`, "true")
}

// commit enters text as a soft keyboard does, with no key events. It ends a composition.
func (p tab) commit(text string) {
	p.Helper()
	p.must(chromedp.Call(p.devTools(), input.InsertText, input.InsertTextParams{Text: text}))
}

func (p tab) compose(text string) {
	p.Helper()
	end := int64(len([]rune(text)))
	p.must(chromedp.Call(p.devTools(), input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end}))
}
