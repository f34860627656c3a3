package swarm_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/dungeon"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

// crowdIn puts an agent at each of some places in the dungeon, and has them all follow a field to its goal.
func crowdIn(t testing.TB, level *dungeon.Level, places []pack.Vec) game {
	g := start(t)
	g.Spawn(level.Map())
	goal := g.Spawn(transform.At(level.Goal.X, level.Goal.Y), swarm.FlowField{})
	for _, p := range places {
		g.Spawn(transform.At(p.X, p.Y), swarm.Agent{Radius: dungeon.Radius, Speed: dungeon.Speed, Lag: 0.1, Target: pack.Ref{Entity: goal}})
	}
	return g
}

// BenchmarkSwarm times whole frames of an engine with all the built-ins. Both crowds start pressed together.
func BenchmarkSwarm(b *testing.B) {
	level := dungeon.New()
	baseline := dungeon.NewBaseline(level)
	g := crowdIn(b, level, baseline.Positions)
	g.Frames(60)
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			baseline.Step()
		}
	})
	b.Run("jengine", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			g.Frames(1)
		}
	})
}
