package physics_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func arrowhead() []pack.Vec { return []pack.Vec{{}, {X: 50}, {X: 25, Y: 10}, {X: 50, Y: 50}, {Y: 50}} }

func startDrawing(t *testing.T) *game {
	g := &game{t: t, Game: enginetest.Start(t)}
	g.World = physics.From(g.Host)
	return g
}

func TestAnAreaTakesTheDrawnPolygon(t *testing.T) {
	g := startDrawing(t)
	slope := g.put(0, 0, render.Polygon{Points: []pack.Vec{{}, {X: 200, Y: -100}, {X: 200}}}, physics.Body{Kind: physics.Static})
	hero := g.put(50, -150, box(12, 12), physics.Character{})
	g.Frames(60)
	g.near("the hero", g.at(hero), 50, -28-6)

	g.Destroy(hero)
	transform.From(g.Host).Of(slope).Rotation = 180
	g.Frames(1)
	hit, _ := g.Raycast(physics.Ray{From: pack.V(-50, 200), To: pack.V(-50, -200)})
	g.near("the turned slope", hit.Point, -50, 25)

	ecs.Get[render.Polygon](g.Host.World(), slope).Points = arrowhead()
	g.Frames(1)
	g.WantError("the shape that is drawn", "not convex")
}

func TestAConcaveDrawnPolygonNeedsAnAreaOfItsOwn(t *testing.T) {
	g := startDrawing(t)
	g.put(0, 0, render.Polygon{Points: arrowhead()}, physics.Area{})
	g.WantError("a size, a radius or points", "not convex")
	star := g.put(0, 0, render.Polygon{Points: arrowhead()}, physics.Area{Radius: 5})
	if found := g.Within(pack.Rect{}); len(found) != 1 || found[0] != star {
		t.Errorf("found %v", found)
	}
}

func TestABodyBlamesItsRefusedArea(t *testing.T) {
	for _, area := range []physics.Area{{Points: arrowhead()}, {Radius: -1}} {
		g := start(t)
		g.put(0, 0, area, physics.Body{}, physics.Character{})
		errs := g.Errors()
		if len(errs) != 1 || strings.Count(errs[0].Error(), "its area was refused") != 2 {
			t.Errorf("it reported %v", errs)
		}
	}
}
