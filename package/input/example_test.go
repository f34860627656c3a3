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

// A settings screen waits for a key, and gives it to an action. The action that had it gets the old one.
func ExampleState_Rebind() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{input.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	in := input.From(h)
	h.Report(in.Bind("jump", input.Space, input.PadA))
	h.Report(in.Bind("fire", "f"))

	in.Capture(h, func(b input.Button) { h.Report(in.Rebind("jump", b)) })
	in.Tap("f")
	h.Step(pack.FixedStep)
	fmt.Println(in.Bindings("jump"), in.Bindings("fire"))
	// Output: [f pad_a] [space]
}

// Two players share a keyboard, each with a key of their own for one action.
func ExampleState_Player() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{input.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	in := input.From(h)
	h.Report(in.Player(1).Bind("jump", "w"))
	h.Report(in.Player(2).Bind("jump", input.Up))

	in.Press(input.Up)
	h.Step(pack.FixedStep)
	fmt.Println(in.Player(1).Down("jump"), in.Player(2).Down("jump"))
	// Output: false true
}
