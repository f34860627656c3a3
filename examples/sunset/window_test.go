//go:build e2e

package main

import (
	"image"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func TestPlayInARealWindow(t *testing.T) {
	program, display := e2e.Build(t, "."), e2e.NewDisplay(t, 640, 360)
	display.Open("Sunset Coast", program, "-seed", "1")
	display.Await("the red car", func(p *image.RGBA) bool { c := p.RGBAAt(320, 272); return c.R > 0xb0 && c.G < 0x70 })
	display.Do("key", "Return", "keydown", "Up")
	display.Await("the first red light", func(p *image.RGBA) bool { c := p.RGBAAt(278, 166); return c.R == 0xff && c.G == 0x3d })
	display.Await("the rev counter to climb", func(p *image.RGBA) bool { c := p.RGBAAt(31, 342); return c.R == 0x52 && c.G == 0xe0 })
}
