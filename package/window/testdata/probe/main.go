// Probe draws one image, and shows in its background the keys that it has seen.
package main

import (
	"flag"
	"image"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/window"
)

func main() {
	width := flag.Int("width", 1, "of the image")
	jengine.ParseFlags().Main(jengine.WithSize(32, 32), jengine.WithPackages(window.New(window.WithTitle("Probe"))),
		jengine.WithScene("probe", func(h *pack.Host) error {
			assets.From(h).Add("strip", assets.NewImage(image.NewRGBA(image.Rect(0, 0, *width, 1))))
			h.Spawn(transform.At(16, 16), render.Sprite{Image: "strip"})
			in := input.From(h)
			enters := 0
			pack.Update.On(h, func(float64) {
				if in.Pressed(input.Enter) {
					enters++
				}
				// The background tells a test that its keys have been read.
				render.From(h).Background = pack.Color{
					R: float32(in.Value(input.Alt)),
					G: float32(in.Value(input.Space)),
					B: float32(enters) / 255,
					A: 1,
				}
			})
			return nil
		}))
}
