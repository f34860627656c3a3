package physics_test

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

// inLoop runs fn as a system's callback is run: inside a loop over entities.
func (g *game) inLoop(fn func()) {
	for range ecs.NewQuery1[transform.Transform](g.Host.World()).All() {
		fn()
		return
	}
}

func TestSearchesDoNotFindWhatHasGone(t *testing.T) {
	type marker struct{}
	removals := map[string]func(g *game, e ecs.Entity){
		"destroyed": func(g *game, e ecs.Entity) { g.Destroy(e) },
		"removed": func(g *game, e ecs.Entity) {
			g.Call("Entity.remove", e, "body")
			g.Call("Entity.remove", e, "area")
		},
		"replaced": func(g *game, e ecs.Entity) { g.Add(e, physics.Area{Radius: 1, Offset: pack.V(0, 900)}) },
		"overwritten": func(g *game, e ecs.Entity) {
			ecs.Set(g.Host.World(), e, physics.Area{Radius: 1, Offset: pack.V(0, 900)})
		},
		"destroyed while a callback searches": func(g *game, e ecs.Entity) {
			ecs.StoreOf[marker](g.Host.World()).OnRemove(func(ecs.Entity) { g.Within(pack.Rect{}) })
			ecs.Set(g.Host.World(), e, marker{})
			g.Destroy(e)
		},
	}
	for how, remove := range removals {
		for _, when := range []string{"alone", "in a loop", "in a loop, after a search"} {
			g := start(t)
			walker := g.put(-50, 0, box(10, 10), physics.Body{Weightless: true})
			wall := g.put(0, 0, box(20, 20), physics.Body{Kind: physics.Static})
			g.Frames(1)
			check := func() {
				if when == "in a loop, after a search" {
					g.Within(pack.Rect{})
				}
				remove(g, wall)
				hit, _ := g.Raycast(physics.Ray{From: pack.V(-30, 0), To: pack.V(30, 0), Areas: true})
				if found := g.Within(pack.Rect{}); len(found) > 0 || hit.Entity != 0 {
					t.Errorf("%s %s, it is still found: %v, %v", how, when, found, hit.Entity)
				}
				g.Move(walker, pack.V(100, 0))
				g.near("the walker past what was "+how+" "+when, g.at(walker), 50, 0)
			}
			if when == "alone" {
				check()
			} else {
				g.inLoop(check)
			}
		}
	}
}

func TestARemovedBodyBlocksNoRay(t *testing.T) {
	g := start(t)
	wall := g.put(0, 0, box(20, 20), physics.Body{Kind: physics.Static})
	ecs.StoreOf[physics.Body](g.Host.World()).OnRemove(func(ecs.Entity) { g.Within(pack.Rect{}) })
	g.Call("Entity.remove", wall, "body")
	if hit, ok := g.Raycast(physics.Ray{From: pack.V(-30, 0), To: pack.V(30, 0)}); ok {
		t.Errorf("the ray hit %+v", hit)
	}
}

func TestSearchesInALoopFindEachAreaThatItAddedOnce(t *testing.T) {
	g := start(t)
	first := g.put(0, 0, box(5, 5))
	g.inLoop(func() {
		g.Call("Entity.remove", first, "area")
		g.Add(first, box(6, 6))
		all := []ecs.Entity{first}
		for range 300 { // more than the grid has room for
			all = append(all, g.put(0, 0, box(5, 5)))
			if found := slices.Sorted(slices.Values(g.Within(pack.Rect{}))); !slices.Equal(found, all) {
				t.Fatalf("found %d of %d areas", len(found), len(all))
			}
		}
	})
}

func TestChildrenGoWithAMoveAtOnce(t *testing.T) {
	for name, parts := range map[string][]pack.Part{
		"no area": nil, "dynamic": {box(4, 4), physics.Body{}}, "kinematic": {box(4, 4), physics.Body{Kind: physics.Kinematic}},
	} {
		g := start(t)
		parent := g.put(0, 0, append(parts, pack.Child(pack.Child(pack.Name("sword"), transform.At(0, 50), box(4, 4))))...)
		g.Within(pack.Rect{})
		g.Move(parent, pack.V(100, 0))
		left, arrived := g.Within(pack.Rect{Y: 50}), g.Within(pack.Rect{X: 100, Y: 50})
		if len(left) > 0 || !slices.Equal(arrived, []ecs.Entity{g.Find("sword")}) {
			t.Errorf("%s: found %v where the sword was, and %v where it is", name, left, arrived)
		}
	}
}
