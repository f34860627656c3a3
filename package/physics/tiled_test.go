package physics_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/tilemap"
)

// tiledHills has a floor at y = 32. On it are a tile's slope that misses its corners, as one drawn by hand does, the same
// tile mirrored, the cap of an ellipse, a concave polygon and a polyline.
const tiledHills = `{"type": "map", "orientation": "orthogonal", "width": 5, "height": 2, "tilewidth": 16, "tileheight": 16,
"tilesets": [{"firstgid": 1, "name": "t", "image": "t.png", "imagewidth": 16, "imageheight": 16, "tilewidth": 16, "tileheight": 16,
  "tilecount": 1, "columns": 1, "tiles": [{"id": 0, "objectgroup": {"objects": [
    {"id": 1, "x": 0.2, "y": 15.4, "polygon": [{"x": 0, "y": 0}, {"x": 15.6, "y": -8}, {"x": 15.7, "y": 0.5}]}]}}]}],
"layers": [{"type": "tilelayer", "name": "hill", "width": 5, "height": 2, "data": [0, 0, 0, 0, 0, 0, 0, 1, 2147483649, 0]},
  {"type": "objectgroup", "name": "ground", "properties": [{"name": "solid", "type": "bool", "value": true}], "objects": [
    {"id": 1, "x": 0, "y": 32, "width": 400, "height": 16},
    {"id": 2, "x": 80, "y": 24, "width": 80, "height": 40, "ellipse": true},
    {"id": 3, "x": 170, "y": 32, "polygon": [{"x": 0, "y": 0}, {"x": 20, "y": -12}, {"x": 40, "y": -4}, {"x": 60, "y": -20}, {"x": 90, "y": 0}]},
    {"id": 4, "x": 270, "y": 32, "polyline": [{"x": 0, "y": 0}, {"x": 30, "y": -15}, {"x": 50, "y": -15}, {"x": 80, "y": 0}]}]}]}`

func TestACharacterWalksOverTiledsShapesOnlyWithSlopes(t *testing.T) {
	files := map[string]string{"hills.json": tiledHills, "t.png": enginetest.Picture(slices.Repeat([]string{strings.Repeat("a", 16)}, 16)...)}
	for name, area := range shapes() {
		t.Run(name, func(t *testing.T) {
			g := &game{t: t, Game: enginetest.Start(t, enginetest.Assets(files))}
			level := g.put(0, 0, tilemap.Map{Path: "hills.json", Solid: []tilemap.Tile{1}})
			hero := g.put(10, 26, area, physics.Character{Steer: pack.V(1, 0)})
			g.Frames(30)
			g.near("against the tile's bounds, the hero", g.at(hero), 26.2, 26)
			g.Call("Entity.set", level, "tilemap", "slopes", true)
			for _, x := range []float64{370, 20} {
				direction := pack.V(x-g.at(hero).X, 0).Unit()
				g.character(hero).Steer = direction
				for frame := 0; (x-g.at(hero).X)*direction.X > 0; frame++ {
					g.Frames(1)
					if frame == 150 || !g.body(hero).OnFloor {
						t.Fatalf("in frame %d of its way to %v it is at %v; on the floor: %v", frame, x, g.at(hero), g.body(hero).OnFloor)
					}
				}
				g.near("the hero", g.at(hero), g.at(hero).X, 26)
			}
		})
	}
}
