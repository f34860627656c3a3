package camera_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/transform"
)

func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	cam := camera.From(h)
	cam.Follow.Entity, cam.Zoom = h.Spawn(transform.At(1000, 500)), 2
	eng.Step(pack.FixedStep)
	fmt.Println(cam.ToScreen(pack.V(1010, 500)), cam.ToWorld(pack.V(0, 0)))
	// Output: (340, 180) (840, 410)
}

// The hero is in a corner of the level, and the view stops at its edge.
func ExampleSettings() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	h.Spawn(pack.Name("Hero"), transform.At(1990, 10))
	h.Spawn(camera.Settings{Follow: pack.Ref{Name: "Hero"}, Lag: 0.2, Bounds: pack.Rect{W: 2000, H: 1000}})
	eng.Step(pack.FixedStep)
	fmt.Println(camera.From(h).Position)
	// Output: (1680, 180)
}
