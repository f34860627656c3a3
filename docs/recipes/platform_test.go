package recipes_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

func ledges(h *pack.Host) error {
	h.Spawn(transform.At(0, 240), tilemap.Map{
		TileSize: pack.V(40, 40),
		Rows: []string{
			"#..===.........#",
			"#..............#",
			"################",
		},
		Legend: map[string]tilemap.Symbol{
			"#": {Color: pack.RGB(0x6a994e), Solid: true},
			"=": {Color: pack.RGB(0xbc8a5f), OneWay: true},
		},
	})
	keys := input.From(h)
	h.Spawn(pack.Name("Hero"), transform.At(180, 300), render.Rect{Size: pack.V(20, 30)},
		physics.Character{JumpHeight: 96},
		pack.OnFixedUpdate(func(e ecs.Entity, _ float64) {
			character := ecs.Get[physics.Character](h.World(), e)
			character.Steer.X = keys.Axis(input.Left, input.Right)
			if keys.Pressed("jump") {
				character.Jump()
			}
			if keys.Released("jump") {
				character.ReleaseJump()
			}
		}))
	return keys.Bind("jump", input.Space, input.PadA)
}

func TestTheJumperLands(t *testing.T) {
	t.Parallel()
	inGoAndLua(t, ledges, "platform.lua", func(t *testing.T, start starter) {
		const floor, ledge = 320, 240
		g := start()
		wantToLandOn := func(top float64, after string) {
			t.Helper()
			g.Frames(60)
			feet := positionOf(g, "Hero").Y + 15
			if math.Abs(feet-top) > 0.1 || !ecs.Get[physics.Body](g.World(), g.Find("Hero")).OnFloor {
				t.Errorf("after %s the feet are at %v, want them to stand at %v", after, feet, top)
			}
		}
		wantToLandOn(floor, "the start")
		hold(g, 3, input.Space)
		wantToLandOn(floor, "a short jump")
		hold(g, 40, input.PadA)
		wantToLandOn(ledge, "a full jump")
		hold(g, 40, input.Right)
		wantToLandOn(floor, "walking off")
	})
}
