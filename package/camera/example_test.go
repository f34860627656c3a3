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

// A split screen. A point of it leads into the world through the half that it is in.
func ExampleViewport() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	cam := camera.From(h)
	cam.Hidden = true
	for half, place := range []pack.Vec{pack.V(100, 100), pack.V(5000, 900)} {
		player := pack.Ref{Entity: h.Spawn(transform.At(place.X, place.Y))}
		h.Spawn(camera.Viewport{Rect: pack.Rect{X: float64(half) * 320, W: 320, H: 360}, Settings: camera.Settings{Follow: player}})
	}
	eng.Step(pack.FixedStep)
	fmt.Println(cam.ToWorld(pack.V(160, 180)), cam.ToWorld(pack.V(480, 180)))
	// Output: (100, 100) (5000, 900)
}
