package tilemap_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// slab is a map of four solid cells in a row, 64 pixels by 16.
func slab() tilemap.Map {
	return tilemap.Map{Layers: []tilemap.Layer{{Name: "ground", Width: 4, Tiles: []tilemap.Tile{1, 1, 1, 1}, Solid: true}}}
}

// objectMap returns a Tiled map whose layer "walls" has the rectangles as objects.
func objectMap(solid bool, rects []pack.Rect) string {
	objects := make([]string, len(rects))
	for i, r := range rects {
		objects[i] = fmt.Sprintf(`{"id": %d, "x": %v, "y": %v, "width": %v, "height": %v}`, i+1, r.X, r.Y, r.W, r.H)
	}
	return fmt.Sprintf(`{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [],
		"layers": [{"type": "objectgroup", "name": "walls", "properties": [{"name": "solid", "type": "bool", "value": %v}], "objects": [%s]}]}`,
		solid, strings.Join(objects, ","))
}

func anyRect(random *rand.Rand) pack.Rect {
	return pack.Rect{X: float64(random.IntN(600) - 300), Y: float64(random.IntN(600) - 300), W: float64(1 + random.IntN(200)), H: float64(1 + random.IntN(30))}
}

func anyTransform(random *rand.Rand) transform.Transform {
	at := transform.At(float64(random.IntN(600)-300), float64(random.IntN(600)-300))
	if random.IntN(2) == 0 {
		at.Rotation, at.Scale = 360*random.Float64(), pack.V(0.5+random.Float64(), -0.5-random.Float64())
	}
	return at
}

func TestTheWallsInAnAreaAreThoseOfAllTheWallsThatTouchIt(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	rects := make([]pack.Rect, 200)
	for i := range rects {
		rects[i] = anyRect(random)
	}
	g := start(t, map[string]string{"walls.tmj": objectMap(true, rects)})
	s, e := tilemap.From(g.Host), g.Spawn(transform.At(0, 0), tilemap.Map{Path: "walls.tmj"})
	for round := range 200 {
		if round%10 == 9 {
			g.Add(e, anyTransform(random))
		}
		area, all := anyRect(random), s.AppendSolids(nil, everywhere)
		want := slices.DeleteFunc(slices.Clone(all), func(s pack.Solid) bool {
			b := s.Bounds
			return b.X > area.Max().X || area.X > b.Max().X || b.Y > area.Max().Y || area.Y > b.Max().Y
		})
		if got := s.AppendSolids(nil, area); len(all) != len(rects) || !slices.Equal(got, want) {
			t.Fatalf("round %d: found %d of %d walls, want %d", round, len(got), len(all), len(want))
		}
	}
}

// The tree's shape depends on the order in which it was filled, and on how a processor rounds. Its answers must not.
func TestTheOrderOfSolidsDoesNotDependOnHowTheIndexWasFilled(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	g := start(t, nil)
	index := pack.Get[pack.SolidIndex](g.Host)
	var all []ecs.Entity
	for range 300 { // enough for several nodes
		all = append(all, g.Spawn(anyTransform(random), slab()))
	}
	want := index.AppendSolids(nil, everywhere)
	for _, i := range random.Perm(len(all)) {
		at := transform.From(g.Host).Of(all[i])
		for _, x := range []float64{5000, at.Position.X} { // away and back, which files it anew
			at.Position.X = x
			index.Moved(all[i])
			index.AppendSolids(nil, pack.Rect{})
		}
	}
	if got := index.AppendSolids(nil, everywhere); len(got) != 4*len(all) || !slices.Equal(got, want) {
		t.Errorf("the %d solids differ from the %d that it gave at first", len(got), len(want))
	}
}

func TestTheIndexOfMapsAgreesWithLookingAtEveryMap(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	g := start(t, map[string]string{"walls.tmj": objectMap(true, []pack.Rect{anyRect(random), anyRect(random)})})
	s, index := tilemap.From(g.Host), pack.Get[pack.SolidIndex](g.Host)
	var all []ecs.Entity
	var snapshot pack.Snapshot
	for round := range 400 {
		all = append(all, g.Spawn(anyTransform(random), []tilemap.Map{slab(), {Path: "walls.tmj"}}[round%2]))
		all = slices.DeleteFunc(all, func(e ecs.Entity) bool { return !ecs.Has[tilemap.Map](g.World(), e) })
		var err error
		switch chosen := all[random.IntN(len(all))]; {
		case round == 100:
			g.Frames(1)
			err = g.Snapshot(&snapshot)
		case round == 200:
			err = g.Restore(&snapshot)
		case round == 300:
			err = g.LoadJSON(g.SaveJSON())
		case round%5 == 0:
			g.Destroy(chosen)
		case round%5 == 1 && ecs.Get[tilemap.Map](g.World(), chosen).Path == "":
			err = s.SetLayer(chosen, "ground", 10, slices.Repeat([]tilemap.Tile{1}, 30))
		case round%5 == 2:
			g.Add(chosen, anyTransform(random))
			index.Moved(chosen)
		case round%5 == 3:
			transform.From(g.Host).Of(chosen).Position.X = []float64{math.NaN(), math.Inf(1), 0, 70}[random.IntN(4)]
			index.AllMayHaveMoved()
		}
		if err != nil {
			t.Fatal(err)
		}
		area := anyRect(random)
		got, want := index.AppendSolids(nil, area), s.AppendSolids(nil, area)
		for _, solids := range [][]pack.Solid{got, want} {
			slices.SortStableFunc(solids, func(a, b pack.Solid) int { return cmp.Compare(a.Entity, b.Entity) })
		}
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: found %v, want %v", round, got, want)
		}
	}
}

func TestBodiesMeetEachOfManyMapsWhereItIsNow(t *testing.T) {
	g := start(t, nil)
	world := physics.From(g.Host)
	var maps []ecs.Entity
	for i := range 20 {
		maps = append(maps, g.Spawn(transform.At(100*float64(i), 0), slab()))
	}
	crate := g.Spawn(transform.At(-470, -20), physics.Area{Size: pack.V(10, 10)}, physics.Body{})
	g.Frames(1)
	transform.From(g.Host).Of(maps[3]).Position.X = -500
	if g.Frames(30); ecs.Get[physics.Body](g.World(), crate).Floor != maps[3] {
		t.Error("the crate fell through a map that was put under it")
	}
	ship := g.Spawn(transform.At(0, 0), pack.Child(pack.Name("deck"), transform.At(0, 500), slab()))
	down := physics.Ray{From: pack.V(-990, 0), To: pack.V(-990, 900)}
	world.Raycast(down)
	world.Move(ship, pack.V(-1000, 0))
	if hit, _ := world.Raycast(down); hit.Entity != g.Find("deck") {
		t.Errorf("the ray hit %+v, want the deck that was moved", hit)
	}
}

func TestARayMeetsAMapThatWasSpawnedAndThenPlaced(t *testing.T) {
	g := start(t, nil)
	for i := range 20 { // as a level that is made piece by piece looks for the ground of each
		x := 100 * float64(i+1)
		piece := g.Spawn(transform.At(0, 0), slab())
		g.Call("Transform.set_position", piece, x, 0)
		if hit, _ := physics.From(g.Host).Raycast(physics.Ray{From: pack.V(x+5, -50), To: pack.V(x+5, 50)}); hit.Entity != piece {
			t.Fatalf("the ray missed piece %d", i)
		}
	}
}

func TestSearchesInALoopSeeTheMapsThatItAddsAndRemoves(t *testing.T) {
	g := start(t, nil)
	s, old := tilemap.From(g.Host), g.Spawn(transform.At(0, 0), slab())
	for range ecs.NewQuery1[tilemap.Map](g.World()).All() {
		g.Call("Entity.remove", old, "tilemap")
		g.Spawn(transform.At(0, 100), slab())
		if removed, added := s.SolidAt(pack.V(5, 5)), s.SolidAt(pack.V(5, 105)); removed || !added {
			t.Errorf("the removed map blocks: %v; the added one: %v", removed, added)
		}
	}
}

func TestWritingRowsKeepsATiledMapsLayers(t *testing.T) {
	g := start(t, map[string]string{"walls.tmj": objectMap(false, []pack.Rect{{X: 100, W: 5, H: 5}})})
	e := g.Spawn(tilemap.Map{
		Path: "walls.tmj", Legend: map[string]tilemap.Symbol{"#": {Solid: true}},
		Layers: []tilemap.Layer{{Name: "walls", Solid: true}, {Name: "extra", Width: 1, Row: 5, Tiles: []tilemap.Tile{0}, Solid: true}},
	})
	g.Call("Tilemap.set_hidden", e, "extra", true)
	g.Call("Entity.set", e, "tilemap", "rows", []string{".#"})
	wantSolids(t, g, everywhere, "16,0 16x16; 100,0 5x5")
	if extra := ecs.Get[tilemap.Map](g.World(), e).Layer("extra"); extra == nil || !extra.Hidden {
		t.Errorf("the listed layer is now %+v", extra)
	}
}

// bodiesOnFloors times a frame of 1,000 bodies and of 10,000, each on a floor of its own, which lay makes.
func bodiesOnFloors(b *testing.B, lay func(floors []pack.Rect) (files map[string]string, spawn func(*enginetest.Game))) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			floors := make([]pack.Rect, n)
			for i := range floors {
				floors[i] = pack.Rect{X: float64(i % 100 * 100), Y: float64(i / 100 * 100), W: 64, H: 16}
			}
			files, spawn := lay(floors)
			g := enginetest.Start(b, enginetest.Assets(files), jengine.WithCore(transform.New(), physics.New(), tilemap.New()))
			spawn(g)
			var last ecs.Entity
			for _, floor := range floors {
				last = g.Spawn(transform.At(floor.X+20, floor.Y-5), physics.Area{Size: pack.V(10, 10)}, physics.Body{})
			}
			if g.Frames(2); !ecs.Get[physics.Body](g.World(), last).OnFloor {
				b.Fatal("the bodies are not on their floors")
			}
			for b.Loop() {
				g.Frames(1)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
		})
	}
}

func BenchmarkScaleBodiesOnMaps(b *testing.B) {
	bodiesOnFloors(b, func(floors []pack.Rect) (map[string]string, func(*enginetest.Game)) {
		return nil, func(g *enginetest.Game) {
			for _, floor := range floors {
				g.Spawn(transform.At(floor.X, floor.Y), slab())
			}
		}
	})
}

func BenchmarkScaleBodiesOnTiledObjects(b *testing.B) {
	bodiesOnFloors(b, func(floors []pack.Rect) (map[string]string, func(*enginetest.Game)) {
		return map[string]string{"walls.tmj": objectMap(true, floors)}, func(g *enginetest.Game) { g.Spawn(tilemap.Map{Path: "walls.tmj"}) }
	})
}
