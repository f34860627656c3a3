package hud_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// A button in the bottom right corner.
func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	button := h.Spawn(transform.At(-10, -10), hud.Panel{Size: pack.V(80, 24), Color: pack.RGB(0x3355aa), Anchor: render.BottomRight},
		pack.Child(hud.Text{Text: "Play", Anchor: render.Center}))
	eng.Step(pack.FixedStep)

	input.From(h).Click(pack.V(590, 338))
	eng.Step(pack.FixedStep)
	fmt.Println(render.From(h).Clicked(button))
	// Output: true
}

// A speech bubble that is sized to its words.
func ExampleSystem_Measure() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	words := hud.Text{Text: "Mind the gap between the rafts.", Wrap: 100, Anchor: render.Center}
	size, err := hud.From(h).Measure(words)
	if err != nil {
		log.Fatal(err)
	}
	h.Spawn(hud.Panel{Size: size.Add(pack.V(8, 8)), Color: pack.RGB(0x3355aa), Anchor: render.Top}, pack.Child(words))
	fmt.Println(size)
	// Output: (72, 30)
}
