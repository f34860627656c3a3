//go:build e2e

package webbuild

import (
	"context"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
)

// helpers lets a test make several events within one frame, which the browser's own input cannot promise.
const helpers = `
var canvas = document.querySelector("canvas"), fingers = new Map();
function onPage(x, y) { // from the game's 100 by 100 pixels
	const side = Math.min(innerWidth, innerHeight);
	return { clientX: (innerWidth - side) / 2 + x * side / 100, clientY: (innerHeight - side) / 2 + y * side / 100 };
}
function touch(what, identifier, x, y) {
	const finger = new Touch({ identifier, target: canvas, ...onPage(x, y) });
	if (what === "start" || what === "move") fingers.set(identifier, finger); else fingers.delete(identifier);
	const lists = { changedTouches: [finger], targetTouches: [...fingers.values()], touches: [...fingers.values()] };
	canvas.dispatchEvent(new TouchEvent("touch" + what, { bubbles: true, cancelable: true, ...lists }));
}
// key returns whether the browser may act on the key.
function key(what, code, more) {
	const key = code.startsWith("Key") ? code[3].toLowerCase() : code;
	return canvas.dispatchEvent(new KeyboardEvent("key" + what, { bubbles: true, cancelable: true, code, key, ...more }));
}
function tap(code, more) {
	const allowed = key("down", code, more);
	key("up", code, more);
	return allowed;
}
0`

// player is at a page of the game in testdata/nameless.
type player struct {
	*browsertest.Page
	t *testing.T
}

func (p player) do(code string) {
	p.t.Helper()
	browsertest.Eval[int](p.Page, code+"; 0")
}

// play opens a page, and waits for the game's first frame.
func (p player) play(url string) {
	p.t.Helper()
	browsertest.Run(p.Page, chromedp.Navigate(url))
	p.Wait(`globalThis.framesRun`)
	p.do(helpers)
}

// wantSeen runs each step in a frame of its own, and checks the input that the game has seen, with "; " between frames.
func (p player) wantSeen(want string, steps ...string) {
	p.t.Helper()
	for _, step := range steps {
		p.do(step + `; var settled = framesRun + 5`)
		p.Wait(`framesRun >= settled`)
	}
	if got := browsertest.Eval[string](p.Page, `seen.splice(0).join("; ")`); got != want {
		p.t.Errorf("after %q the game saw\n%q, want\n%q", steps, got, want)
	}
}

// wantAnswer asks the game to do something, and checks how its answer starts.
func (p player) wantAnswer(want, request, key, value string) {
	p.t.Helper()
	p.do(fmt.Sprintf(`var answer = null; ask(%q, %q, %q)`, request, key, value))
	p.Wait(`answer !== null`)
	if got := browsertest.Eval[string](p.Page, `answer`); !strings.HasPrefix(got, want) {
		p.t.Errorf("%s %s: got %q, want %q", request, key, got, want)
	}
}

// wantShown checks that the player can read some text, and no advice for a terminal. With -artifacts it keeps a picture.
func (p player) wantShown(picture, want string) {
	p.t.Helper()
	shown := browsertest.Eval[string](p.Page, `document.body.innerText`)
	if !strings.Contains(shown, want) || strings.Contains(shown, "-headless") {
		p.t.Errorf("the page shows %q, want %q", shown, want)
	}
	file, err := os.Create(filepath.Join(p.t.ArtifactDir(), picture+".png"))
	if err != nil {
		p.t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := png.Encode(file, p.Screenshot()); err != nil {
		p.t.Fatal(err)
	}
}

// serveGame builds the game once. Beside its own page there is other.html, as if of another game that has no name, and
// no-webgl.html.
func serveGame(t *testing.T) (url string) {
	out := t.TempDir()
	built, err := Build(t.Context(), "testdata/nameless", out)
	if err != nil || !strings.HasSuffix(built.GivenName, "/webbuild/testdata/nameless") {
		t.Fatalf("it is called %q: %v", built.GivenName, err)
	}
	index, err := os.ReadFile(filepath.Join(out, indexFile))
	if err != nil {
		t.Fatal(err)
	}
	const noWebGL = `<script>HTMLCanvasElement.prototype.getContext = () => null</script>`
	variants := site{
		indexFile:       index,
		"other.html":    []byte(strings.ReplaceAll(string(index), "nameless", "other")),
		"no-webgl.html": []byte(strings.Replace(string(index), "<body>", "<body>"+noWebGL, 1)),
	}
	if err := variants.write(out); err != nil {
		t.Fatal(err)
	}
	return browsertest.Serve(t, http.FileServer(http.Dir(out)))
}

// The build and the browser are costly, so one of each serves every check.
func TestABuiltGameInABrowser(t *testing.T) {
	url := serveGame(t)
	p := player{browsertest.Open(t, "about:blank"), t}
	browsertest.Run(p.Page, chromedp.EmulateViewport(360, 560)) // a phone's, which is also quicker to draw
	p.play(url)
	p.checkTouches()
	p.checkKeysWithOneName()
	p.checkTheBrowsersShortcuts()
	p.checkSavesAreApart(url)
	p.checkFailedSavesAreShown()
	p.checkErrorsAreShown()

	browsertest.Run(p.Page, chromedp.Navigate(url+"/no-webgl.html"))
	p.WaitForConsole("webgl2 failed")
	p.Wait(`!document.getElementById("loading").hidden`)
	p.wantShown("no-webgl", "needs WebGL 2")
	if strings.Contains(p.Console(), "-headless") {
		t.Error("the console has advice for a terminal")
	}
}

func (p player) checkTouches() {
	const firstTap = "+mouse_left at 10,20 fingers 1; -mouse_left at 10,20"
	p.wantSeen(firstTap, `touch("start", 1, 10, 20); touch("end", 1, 10, 20)`)
	p.wantSeen(firstTap+"; +mouse_left at 70,80 fingers 1; -mouse_left at 70,80",
		`touch("start", 1, 10, 20); touch("end", 1, 10, 20); touch("start", 1, 70, 80); touch("end", 1, 70, 80)`)
	p.wantSeen("+mouse_left at 10,20 fingers 1; fingers 2; -mouse_left at 30,40",
		`touch("start", 1, 10, 20)`, `touch("start", 2, 50, 50); touch("end", 2, 50, 50)`, `touch("move", 1, 30, 40); touch("end", 1, 30, 40)`)

	// The system cancels a touch for a gesture or a call. These events are the browser's own.
	at := browsertest.Eval[map[string]float64](p.Page, `onPage(10, 20)`)
	p.sendTouch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: at["clientX"], Y: at["clientY"]})
	p.Wait(`seen.length`)
	p.sendTouch(input.DispatchTouchEventTypeTouchCancel)
	p.wantSeen(firstTap, "0")
	p.wantSeen(firstTap, `touch("start", 7, 10, 20)`, `touch("end", 7, 10, 20)`)
}

func (p player) sendTouch(what input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
	params := input.DispatchTouchEventParams{Type: what, TouchPoints: append([]*input.TouchPoint{}, fingers...)}
	browsertest.Run(p.Page, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchTouchEvent, params)
		return err
	}))
}

func (p player) checkKeysWithOneName() {
	p.wantSeen("+enter +shift",
		`key("down", "Enter"); key("down", "ShiftLeft")`,
		`key("down", "NumpadEnter"); key("down", "ShiftRight")`,
		`key("up", "NumpadEnter"); key("up", "ShiftRight")`,
		`tap("NumpadEnter"); tap("ShiftRight")`)
	p.wantSeen("-enter; -shift", `key("up", "Enter")`, `key("up", "ShiftLeft")`)
}

func (p player) checkTheBrowsersShortcuts() {
	for keys, want := range map[string]bool{
		`"F12"`:                                   true,
		`"F5"`:                                    true,
		`"KeyR", {ctrlKey: true}`:                 true,
		`"KeyR", {metaKey: true}`:                 true,
		`"KeyR", {ctrlKey: true, key: "к"}`:       true, // on a Russian keyboard
		`"KeyO", {ctrlKey: true, key: "r"}`:       true, // on a Dvorak one
		`"KeyR", {ctrlKey: true, key: "p"}`:       false,
		`"KeyL", {ctrlKey: true}`:                 true,
		`"KeyI", {ctrlKey: true, shiftKey: true}`: true,
		`"KeyI", {metaKey: true, altKey: true}`:   true,
		`"KeyR"`:                                  false,
		`"KeyS", {ctrlKey: true}`:                 false,
		`"KeyD", {ctrlKey: true, shiftKey: true}`: false,
		`"KeyC", {ctrlKey: true}`:                 false,
		`"Space"`:                                 false,
		`"Tab"`:                                   false,
		`"ArrowLeft", {altKey: true}`:             false,
	} {
		if got := browsertest.Eval[bool](p.Page, "tap("+keys+")"); got != want {
			p.t.Errorf("tap(%s): the browser gets it: %v, want %v", keys, got, want)
		}
	}
	p.wantSeen("+f12 -f12", "0")
	p.wantAnswer("false", "read", "f5", "")
	if browsertest.Eval[bool](p.Page, `tap("F5")`) {
		p.t.Error("F5 reloads a game that reads it")
	}
}

// checkSavesAreApart ends on the other game's page.
func (p player) checkSavesAreApart(url string) {
	const oldSave = `{"version": 1, "data": "old"}`
	p.do(`for (const key of ["best", "gone", "kept"]) localStorage.setItem("jengine/js/" + key, '` + oldSave + `')`)
	p.wantAnswer("old <nil>", "load", "best", "none")
	p.wantAnswer("<nil>", "save", "best", "first")
	p.wantAnswer("<nil>", "save", "new", "first")
	p.wantAnswer("<nil>", "delete", "gone", "")
	p.wantAnswer("first <nil>", "load", "best", "none")
	p.wantAnswer("none <nil>", "load", "gone", "none")
	p.wantAnswer("[best kept new] <nil>", "keys", "", "")

	p.play(url + "/other.html")
	p.wantAnswer("[best gone kept] <nil>", "keys", "", "")
	p.wantAnswer("old <nil>", "load", "best", "none")
	p.wantAnswer("<nil>", "delete", "gone", "")
	p.wantAnswer("<nil>", "save", "gone", "back")
	p.wantAnswer("back <nil>", "load", "gone", "none")
}

func (p player) checkFailedSavesAreShown() {
	p.do(`for (let size = 1 << 23, n = 0; size; n++) try { localStorage.setItem(n, "x".repeat(size)) } catch { size >>= 1 }`)
	p.wantAnswer(`save "best": the browser's storage for this site is full`, "save", "best", "more than fits")
	p.wantAnswer("old <nil>", "load", "best", "none")
	p.wantShown("full-storage", "storage for this site is full")

	p.do(`Object.defineProperty(globalThis, "localStorage", { get() { throw new DOMException("denied", "SecurityError") } })`)
	p.wantAnswer(`save "best": the browser does not let this page store anything`, "save", "best", "")
	p.wantShown("blocked-storage", "does not let this page store")
}

func (p player) checkErrorsAreShown() {
	const notice = "Part of the game has stopped working"
	p.wantAnswer("done", "run", "broken.lua", "")
	p.WaitForConsole("has been stopped")
	p.do(`document.querySelector("#notices > :last-child details")?.setAttribute("open", "")`)
	p.wantShown("stopped-script", notice)
	p.wantShown("stopped-script", "broken.lua:1: <b>no ammo</b>")

	// What the player has closed stays closed, and the game has the keyboard again.
	p.do(`for (const button of document.querySelectorAll("#notices button")) button.focus(), button.click()`)
	p.wantAnswer("false", "read", "no such button", "")
	if !browsertest.Eval[bool](p.Page, `document.body.innerText.trim() === "" && document.activeElement === canvas`) {
		p.t.Error("a notice is still there, or has the keyboard")
	}

	p.wantAnswer("done", "quit", "", "")
	p.Wait(`!document.getElementById("loading").hidden`)
	p.wantShown("ended", "The game stopped with an error. Reload the page")
}
