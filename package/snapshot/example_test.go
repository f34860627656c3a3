package snapshot_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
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

// rewindOnR goes back a frame for each one in which R is held, for up to five seconds.
func rewindOnR(h *pack.Host) error {
	var past []*pack.Snapshot // not kept: it must outlast a rewind
	pack.BetweenFrames.On(h, func(struct{}) {
		if input.From(h).Down("r") && len(past) > 1 {
			past = past[:len(past)-1]
			h.Report(h.Restore(past[len(past)-1]))
			return
		}
		now := &pack.Snapshot{}
		if h.Snapshot(now) == nil {
			past = append(past[max(len(past)-299, 0):], now)
		}
	})
	return nil
}

func Example_rewind() {
	eng, err := jengine.New(jengine.WithPackages(pack.Func(rewindOnR)))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	for tick := range 13 {
		if tick == 10 {
			input.From(h).Press("r")
		}
		h.Tick()
	}
	fmt.Println("frame", h.Frame(), "after", h.FramesRun())
	// Output: frame 7 after 13
}

// renameSteps migrates a save from when the scene's steps were called paces.
func renameSteps(_ string, data any) (any, error) {
	game, _ := data.(map[string]any)
	kept, _ := game["kept"].(map[string]any)
	if state, ok := kept["scene walk: walk"].(map[string]any); ok { // the game's other saves come here too
		state["steps"] = state["paces"]
		delete(state, "paces")
	}
	return data, nil
}

func Example_migration() {
	saves := storage.Memory()
	old, err := jengine.New(jengine.WithPackages(snapshot.New(), storage.Use(saves)), jengine.WithScene("walk", func(h *pack.Host) error {
		hero := h.Spawn(transform.At(80, 0))
		pack.Keep(h, "walk", &struct {
			hero  ecs.Entity
			paces int
		}{hero, 40})
		return snapshot.From(h).Save("quick")
	}))
	if err != nil {
		log.Fatal(err)
	}
	old.Host().Tick()
	old.Close()

	patched, err := jengine.New(jengine.WithPackages(snapshot.New(), storage.Use(saves)), jengine.WithScene("walk", walk))
	if err != nil {
		log.Fatal(err)
	}
	defer patched.Close()
	h := patched.Host()
	h.Report(storage.From(h).SetVersion(2))
	h.Report(storage.From(h).SetMigration(1, renameSteps))
	_, err = snapshot.From(h).Load("quick", storage.LoadOptions{})
	h.Report(err)
	h.Tick()
	h.Tick()
	// Output:
	// step 1 to (2, 0)
	// step 41 to (82, 0)
}
