package physics_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

// atTwoSizes runs some work on 1,000 entities and on 10,000. Work that is linear costs each entity the same.
func atTwoSizes(b *testing.B, prepare func(g *game, n int) (work func())) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			g := &game{t: b, Game: enginetest.Start(b, jengine.WithCore(transform.New(), physics.New()))}
			physics.From(g.Host).SetGravity(pack.Vec{})
			work := prepare(g, n)
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
		})
	}
}

// BenchmarkScaleIgnoringAreas is a frame of areas in one place that ignore each other, and a target that they all touch.
func BenchmarkScaleIgnoringAreas(b *testing.B) {
	atTwoSizes(b, func(g *game, n int) func() {
		g.put(0, 0, box(20, 20))
		for range n {
			g.put(0, 0, physics.Area{Radius: 4, Layer: "bullet", Ignore: []string{"bullet"}})
		}
		g.Frames(2)
		return func() { g.Frames(1) }
	})
}

// BenchmarkScalePile spawns bodies at one point, runs five frames, and destroys them.
func BenchmarkScalePile(b *testing.B) {
	atTwoSizes(b, func(g *game, n int) func() {
		return func() {
			for range n {
				g.put(0, 0, box(8, 8), physics.Body{})
			}
			g.Frames(5)
			for _, e := range g.Host.World().Entities() {
				g.Destroy(e)
			}
		}
	})
}
