package pack_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// twoScenes returns a game that is in the scene "a", and also has a scene "b".
func twoScenes(t *testing.T, tr *trace) *enginetest.Game {
	t.Helper()
	g := bare(t)
	for _, name := range []string{"a", "b"} {
		g.AddScene(name, func(h *pack.Host) error {
			tr.add("enter " + name)
			h.Cleanup(func() { tr.add("clean " + name) })
			return nil
		})
	}
	g.Call("Scene.go", "a")
	g.Frames(1)
	return g
}

func TestAChildGivenToADyingParentGoesWithIt(t *testing.T) {
	t.Parallel()
	g := twoScenes(t, new(trace))
	ship := g.Spawn(pack.Name("Ship"))
	gun := g.Spawn(pack.Under(ship))
	g.For(gun).Cleanup(func() { g.Spawn(pack.Under(ship)) })
	g.For(ship).Cleanup(func() { g.Spawn(pack.Under(ship)) })
	pack.Register(g.Host, pack.Component[Fuse]{Key: "fuse", OnRemove: func(e ecs.Entity, _ *Fuse) {
		g.Spawn(pack.Under(e))
		g.AddTag(e, "late")
	}})
	g.Add(ship, pack.With(Fuse{}))
	g.Destroy(ship)
	for _, err := range g.Errors() {
		enginetest.Contains(t, err, `"Ship"`, "being destroyed")
	}
	if left := g.World().Len(); left != 0 {
		t.Errorf("%d entities outlived their parent", left)
	}
	g.Call("Scene.go", "b")
	g.Frames(1)
}

func TestAChildTakenFromADyingParentLives(t *testing.T) {
	t.Parallel()
	g := bare(t)
	ship := g.Spawn()
	pod, pilot := g.Spawn(pack.Under(ship)), g.Spawn(pack.Under(ship))
	g.For(pod).Cleanup(func() { g.Report(g.SetParent(pilot, 0)) })
	if g.Destroy(ship); !g.World().Alive(pilot) {
		t.Fatal("it was destroyed with a parent that it had left")
	}
}

func TestClosingFromACallbackEndsEverythingOnce(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		arrange func(h *pack.Host, tr *trace)
		want    string
	}{
		"posted": {func(h *pack.Host, tr *trace) {
			h.Post(h.Close)
			h.Post(func() { tr.add("posted late") })
		}, "enter a, clean a, clean engine"},
		"scene cleanup": {func(h *pack.Host, _ *trace) { h.ForScene().Cleanup(h.Close) }, "enter a, clean a, enter b, clean b, clean engine"},
		"scene leave": {func(h *pack.Host, _ *trace) {
			pack.SceneLeave.On(h, func(string) { h.Close() })
		}, "enter a, clean a, enter b, clean b, clean engine"},
		"update": {func(h *pack.Host, tr *trace) {
			pack.Update.On(h, func(float64) { h.Close(); tr.add("updated") })
		}, "enter a, clean a, enter b, updated, clean b, clean engine"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var tr trace
			g := twoScenes(t, &tr)
			g.Cleanup(func() { tr.add("clean engine") })
			test.arrange(g.Host, &tr)
			g.Call("Scene.go", "b")
			g.Frames(2)
			if got := strings.Join(tr, ", "); got != test.want {
				t.Fatalf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestEntitiesThatBreedAsTheyDieDoNotOutliveTheScene(t *testing.T) {
	t.Parallel()
	for _, litter := range []int{1, 8} {
		g := twoScenes(t, new(trace))
		born := 0
		breeding := pack.ObjectDestroy.On(g.Host, func(ecs.Entity) {
			for i := 0; i < litter && born < 1_000_000; i++ {
				if _, err := g.SpawnData(map[string]any{}); err != nil {
					return
				}
				born++
			}
		})
		g.Spawn()
		g.Call("Scene.go", "b")
		g.Frames(1)
		breeding.Cancel()
		if g.World().Len() != 0 || born > 100_000 {
			t.Errorf("with litters of %d, %d were born and %d are left", litter, born, g.World().Len())
		}
	}
}

func TestASpawnThatFailsIsNeverAnnounced(t *testing.T) {
	t.Parallel()
	var tr trace
	g := bare(t, pkg("fuses", func(h *pack.Host) {
		pack.Register(h, pack.Component[Fuse]{Key: "fuse", OnAdd: func(ecs.Entity, *Fuse) error { return errors.New("damp") }})
		pack.ObjectAdd.On(h, note[ecs.Entity](&tr, "added"))
	}))
	for range 5 {
		g.Spawn(pack.Child(), pack.With(Fuse{}))
	}
	g.WantError("damp") // once, though each entity had another number
	if len(tr) > 0 || g.World().Len() > 0 {
		t.Fatalf("heard %v, and %d entities are left", tr, g.World().Len())
	}
}

func TestReplacingAComponentRunsItsCallbacks(t *testing.T) {
	t.Parallel()
	var tr trace
	g := bare(t, pkg("fuses", func(h *pack.Host) {
		pack.Register(h, pack.Component[Fuse]{
			Key: "fuse",
			OnAdd: func(_ ecs.Entity, f *Fuse) error {
				if f.Seconds < 0 {
					return errors.New("too short")
				}
				tr.add(fmt.Sprint("add ", f.Seconds))
				return nil
			},
			OnRemove: func(_ ecs.Entity, f *Fuse) { tr.add(fmt.Sprint("remove ", f.Seconds)) },
		})
	}))
	e := g.Spawn(pack.With(Fuse{1}), pack.With(Fuse{2}))
	g.Add(e, pack.With(Fuse{3}))
	if want := (trace{"add 2", "remove 2", "add 3"}); !slices.Equal(tr, want) {
		t.Errorf("got %v, want %v", tr, want)
	}
	_, err := g.Registry().Call("Entity.add", e, "fuse", map[string]any{"seconds": -1})
	enginetest.Contains(t, err, "too short")
	g.Add(e, pack.With(Fuse{-1}))
	g.WantError("too short")
	if got := g.Call("Entity.get", e, "fuse", "seconds"); got != 3.0 {
		t.Fatalf("refused replacements left %v", got)
	}
}

func TestAScriptCannotRemoveWhatIsRequired(t *testing.T) {
	t.Parallel()
	g := bare(t, pkg("fuses", func(h *pack.Host) {
		pack.Register(h, pack.Component[pack.Rect]{Key: "box"})
		pack.Register(h, pack.Component[Fuse]{Key: "fuse", Requires: []string{"box"}})
	}))
	e := g.Spawn(pack.With(Fuse{}), pack.With(pack.Rect{}))
	_, err := g.Registry().Call("Entity.remove", e, "box")
	enginetest.Contains(t, err, `"fuse"`, `"box"`)
	g.Call("Entity.add", e, "box")
	g.Call("Entity.remove", e, "fuse")
	g.Call("Entity.remove", e, "box")
}

func TestACommandThatPanicsInALoopBetweenFramesLeavesTheWorldUsable(t *testing.T) {
	t.Parallel()
	var fuses *ecs.Query1[Fuse]
	g := bare(t, pkg("fuses", func(h *pack.Host) {
		fuses = ecs.NewQuery1[Fuse](h.World())
		script.Command0(h.Commands().Namespace("Fuses", "fuses_"), "light()", "Panics.", func() error {
			for range fuses.All() {
				panic("bang")
			}
			return nil
		})
	}))
	g.Spawn(pack.With(Fuse{}))
	_, err := g.Registry().Call("Fuses.light")
	enginetest.Contains(t, err, "bang")
	g.Spawn(pack.With(Fuse{}))
	if g.Frames(1); fuses.Len() != 2 {
		t.Fatalf("a query sees %d of 2", fuses.Len())
	}
}

func TestEntitiesOfOnePrefabShareNothing(t *testing.T) {
	t.Parallel()
	type patrol struct{ Home *pack.Vec }
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"guard.prefab": `{"components": {"patrol": {"home": [1, 2]}}}`}))
	patrols := pack.Register(g.Host, pack.Component[patrol]{Key: "patrol", OnChange: func(_ ecs.Entity, p *patrol) error {
		if p.Home.X < 0 {
			return errors.New("off the map")
		}
		return nil
	}})
	first, _ := g.SpawnPrefab("guard")
	patrols.Get(first).Home.Y = 9
	g.Call("Entity.set", first, "patrol", "home.x", 8)
	enginetest.Contains(t, g.SetField(first, "patrol", "home.x", -1.0), "off the map")
	second, _ := g.SpawnPrefab("guard")
	if a, b := *patrols.Get(first).Home, *patrols.Get(second).Home; a != pack.V(8, 9) || b != pack.V(1, 2) {
		t.Fatalf("their homes are %v and %v", a, b)
	}
}

func TestAFaultInEveryEntityOfASceneIsSummedUp(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{
		"scenes/main.scene": `{"entities": [` + strings.Repeat(`{"components": {"rect": {}}},`, 500) + `]}`,
	}))
	g.Frames(1)
	g.WantError("scenes/main.scene:1:", `requires the component "transform"`, "and 480 more")
}

func TestTheHostRefusesCallsFromAParallelLoop(t *testing.T) {
	t.Parallel()
	type mote struct{}
	for _, call := range []func(*pack.Host, ecs.Entity){
		func(h *pack.Host, _ ecs.Entity) { h.Spawn() },
		func(h *pack.Host, _ ecs.Entity) { _, _ = h.SpawnPrefab("a") },
		func(h *pack.Host, e ecs.Entity) { h.Add(e, pack.Name("a")) },
		func(h *pack.Host, _ ecs.Entity) { h.Report(errors.New("late")) },
	} {
		g := enginetest.Start(t)
		ecs.NewSpawner1[mote](g.World()).Batch(5000, nil)
		motes := ecs.NewQuery1[mote](g.World())
		pack.Update.On(g.Host, func(float64) {
			ecs.Parallel1(motes, func(_ int, chunk ecs.Chunk1[mote]) { call(g.Host, chunk.Entities[0]) })
		})
		g.Frames(1)
		g.WantError("a parallel loop cannot", "reentry_test.go")
	}
}
