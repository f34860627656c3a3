// Stage draws a red screen through a shader, and marks in green the pixel of the game that the pointer is on.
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
	"github.com/jengine-go/jengine/package/window"
)

var (
	source     = flag.String("shader", "", "the source of a shader for the frame; a pixel of the last frame is then printed")
	resolution = flag.String("resolution", "game", "as the setting")
	fill       = flag.Bool("fill", false, "as the setting fill_window")
	churn      = flag.Bool("churn", false, "draw a new texture in every frame, and print the graphics card's memory at the end")
)

func main() {
	jengine.ParseFlags().Main(jengine.WithSize(32, 32), jengine.WithPackages(window.New(window.WithTitle("Stage"))),
		jengine.WithScene("stage", stage))
}

func stage(h *pack.Host) error {
	r := render.From(h)
	r.Background, r.Resolution, r.FillWindow = pack.RGB(0xff0000), render.Resolution(*resolution), *fill
	pack.Update.On(h, func(float64) {
		c := r.Screen(0)
		c.Rect(pack.RectAround(input.From(h).Pointer(), pack.V(2, 2)), pack.RGB(0x00ff00))
	})
	if *churn {
		keepMakingTextures(h)
	}
	if *source == "" {
		return nil
	}
	return useShader(h)
}

func useShader(h *pack.Host) error {
	if err := render.From(h).AddShader(render.Shader{Name: "test.kage", Source: []byte(*source)}); err != nil {
		return err
	}
	h.Spawn(render.Effect{Name: "test.kage", On: render.OnFrame})
	var last string
	window.Drawn.On(h, func(screen *ebiten.Image) { last = fmt.Sprint("frame ", h.FramesRun(), " shows ", screen.At(4, 16)) })
	h.Cleanup(func() { fmt.Println(last) })
	return nil
}

// keepMakingTextures draws a new texture of about 4 MiB in every frame.
func keepMakingTextures(h *pack.Host) {
	debug.SetGCPercent(-1) // or else the collector might free what the window has left
	pixels := image.NewRGBA(image.Rect(0, 0, 1020, 1020))
	var info ebiten.DebugInfo
	pack.Update.On(h, func(float64) {
		img := &assets.Image{Texture: &assets.Texture{Pixels: pixels}, Source: pixels.Rect, Size: pack.V(1020, 1020)}
		c := render.From(h).Screen(0)
		c.Quad(render.Quad{Image: img, Area: pack.Rect{W: 8, H: 8}})
		ebiten.ReadDebugInfo(&info)
	})
	h.Cleanup(func() { fmt.Println("MiB:", info.TotalGPUImageMemoryUsageInBytes>>20) })
}
