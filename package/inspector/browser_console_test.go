//go:build e2e

package inspector_test

import (
	"flag"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/orrery/orbit"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

var consoleScreenshot = flag.String("console-screenshot", "", "write the page with its console to this PNG file")

func TestConsoleInChromium(t *testing.T) {
	s := open(t, jengine.WithProject(os.DirFS("../../examples/orrery")), jengine.WithPackages(orbit.New()),
		jengine.WithScripts(lua.New(), ts.New()), jengine.WithScriptOptions(script.WithTimeout(0)), jengine.WithOutput(io.Discard))
	browsertest.Run(s.Page, chromedp.EmulateViewport(640, 720))
	press := func(keys string) { browsertest.Run(s.Page, chromedp.KeyEvent(keys)) }
	openConsole := func() {
		s.text("#tabs", "Console")
		s.click("#tabs button:nth-child(3)")
	}
	openConsole()

	// An entry can take several lines, changes the game, and its output is text.
	press(`local sun = Entity.find_by_name("Sun")` + kb.Enter + "if sun then" + kb.Enter)
	press(`Entity.set_name(sun, "Sol") print("<b>hot") end` + kb.Enter + "{sun > 0, 'x'}" + kb.Enter)
	s.text("#transcript .value", `{true, "x"}`)
	s.text("#transcript .printed", "<b>hot")
	s.game("the new name, and no pause for a space", func(h *pack.Host) bool { return h.Find("Sol") != 0 && !h.Paused() })

	// With no limit on scripts, only Escape can end this.
	press("while true do end" + kb.Enter)
	s.Wait(`!document.querySelector("#stop").hidden`)
	press(kb.Escape)
	s.text("#transcript .failed", "stopped")
	browsertest.Eval[bool](s.Page, `Object.assign(document.querySelector("#language"), {value: ".ts"}).onchange(), true`)
	press(`warn("low"); [1 as number]` + kb.Enter)
	s.text("#transcript > :last-child", "[1]")
	s.text("#transcript .logged", "low")

	if *consoleScreenshot != "" {
		if err := os.WriteFile(*consoleScreenshot, browsertest.Run(s.Page, chromedp.CaptureScreenshot()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const isUsable = `(({ width, bottom }) => width > 400 && bottom <= innerHeight)(document.querySelector("#entry").getBoundingClientRect())
		&& document.querySelector("#transcript").clientHeight > 150 && document.documentElement.scrollWidth <= innerWidth`
	if !browsertest.Eval[bool](s.Page, isUsable) || browsertest.Eval[bool](s.Page, `Boolean(document.querySelector("b"))`) {
		t.Error("the console does not fit, or its output became markup")
	}

	// The history and the language outlast the page, and a draft outlasts a look at the history.
	browsertest.Run(s.Page, chromedp.Reload())
	openConsole()
	press("draft" + kb.ArrowUp + kb.ArrowUp)
	s.Wait(`document.querySelector("#entry").value === "while true do end" && document.querySelector("#language").value === ".ts"`)
	press(kb.ArrowDown + kb.ArrowDown)
	s.Wait(`document.querySelector("#entry").value === "draft"`)

	// Storage that is full costs a line nothing.
	browsertest.Eval[bool](s.Page, `Storage.prototype.setItem = () => { throw new Error("full") }, document.querySelector("#entry").value = "", true`)
	press("6 * 7" + kb.Enter)
	s.text("#transcript .value", "42")
	if console := s.Console(); strings.Contains(console, "Uncaught") || strings.Contains(console, "Content Security Policy") {
		t.Error("the page complained")
	}
}
