package snapshot_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
)

// walk is a scene that can be rewound, and resumed from a save.
func walk(h *pack.Host) error {
	var state struct {
		hero  ecs.Entity
		steps int
	}
	pack.Keep(h, "walk", &state)
	pack.Update.On(h, func(float64) {
		state.steps++
		transform.From(h).Move(state.hero, pack.V(2, 0))
		fmt.Println("step", state.steps, "to", ecs.Get[transform.Transform](h.World(), state.hero).Position)
	})
	if !h.Resuming() {
		state.hero = h.Spawn(transform.At(0, 0))
	}
	return nil
}

func Example() {
	saves := storage.Memory()
	start := func() *pack.Host {
		eng, err := jengine.New(jengine.WithScene("walk", walk), jengine.WithPackages(snapshot.New(), storage.Use(saves)))
		if err != nil {
			log.Fatal(err)
		}
		return eng.Host()
	}

	h := start()
	defer h.Close()
	h.Tick()
	h.Report(snapshot.From(h).Save("quick"))
	h.Tick()

	fmt.Println("another day")
	later := start()
	defer later.Close()
	_, err := snapshot.From(later).Load("quick", storage.LoadOptions{})
	later.Report(err)
	later.Tick() // the new game's own first frame, at whose end the save is loaded
	later.Tick()
	// Output:
	// step 1 to (2, 0)
	// step 2 to (4, 0)
	// another day
	// step 1 to (2, 0)
	// step 3 to (6, 0)
}
