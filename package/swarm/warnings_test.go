package swarm_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

func (g game) chaser(name string) ecs.Entity {
	return g.Spawn(pack.Name("Rat"), transform.At(50, 50), swarm.Agent{Target: pack.Ref{Name: name}, Ghost: true})
}

func TestALikelyMistakeIsWarnedOfOnce(t *testing.T) {
	for want, makeMistake := range map[string]func(g game){
		`target is \"base\", and no entity`: func(g game) { g.chaser("base") },
		`target is \"later\"`:               func(g game) { g.Call("Entity.set", g.chaser(""), "agent", "target", "later") },
		`\"Base\", is nowhere`: func(g game) {
			g.Spawn(pack.Name("Base"))
			g.chaser("Base")
		},
		`tag is \"dor\"`: func(g game) { g.Spawn(swarm.FlowField{Tag: "dor"}) },
		"flow_field has no goal": func(g game) {
			if g.Find("Base") == 0 {
				g.Spawn(pack.Name("Base"), swarm.FlowField{})
			}
			g.chaser("Base")
		},
		"make its body weightless": func(g game) {
			g.Add(g.Spawn(transform.At(0, 0), swarm.Agent{}), physics.Area{Radius: 4}, physics.Body{})
		},
	} {
		g := start(t)
		makeMistake(g)
		g.Frames(2)
		makeMistake(g)
		g.Frames(320)
		if log := g.Logged.String(); strings.Count(log, "WARN") != 1 || !strings.Contains(log, want) {
			t.Errorf("want %s, and the log says %s", want, log)
		}
		if rat := g.Find("Rat"); rat != 0 {
			g.wantAt(t, rat, pack.V(50, 50), 0) // it does not make for the origin
		}
	}
}

func TestWhatAGameMeansIsNotWarnedOf(t *testing.T) {
	g := start(t)
	g.chaser("Hero")
	g.Spawn(swarm.FlowField{Tag: "coin"})
	marks := g.Spawn(swarm.FlowField{})
	area := physics.Area{Radius: 4}
	g.Spawn(transform.At(0, 0), swarm.Agent{}, area, physics.Body{Weightless: true})
	g.Spawn(transform.At(20, 0), swarm.Agent{Fixed: true}, area, physics.Body{})
	g.Spawn(transform.At(40, 0), swarm.Agent{}, area, physics.Character{TopDown: true})
	g.Frames(30)
	hero := g.Spawn(pack.Name("Hero"), transform.At(0, 0))
	g.Call("Entity.set", marks, "flow_field", "points", []any{[]any{1, 1}})
	g.Frames(200)
	coin := g.Spawn(pack.Tags("coin"), transform.At(0, 0))
	g.Frames(1)
	g.Destroy(hero)
	g.Destroy(coin)
	g.Call("Entity.set", marks, "flow_field", "points", []any{})
	g.chaser("Hero")
	physics.From(g.Host).SetGravity(pack.Vec{})
	g.Spawn(transform.At(60, 0), swarm.Agent{}, area, physics.Body{})
	g.Frames(320)
	if g.Logged.Len() > 0 {
		t.Errorf("the log says %s", &g.Logged)
	}
}
