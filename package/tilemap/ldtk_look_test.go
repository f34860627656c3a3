package tilemap_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
)

func TestALevelsImageIsCroppedScaledOrRepeated(t *testing.T) {
	for place, want := range map[string]string{
		`"bgPos": "Unscaled", "__bgPos": {"topLeftPx": [1,0], "scale": [1,1], "cropRect": [0,0,3,2]}`:  "_xyz____.",
		`"bgPos": "Repeat", "__bgPos": {"topLeftPx": [5,0], "scale": [1,1], "cropRect": [0,0,3,2]}`:    "yzxyzxyz.",
		`"bgPos": "Cover", "__bgPos": {"topLeftPx": [0,0], "scale": [4,4], "cropRect": [0.5,0,2,0.5]}`: "xxyyyyzz.",
	} {
		level := strings.Replace(ldtkLevel("A"), "{", `{"bgRelPath": "sky.png", `+place+`,`, 1)
		g, _ := loadLDtk(t, ldtkProject(level), tilemap.Map{}, "maps/sky.png", enginetest.Picture("xyz", "xyz"))
		wantScreen(t, g, want, want, ".........")
	}
}

func TestALayerIsCutOffAtItsLevelsEdge(t *testing.T) {
	for layer, want := range map[string]string{
		`"gridTiles": [{"px": [7,0], "t": 0}]`:                        "_______a....",
		`"__pxTotalOffsetX": 3, "gridTiles": [{"px": [4,0], "t": 0}]`: "_______a....",
		`"__cWid": 5, "gridTiles": [{"px": [8,0], "t": 0}]`:           "________....",
	} {
		g, e := loadLDtk(t, ldtkProject(ldtkLevel("A", ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 1, `+layer))), tilemap.Map{})
		wantScreen(t, g, want)
		g.Add(e, render.Style{YSort: true})
		wantScreen(t, g, want)
		g.Call("Tilemap.set_layer", e, "Art", 6, []int{0, 0, 0, 0, 1001, 1001}) // a layer that the game has resized is not cut
		g.Frames(1)
		if shown := render.From(g.Host).Screenshot().RGBAAt(11, 0).R; shown != 'X' {
			t.Errorf("%s: the larger layer shows %q past the edge", layer, shown)
		}
	}
}

func TestParallaxScalesALayerWithItsOffset(t *testing.T) {
	far := ldtkLayer("Far", "Tiles", `"layerDefUid": 2, "__tilesetDefUid": 1, "__pxTotalOffsetX": 4, "gridTiles": [{"px": [0,0], "t": 1}]`)
	g, _ := loadLDtk(t, ldtkProject(ldtkLevel("A", far)), tilemap.Map{})
	g.Frames(1)
	// The view is centred on x = 320, so at half speed the layer starts at 160.
	screen := render.From(g.Host).Screenshot()
	if got := string([]byte{screen.RGBAAt(161, 0).R, screen.RGBAAt(162, 0).R, screen.RGBAAt(163, 0).R}); got != ".X." {
		t.Errorf("from x = 161 the screen shows %q", got)
	}
}

func TestAnEntitysTileHasItsOpacity(t *testing.T) {
	things := ldtkLayer("Things", "Entities", `"entityInstances": [{"defUid": 6, "width": 2, "height": 2,
		"__tile": {"tilesetUid": 1, "x": 4, "w": 2, "h": 2}}]`)
	g, _ := loadLDtk(t, ldtkProject(ldtkLevel("A", things)), tilemap.Map{})
	wantScreen(t, g, "gg__") // halfway from _ to o
}

func TestTilesThatTheImageCutsShortFlipInTheirCellsAndShareATexture(t *testing.T) {
	ragged := ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 3, "__gridSize": 4, "__cWid": 2, "gridTiles": [{"px": [0,0], "t": 1, "f": 1}]`)
	g, e := loadLDtk(t, ldtkProject(ldtkLevel("A", ragged)), tilemap.Map{})
	wantScreen(t, g, "__oo____")
	if s := tilemap.From(g.Host); s.TileImage(e, 3000).Texture != s.TileImage(e, 3001).Texture {
		t.Error("each tile has a texture, and so a batch, of its own")
	}
}

func TestATilesetIsCutAsTheProjectLastSawIt(t *testing.T) {
	art := ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 1, "gridTiles": [{"px": [0,0], "t": 3}]`)
	project := strings.Replace(ldtkProject(ldtkLevel("A", art)), `"pxHei": 2, "tileGridSize": 2`, `"pxHei": 4, "tileGridSize": 2`, 1)
	for rows, want := range map[int]string{2: "", 4: "qq__"} {
		wider := []string{"abXXooww", "cdXXooww", "qqrrsstt", "qqrrsstt"}[:rows]
		g, _ := loadLDtk(t, project, tilemap.Map{}, "tiles.png", enginetest.Picture(wider...))
		if want == "" {
			g.WantError("maps/a.ldtk", "tiles.png", fmt.Sprintf("it is 8 by %d, and was 6 by 4", rows))
		} else {
			wantScreen(t, g, want)
		}
	}
}
