package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	brazierReach  = 28 // pixels within which a keeper kindles one
	kindleSeconds = 7  // for one keeper; two take half as long
)

// brazier is one of the fires to be lit.
type brazier struct {
	entity ecs.Entity
	ring   ecs.Entity // on the floor around it, which fills as it is kindled
	at     pack.Vec
	heat   float64 // from 0 to 1, when it is lit
}

func spawnBrazier(h *pack.Host, at pack.Vec) brazier {
	b := brazier{entity: spawnFurniture(h, "brazier", at), at: at}
	h.Add(b.entity, footprint(), physics.Body{Kind: physics.Static}, render.Outline{Color: pack.RGB(gold)},
		light.Light{Radius: 30, Color: pack.RGB(ember), Flicker: 0.5, Offset: pack.V(0, -4)})
	b.ring = h.Spawn(transform.At(at.X, at.Y).WithZ(zUnlit), render.Arc{Radius: 14, Width: 2, Start: -90, Color: pack.RGB(gold)})
	return b
}

func (b *brazier) isLit() bool { return b.heat >= 1 }

// ignite sets the brazier burning for good.
func (b *brazier) ignite(h *pack.Host) {
	b.heat = 1
	h.Destroy(b.ring)
	ecs.Remove[render.Outline](h.World(), b.entity)
	fire := ecs.Get[light.Light](h.World(), b.entity)
	fire.Radius, fire.Color, fire.Intensity, fire.Flicker, fire.Shadows = 150, pack.RGB(0xff9030), 1.5, 0.2, true
	h.Spawn(pack.Under(b.entity), transform.At(0, -10).WithZ(zUnlit), standing("fire", "burn"), render.Animation{Clip: "burn"},
		particles.Emitter{Rate: 9, Effect: particles.Effect{
			Life: 1.3, Speed: 28, Angle: -90, Spread: 50, Variance: 0.5, Area: pack.V(8, 8), Size: 1, Color: pack.RGB(gold),
		}})
}

// kindleBraziers heats each brazier that a keeper stands at, and opens the seal when the last one is lit.
func (g *game) kindleBraziers(dt float64) {
	for i := range g.braziers {
		b := &g.braziers[i]
		if b.isLit() {
			continue
		}
		b.heat += float64(g.keepersWithin(b.at, brazierReach)) * dt / kindleSeconds
		ecs.Get[render.Arc](g.World(), b.ring).Sweep = 360 * b.heat
		if !b.isLit() {
			continue
		}
		b.ignite(g.Host)
		g.sparks(b.at, 40, gold)
		audio.From(g.Host).Play("ignite")
		if g.litBraziers() == len(g.braziers) {
			g.openSeal(g.Host)
		}
	}
}

func (c *crypt) litBraziers() (count int) {
	for _, b := range c.braziers {
		if b.isLit() {
			count++
		}
	}
	return count
}
