package tilemap_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// quarry digs at a level in each way that there is, and then swaps it for another.
func quarry() enginetest.Story {
	scene := func(h *pack.Host) error {
		maps := tilemap.From(h)
		legend := map[string]tilemap.Symbol{"#": {Tile: 1, Solid: true}, "c": {Entity: map[string]any{"name": "coin"}}}
		if !h.Resuming() {
			h.Spawn(pack.Name("level"), transform.At(0, 0),
				tilemap.Map{Tileset: "tiles.png", TileSize: pack.V(2, 2), Rows: []string{".c..", "####"}, Legend: legend})
		}
		level := h.Find("level")
		pack.Update.On(h, func(float64) {
			h.Report(maps.SetTile(level, "main", h.Rand().IntN(4), h.Rand().IntN(2), tilemap.Tile(h.Rand().IntN(4))))
			switch h.Frame() {
			case 8:
				h.Report(maps.SetLayer(level, "main", 4, []tilemap.Tile{1, 2, 3, 0, 0, 3, 2, 1}))
			case 16:
				h.Report(h.SetField(level, "tilemap", "solid", []any{2.0}))
			case 24:
				h.Report(h.SetField(level, "tilemap", "rows", []any{"c..c", "#..#"}))
			case 32:
				h.Report(h.SetField(level, "tilemap", "rows", []any{"....", "c###"}))
			}
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		return fmt.Sprint(tilemap.From(h).AppendSolids(nil, pack.Rect{W: 99, H: 99}))
	}
	files := enginetest.Assets(map[string]string{"tiles.png": threeTiles})
	return enginetest.Story{Scene: scene, Frames: 40, Observe: observe, Options: []jengine.Option{files}}
}

func TestEditsPassTheSyncTest(t *testing.T) { quarry().CheckSync(t) }

func TestEditsRewind(t *testing.T) { quarry().CheckRewinds(t) }

func blankMap(side int) tilemap.Map {
	return tilemap.Map{Layers: []tilemap.Layer{{Name: "main", Width: side, Tiles: make([]tilemap.Tile, side*side)}}}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSnapshotsOfCellsAreRestoredInAnyOrder(t *testing.T) {
	g := enginetest.Start(t)
	level := g.Spawn(transform.At(0, 0), blankMap(3))
	cells := func() []tilemap.Tile { return ecs.Get[tilemap.Map](g.World(), level).Layers[0].Tiles }
	var snapshots [8]pack.Snapshot
	var wanted [8][]tilemap.Tile
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 2000 {
		switch i := random.IntN(len(snapshots)); {
		case random.IntN(3) > 0:
			check(t, tilemap.From(g.Host).SetTile(level, "main", random.IntN(3), random.IntN(3), tilemap.Tile(step)))
		case wanted[i] == nil || random.IntN(2) == 0:
			check(t, g.Snapshot(&snapshots[i]))
			wanted[i] = slices.Clone(cells())
		default:
			check(t, g.Restore(&snapshots[i]))
			if !slices.Equal(cells(), wanted[i]) {
				t.Fatalf("step %d: the cells are %v, want %v", step, cells(), wanted[i])
			}
		}
	}
}

func TestASnapshotCopiesNoCells(t *testing.T) {
	g := enginetest.Start(t)
	level := g.Spawn(transform.At(0, 0), blankMap(1000))
	check(t, tilemap.From(g.Host).SetTile(level, "main", 5, 5, 1))
	var snapshot pack.Snapshot
	check(t, g.Snapshot(&pack.Snapshot{})) // the first one studies the types
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	check(t, g.Snapshot(&snapshot))
	runtime.ReadMemStats(&after)
	if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 400_000 {
		t.Errorf("a snapshot of 4 MB of cells took %d bytes", bytes)
	}
}

func TestTheSyncTestNoticesADifferentEdit(t *testing.T) {
	g := enginetest.Start(t)
	level := g.Spawn(transform.At(0, 0), blankMap(3))
	var undeclared tilemap.Tile
	pack.Update.On(g.Host, func(float64) {
		undeclared++
		check(t, tilemap.From(g.Host).SetTile(level, "main", 0, 0, undeclared))
	})
	g.Frames(1)
	g.StartSyncTest()
	g.Frames(1)
	g.WantError("edits", tilemap.Name)
}

func TestATiledMapResumesWithItsObjectsAndWalls(t *testing.T) {
	files := map[string]string{"tiles.png": threeTiles, "maps/level": tmx(objectsTMX)}
	for pair := range slices.Chunk(objectFiles(), 2) {
		files[pair[0]] = pair[1]
	}
	scene := func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(pack.Name("level"), transform.At(0, 0), tilemap.Map{Path: "maps/level"})
		}
		pack.Update.On(h, func(float64) {
			switch h.Frame() {
			case 3:
				h.Destroy(h.Find("Hero"))
			case 12: // what it spawned goes with it
				h.Destroy(h.Find("level"))
			}
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		h.Draw()
		return fmt.Sprint(tilemap.From(h).AppendSolids(nil, pack.Rect{W: 99, H: 99}), len(render.From(h).List().Runs))
	}
	story := enginetest.Story{Scene: scene, Frames: 14, Observe: observe, Options: []jengine.Option{enginetest.Assets(files)}}
	story.CheckResumes(t)
}

func TestEditsResumeFromASave(t *testing.T) { quarry().CheckResumes(t) }
