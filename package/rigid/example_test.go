package rigid_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/transform"
)

// A crate lands on its corner, and falls flat.
func Example() {
	engine, err := jengine.New(jengine.WithPackages(rigid.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	h := engine.Host()

	h.Spawn(transform.At(0, 110), rigid.Box(400, 20))
	tilted := transform.At(0, 0)
	tilted.Rotation = 70
	crate := h.Spawn(tilted, rigid.Body{}, rigid.Box(32, 32), physics.OnEnter("", func(c physics.Contact) {
		if c.Impulse > 300 { // and not as it rocks afterwards
			fmt.Printf("it lands at %.0f pixels a second\n", c.Speed)
		}
	}))
	for range 120 {
		h.Tick()
	}
	at := transform.From(h).Of(crate)
	fmt.Printf("and rests at y = %.0f, turned by %.0f degrees\n", at.Position.Y, at.Rotation)
	// Output:
	// it lands at 392 pixels a second
	// and rests at y = 84, turned by 90 degrees
}

// A lamp hangs on a rope, until a blow snaps it.
func ExampleJoint() {
	engine, err := jengine.New(jengine.WithPackages(rigid.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	h := engine.Host()

	lamp := h.Spawn(transform.At(0, 100), rigid.Body{Mass: 1}, rigid.Circle(10))
	rope := h.Spawn(rigid.Joint{Kind: rigid.Rope, B: pack.Ref{Entity: lamp}, Anchor: &pack.Vec{}, BreakForce: 3000})
	rigid.Broke.OnEntity(h, rope, func(rigid.Break) { fmt.Println("snap") })
	for range 60 {
		h.Tick()
	}
	fmt.Printf("the rope holds %.0f\n", ecs.Get[rigid.Joint](h.World(), rope).Force)
	h.Report(rigid.From(h).Push(lamp, pack.V(0, 500)))
	h.Tick()
	// Output:
	// the rope holds 980
	// snap
}

// How far could a ball roll before it met the wall?
func ExampleSystem_Cast() {
	engine, err := jengine.New(jengine.WithPackages(rigid.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	h := engine.Host()

	h.Spawn(pack.Name("wall"), transform.At(110, 0), rigid.Box(20, 200))
	hit, found, err := rigid.From(h).Cast(rigid.Shape{Radius: 8}, physics.Ray{To: pack.V(500, 0)})
	if err != nil || !found {
		log.Fatal("nothing was hit: ", err)
	}
	fmt.Printf("%.0f pixels to the %s\n", hit.Distance, h.Name(hit.Entity))
	// Output: 92 pixels to the wall
}
