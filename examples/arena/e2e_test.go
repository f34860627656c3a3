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

func TestAWebBuildJoinsTheServerOfItsPage(t *testing.T) {
	site := browsertest.Wasm(t, ".")
	game, err := match.New(3, 1)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = game.Run(t.Context()) }()
	site.Handle(match.Path, game)
	page := browsertest.Open(t, browsertest.Serve(t, site))
	page.Until("the shadow of the title, which is drawn once a snapshot has come", func() bool {
		picture := page.Screenshot()
		for i := range picture.Bounds().Dx() * picture.Bounds().Dy() / 4 {
			if color.RGBAModel.Convert(picture.At(i%picture.Bounds().Dx(), i/picture.Bounds().Dx())) == (color.RGBA{0x8a, 0x4a, 0x10, 0xff}) {
				return true
			}
		}
		return false
	})
}
