package rigid_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/transform"
)

func putt(h *pack.Host) error {
	physics.From(h).SetGravity(pack.Vec{}) // seen from above, drag takes the place of the ground

	rail := []pack.Vec{pack.V(60, 100), pack.V(60, 260), pack.V(580, 260), pack.V(580, 100), pack.V(60, 100)}
	h.Spawn(transform.At(0, 0), render.Line{Points: rail, Width: 2}, rigid.Collider{Points: rail, Chain: true, Bounce: 0.8})
	h.Spawn(pack.Tags("cup"), transform.At(400, 120), render.Circle{Radius: 10, Color: pack.RGB(0x3f8f4f)}, rigid.Collider{Sensor: true})
	ball := h.Spawn(transform.At(120, 180), render.Circle{Radius: 5}, rigid.Body{Mass: 1, Drag: 0.5},
		physics.OnEnter("cup", func(physics.Contact) { fmt.Println("in one") }))

	return rigid.From(h).Push(ball, pack.V(220, 190)) // off the lower rail
}

// A ball on a green, seen from above, is banked into the cup.
func Example_fromAbove() {
	engine, err := jengine.New(jengine.WithPackages(rigid.New()), jengine.WithScene("green", putt))
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	for range 180 {
		engine.Step(pack.FixedStep)
	}
	// Output: in one
}
