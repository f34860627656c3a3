package pack_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

type Fuse struct {
	Seconds float64
}

var Exploded = pack.NewHook[ecs.Entity]("Exploded")

// A package with a component, a system, a hook and a command, driven one phase at a time.
func Example() {
	fireworks := pack.New(pack.Meta{Name: "fireworks"}, func(h *pack.Host) error {
		fuses := pack.Register(h, pack.Component[Fuse]{Key: "fuse", Default: Fuse{Seconds: 3}})
		burning := ecs.NewQuery1[Fuse](h.World())
		h.System("burn", pack.PhasePreUpdate, 0, func(dt float64) {
			for e, row := range burning.All() {
				if row.A.Seconds -= dt; row.A.Seconds <= 0 {
					Exploded.Emit(h, e)
					h.Destroy(e)
				}
			}
		})
		script.Command2(h.Commands(), "fireworks_light(e, seconds)", "Lights a fuse.", func(e ecs.Entity, seconds float64) error {
			fuses.Set(e, Fuse{seconds})
			return h.Check(e)
		})
		return nil
	})

	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{fireworks}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	Exploded.On(h, func(e ecs.Entity) { fmt.Println(h.Name(e), "goes bang") })
	if _, err := h.Registry().Call("Fireworks.light", h.Spawn(pack.Name("Rocket")), 1); err != nil {
		log.Fatal(err)
	}
	h.RunPhase(pack.PhasePreUpdate, 1)
	// Output: Rocket goes bang
}
