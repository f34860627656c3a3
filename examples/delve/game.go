package main

import (
	"math/rand/v2"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

// game is one floor, as it is played.
type game struct {
	*pack.Host
	state

	floor *floor
	plan  plan
	crowd *swarm.System
	foes  *ecs.Query2[foe, transform.Transform]
	found []ecs.Entity // the last search's result, whose memory is used again
}

// state is all that changes on a floor and is in no component. It is kept, so it is rewound and saved.
type state struct {
	run  run
	hero hero
	now  float64            // seconds on this floor
	due  map[string]float64 // when each thing that every paces may next happen

	mole, stairs, compass, menu ecs.Entity

	stirred bool // the hero has left the camp
	surges  int  // so far
	burst   int  // nests so far
	owed    int  // mites of a surge that are still to come
	over    bool // the run is won or lost

	savedIn   int     // the frame of the last save
	isLeaving bool    `keep:"memory"` // for the title, once the save is written
	offer     []relic // what the player is picking from
	shots     []shot
	loot      []loot
	marks     []mark
	banner    banner
}

// floorEntered carries each floor as it starts or is loaded, for the autopilot and the tests.
var floorEntered = pack.NewHook[*game]("floorEntered")

// newGame digs the floor that a run has come to, and spawns nothing.
func newGame(h *pack.Host, r run) *game {
	g := &game{Host: h, floor: &floors[r.Depth], crowd: swarm.From(h), foes: ecs.NewQuery2[foe, transform.Transform](h.World())}
	g.plan = dig(g.floor, rand.New(rand.NewPCG(uint64(r.Seed), uint64(r.Depth))))
	g.state = state{run: r, due: map[string]float64{}}
	pack.Keep(h, "state", &g.state)
	pack.Update.On(h, func(float64) { g.shine() })
	pack.Render.On(h, func(float64) { g.drawWorld() })
	return g
}

// play is the scene of each floor.
func play(h *pack.Host) error {
	r, err := pack.SceneArgs[run](h)
	if err != nil {
		return err
	}
	g := newGame(h, r)
	think := pack.InOrder(h, ecs.NewQuery2[brain, swarm.Agent](h.World()).All(), g.think)
	pack.FixedUpdate.On(h, func(dt float64) { g.step(dt, think) })
	g.addMenus()
	g.addHUD()
	floorEntered.Emit(h, g)
	if h.Resuming() {
		return nil // a save has brought the entities and the state
	}

	g.buildCamp()
	g.furnish()
	g.spawnTouchControls()
	g.Spawn(camera.Settings{Follow: pack.Ref{Entity: g.hero.entity}, Lag: 0.12})
	g.announce(g.floor.name)
	audio.From(h).PlayMusic("camp", audio.FadeIn(1))
	g.save()
	return nil
}

// step is a sixtieth of a second of the rules. Package swarm then moves the hero and every foe.
func (g *game) step(dt float64, think func(dt float64)) {
	g.now += dt
	g.fadeMarks()
	if g.over || g.NextScene() != "" {
		g.shots = nil
		return
	}
	g.run.Seconds += dt
	g.steerHero()
	g.useRelics()
	g.moveShots(dt)
	think(dt)
	g.bite()
	g.sendHorde()
	g.gatherLoot(dt)
	g.visit()
}

// every reports whether it is time for something that happens at most once in so many seconds, and if so starts its wait.
func (g *game) every(seconds float64, what string) bool {
	if g.now < g.due[what] {
		return false
	}
	g.due[what] = g.now + seconds
	return true
}

// position returns where an entity is.
func (g *game) position(e ecs.Entity) pack.Vec { return transform.From(g.Host).Of(e).Position }

// heroAt returns where the hero is.
func (g *game) heroAt() pack.Vec { return g.position(g.hero.entity) }

// foesIn returns the foes that touch a circle, nearest first. The list is good until the next call.
func (g *game) foesIn(center pack.Vec, radius float64) []ecs.Entity {
	g.found = g.crowd.AppendWithinCircle(g.found[:0], center, radius, swarm.Filter{Skip: g.hero.entity})
	return g.found
}

// scatter returns a random offset of at most some length.
func (g *game) scatter(length float64) pack.Vec {
	return heading(360 * g.Rand().Float64()).Scale(length * g.Rand().Float64())
}

// heading returns a direction, in degrees clockwise from the right.
func heading(degrees float64) pack.Vec { return pack.V(1, 0).Rotate(degrees) }
