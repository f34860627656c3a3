package tilemap_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

const twoMaps = `{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 2}]}`

func TestAWorldsMapsShareTilesButNotWhatBlocks(t *testing.T) {
	level := tmx(`<tileset firstgid="1" source="set.tsx"/>` + rowLayer("a", "1"))
	g, _, save := watched(t, tmx(""), "maps/all.world", twoMaps, "maps/a.tmx", level, "maps/b.tmx", level, "maps/set.tsx", tmxTileset)
	g.Spawn(transform.At(0, 0), tilemap.Map{Path: "maps/all.world"})
	check(t, g.SetField(g.Find("b"), "tilemap", "solid", []any{1.0}))
	wantSolids(t, g, everywhere, "2,0 2x2")
	save("tiles.png", enginetest.Picture("qrXXoo", "cdXXoo"))
	wantScreen(t, g, "qrqr.")
	save("maps/set.tsx", strings.Replace(tmxTileset, "<image", `<image trans="710000"`, 1))
	wantScreen(t, g, ".r.r.")
}

// manyTiles is an image of 4,096 tiles of 2 by 2.
func manyTiles() string {
	return enginetest.Picture(strings.Fields(strings.Repeat(strings.Repeat("x", 128)+" ", 128))...)
}

func TestALevelCostsAWorldOnlyASlotForEachTile(t *testing.T) {
	const levelCount, tileCount = 50, 4096
	levels := make([]string, levelCount)
	for i := range levels {
		levels[i] = ldtkLevel(fmt.Sprint(i), ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 1`))
	}
	project := strings.Replace(ldtkProject(levels...), `"pxWid": 6, "pxHei": 2`, `"pxWid": 128, "pxHei": 128`, 1)
	g := start(t, map[string]string{"maps/a.ldtk": project, "tiles.png": manyTiles()})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g.Spawn(tilemap.Map{Path: "maps/a.ldtk", Level: "*"})
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / levelCount / tileCount; each > 100 || len(g.Tagged("level")) != levelCount {
		t.Errorf("%d levels took %d bytes each for each tile", len(g.Tagged("level")), each)
	}
}

func TestAWorldHasALimitOnMaps(t *testing.T) {
	world := `{"maps": [` + strings.Repeat(`{"fileName": "a.tmx"},`, 1024) + `{"fileName": "a.tmx"}]}`
	g := start(t, map[string]string{"all.world": world})
	g.Spawn(tilemap.Map{Path: "all.world"})
	g.WantError("all.world", "1025 maps, and the limit is 1024")
}

func TestANewFileThatMatchesAPatternJoinsTheWorld(t *testing.T) {
	g, _, save := watched(t, tmx(""), "maps/all.world", `{"patterns": [{"regexp": "(\\d)-(\\d)", "multiplierX": 2}]}`,
		"maps/0-0.tmx", tmx(tmxTileset+rowLayer("a", "1")))
	g.Spawn(transform.At(0, 0), tilemap.Map{Path: "maps/all.world"})
	first := g.Find("0-0")
	save("maps/1-0.tmx", tmx(tmxTileset+rowLayer("a", "2")))
	wantScreen(t, g, "abXX.")
	if g.Find("0-0") != first {
		t.Error("the first map was spawned again")
	}
}

func TestASavedLevelFileReloadsItsLevel(t *testing.T) {
	apart := `{"identifier": "B", "pxWid": 8, "pxHei": 2, "externalRelPath": "B.ldtkl"}`
	g, _, save := watched(t, tmx(""), "maps/a.ldtk", ldtkProject(apart), "maps/B.ldtkl", ldtkLevel("B", walls("1,0,0,0")))
	g.Spawn(transform.At(0, 0), tilemap.Map{Path: "maps/a.ldtk", Level: "*"})
	save("maps/B.ldtkl", ldtkLevel("B", walls("0,2,0,0")))
	wantScreen(t, g, "__jj____")
	save("maps/B.ldtkl", "{}")
	g.WantError("maps/a.ldtk", `level "B"`, `no "layerInstances"`, "the old map stays")
	wantScreen(t, g, "__jj____")
}

func TestTheWrongKindOfFileIsNamed(t *testing.T) {
	files := map[string]string{"a.tmx": tmx(""), "all.world": twoMaps, "a.json": ldtkProject(ldtkLevel("A")), "A.ldtkl": ldtkLevel("A")}
	for _, c := range [][3]string{
		{"a.tmx", "A", "only an LDtk project has a level"}, {"all.world", "*", "only an LDtk project has a level"},
		{"a.json", "", "saved as .json needs a level"}, {"A.ldtkl", "", "give the .ldtk file"},
	} {
		g := start(t, files)
		g.Spawn(tilemap.Map{Path: pack.Asset(c[0]), Level: c[1]})
		g.WantError(c[0], c[2])
	}
}

func TestWorldsAndLevelsRewindAndResume(t *testing.T) {
	things := ldtkLayer("Things", "Entities", `"entityInstances": [{"__identifier": "Box", "iid": "box", "width": 2, "height": 2,
		"__tile": {"tilesetUid": 1, "w": 2, "h": 2}}]`)
	project := ldtkProject(ldtkLevel("A", things, walls("1,0,0,0")), ldtkLevel("B", things, walls("0,0,1,0")))
	scene := func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(pack.Name("map"), transform.At(0, 0), tilemap.Map{Path: "maps/a.ldtk", Solid: []tilemap.Tile{1}})
		}
		pack.Update.On(h, func(float64) {
			if h.Frame()%2 == 0 {
				h.Report(h.SetField(h.Find("map"), "tilemap", "level", []string{"B", "*", "A"}[h.Frame()/2%3]))
			} else {
				s := tilemap.From(h)
				h.Report(s.SetTile(s.MapAt(pack.V(1, 1)), "Walls", 3, 0, 1))
			}
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		h.Draw()
		return fmt.Sprint(tilemap.From(h).AppendSolids(nil, everywhere), len(render.From(h).List().Runs))
	}
	assets := enginetest.Assets(map[string]string{"tiles.png": threeTiles, "maps/a.ldtk": project})
	story := enginetest.Story{Scene: scene, Frames: 14, Observe: observe, Options: []jengine.Option{assets}}
	story.CheckSync(t)
	story.CheckRewinds(t)
	story.CheckResumes(t)
}
