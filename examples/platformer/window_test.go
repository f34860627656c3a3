//go:build e2e

package main

import (
	"image"
	"image/color"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func count(picture *image.RGBA, area image.Rectangle, c color.RGBA) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if picture.RGBAAt(x, y) == c {
				n++
			}
		}
	}
	return n
}

func TestPlayInARealWindow(t *testing.T) {
	fur, heart, highlight := color.RGBA{0xf5, 0x8a, 0x33, 0xff}, color.RGBA{0xe8, 0x43, 0x4f, 0xff}, color.RGBA{0xc9, 0x58, 0x1f, 0xff}
	menu := func(p *image.RGBA) bool { return count(p, image.Rect(100, 60, 284, 160), highlight) > 1000 }
	display := e2e.NewDisplay(t, 384, 216)
	display.Open("Fox Trot", e2e.Build(t, "."), "-saves", "memory")
	display.Await("the title", menu)
	display.Do("key", "Return")
	display.Await("the first level", func(p *image.RGBA) bool { return count(p, image.Rect(0, 0, 60, 24), heart) > 100 })
	display.Do("keydown", "Right")
	display.Await("the fox to run right", func(p *image.RGBA) bool { return count(p, image.Rect(110, 100, 384, 216), fur) > 30 })
	display.Do("keyup", "Right")
	display.Do("key", "Escape")
	display.Await("the pause menu", menu)
}
