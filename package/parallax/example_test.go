package parallax_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/parallax"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// The camera moves 400 pixels to the right and 100 down. The moon scrolls past by a quarter of the one, and none of the other.
func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	moon := h.Spawn(transform.At(500, 60), render.Circle{Radius: 20}, parallax.Layer{Factor: pack.V(0.25, 0)})
	cam := camera.From(h)
	cam.Position = cam.Position.Add(pack.V(400, 100))
	h.Step(pack.FixedStep)
	fmt.Println(cam.ToScreen(transform.From(h).World(moon).Position))
	// Output: (400, 60)
}

// A cloud drifts by itself for a second.
func ExampleLayer() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	cloud := h.Spawn(transform.At(100, 40), render.Circle{Radius: 20}, parallax.Layer{Drift: pack.V(30, 0)})
	for range 60 {
		h.Step(pack.FixedStep)
	}
	fmt.Println(transform.From(h).World(cloud).Position)
	// Output: (130, 40)
}
