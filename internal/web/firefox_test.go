package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// Firefox takes a free port for its driver, and looks up no host.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// firefox is driven by Marionette, its own protocol, since Debian has no geckodriver.
type firefox struct {
	conn    net.Conn
	replies *bufio.Reader
}

type object = map[string]any

// launchFirefox starts it for the length of a test.
func launchFirefox(t *testing.T) firefox {
	t.Helper()
	program, profile := findProgram(t, "firefox-esr", "firefox"), t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_HEADLESS_WIDTH=1280", "MOZ_HEADLESS_HEIGHT=1200")
	must(cmd.Start())
	t.Cleanup(func() {
		stuck := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
		defer stuck.Stop()
		_ = cmd.Wait() // its status says nothing about the page
	})

	var port []byte
	eventually(t, "Firefox listens", func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	})
	conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	must(err)
	f := firefox{conn, bufio.NewReader(conn)}
	t.Cleanup(func() { _ = f.call("Marionette:Quit", object{}, nil); conn.Close() })
	must(f.receive(new(any))) // the greeting
	must(f.call("WebDriver:NewSession", object{}, nil))
	return f
}

// A message is its length, a colon and JSON.
func (f firefox) receive(into any) error {
	if err := f.conn.SetDeadline(time.Now().Add(2 * patience)); err != nil {
		return err
	}
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return err
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(f.replies, message); err != nil {
		return err
	}
	return json.Unmarshal(message, into)
}

func (f firefox) call(command string, parameters object, value any) error {
	message, _ := json.Marshal([]any{0, 1, command, parameters})
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message); err != nil {
		return err
	}
	var failure struct{ Error, Message string }
	if err := f.receive(&[]any{nil, nil, &failure, &struct{ Value any }{value}}); err != nil {
		return err
	} else if failure.Error != "" {
		return fmt.Errorf("%s: %s: %s", command, failure.Error, failure.Message)
	}
	return nil
}

func (f firefox) navigate(address string) error {
	return f.call("WebDriver:Navigate", object{"url": address}, nil)
}

func (f firefox) reload() error { return f.call("WebDriver:Refresh", object{}, nil) }

func (f firefox) evaluate(promise string) (value string, err error) {
	err = f.call("WebDriver:ExecuteScript", object{"script": "return " + promise, "args": []any{}}, &value)
	return value, err
}

// webDriverKeys has WebDriver's codes for the keys that the tests name.
var webDriverKeys = strings.NewReplacer(
	kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue006", kb.End, "\ue010", kb.Home, "\ue011",
	kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015", kb.Delete, "\ue017")

func (f firefox) pressHolding(held, keys string) error {
	var actions []object
	add := func(kind, keys string) {
		for _, key := range keys {
			actions = append(actions, object{"type": kind, "value": string(key)})
		}
	}
	add("keyDown", held)
	for _, key := range webDriverKeys.Replace(keys) {
		add("keyDown", string(key))
		add("keyUp", string(key))
	}
	add("keyUp", held)
	return f.call("WebDriver:PerformActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}}, nil)
}

func (f firefox) press(keys string) error { return f.pressHolding("", keys) }

func (f firefox) pressWithControl(letter string) error {
	const control, shift = "\ue009", "\ue008"
	if letter != strings.ToLower(letter) {
		return f.pressHolding(control+shift, letter)
	}
	return f.pressHolding(control, letter)
}

func (f firefox) onElement(selector, command string, parameters object) error {
	var found map[string]string
	if err := f.call("WebDriver:FindElement", object{"using": "css selector", "value": selector}, &found); err != nil {
		return err
	}
	for _, id := range found {
		parameters["id"] = id
	}
	return f.call(command, parameters, nil)
}

func (f firefox) click(selector string) error {
	return f.onElement(selector, "WebDriver:ElementClick", object{})
}

func (f firefox) upload(selector, path string) error {
	return f.onElement(selector, "WebDriver:ElementSendKeys", object{"text": path})
}

// Marionette cannot drag from the desktop, so real files are chosen in a field, and the drop is an event.
func (f firefox) drop(paths []string) error {
	if _, err := f.evaluate(`document.body.append(Object.assign(document.createElement("input"), { id: "dropped", type: "file", multiple: true })), ""`); err != nil {
		return err
	}
	if err := f.upload("#dropped", strings.Join(paths, "\n")); err != nil {
		return err
	}
	_, err := f.evaluate(`((field, dataTransfer) => {
		for (const file of field.files) dataTransfer.items.add(file);
		field.remove();
		return String(document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true })));
	})(document.getElementById("dropped"), new DataTransfer())`)
	return err
}

func (f firefox) stroke(pointer string, from, to point) error {
	move := func(p point) object { return object{"type": "pointerMove", "x": int(p.X), "y": int(p.Y)} }
	actions := []object{move(from), {"type": "pointerDown", "button": 0}, move(to), {"type": "pointerUp", "button": 0}}
	device := object{"type": "pointer", "id": pointer, "parameters": object{"pointerType": pointer}, "actions": actions}
	return f.call("WebDriver:PerformActions", object{"actions": []object{device}}, nil)
}
