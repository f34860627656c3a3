package jengine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// atTwoSizes runs some work on 1,000 entities and on 10,000. Work that is linear costs each entity the same.
func atTwoSizes(b *testing.B, prepare func(b *testing.B, n int) (work func())) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			work := prepare(b, n)
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
		})
	}
}

func crowd(b *testing.B, n int) *enginetest.Game {
	var scene strings.Builder
	for i := range n {
		fmt.Fprintf(&scene, `{"name": "e%d", "tags": ["crowd"], "components": {"transform": {"position": [%d, 90], "z": %d}, "rect": {}}},`, i, i%640, i%7)
	}
	g := enginetest.Start(b, enginetest.Assets(map[string]string{"scenes/main.scene": `{"entities": [` + scene.String() + `]}`}))
	g.Frames(3)
	return g
}

func BenchmarkScaleSceneSwitch(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		g := crowd(b, n)
		return func() {
			g.Call("Scene.go", "main")
			g.Frames(1)
		}
	})
}

func BenchmarkScaleSpawnAndDestroy(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		g := enginetest.Start(b)
		return func() {
			root := g.Spawn()
			for range n {
				g.Spawn(pack.Under(root), pack.Name("coin"), pack.Tags("coin"), transform.At(1, 2), render.Circle{Radius: 3})
			}
			g.Destroy(root)
		}
	})
}

func BenchmarkScaleFrame(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		g := crowd(b, n)
		b.ReportAllocs()
		return func() {
			g.Frames(1)
			render.From(g.Host).List()
		}
	})
}
