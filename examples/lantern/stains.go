package main

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// addStains lays a clear image over the floor, for splat to paint in.
func (g *game) addStains() error {
	stains, err := render.From(g.Host).MakeImage("stains", g.plan.size())
	if err != nil {
		return err
	}
	render.From(g.Host).ClearImage(stains, pack.Color{}) // an image outlasts its scene, so it has the last try's stains
	g.Spawn(transform.At(0, 0).WithZ(zStains), render.Sprite{Image: "stains", Origin: render.TopLeft})
	return nil
}

// splat paints a blot and some drops on the floor, where they stay.
func (g *game) splat(at pack.Vec, color pack.Color) {
	stains, err := assets.From(g.Host).Image("stains")
	if err != nil {
		g.Report(err)
		return
	}
	// Painting is skipped while a frame is run again, so it must not roll the game's dice: it takes noise instead.
	render.From(g.Host).Paint(stains, func(c *render.Canvas) {
		for i := range 12 {
			far := noise(g.Frame(), i)
			drop := at.Add(pack.V(12*far*far, 0).Rotate(360 * noise(i, g.Frame())).Mul(pack.V(1, 0.7)))
			if !g.plan.isWall(cellAt(drop)) {
				c.Circle(drop, 3.5-2.8*far, color.Fade(0.55))
			}
		}
	})
}
