package tilemap_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// wantBlocked compares the pixels of the world's top left corner that block with rows of # and full stops.
func wantBlocked(t *testing.T, g *enginetest.Game, want ...string) {
	t.Helper()
	got := make([]string, len(want))
	for y, row := range want {
		for x := range row {
			mark := "."
			if tilemap.From(g.Host).SolidAt(pack.V(float64(x)+0.5, float64(y)+0.5)) {
				mark = "#"
			}
			got[y] += mark
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("what blocks is %q, want %q", got, want)
	}
}

// shapedTileset is tmxTileset with collision shapes on its first tile.
func shapedTileset(shapes string) string {
	return `<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="../tiles.png"/>
		<tile id="0"><objectgroup>` + shapes + `</objectgroup></tile></tileset>`
}

func TestSlopesFollowFlipsAndTheTransform(t *testing.T) {
	g, e := load(t, tmx(shapedTileset(`<object><polygon points="0,2 2,1 2,2"/></object>`)+
		`<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer>`))
	wantSolids(t, g, everywhere, "0,1 2x1")
	s := tilemap.From(g.Host)
	if !s.SolidAt(pack.V(0.1, 1.1)) {
		t.Error("without slopes, the shape's bounds do not block")
	}
	check(t, g.SetField(e, "tilemap", "slopes", true))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 64 {
		tile := 1 | tilemap.Tile(i%8)<<29
		check(t, s.SetTile(e, "a", 0, 0, tile))
		world := transform.Transform{Position: pack.V(5, 7), Scale: pack.V(float64(i/8%2*5-3), float64(i/16%2*3-1)), Rotation: float64(i / 32 * 37)}
		g.Add(e, world)
		for range 40 {
			p := pack.V(random.Float64(), random.Float64())
			want := p.Y > 1-p.X/2
			if tile&tilemap.FlipDiagonal != 0 {
				p.X, p.Y = p.Y, p.X
			}
			if tile&tilemap.FlipX != 0 {
				p.X = 1 - p.X
			}
			if tile&tilemap.FlipY != 0 {
				p.Y = 1 - p.Y
			}
			if got := s.SolidAt(world.Apply(p.Scale(2))); got != want {
				t.Fatalf("tile %x at %+v: %v blocks: %v", tile, world, p, got)
			}
		}
		found := s.AppendSolids(nil, everywhere)
		if allocations := testing.AllocsPerRun(2, func() { s.AppendSolids(found[:0], everywhere) }); allocations > 0 {
			t.Fatalf("a search allocates %v times", allocations)
		}
	}
}

func TestObjectsBlockByTheirRealShapes(t *testing.T) {
	for object, want := range map[string][]string{
		`<object><polygon points="0,0 1,0 1,3 4,3 4,0 5,0 5,4 0,4"/></object>`: {"#...#", "#...#", "#...#", "#####"},
		`<object width="4" height="4"><ellipse/></object>`:                     {".##..", "####.", "####.", ".##.."},
		`<object width="6" height="4"><capsule/></object>`:                     {".####.", "######", "######", ".####."},
		`<object x="2.5" width="3.5" height="3.5" rotation="45"/>`:             {"..#..", ".###.", "#####", ".###."},
		`<object><polyline points="5,2.2 2,2.2 0,0.2"/></object>`:              {".....", "#....", ".####", "....."},
		`<object gid="2147483649" y="4" width="4" height="4"/>`:                {".....", "#....", "##...", "###.."},
	} {
		g, e := load(t, tmx(shapedTileset(`<object><polygon points="0.1,2 2,0.1 2,2"/></object>`)+
			`<objectgroup><properties><property name="solid" type="bool" value="true"/></properties>`+object+`</objectgroup>`))
		check(t, g.SetField(e, "tilemap", "slopes", true))
		wantBlocked(t, g, want...)
	}
}

func TestATileObjectBlocksByItsTilesShapes(t *testing.T) {
	g, _ := load(t, tmx(shapedTileset(`<object y="1" width="2" height="1"/>`)+fmt.Sprintf(`<objectgroup>
		<object gid="1" y="4" width="4" height="4"/><object gid="%d" x="10" y="4"/><object gid="1" x="20" y="4" rotation="90"/>
		<object gid="1" y="9"><properties><property name="solid" type="bool" value="false"/></properties></object>
		</objectgroup>`, 1|tilemap.FlipY)))
	wantSolids(t, g, everywhere, "0,2 4x2; 10,2 2x1; 20,4 1x2")
}

func TestAShapeOutsideItsTileIsFound(t *testing.T) {
	g, _ := load(t, tmx(shapedTileset(`<object x="9" width="2" height="1"/>`)+
		`<layer width="1" height="1"><data encoding="csv">1</data></layer>`))
	wantSolids(t, g, pack.Rect{X: 10}, "9,0 2x1")
}

func TestCrossedPolygonsAreRefusedOnlyWithSlopes(t *testing.T) {
	const bow = `<object id="7"><properties><property name="solid" type="bool" value="true"/></properties>
		<polygon points="0,0 2,2 2,0 0,2"/></object>`
	g, e := load(t, tmx(shapedTileset(bow)))
	enginetest.Contains(t, g.SetField(e, "tilemap", "slopes", true), "maps/level", "tile 0", "collision shape 7", "meets")
	g, e = load(t, tmx(`<objectgroup>`+bow+`</objectgroup>`))
	enginetest.Contains(t, g.SetField(e, "tilemap", "slopes", true), "maps/level", "object 7", "meets")
	wantSolids(t, g, everywhere, "0,0 2x2")
}

func TestALegendGivesSlopes(t *testing.T) {
	g := start(t, nil)
	ramp := tilemap.Symbol{Color: pack.RGB('r' << 16), Points: []pack.Vec{{Y: 1}, {X: 1}, {X: 1, Y: 1}}}
	e := g.Spawn(tilemap.Map{TileSize: pack.V(4, 2), Rows: []string{"/#"}, Legend: map[string]tilemap.Symbol{"/": ramp, "#": {Solid: true}}})
	wantBlocked(t, g, "...#####.", ".#######.")
	wantScreen(t, g, "...r.", ".rrr.")
	legend := map[string]any{"/": map[string]any{"points": []any{[]any{0.0, 0.0}, []any{16.0, 0.0}, []any{0.0, 16.0}}}}
	enginetest.Contains(t, g.SetField(e, "tilemap", "legend", legend), `"/"`, "(16, 0) is outside the cell")
}
