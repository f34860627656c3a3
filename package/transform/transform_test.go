package transform_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

func near(t *testing.T, got, want pack.Vec) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-9) {
		t.Fatalf("at %v, want %v", got, want)
	}
}

func TestChildrenTurnAndScaleWithTheirAncestors(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	s := transform.From(g.Host)
	g.Spawn(transform.Transform{Position: pack.V(10, 10), Rotation: 90, Scale: pack.V(2, 2), Z: 1},
		pack.Child(pack.Child(pack.Name("Leaf"), transform.At(5, 0).WithZ(2))))
	leaf := g.Find("Leaf")
	near(t, s.World(leaf).Position, pack.V(10, 20))
	if w := s.World(leaf); w.Rotation != 90 || w.Z != 3 {
		t.Fatalf("got %+v", w)
	}
	s.SetWorldPosition(leaf, pack.V(-4, 7))
	near(t, s.World(leaf).Position, pack.V(-4, 7))
}

func TestAPersistentChildKeepsItsPlaceWhenItsParentGoes(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithScene("room", func(*pack.Host) error { return nil }))
	g.Frames(1)
	s := transform.From(g.Host)
	g.Spawn(transform.Transform{Position: pack.V(10, 10), Rotation: 90},
		pack.Child(pack.Name("Rider"), pack.Persistent(), transform.At(5, 0), transform.Interpolate{},
			pack.Child(pack.Name("Hat"), pack.Persistent(), transform.At(1, 0))),
		pack.Child(pack.Name("Group"), pack.Child(pack.Name("Member"), transform.At(2, 0))))
	pack.SceneLeave.On(g.Host, func(string) { g.SetPersistent(g.Find("Group"), true) })
	g.Frames(1)
	g.Call("Scene.go", "room")
	g.Frames(1)
	rider, hat := g.Find("Rider"), g.Find("Hat")
	near(t, s.Of(rider).Drawn(), pack.V(10, 15))
	near(t, s.World(hat).Position, pack.V(10, 16))
	near(t, s.World(g.Find("Member")).Position, pack.V(10, 12))
	if g.Parent(rider) != 0 || g.Parent(hat) != rider {
		t.Errorf("the rider is under %d, and the hat under %d", g.Parent(rider), g.Parent(hat))
	}
}

func TestFollowIsTheSameAtAnyFrameRateAndHoldsInAPause(t *testing.T) {
	t.Parallel()
	var ends []pack.Vec
	for _, rate := range []int{30, 144} {
		g := enginetest.Start(t)
		s := transform.From(g.Host)
		leader := g.Spawn(pack.Name("Leader"), transform.At(100, 0))
		lazy := g.Spawn(transform.At(0, 0), transform.Follow{Target: pack.Ref{Entity: leader}, Lag: 1})
		rigid := g.Spawn(transform.At(0, 0), transform.Follow{Target: pack.Ref{Name: "Leader"}, Offset: pack.V(0, 5)})
		for range rate {
			g.Step(1 / float64(rate))
		}
		g.SetPaused(true)
		g.Call("Transform.set_position", leader, 7, 7)
		g.Frames(1)
		near(t, s.Of(rigid).Position, pack.V(7, 12))
		ends = append(ends, s.Of(lazy).Position)
	}
	near(t, ends[0], pack.V(63.212055882856, 0))
	near(t, ends[1], ends[0])
}

func TestInterpolationDrawsBetweenStepsButNotAcrossAJump(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	s := transform.From(g.Host)
	e := g.Spawn(transform.At(0, 0), transform.Interpolate{}, pack.OnFixedUpdate(func(e ecs.Entity, _ float64) { s.Move(e, pack.V(10, 0)) }))
	g.Step(2.25 * pack.FixedStep)
	near(t, s.Of(e).Drawn(), pack.V(12.5, 0))
	s.Of(e).Position.X = 500
	g.Step(0.25 * pack.FixedStep)
	near(t, s.Of(e).Drawn(), pack.V(500, 0))
}

func TestAMoverTakesOverMoves(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	var asked pack.Vec
	e := g.Spawn(transform.At(0, 0), transform.Mover{Handle: func(_ ecs.Entity, delta pack.Vec) { asked = delta }})
	g.Call("Transform.move", e, 3, 4)
	near(t, asked, pack.V(3, 4))
	near(t, transform.From(g.Host).Of(e).Position, pack.Vec{})
}

func TestSpawnAtKeepsTheRestOfThePrefabsTransform(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{
		"turned.prefab": `{"components": {"transform": {"position": [9, 9], "rotation": 45}}}`, "bare.prefab": `{}`,
	}))
	var seen []transform.Transform
	pack.ObjectAdd.On(g.Host, func(e ecs.Entity) { seen = append(seen, *ecs.Get[transform.Transform](g.World(), e)) })
	g.Call("Transform.spawn_at", "turned", 1, 2)
	g.Call("Transform.spawn_at", "bare", 3, 4)
	if len(seen) != 2 || seen[0].Position != pack.V(1, 2) || seen[0].Rotation != 45 || seen[1].Position != pack.V(3, 4) || seen[1].Scale != pack.V(1, 1) {
		t.Errorf("they were made as %+v", seen)
	}
}
