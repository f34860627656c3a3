//go:build e2e

package main

import (
	"image"
	"image/color"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/internal/testkit/e2e"
	"github.com/jengine-go/jengine/net/server"
)

func TestServerLinksNoGraphics(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "./server").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, unwanted := range []string{"ebiten", "goja", "gopher-lua", "package/window"} {
		if strings.Contains(string(out), unwanted) {
			t.Errorf("the server links %s", unwanted)
		}
	}
}

func TestOneCommandHostsAndPlays(t *testing.T) {
	program, display := e2e.Build(t, "."), e2e.NewDisplay(t, 640, 360)
	display.Open("Arena", program, "-listen", "127.0.0.1:0", "-fill", "3")
	display.Await("three rows on the board", func(p *image.RGBA) bool {
		return !slices.ContainsFunc([]int{85, 109, 133}, func(y int) bool { return p.RGBAAt(512, y).B < 0x45 })
	})
}

// The browser joins the server of its page, and the window joins by its flag.
func TestABrowserAndAWindowPlayInOneRoom(t *testing.T) {
	site, program, rooms := browsertest.Wasm(t, "."), e2e.Build(t, "."), serverForTest(t, 0, server.WithSeed(1))
	site.Handle(match.Path, rooms)
	url := browsertest.Serve(t, site)
	page := browsertest.Open(t, url)
	page.Until("the browser to join", func() bool { return len(rooms.Rooms()) == 1 })
	display := e2e.NewDisplay(t, 640, 360)
	display.Open("Arena", program, "-join", "ws"+strings.TrimPrefix(url, "http")+match.Path)

	// Ships have their colours in the order that they joined. Each player flies to the left wall, in the other's picture.
	inBrowser, inWindow := color.RGBA{0x3f, 0xe0, 0xf0, 0xff}, color.RGBA{0xff, 0x5d, 0x8f, 0xff}
	display.Await("both ships, in the open", func(p *image.RGBA) bool { return hullAt(p, inBrowser) > 0.12 && hullAt(p, inWindow) > 0.12 })
	atTheWall := func(x float64) bool { return x > 0 && x < 0.1 } // a page may have bars at its sides
	browsertest.Eval[bool](page, `document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft" }))`)
	display.Await("the browser's ship at the wall", func(p *image.RGBA) bool { return atTheWall(hullAt(p, inBrowser)) })
	display.Do("keydown", "Left")
	page.Until("the window's ship to reach the wall", func() bool { return atTheWall(hullAt(page.Screenshot(), inWindow)) })
}

// hullAt returns how far across a picture its first patch of a colour is, from 0 to 1, or 0 if there is none.
// Letters and bars are too thin to count.
func hullAt(picture image.Image, want color.RGBA) float64 {
	is := func(x, y int) bool { return color.RGBAModel.Convert(picture.At(x, y)) == want }
	size := picture.Bounds().Size()
	for x := range size.X * 3 / 4 { // the rest is the board
		for y := range size.Y {
			if is(x, y) && is(x, y+1) && is(x+1, y) && is(x+1, y+1) && is(x+2, y+2) && is(x+3, y+3) {
				return float64(x) / float64(size.X)
			}
		}
	}
	return 0
}
