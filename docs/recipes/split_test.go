package recipes_test

import (
	"errors"
	"image"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func versus(h *pack.Host) error {
	camera.From(h).Hidden = true // the two viewports take its place
	for i, color := range []pack.Color{pack.RGB(0xffb703), pack.RGB(0x4aa8f5)} {
		player := input.From(h).Player(i + 1)
		hero := h.Spawn(transform.At(60*float64(i), 0), render.Circle{Radius: 12, Color: color},
			pack.OnUpdate(func(e ecs.Entity, dt float64) {
				transform.From(h).Move(e, pack.V(200*dt*player.Axis("west", "east"), 0))
			}))
		h.Spawn(camera.Viewport{
			Rect:       pack.Rect{X: 322 * float64(i), W: 318, H: 360},
			Background: pack.RGB(0x22303c),
			Settings:   camera.Settings{Follow: pack.Ref{Entity: hero}},
		})
	}
	one, two := input.From(h).Player(1), input.From(h).Player(2)
	return errors.Join(
		one.Bind("west", "a"), one.Bind("east", "d"),
		two.Bind("west", input.Left), two.Bind("east", input.Right))
}

func TestEachHalfFollowsItsPlayer(t *testing.T) {
	t.Parallel()
	inGoAndLua(t, versus, "split.lua", func(t *testing.T, start starter) {
		one, two := pack.RGB(0xffb703), pack.RGB(0x4aa8f5)
		left, right := image.Rect(0, 0, 320, 360), image.Rect(320, 0, 640, 360)
		for _, key := range []input.Button{"a", input.Right} {
			g := start()
			if !shows(g, two, left) || !shows(g, one, right) {
				t.Error("side by side, the players do not see each other")
			}
			hold(g, 60, key)
			if shows(g, two, left) || shows(g, one, right) {
				t.Errorf("after %s has parted them, the players still see each other", key)
			}
			if !shows(g, one, image.Rect(158, 179, 160, 181)) || !shows(g, two, image.Rect(480, 179, 482, 181)) {
				t.Errorf("after %s, a player is not in the middle of their half", key)
			}
		}
	})
}
