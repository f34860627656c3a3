package tilemap_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

var threeTiles = enginetest.Picture("abXXoo", "cdXXoo")

// start returns a game with tiles.png, which holds three tiles of 2 by 2.
func start(t testing.TB, files map[string]string) *enginetest.Game {
	all := map[string]string{"tiles.png": threeTiles}
	maps.Copy(all, files)
	g := enginetest.Start(t, enginetest.Assets(all))
	render.From(g.Host).Background = pack.RGB('.' << 16)
	return g
}

// wantScreen runs a frame and compares the screen's top left corner with rows of letters.
func wantScreen(t *testing.T, g *enginetest.Game, want ...string) {
	t.Helper()
	g.Frames(1)
	screen := render.From(g.Host).Screenshot()
	got := make([]string, len(want))
	for y, row := range want {
		for x := range row {
			got[y] += string(rune(screen.RGBAAt(x, y).R))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the screen shows %q, want %q", got, want)
	}
}

func wantSolids(t *testing.T, g *enginetest.Game, area pack.Rect, want string) {
	t.Helper()
	var got []string
	for _, s := range pack.Get[pack.SolidGrid](g.Host).AppendSolids(nil, area) {
		text := fmt.Sprintf("%.4g,%.4g %.4gx%.4g", s.Bounds.X, s.Bounds.Y, s.Bounds.W, s.Bounds.H)
		if s.OneWay {
			text += " one-way"
		}
		got = append(got, text)
	}
	if strings.Join(got, "; ") != want {
		t.Errorf("the solids in %v are %q, want %q", area, strings.Join(got, "; "), want)
	}
}

var everywhere = pack.Rect{X: -1e30, Y: -1e30, W: 2e30, H: 2e30}

func small(layers ...tilemap.Layer) tilemap.Map {
	return tilemap.Map{Tileset: "tiles.png", TileSize: pack.V(2, 2), Layers: layers}
}

func TestLayersAreSetInOneWriteAndDrawnInOrder(t *testing.T) {
	g := start(t, nil)
	e := g.Spawn(transform.At(1, 0), small(tilemap.Layer{Name: "ground"}))
	g.Call("tilemap_set_layer", e, "top", 2, []int{0, 2})
	g.Call("tilemap_set_layer", e, "ground", 2, []int{1, 1, 3, 0})
	wantScreen(t, g, ".abXX.", ".cdXX.", ".oo...")
	g.Call("tilemap_set_hidden", e, "top", true)
	g.Call("tilemap_set_tile", e, "ground", 1, 1, 2)
	wantScreen(t, g, ".abab.", ".cdcd.", ".ooXX.")

	s := tilemap.From(g.Host)
	enginetest.Contains(t, s.SetLayer(e, "ground", 2, []tilemap.Tile{1, 2, 3}), "3 tiles do not make whole rows of 2")
	enginetest.Contains(t, s.SetLayer(e, "ground", 2, []tilemap.Tile{1, 9}), `"ground"`, "column 1, row 0", "tile 9", "last tile is 3")
	enginetest.Contains(t, s.SetLayer(e, "ground", 0, []tilemap.Tile{1}), "width is 0")
	enginetest.Contains(t, s.SetTile(e, "grond", 0, 0, 1), `did you mean "ground"`)
	enginetest.Contains(t, s.SetTile(e, "ground", 2, 0, 1), "outside layer")
	enginetest.Contains(t, g.SetField(e, "tilemap", "tileset", "lost.png"), "lost.png")
	wantScreen(t, g, ".abab.", ".cdcd.", ".ooXX.")

	g.Add(e, small(tilemap.Layer{Width: 1, Tiles: []tilemap.Tile{3}}))
	wantScreen(t, g, ".oo...")
}

func TestTheDiagonalFlipComesFirst(t *testing.T) {
	const x, y, d, hex = tilemap.FlipX, tilemap.FlipY, tilemap.FlipDiagonal, 1 << 28
	g := start(t, nil)
	tiles := []tilemap.Tile{1, 1 | x, 1 | y, 1 | x | y, 1 | d, 1 | d | x, 1 | d | y, 1 | d | x | y, 1 | hex, hex | x}
	e := g.Spawn(small(tilemap.Layer{Name: "a", Width: 10, Tiles: tiles}))
	wantScreen(t, g,
		"ab"+"ba"+"cd"+"dc"+"ac"+"ca"+"bd"+"db"+"ab"+"..",
		"cd"+"dc"+"ab"+"ba"+"bd"+"db"+"ac"+"ca"+"cd"+"..")
	for column := range 9 {
		if got := g.Call("tilemap_tile", e, "a", column, 0); got != 1.0 {
			t.Errorf("column %d holds tile %v", column, got)
		}
	}
}

func TestSmoothTilesDoNotBleed(t *testing.T) {
	g := start(t, nil)
	g.Spawn(transform.Transform{Position: pack.V(0.3, 0), Scale: pack.V(3.7, 3.7)}, small(tilemap.Layer{Width: 2, Tiles: []tilemap.Tile{2, 2}}))
	g.Call("assets_set_smooth", "tiles.png", true)
	wantScreen(t, g, "XXXXXXXXXXXXXXX.")
	if !render.From(g.Host).List().Runs[0].Texture.Smooth {
		t.Error("the tiles are drawn sharp")
	}
}

func TestAnAtlasGivesTilesByPositionAndByName(t *testing.T) {
	g := start(t, map[string]string{"tiles.json": `{"frames": {"wall": {"frame": {"x": 2, "w": 2, "h": 2}}, "door": {"frame": {"w": 2, "h": 2}}}}`})
	g.Spawn(tilemap.Map{Tileset: "tiles.png", Rows: []string{"1d"}, Legend: map[string]tilemap.Symbol{"1": {Tile: 1}, "d": {Frame: "door"}}})
	wantScreen(t, g, "XXab.", "XXcd.")
}

func TestAMapCanBeWrittenBeforeItsOwnOnAdd(t *testing.T) {
	type painter struct{}
	g := start(t, nil)
	pack.Register(g.Host, pack.Component[painter]{Key: "painter", OnAdd: func(e ecs.Entity, _ *painter) error {
		return tilemap.From(g.Host).SetLayer(e, "a", 1, []tilemap.Tile{2})
	}})
	g.Spawn(pack.With(painter{}), small())
	wantScreen(t, g, "XX.")
}

func TestATextLevel(t *testing.T) {
	g := start(t, map[string]string{"coin.prefab": `{"tags": ["coin"], "components": {"transform": {"z": 4}}}`})
	m := small()
	m.Rows = []string{"c é@", "#=~"}
	m.Legend = map[string]tilemap.Symbol{
		"#": {Tile: 2, Solid: true}, "=": {Tile: 3, OneWay: true}, "~": {Color: pack.RGB('w' << 16)},
		"c": {Entity: "coin"}, "é": {Entity: "coin", Tile: 1},
		"@": {Spawn: func(at pack.Vec) ecs.Entity { return g.Spawn(pack.Name("Hero"), transform.At(at.X, at.Y)) }},
	}
	e := g.Spawn(transform.At(0, 1), m)
	wantScreen(t, g, "......", "....ab", "....cd", "XXooww")
	wantSolids(t, g, everywhere, "0,3 2x2; 2,3 2x2 one-way")
	of := transform.From(g.Host).Of
	coins := g.Tagged("coin")
	if len(coins) != 2 || of(coins[1]).Position != pack.V(5, 2) || of(coins[1]).Z != 4 || of(g.Find("Hero")).Position != pack.V(7, 2) {
		t.Fatalf("spawned %v and %v", coins, of(g.Find("Hero")))
	}

	enginetest.Contains(t, g.SetField(e, "tilemap", "rows", []any{"..", ".?"}), "column 1, row 1", "'?' is not in the legend")
	if err := g.SetField(e, "tilemap", "solid", []any{1.0}); err != nil || !slices.Equal(g.Tagged("coin"), coins) {
		t.Fatalf("a write that kept the rows gave %v, and coins %v", err, g.Tagged("coin"))
	}
	if err := g.SetField(e, "tilemap", "rows", []any{"#c"}); err != nil || len(g.Tagged("coin")) != 1 || g.Find("Hero") != 0 {
		t.Fatalf("new rows gave %v, and coins %v", err, g.Tagged("coin"))
	}
	if g.Destroy(e); len(g.Tagged("coin")) != 0 {
		t.Error("a coin outlived its map")
	}
}

func TestALevelInAPrefabIsChangedByAScript(t *testing.T) {
	g := enginetest.Start(t, jengine.WithScripts(lua.New()), enginetest.Assets(map[string]string{
		"tiles.png": threeTiles,
		"level.prefab": `{"components": {"transform": {}, "script": {"path": "dig.lua"}, "tilemap": {
		  "tileset": "tiles.png", "tile_size": [2, 2], "rows": ["##c"],
		  "legend": {"#": {"tile": 2, "solid": true}, "c": {"entity": {"name": "Coin", "components": {"particles": {"burst": 3, "life": 9}}}}}}}}`,
		"dig.lua": `function init(e)
		  local cell = Tilemap.cell_at(e, 3, 1)
		  Tilemap.set_tile(e, "main", cell.column, cell.row, 1)
		  print(Tilemap.solid_at(1, 1), Tilemap.solid_at(3, 1), Tilemap.bounds(e).w, Transform.x(Entity.find_by_name("Coin")))
		end`,
	}))
	if _, err := g.SpawnPrefab("level"); err != nil {
		t.Fatal(err)
	}
	if g.Frames(1); g.Output.String() != "true\tfalse\t6\t5\n" || g.Call("particles_count") != 3.0 {
		t.Errorf("printed %q, with %v particles", &g.Output, g.Call("particles_count"))
	}
}

func TestBadLevels(t *testing.T) {
	type legend = map[string]tilemap.Symbol
	for want, m := range map[string]tilemap.Map{
		"one character":         {Legend: legend{"##": {}}},
		"both tile 1":           {Legend: legend{"a": {Tile: 1}, "b": {Tile: 1, Solid: true}}},
		"has no tileset":        {Legend: legend{"a": {Frame: "wall"}}},
		"row 0: 'b': lost":      {Rows: []string{"ab"}, Legend: legend{"a": {Entity: "coin"}, "b": {Entity: "lost"}}},
		"more than 64 deep":     {Rows: []string{"a"}, Legend: legend{"a": {Entity: "self"}}},
		"must be at least":      {TileSize: pack.V(math.NaN(), 1)},
		"no cell of 16 by 16":   {Tileset: "tiles.png"},
		"limit is 16777216":     {Rows: append(make([]string, 5000), strings.Repeat(".", 5000))},
		"tile 4 is in no tiles": {Tileset: "tiles.png", TileSize: pack.V(2, 2), Solid: []tilemap.Tile{4}},
	} {
		g := start(t, map[string]string{
			"coin.prefab": `{"tags": ["coin"]}`,
			"self.prefab": `{"components": {"tilemap": {"rows": ["ss"], "legend": {"s": {"entity": "self"}}}}}`,
		})
		g.Spawn(pack.Name("Level"), m)
		g.WantError(`entity "Level"`, want)
		if len(g.Tagged("coin")) > 0 {
			t.Errorf("%s: a coin was left behind", want)
		}
	}
}

func TestSolidsFollowTheTransformWithNoRenderer(t *testing.T) {
	g := enginetest.Start(t, jengine.WithCore(transform.New(), tilemap.New()))
	e := g.Spawn(transform.Transform{Position: pack.V(100, 0), Scale: pack.V(2, 1)}, tilemap.Map{
		Tileset: "unread.png", TileSize: pack.V(5, 10), Solid: []tilemap.Tile{7},
		Layers: []tilemap.Layer{
			{Width: 3, Column: -1, Tiles: []tilemap.Tile{7, 1, 7 | tilemap.FlipX}},
			{Width: 1, Row: 2, Tiles: []tilemap.Tile{1}, Solid: true, Hidden: true},
			{Width: 1, Tiles: []tilemap.Tile{7}, Ghost: true},
		},
	})
	wantSolids(t, g, everywhere, "90,0 10x10; 110,0 10x10; 100,20 10x10")
	wantSolids(t, g, pack.Rect{X: 100, Y: 10, W: 10, H: 9}, "90,0 10x10; 110,0 10x10")
	wantSolids(t, g, pack.Rect{X: 100.1, Y: 0, W: 9.8, H: 19.9}, "")
	wantSolids(t, g, pack.Rect{X: math.NaN()}, "")
	s := tilemap.From(g.Host)
	if column, row := s.CellAt(e, pack.V(99, 25)); column != -1 || row != 2 || s.CellCenter(e, column, row) != pack.V(95, 25) {
		t.Errorf("cell (%d, %d) has its centre at %v", column, row, s.CellCenter(e, column, row))
	}
	if got := s.Bounds(e); got != (pack.Rect{X: 90, W: 30, H: 30}) {
		t.Errorf("the bounds are %v", got)
	}
	if g.Call("tilemap_solid_at", 90, 0) != true || g.Call("tilemap_solid_at", 100, 0) != false {
		t.Error("a cell must hold its left edge and not its right")
	}
}

func filled(side int, size float64) tilemap.Map {
	return tilemap.Map{
		Tileset: "big.png", TileSize: pack.V(size, size),
		Layers: []tilemap.Layer{{Width: side, Tiles: slices.Repeat([]tilemap.Tile{1}, side*side)}},
	}
}

var bigTile = map[string]string{"big.png": enginetest.Picture(slices.Repeat([]string{strings.Repeat("X", 16)}, 16)...)}

func TestCullingLeavesNoGapInAnyView(t *testing.T) {
	g := start(t, bigTile)
	g.Spawn(transform.Transform{Position: pack.V(-3000, -5000), Rotation: 10, Scale: pack.V(1.3, 0.9)}, filled(1000, 16))
	r := render.From(g.Host)
	for _, turn := range []float64{0, 33} {
		g.System("view", pack.PhasePreRender, 0, func(float64) { r.View.Center, r.View.Zoom, r.View.Rotation = pack.V(77.7, 31.3), 1.37, turn })
		g.Frames(1)
		if quads := len(r.List().Runs[0].Indices) / 6; quads > 800 {
			t.Errorf("%d tiles are drawn", quads)
		}
		screen := r.Screenshot()
		for i := 0; i < len(screen.Pix); i += 4 {
			if screen.Pix[i] != 'X' {
				t.Fatalf("turned %g, pixel %d shows through", turn, i/4)
			}
		}
	}
}

// BenchmarkDrawLargeMap draws a screenful of a 1000 by 1000 map. The baseline is a map that just fills the screen.
func BenchmarkDrawLargeMap(b *testing.B) {
	for _, c := range []struct {
		name string
		side int
	}{{"baseline", 42}, {"jengine", 1000}} {
		b.Run(c.name, func(b *testing.B) {
			g := start(b, bigTile)
			corner := -16 * float64((c.side-40)/2)
			g.Spawn(transform.At(corner, corner), filled(c.side, 16))
			b.ReportAllocs()
			for b.Loop() {
				g.Frames(1)
				render.From(g.Host).List()
			}
		})
	}
}
