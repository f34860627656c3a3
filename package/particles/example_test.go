package particles_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/transform"
)

// A steady fountain of sparks.
func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	sparks := particles.Effect{Life: 2, Speed: 80, Angle: -90, Spread: 40, Gravity: pack.V(0, 200), Color: pack.RGB(0xffb703)}
	h.Spawn(transform.At(320, 300), particles.Emitter{Effect: sparks, Rate: 30})
	for range 60 {
		h.Step(pack.FixedStep)
	}
	fmt.Println(particles.From(h).Count())
	// Output: 30
}

// A puff of dust needs no entity, and is gone when its life is over.
func ExampleSystem_Burst() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	system := particles.From(h)
	h.Report(system.Burst(pack.V(100, 100), 12, particles.Effect{Life: 0.5, Speed: 40}))
	fmt.Println(system.Count())
	for range 30 {
		h.Step(pack.FixedStep)
	}
	fmt.Println(system.Count())
	// Output:
	// 12
	// 0
}
