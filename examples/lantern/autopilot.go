package main

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// pilot plays a keeper: it walks to its goal, turns its beam on the nearest shade, and flares at one that gets close.
func pilot(g *game, k *keeper) intent {
	var want intent
	at, goal := g.position(k.entity), g.goalOf(k)
	if goal.Sub(at).Len() > reviveReach && !g.isKindling(at) {
		want.walk = centerOf(g.plan.firstStep(cellAt(at), cellAt(goal))).Sub(at).Unit()
	}
	nearest := float64(beamRange)
	for _, s := range g.shades {
		if gap := g.position(s.entity).Sub(at); gap.Len() < nearest {
			nearest = gap.Len()
			want.aim = gap.Unit()
		}
	}
	want.flare = nearest < flareRange/2
	return want
}

// goalOf picks a fallen partner, or else the next cold brazier, or else the seal. The keepers work from opposite ends.
func (g *game) goalOf(k *keeper) pack.Vec {
	if partner := &g.keepers[1-k.seat]; partner.isDown() {
		return g.position(partner.entity)
	}
	braziers := slices.All(g.braziers)
	if k.seat == 1 {
		braziers = slices.Backward(g.braziers)
	}
	for _, b := range braziers {
		if !b.isLit() {
			return b.at
		}
	}
	return g.position(g.seal)
}

// isKindling reports whether a point is well within reach of a cold brazier.
func (g *game) isKindling(at pack.Vec) bool {
	return slices.ContainsFunc(g.braziers, func(b brazier) bool { return !b.isLit() && b.at.Sub(at).Len() < brazierReach-4 })
}

// firstStep returns the next cell on a shortest way between two. It searches outward from the goal.
func (p plan) firstStep(from, goal cell) cell {
	seen := map[cell]bool{goal: true}
	for queue := []cell{goal}; len(queue) > 0 && from != goal; queue = queue[1:] {
		for _, side := range [...]cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			next := queue[0].Add(side)
			if next == from {
				return queue[0]
			}
			if !seen[next] && p.isWalkable(next) {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return goal
}
