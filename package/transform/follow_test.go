package transform_test

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// runner starts a game whose entity is drawn 7.5 pixels behind its position after each stride.
func runner(t *testing.T) (g *enginetest.Game, e ecs.Entity, stride func()) {
	g = enginetest.Start(t)
	e = g.Spawn(transform.At(0, 0), transform.Interpolate{},
		pack.OnFixedUpdate(func(e ecs.Entity, _ float64) { transform.From(g.Host).Move(e, pack.V(10, 0)) }))
	g.Step(0.25 * pack.FixedStep)
	return g, e, func() { g.Frames(1) }
}

func drawOffset(g *enginetest.Game, e ecs.Entity) pack.Vec {
	world := transform.From(g.Host).World(e)
	return world.Drawn().Sub(world.Position)
}

func TestAFollowerKeepsNoDrawOffsetOnceItLetsGo(t *testing.T) {
	t.Parallel()
	for name, letGo := range map[string]func(g *enginetest.Game, pet, leader ecs.Entity){
		"the target is destroyed": func(g *enginetest.Game, _, leader ecs.Entity) { g.Destroy(leader) },
		"it stops following":      func(g *enginetest.Game, pet, _ ecs.Entity) { ecs.Remove[transform.Follow](g.World(), pet) },
		"it is given a lag":       func(g *enginetest.Game, pet, _ ecs.Entity) { g.Call("Entity.set", pet, "follow", "lag", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			g, leader, stride := runner(t)
			pet := g.Spawn(transform.At(0, 0), transform.Follow{Target: pack.Ref{Entity: leader}})
			stride()
			near(t, drawOffset(g, pet), pack.V(-7.5, 0))
			letGo(g, pet, leader)
			stride()
			near(t, drawOffset(g, pet), pack.Vec{})
		})
	}
}

func TestACopiedTransformKeepsNoDrawOffset(t *testing.T) {
	t.Parallel()
	g, ship, stride := runner(t)
	stride()
	at, old := transform.From(g.Host).World(ship), g.Spawn(transform.At(0, 0))
	g.Add(old, at)
	for _, e := range []ecs.Entity{g.Spawn(at), g.Spawn(pack.With(at)), old} {
		near(t, drawOffset(g, e), pack.Vec{})
	}
}

func TestAFollowerIsDrawnWithItsTargetUnderAnyParent(t *testing.T) {
	t.Parallel()
	g, leader, stride := runner(t)
	for _, parent := range []ecs.Entity{leader, g.Spawn(transform.Transform{Rotation: 90, Scale: pack.V(2, -3)})} {
		pet := g.Spawn(pack.Under(parent), transform.At(0, 0), transform.Follow{Target: pack.Ref{Entity: leader}})
		stride()
		near(t, drawOffset(g, pet), pack.V(-7.5, 0))
	}
}

func TestAChainOfFollowersKeepsUpWhicheverIsOldest(t *testing.T) {
	t.Parallel()
	g, head, stride := runner(t)
	follow := func(e, target ecs.Entity) {
		g.Add(e, transform.Follow{Target: pack.Ref{Entity: target}, Offset: pack.V(0, 1)})
	}
	tail := g.Spawn(transform.At(0, 0))
	link := tail
	for range 9 {
		next := g.Spawn(transform.At(0, 0), pack.Child(transform.At(0, 0)))
		follow(link, g.Children(next)[0])
		link = next
	}
	follow(link, head)
	stride()
	near(t, transform.From(g.Host).Of(tail).Drawn(), pack.V(2.5, 10))

	follow(link, tail) // a ring has no first, and still ends
	stride()
}
