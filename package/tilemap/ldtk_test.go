package tilemap_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// ldtkDefs has tiles.png as the tileset 1. The colours of the integer layer's values show as the letters i and j.
const ldtkDefs = `"jsonVersion": "1.5.3", "defaultGridSize": 2, "defs": {
	"tilesets": [{"uid": 1, "identifier": "Set", "relPath": "../tiles.png", "pxWid": 6, "pxHei": 2, "tileGridSize": 2,
		"enumTags": [{"enumValueId": "Solid", "tileIds": [2]}], "customData": [{"tileId": 0, "data": "note"}]},
		{"uid": 2, "identifier": "Icons", "relPath": null, "pxWid": 32, "pxHei": 32, "tileGridSize": 16},
		{"uid": 3, "identifier": "Ragged", "relPath": "../tiles.png", "pxWid": 6, "pxHei": 2, "tileGridSize": 4}],
	"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall", "color": "#690000"}, {"value": 2, "color": "#6A0000"}]},
		{"uid": 2, "parallaxFactorX": 0.5, "parallaxScaling": true}],
	"entities": [{"uid": 9, "identifier": "Hero"}, {"uid": 1, "tileRenderMode": "FitInside"}, {"uid": 2, "tileRenderMode": "Repeat"}, {"uid": 3, "tileRenderMode": "Cover"},
		{"uid": 4, "tileRenderMode": "Stretch"}, {"uid": 5, "tileRenderMode": "FullSizeUncropped"}, {"uid": 6, "tileOpacity": 0.5}]}`

func ldtkProject(levels ...string) string {
	return `{` + ldtkDefs + `, "worldLayout": "LinearHorizontal", "levels": [` + strings.Join(levels, ",") + `]}`
}

// ldtkLevel is 8 by 2, with the background colour _. Its layers go from the front.
func ldtkLevel(name string, layers ...string) string {
	return fmt.Sprintf(`{"identifier": %q, "iid": "iid-%[1]s", "pxWid": 8, "pxHei": 2, "worldX": -1, "worldY": -1, "__bgColor": "#5F0000",
		"fieldInstances": [{"__identifier": "music", "__type": "FilePath", "__value": "../cave.ogg"}], "layerInstances": [%s]}`, name, strings.Join(layers, ","))
}

func ldtkLayer(name, kind, rest string) string {
	return fmt.Sprintf(`{"__identifier": %q, "__type": %q, "__cWid": 4, "__cHei": 1, "__gridSize": 2, "layerDefUid": 1, %s}`, name, kind, rest)
}

func walls(values string) string { return ldtkLayer("Walls", "IntGrid", `"intGridCsv": [`+values+`]`) }

func loadLDtk(t testing.TB, project string, m tilemap.Map, more ...string) (*enginetest.Game, ecs.Entity) {
	files := map[string]string{"maps/a.ldtk": project, "hero.prefab": `{"tags": ["hero"]}`}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = more[i+1]
	}
	g := start(t, files)
	m.Path = "maps/a.ldtk"
	return g, g.Spawn(transform.At(0, 0), m)
}

func TestAnIntegerLayerHoldsValuesAndBlocksByThem(t *testing.T) {
	fine := ldtkLayer("Fine", "IntGrid", `"__gridSize": 1, "__cWid": 8, "intGridCsv": [0,0,0,0,0,0,0,1]`)
	g, e := loadLDtk(t, ldtkProject(ldtkLevel("A", walls("1,0,2,0"), fine)), tilemap.Map{Solid: []tilemap.Tile{1}, OneWay: []tilemap.Tile{2}})
	wantScreen(t, g, "ii__jj_i.", "ii__jj__.", ".........")
	wantSolids(t, g, everywhere, "7,0 1x1; 0,0 2x2; 4,0 2x2 one-way")
	got := fmt.Sprint(g.Call("Tilemap.tile", e, "Walls", 2, 0), g.Call("Tilemap.properties", e, "Walls"), g.Call("Tilemap.properties", e),
		g.Call("Tilemap.cell_at", e, 7, 0), tilemap.From(g.Host).Bounds(e))
	if want := "2 map[values:map[wall:1]] map[music:cave.ogg] map[column:3 row:0] {0 0 8 2}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	g.Call("Tilemap.set_hidden", e, "__background", true)
	wantScreen(t, g, "ii..jj.i")
}

func TestStampsAreDrawnInOrderUntilTheirCellIsSet(t *testing.T) {
	auto := ldtkLayer("Walls", "IntGrid", `"intGridCsv": [1,1,0,0], "__tilesetDefUid": 1, "autoLayerTiles": [
		{"px": [2,0], "t": 1}, {"px": [0,0], "t": 2}, {"px": [0,0], "t": 0, "f": 3}, {"px": [3,0], "t": 2}, {"px": [6,0], "t": 1, "a": 0}]`)
	g, e := loadLDtk(t, ldtkProject(ldtkLevel("A", auto)), tilemap.Map{})
	wantScreen(t, g, "dcXoo___", "baXoo___")
	var before pack.Snapshot
	check(t, g.Snapshot(&before))
	g.Call("Tilemap.set_tile", e, "Walls", 0, 0, 0)
	g.Call("Tilemap.set_tile", e, "Walls", 3, 0, 2)
	wantScreen(t, g, "__Xoo_jj")
	check(t, g.LoadJSON(g.SaveJSON()))
	wantScreen(t, g, "__Xoo_jj")
	check(t, g.Restore(&before))
	wantScreen(t, g, "dcXoo___")
}

func TestATileLayerHoldsItsTopTiles(t *testing.T) {
	painted := ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 1, "gridTiles": [{"px": [0,0], "t": 1}, {"px": [0,0], "t": 0}, {"px": [4,0], "t": 2}]`)
	notes := ldtkLayer("Notes", "Tiles", `"__tilesetDefUid": 2, "gridTiles": [{"px": [2,0], "t": 1}]`)
	g, e := loadLDtk(t, ldtkProject(ldtkLevel("A", notes, painted)), tilemap.Map{})
	wantSolids(t, g, everywhere, "4,0 2x2")
	if got := fmt.Sprint(g.Call("Tilemap.tile", e, "Art", 0, 0), g.Call("Tilemap.tile_properties", e, 1000)); got != "1000 map[data:note]" {
		t.Errorf("got %s", got)
	}
	g.Call("Tilemap.set_tile", e, "Art", 3, 0, 1001)
	wantScreen(t, g, "ab__ooXX")
}

func TestATileThatTheImageCutsShortKeepsItsNumber(t *testing.T) {
	ragged := ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 3, "__gridSize": 4, "__cWid": 2, "gridTiles": [{"px": [0,0], "t": 1}, {"px": [4,0], "t": 0}]`)
	g, _ := loadLDtk(t, ldtkProject(ldtkLevel("A", ragged)), tilemap.Map{})
	wantScreen(t, g, "oo__abXX", "oo__cdXX")
}

func TestEntitiesHaveTheirFieldsAndPrefabs(t *testing.T) {
	things := ldtkLayer("Things", "Entities", `"entityInstances": [
		{"__identifier": "Hero", "iid": "h", "px": [3,2], "__pivot": [0.5,1], "width": 2, "height": 2, "__tags": ["friend"], "fieldInstances": [
			{"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 0}, null]},
			{"__identifier": "key", "__type": "EntityRef", "__value": {"entityIid": "d", "levelIid": "iid-A"}},
			{"__identifier": "tint", "__type": "Color", "__value": "#FF0000"}, {"__identifier": "none", "__type": "Int", "__value": null},
			{"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 1, "x": 2, "y": 0, "w": 2, "h": 2}}]},
		{"__identifier": "Door", "iid": "d", "px": [6,0], "width": 1, "height": 2, "fieldInstances": [{"__identifier": "solid", "__type": "Bool", "__value": true}]}]`)
	g, _ := loadLDtk(t, ldtkProject(ldtkLevel("A", things)), tilemap.Map{Prefabs: map[string]pack.Asset{"Hero": "hero.prefab"}})
	hero := g.Find("h")
	got := fmt.Sprint(g.Tags(hero), transform.From(g.Host).World(hero).Position, ecs.Get[tilemap.Object](g.World(), hero).Properties)
	want := "[hero Hero friend] (3, 1) map[icon:map[h:2 image:tiles.png w:2 x:2 y:0] key:map[entity:d level:iid-A] path:[map[column:3 row:0 x:4 y:0]] tint:#ff0000]"
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	wantSolids(t, g, everywhere, "6,0 1x2")
}

func TestAnEntitysTileFillsItAsInTheEditor(t *testing.T) {
	for def, want := range map[int][]string{
		1: {"__ab", "__cd"}, 2: {"abab", "cdcd"}, 3: {"ccdd", "ccdd"}, 4: {"aabb", "ccdd"}, 5: {"__ab", "__cd"},
	} {
		things := ldtkLayer("Things", "Entities", fmt.Sprintf(`"entityInstances": [{"__identifier": "Box", "defUid": %d, "px": [4,2], "__pivot": [1,1],
			"width": 4, "height": 2, "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 2, "h": 2}}]`, def))
		g, _ := loadLDtk(t, ldtkProject(ldtkLevel("A", things)), tilemap.Map{})
		wantScreen(t, g, want...)
		check(t, g.LoadJSON(g.SaveJSON()))
		wantScreen(t, g, want...)
	}
}

func TestWritingTheLevelGoesToAnotherWithTheSameSettings(t *testing.T) {
	apart := `{"identifier": "B", "iid": "iid-B", "pxWid": 8, "pxHei": 2, "externalRelPath": "a/B.ldtkl", "layerInstances": null}`
	g, e := loadLDtk(t, "\ufeff"+ldtkProject(ldtkLevel("A", walls("1,0,0,0")), apart), tilemap.Map{Layers: []tilemap.Layer{{Name: "Walls", Solid: true}}},
		"maps/a/B.ldtkl", ldtkLevel("B", walls("0,0,0,2")))
	for _, step := range [][2]string{{"iid-B", "6,0 2x2"}, {"*", "0,0 2x2; 14,0 2x2"}, {"A", "0,0 2x2"}} {
		check(t, g.SetField(e, "tilemap", "level", step[0]))
		wantSolids(t, g, everywhere, step[1])
	}
	enginetest.Contains(t, g.SetField(e, "tilemap", "level", "b"), "maps/a.ldtk", `unknown level "b"`, `"B"`)
	wantSolids(t, g, everywhere, "0,0 2x2")
}

func TestAProjectIsAWorld(t *testing.T) {
	far := strings.Replace(ldtkLevel("B", walls("2,0,0,0")), `"worldX": -1, "worldY": -1`, `"worldX": 2, "worldY": 2`, 1)
	project := `{` + ldtkDefs + `, "levels": [], "worlds": [{"identifier": "Up", "worldLayout": "LinearVertical", "levels": [` + ldtkLevel("B") + `]},
		{"identifier": "Down", "worldLayout": "Free", "levels": [` + far + `]}]}`
	g, e := loadLDtk(t, project, tilemap.Map{Level: "Down/*", Solid: []tilemap.Tile{2}})
	wantScreen(t, g, "....", "....", "..jj_")
	wantSolids(t, g, everywhere, "2,2 2x2")
	s := tilemap.From(g.Host)
	levels, err := s.Levels("maps/a.ldtk")
	if got := fmt.Sprint(levels, err); got != "[{B maps/a.ldtk Up/B iid-B {0 0 8 2} 0} {B maps/a.ldtk Down/B iid-B {2 2 8 2} 0}] <nil>" {
		t.Errorf("the levels are %s", got)
	}
	if s.MapAt(pack.V(3, 3)) != g.Find("B") || g.Call("Tilemap.map_at", 1, 1) != nil || s.Bounds(e) != (pack.Rect{X: 2, Y: 2, W: 8, H: 2}) {
		t.Errorf("the world covers %v, and has %d at (3, 3)", s.Bounds(e), s.MapAt(pack.V(3, 3)))
	}
	_, err = s.Tile(e, "Walls", 0, 0)
	enginetest.Contains(t, err, "this is a world")
	check(t, g.LoadJSON(g.SaveJSON()))
	wantSolids(t, g, everywhere, "2,2 2x2")
	g.Destroy(e)
	if g.World().Len() != 0 {
		t.Errorf("%d entities are left", g.World().Len())
	}
}

func TestASavedProjectReloadsItsWorld(t *testing.T) {
	files := fstest.MapFS{}
	write := func(levels ...string) { files["maps/a.ldtk"] = &fstest.MapFile{Data: []byte(ldtkProject(levels...))} }
	write(ldtkLevel("A", walls("1,0,0,0")))
	g := enginetest.Start(t, jengine.WithAssets(files))
	render.From(g.Host).Background = pack.RGB('.' << 16)
	g.Spawn(transform.At(0, 0), tilemap.Map{Path: "maps/a.ldtk", Level: "*", Layers: []tilemap.Layer{{Name: "Walls", Solid: true}}})
	first := g.Find("A")
	g.Call("Tilemap.set_tile", first, "Walls", 3, 0, 2)
	write(ldtkLevel("A", walls("0,1,0,0")), ldtkLevel("B", walls("2,0,0,0")))
	check(t, g.Reload("maps/a.ldtk"))
	wantScreen(t, g, "__ii__jjjj______.")
	wantSolids(t, g, everywhere, "2,0 2x2; 6,0 2x2; 8,0 2x2")
	if g.Find("A") != first {
		t.Error("a level that has not moved was spawned again")
	}
}

func TestATiledWorldPlacesItsMaps(t *testing.T) {
	const world = `{"type": "world", "maps": [{"fileName": "inn.tmx", "x": 0, "y": 2, "width": 2, "height": 2}],
		"patterns": [{"regexp": "part(\\d+)-(\\d+)\\.tmx", "multiplierX": 2, "multiplierY": 2, "offsetX": 2}]}`
	g := start(t, map[string]string{
		"maps/all.world": world, "maps/inn.tmx": tmx(tmxTileset + rowLayer("a", "1")), "maps/part0-0.tmx": tmx(tmxTileset + rowLayer("a", "2")),
		"maps/part1-1.tmx": tmx(tmxTileset + rowLayer("a", "3")), "maps/ring.world": `{"maps": [{"fileName": "ring.world"}]}`,
		"maps/bad.world": `{"patterns": [` + "\n" + `{"regexp": "part(\\d+)"}]}`, "maps/gap.world": `{"maps": [{"fileName": "inn.tmx"}, {"fileName": "no.tmx"}]}`,
	})
	for file, want := range map[pack.Asset]string{
		"maps/ring.world": "cannot hold another world", "maps/bad.world": "maps/bad.world:2", "maps/gap.world": "maps/no.tmx",
	} {
		_, err := g.SpawnData(map[string]any{}, tilemap.Map{Path: file})
		enginetest.Contains(t, err, want)
	}
	g.Spawn(transform.At(0, 0), tilemap.Map{Path: "maps/all.world", Solid: []tilemap.Tile{3}})
	wantScreen(t, g, "..XX..", "..XX..", "ab..oo")
	wantSolids(t, g, everywhere, "4,2 2x2")
	if g.Find("inn") == 0 || len(g.Tagged("level")) != 3 {
		t.Errorf("the maps are %v", g.Tagged("level"))
	}
}

func TestBadProjectsAreRefusedWithTheCause(t *testing.T) {
	for want, project := range map[string]string{
		"maps/a.ldtk:2: invalid":             "{\n]",
		"no LDtk project":                    `{}`,
		"writes an object here":              `[]`,
		"LDtk 0.9.3: open it":                `{"jsonVersion": "0.9.3"}`,
		"no levels":                          ldtkProject(),
		`layer "Walls": it has 1 values`:     ldtkProject(ldtkLevel("A", walls("1"))),
		"value 1000, and the limit is 999":   ldtkProject(ldtkLevel("A", walls("1,1,1,1000"))),
		"LDtk writes no such string":         ldtkProject(ldtkLevel("A", walls(`"1"`))),
		"from 1 to 16777216":                 ldtkProject(ldtkLevel("A", ldtkLayer("Big", "Tiles", `"__cWid": 99999, "__cHei": 99999`))),
		`tile 7 is not in the tileset "Set"`: ldtkProject(ldtkLevel("A", ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 1, "gridTiles": [{"t": 7}]`))),
		"it is -8 by 2":                      ldtkProject(strings.Replace(ldtkLevel("A"), "8", "-8", 1)),
		`layer "Things": Door "d": the property "solid"`: ldtkProject(ldtkLevel("A", ldtkLayer("Things", "Entities", `"entityInstances": [
			{"__identifier": "Door", "iid": "d", "fieldInstances": [{"__identifier": "solid", "__value": 1}]}]`))),
		"maps/gone.ldtkl": ldtkProject(`{"identifier": "A", "externalRelPath": "gone.ldtkl"}`),
	} {
		g, _ := loadLDtk(t, project, tilemap.Map{})
		g.WantError("maps/a.ldtk", want)
	}
}

func TestWhatAProjectLacksIsNamed(t *testing.T) {
	project := ldtkProject(ldtkLevel("A", walls("1,0,2,0")))
	for want, m := range map[string]tilemap.Map{
		`no entity "hero"; did you mean "Hero"`:           {Prefabs: map[string]pack.Asset{"hero": "hero.prefab"}},
		"no integer layer of the project has the value 7": {Solid: []tilemap.Tile{7}},
	} {
		g, _ := loadLDtk(t, project, m)
		g.WantError(want)
	}
	g, world := loadLDtk(t, project, tilemap.Map{Level: "*"})
	for _, query := range []string{"tilemap_cell_at", "tilemap_cell_center", "tilemap_neighbors"} {
		_, err := g.Registry().Call(query, world, 1, 1)
		enginetest.Contains(t, err, "this is a world", "map_at")
	}
}

func FuzzLDtk(f *testing.F) {
	f.Add(ldtkProject(ldtkLevel("A", walls("1,0,2,0")), ldtkLevel("B", ldtkLayer("Far", "AutoLayer", `"layerDefUid": 2, "__tilesetDefUid": 3,
		"autoLayerTiles": [{"px": [9,-3], "t": 1, "f": 1, "a": 0.5}]`))))
	f.Add(ldtkProject(ldtkLevel("A", ldtkLayer("Things", "Entities", `"entityInstances": [{"__identifier": "Box", "defUid": 3, "px": [4,2], "width": 4, "height": 2,
		"__tile": {"tilesetUid": 1, "w": 2, "h": 2}, "fieldInstances": [{"__identifier": "p", "__type": "Array<Point>", "__value": [{"cx": 3}]}]}]`))))
	f.Add(ldtkProject(`{"pxWid": 8, "pxHei": 2, "layerInstances": [], "bgRelPath": "../tiles.png", "bgPos": "Repeat",
		"__bgPos": {"topLeftPx": [1,0], "scale": [1,1], "cropRect": [0,0,6,2]}}`))
	f.Add(`{"maps": [{"fileName": "inn.tmx", "x": 2}], "patterns": [{"regexp": "(i)(n)", "multiplierX": 2}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		g, _ := loadLDtk(t, file, tilemap.Map{Level: "*"}, "maps/a.world", file, "maps/inn.tmx", tmx(""))
		g.Spawn(tilemap.Map{Path: "maps/a.world"})
		g.Frames(1)
		for _, err := range g.Errors() {
			if !strings.Contains(err.Error(), "maps/a.") || strings.Contains(err.Error(), "panic at") {
				t.Fatal(err)
			}
		}
	})
}
