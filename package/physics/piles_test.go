package physics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
)

// wantApart fails if any two of some boxes overlap.
func (g *game) wantApart(what string, boxes []ecs.Entity) {
	g.t.Helper()
	for _, e := range boxes {
		inner := pack.RectAround(g.at(e), g.area(e).Size.Sub(pack.V(0.01, 0.01)))
		if found := g.Within(inner); len(found) != 1 {
			g.t.Fatalf("%s: the body at %v overlaps %d others", what, g.at(e), len(found)-1)
		}
	}
}

// room walls in a square from (0, 0), with walls that are thinner than any body.
func (g *game) room(side float64) {
	for _, edge := range []float64{-0.5, side + 0.5} {
		g.put(side/2, edge, box(side+2, 1), physics.Body{Kind: physics.Static})
		g.put(edge, side/2, box(1, side+2), physics.Body{Kind: physics.Static})
	}
}

func (g *game) wantInRoom(bodies []ecs.Entity, side float64) {
	g.t.Helper()
	for _, e := range bodies {
		if p := g.at(e); !(min(p.X, p.Y) > 0 && max(p.X, p.Y) < side) {
			g.t.Fatalf("a body has left the room, for %v", p)
		}
	}
}

func TestBodiesSpawnedAtOnePointSeparate(t *testing.T) {
	for _, count := range []int{2, 3, 5, 6, 200} {
		for _, c := range []struct{ gravity, scatter, sizeSpread float64 }{{0, 0, 0}, {980, 0, 0}, {0, 20, 0}, {980, 3, 12}, {0, 0, 12}} {
			g, random := start(t), rand.New(rand.NewPCG(3, 3))
			g.SetGravity(pack.V(0, c.gravity))
			g.room(400)
			var all []ecs.Entity
			for range count {
				size := 4 + c.sizeSpread*random.Float64()
				all = append(all, g.put(10+c.scatter*random.Float64(), 390-c.scatter*random.Float64(), box(size, size), physics.Body{}))
			}
			g.Frames(20)
			g.wantApart(fmt.Sprintf("%d bodies with %+v", count, c), all)
			g.wantInRoom(all, 400)
		}
	}
}

func TestALargePileIsSpreadNearbyBeforeItMakesContacts(t *testing.T) {
	g := start(t)
	g.SetGravity(pack.Vec{})
	contacts := 0
	physics.Enter.On(g.Host, func(physics.Contact) { contacts++ })
	var all []ecs.Entity
	for range 1000 {
		all = append(all, g.put(0, 0, box(8, 8), physics.Body{}))
	}
	g.Frames(1)
	g.wantApart("after one step", all)
	g.near("the first body", g.at(all[0]), 0, 0)
	if farthest := g.at(all[999]).Len(); contacts > 0 || farthest > 200 {
		t.Errorf("there were %d contacts, and the last body went %v pixels", contacts, farthest)
	}
}

func TestSmallBodiesGetOutOfACrowdOfLargeOnes(t *testing.T) {
	g := start(t)
	g.SetGravity(pack.Vec{})
	var all []ecs.Entity
	for _, size := range []float64{48, 4} {
		for range 200 {
			all = append(all, g.put(0, 0, box(size, size), physics.Body{}))
		}
	}
	g.Frames(2)
	g.wantApart("crates and crumbs", all)
}

func TestBodiesSpawnedOneAfterAnotherSeparate(t *testing.T) {
	g := start(t)
	g.SetGravity(pack.Vec{})
	var all []ecs.Entity
	for range 60 {
		all = append(all, g.put(0, 0, box(8, 8), physics.Body{}))
		g.Frames(1)
	}
	g.Frames(10)
	g.wantApart("the stream", all)
}

func TestAPileWithNoRoomStaysInsideItsWalls(t *testing.T) {
	g := start(t)
	g.room(30)
	var all []ecs.Entity
	for range 40 {
		all = append(all, g.put(15, 15, box(8, 8), physics.Body{}))
	}
	for range 20 {
		g.Frames(1)
		g.wantInRoom(all, 30)
	}
}

func TestBodiesThatMayOverlapAreNotSpread(t *testing.T) {
	g := start(t)
	for range 10 {
		ghost := g.put(0, 0, physics.Area{Radius: 4, Layer: "ghost", Ignore: []string{"ghost"}}, physics.Body{Weightless: true})
		mist := g.put(100, 0, box(8, 8), physics.Body{Weightless: true, Passable: true})
		g.Frames(2)
		g.near("a ghost", g.at(ghost), 0, 0)
		g.near("a passable body", g.at(mist), 100, 0)
	}
}
