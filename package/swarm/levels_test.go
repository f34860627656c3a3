package swarm_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/tilemap"
)

// tiledRoom is a Tiled map of 2 by 2 cells.
func tiledRoom(tiles string) string {
	return `{"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 10, "tileheight": 10,
	"tilesets": [{"firstgid": 1, "name": "t", "image": "t.png", "imagewidth": 30, "imageheight": 10, "tilewidth": 10, "tileheight": 10,
	  "tilecount": 3, "columns": 3, "tiles": [{"id": 2, "properties": [{"name": "cost", "type": "int", "value": 6}]}]}],
	"layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [` + tiles + `]}]}`
}

func TestAWorldIsOneGridWithItsLevelsCellsAndCosts(t *testing.T) {
	g := start(t, enginetest.Assets(map[string]string{
		"t.png":  enginetest.Picture(slices.Repeat([]string{"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}, 10)...),
		"a.json": tiledRoom("0, 1, 0, 0"),
		"b.json": tiledRoom("2, 3, 0, 0"),
		"all.world": `{"maps": [{"fileName": "a.json", "x": 0, "y": 0}, {"fileName": "b.json", "x": 20, "y": 0},
		  {"fileName": "a.json", "x": 50, "y": -10}]}`,
	}))
	g.Spawn(tilemap.Map{Path: "all.world", Solid: []tilemap.Tile{1}}, swarm.NavGrid{TileCosts: map[string]float64{"2": 4}})
	g.wantCosts(t, 0, 1, 0, 4, 6, 0, 1, 1, 0) // the fifth cell is between two levels
	g.wantPath(t, pack.V(1, 1), pack.V(39, 19), swarm.PathOptions{}, "[(5, 5) (5, 15) (15, 15) (25, 15) (35, 15)]")
	second := tilemap.From(g.Host).MapAt(pack.V(25, 5))
	must(t, tilemap.From(g.Host).SetTile(second, "ground", 0, 0, 3))
	g.wantCosts(t, 0, 1, 0, 6, 6)
	g.Destroy(second)
	g.wantCosts(t, 0, 1, 0, 0, 0, 0, 1)
}

func TestLayersWithCellsOfTheirOwnSize(t *testing.T) {
	for _, c := range []struct {
		layer tilemap.Layer
		want  []float64
	}{
		{tilemap.Layer{TileSize: pack.V(20, 10), Width: 3, Tiles: []tilemap.Tile{0, swamp, 0}}, []float64{1, 1, 4, 4, 1, 1, 0}},
		{tilemap.Layer{TileSize: pack.V(4, 10), Width: 8, Tiles: []tilemap.Tile{0, 0, 0, swamp, 0, 0, 0, 0}}, []float64{1, 4, 1, 1, 0}},
	} {
		t.Run(fmt.Sprint(c.layer.TileSize), func(t *testing.T) {
			g := start(t)
			m := level("....")
			c.layer.Name = "water"
			m.Layers = []tilemap.Layer{c.layer}
			g.Spawn(m, swarm.NavGrid{TileCosts: map[string]float64{"~": 4}})
			g.wantCosts(t, 0, c.want...)
		})
	}
}
