package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	maxShades   = 12
	shadeSpeed  = 44  // pixels a second, which a beam halves
	shadeReach  = 8   // pixels
	burnSeconds = 1.1 // in a beam, to banish one
	riseSeconds = 0.8 // in which one fades in, and does nothing
)

// shade is a ghost. It drifts through walls toward the nearest keeper.
type shade struct {
	entity ecs.Entity
	age    float64 // seconds
	life   float64 // from 1 to 0
}

// raiseShade has a shade rise from a grave near a keeper, when one is due. Each lit brazier makes them come sooner.
func (g *game) raiseShade() {
	if g.Time() < g.nextShade || len(g.shades) >= maxShades {
		return
	}
	grave := g.graves[g.Rand().IntN(len(g.graves))]
	if g.keepersWithin(grave, 200) == 0 || g.keepersWithin(grave, 40) > 0 {
		return // the next step tries another
	}
	g.nextShade = g.Time() + 5/float64(5+g.litBraziers())
	g.spawnShade(grave)
}

func (g *game) spawnShade(at pack.Vec) {
	e := g.Spawn(transform.At(at.X, at.Y).WithZ(zStanding), transform.Interpolate{}, render.Style{YSort: true, Opacity: 0.01},
		standing("shade", "drift"), render.Animation{Clip: "drift"}, render.Outline{Color: pack.RGB(ink)},
		light.Light{Radius: 30, Color: pack.RGB(0x6a48c0), Offset: pack.V(0, -8)},
		pack.Child(transform.At(0, -8).WithZ(zUnlit), standing("eyes", "still")),
		pack.Child(mapDot(1, violet)...))
	g.shades = append(g.shades, shade{entity: e, life: 1})
}

// moveShades moves every shade, and banishes those with no life left.
func (g *game) moveShades(dt float64) {
	left := g.shades[:0]
	for _, s := range g.shades {
		s.age += dt
		render.From(g.Host).SetOpacity(s.entity, min(s.age/riseSeconds, 1))
		if s.life > 0 && s.age > riseSeconds {
			g.hunt(&s, dt)
		}
		if s.life > 0 {
			left = append(left, s)
		} else {
			g.banish(s)
		}
	}
	g.shades = left
}

// hunt moves a shade toward the nearest keeper, and burns it if it is in a beam. It spends itself on a touch.
func (g *game) hunt(s *shade, dt float64) {
	at := g.position(s.entity)
	var prey *keeper
	var way pack.Vec
	burning := false
	for seat := range g.keepers {
		k := &g.keepers[seat]
		if k.isDown() {
			continue
		}
		burning = burning || g.inBeam(k, at)
		if gap := g.position(k.entity).Sub(at); prey == nil || gap.Len() < way.Len() {
			prey, way = k, gap
		}
	}
	speed, edge := float64(shadeSpeed), pack.RGB(ink)
	if burning {
		s.life -= dt / burnSeconds
		speed, edge = speed/2, pack.RGB(gold)
	}
	ecs.Get[render.Outline](g.World(), s.entity).Color = edge
	render.From(g.Host).SetFlash(s.entity, pack.RGB(cream).Fade(0.7*(1-s.life)*(1-s.life)))
	transform.From(g.Host).Move(s.entity, way.Unit().Scale(speed*dt))
	if prey != nil && way.Len() < shadeReach {
		g.hurt(prey)
		s.life = 0
	}
}

// inBeam reports whether a keeper's beam falls on a point.
func (g *game) inBeam(k *keeper, at pack.Vec) bool {
	from := g.position(k.entity)
	gap := at.Sub(from)
	inCone := gap.Unit().Dot(g.facing(k)) > portable.Cos(beamWidth/2*math.Pi/180)
	return gap.Len() < beamRange && inCone && g.inSight(from, at)
}

// banish ends a shade, and leaves its mark on the floor.
func (g *game) banish(s shade) {
	at := g.position(s.entity)
	g.sparks(at, 16, violet)
	g.splat(at, pack.RGB(0x6a3cc8))
	g.Destroy(s.entity)
	audio.From(g.Host).Play("banish")
}
