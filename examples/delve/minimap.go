package main

import (
	"image"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

// chart pictures the plan with a pixel to a cell, and a bright line along its walls.
func (p *plan) chart() *assets.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, p.size.x, p.size.y))
	for c := range p.cells() {
		switch {
		case p.isOpen(c):
			pixels.Set(c.x, c.y, pack.RGB(slate))
		case sidesOf(c, p.isOpen) != 0:
			pixels.Set(c.x, c.y, pack.RGB(0x8084a8))
		}
	}
	return assets.NewImage(pixels)
}

// drawMinimap shows the floor below a point and to its left, with every foe on it.
func (g *game) drawMinimap(c *render.Canvas, chart *assets.Image, topRight pack.Vec) {
	area := pack.Rect{X: topRight.X - chart.Size.X, Y: topRight.Y, W: chart.Size.X, H: chart.Size.Y}
	dot := func(at pack.Vec, size float64, color uint32) {
		c.Rect(pack.RectAround(area.Min().Add(at.Scale(1.0/tileSize)), pack.V(size, size)), pack.RGB(color))
	}
	c.Rect(area, pack.RGB(ink).Fade(0.8))
	c.Outline(area, 1, pack.RGB(slate))
	c.Quad(render.Quad{Image: chart, Area: area})
	for _, row := range g.foes.All() {
		dot(row.B.Position, 1, g.floor.brood)
	}
	for _, e := range g.Tagged("chest") {
		dot(g.position(e), 3, gold)
	}
	for _, e := range g.Tagged(goal) {
		dot(g.position(e), 6, ink)
		dot(g.position(e), 4, acid)
	}
	dot(g.heroAt(), 5, ink)
	dot(g.heroAt(), 3, cream)
}
