package tilemap_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// oriented is tmx with other attributes on the map.
func oriented(attributes, body string) string {
	return strings.Replace(tmx(body), `orientation="orthogonal" tilewidth="2" tileheight="2"`, attributes, 1)
}

const (
	isometric = `orientation="isometric" width="2" height="3" tilewidth="8" tileheight="4"`
	sixCells  = `<layer name="a" width="2" height="3"><data encoding="csv">1,0,0,0,0,0</data></layer>`
)

func TestCellsAreWhereTheEditorHasThem(t *testing.T) {
	const hexagons = `orientation="hexagonal" hexsidelength="4" tilewidth="12" tileheight="8" `
	for attributes, want := range map[string]string{ // the centres of (0, 0), (1, 0) and (0, 1), and the size of it all
		isometric: "(12, 2) (16, 4) (8, 4) (20, 10)",
		`orientation="staggered" tilewidth="8" tileheight="4"`: "(4, 2) (12, 2) (8, 4) (20, 8)",
		`orientation="staggered" tilewidth="9" tileheight="5"`: "(4, 2) (12, 2) (8, 4) (20, 8)",
		hexagons + `staggeraxis="y" staggerindex="odd"`:        "(6, 4) (18, 4) (12, 10) (30, 20)",
		hexagons + `staggeraxis="y" staggerindex="even"`:       "(12, 4) (24, 4) (6, 10) (30, 20)",
		hexagons + `staggeraxis="x" staggerindex="odd"`:        "(6, 4) (14, 8) (6, 12) (20, 28)",
		hexagons + `staggeraxis="x" staggerindex="even"`:       "(6, 8) (14, 4) (6, 16) (20, 28)",
	} {
		g, e := load(t, oriented(attributes, tmxTileset+sixCells))
		s := tilemap.From(g.Host)
		got := fmt.Sprint(s.CellCenter(e, 0, 0), s.CellCenter(e, 1, 0), s.CellCenter(e, 0, 1), s.Bounds(e).Size())
		if got != want || s.Bounds(e).Min() != (pack.Vec{}) {
			t.Errorf("%s: %s from %v, want %s", attributes, got, s.Bounds(e).Min(), want)
		}
		g.Add(e, transform.Transform{Position: pack.V(3, 9), Scale: pack.V(-2, 3), Rotation: 20})
		if column, row := s.CellAt(e, s.CellCenter(e, -3, 5)); column != -3 || row != 5 {
			t.Errorf("%s: the centre of (-3, 5) is in (%d, %d)", attributes, column, row)
		}
	}
}

func TestTextLevelsTakeAnyOrientation(t *testing.T) {
	g := start(t, nil)
	var spawnedAt pack.Vec
	legend := map[string]tilemap.Symbol{
		"#": {Solid: true, Color: pack.RGB('#' << 16)},
		"@": {Spawn: func(at pack.Vec) ecs.Entity { spawnedAt = at; return 0 }},
	}
	e := g.Spawn(tilemap.Map{Orientation: tilemap.Isometric, TileSize: pack.V(8, 4), Rows: []string{"#", "@"}, Legend: legend})
	diamond := []string{".......##...", ".....######.", ".....######.", ".......##...", "............"}
	wantBlocked(t, g, diamond...)
	wantScreen(t, g, diamond...)
	if spawnedAt != pack.V(4, 4) {
		t.Errorf("the entity is at %v", spawnedAt)
	}
	g.Call("Entity.set", e, "tilemap", "orientation", "hexagonal")
	wantBlocked(t, g, "..####...", "########.", "########.", "..####...")
	if got := fmt.Sprint(g.Call("Tilemap.neighbors", e, 0, 1)); strings.Count(got, "column") != 6 || !strings.Contains(got, "column:1 row:2") {
		t.Errorf("the neighbours are %s", got)
	}
	enginetest.Contains(t, g.SetField(e, "tilemap", "orientation", "round"), "orientation", `"round"`)
	enginetest.Contains(t, g.SetField(e, "tilemap", "hex_side", 5.0), "the hex side is 5")
}

func TestHexagonalTilesTurn(t *testing.T) {
	g, e := load(t, oriented(`orientation="hexagonal" tilewidth="2" tileheight="2"`,
		shapedTileset(`<object x="1.5" y="0.9" width="3" height="0.2"/>`)+sixCells))
	s := tilemap.From(g.Host)
	for flags, degrees := range map[tilemap.Tile]float64{tilemap.HexTurn60: 60, tilemap.HexTurn120: 120, tilemap.FlipX | tilemap.HexTurn60: 240} {
		check(t, s.SetTile(e, "a", 0, 0, 1|flags))
		if !s.SolidAt(pack.V(3.4, 0).Rotate(degrees).Add(pack.V(1, 1))) || s.SolidAt(pack.V(4, 1)) {
			t.Errorf("the shape of tile %x is not turned by %g", 1|flags, degrees)
		}
	}
	check(t, s.SetTile(e, "a", 0, 0, 1|tilemap.HexTurn60|tilemap.HexTurn120))
	wantScreen(t, g, "dc", "ba")
}

func TestIsometricObjectsLieOnTheGroundOrStandOnIt(t *testing.T) {
	g, _ := load(t, oriented(isometric, tmxTileset+`<objectgroup>
		<object name="tile" gid="1" x="2" y="2"/><object name="path" y="4"><polyline points="0,0 4,0 4,4"/></object>
		<object name="room" x="4" width="4" height="8"><properties><property name="solid" type="bool" value="true"/></properties></object>
		</objectgroup>`))
	for name, want := range map[string][]pack.Vec{ // its position, and then its points
		"tile": {{X: 12, Y: 1}},
		"path": {{X: 8, Y: 2}, {}, {X: 4, Y: 2}, {Y: 4}},
		"room": {{X: 14, Y: 5}, {X: 2, Y: -3}, {X: 6, Y: -1}, {X: -2, Y: 3}, {X: -6, Y: 1}},
	} {
		e := g.Find(name)
		got := append([]pack.Vec{transform.From(g.Host).World(e).Position}, ecs.Get[tilemap.Object](g.World(), e).Points...)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
	if s := tilemap.From(g.Host); !s.SolidAt(pack.V(9, 6)) || s.SolidAt(pack.V(9, 3)) {
		t.Error("the room does not block as a parallelogram")
	}
}

func TestCollisionShapesMayBeDrawnOnAnIsometricGrid(t *testing.T) {
	g, _ := load(t, oriented(isometric, `<tileset firstgid="1"><grid orientation="isometric" width="8" height="4"/>
		<tile id="0"><image source="block.png" width="8" height="10"/><objectgroup><object width="4" height="2"/></objectgroup></tile>
		</tileset>`+sixCells), "maps/block.png", enginetest.Picture(strings.Fields(strings.Repeat("xxxxxxxx ", 10))...))
	wantSolids(t, g, everywhere, "10,0 6x3")
}
