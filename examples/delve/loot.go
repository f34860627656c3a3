package main

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

const (
	magnetRange = 56
	mostLoot    = 500 // past which the oldest flies to the hero
	heartHealth = 20
)

// loot is a gem or a heart on the ground.
type loot struct {
	at    pack.Vec
	heart bool
	drawn bool // it is flying to the hero
	taken bool
}

// dropLoot leaves what a foe was worth. Mites are many, so only some have a gem.
func (g *game) dropLoot(at pack.Vec, k kind) {
	gems := breeds[k].gems
	if k == mite && g.Rand().IntN(4+4*g.run.Depth) == 0 {
		gems = 1
	}
	for range gems {
		g.loot = append(g.loot, loot{at: at.Add(g.scatter(2 * breeds[k].body.Radius))})
	}
	if k == nest || k != mite && g.Rand().IntN(24) == 0 {
		g.loot = append(g.loot, loot{at: at, heart: true})
	}
}

// gatherLoot draws in what is near the hero, and turns gems into levels.
func (g *game) gatherLoot(dt float64) {
	heroAt := g.heroAt()
	for i := range g.loot {
		l := &g.loot[i]
		l.drawn = l.drawn || l.at.Distance(heroAt) < magnetRange || i < len(g.loot)-mostLoot
		if l.drawn {
			l.at = l.at.Add(heroAt.Sub(l.at).Unit().Scale(260 * dt))
		}
		if l.at.Distance(heroAt) < 6 {
			g.take(l)
		}
	}
	g.loot = slices.DeleteFunc(g.loot, func(l loot) bool { return l.taken })
	if g.run.Gems >= g.run.gemsNeeded() {
		g.run.Gems -= g.run.gemsNeeded()
		g.run.Level++
		g.run.Picks++
	}
	if g.run.Picks > 0 && g.offer == nil && g.now > 1 {
		g.run.Picks--
		g.drawOffer()
	}
}

// take gives the hero a piece of loot.
func (g *game) take(l *loot) {
	l.taken = true
	if l.heart {
		g.run.heal(heartHealth)
		g.addMark(mark{kind: number, at: l.at, size: heartHealth, life: 0.9, color: acid})
		g.sound("heart")
		return
	}
	g.run.Gems++
	g.sound("gem")
}

// drawOffer picks three relics that can still grow. The first is one that is worn, if there is such a one.
func (g *game) drawOffer() {
	open := slices.DeleteFunc(slices.Clone(relics), func(r relic) bool { return g.run.rank(r) == topRank })
	if len(open) == 0 {
		return
	}
	g.Rand().Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	worn := max(slices.IndexFunc(open, func(r relic) bool { return g.run.power(r) > 0 }), 0)
	open[0], open[worn] = open[worn], open[0]
	g.offer = open[:min(3, len(open))]
}
