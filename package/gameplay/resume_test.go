package gameplay_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

func TestATweenThatIsCancelledJustBeforeASaveStaysCancelled(t *testing.T) {
	g := enginetest.Start(t)
	e := g.Spawn(transform.At(0, 0))
	move := gameplay.From(g.Host).MoveTo(e, pack.V(60, 0), gameplay.Tween{Seconds: 1})
	g.Frames(10)
	move.Cancel()
	stoppedAt := transform.From(g.Host).Of(e).Position
	must(t, g.LoadJSON(g.SaveJSON()))
	g.Frames(10)
	if at := transform.From(g.Host).Of(e).Position; at != stoppedAt {
		t.Errorf("it has moved on from %v to %v", stoppedAt, at)
	}
}

func TestOnReloadFindsTheSavedTweens(t *testing.T) {
	for _, c := range []struct {
		name, onReload string
		wantX          float64
	}{
		{"running", `assert(Tween.running(state.slide))`, 60},
		{"cancel", `Tween.cancel(state.slide)`, 30},
		{"replace", `Tween.move_to(e, -10, 0, 1)`, -10},
	} {
		t.Run(c.name, func(t *testing.T) {
			source := `
				function init(e) state.slide = Tween.move_to(e, 60, 0, 1) end
				function on_reload(e) ` + c.onReload + ` end`
			g := enginetest.Start(t, enginetest.Assets(map[string]string{"slider.lua": source}), jengine.WithScripts(lua.New()))
			components := map[string]any{"transform": nil, "script": map[string]any{"path": "slider.lua"}}
			e, err := g.SpawnData(map[string]any{"components": components})
			must(t, err)
			g.Frames(30)
			must(t, g.LoadJSON(g.SaveJSON()))
			g.Frames(70)
			// A frame's move is one pixel.
			if x := transform.From(g.Host).Of(e).Position.X; math.Abs(x-c.wantX) > 1.5 {
				t.Errorf("it ends at %v, want %v", x, c.wantX)
			}
		})
	}
}
