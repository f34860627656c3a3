package main

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
)

const (
	nestsPerFloor = 3
	mostFoes      = 4000
	campRadius    = 150 // the brood sleeps until the hero is so many pixels from the fire
)

// sendHorde brings foes up out of the ground: a trickle that grows the longer the hero stays, and any surge that is owed.
func (g *game) sendHorde() {
	if !g.stirred && g.heroAt().Distance(g.camp()) > campRadius {
		g.stirred = true
		g.RemoveTag(g.mole, goal)
		audio.From(g.Host).PlayMusic(g.floor.music, audio.FadeIn(1))
	}
	if !g.stirred {
		return
	}
	if g.every(1, "trickle") {
		g.hatch(g.burrow(), g.floor.trickle*(90+int(g.now))/90)
	}
	if g.every(2.5, "escort") {
		g.sendEscort()
	}
	if g.owed > 0 && g.every(0.15, "surge") {
		count := min(g.owed, 4+g.floor.surge/20)
		g.owed -= count
		g.hatch(g.burrow(), count)
		if g.Rand().IntN(4) == 0 {
			g.sendEscort()
		}
	}
}

// burrow returns an open place that is well away from the hero, and near enough to matter.
func (g *game) burrow() pack.Vec {
	for {
		at := g.heroAt().Add(heading(360 * g.Rand().Float64()).Scale(float64(230 + g.Rand().IntN(200))))
		if g.plan.isOpenAt(at) {
			return at
		}
	}
}

// hatch spawns mites in a heap, from which they push each other apart.
func (g *game) hatch(at pack.Vec, count int) {
	for range min(count, mostFoes-g.foes.Len()) {
		g.spawnFoe(mite, at.Add(g.scatter(20)))
	}
	g.spray(at, 8, g.floor.stone.light)
}

func (g *game) sendEscort() {
	if g.foes.Len() < mostFoes {
		g.spawnFoe(g.floor.escorts[g.Rand().IntN(len(g.floor.escorts))], g.burrow())
	}
}

// burstNest rewards the hero with every gem on the floor, and room to breathe. The last one opens the stairs.
func (g *game) burstNest(at pack.Vec) {
	for i := range g.loot {
		g.loot[i].drawn = g.loot[i].drawn || !g.loot[i].heart
	}
	g.shots = append(g.shots, shot{kind: lobbed, at: at, damage: 10 * g.floor.toughness, radius: 110})
	g.shake(8)
	g.burst++
	if g.burst == nestsPerFloor {
		g.openStairs()
		g.surge("banner.stairs")
	}
}

// surge calls up a horde, each larger than the last.
func (g *game) surge(words string) {
	g.surges++
	g.owed += g.floor.surge * (1 + g.surges) / 2
	g.announce(words)
	g.shake(8)
	g.sound("surge")
}
