package physics_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

// game is an engine with the smallest core, and a solid grid of its own.
type game struct {
	*enginetest.Game
	physics.World
	t     testing.TB
	tiles []pack.Solid
	level ecs.Entity
}

func start(t testing.TB) *game {
	g := &game{t: t}
	grid := pack.Func(func(h *pack.Host) error { pack.Provide[pack.SolidGrid](h, g); return nil })
	g.Game = enginetest.Start(t, jengine.WithCore(transform.New(), physics.New(), gameplay.New(), grid))
	g.World, g.level = physics.From(g.Host), g.Spawn()
	return g
}

func (g *game) AppendSolids(into []pack.Solid, area pack.Rect) []pack.Solid {
	for _, s := range g.tiles {
		if b := s.Bounds; b.X <= area.Max().X && area.X <= b.Max().X && b.Y <= area.Max().Y && area.Y <= b.Max().Y {
			into = append(into, s)
		}
	}
	return into
}

// lay makes a block of square tiles from its top left corner.
func (g *game) lay(x, y, size float64, columns, rows int, oneWay bool) {
	for i := range columns * rows {
		cell := pack.Rect{X: x + size*float64(i%columns), Y: y + size*float64(i/columns), W: size, H: size}
		g.tiles = append(g.tiles, pack.Solid{Bounds: cell, OneWay: oneWay, Entity: g.level})
	}
}

func box(w, h float64) physics.Area { return physics.Area{Size: pack.V(w, h)} }

func (g *game) put(x, y float64, parts ...pack.Part) ecs.Entity {
	return g.Spawn(append([]pack.Part{transform.At(x, y)}, parts...)...)
}

func (g *game) at(e ecs.Entity) pack.Vec { return transform.From(g.Host).World(e).Position }

func (g *game) body(e ecs.Entity) *physics.Body { return ecs.Get[physics.Body](g.Host.World(), e) }

func (g *game) character(e ecs.Entity) *physics.Character {
	return ecs.Get[physics.Character](g.Host.World(), e)
}

func (g *game) near(what string, got pack.Vec, x, y float64) {
	g.t.Helper()
	if !(math.Abs(got.X-x) < 1e-4 && math.Abs(got.Y-y) < 1e-4) {
		g.t.Fatalf("%s is %v, want %v", what, got, pack.V(x, y))
	}
}

// shapes are all 12 pixels across.
func shapes() map[string]physics.Area {
	return map[string]physics.Area{"box": box(12, 12), "circle": {Radius: 6}, "rounded": {Size: pack.V(12, 12), Radius: 3}}
}
