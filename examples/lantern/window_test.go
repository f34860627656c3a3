//go:build e2e

package main

import (
	"image"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

// count counts the pixels of one colour in a part of a picture.
func count(picture *image.RGBA, area image.Rectangle, hex uint32) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := picture.RGBAAt(x, y); uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B) == hex {
				n++
			}
		}
	}
	return n
}

func TestPlayInARealWindow(t *testing.T) {
	leftCard, rightCard := image.Rect(0, 0, 100, 40), image.Rect(380, 0, 480, 40)
	display := e2e.NewDisplay(t, 480, 270)
	display.Open("Lantern", e2e.Build(t, "."), "-saves", "memory")
	display.Await("the title", func(p *image.RGBA) bool { return count(p, image.Rect(160, 25, 320, 60), gold) > 500 })
	display.Do("key", "Return")
	display.Await("a card in each keeper's colour", func(p *image.RGBA) bool {
		return count(p, leftCard, cloaks()[0][1]) > 50 && count(p, rightCard, cloaks()[1][1]) > 50
	})
	display.Do("key", "space")
	display.Await("only the left keeper's flare to be spent", func(p *image.RGBA) bool {
		return count(p, leftCard, slate) > count(p, rightCard, slate)+80
	})
}
