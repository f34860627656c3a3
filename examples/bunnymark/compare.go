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

// comparison times three ways to move and draw the same bunnies, each until its triangles are submitted: the engine,
// from the start of its frame, and then the two baselines.
type comparison struct {
	drawImage *drawImageBaseline
	batch     *batchBaseline

	engineMeter, drawImageMeter, batchMeter meter

	// The baselines draw on images of the screen's size, which are not shown.
	sprite, drawImageTarget, batchTarget *ebiten.Image
	background                           *pack.Color
}

// compare runs the baselines after each frame that the window draws. It shows the results, and prints them at the end.
func compare(h *pack.Host, bunnies []bunny) {
	c := &comparison{
		drawImage:  &drawImageBaseline{bunnies: bunnies, screen: h.Size()},
		batch:      newBatchBaseline(bunnies, h.Size(), bunnySize()),
		background: &render.From(h).Background,
	}
	label := h.Spawn(
		transform.At(8, 8),
		hud.Panel{Size: pack.V(330, 80), Color: pack.RGB(0).Fade(0.85), Anchor: render.TopLeft},
		hud.Text{Text: fmt.Sprintf("%d sprites", len(bunnies)), Spacing: 2},
	)
	var summary string
	var elapsed float64 // seconds by which the engine has moved its bunnies since the baselines last moved theirs
	pack.FrameStart.On(h, func(float64) { c.engineMeter.start() })
	pack.Update.On(h, func(dt float64) { elapsed += dt })
	window.Drawn.On(h, func(screen *ebiten.Image) {
		c.engineMeter.stop()
		c.runBaselines(screen, elapsed)
		elapsed = 0
		summary = c.summary()
		hud.From(h).SetText(label, summary)
	})
	h.Cleanup(func() {
		if summary != "" {
			fmt.Println(summary)
		}
	})
}

// runBaselines times one frame of each baseline. Like the engine, each fills its background first.
func (c *comparison) runBaselines(screen *ebiten.Image, dt float64) {
	if c.sprite == nil { // only now is it certain that there is a window
		size := screen.Bounds().Size()
		c.sprite = ebiten.NewImageFromImage(bunnyImage())
		c.drawImageTarget = ebiten.NewImage(size.X, size.Y)
		c.batchTarget = ebiten.NewImage(size.X, size.Y)
	}

	c.batchMeter.start()
	c.batchTarget.Fill(c.background)
	c.batch.frame(c.batchTarget, c.sprite, dt)
	c.batchMeter.stop()

	c.drawImageMeter.start()
	c.drawImageTarget.Fill(c.background)
	c.drawImage.frame(c.drawImageTarget, c.sprite, dt)
	c.drawImageMeter.stop()
}

// summary gives the three median times, and the engine's as a multiple of each baseline's.
func (c *comparison) summary() string {
	const format = `%d sprites
jengine    %v
DrawImage  %v
batch      %v
jengine / DrawImage %6.2f
jengine / batch     %6.2f`
	engineTime := median(c.engineMeter.milliseconds)
	return fmt.Sprintf(format, len(c.drawImage.bunnies), &c.engineMeter, &c.drawImageMeter, &c.batchMeter,
		engineTime/median(c.drawImageMeter.milliseconds), engineTime/median(c.batchMeter.milliseconds))
}
