package render_test

import (
	"fmt"
	"image"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	h.Spawn(transform.At(100, 100), render.Circle{Radius: 20, Color: pack.RGB(0xff8000)})
	eng.Step(pack.FixedStep)
	fmt.Println(render.From(h).Screenshot().At(100, 100))
	// Output: {255 128 0 255}
}

// A health bar that is drawn afresh in each frame, with no entity.
func ExampleCanvas() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	renderer, health := render.From(h), 0.25
	pack.Render.On(h, func(float64) {
		c := renderer.Screen(0)
		c.Rect(pack.Rect{X: 10, Y: 10, W: 100, H: 8}, pack.RGB(0x404040))
		c.Rect(pack.Rect{X: 10, Y: 10, W: 100 * health, H: 8}, pack.RGB(0xff0000))
	})
	eng.Step(pack.FixedStep)
	picture := renderer.Screenshot()
	fmt.Println(picture.At(20, 12), picture.At(50, 12))
	// Output: {255 0 0 255} {64 64 64 255}
}

func ExampleRenderer_Play() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	library := assets.From(h)
	library.Add("blast", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 64, 16))))
	h.Report(library.Slice("blast", assets.Grid{Width: 16, Height: 16}))
	h.Report(library.AddClip("blast", "burst", assets.Clip{From: 0, To: 3, FPS: 20}))

	blast := h.Spawn(transform.At(100, 100), render.Sprite{Image: "blast"})
	h.Report(render.From(h).Play(blast, "burst", render.Once()))
	render.AnimationEnded.OnEntity(h, blast, func(end render.AnimationEnd) {
		fmt.Printf("%s ended after %.1f s\n", end.Clip, h.Time())
		h.Destroy(end.Entity)
	})
	for range 30 {
		eng.Step(pack.FixedStep)
	}
	// Output: burst ended after 0.2 s
}

func ExampleRenderer_Pick() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	coin := h.Spawn(pack.Name("Coin"), transform.At(100, 100), render.Circle{Radius: 8})
	render.Clicked.OnEntity(h, coin, func(e ecs.Entity) { fmt.Println("clicked", h.Name(e)) })
	eng.Step(pack.FixedStep)
	fmt.Println("found", h.Name(render.From(h).Pick(pack.V(104, 100))))

	input.From(h).Click(pack.V(104, 100))
	eng.Step(pack.FixedStep)
	// Output:
	// found Coin
	// clicked Coin
}

// A stain stays in the floor, with no entity of its own.
func ExampleRenderer_Paint() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	renderer := render.From(h)
	stains, err := renderer.MakeImage("stains", h.Size())
	if err != nil {
		log.Fatal(err)
	}
	h.Spawn(transform.At(0, 0), render.Sprite{Image: "stains", Origin: render.TopLeft})
	renderer.Paint(stains, func(c *render.Canvas) { c.Circle(pack.V(100, 100), 5, pack.RGB(0xa01010)) })
	for range 10 {
		eng.Step(pack.FixedStep)
	}
	fmt.Println(renderer.Screenshot().At(100, 100))
	// Output: {160 16 16 255}
}

// The icon of a spell that is not ready is drawn through a stock shader. A copy of the canvas keeps that from the next icon.
func ExampleCanvas_SetEffect() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	renderer := render.From(h)
	pack.Render.On(h, func(float64) {
		plain := renderer.Screen(0)
		greyed := plain
		greyed.SetEffect(&render.Effect{Name: "greyscale"})
		greyed.Rect(pack.Rect{X: 0, W: 16, H: 16}, pack.RGB(0xff0000))
		plain.Rect(pack.Rect{X: 20, W: 16, H: 16}, pack.RGB(0xff0000))
	})
	eng.Step(pack.FixedStep)
	picture := renderer.Screenshot()
	fmt.Println(picture.At(8, 8), picture.At(28, 8))
	// Output: {76 76 76 255} {255 0 0 255}
}
