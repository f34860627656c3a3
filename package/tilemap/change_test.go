package tilemap_test

import (
	"image"
	"runtime"
	"testing"
	"weak"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/tilemap"
)

func TestTheCellsFollowAChangeOfLegend(t *testing.T) {
	g := start(t, nil)
	m := small()
	m.Rows, m.Legend = []string{"##~"}, map[string]tilemap.Symbol{"#": {Tile: 2, Solid: true}, "~": {}}
	s, e := tilemap.From(g.Host), g.Spawn(m)
	g.Call("tilemap_set_tile", e, "main", 1, 0, 0)
	g.Call("entity_set", e, "tilemap", "legend", map[string]any{
		"#": map[string]any{"tile": 3, "solid": true}, "~": map[string]any{"one_way": true},
	})
	wantScreen(t, g, "oo....")
	wantSolids(t, g, everywhere, "0,0 2x2; 4,0 2x2 one-way")
	if !s.SolidAt(pack.V(1, 1)) || s.SolidAt(pack.V(2, 1)) {
		t.Error("only the cell that was not dug should block")
	}
	enginetest.Contains(t, g.SetField(e, "tilemap", "legend", map[string]any{"#": map[string]any{"tile": 1.0}}), "column 2, row 0", "not in the legend")
	wantScreen(t, g, "oo....")
}

func TestATilesetThatIsReplacedIsLetGo(t *testing.T) {
	g := start(t, nil)
	level := func() weak.Pointer[assets.Texture] {
		assets.From(g.Host).Add("made", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 32, 32))))
		e := g.Spawn(tilemap.Map{Tileset: "made"})
		defer g.Destroy(e)
		runtime.GC()
		return weak.Make(tilemap.From(g.Host).TileImage(e, 1).Texture)
	}
	first := level()
	for range 3 {
		level()
	}
	if first.Value() != nil {
		t.Error("the first level's tiles are still held")
	}
}
