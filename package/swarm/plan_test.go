package swarm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

func TestAPathGoesRoundAWallThatIsInItsWay(t *testing.T) {
	g := start(t)
	g.Spawn(level(".........", ".........", "........."))
	walker := swarm.Agent{Radius: 3, Lag: 0.1, Ghost: true}
	sent := g.Spawn(transform.At(5, 5), walker)
	_, err := g.GoTo(sent, pack.V(85, 5))
	must(t, err)
	walker.Path = []pack.Vec{{X: 45, Y: 5}, {X: 72, Y: 7}} // the first point is about to be in the wall
	patrol := g.Spawn(transform.At(5, 5), walker)
	must(t, g.SetCost(pack.V(45, 5), 0, 0))
	must(t, g.SetCost(pack.V(45, 15), 0, 0))
	g.StartSyncTest()
	g.Frames(150)
	g.wantAt(t, sent, pack.V(85, 5), 0.25)
	g.wantAt(t, patrol, pack.V(72, 7), 0.25)
}

func TestAnAgentThatIsCutOffWaitsForTheDoorAndSearchesOnce(t *testing.T) {
	g := start(t)
	g.Spawn(level(".......", "......."))
	e := g.Spawn(transform.At(5, 5), swarm.Agent{Radius: 3, Path: []pack.Vec{{X: 65, Y: 5}}})
	must(t, g.SetCost(pack.V(35, 5), 0, 0))
	must(t, g.SetCost(pack.V(35, 15), 0, 0))
	g.Frames(60)
	must(t, g.ResetCost(pack.V(35, 15), 0))
	g.Frames(60)
	g.wantAt(t, e, pack.V(27, 5), 0)
	must(t, g.ResetCost(pack.V(35, 5), 0))
	g.Frames(60)
	g.wantAt(t, e, pack.V(65, 5), 0.25)
}

func TestAnAgentArrivesAtAGoalDeepInACorner(t *testing.T) {
	g := start(t)
	heard := g.arrivals()
	g.Spawn(level("#####", "#....", "#...."))
	coin := g.Spawn(transform.At(10.1, 10.1))
	e := g.Spawn(transform.At(45, 25), swarm.Agent{Radius: 4, Lag: 0.1, Target: to(coin)})
	g.Frames(120)
	g.wantAt(t, e, pack.V(14, 14), 0.25)
	if len(*heard) != 1 {
		t.Errorf("heard %v", *heard)
	}
}

func TestEveryAgentThatHasAWayArrives(t *testing.T) {
	dice := rand.New(rand.NewPCG(6, 6))
	for round := range 6 {
		g := start(t)
		g.Spawn(level(randomRows(dice, 12, 12)...))
		anyPoint := func() pack.Vec { return pack.V(dice.Float64(), dice.Float64()).Scale(120) }
		var all []ecs.Entity
		for range 30 {
			agent := swarm.Agent{Radius: 1 + 6*dice.Float64(), Speed: 80 + 300*dice.Float64(), Lag: 0.15 * dice.Float64(), Ghost: true}
			from, goal := anyPoint(), anyPoint()
			if way, _ := g.Path(from, goal, swarm.PathOptions{}); way == nil {
				continue
			}
			sent := g.Spawn(transform.At(from.X, from.Y), agent)
			_, err := g.GoTo(sent, goal)
			must(t, err)
			agent.Target = to(g.Spawn(swarm.FlowField{Points: []pack.Vec{goal}}))
			all = append(all, sent, g.Spawn(transform.At(from.X, from.Y), agent))
		}
		g.Frames(400)
		for _, e := range all {
			if !g.agent(e).Arrived {
				t.Errorf("round %d: it is at %v, and is %+v", round, g.at(e), g.agent(e))
			}
		}
	}
}

// twoDoors is a wall with a door at the top and one at the bottom. The top one has shut by the time that send's agent is there.
// It returns the least y at which the agent has been beyond the wall.
func twoDoors(t *testing.T, send func(g game, e ecs.Entity)) (highest float64) {
	g := start(t)
	g.Spawn(level("....#....", ".........", "....#....", "....#....", "....#....", "....#....", "....#....", "....#....", "........."))
	e := g.Spawn(transform.At(55, 5), swarm.Agent{Radius: 3, Speed: 120})
	send(g, e)
	must(t, g.SetCost(pack.V(45, 15), 0, 0))
	g.Call("Entity.set", e, "agent", "lag", 0.05) // a write to another field leaves the plan alone
	g.StartSyncTest()
	highest = math.Inf(1)
	for range 200 {
		g.Frames(1)
		if at := g.at(e); at.X < 40 {
			highest = min(highest, at.Y)
		}
	}
	g.wantAt(t, e, pack.V(35, 55), 0.25)
	return highest
}

func TestADetourSkipsPlannedTurnsButNoListedPoint(t *testing.T) {
	goTo := func(g game, e ecs.Entity) {
		_, err := g.GoTo(e, pack.V(35, 55))
		must(t, err)
	}
	if highest := twoDoors(t, goTo); highest < 54 {
		t.Errorf("one that was sent went back up to %g", highest)
	}
	patrol := func(g game, e ecs.Entity) {
		goTo(g, e)
		g.agent(e).Path = []pack.Vec{{X: 55, Y: 15}, {X: 35, Y: 15}, {X: 25, Y: 35}, {X: 35, Y: 55}}
	}
	if highest := twoDoors(t, patrol); highest > 18 {
		t.Errorf("a patrol came no higher than %g", highest)
	}
}

func TestAnAgentThatIsBuiltOnStillFindsADetour(t *testing.T) {
	g := start(t)
	g.Spawn(level(".......", ".......", "......."))
	e := g.Spawn(transform.At(18, 5), swarm.Agent{Radius: 3, Path: []pack.Vec{{X: 65, Y: 5}}})
	for _, tower := range []pack.Vec{{X: 15, Y: 5}, {X: 25, Y: 5}, {X: 45, Y: 5}, {X: 45, Y: 15}} {
		must(t, g.SetCost(tower, 0, 0))
	}
	g.Frames(150)
	g.wantAt(t, e, pack.V(65, 5), 0.25)
}
