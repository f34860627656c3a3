package rigid

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// chunkSize is the side, in pixels, of the squares of the world in which tiles are made into chains.
	chunkSize = 128
	// maxChunks is how many of them one shape may cover and still meet tiles: a square of 8,192 pixels.
	maxChunks = 64 * 64
	// chunkLife is for how many steps, at least, a chunk that no body is near is kept.
	chunkLife = 300
	// tilePart marks the parts of keys that are tiles', since a map's entity may have a collider too.
	tilePart = 1 << 63
)

// terrain makes chains of the tiles that bodies are near, so a map costs nothing for its size. It is only a cache.
type terrain struct {
	host   *pack.Host
	world  *solver.World
	grid   pack.SolidGrid // nil with no tilemap package
	maps   *ecs.Query1[tilemap.Map]
	loader func(geom.Box) // load, bound once

	chunks  map[chunkKey]chunk
	places  geom.Stamp // of where all the maps are
	version int        // grows whenever any tile may have changed
	steps   int
	solids  []pack.Solid
	corners []pack.Vec
}

type chunkKey struct{ x, y int64 }

type chunk struct {
	body    *solver.Body // nil if it has no edge
	stamp   geom.Stamp   // of its solids
	version int          // the terrain's, when that was last checked
	era     int          // the span of chunkLife steps in which it was last needed
}

func newTerrain(h *pack.Host, world *solver.World) *terrain {
	t := &terrain{host: h, world: world, maps: ecs.NewQuery1[tilemap.Map](h.World()), chunks: map[chunkKey]chunk{}, version: 1}
	t.loader = t.load
	pack.Init.On(h, func(struct{}) {
		t.grid = pack.Get[pack.SolidGrid](h)
		if index := pack.Get[pack.SolidIndex](h); index != nil {
			t.grid = index
		}
	})
	pack.SolidsChanged.On(h, func(pack.Rect) { t.version++ })
	pack.Restored.On(h, func(struct{}) { t.version++ })
	return t
}

// beginStep looks for maps that have moved, and now and then drops the chunks that are not needed.
func (t *terrain) beginStep() {
	var places geom.Stamp
	for e := range t.maps.All() {
		at := transform.From(t.host).World(e)
		places += geom.Stamp(e).Vec(at.Position).Number(at.Rotation).Vec(at.Scale)
	}
	index, isIndex := t.grid.(pack.SolidIndex)
	if places != t.places {
		t.places = places
		t.version++
		if isIndex {
			index.AllMayHaveMoved()
		}
	}
	t.world.LoadTerrain = t.loader
	isEmpty := t.grid == nil || isIndex && t.maps.Len() == 0
	if isEmpty {
		t.world.LoadTerrain = nil
	}
	t.steps++
	if !isEmpty && t.steps%chunkLife != 0 {
		return
	}
	for key, old := range t.chunks {
		if isEmpty || old.era < t.steps/chunkLife-1 {
			t.dropBody(&old)
			delete(t.chunks, key)
		}
	}
}

func (t *terrain) dropBody(c *chunk) {
	if c.body != nil {
		t.world.RemoveBody(c.body)
		c.body = nil
	}
}

// load makes sure that the solver has the edges in an area as they are now.
func (t *terrain) load(area geom.Box) {
	left, top := math.Floor(area.Low.X/chunkSize), math.Floor(area.Low.Y/chunkSize)
	right, bottom := math.Floor(area.High.X/chunkSize), math.Floor(area.High.Y/chunkSize)
	if !((right-left+1)*(bottom-top+1) <= maxChunks) {
		return
	}
	era := t.steps / chunkLife
	for y := int64(top); y <= int64(bottom); y++ {
		for x := int64(left); x <= int64(right); x++ {
			key := chunkKey{x, y}
			c := t.chunks[key]
			if c.version == t.version && c.era == era {
				continue
			}
			if c.version != t.version {
				t.check(key, &c)
			}
			c.version, c.era = t.version, era
			t.chunks[key] = c
		}
	}
}

// check reads a chunk's solids, and traces them again if they have changed.
func (t *terrain) check(key chunkKey, c *chunk) {
	corner := pack.V(float64(key.x), float64(key.y)).Scale(chunkSize)
	area := geom.Box{Low: corner, High: corner.Add(pack.V(chunkSize, chunkSize))}
	t.solids = t.grid.AppendSolids(t.solids[:0], area.Grown(geom.TraceMargin).Rect())
	var stamp geom.Stamp
	for _, solid := range t.solids {
		one := geom.Stamp(solid.Entity).Flag(solid.OneWay)
		t.corners = solid.AppendCorners(t.corners[:0])
		for _, point := range t.corners {
			one = one.Vec(point)
		}
		stamp += one // a sum, since maps may come in any order
	}
	if stamp == c.stamp {
		return
	}
	c.stamp = stamp
	t.dropBody(c)
	tiles := make([]geom.Tile, 0, len(t.solids))
	for _, solid := range t.solids {
		if solid.Bounds.W > 0 && solid.Bounds.H > 0 {
			tiles = append(tiles, geom.Tile{Hull: geom.NewHull(0, solid.AppendCorners(nil)...), Owner: uint64(solid.Entity), OneWay: solid.OneWay})
		}
	}
	var shapes []solver.Shape
	for i, edge := range geom.Trace(tiles, area) {
		part := tilePart | uint64(geom.Stamp(i).Vec(corner))
		shapes = append(shapes, solver.Shape{
			Key: solver.Key{Owner: edge.Owner, Part: part}, Name: edge.Owner, Local: edge.Hull, OneWay: edge.OneWay,
			Friction: defaultFriction, Layer: physics.TileLayer, Tag: uint8(fromTiles),
		})
	}
	if len(shapes) > 0 {
		c.body = t.world.AddBody(0)
		t.world.Build(c.body, solver.Static, 0, shapes, stamp)
	}
}
