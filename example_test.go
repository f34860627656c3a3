package jengine_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// An engine with no window, stepped by hand as a test or a server would.
func Example() {
	eng, err := jengine.New(jengine.WithScene("fall", func(h *pack.Host) error {
		h.Spawn(pack.Name("Apple"), transform.At(0, 0), pack.OnUpdate(func(e ecs.Entity, dt float64) {
			transform.From(h).Move(e, pack.V(0, 40*dt))
		}))
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	eng.Step(0.25)
	h := eng.Host()
	fmt.Println(transform.From(h).Of(h.Find("Apple")).Position)
	// Output: (0, 10)
}

// A project's scene puts a Lua script on an entity. A game would embed these files.
func ExampleWithProject() {
	eng, err := jengine.New(jengine.WithScripts(lua.New()), jengine.WithProject(fstest.MapFS{
		"assets/scenes/main.scene": {Data: []byte(`{"entities": [{"name": "Ada", "components": {"script": {"path": "scripts/greet.lua"}}}]}`)},
		"assets/scripts/greet.lua": {Data: []byte(`function init(e) print("Hello, " .. Entity.name(e)) end`)},
	}))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	eng.Step(pack.FixedStep)
	// Output: Hello, Ada
}
