package gameplay_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

type door struct {
	Open  float64
	Limit *float64
	Hinge *pack.Vec
	Locks map[string]float64
	Tint  pack.Color
}

// startWithDoors returns an engine that has the component "door", and a list of each Open that its OnChange has seen.
func startWithDoors(t *testing.T) (g *enginetest.Game, seen *[]float64) {
	seen = new([]float64)
	g = enginetest.Start(t, jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		pack.Register(h, pack.Component[door]{Key: "door", OnChange: func(_ ecs.Entity, d *door) error {
			*seen = append(*seen, d.Open)
			if d.Open > 100 {
				return errors.New("it opens no further")
			}
			return nil
		}})
		return nil
	})))
	return g, seen
}

func TestOnChangeSeesOnlyATweensSteps(t *testing.T) {
	g, seen := startWithDoors(t)
	g.Call("Tween.to", g.Spawn(pack.With(door{})), "door", "open", 100, 1)
	for range 5 {
		g.Step(0.25)
	}
	if want := []float64{25, 50, 75, 100}; !slices.Equal(*seen, want) {
		t.Errorf("OnChange saw %v, want %v", *seen, want)
	}
}

func TestStartingATweenWritesNothing(t *testing.T) {
	g, seen := startWithDoors(t)
	tint := pack.Color{R: 0.123, A: 1} // its written form is rounded
	e := g.Spawn(pack.With(door{Limit: new(1.0), Hinge: new(pack.V(1, 1)), Locks: map[string]float64{"top": 1}, Tint: tint}))
	for field, target := range map[string]any{"limit": 9, "hinge.x": 9, "hinge": []int{9, 9}, "locks": map[string]any{"top": 9}, "tint": "#fff"} {
		g.Call("Tween.to", e, "door", field, target, 1)
	}
	d := ecs.Get[door](g.World(), e)
	if len(*seen) > 0 || *d.Limit != 1 || *d.Hinge != pack.V(1, 1) || d.Locks["top"] != 1 || d.Tint != tint {
		t.Errorf("after %d changes the door has %v, %v, %v and %#v", len(*seen), *d.Limit, *d.Hinge, d.Locks, d.Tint)
	}
}

func TestAPingPongGivesAnUnsetColourBack(t *testing.T) {
	g, _ := startWithDoors(t)
	e := g.Spawn(pack.With(door{}))
	g.Call("Tween.to", e, "door", "tint", "#f00", 0.05, map[string]any{"ping_pong": true})
	g.Frames(10)
	if tint := ecs.Get[door](g.World(), e).Tint; tint != (pack.Color{}) {
		t.Errorf("it ends as %#v", tint)
	}
}

func TestATweenStopsAtAValueThatOnChangeRefuses(t *testing.T) {
	g, _ := startWithDoors(t)
	e := g.Spawn(pack.Name("gate"), pack.With(door{}))
	id := g.Call("Tween.to", e, "door", "open", 160, 1)
	for range 5 {
		g.Step(0.25)
	}
	g.WantError(`tween of entity "gate"`, "it opens no further")
	if open := ecs.Get[door](g.World(), e).Open; open != 80 || g.Call("Tween.running", id) != false {
		t.Errorf("it is open by %v, and running is %v", open, g.Call("Tween.running", id))
	}
}

func TestATargetThatABuiltInRefusesFailsAtTheCall(t *testing.T) {
	g := enginetest.Start(t)
	for _, c := range []struct {
		key, field string
		target     any
		want       string
	}{
		{"health", "current", 20, "from 0 to max"},
		{"lifespan", "seconds", -1, "seconds"},
		{"body", "mass", 0, "the mass must be above 0"},
		{"area", "radius", -1, "must be 0 or more"},
		{"character", "speed", -1, "may be negative"},
		{"particles", "variance", 2, "the variance is 2"},
		{"camera", "zoom", 0, "zoom"},
		{"sound", "pitch", -1, "pitch"},
	} {
		components := map[string]any{"transform": nil, "rect": nil, c.key: nil}
		if c.key == "sound" {
			components[c.key] = map[string]any{"tone": map[string]any{"freq": 440}}
		}
		e := g.Call("entity_spawn", map[string]any{"components": components})
		before := g.Call("Entity.get", e, c.key, c.field)
		_, err := g.Registry().Call("Tween.to", e, c.key, c.field, c.target, 1)
		enginetest.Contains(t, err, c.key, c.want)
		g.Frames(1)
		if after := g.Call("Entity.get", e, c.key, c.field); c.key != "lifespan" && after != before {
			t.Errorf("%s.%s went from %v to %v", c.key, c.field, before, after)
		}
		g.Call("Entity.destroy", e)
	}
}

func TestAPingPongGivesTransparentBlackBack(t *testing.T) {
	g, _ := startWithDoors(t)
	clearBlack := pack.RGB(0).Fade(0)
	e := g.Spawn(pack.With(door{Tint: clearBlack}))
	g.Call("Tween.to", e, "door", "tint", "#f00", 0.05, map[string]any{"ping_pong": true})
	g.Frames(10)
	if tint := ecs.Get[door](g.World(), e).Tint; tint != clearBlack {
		t.Errorf("it ends as %#v", tint)
	}
}
