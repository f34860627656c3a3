package recipes_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

func dungeon(h *pack.Host) error {
	h.Spawn(transform.At(0, 0), tilemap.Map{
		TileSize: pack.V(40, 40),
		Rows: []string{
			"########",
			"#...#..#",
			"#......#",
			"#......#",
			"########",
		},
		Legend: map[string]tilemap.Symbol{"#": {Color: pack.RGB(0x5c677d), Solid: true}},
	})
	keys := input.From(h)
	hero := h.Spawn(pack.Name("Hero"), transform.At(60, 60), render.Circle{Radius: 12},
		physics.Character{TopDown: true, Speed: 120},
		pack.OnFixedUpdate(func(e ecs.Entity, _ float64) {
			character := ecs.Get[physics.Character](h.World(), e)
			character.Steer = pack.V(keys.Axis(input.Left, input.Right), keys.Axis(input.Up, input.Down))
		}))
	camera.From(h).Follow = pack.Ref{Entity: hero}
	return nil
}

func TestTheHeroWalksAndStopsAtWalls(t *testing.T) {
	t.Parallel()
	inGoAndLua(t, dungeon, "topdown.lua", func(t *testing.T, start starter) {
		g := start()
		hold(g, 120, input.Right)
		atWall := pack.V(4*40-12, 60)
		if at := positionOf(g, "Hero"); at.Sub(atWall).Len() > 0.1 {
			t.Errorf("the hero is at %v, want %v", at, atWall)
		}
		if view := camera.From(g.Host).Position; view.Sub(atWall).Len() > 1 {
			t.Errorf("the camera is at %v, want %v", view, atWall)
		}

		hold(g, 20, input.Left, input.Down)
		velocity := ecs.Get[physics.Body](g.World(), g.Find("Hero")).Velocity
		if math.Abs(velocity.Len()-120) > 0.1 || velocity.X >= 0 || velocity.Y <= 0 {
			t.Errorf("the velocity is %v, want 120 down and to the left", velocity)
		}
	})
}
