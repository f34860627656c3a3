package light_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// A torch in a dark room, with a wall to its right.
func Example() {
	eng, err := jengine.New(jengine.WithPackages(light.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	render.From(h).Background = pack.RGB(0xffffff)
	h.Spawn(light.Ambient{Color: pack.RGB(0x202020)})
	h.Spawn(transform.At(100, 100), light.Light{Radius: 80, Shadows: true})
	h.Spawn(transform.At(120, 100), physics.Area{Size: pack.V(10, 60)}, physics.Body{Kind: physics.Static})
	eng.Step(pack.FixedStep)

	picture := render.From(h).Screenshot()
	fmt.Println("at the torch:", picture.At(100, 100))
	fmt.Println("behind the wall:", picture.At(140, 100))
	// Output:
	// at the torch: {255 255 255 255}
	// behind the wall: {32 32 32 255}
}

// A gun's red flash lasts one frame, and needs no entity.
func ExampleSystem_Shine() {
	eng, err := jengine.New(jengine.WithPackages(light.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	render.From(h).Background = pack.RGB(0xffffff)
	lights := light.From(h)
	lights.Ambient = pack.RGB(0)
	fired := true
	pack.Update.On(h, func(float64) {
		if fired {
			h.Report(lights.Shine(pack.V(100, 100), light.Light{Radius: 80, Color: pack.RGB(0xff0000)}))
		}
		fired = false
	})
	for range 2 {
		eng.Step(pack.FixedStep)
		fmt.Println(render.From(h).Screenshot().At(100, 100))
	}
	// Output:
	// {255 0 0 255}
	// {0 0 0 255}
}
