package portability_test

import (
	"crypto/sha256"
	"fmt"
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

// Every kind of shape and joint is thrown about a bowl of tiles, where a difference in the last bit soon grows.
func TestRigidBodiesEndInTheSamePlacesHere(t *testing.T) {
	g := enginetest.Start(t, jengine.WithSeed(22), jengine.WithPackages(rigid.New()))
	wall := "#      #"
	g.Spawn(transform.At(-40, -40), tilemap.Map{
		TileSize: pack.V(40, 40), Rows: []string{"########", wall, wall, wall, wall, wall, "#     /#", "########"},
		Legend: map[string]tilemap.Symbol{"#": {Tile: 1, Solid: true}, "/": {Tile: 2, Solid: true, Points: []pack.Vec{{X: 1}, {X: 1, Y: 1}, {Y: 1}}}},
	})
	shapes := []rigid.Collider{
		rigid.Circle(9), rigid.Box(22, 14), {Size: pack.V(24, 10), Radius: 5, Bounce: 0.7},
		rigid.Polygon(pack.V(-11, 9), pack.V(0, -11), pack.V(11, 9), pack.V(0, 3)),
	}
	joints := []rigid.Joint{
		{Kind: rigid.Hinge, Max: 50, MotorSpeed: 90, MotorForce: 5000}, {Kind: rigid.Distance}, {Kind: rigid.Rope}, {Kind: rigid.Spring, Max: 50},
		{Kind: rigid.Slider, Max: 50}, {Kind: rigid.Weld}, {Kind: rigid.Wheel, Max: 50}, {Kind: rigid.Mouse},
	}
	g.Spawn(transform.At(120, 200), rigid.Body{Kind: physics.Kinematic, Spin: 400}, rigid.Box(60, 4))
	dice := g.Rand()
	var bodies []ecs.Entity
	for i := range 30 {
		body := rigid.Body{Velocity: pack.V(900, 0).Rotate(360 * dice.Float64()), Spin: 500, Drag: dice.Float64(), Bullet: i%5 == 0}
		bodies = append(bodies, g.Spawn(transform.At(float64(20+i%6*40), float64(20+i/6*40)), body, shapes[i%len(shapes)]))
		if i%3 == 1 {
			joint := joints[i/3%len(joints)]
			joint.A, joint.B = pack.Ref{Entity: bodies[i-1]}, pack.Ref{Entity: bodies[i]}
			g.Spawn(joint)
		}
	}
	g.Frames(150)
	places := sha256.New()
	for _, e := range bodies {
		at := transform.From(g.Host).Of(e)
		_, _ = fmt.Fprintln(places, at.Position, at.Rotation) // a hash cannot fail
	}
	// Released recordings depend on this, so a change to the solver that alters it needs a new pack.Rules.
	if got, want := fmt.Sprintf("%.8x", places.Sum(nil)), "426c4d2664ce388b"; got != want {
		t.Errorf("the places hash to %s, want %s", got, want)
	}
}
