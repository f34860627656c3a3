//go:build e2e

package inspector_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image/color"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/examples/orrery/orbit"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/inspector"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

var screenshot = flag.String("screenshot", "", "write the page to this PNG file, as for docs/images/inspector.png")

// session is a game running in real time, with its inspector open in a browser.
type session struct {
	*browsertest.Page
	host *pack.Host
}

func open(t *testing.T, opts ...jengine.Option) session {
	eng, err := jengine.New(append(opts, jengine.WithPackages(inspector.New()))...)
	if err != nil {
		t.Fatal(err)
	}
	url := inspector.From(eng.Host()).URL()
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := eng.Run(ctx); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() { stop(); running.Wait() })
	return session{browsertest.Open(t, url), eng.Host()}
}

// ask runs fn between two frames.
func ask[T any](s session, fn func(h *pack.Host) T) T {
	answer := make(chan T)
	s.host.Post(func() { answer <- fn(s.host) })
	return <-answer
}

func (s session) game(what string, holds func(h *pack.Host) bool) {
	s.Until(what, func() bool { return ask(s, holds) })
}

// click tries again if the page redraws the element between finding it and clicking it.
func (s session) click(selector string) {
	s.Until("a click on "+selector, func() bool { return browsertest.Try(s.Page, chromedp.Click(chromedp.CSS(selector))) == nil })
}

func (s session) text(selector, want string) {
	s.Wait(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, want))
}

// enter types over what a field holds, and presses Enter.
func (s session) enter(selector, keys string) {
	s.click(selector)
	browsertest.Eval[bool](s.Page, "document.activeElement.select(), true")
	browsertest.Run(s.Page, chromedp.KeyEvent(keys+kb.Enter))
}

func (s session) pick(name string) ecs.Entity {
	s.text("#rows", name)
	e := ask(s, func(h *pack.Host) ecs.Entity { return h.Find(name) })
	s.click(fmt.Sprintf(`.row[data-id="%d"]`, e))
	s.Wait(fmt.Sprintf(`document.querySelector(".head input")?.value === %q`, name))
	return e
}

func TestInChromium(t *testing.T) {
	s := open(t, jengine.WithProject(os.DirFS("../../examples/orrery")), jengine.WithPackages(orbit.New()))
	browsertest.Run(s.Page, chromedp.EmulateViewport(1280, 760))
	planet := s.pick("Marina")
	orbitOf := func(h *pack.Host) *orbit.Orbit { return ecs.Get[orbit.Orbit](h.World(), planet) }
	s.text("#timings", "circle")
	s.Wait(`document.querySelector("#outline").points.length === 4`)
	if *screenshot != "" {
		s.game("a full graph", func(h *pack.Host) bool { return h.Frame() > 200 })
		if err := os.WriteFile(*screenshot, browsertest.Run(s.Page, chromedp.CaptureScreenshot()), 0o666); err != nil {
			t.Fatal(err)
		}
	}

	// An edit changes the game, and its picture. A bad one is refused beside the field.
	const radius = `[data-component=orbit] [data-field=radius] `
	s.enter(radius+"[type=number]", "125")
	s.enter(`[data-component=circle] [data-field=color] .mono`, "#ff00ff")
	s.game("the planet in its new orbit and colour", func(h *pack.Host) bool {
		at := transform.From(h).World(planet).Position
		return int(at.Sub(pack.V(320, 180)).Len()+0.5) == 125 && render.From(h).Screenshot().RGBAAt(int(at.X), int(at.Y)) == color.RGBA{255, 0, 255, 255}
	})
	s.enter(radius+"[type=number]", "900")
	s.text(radius+".problem", "outside the range 0 to 300")

	// Pause, step, and the package's own button and menu.
	s.click("#pause")
	s.text("#pause", "Resume")
	s.click("#toolbar button")
	s.click("#menus .menu > button")
	s.click("#menus .list button")
	s.game("the planet reversed and lined up", func(h *pack.Host) bool { return *orbitOf(h) == orbit.Orbit{Radius: 125, Speed: -36} })
	s.click("#step")
	s.game("one step of 0.6 degrees", func(h *pack.Host) bool { return h.Paused() && int(orbitOf(h).Angle*100+0.5) == 35940 })

	// The time bar goes back a frame for each press of the left arrow key, which undoes the step and the menu's work.
	s.Wait(`!document.querySelector("#time").disabled`)
	stepped := ask(s, (*pack.Host).Time)
	browsertest.Eval[bool](s.Page, `document.querySelector("#time").focus(), true`)
	browsertest.Run(s.Page, chromedp.KeyEvent(kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft))
	s.game("an earlier moment", func(h *pack.Host) bool { return h.Paused() && h.Time() < stepped && orbitOf(h).Speed == 36 })
	s.text("#ago", "−0.")

	// Components come and go, a click in the picture selects, and a free bag can be edited.
	s.click("#detail .menu > button")
	s.click("#detail .list [value=style]")
	s.click(`[data-component=style] [data-field=hidden] input`)
	s.game("the planet hidden", func(h *pack.Host) bool { return ecs.Get[render.Style](h.World(), planet).Hidden })
	s.click(`[data-component=style] summary button`)
	s.game("the style removed", func(h *pack.Host) bool { return !ecs.Has[render.Style](h.World(), planet) })
	s.click("#screen")
	s.enter(`[data-bag=Chart] [data-field=class] textarea`, "M5")
	s.game("the sun's bag changed", func(h *pack.Host) bool {
		class, _ := h.Custom(h.Find("Sun"), "Chart", "class")
		return class == "M5"
	})

	// Names and errors are text, and a panel can call the game but cannot touch the page.
	const markup = `<img src="data:,"><b>bold`
	ask(s, func(h *pack.Host) bool {
		h.Spawn(pack.Name(markup), pack.Tags(markup))
		h.Report(errors.New(markup))
		h.Editor().AddPanel(pack.Panel{Title: markup, HTML: `<script>jengine.onUpdate(({ selected }) => {
			let reach = "walled in";
			try { reach = parent.document.title; } catch {}
			jengine.call("entity_set_name", selected, reach);
		});</script>`})
		return true
	})
	named := s.pick(markup)
	s.text("#errors", markup)
	s.text("#tabs", markup)
	if browsertest.Eval[bool](s.Page, `Boolean(document.querySelector("img, b"))`) {
		t.Error("a name became markup")
	}
	s.click("#tabs button:last-child")
	s.game("the panel's call", func(h *pack.Host) bool { return h.Name(named) == "walled in" })
	if console := s.Console(); strings.Contains(console, "Uncaught") || strings.Contains(console, "Content Security Policy") {
		t.Error("the page complained")
	}
}
