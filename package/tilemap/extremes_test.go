package tilemap_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// busyProject uses most of what is read from LDtk.
func busyProject() string {
	auto := ldtkLayer("Walls", "IntGrid", `"intGridCsv": [1,2,0,0], "__tilesetDefUid": 3, "__opacity": 1, "__pxTotalOffsetX": 0,
		"autoLayerTiles": [{"px": [3,0], "t": 1, "f": 1, "a": 1}]`)
	art := ldtkLayer("Art", "Tiles", `"__tilesetDefUid": 1, "gridTiles": [{"px": [4,0], "t": 2}]`)
	things := ldtkLayer("Things", "Entities", `"entityInstances": [{"__identifier": "Box", "defUid": 3, "px": [4,2], "__pivot": [1,1],
		"width": 4, "height": 2, "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 2, "h": 2},
		"fieldInstances": [{"__identifier": "p", "__type": "Point", "__value": {"cx": 3}}, {"__identifier": "solid", "__value": true}]}]`)
	background := `{"bgRelPath": "../tiles.png", "bgPos": "Repeat", "__bgPos": {"topLeftPx": [1,0], "scale": [1,1], "cropRect": [0,0,6,2]},`
	return ldtkProject(strings.Replace(ldtkLevel("A", things, art, auto), "{", background, 1))
}

// A fuzzer changes bytes, and so seldom gets a number that is valid but absurd past the parser.
func TestAbsurdNumbersAreDrawnOrRefused(t *testing.T) {
	const triesPerFile = 40
	shapes := shapedTileset(`<object width="2" height="1"><ellipse/></object><object><polygon points="0,0 2,2 0,2"/></object>`)
	objects := `<objectgroup parallaxx="1"><object gid="1" x="1" y="1" width="2" height="2" rotation="0"/>
		<object width="9" height="9"><text pixelsize="8" wrap="1">a b</text></object></objectgroup>`
	files := [][2]string{
		{"maps/a.ldtk", busyProject()},
		{"maps/a.tmx", oriented(isometric, shapes+sixCells+objects)},
		{"maps/a.tmx", oriented(`orientation="hexagonal" hexsidelength="2" tilewidth="4" tileheight="4"`, shapes+sixCells+objects)},
		{"maps/a.world", `{"maps": [{"fileName": "inn.tmx", "x": 2, "width": 2}], "patterns": [{"regexp": "(i)(n)", "multiplierX": 2}]}`},
	}
	absurd := strings.Fields("0 -1 0.5 999 65536 2147483647 -2147483648 9223372036854775807 1e308 -1e308 1e-308")
	number := regexp.MustCompile(`\b\d+\b`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range files {
		name, places := file[0], number.FindAllStringIndex(file[1], -1)
		for range triesPerFile {
			at := places[random.IntN(len(places))]
			text := file[1][:at[0]] + absurd[random.IntN(len(absurd))] + file[1][at[1]:]
			t.Run(name, func(t *testing.T) {
				g := start(t, map[string]string{name: text, "maps/inn.tmx": tmx(tmxTileset + sixCells)})
				g.Spawn(transform.At(0, 0), tilemap.Map{Path: pack.Asset(name), Slopes: true, EditorLook: true})
				g.Frames(1)
				tilemap.From(g.Host).AppendSolids(nil, everywhere)
				for _, err := range g.Errors() {
					if !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "panic at") {
						t.Errorf("%v, from %s", err, text)
					}
				}
			})
		}
	}
}

func TestAServerFindsAnLDtkLevelsWallsWithNoImages(t *testing.T) {
	files := enginetest.Assets(map[string]string{"maps/a.ldtk": busyProject()})
	g := enginetest.Start(t, jengine.WithCore(transform.New(), tilemap.New()), files)
	g.Spawn(tilemap.Map{Path: "maps/a.ldtk", Level: "*", Solid: []tilemap.Tile{2}})
	wantSolids(t, g, everywhere, "2,0 2x2; 4,0 2x2; 0,0 4x2")
}
