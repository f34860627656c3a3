package physics_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

func (g *game) drawn(e ecs.Entity) pack.Vec {
	world := transform.From(g.Host).World(e)
	return world.Drawn()
}

// platformDrivers are the ways to move a platform at a velocity.
func platformDrivers() map[string]func(g *game, platform ecs.Entity, v pack.Vec) {
	write := func(g *game, v pack.Vec) func(ecs.Entity, float64) {
		return func(e ecs.Entity, dt float64) { transform.From(g.Host).SetWorldPosition(e, g.at(e).Add(v.Scale(dt))) }
	}
	move := func(g *game, v pack.Vec) func(ecs.Entity, float64) {
		return func(e ecs.Entity, dt float64) { g.Move(e, v.Scale(dt)) }
	}
	return map[string]func(*game, ecs.Entity, pack.Vec){
		"velocity": func(g *game, e ecs.Entity, v pack.Vec) { g.body(e).Velocity = v },
		"a tween there and back": func(g *game, e ecs.Entity, v pack.Vec) {
			gameplay.From(g.Host).MoveTo(e, g.at(e).Add(v.Scale(0.2)), gameplay.Tween{Seconds: 0.2, PingPong: true})
		},
		"writing in update":       func(g *game, e ecs.Entity, v pack.Vec) { g.Add(e, pack.OnUpdate(write(g, v))) },
		"writing in fixed update": func(g *game, e ecs.Entity, v pack.Vec) { g.Add(e, pack.OnFixedUpdate(write(g, v))) },
		"moving in update":        func(g *game, e ecs.Entity, v pack.Vec) { g.Add(e, pack.OnUpdate(move(g, v))) },
		"moving in fixed update":  func(g *game, e ecs.Entity, v pack.Vec) { g.Add(e, pack.OnFixedUpdate(move(g, v))) },
		"set_position in fixed update": func(g *game, e ecs.Entity, v pack.Vec) {
			g.Add(e, pack.OnFixedUpdate(func(e ecs.Entity, dt float64) {
				to := g.at(e).Add(v.Scale(dt))
				g.Call("Transform.set_position", e, to.X, to.Y)
			}))
		},
	}
}

func TestRidersAreDrawnOnTheirPlatform(t *testing.T) {
	for how, drive := range platformDrivers() {
		for _, v := range []pack.Vec{{X: 133}, {Y: -120}, {X: -90, Y: 200}} {
			for _, rate := range []float64{30, 60, 144} {
				g := start(t)
				platform := g.put(0, 5, box(60, 10), physics.Body{Kind: physics.Kinematic})
				crate := g.put(0, -5, box(10, 10), physics.Body{})
				hero := g.put(0, -15, box(10, 10), physics.Character{})
				hat := g.put(0, 0, transform.Follow{Target: pack.Ref{Entity: hero}})
				g.Frames(3)
				drive(g, platform, v)
				for frame := range int(rate * 0.6) {
					g.Step(1 / rate)
					what := fmt.Sprintf("by %s at %v and %v Hz, in frame %d, ", how, v, rate, frame)
					g.near(what+"the crate", g.drawn(crate).Sub(g.drawn(platform)), 0, -10)
					g.near(what+"the hat", g.drawn(hat).Sub(g.drawn(platform)), 0, -20)
				}
			}
		}
	}
}

func TestARiderThatWalksInUpdateIsDrawnOnItsLift(t *testing.T) {
	for _, how := range []string{"velocity", "writing in update"} {
		g := start(t)
		lift := g.put(0, 5, box(200, 10), physics.Body{Kind: physics.Kinematic})
		hero := g.put(0, -5, box(10, 10), physics.Body{}, pack.OnUpdate(func(e ecs.Entity, _ float64) { g.Move(e, pack.V(1, 0)) }))
		g.Frames(3)
		platformDrivers()[how](g, lift, pack.V(0, -120))
		for frame := range 20 {
			g.Frames(1)
			g.near("by "+how+", the hero", g.drawn(hero).Sub(g.drawn(lift)), float64(frame+4), -10)
		}
	}
}

func TestWhatATweenedWallPushesIsDrawnAgainstIt(t *testing.T) {
	g := start(t)
	g.SetGravity(pack.Vec{})
	wall := g.put(0, 0, box(10, 100), physics.Body{Kind: physics.Kinematic})
	hero := g.put(10, 0, box(10, 10), physics.Character{TopDown: true})
	behind := g.put(-10, 0, box(10, 10), physics.Body{})
	g.Frames(1)
	platformDrivers()["writing in update"](g, wall, pack.V(120, 30))
	for range 20 {
		g.Frames(1)
		g.near("the hero", g.drawn(hero), g.drawn(wall).X+10, 0)
		g.near("the body behind", g.drawn(behind), -10, 0)
	}
}

func TestARiderIsNotDrawnInsideAWall(t *testing.T) {
	g := start(t)
	g.lay(25, -20, 16, 1, 1, false)
	platform := g.put(0, 5, box(400, 10), physics.Body{Kind: physics.Kinematic})
	crate := g.put(0, -5, box(10, 10), physics.Body{})
	g.Frames(3)
	platformDrivers()["writing in update"](g, platform, pack.V(133, 0))
	for range 30 {
		if g.Frames(1); g.drawn(crate).X > 20.001 {
			t.Fatalf("the crate is drawn at %v", g.drawn(crate))
		}
	}
	g.near("the crate", g.drawn(crate), 20, -5)
}

func TestARiderThatJumpsOffDoesNotJerk(t *testing.T) {
	g := start(t)
	platform := g.put(0, 5, box(60, 10), physics.Body{Kind: physics.Kinematic})
	hero := g.put(0, -5, box(10, 10), physics.Body{})
	g.Frames(3)
	platformDrivers()["writing in update"](g, platform, pack.V(120, 0))
	g.Frames(10)
	g.body(hero).Velocity.Y = -400
	for range 25 {
		before := g.drawn(hero).X
		if g.Frames(1); g.drawn(hero).X < before-1 {
			t.Fatalf("the hero was drawn at %v and then at %v", before, g.drawn(hero).X)
		}
	}
	g.near("the hero's lead", pack.V(g.drawn(hero).X-g.at(hero).X, 0), 0, 0)
}

func TestDrawingRidersChangesNothingThatASearchSees(t *testing.T) {
	g := start(t)
	platform := g.put(0, 5, box(60, 10), physics.Body{Kind: physics.Kinematic})
	crate := g.put(0, -5, box(10, 10), physics.Body{})
	g.Frames(3)
	platformDrivers()["writing in update"](g, platform, pack.V(600, 0))
	g.Frames(5)
	hit, _ := g.Raycast(physics.Ray{From: pack.V(-100, -5), To: pack.V(500, -5)})
	g.near("the crate's side", hit.Point, g.at(crate).X-5, -5)
}

// busyLift has a tweened lift with a rider who jumps, a pile of crates, and a swarm that ignores itself.
func busyLift() enginetest.Story {
	scene := func(h *pack.Host) error {
		h.SetTimeScale(0.8)
		if !h.Resuming() {
			h.Spawn(pack.Name("lift"), transform.At(0, 5), box(300, 10), physics.Body{Kind: physics.Kinematic})
			h.Spawn(pack.Name("hero"), transform.At(-100, -5), box(10, 10), physics.Body{})
			for range 40 {
				h.Spawn(transform.At(0, -20), physics.Area{Radius: 3, Layer: "bee", Ignore: []string{"bee"}})
			}
		}
		pack.Update.On(h, func(dt float64) {
			transform.From(h).Of(h.Find("lift")).Position.X += float64(100 * dt)
			if h.Frame() == 20 {
				ecs.Get[physics.Body](h.World(), h.Find("hero")).Velocity.Y = -200
			}
			for range map[int]int{10: 12, 30: 4}[h.Frame()] {
				h.Spawn(transform.At(50, -40), box(8, 8), physics.Body{})
			}
		})
		return nil
	}
	observe := func(h *pack.Host) string { return fmt.Sprint(transform.From(h).Of(h.Find("hero")).Drawn()) }
	return enginetest.Story{Options: []jengine.Option{jengine.WithCore(transform.New(), physics.New())}, Scene: scene, Frames: 45, Observe: observe}
}

func TestRidersPilesAndCrowdsPassTheSyncTest(t *testing.T) { busyLift().CheckSync(t) }

func TestRidersPilesAndCrowdsRewind(t *testing.T) { busyLift().CheckRewinds(t) }

func TestRidersPilesAndCrowdsResumeFromASave(t *testing.T) { busyLift().CheckResumes(t) }
