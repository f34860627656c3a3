package main

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

type shotKind int

const (
	spark  shotKind = iota // flies straight, through mites
	lobbed                 // flies over everything, and blows up when its life ends
	flame                  // lies still, and burns what is in it
	glob                   // is the brood's, and hurts the hero
)

// shot is something in flight. Shots are small and brief, so they are a list rather than entities.
type shot struct {
	kind           shotKind
	at, velocity   pack.Vec
	life           float64 // seconds left
	damage, radius float64
}

// moveShots moves each shot, and has it hit what it meets.
func (g *game) moveShots(dt float64) {
	burns := g.every(0.25, "burn")
	for i := range len(g.shots) {
		s := g.shots[i] // a copy, since a hit can add shots and so move the list
		s.at = s.at.Add(s.velocity.Scale(dt))
		s.life -= dt
		switch {
		case s.kind == lobbed:
			if s.life <= 0 {
				g.strike(s.at, s.radius, s.damage, 260)
				g.explode(s.at, s.radius, ember)
				g.sound("boom")
			}
		case !g.plan.isOpenAt(s.at):
			s.life = 0
		case s.kind == spark:
			g.pierce(&s)
		case s.kind == flame && burns:
			g.strike(s.at, s.radius, s.damage, 0)
		case s.kind == glob && s.life > 0 && s.at.Distance(g.heroAt()) < heroRadius+2 && !g.isDashing():
			g.hurtHero(s.damage)
			s.life = 0
		}
		g.shots[i] = s
	}
	g.shots = slices.DeleteFunc(g.shots, func(s shot) bool { return s.life <= 0 })
}

// pierce has a spark hit what it touches. Each mite shortens its flight, and anything larger ends it.
func (g *game) pierce(s *shot) {
	for _, e := range g.foesIn(s.at, 3) {
		s.life -= 0.06
		if ecs.Get[foe](g.World(), e).kind != mite {
			s.life = 0
		}
		g.hurt(e, s.damage, s.velocity.Scale(0.3))
	}
}

// strike hurts every foe in a circle, and throws each outward.
func (g *game) strike(center pack.Vec, radius, damage, force float64) {
	for _, e := range g.foesIn(center, radius) {
		g.hurt(e, damage, g.position(e).Sub(center).Unit().Scale(force))
	}
}

// spit sends a glob from a point.
func (g *game) spit(from, way pack.Vec) {
	g.shots = append(g.shots, shot{kind: glob, at: from, velocity: way.Scale(90), life: 4, damage: float64(9 + 2*g.run.Depth)})
	g.sound("spit")
}
