// Probe draws one image, and shows in its background the keys that it has seen.
package main

import (
	"flag"
	"fmt"
	"image"
	"runtime/debug"

	"github.com/hajimehoshi/ebiten/v2"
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
	resize := flag.Bool("resize", false, "resize the image in every frame, and print the graphics card's memory at the end")
	jengine.ParseFlags().Main(jengine.WithSize(32, 32), jengine.WithPackages(window.New(window.WithTitle("Probe"))),
		jengine.WithScene("probe", func(h *pack.Host) error {
			strip := assets.NewImage(image.NewRGBA(image.Rect(0, 0, *width, 1)))
			assets.From(h).Add("strip", strip)
			if *resize {
				keepResizing(h, strip.Texture)
			}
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

// keepResizing gives a texture a new size, of about 1 MiB, in every frame.
func keepResizing(h *pack.Host, texture *assets.Texture) {
	debug.SetGCPercent(-1) // or else the collector might free what the window has left
	var info ebiten.DebugInfo
	pack.Update.On(h, func(float64) {
		texture.Pixels = image.NewRGBA(image.Rect(0, 0, 500+h.FramesRun()%2, 500))
		texture.Changed()
		ebiten.ReadDebugInfo(&info)
	})
	h.Cleanup(func() { fmt.Println("MiB:", info.TotalGPUImageMemoryUsageInBytes>>20) })
}
