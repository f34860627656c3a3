package pack_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

func TestFrameOrder(t *testing.T) {
	t.Parallel()
	g := scripted(t, map[string]string{"s.lua": `
		function fixed_update() Game.emit("script-fixed") end
		function update() Game.emit("script-update") end
		function paused_update() Game.emit("script-paused") end`})
	var tr trace
	pack.Messages.On(g.Host, func(m pack.Message) { tr.add(m.Name) })
	for name, hook := range map[string]pack.Hook[float64]{
		"FrameStart": pack.FrameStart, "BeforeFixed": pack.BeforeFixedUpdate, "Fixed": pack.FixedUpdate, "AfterFixed": pack.AfterFixedUpdate,
		"BeforeUpdate": pack.BeforeUpdate, "Update": pack.Update, "AfterUpdate": pack.AfterUpdate, "Paused": pack.PausedUpdate,
		"Render": pack.Render, "FrameEnd": pack.FrameEnd,
	} {
		hook.On(g.Host, note[float64](&tr, name))
	}
	g.System("late", pack.PhasePreUpdate, 5, note[float64](&tr, "pre-late"))
	for phase, name := range []string{"pre", "exec", "physics", "post-physics", "animation", "pre-render", "render", "post-render"} {
		g.System(name, pack.Phase(phase), 0, note[float64](&tr, name))
	}
	g.System("tie", pack.PhasePreUpdate, 0, note[float64](&tr, "pre-tie"))
	g.After(0, func() { tr.add("timer") })
	pack.SceneEnter.On(g.Host, note[string](&tr, "SceneEnter"))
	pack.SceneLeave.On(g.Host, note[string](&tr, "SceneLeave"))
	pack.ObjectAdd.On(g.Host, note[ecs.Entity](&tr, "ObjectAdd"))
	pack.ObjectDestroy.On(g.Host, note[ecs.Entity](&tr, "ObjectDestroy"))
	g.Cleanup(func() { tr.add("cleanup") })
	g.AddScene("main", func(h *pack.Host) error { h.Spawn(pack.Script{Path: "s.lua"}); return nil })

	g.Call("Scene.go", "main")
	g.Step(2 * pack.FixedStep)
	tr.want(t, `SceneEnter ObjectAdd FrameStart pre pre-tie pre-late
		BeforeFixed script-fixed Fixed AfterFixed BeforeFixed script-fixed Fixed AfterFixed
		BeforeUpdate script-update Update timer exec physics post-physics AfterUpdate animation
		pre-render Render render post-render FrameEnd`)
	g.SetPaused(true)
	g.Call("Scene.go", "main")
	g.Frames(1)
	tr.want(t, `SceneLeave ObjectDestroy SceneEnter ObjectAdd FrameStart pre pre-tie pre-late script-paused Paused
		pre-render Render render post-render FrameEnd`)
	g.Close()
	tr.want(t, "SceneLeave ObjectDestroy cleanup")
}

func TestFixedStepsFollowGameTime(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		dt, scale     float64
		frames, steps int
	}{
		{1.0 / 30, 1, 300, 600}, {1.0 / 144, 1, 1440, 600}, {1.0 / 60, 1, 100_000, 100_000},
		{1.0 / 60, 0.5, 100, 50}, {1.0 / 60, 3, 100, 300}, {1.0 / 60, 0, 100, 0},
		{10, 1, 2, 10}, {math.NaN(), 1, 5, 0}, {-1, 1, 5, 0},
	} {
		g, steps := bare(t), 0
		pack.FixedUpdate.On(g.Host, func(dt float64) {
			if dt == pack.FixedStep {
				steps++
			}
		})
		g.SetTimeScale(c.scale)
		for range c.frames {
			g.Step(c.dt)
		}
		if steps != c.steps {
			t.Errorf("%+v ran %d steps", c, steps)
		}
	}
}

func TestTimersKeepTheirRate(t *testing.T) {
	t.Parallel()
	g := bare(t)
	var once, slow, fast int
	g.After(0.5, func() { once = g.Frame() + 1 })
	g.Every(0.25, func() { slow++ })
	g.Every(0.005, func() { fast++ })
	g.Frames(60)
	if once != 30 || slow != 4 || fast != 200 {
		t.Fatalf("After fired on frame %d; Every fired %d and %d times", once, slow, fast)
	}
}

func TestListenersThatEndDuringAnEmitDoNotFire(t *testing.T) {
	t.Parallel()
	g, ping := bare(t), pack.NewHook[int]("ping")
	var tr trace
	var second *pack.Listener
	doomed := g.Spawn()
	first := ping.On(g.Host, func(int) {
		tr.add("first")
		second.Cancel()
		g.Destroy(doomed)
		ping.On(g.Host, note[int](&tr, "new"))
	})
	second = ping.On(g.Host, note[int](&tr, "cancelled"))
	ping.On(g.For(doomed), note[int](&tr, "destroyed"))
	ping.On(g.Host, note[int](&tr, "last"))
	ping.Emit(g.Host, 0)
	first.Cancel()
	ping.On(g.For(doomed), note[int](&tr, "dead"))
	ping.Emit(g.Host, 0)
	tr.want(t, "first last last new")

	one, other := g.Spawn(), g.Spawn()
	ping.OnEntity(g.Host, one, note[int](&tr, "aimed"))
	ping.EmitTo(g.Host, other, 0)
	ping.EmitTo(g.Host, one, 0)
	tr.want(t, "last new aimed last new")
}

func TestEventsLastForExactlyTheNextFrame(t *testing.T) {
	t.Parallel()
	g := bare(t)
	var events pack.Events[string]
	var tr trace
	pack.FixedUpdate.On(g.Host, func(float64) {
		if g.Frame() == 1 {
			events.Raise(g.Host, "during")
		}
	})
	pack.Update.On(g.Host, func(float64) { tr = append(append(tr, events.List()...), ".") })
	events.Raise(g.Host, "between")
	g.Frames(4)
	tr.want(t, "between . . during . .")
}
