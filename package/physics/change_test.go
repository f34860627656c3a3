package physics_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

func TestABodyThatIsReplacedIsEquippedAfresh(t *testing.T) {
	g := start(t)
	g.put(50, 0, box(10, 100), physics.Body{Kind: physics.Static})
	e := g.put(0, 0, box(10, 10), physics.Body{Kind: physics.Static})
	g.Frames(1)
	g.Add(e, physics.Body{Weightless: true}, box(20, 20))
	transform.From(g.Host).Move(e, pack.V(200, 0))
	g.near("the body that was static", g.at(e), 35, 0)
}

func TestAComponentThatIsReplacedIsChecked(t *testing.T) {
	for want, bad := range map[string]pack.Part{
		"must be 0 or more": box(-1, 1), "above 0": physics.Body{Mass: -1}, "may be negative": physics.Character{Speed: -1},
	} {
		g := start(t)
		g.Add(g.put(0, 0, box(10, 10), physics.Character{}), bad)
		g.WantError(want)
	}
}

func TestGravityReturnsWhenTopDownEnds(t *testing.T) {
	for _, removed := range []bool{false, true} {
		g := start(t)
		e := g.put(0, 0, box(10, 10), physics.Character{TopDown: true, AirJumps: 1})
		g.character(e).Jump()
		g.Frames(30)
		g.near("the top-down character", g.at(e), 0, 0)
		if g.character(e).TopDown = false; removed {
			g.Call("entity_remove", e, "character")
		}
		g.Frames(6)
		g.near("its velocity", g.body(e).Velocity, 0, 98)
	}
}
