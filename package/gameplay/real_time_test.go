package gameplay_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestScriptsAnimateAPauseMenu(t *testing.T) {
	sources := map[string]string{"a.lua": `
function init(e)
  local real, blinks, shown = {real_time = true}, 0
  Game.pause(true)
  Game.set_time_scale(4)
  Tween.move_to(e, 60, 0, 0.5, real)
  Tween.fade_to(e, 0.5, 0.5, real)
  Tween.to(e, "transform", "rotation", 90, 0.5, real)
  Tween.value(0, 7, 0.5, function(v) shown = v end, real)
  Timer.every(0.25, function() blinks = blinks + 1 end, real)
  Timer.after(0.05, function() print("resumed", Game.frame()) end)
  Timer.after(1, function()
    print(Entity.get(e, "transform", "position.x"), Entity.get(e, "style", "opacity"), Entity.get(e, "transform", "rotation"), shown, blinks)
    Game.pause(false)
  end, real)
end`, "a.js": `
function init(e) {
  let real = {real_time: true}, blinks = 0, shown
  Game.pause(true)
  Game.set_time_scale(4)
  Tween.move_to(e, 60, 0, 0.5, real)
  Tween.fade_to(e, 0.5, 0.5, real)
  Tween.to(e, "transform", "rotation", 90, 0.5, real)
  Tween.value(0, 7, 0.5, v => { shown = v }, real)
  Timer.every(0.25, () => blinks++, real)
  Timer.after(0.05, () => print("resumed", Game.frame()))
  Timer.after(1, () => {
    print(Entity.get(e, "transform", "position.x"), Entity.get(e, "style", "opacity"), Entity.get(e, "transform", "rotation"), shown, blinks)
    Game.pause(false)
  }, real)
}`}
	for file := range sources {
		g := enginetest.Start(t, enginetest.Assets(sources), jengine.WithScripts(lua.New(), js.New()))
		g.Call("entity_spawn", map[string]any{"components": map[string]any{"transform": nil, "script": map[string]any{"path": file}}})
		g.Frames(70)
		if g.Output.String() != "60\t0.5\t90\t7\t4\nresumed\t59\n" {
			t.Errorf("%s printed %q", file, g.Output.String())
		}
	}
}

func TestARealTimeTweenDrawsInEveryFrameAtItsOwnSpeed(t *testing.T) {
	g := enginetest.Start(t)
	r := render.From(g.Host)
	r.Background = pack.RGB(0xff0000)
	g.SetTimeScale(3)
	gameplay.Tween{Seconds: 1, RealTime: true}.Start(g.Host, func(progress float64) {
		c := r.Screen(0)
		c.Quad(render.Quad{Area: pack.Rect{W: 10, H: 10}, Color: pack.RGB(0).Fade(progress)})
	})
	for i, want := range []uint8{191, 128, 64, 0} {
		g.SetPaused(i%2 == 1)
		g.Step(0.25)
		if got := r.Screenshot().RGBAAt(5, 5).R; got != want {
			t.Errorf("step %d shows a red of %d, want %d", i, got, want)
		}
	}
}

// pauseMenu slides a menu in real time. With timers, which a save cannot hold, it also pauses, resumes and turns the menu.
func pauseMenu(withTimers bool) enginetest.Story {
	scene := func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(pack.Name("menu"), transform.At(0, 0))
			h.SetPaused(true)
			gameplay.From(h).MoveTo(h.Find("menu"), pack.V(100, 0), gameplay.Tween{Seconds: 1, RealTime: true})
		}
		if !withTimers {
			return nil
		}
		turn := func(progress float64) { transform.From(h).Of(h.Find("menu")).Rotation = 90 * progress }
		h.EveryRealTime(0.3, func() {
			h.SetPaused(!h.Paused())
			h.AfterRealTime(0.1, func() { gameplay.Tween{Seconds: 0.15, RealTime: true}.Start(h, turn) })
		})
		return nil
	}
	return enginetest.Story{Scene: scene, Frames: 70, Observe: func(h *pack.Host) string { return fmt.Sprint(h.Paused()) }}
}

func TestRealTimePassesTheSyncTest(t *testing.T) { pauseMenu(true).CheckSync(t) }

func TestRealTimeRewinds(t *testing.T) { pauseMenu(true).CheckRewinds(t) }

func TestARealTimeTweenResumesFromASave(t *testing.T) { pauseMenu(false).CheckResumes(t) }
