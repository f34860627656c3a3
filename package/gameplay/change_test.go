package gameplay_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestAComponentThatIsReplacedIsChecked(t *testing.T) {
	for want, bad := range map[string]pack.Part{
		"from 0 to max": gameplay.Health{Max: 1, Current: 2}, "0 or more": gameplay.Lifespan{Seconds: -1}, "is empty": gameplay.Machine{},
	} {
		g := enginetest.Start(t)
		g.Add(g.Spawn(gameplay.Health{}, gameplay.Lifespan{Seconds: 1}, gameplay.Machine{State: "idle"}), bad)
		g.WantError(want)
	}
}

func TestADelayedTweenStartsFromWhereThingsAreThen(t *testing.T) {
	g := enginetest.Start(t)
	s, looks := gameplay.From(g.Host), render.From(g.Host)
	e := g.Spawn(transform.At(0, 0), render.Style{})
	s.MoveTo(e, pack.V(100, 0), gameplay.Tween{Delay: 0.5, Seconds: 0.5})
	s.FadeTo(e, 0, gameplay.Tween{Delay: 0.5, Seconds: 0.5})
	g.Call("tween_to", e, "transform", "rotation", 90, 0.5, map[string]any{"delay": 0.5})
	g.Frames(10)
	own := transform.From(g.Host).Of(e)
	own.Position.X, own.Rotation = 60, 70
	looks.SetOpacity(e, 0.5)
	g.Frames(35)
	own = transform.From(g.Host).Of(e)
	if math.Abs(own.Position.X-80)+math.Abs(own.Rotation-80)+math.Abs(looks.Opacity(e)-0.25) > 1e-6 {
		t.Errorf("half way it is at %v, turned %v, with opacity %v", own.Position, own.Rotation, looks.Opacity(e))
	}
}

func TestOnlyAStateThatWasEnteredIsLeft(t *testing.T) {
	g := enginetest.Start(t)
	s := gameplay.From(g.Host)
	var log []string
	state := func(name, diversion string) pack.Part {
		return gameplay.OnState{Name: name, Leave: func(e ecs.Entity) {
			if log = append(log, "-"+name); diversion != "" {
				must(t, s.SetState(e, diversion))
			}
		}}
	}
	gameplay.StateChanged.On(g.Host, func(c gameplay.StateChange) { log = append(log, c.From+">"+c.To) })
	e := g.Spawn(gameplay.Machine{State: "a"}, state("a", "c"), state("b", ""), state("c", ""))
	g.Frames(1)
	must(t, s.SetState(e, "b"))
	must(t, s.SetState(e, "b"))
	if want := []string{">a", "-a", "a>c", "-c", "c>b"}; !slices.Equal(log, want) {
		t.Errorf("got %v, want %v", log, want)
	}
}

func TestScriptsSeeAnEntityCrossTheScreen(t *testing.T) {
	sources := map[string]string{"a.lua": `
function init(e)
  print(Offscreen.in_view(e), Offscreen.in_view(e, 100))
  Offscreen.on_enter(e, function(it) print("in", Offscreen.in_view(it), Machine.state(it)) end)
  Offscreen.on_leave(e, function(it) print("out", Offscreen.in_view(it), Machine.time_in_state(it) > 0.4) end)
  Tween.move_to(e, 900, 50, 0.8)
end`, "a.js": `
function init(e) {
  print(Offscreen.in_view(e), Offscreen.in_view(e, 100))
  Offscreen.on_enter(e, it => print("in", Offscreen.in_view(it), Machine.state(it)))
  Offscreen.on_leave(e, it => print("out", Offscreen.in_view(it), Machine.time_in_state(it) > 0.4))
  Tween.move_to(e, 900, 50, 0.8)
}`}
	for file := range sources {
		g := enginetest.Start(t, enginetest.Assets(sources), jengine.WithScripts(lua.New(), js.New()))
		g.Call("entity_spawn", map[string]any{"components": map[string]any{
			"transform": map[string]any{"position": []int{-50, 50}}, "offscreen": nil, "machine": nil, "script": map[string]any{"path": file},
		}})
		if g.Frames(60); g.Output.String() != "false\ttrue\nin\ttrue\tidle\nout\tfalse\ttrue\n" {
			t.Errorf("%s printed %q", file, g.Output.String())
		}
	}
}

func TestANewLifespanUndoesAFade(t *testing.T) {
	g := enginetest.Start(t)
	e := g.Spawn(render.Style{Opacity: 0.8}, gameplay.Lifespan{Seconds: 1, Fade: 1})
	g.Frames(30)
	g.Add(e, gameplay.Lifespan{Seconds: 5, Fade: 1})
	if g.Frames(1); render.From(g.Host).Opacity(e) != 0.8 {
		t.Errorf("the opacity is %v", render.From(g.Host).Opacity(e))
	}
}
