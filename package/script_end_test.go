package pack_test

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

func TestNoScriptStartsOnWhatIsEnding(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(h *pack.Host, e ecs.Entity){
		"the entity is destroyed":  func(h *pack.Host, e ecs.Entity) { h.Destroy(e) },
		"the component is removed": func(h *pack.Host, e ecs.Entity) { ecs.Remove[pack.Script](h.World(), e) },
		"a child's callback sets the path": func(h *pack.Host, e ecs.Entity) {
			h.For(h.Spawn(pack.Under(e))).Cleanup(func() { _ = h.SetField(e, "script", "path", "ghost.lua") })
			h.Destroy(e)
		},
		"a later callback sets the path": func(h *pack.Host, e ecs.Entity) {
			h.For(e).Cleanup(func() { _ = h.SetField(e, "script", "path", "ghost.lua") })
			h.Destroy(e)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := scripted(t, map[string]string{
				"foe.lua":   `function on_destroy(e) print("end") Entity.set(e, "script", "path", "ghost.lua") end`,
				"ghost.lua": `print("ghost") function update() print("haunting") end`,
			})
			end(g.Host, g.Spawn(pack.Script{Path: "foe.lua"}))
			g.Frames(2)
			wantPrinted(t, g, "end\n")
		})
	}
}
