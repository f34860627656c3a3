package rigid_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

const gravity = 980

// game is an engine with the package.
type game struct {
	*enginetest.Game
	*rigid.System
	t testing.TB
}

func start(t testing.TB, opts ...jengine.Option) *game {
	t.Helper()
	g := enginetest.Start(t, append(opts, jengine.WithPackages(rigid.New()))...)
	return &game{Game: g, System: rigid.From(g.Host), t: t}
}

// weightless is start with no gravity.
func weightless(t testing.TB) *game {
	g := start(t)
	physics.From(g.Host).SetGravity(pack.Vec{})
	return g
}

func (g *game) ticks(n int) {
	for range n {
		g.Tick()
	}
}

func (g *game) put(x, y float64, parts ...pack.Part) ecs.Entity {
	return g.Spawn(append([]pack.Part{transform.At(x, y)}, parts...)...)
}

// floor has its top at y = 0.
func (g *game) floor() ecs.Entity { return g.put(0, 50, rigid.Box(20000, 100)) }

func (g *game) crate(x, y, side float64) ecs.Entity {
	return g.put(x, y, rigid.Body{}, rigid.Box(side, side))
}

func (g *game) adopt(parent, child ecs.Entity) ecs.Entity {
	g.must(g.SetParent(child, parent))
	return child
}

func (g *game) join(j rigid.Joint, a, b ecs.Entity) ecs.Entity {
	j.A, j.B = pack.Ref{Entity: a}, pack.Ref{Entity: b}
	return g.Spawn(j)
}

func (g *game) place(e ecs.Entity) *transform.Transform { return transform.From(g.Host).Of(e) }
func (g *game) at(e ecs.Entity) pack.Vec                { return transform.From(g.Host).World(e).Position }
func (g *game) body(e ecs.Entity) *rigid.Body           { return ecs.Get[rigid.Body](g.World(), e) }
func (g *game) joint(e ecs.Entity) *rigid.Joint         { return ecs.Get[rigid.Joint](g.World(), e) }

func (g *game) mass(e ecs.Entity) float64 {
	mass, err := g.Mass(e)
	g.must(err)
	return mass
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) near(what string, got, want, within float64) {
	g.t.Helper()
	if !(math.Abs(got-want) <= within) {
		g.t.Errorf("%s is %.6g, want %.6g to within %g", what, got, want, within)
	}
}

func (g *game) nearVec(what string, got, want pack.Vec, within float64) {
	g.t.Helper()
	if !(got.Distance(want) <= within) {
		g.t.Errorf("%s is %v, want %v to within %g", what, got, want, within)
	}
}

func turned(x, y, degrees float64) transform.Transform {
	at := transform.At(x, y)
	at.Rotation = degrees
	return at
}

func made(c rigid.Collider, friction, bounce float64) rigid.Collider {
	c.Friction, c.Bounce = friction, bounce
	return c
}

// level is a map of cells of 16 pixels, in which # is solid and - is one-way.
func level(rows ...string) tilemap.Map {
	return tilemap.Map{Rows: rows, Legend: map[string]tilemap.Symbol{"#": {Tile: 1, Solid: true}, "-": {Tile: 2, OneWay: true}}}
}
