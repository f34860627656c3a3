//go:build e2e

package inspector_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

var pictures = flag.String("pictures", "", "write pictures of the page, at several widths, to this folder")

// The inputs that the tests type in.
const (
	goldBox  = `[data-bag=Purse] [data-field=gold] input`
	noteBox  = `[data-bag=Purse] [data-field=note] textarea`
	nameBox  = `.head input`
	colorBox = `[data-component=rect] [data-field=color] .mono`
)

// openYard opens a game with a Hero and a Dog, and a Target in the middle of the screen at the end of a long list.
func openYard(t *testing.T) session {
	const pixel = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x00\x00\x00\x00:~\x9bU" +
		"\x00\x00\x00\nIDATx\x9cc\xf8\x0f\x00\x01\x01\x01\x00\xb18\xf6\x14\x00\x00\x00\x00IEND\xaeB`\x82"
	files := map[string]string{"dot.png": pixel, "bark.lua": `function init(e) Entity.add_tag(e, "barks") end`, "wag.lua": wagPackage}
	s := open(t, enginetest.Assets(files), jengine.WithScripts(lua.New()), jengine.WithPackages(pack.ScriptPackage("wag.lua")))
	browsertest.Run(s.Page, chromedp.EmulateViewport(1280, 760))
	s.do(func(h *pack.Host) {
		hero := h.Spawn(pack.Name("Hero"), transform.At(60, 60), render.Rect{Size: pack.V(40, 40), Color: pack.RGB(0x4ea8de)})
		h.Report(h.SetCustom(hero, "Purse", "gold", 7))
		h.Report(h.SetCustom(hero, "Purse", "note", "old"))
		h.Spawn(pack.Name("Dog"), transform.At(120, 60))
		for range 80 {
			h.Spawn(pack.Name("Pebble"))
		}
		middle := h.Size().Scale(0.5)
		h.Spawn(pack.Name("Target"), transform.At(middle.X, middle.Y), render.Circle{Radius: 50, Color: pack.RGB(0xffc857)})
	})
	return s
}

func (s session) do(fn func(h *pack.Host)) {
	ask(s, func(h *pack.Host) bool {
		fn(h)
		return true
	})
}

func (s session) press(keys string) { browsertest.Run(s.Page, chromedp.KeyEvent(keys)) }

// begin types over what a field holds, and leaves the caret there.
func (s session) begin(selector, keys string) {
	s.click(selector)
	browsertest.Eval[bool](s.Page, "document.activeElement.select(), true")
	s.press(keys)
}

func (s session) value(selector, want string) {
	s.Wait(fmt.Sprintf("document.querySelector(%q)?.value === %q", selector, want))
}

// polls returns once the page has shown a state of the game that is later than the call.
func (s session) polls() {
	const asked = `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("/state")).length`
	browsertest.Eval[bool](s.Page, "performance.clearResourceTimings(), true")
	s.Wait(`dispatchEvent(new Event("refresh")) && ` + asked + " >= 3")
}

func (s session) picture(t *testing.T, name string) {
	if *pictures == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*pictures, name+".png"), browsertest.Run(s.Page, chromedp.CaptureScreenshot()), 0o666); err != nil {
		t.Fatal(err)
	}
}

func inPurse(h *pack.Host, field string) any {
	value, _ := h.Custom(h.Find("Hero"), "Purse", field)
	return value
}

// The steps share one browser, which is slow to start.
func TestEditingInChromium(t *testing.T) {
	s := openYard(t)
	typingOutlastsChangesToTheEntity(t, s)
	typingOutlastsItsFieldAndItsEntity(t, s)
	componentsThatNeedAFileCanBeAdded(t, s)
	aScriptsComponentCanBeAddedAndEdited(t, s)
	aRefusedEditIsKept(t, s)
	pickingScrollsToTheRow(t, s)
	theFrameCounterStopsInAPause(t, s)
	aCopyIsPersistent(t, s)
	narrowWindowsShowEveryPart(t, s)
	if console := s.Console(); strings.Contains(console, "Uncaught") {
		t.Error("the page complained")
	}
}

func typingOutlastsChangesToTheEntity(t *testing.T, s session) {
	hero := s.pick("Hero")
	s.begin(goldBox, "25")
	s.do(func(h *pack.Host) {
		h.AddTag(hero, "rich")
		h.Report(h.SetCustom(hero, "Purse", "debt", 1))
		h.Report(h.SetCustom(hero, "Album", "stamps", 1))
		render.Style{}.AddTo(h, hero)
	})
	s.text(".head", "rich")
	s.text("[data-bag=Purse]", "debt")
	s.polls()
	if gold := ask(s, func(h *pack.Host) any { return inPurse(h, "gold") }); gold != 7.0 {
		t.Fatalf("half of a number was stored: %v", gold)
	}
	s.press("00.5" + kb.Enter) // outside an input, the point would step the game
	s.game("the whole number, and no pause", func(h *pack.Host) bool { return inPurse(h, "gold") == 2500.5 && !h.Paused() })

	s.begin(nameBox, "Sir")
	s.do(func(h *pack.Host) { h.SetName(hero, "Knave") })
	s.polls()
	s.press(" Hero" + kb.Enter)
	s.game("the whole name, and no pause", func(h *pack.Host) bool { return h.Name(hero) == "Sir Hero" && !h.Paused() })
	s.do(func(h *pack.Host) { h.SetName(hero, "Hero") })
	s.value(nameBox, "Hero")

	s.enter(goldBox, "1e")
	s.text("[data-field=gold] .problem", "not a number")
	s.press(kb.Escape)
	s.value(goldBox, "2500.5")
}

func typingOutlastsItsFieldAndItsEntity(t *testing.T, s session) {
	hero := s.pick("Hero")
	s.begin(noteBox, "to")
	s.do(func(h *pack.Host) { h.Report(h.SetCustom(hero, "Purse", "note", nil)) })
	s.polls()
	s.press(" do" + kb.Enter)
	s.game("the whole note", func(h *pack.Host) bool { return inPurse(h, "note") == "to do" })

	s.do(func(h *pack.Host) { h.Spawn(pack.Name("Mayfly")) })
	mayfly := s.pick("Mayfly")
	s.begin(nameBox, "Long")
	s.do(func(h *pack.Host) { h.Destroy(mayfly) })
	s.polls()
	s.press(" life" + kb.Enter)
	s.text("#toast", "does not exist")
	if ask(s, (*pack.Host).Paused) {
		t.Error("a typed space paused the game")
	}
}

func componentsThatNeedAFileCanBeAdded(t *testing.T, s session) {
	dog := s.pick("Dog")
	add := func(key string) {
		s.click("#detail .menu > button")
		s.click("#detail .list [value=" + key + "]")
		s.Wait(`document.activeElement.matches("[data-draft=` + key + `] input")`)
	}
	add("sprite")
	s.press("dott.png" + kb.Enter)
	s.text(".draft > .problem", "dott.png")
	s.picture(t, "draft")
	s.begin(".draft [data-field=size] input", "32")
	s.enter(".draft [data-field=image] input", "dot.png")
	s.game("a sprite", func(h *pack.Host) bool {
		sprite := ecs.Get[render.Sprite](h.World(), dog)
		return sprite != nil && sprite.Image == "dot.png" && sprite.Size == pack.V(32, 0)
	})
	s.Wait(`!document.querySelector(".draft")`)

	add("script")
	s.press("bark.lua")
	s.click(".draft .add")
	s.game("a script that has started", func(h *pack.Host) bool { return h.HasTag(dog, "barks") })
	s.value("[data-component=script] input", "bark.lua")
}

func aRefusedEditIsKept(t *testing.T, s session) {
	hero := s.pick("Hero")
	s.begin(colorBox, "#blue")
	s.pick("Dog")
	s.text("#refusals", "Hero › Rect › Color was not changed")
	s.text("#refusals", "#blue")
	s.picture(t, "refusal")

	s.click("#refusals button")
	s.value(colorBox, "#blue")
	s.text("[data-field=color] .problem", "#blue")
	s.enter(colorBox, "#0000ff")
	s.game("the mended colour", func(h *pack.Host) bool { return ecs.Get[render.Rect](h.World(), hero).Color == pack.RGB(0x0000ff) })
	s.pick("Dog")
	s.polls()
	if left := browsertest.Eval[string](s.Page, `document.querySelector("#refusals").textContent`); left != "" {
		t.Errorf("still listed: %s", left)
	}
}

func pickingScrollsToTheRow(_ *testing.T, s session) {
	const rowIsInView = `(() => {
		const row = document.querySelector(".row[aria-selected=true]"), list = document.querySelector("#rows").getBoundingClientRect();
		return row?.textContent.includes("Target") && row.getBoundingClientRect().top >= list.top && row.getBoundingClientRect().bottom <= list.bottom + 1;
	})()`
	s.pick("Hero")
	s.click("#screen")
	s.Wait(rowIsInView)

	s.begin("#filter", "hero")
	s.Wait(`document.querySelectorAll(".row").length === 1`)
	s.click("#screen")
	s.Wait(rowIsInView)
}

func theFrameCounterStopsInAPause(t *testing.T, s session) {
	frame := func() int {
		s.polls()
		return browsertest.Eval[int](s.Page, `Number(document.querySelector("#clock").textContent.match(/frame (\d+)/)[1])`)
	}
	s.click("#pause")
	s.text("#pause", "Resume")
	paused := frame()
	if later := frame(); later != paused {
		t.Errorf("in a pause, frame %d became %d", paused, later)
	}
	s.click("#step")
	s.text("#clock", fmt.Sprintf("frame %d ", paused+1))
	s.click("#pause")
}

func aCopyIsPersistent(t *testing.T, s session) {
	hero := s.pick("Hero")
	s.do(func(h *pack.Host) { h.SetPersistent(hero, true) })
	browsertest.Eval[bool](s.Page, `navigator.clipboard.writeText = async (text) => (globalThis.copied = text), true`)
	s.click(".head .menu + button")
	s.text("#toast", "Copied")
	if copied := browsertest.Eval[string](s.Page, "copied"); !strings.Contains(copied, `"persistent": true`) || !strings.Contains(copied, `"gold"`) {
		t.Errorf("copied %s", copied)
	}
}

func narrowWindowsShowEveryPart(t *testing.T, s session) {
	const cramped = `Object.entries({ "#screen": 240, "#rows": 200, "#detail": 300, "#time": 120, "#systems": 240, "#pause": 60, "#clock": 150 })
		.filter(([part, least]) => {
			const { left, right, width, height } = document.querySelector(part).getBoundingClientRect();
			return left < 0 || right > innerWidth || width < least || height < Math.min(least / 4, 60) && !["#time", "#clock"].includes(part);
		})
		.map(([part]) => part)
		.concat(document.documentElement.scrollWidth > innerWidth ? ["the page"] : [])`
	s.pick("Hero")
	for _, width := range []int64{1280, 961, 380, 640} {
		browsertest.Run(s.Page, chromedp.EmulateViewport(width, 720))
		s.polls()
		s.picture(t, fmt.Sprint("width", width))
		if parts := browsertest.Eval[[]string](s.Page, cramped); len(parts) > 0 {
			t.Errorf("at %d pixels, there is no room for %q", width, parts)
		}
	}
	s.enter(goldBox, "640")
	s.game("an edit from a narrow window", func(h *pack.Host) bool { return inPurse(h, "gold") == 640.0 })
}
