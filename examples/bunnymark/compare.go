package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/window"
)

// kept is how many of the latest frames the medians are taken over.
const kept = 60

// bunny is a sprite as a plain Ebitengine program would keep it.
type bunny struct {
	at, velocity pack.Vec
	tint         pack.Color
}

// meter records what a span of each frame costs.
type meter struct {
	began               time.Time
	stats               runtime.MemStats
	millis, allocations []float64
}

func (m *meter) start() {
	runtime.ReadMemStats(&m.stats)
	m.began = time.Now()
}

func (m *meter) stop() {
	spent, before := time.Since(m.began), m.stats.Mallocs
	runtime.ReadMemStats(&m.stats)
	m.millis = append(m.millis[max(len(m.millis)-kept, 0):], spent.Seconds()*1000)
	m.allocations = append(m.allocations[max(len(m.allocations)-kept, 0):], float64(m.stats.Mallocs-before))
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

// compare times the engine from the start of its frame until its triangles are submitted. Then it times the same
// moves and one DrawImage for each bunny, onto an image of the screen's size.
func compare(h *pack.Host, bunnies []bunny) {
	label := h.Spawn(transform.At(8, 8), hud.Panel{Size: pack.V(330, 56), Color: pack.RGB(0).Fade(0.85), Anchor: render.TopLeft},
		hud.Text{Text: fmt.Sprintf("%d sprites", len(bunnies)), Spacing: 2})
	var engine, plain meter
	var sprite, target *ebiten.Image
	var summary string
	pack.FrameStart.On(h, func(float64) { engine.start() })
	window.Drawn.On(h, func(screen *ebiten.Image) {
		engine.stop()
		if sprite == nil {
			sprite, target = ebiten.NewImageFromImage(bunnyImage()), ebiten.NewImage(screen.Bounds().Dx(), screen.Bounds().Dy())
		}
		plain.start()
		target.Clear()
		drawPlain(target, sprite, bunnies, h.Size())
		plain.stop()
		summary = fmt.Sprintf("%d sprites\njengine    %6.2f ms, %g allocations\nDrawImage  %6.2f ms, %g allocations\nratio      %6.2f", len(bunnies),
			median(engine.millis), median(engine.allocations), median(plain.millis), median(plain.allocations), median(engine.millis)/median(plain.millis))
		hud.From(h).SetText(label, summary)
	})
	h.Cleanup(func() {
		if summary != "" {
			fmt.Println(summary)
		}
	})
}

func drawPlain(target, sprite *ebiten.Image, bunnies []bunny, size pack.Vec) {
	var opts ebiten.DrawImageOptions
	for i := range bunnies {
		b := &bunnies[i]
		bounce(&b.at, &b.velocity, size, pack.FixedStep)
		opts.GeoM.Reset()
		opts.GeoM.Translate(b.at.X, b.at.Y)
		opts.ColorScale.Reset()
		opts.ColorScale.Scale(b.tint.R, b.tint.G, b.tint.B, 1)
		target.DrawImage(sprite, &opts)
	}
}
