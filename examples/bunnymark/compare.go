package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/window"
)

// compare times the engine from the start of its frame until its triangles are submitted. Then it times the same
// moves and one DrawImage for each bunny, onto an image of the screen's size.
func compare(h *pack.Host, bunnies []bunny) {
	label := h.Spawn(
		transform.At(8, 8),
		hud.Panel{Size: pack.V(330, 56), Color: pack.RGB(0).Fade(0.85), Anchor: render.TopLeft},
		hud.Text{Text: fmt.Sprintf("%d sprites", len(bunnies)), Spacing: 2},
	)
	var engine, plain meter
	var sprite, target *ebiten.Image
	var summary string
	pack.FrameStart.On(h, func(float64) { engine.start() })
	window.Drawn.On(h, func(screen *ebiten.Image) {
		engine.stop()
		if sprite == nil { // only now is it certain that there is a window
			sprite = ebiten.NewImageFromImage(bunnyImage())
			target = ebiten.NewImage(screen.Bounds().Dx(), screen.Bounds().Dy())
		}
		plain.start()
		target.Clear()
		drawEach(target, sprite, bunnies, h.Size())
		plain.stop()
		ratio := median(engine.milliseconds) / median(plain.milliseconds)
		summary = fmt.Sprintf("%d sprites\njengine    %v\nDrawImage  %v\nratio      %6.2f", len(bunnies), &engine, &plain, ratio)
		hud.From(h).SetText(label, summary)
	})
	h.Cleanup(func() {
		if summary != "" {
			fmt.Println(summary)
		}
	})
}

// drawEach moves the bunnies, and draws each with a DrawImage of its own.
func drawEach(target, sprite *ebiten.Image, bunnies []bunny, screen pack.Vec) {
	var opts ebiten.DrawImageOptions
	for i := range bunnies {
		b := &bunnies[i]
		move(&b.position, &b.velocity, screen, pack.FixedStep)
		opts.GeoM.Reset()
		opts.GeoM.Translate(b.position.X, b.position.Y)
		opts.ColorScale.Reset()
		opts.ColorScale.Scale(b.tint.R, b.tint.G, b.tint.B, 1)
		target.DrawImage(sprite, &opts)
	}
}
