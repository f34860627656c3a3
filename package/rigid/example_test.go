package rigid_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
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
