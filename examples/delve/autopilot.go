package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/ui"
)

// addAutopilot plays the game through its actions and its menus, as a player would, run after run.
func addAutopilot(h *pack.Host) error {
	h.EveryRealTime(0.6, func() {
		if h.NextScene() == "" && (h.Paused() || h.Scene() != "play") {
			workMenu(h)
		}
	})
	floorEntered.On(h, func(g *game) {
		var hands intent
		pack.Keep(g.Host, "autopilot", &hands)
		input.Latched.On(g.Host, func(struct{}) {
			if g.every(0.15, "autopilot") { // about as often as a player reacts
				hands = g.decide()
			}
			hands.drive(h)
		})
	})
	return nil
}

// workMenu takes a favourite relic, starts a run, or else presses whatever has the focus.
func workMenu(h *pack.Host) {
	for _, label := range []string{wand.nameKey(), keg.nameKey(), storm.nameKey(), saws.nameKey(), "start_over", "new_run"} {
		if ui.From(h).Press(label) == nil {
			return
		}
	}
	input.From(h).Tap(input.Enter)
}

// intent is what the autopilot is doing with the controls.
type intent struct {
	walk        pack.Vec
	dash, flare float64
}

// drive pushes the actions for one frame.
func (i intent) drive(h *pack.Host) {
	push := func(action input.Button, value float64) { h.Report(input.From(h).Drive(action, min(max(value, 0), 1))) }
	push("walk_left", -i.walk.X)
	push("walk_right", i.walk.X)
	push("walk_up", -i.walk.Y)
	push("walk_down", i.walk.Y)
	push("dash", i.dash)
	push("flare", i.flare)
}

func (g *game) decide() intent {
	next := intent{walk: g.bestWay()}
	if g.now >= g.due["dash"] && g.danger(g.heroAt()) > 1 {
		next.dash = 1
	}
	if g.run.Charge >= 1 && len(g.foesIn(g.heroAt(), 60)) > 30 {
		next.flare = 1
	}
	return next
}

// bestWay tries a step in each of twelve directions, and takes that which best trades progress against danger.
func (g *game) bestWay() (best pack.Vec) {
	wanted, bestScore := g.wantedWay(), math.Inf(-1)
	for i := range 12 {
		way := heading(float64(30 * i))
		ahead := g.heroAt().Add(way.Scale(22))
		score := float64(3*way.Dot(wanted)) + way.Dot(g.hero.facing) - g.danger(ahead)
		if g.plan.isOpenAt(ahead) && g.plan.isOpenAt(g.heroAt().Add(way.Scale(9))) && score > bestScore {
			best, bestScore = way, score
		}
	}
	return best
}

// wantedWay leads to loot that is close by, or else to the goal. It circles a goal that must be fought.
func (g *game) wantedWay() pack.Vec {
	for _, l := range g.loot {
		gap := l.at.Sub(g.heroAt())
		isWanted := gap.Len() < 90 && g.danger(l.at) == 0 || l.heart && gap.Len() < 180
		if isWanted && !l.drawn && g.plan.isOpenAt(l.at) && g.plan.isOpenAt(g.heroAt().Add(gap.Unit().Scale(24))) {
			return gap.Unit()
		}
	}
	way, _, err := g.crowd.Way(g.compass, g.heroAt())
	g.Report(err)
	if way.Goal != g.mole && way.Goal != g.stairs && way.Cost < 6 {
		return way.Direction.Rotate(110)
	}
	return way.Direction
}

// danger weighs the foes and the globs that are about to be at a point.
func (g *game) danger(at pack.Vec) float64 {
	danger := 0
	for _, e := range g.foesIn(at, 14) {
		danger += 1 + int(breeds[ecs.Get[foe](g.World(), e).kind].bite)/3
	}
	for _, s := range g.shots {
		if s.kind == glob && s.at.Add(s.velocity.Scale(0.2)).Distance(at) < 16 {
			danger += 5
		}
	}
	return float64(danger)
}
