package input_test

import (
	"fmt"
	"log"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func Example() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{input.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	in := input.From(h)
	if err := in.Bind("jump", input.Space, input.PadA); err != nil {
		log.Fatal(err)
	}
	in.Press(input.Space) // as a window would
	for range 2 {
		h.Step(pack.FixedStep)
		fmt.Println(in.Pressed("jump"), in.Down("jump"))
	}
	// Output:
	// true true
	// false true
}

// Two players share the actions, and each reads them from a gamepad of their own.
func ExampleState_Pad() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{input.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	in := input.From(h)
	h.Report(in.Bind("west", input.StickLeft, input.PadLeft))
	h.Report(in.Bind("east", input.StickRight, input.PadRight))
	in.Inject(input.Event{Kind: input.ButtonChanged, ID: 2, Button: input.StickLeft, Value: 0.75})
	h.Step(pack.FixedStep)
	fmt.Println(in.Pad(1).Axis("west", "east"), in.Pad(2).Axis("west", "east"))
	// Output: 0 -0.75
}
