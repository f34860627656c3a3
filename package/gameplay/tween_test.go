package gameplay_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestEasingsAreUnbrokenAndDistinct(t *testing.T) {
	seen := map[float64]string{}
	for _, name := range gameplay.Linear.Enum() {
		e := gameplay.Easing(name)
		for i := range 10000 {
			if gap := e.At(float64(i+1)/10000) - e.At(float64(i)/10000); !(math.Abs(gap) < 0.02) {
				t.Fatalf("%s jumps by %v at step %d", name, gap, i)
			}
		}
		if other, same := seen[e.At(0.37)]; same {
			t.Errorf("%s is the same as %s", name, other)
		}
		seen[e.At(0.37)] = name
	}
	for e, want := range map[gameplay.Easing]float64{gameplay.InQuad: 0.25, gameplay.OutCubic: 0.875, gameplay.InOutSine: 0.5, gameplay.OutBounce: 0.765625} {
		if got := e.At(0.5); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v half way, want %v", e, got, want)
		}
	}
}

func TestTweenDelaysRepeatsAndReturns(t *testing.T) {
	g := enginetest.Start(t)
	var got []float64
	done := 0
	l := gameplay.Tween{Seconds: 0.5, Delay: 0.5, PingPong: true, Repeats: 1, Done: func() { done++ }}.Start(g.Host, func(p float64) { got = append(got, p) })
	for range 20 {
		g.Step(0.25)
	}
	if want := []float64{0, 0.5, 1, 0.5, 0, 0.5, 1, 0.5, 0}; !slices.Equal(got, want) || done != 1 || l.Active() {
		t.Errorf("got %v and %d ends, want %v and one", got, done, want)
	}
	gameplay.Tween{Ease: "out_bonce"}.Start(g.Host, nil)
	g.WantError("out_bounce")
}

func TestANewMoveReplacesTheOld(t *testing.T) {
	g := enginetest.Start(t)
	s, e := gameplay.From(g.Host), g.Spawn(transform.At(0, 0))
	s.MoveTo(e, pack.V(100, 0), gameplay.Tween{Seconds: 2})
	g.Frames(10)
	s.MoveTo(e, pack.V(0.1, 7), gameplay.Tween{Seconds: 0.1})
	g.Frames(60)
	if got := transform.From(g.Host).Of(e).Position; got != pack.V(0.1, 7) {
		t.Errorf("it ended at %v", got)
	}
}

func TestScriptsUseTimersTweensHealthAndStates(t *testing.T) {
	sources := map[string]string{"a.lua": `
function init(e)
  local n, id = 0
  id = Timer.every(0.1, function() n = n + 1; if n == 3 then Timer.cancel(id) end end)
  Tween.to(e, "rect", "color", "#ff0000", 0.2)
  Tween.to(e, "transform", "scale", {2, 3}, 0.2, {ease = "out_back", done = function() Health.hurt(e, 1) end})
  Health.on_death(e, function() Machine.set_state(e, "dead") end)
  Machine.on_enter(e, "dead", function() print(Entity.get(e, "rect", "color"), Entity.get(e, "transform", "scale.y")) end)
  Timer.after(0.5, function() print(n, Timer.running(id)); Entity.destroy(e) end)
  Timer.after(0.6, function() print("too late") end)
end`, "a.js": `
function init(e) {
  let n = 0
  const id = Timer.every(0.1, () => { if (++n == 3) Timer.cancel(id) })
  Tween.to(e, "rect", "color", "#ff0000", 0.2)
  Tween.to(e, "transform", "scale", [2, 3], 0.2, {ease: "out_back", done: () => Health.hurt(e, 1)})
  Health.on_death(e, () => Machine.set_state(e, "dead"))
  Machine.on_enter(e, "dead", () => print(Entity.get(e, "rect", "color"), Entity.get(e, "transform", "scale.y")))
  Timer.after(0.5, () => { print(n, Timer.running(id)); Entity.destroy(e) })
  Timer.after(0.6, () => print("too late"))
}`}
	for file := range sources {
		g := enginetest.Start(t, enginetest.Assets(sources), jengine.WithScripts(lua.New(), js.New()))
		g.Call("entity_spawn", map[string]any{"components": map[string]any{
			"transform": nil, "rect": nil, "health": nil, "machine": nil, "script": map[string]any{"path": file},
		}})
		if g.Frames(60); g.Output.String() != "#ff0000\t3\n3\tfalse\n" {
			t.Errorf("%s printed %q", file, g.Output.String())
		}
	}
}

func TestBadTweensChangeNothing(t *testing.T) {
	g := enginetest.Start(t)
	e := g.Spawn(transform.At(1, 2), gameplay.Machine{State: "idle"})
	for want, args := range map[string][]any{
		"position":         {"transform", "posiion", 3, 1},
		"a vector":         {"transform", "position", "far", 1},
		"0 or more":        {"transform", "position.x", 3, -1},
		"has no component": {"rect", "size.x", 3, 1},
		"is not a number":  {"machine", "state", "run", 1},
	} {
		_, err := g.Registry().Call("tween_to", append([]any{e}, args...)...)
		enginetest.Contains(t, err, "Tween.to", want)
	}
	if g.Frames(5); transform.From(g.Host).Of(e).Position != pack.V(1, 2) {
		t.Error("a refused tween moved the entity")
	}
}
