package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
)

const (
	windUp       = 0.7 // seconds for which a charge is shown before it starts
	chargeLength = 190 // pixels
	chargeSpeed  = 250
)

// brain is the component of a foe that does something now and then, besides chasing.
type brain struct {
	wait   float64  // seconds until it next acts
	turns  int      // how often it has acted
	pace   float64  // its usual speed
	charge pack.Vec // the way that it is about to charge, or zero
}

// think has one foe act, if it has rested and the hero is near. Once the queen has woken, she never stops.
func (g *game) think(e ecs.Entity, row ecs.Row2[brain, swarm.Agent], dt float64) {
	b, body := row.A, row.B
	b.wait -= dt
	if b.wait > 0 {
		return
	}
	k, at := ecs.Get[foe](g.World(), e).kind, g.position(e)
	toHero := g.heroAt().Sub(at)
	body.Speed, body.Path = b.pace, nil
	if b.charge != (pack.Vec{}) {
		body.Speed, body.Path = chargeSpeed, []pack.Vec{at.Add(b.charge.Scale(chargeLength))}
		b.charge, b.wait = pack.Vec{}, chargeLength/float64(chargeSpeed)
		g.sound("dash")
		return
	}
	b.wait = breeds[k].rest
	if toHero.Len() > 220 && (k != queen || b.turns == 0) {
		return
	}
	b.turns++
	switch {
	case k == queen:
		body.Target = pack.Ref{Entity: g.hero.entity}
		g.rule(e, b, body)
	case k == nest && b.turns == 1:
		g.surge("banner.surge")
	case k == nest && b.turns%3 == 0:
		g.spitRing(at, 5+3*g.run.Depth, b.turns)
	case k == nest:
		g.hatch(at, g.floor.trickle+3)
	case k == spitter:
		g.spit(at, toHero.Unit())
	case k == beetle && b.turns%2 == 1:
		b.charge, b.wait, body.Speed = toHero.Unit(), windUp, 0
	}
}

// rule is the queen's turn. She goes round her attacks, and rages each time that she loses a quarter of her health,
// which at least shakes some hearts loose.
func (g *game) rule(e ecs.Entity, b *brain, body *swarm.Agent) {
	at := g.position(e)
	aim := g.heroAt().Sub(at).Unit()
	if lost := 1 - ecs.Get[foe](g.World(), e).health/g.fullHealth(queen); float64(g.surges) <= 4*lost {
		g.surge("banner.queen")
		g.explode(at, 120, blood)
		g.loot = append(g.loot, loot{at: at, heart: true}, loot{at: at.Add(g.scatter(60)), heart: true})
	}
	b.wait -= float64(g.surges) / 4
	switch b.turns % 4 {
	case 0:
		b.charge, b.wait, body.Speed = aim, windUp, 0
	case 1:
		g.spitRing(at, 14+4*g.surges, b.turns)
	case 2:
		g.hatch(at, 80)
	case 3:
		for i := -g.surges; i <= g.surges; i++ {
			g.spit(at, aim.Rotate(float64(12*i)))
		}
	}
}

// spitRing spits all round. Each turn's ring has its gaps in other places.
func (g *game) spitRing(from pack.Vec, count, turn int) {
	for i := range count {
		g.spit(from, heading(float64(360*i/count+17*turn)))
	}
}
