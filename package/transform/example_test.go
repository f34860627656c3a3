package transform_test

import (
	"fmt"
	"log"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

func Example() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	h.Spawn(transform.Transform{Position: pack.V(100, 50), Scale: pack.V(2, 2)}, pack.Child(pack.Name("Hat"), transform.At(0, -10)))
	fmt.Println(transform.From(h).World(h.Find("Hat")).Position)
	// Output: (100, 30)
}

func ExampleFollow() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	transforms := transform.From(h)
	hero := h.Spawn(transform.At(100, 50))
	label := h.Spawn(transform.At(0, 0), transform.Follow{Target: pack.Ref{Entity: hero}, Offset: pack.V(0, -20)})
	transforms.Move(hero, pack.V(5, 0))
	h.Step(pack.FixedStep)
	fmt.Println(transforms.Of(label).Position)
	// Output: (105, 30)
}
