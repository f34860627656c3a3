package gameplay_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/transform"
)

// A crate slides across the room and breaks against the wall.
func Example() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New(), gameplay.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()

	rules := gameplay.From(h)
	crate := h.Spawn(transform.At(0, 0), gameplay.Health{Max: 5, Destroy: true})
	gameplay.Died.OnEntity(h, crate, func(e ecs.Entity) { fmt.Println("broken at", transform.From(h).Of(e).Position) })
	rules.MoveTo(crate, pack.V(200, 0), gameplay.Tween{
		Seconds: 0.5, Ease: gameplay.InQuad,
		Done: func() { h.Report(rules.Hurt(crate, 5)) },
	})
	for range 60 {
		h.Step(pack.FixedStep)
	}
	// Output: broken at (200, 0)
}

// A guard who is alerted calms down after a second.
func ExampleMachine() {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New(), gameplay.New()}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()

	rules := gameplay.From(h)
	guard := h.Spawn(gameplay.Machine{State: "alert"}, gameplay.OnState{
		Name:  "alert",
		Enter: func(ecs.Entity) { fmt.Println("who goes there?") },
		Update: func(e ecs.Entity, _ float64) {
			if rules.TimeInState(e) >= 1 {
				h.Report(rules.SetState(e, "calm"))
			}
		},
	})
	for range 90 {
		h.Step(pack.FixedStep)
	}
	fmt.Println(rules.State(guard))
	// Output:
	// who goes there?
	// calm
}
