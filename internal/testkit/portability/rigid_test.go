package portability_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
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
	kinds := rigid.Hinge.Enum()
	dice := g.Rand()
	var bodies []ecs.Entity
	for i := range 30 {
		body := rigid.Body{Velocity: pack.V(900, 0).Rotate(360 * dice.Float64()), Spin: 500, Drag: dice.Float64(), Bullet: i%5 == 0}
		bodies = append(bodies, g.Spawn(transform.At(float64(20+i%6*40), float64(20+i/6*40)), body, shapes[i%len(shapes)]))
		if i%3 == 1 {
			g.Spawn(rigid.Joint{Kind: rigid.JointKind(kinds[i/3%len(kinds)]), A: pack.Ref{Entity: bodies[i-1]}, B: pack.Ref{Entity: bodies[i]}, Max: 50})
		}
	}
	g.Frames(150)
	places := sha256.New()
	for _, e := range bodies {
		at := transform.From(g.Host).Of(e)
		_, _ = fmt.Fprintln(places, at.Position, at.Rotation) // a hash cannot fail
	}
	// Released recordings depend on this, so a change to the solver that alters it needs a new pack.Rules.
	if got, want := fmt.Sprintf("%.8x", places.Sum(nil)), "c0c1b88b62a9f759"; got != want {
		t.Errorf("the places hash to %s, want %s", got, want)
	}
}
