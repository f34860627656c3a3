package main

import (
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	mapLayer  = "map" // only the minimap's camera sees it, and that sees nothing else, so it is not lit
	mapRadius = 38    // pixels of the screen
	mapZoom   = 2.0 / tileSize
	chartSeen = 4 // cells around a keeper that are charted
)

// mapDot is the parts of a mark on the minimap, with a radius in the screen's pixels.
func mapDot(radius float64, hex uint32) []pack.Part {
	return []pack.Part{
		transform.At(0, 0).WithZ(zUnlit), render.Circle{Radius: radius / mapZoom, Color: pack.RGB(hex)}, render.Style{Layer: mapLayer},
	}
}

// addMinimap has a third camera draw the map's layer into the image "minimap", which the HUD shows.
func (g *game) addMinimap() error {
	g.Spawn(camera.Viewport{
		Target: "minimap", Rect: pack.Rect{W: 2 * mapRadius, H: 2 * mapRadius}, Center: g.plan.size().Scale(0.5),
		Background: pack.RGB(ink), Settings: camera.Settings{Zoom: mapZoom, Layers: mapLayer},
	})
	for _, b := range g.braziers {
		g.Spawn(append(mapDot(2, gold), pack.Under(b.entity))...)
	}
	g.Spawn(append(mapDot(2, mint), pack.Under(g.seal))...)
	for _, k := range g.keepers {
		g.Spawn(append(mapDot(2, cloaks()[k.seat][0]), pack.Under(k.entity))...)
	}
	return g.addChart()
}

// addChart draws the floor on the minimap, a pixel to a cell. It is faint until a keeper comes near.
func (g *game) addChart() error {
	renderer := render.From(g.Host)
	chart, err := renderer.MakeImage("chart", g.plan.size().Scale(1.0/tileSize))
	if err != nil {
		return err
	}
	g.Spawn(transform.At(0, 0), render.Sprite{Image: "chart", Size: g.plan.size(), Origin: render.TopLeft}, render.Style{Layer: mapLayer})
	paint := func(cells []cell, hex uint32) {
		renderer.Paint(chart, func(c *render.Canvas) {
			for _, at := range cells {
				if !g.plan.isWall(at) {
					c.Rect(pack.Rect{X: float64(at.X), Y: float64(at.Y), W: 1, H: 1}, pack.RGB(hex))
				}
			}
		})
	}
	paint(g.plan.cells(), 0x2e2848)
	g.Every(0.2, func() {
		paint(slices.DeleteFunc(g.plan.cells(), func(at cell) bool {
			return g.keepersWithin(centerOf(at), chartSeen*tileSize) == 0
		}), 0x6b648f)
	})
	return nil
}

// spawnDial shows the minimap through a round mask, in a ring with an arc for each brazier.
func (g *game) spawnDial() ecs.Entity {
	dial := g.Spawn(transform.At(0, 0), render.Style{Fixed: true}, render.Circle{Radius: mapRadius + 5, Color: pack.RGB(ink)},
		pack.Child(transform.At(0, 0), render.Circle{Radius: mapRadius - 1}, render.Mask{},
			pack.Child(transform.At(0, 0), render.Sprite{Image: "minimap"})),
		pack.Child(transform.At(0, 0), render.Arc{Radius: mapRadius + 4, Width: 1, Sweep: 360}, brass()))
	share := 360 / float64(len(g.braziers))
	for i := range g.braziers {
		b := &g.braziers[i]
		// Each arc is on its brazier's side of the map.
		way := b.at.Sub(g.plan.size().Scale(0.5))
		side := math.Floor(portable.Atan2(way.Y, way.X) * 180 / math.Pi / share)
		track := render.Arc{Radius: mapRadius + 2, Width: 3, Start: float64(side*share) + 3, Sweep: share - 6, Color: pack.RGB(slate)}
		g.spawnGauge(dial, track, func() float64 { return min(b.heat, 1) })
	}
	return dial
}
