package pack_test

import (
	"fmt"
	"log"
	"testing/fstest"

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

// A scene's listeners and entities end with it, and a persistent entity stays.
func ExampleHost_AddScene() {
	h, err := pack.NewHost(pack.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	h.AddScene("title", func(h *pack.Host) error {
		h.Spawn(pack.Name("Logo"))
		h.Spawn(pack.Name("Music"), pack.Persistent())
		h.Every(0.25, func() { h.Report(pack.GoWith(h, "level", 3)) })
		return nil
	})
	h.AddScene("level", func(h *pack.Host) error {
		number, err := pack.SceneArgs[int](h)
		fmt.Println("level", number, "logo:", h.Find("Logo") != 0, "music:", h.Find("Music") != 0)
		return err
	})
	if err := h.Go("title"); err != nil {
		log.Fatal(err)
	}
	for range 60 {
		h.Step(pack.FixedStep)
	}
	// Output: level 3 logo: false music: true
}

// A listener made through an entity's handle ends with the entity.
func ExampleHost_For() {
	h, err := pack.NewHost(pack.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	alarm := pack.NewHook[string]("Alarm")
	guard := h.Spawn(pack.Name("Guard"))
	alarm.On(h.For(guard), func(place string) { fmt.Println("the guard runs to the", place) })

	alarm.Emit(h, "gate")
	h.Destroy(guard)
	alarm.Emit(h, "tower")
	// Output: the guard runs to the gate
}

func ExampleRows() {
	h, err := pack.NewHost(pack.Config{Assets: fstest.MapFS{
		"data/foes.json": {Data: []byte(`[{"id": "rat"}, {"id": "ogre", "hit_points": 30}]`)},
	}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	type Foe struct {
		ID        string
		HitPoints int
	}
	fmt.Println(pack.Rows(h, "data/foes", Foe{HitPoints: 5}))
	// Output: [{rat 5} {ogre 30}] <nil>
}

// Scripts read a typed bag with Entity.get_custom, and write only the fields that are marked for it.
func ExampleRegisterBag() {
	type Purse struct {
		Gold  int
		Label string `script:"write"`
	}
	purses := pack.Func(func(h *pack.Host) error {
		pack.RegisterBag(h, pack.Bag[Purse]{Name: "Purse"})
		return nil
	})
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{purses}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close()
	hero := h.Spawn(pack.With(Purse{Gold: 12}))
	fmt.Println(h.SetCustom(hero, "Purse", "label", "savings"), h.SetCustom(hero, "Purse", "gold", 999) != nil)
	fmt.Println(h.Custom(hero, "Purse", ""))
	// Output:
	// <nil> true
	// map[gold:12 label:savings] <nil>
}
