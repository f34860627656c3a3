package swarm_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/dungeon"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

func (g game) wantAt(t *testing.T, e ecs.Entity, want pack.Vec, within float64) {
	t.Helper()
	if got := g.at(e); !(got.Distance(want) <= within+1e-9) {
		t.Errorf("%s is at %v, want %v", g.Describe(e), got, want)
	}
}

func (g game) arrivals() *[]swarm.Arrival {
	var heard []swarm.Arrival
	swarm.Arrived.On(g.Host, func(a swarm.Arrival) { heard = append(heard, a) })
	return &heard
}

// closest returns the least distance between any two of some entities.
func (g game) closest(all []ecs.Entity) float64 {
	least := math.Inf(1)
	for i, e := range all {
		for _, other := range all[:i] {
			least = min(least, g.at(e).Distance(g.at(other)))
		}
	}
	return least
}

func TestSeekFleeSteerAndRange(t *testing.T) {
	g := start(t)
	hero := g.Spawn(pack.Name("Hero"), transform.At(0, 0))
	seeker := g.Spawn(transform.At(300, 400), swarm.Agent{Speed: 50, Target: pack.Ref{Name: "Hero"}, Facing: swarm.Flip})
	coward := g.Spawn(transform.At(0, -30), swarm.Agent{Speed: 60, Target: to(hero), Flee: true, Range: 49.5, Facing: swarm.Rotate})
	sleeper := g.Spawn(transform.At(-200, 0), swarm.Agent{Speed: 60, Target: to(hero), Range: 100, Steer: pack.V(0, 0.5)})
	child := g.Spawn(pack.Under(g.Spawn(transform.Transform{Position: pack.V(-500, 0), Rotation: 90})), transform.At(0, 0),
		swarm.Agent{Speed: 60, Steer: pack.V(-9, 0)})
	g.Frames(60)
	g.wantAt(t, seeker, pack.V(270, 360), 0)
	g.wantAt(t, coward, pack.V(0, -50), 0)
	g.wantAt(t, sleeper, pack.V(-200, 30), 0)
	g.wantAt(t, child, pack.V(-560, 0), 0)
	if of := transform.From(g.Host).Of; of(seeker).Scale.X != -1 || of(coward).Rotation != -90 {
		t.Errorf("they face by %v and %v", of(seeker).Scale, of(coward).Rotation)
	}
}

func TestAnAgentFromGoHasTheSpeedOfOneFromAFile(t *testing.T) {
	g := start(t)
	e := g.Spawn(transform.At(0, 0), swarm.Agent{Steer: pack.V(1, 0)})
	g.Frames(60)
	g.wantAt(t, e, pack.V(60, 0), 0)
}

func TestArrivingIsHeardOnceForEachGoal(t *testing.T) {
	g := start(t)
	heard := g.arrivals()
	hero := g.Spawn(transform.At(100, 0), swarm.Agent{Radius: 10, Fixed: true})
	e := g.Spawn(transform.At(0, 0), swarm.Agent{Radius: 5, Speed: 120, Lag: 0.1, Reach: 20, Target: to(hero)})
	g.Frames(90)
	g.wantAt(t, e, pack.V(66, 0), 1)
	must(t, g.Push(e, pack.V(-20, 0))) // a nudge is not leaving
	g.Frames(30)
	must(t, g.Push(e, pack.V(-600, 0)))
	g.Frames(5)
	if g.agent(e).Arrived || len(*heard) != 1 {
		t.Errorf("after a blow it has arrived: %v; heard %v", g.agent(e).Arrived, *heard)
	}
	g.Frames(60)
	if want := (swarm.Arrival{Entity: e, Goal: hero}); !slices.Equal(*heard, []swarm.Arrival{want, want}) {
		t.Errorf("heard %v", *heard)
	}
}

func TestAListenerMayDestroyAndSpawn(t *testing.T) {
	g := start(t)
	coin := g.Spawn(transform.At(0, 0))
	first := g.Spawn(transform.At(1, 0), swarm.Agent{Target: to(coin)})
	second := g.Spawn(transform.At(0, 1), swarm.Agent{Target: to(coin)})
	swarm.Arrived.OnEntity(g.Host, first, func(swarm.Arrival) {
		g.Destroy(second)
		g.Destroy(coin)
		g.Spawn(transform.At(0, 0), swarm.Agent{})
	})
	heard := g.arrivals()
	g.Frames(3)
	if len(*heard) != 1 || g.agent(first).Arrived {
		t.Errorf("heard %v", *heard)
	}
}

func TestOnlyAFieldOrWingsGetRoundAWall(t *testing.T) {
	g := start(t)
	g.Spawn(level("...#...", "...#...", "...#...", "......."))
	plain, flowing := g.Spawn(transform.At(45, 5)), g.Spawn(transform.At(45, 5), swarm.FlowField{})
	spawn := func(a swarm.Agent) ecs.Entity {
		a.Speed, a.Ghost, a.Lag = 60, true, 0.1
		return g.Spawn(transform.At(5, 5), a)
	}
	stuck := spawn(swarm.Agent{Radius: 3, Target: to(plain), Reach: 25}) // in reach, but it cannot see
	flier := spawn(swarm.Agent{Radius: 3, Target: to(plain), Flying: true})
	walker, giant := spawn(swarm.Agent{Radius: 3, Target: to(flowing)}), spawn(swarm.Agent{Radius: 12, Target: to(flowing)})
	g.Frames(120)
	g.wantAt(t, stuck, pack.V(27, 5), 0)
	if g.agent(stuck).Arrived || !g.agent(flier).Arrived || !g.agent(walker).Arrived || !g.agent(giant).Arrived {
		t.Errorf("they are at %v, %v, %v and %v", g.at(stuck), g.at(flier), g.at(walker), g.at(giant))
	}
}

func TestACrowdGetsThroughADoorInEveryOrientation(t *testing.T) {
	for _, orientation := range []tilemap.Orientation{"", tilemap.Isometric, tilemap.Staggered, tilemap.Hexagonal} {
		g := start(t)
		m := level("#############", "#.....#.....#", "#.....#.....#", "#.....#.....#", "#...........#", "#...........#", "#.....#.....#", "#############")
		m.Orientation, m.TileSize = orientation, pack.V(32, 24)
		e, tiles := g.Spawn(m), tilemap.From(g.Host)
		goal := g.Spawn(swarm.FlowField{Points: []pack.Vec{tiles.CellCenter(e, 10, 2)}})
		var crowd []ecs.Entity
		for range 40 {
			crowd = append(crowd, g.Spawn(transform.Transform{Position: tiles.CellCenter(e, 2, 2)}, swarm.Agent{Radius: 4, Speed: 90, Lag: 0.1, Target: to(goal)}))
		}
		swarm.Arrived.On(g.Host, func(a swarm.Arrival) { g.Destroy(a.Entity) })
		for frame := 0; len(crowd) > 0; frame++ {
			g.Frames(1)
			crowd = slices.DeleteFunc(crowd, func(e ecs.Entity) bool { return !g.World().Alive(e) })
			for _, agent := range crowd {
				if frame > 900 || tiles.SolidAt(g.at(agent)) {
					t.Fatalf("%q: in frame %d, one of %d is at %v", orientation, frame, len(crowd), g.at(agent))
				}
			}
		}
	}
}

func TestACrowdPressesWithoutCrushing(t *testing.T) {
	g := start(t)
	hero := g.Spawn(transform.At(0, 0), swarm.Agent{Fixed: true})
	var crowd []ecs.Entity
	for range 300 { // all on one spot
		crowd = append(crowd, g.Spawn(transform.At(100, 0), swarm.Agent{Radius: 5, Speed: 80, Lag: 0.1, Target: to(hero)}))
	}
	g.Frames(600)
	g.wantAt(t, hero, pack.Vec{}, 0)
	if least := g.closest(crowd); least < 5.5 {
		t.Errorf("two of radius 5 are %.1f apart", least)
	}
	for _, e := range crowd {
		g.wantAt(t, e, pack.Vec{}, 135)
	}
}

func TestAgentsPassEachOtherAndPillars(t *testing.T) {
	g := start(t)
	var east, west []ecs.Entity
	for i := range 36 {
		x, y := float64(i/6*12), float64(i%6*12)
		east = append(east, g.Spawn(transform.At(-20-x, y), swarm.Agent{Radius: 5, Speed: 60, Lag: 0.1, Steer: pack.V(1, 0)}))
		west = append(west, g.Spawn(transform.At(20+x, y), swarm.Agent{Radius: 5, Speed: 60, Lag: 0.1, Steer: pack.V(-1, 0)}))
	}
	g.Spawn(transform.At(0, 1000), swarm.Agent{Radius: 30, Fixed: true})
	east = append(east, g.Spawn(transform.At(-50, 1000), swarm.Agent{Radius: 5, Speed: 60, Steer: pack.V(1, 0)}))
	g.Frames(420)
	for _, e := range append(east, west...) {
		if g.at(e).X*g.agent(e).Steer.X < 60 {
			t.Errorf("one that steers %v is at %v", g.agent(e).Steer, g.at(e))
		}
	}
}

func TestTheLighterGivesWay(t *testing.T) {
	g := start(t)
	ogre, rat := g.Spawn(transform.At(0, 0), swarm.Agent{Radius: 50, Mass: 9}), g.Spawn(transform.At(42, 0), swarm.Agent{Radius: 2})
	ghost := g.Spawn(transform.At(1, 1), swarm.Agent{Radius: 2, Ghost: true})
	g.Spawn(transform.At(500, 0), swarm.Agent{Radius: 2})
	g.Frames(60)
	g.wantAt(t, ghost, pack.V(1, 1), 0)
	g.wantAt(t, ogre, pack.V(-1, 0), 0.8)
	if apart := g.at(ogre).Distance(g.at(rat)); math.Abs(apart-52) > 0.01 {
		t.Errorf("they are %v apart", apart)
	}
}

func TestGoTo(t *testing.T) {
	g := start(t)
	heard := g.arrivals()
	g.Spawn(level("...#...#.", "...#...#.", ".......#."))
	e := g.Spawn(transform.At(4, 6), swarm.Agent{Radius: 3, Lag: 0.1})
	for i, c := range []struct {
		speed      float64
		goal, want pack.Vec
		reaches    bool
	}{
		{60, pack.V(52, 7), pack.V(52, 7), true}, {60, pack.V(54, 6), pack.V(54, 6), true}, {900, pack.V(29.5, 5), pack.V(27, 5), true},
		{200, pack.V(85, 5), pack.V(65, 5), false},
	} {
		g.agent(e).Speed = c.speed
		if reaches, err := g.GoTo(e, c.goal); reaches != c.reaches || err != nil {
			t.Fatalf("to %v: %v, %v", c.goal, reaches, err)
		}
		g.Frames(120)
		g.wantAt(t, e, c.want, 0.25)
		if len(*heard) != i+1 || (*heard)[i].Goal != 0 || !g.agent(e).Arrived {
			t.Errorf("to %v: heard %v", c.goal, *heard)
		}
	}
}

func TestAgentsWithAreasAndBodies(t *testing.T) {
	g := start(t)
	g.Spawn(transform.At(50, 0), physics.Area{Size: pack.V(10, 30)}, physics.Body{Kind: physics.Static})
	goal := g.Spawn(transform.At(200, 0))
	solid := g.Spawn(transform.At(0, 0), swarm.Agent{Radius: 5, Speed: 60, Target: to(goal)}, physics.Area{Radius: 5}, physics.Body{Weightless: true})
	sensed := g.Spawn(transform.At(0, 100), swarm.Agent{Radius: 5, Speed: 60, Steer: pack.V(1, 0)}, physics.Area{Radius: 5})
	var met ecs.Entity
	g.Spawn(transform.At(30, 100), physics.Area{Radius: 1}, physics.OnEnter("", func(c physics.Contact) { met = c.Other }))
	g.Frames(10)
	g.wantAt(t, solid, pack.V(10, 0), 0)
	g.Frames(50)
	g.wantAt(t, solid, pack.V(40, 0), 0.1)
	if met != sensed {
		t.Errorf("the trap met %v", met)
	}
}

func TestAgentsAreDrawnBetweenSteps(t *testing.T) {
	g := start(t)
	e := g.Spawn(transform.At(0, 0), swarm.Agent{Speed: 600, Steer: pack.V(1, 0)})
	g.Step(1.25 * pack.FixedStep)
	if at := transform.From(g.Host).Of(e); at.Position.X != 10 || math.Abs(at.Drawn().X-2.5) > 1e-6 {
		t.Errorf("it is at %v, and drawn at %v", at.Position, at.Drawn())
	}
}

func TestBadNumbersAreRefusedAndSpoilNoOtherAgent(t *testing.T) {
	g := start(t)
	nan := math.NaN()
	for want, a := range map[string]swarm.Agent{
		"the radius is -1": {Radius: -1}, "the mass is NaN": {Mass: nan}, "are +Inf and 0": {Speed: math.Inf(1)}, "the reach": {Reach: -1},
		`"left"`: {Facing: "left"}, "the path has the point (NaN, 0)": {Path: []pack.Vec{{}, {X: nan}}},
	} {
		g.Spawn(transform.At(0, 0), a)
		g.WantError(want)
	}
	bad := g.Spawn(pack.Name("Bad"), transform.At(0, 0), swarm.Agent{})
	good := g.Spawn(transform.At(1, 0), swarm.Agent{Speed: 60, Target: to(bad)})
	if g.SetField(good, "agent", "radius", 0) == nil || g.Push(good, pack.V(nan, 0)) == nil {
		t.Error("a bad write was taken")
	}
	transform.From(g.Host).Of(bad).Position.X = nan
	g.Frames(1)
	g.WantError("Bad", "it is at (NaN, 0)")
	g.wantAt(t, good, pack.V(1, 0), 0)
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	level := dungeon.New()
	g := crowdIn(t, level, level.Starts[:300])
	hero := g.Spawn(transform.At(200, 200), pack.Tags("hero"), swarm.Agent{Radius: 40, Speed: 300, Steer: pack.V(1, 0)})
	g.Spawn(transform.At(190, 500), swarm.Agent{Speed: 5, Flee: true, Target: to(g.Spawn(swarm.FlowField{Tag: "hero"}))})
	var found []ecs.Entity
	var hits []physics.Hit
	frame := func() {
		g.Frames(1)
		found = g.AppendWithinCircle(found[:0], g.at(hero), 200, swarm.Filter{})
		hits, _ = g.AppendRaycastAll(hits[:0], swarm.Ray{From: g.at(hero), To: level.Goal})
		g.nearest(t, g.at(hero), swarm.NearestOptions{Skip: hero})
	}
	for range 30 {
		frame()
	}
	if n := testing.AllocsPerRun(30, frame); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
