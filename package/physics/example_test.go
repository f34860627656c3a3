package physics_test

import (
	"fmt"
	"log"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

// A character runs along a floor, takes a coin and stops at a wall.
func Example() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New(), physics.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()

	h.Spawn(transform.At(0, 110), physics.Area{Size: pack.V(600, 20)}, physics.Body{Kind: physics.Static})
	h.Spawn(transform.At(210, 50), physics.Area{Size: pack.V(20, 100)}, physics.Body{Kind: physics.Static})
	h.Spawn(transform.At(100, 90), physics.Area{Radius: 4}, pack.Tags("coin"))
	hero := h.Spawn(
		transform.At(0, 90), physics.Area{Size: pack.V(12, 20)}, physics.Character{Steer: pack.V(1, 0)},
		physics.OnEnter("coin", func(c physics.Contact) {
			fmt.Println("a coin")
			h.Destroy(c.Other)
		}),
	)
	for range 120 {
		h.Step(pack.FixedStep)
	}
	at := transform.From(h).Of(hero).Position
	fmt.Printf("stopped at %.0f, %.0f\n", at.X, at.Y)
	// Output:
	// a coin
	// stopped at 194, 90
}

// A guard's line of sight passes through glass, and stops at stone.
func ExampleRay() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New(), physics.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()

	still := physics.Body{Kind: physics.Static}
	h.Spawn(pack.Name("window"), transform.At(50, 0), physics.Area{Size: pack.V(4, 40), Layer: "glass"}, still)
	h.Spawn(pack.Name("wall"), transform.At(110, 0), physics.Area{Size: pack.V(20, 40), Layer: "stone"}, still)
	sight := physics.Ray{From: pack.V(0, 0), To: pack.V(300, 0), Layers: []string{"stone", physics.TileLayer}}
	if hit, found := physics.From(h).Raycast(sight); found {
		fmt.Printf("the %s is %.0f pixels away\n", h.Name(hit.Entity), hit.Distance)
	}
	// Output: the wall is 100 pixels away
}
