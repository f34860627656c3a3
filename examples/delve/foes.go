package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

// kind is a kind of foe, and its place in breeds.
type kind int

const (
	mite    kind = iota // comes by the thousand
	bat                 // flies over walls
	puffer              // blows up as it dies, and takes its neighbours along
	spitter             // keeps its distance
	beetle              // charges
	nest                // hatches mites, and keeps the stairs shut
	queen
)

// breed is what the foes of one kind have in common.
type breed struct {
	art          string
	body         swarm.Agent
	health, bite float64
	gems         int     // that it drops
	rest         float64 // seconds between the things that its brain does, or 0 if it has none
}

var breeds = [...]breed{
	mite:    {art: "mite", body: swarm.Agent{Radius: 4, Speed: 55}, health: 7, bite: 4},
	bat:     {art: "bat", body: swarm.Agent{Radius: 5, Speed: 70, Lag: 0.7, Flying: true}, health: 16, bite: 7, gems: 1},
	puffer:  {art: "puffer", body: swarm.Agent{Radius: 6, Speed: 52, Mass: 3}, health: 8, bite: 9, gems: 1},
	spitter: {art: "spitter", body: swarm.Agent{Radius: 7, Speed: 44, Mass: 4, Reach: 120}, health: 20, bite: 5, gems: 2, rest: 2.6},
	beetle:  {art: "beetle", body: swarm.Agent{Radius: 10, Speed: 40, Mass: 40}, health: 60, bite: 16, gems: 5, rest: 3},
	nest:    {art: "nest", body: swarm.Agent{Radius: 16, Fixed: true}, health: 2100, bite: 5, gems: 14, rest: 1},
	queen:   {art: "queen", body: swarm.Agent{Radius: 22, Speed: 30, Mass: 900}, health: 9000, bite: 20, rest: 2.2},
}

// foe is the component of every enemy. Package swarm does all the chasing, so a mite runs no code until it is hit.
type foe struct {
	kind       kind
	health     float64
	flashUntil float64
}

// spawnFoe makes a foe, which unless it is a nest or the queen goes for the hero at once.
// Each has a pace of its own, so that a crowd strings out.
func (g *game) spawnFoe(k kind, at pack.Vec) {
	body := breeds[k].body
	if k < nest {
		body.Target, body.Facing = pack.Ref{Entity: g.hero.entity}, swarm.Flip
	}
	body.Speed *= float64(85+g.Rand().IntN(30)+6*g.run.Depth) / 100
	body.Lag = max(body.Lag, 0.15)
	e := g.Spawn(transform.At(at.X, at.Y), body, pack.With(foe{kind: k, health: g.fullHealth(k)}))
	if breeds[k].rest > 0 {
		g.Add(e, pack.With(brain{pace: body.Speed, wait: g.Rand().Float64()}))
	}
	switch k {
	case nest:
		g.Add(e, pack.Tags(goal), light.Light{Radius: 120, Color: pack.RGB(acid), Flicker: 0.15})
	case queen:
		g.Add(e, pack.Tags(goal), fireLight(200))
	}
}

func (g *game) fullHealth(k kind) float64 { return breeds[k].health * g.floor.toughness }

// hurt takes health from a foe and pushes it. One hit in ten counts double.
func (g *game) hurt(e ecs.Entity, damage float64, push pack.Vec) {
	f := ecs.Get[foe](g.World(), e)
	shown := mark{kind: number, at: g.position(e), to: g.scatter(14), life: 0.55, color: cream}
	if g.Rand().IntN(10) == 0 {
		damage, shown.color = 2*damage, gold
	}
	shown.size = math.Round(damage)
	if f.kind != mite || g.every(0.035, "number") { // a number on every mite would hide the fight
		g.addMark(shown)
	}
	f.health -= damage
	if f.flashUntil < g.now-0.1 {
		f.flashUntil = g.now + 0.08
	}
	if f.health > 0 {
		g.Report(g.crowd.Push(e, push))
		return
	}
	g.kill(e, f.kind)
}

// kill ends a foe, and gives the hero her due.
func (g *game) kill(e ecs.Entity, k kind) {
	at := g.position(e)
	g.Destroy(e)
	g.run.Kills++
	g.run.Charge = min(g.run.Charge+1/float64(40+g.floor.surge/2), 1)
	if power := g.run.power(fang); power > 0 && g.every(1.5/power, "fang") {
		g.run.heal(1)
	}
	g.dropLoot(at, k)
	g.splat(at, k)
	switch k {
	case puffer:
		g.shots = append(g.shots, shot{kind: lobbed, at: at, life: 0.1, damage: 9 * g.floor.toughness, radius: 42})
	case nest:
		g.burstNest(at)
	case queen:
		g.explode(at, 260, gold)
		g.shake(12)
		g.sound("flare")
		g.owed = 0
		g.Every(0.05, func() { g.scorch(at) })
		g.finish()
	}
}

// scorch burns away the foes that are nearest to a point, so that the morning spreads from where the queen fell.
func (g *game) scorch(from pack.Vec) {
	near := g.foesIn(from, 2000)
	for _, e := range near[:min(len(near), 20+len(near)/12)] {
		g.spray(g.position(e), 3, gold)
		g.Destroy(e)
	}
}
