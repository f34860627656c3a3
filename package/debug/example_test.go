package debug_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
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
