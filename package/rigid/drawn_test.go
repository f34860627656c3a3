package rigid_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/rigid"
)

func TestADrawnPolygonIsTheShape(t *testing.T) {
	g := start(t)
	cup := render.Polygon{Points: []pack.Vec{
		{X: -30, Y: -50}, {X: -20, Y: -50}, {X: -20}, {X: 20}, {X: 20, Y: -50}, {X: 30, Y: -50}, {X: 30, Y: 10}, {X: -30, Y: 10},
	}}
	g.put(0, 0, cup, rigid.Collider{})
	inCup := g.put(0, -80, rigid.Body{}, rigid.Circle(8))
	// An arcade polygon turns with its entity, as a box does not: this one's long side is its top.
	wedge := render.Polygon{Points: []pack.Vec{{X: -50}, {Y: -40}, {X: 50}}}
	g.Spawn(turned(200, 0, 180), wedge, physics.Body{Kind: physics.Static})
	onWedge := g.crate(200, -80, 16)
	loose := g.put(900, 0, cup, rigid.Body{})
	g.ticks(90)
	g.nearVec("the ball", g.at(inCup), pack.V(0, -8), 0.5)
	g.nearVec("the crate", g.at(onWedge), pack.V(200, -8), 0.5)
	g.near("the cup's mass", g.mass(loose), 1.6, 1e-9)
}

func TestADrawnPolygonThatCrossesItselfIsRefused(t *testing.T) {
	bowTie := render.Polygon{Points: []pack.Vec{{}, {X: 20, Y: 20}, {X: 20}, {Y: 20}}}
	for _, part := range []pack.Part{rigid.Collider{}, rigid.Body{}} {
		g := start(t)
		g.put(0, 0, bowTie, part)
		g.ticks(1)
		g.WantError("the shape that is drawn", "meets")
	}
}

func TestACharacterPushesWithItsMassTimesItsAcceleration(t *testing.T) {
	for _, c := range []struct {
		side, mass, acceleration float64
		moves                    bool
	}{{32, 1, 0, true}, {48, 1, 0, true}, {64, 1, 0, false}, {64, 2, 0, true}, {64, 1, 2800, true}} {
		g := start(t)
		g.floor()
		crate := g.crate(50, -c.side/2, c.side)
		hero := physics.Character{Steer: pack.V(1, 0), Acceleration: c.acceleration}
		g.put(0, -10, physics.Area{Size: pack.V(12, 20)}, physics.Body{Mass: c.mass}, hero)
		g.ticks(180)
		if moved := g.at(crate).X - 50; moved > 50 != c.moves {
			t.Errorf("%+v: it moved %g pixels", c, moved)
		}
	}
}
