package physics_test

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/dungeon"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

// BenchmarkCrowd is a frame of 5,000 round bodies that a flow field presses together in a dungeon. The baseline is the
// same crowd in plain Go, which only nudges its agents apart: it sweeps nothing, and has no velocities or contacts.
func BenchmarkCrowd(b *testing.B) {
	level := dungeon.New()
	baseline := dungeon.NewBaseline(level)
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			baseline.Step()
		}
	})
	b.Run("jengine", func(b *testing.B) {
		g := enginetest.Start(b)
		physics.From(g.Host).SetGravity(pack.Vec{})
		g.Spawn(transform.At(0, 0), level.Map())
		for _, p := range baseline.Positions {
			g.Spawn(transform.At(p.X, p.Y), physics.Area{Radius: dungeon.Radius}, physics.Body{})
		}
		bodies := ecs.NewQuery2[physics.Body, transform.Transform](g.World())
		pack.FixedUpdate.On(g.Host, func(float64) {
			for _, row := range bodies.All() {
				row.A.Velocity = baseline.Direction(row.B.Position).Scale(dungeon.Speed)
			}
		})
		g.Frames(60) // the baseline's agents overlap, and these first have to slide apart
		b.ReportAllocs()
		for b.Loop() {
			g.Frames(1)
		}
	})
}
