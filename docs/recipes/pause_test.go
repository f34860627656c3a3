package recipes_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

func pausable(h *pack.Host) error {
	h.Spawn(pack.Name("Ball"), transform.At(40, 280), render.Circle{Radius: 12},
		physics.Body{Velocity: pack.V(60, 0), Weightless: true})

	var menu ecs.Entity
	pack.Keep(h, "menu", &menu)
	resume := func() {
		h.SetPaused(false)
		h.Destroy(menu)
	}
	giveUp := func() { h.Report(h.GoWithOptions("title", nil, pack.GoOptions{ResetTime: true})) }

	keys := input.From(h)
	pack.Update.On(h, func(float64) {
		if keys.Pressed(input.Escape) || keys.Pressed(input.PadStart) {
			h.SetPaused(true)
			menu = h.Spawn(ui.Panel(ui.Button{Label: "Resume"}.OnPress(resume), ui.Button{Label: "Give up"}.OnPress(giveUp)))
		}
	})
	pack.PausedUpdate.On(h, func(float64) {
		if keys.Pressed(input.Escape) || keys.Pressed(input.PadStart) {
			resume()
		}
	})
	return nil
}

func TestThePauseMenuStopsTheBallAndLetsItGo(t *testing.T) {
	t.Parallel()
	inGoAndLua(t, pausable, "pause.lua", func(t *testing.T, start starter) {
		g := start(jengine.WithPackages(text.New(), ui.New()), jengine.WithScene("title", func(*pack.Host) error { return nil }))
		keys, player := input.From(g.Host), ui.NewTester(t, g.Host, input.Keyboard)
		wantPaused := func(want bool) {
			t.Helper()
			g.Frames(1)
			before := positionOf(g, "Ball")
			g.Frames(10)
			stood, hasMenu := positionOf(g, "Ball") == before, ui.From(g.Host).Find("Resume") != 0
			if stood != want || hasMenu != want {
				t.Errorf("the ball stood still: %v, and the menu shows: %v, want %v", stood, hasMenu, want)
			}
		}
		for _, button := range []input.Button{input.Escape, input.PadStart} {
			keys.Tap(button)
			wantPaused(true)
			keys.Tap(button)
			wantPaused(false)
		}
		keys.Tap(input.Escape)
		wantPaused(true)
		player.Press("Resume")
		wantPaused(false)

		keys.Tap(input.Escape)
		wantPaused(true)
		player.Press("Give up")
		g.Frames(1)
		if g.Scene() != "title" || g.Paused() {
			t.Errorf("giving up led to the scene %q, paused: %v", g.Scene(), g.Paused())
		}
	})
}
