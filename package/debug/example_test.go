package debug_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/debug"
)

func ExampleOverlay_Step() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	debug.From(eng.Host()).Step()
	eng.Step(0.1)
	eng.Step(0.1)
	fmt.Printf("%.4f s, paused: %v\n", eng.Host().Time(), eng.Host().Paused())
	// Output: 0.0167 s, paused: true
}

// A tool has the history recorded, and takes the game back.
func ExampleHistory() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	history := debug.From(h).History()
	release := history.Use()
	defer release()
	for range 120 {
		eng.Step(pack.FixedStep)
	}
	if err := history.GoBack(0.5); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f s, paused: %v\n", h.Time(), h.Paused())
	// Output: 1.5 s, paused: true
}
