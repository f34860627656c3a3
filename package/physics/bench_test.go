package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

// gas is a walled square of bouncing boxes and circles, 8 pixels across, with one to each 24 by 24.
func gas(b *testing.B, count int) *game {
	g := &game{t: b, Game: enginetest.Start(b, jengine.WithCore(transform.New(), physics.New()))}
	physics.From(g.Host).SetGravity(pack.Vec{})
	random, side := rand.New(rand.NewPCG(1, 1)), 24*math.Sqrt(float64(count))
	for _, edge := range []float64{-14, side + 14} {
		g.put(side/2, edge, box(side+40, 20), physics.Body{Kind: physics.Static})
		g.put(edge, side/2, box(20, side+40), physics.Body{Kind: physics.Static})
	}
	for i := range count {
		g.put(side*random.Float64(), side*random.Float64(), physics.Area{Size: pack.V(8, 8), Radius: float64(i % 2 * 4)},
			physics.Body{Bounce: 1, Velocity: pack.V(100, 0).Rotate(360 * random.Float64())})
	}
	g.Frames(10)
	return g
}

func BenchmarkStep(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			g := gas(b, count)
			b.ReportAllocs()
			for b.Loop() {
				g.Frames(1)
			}
		})
	}
}
