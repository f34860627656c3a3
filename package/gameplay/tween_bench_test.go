package gameplay_test

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/transform"
)

// BenchmarkFieldTween compares a frame of 1,000 tweens of a field that is named by its key with as many typed ones.
func BenchmarkFieldTween(b *testing.B) {
	const seconds = 1e6
	frames := func(start func(*enginetest.Game, ecs.Entity)) func(*testing.B) {
		return func(b *testing.B) {
			g := enginetest.Start(b)
			for range 1000 {
				start(g, g.Spawn(transform.At(0, 0)))
			}
			for b.Loop() {
				g.Frames(1)
			}
		}
	}
	b.Run("baseline", frames(func(g *enginetest.Game, e ecs.Entity) {
		gameplay.From(g.Host).MoveTo(e, pack.V(9, 9), gameplay.Tween{Seconds: seconds})
	}))
	b.Run("jengine", frames(func(g *enginetest.Game, e ecs.Entity) {
		g.Call("Tween.to", e, "transform", "position", pack.V(9, 9), seconds)
	}))
}
