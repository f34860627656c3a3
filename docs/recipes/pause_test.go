package recipes_test

import (
	"image"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func pausable(h *pack.Host) error {
	h.Spawn(pack.Name("Ball"), transform.At(40, 280), render.Circle{Radius: 12},
		physics.Body{Velocity: pack.V(60, 0), Weightless: true})

	var notice ecs.Entity
	pack.Keep(h, "notice", &notice)
	pack.Update.On(h, func(float64) {
		if input.From(h).Pressed(input.Escape) {
			h.SetPaused(true)
			notice = h.Spawn(hud.Text{Text: "Paused", Size: 30, Anchor: render.Center})
		}
	})
	pack.PausedUpdate.On(h, func(float64) {
		if input.From(h).Pressed(input.Escape) {
			h.SetPaused(false)
			h.Destroy(notice)
		}
	})
	return nil
}

func TestThePausedBallDoesNotMove(t *testing.T) {
	t.Parallel()
	inGoAndLua(t, pausable, "pause.lua", func(t *testing.T, start starter) {
		g := start()
		for _, wantPaused := range []bool{true, false, true} {
			input.From(g.Host).Tap(input.Escape)
			g.Frames(1)
			before := positionOf(g, "Ball")
			g.Frames(10)
			if stood := positionOf(g, "Ball") == before; stood != wantPaused {
				t.Errorf("the ball stood still: %v, want %v", stood, wantPaused)
			}
			if notice := shows(g, pack.RGB(0xffffff), image.Rect(260, 160, 380, 200)); notice != wantPaused {
				t.Errorf("the notice shows: %v, want %v", notice, wantPaused)
			}
		}
	})
}
