package main

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
)

type markKind int

const (
	number     markKind = iota // of size points, which drifts by to
	ring                       // that grows to a radius of size
	blast                      // a ring with a fire in it
	bolt                       // of lightning, to the point to
	afterimage                 // of the hero, facing the way to
)

// mark is a brief sign of something that has happened. It changes nothing.
type mark struct {
	kind       markKind
	at, to     pack.Vec
	size       float64
	born, life float64
	color      uint32
}

func (g *game) addMark(m mark) {
	m.born = g.now
	g.marks = append(g.marks, m)
}

func (g *game) fadeMarks() {
	g.marks = slices.DeleteFunc(g.marks, func(m mark) bool { return g.now >= m.born+m.life })
}

// explode shows a blast.
func (g *game) explode(at pack.Vec, radius float64, color uint32) {
	g.addMark(mark{kind: blast, at: at, size: radius, life: 0.35 + radius/500, color: color})
	g.Report(particles.From(g.Host).Burst(at, int(radius/2), particles.Effect{
		Life: 0.7, Speed: 5 * radius, Drag: 4, Variance: 0.7, Size: 3, Grow: -1,
		Color: pack.RGB(cream), EndColor: pack.RGB(color), Additive: true, Z: zGlowing,
	}))
}

// spray throws up a few specks.
func (g *game) spray(at pack.Vec, count int, color uint32) {
	g.Report(particles.From(g.Host).Burst(at, count, particles.Effect{
		Life: 0.45, Speed: 110, Angle: -90, Spread: 200, Gravity: pack.V(0, 320), Variance: 0.6, Size: 2, Color: pack.RGB(color), Z: zGlowing,
	}))
}

// splat shows a foe's end, and leaves a stain where it fell.
func (g *game) splat(at pack.Vec, k kind) {
	radius := breeds[k].body.Radius
	g.spray(at, int(radius)-2, g.floor.brood)
	g.sound("splat")
	stains, err := assets.From(g.Host).Image("stains")
	g.Report(err)
	render.From(g.Host).Paint(stains, func(c *render.Canvas) {
		c.Circle(at, radius*(0.3+0.6*noise(int(at.X), int(at.Y))), pack.RGB(g.floor.brood).Lerp(pack.RGB(ink), 0.72).Fade(0.25))
	})
}

// shake jolts the view and the gamepad, unless the player has turned that off.
func (g *game) shake(pixels float64) {
	if pack.Get[*settings](g.Host).Shake {
		camera.From(g.Host).Shake(pixels, 0.3)
		g.Report(input.From(g.Host).Rumble(input.Rumble{Strong: min(pixels/8, 1), Seconds: 0.2}))
	}
}
