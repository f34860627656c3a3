package tilemap

import (
	"image"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/grid"
	"github.com/jengine-go/jengine/package/transform"
)

// solidCollector gathers the solids that touch an area, from one map after another.
type solidCollector struct {
	found  []pack.Solid
	area   pack.Rect           // of the world
	entity ecs.Entity          // that has the map being searched
	world  transform.Transform // that entity's
}

// AppendSolids appends the blocking cells, of every map, that overlap or touch an area of the world.
// It makes the system a [pack.SolidGrid]. Without [Map.Slopes], the cells of a rotated map block as their upright bounds.
func (s *System) AppendSolids(into []pack.Solid, area pack.Rect) []pack.Solid {
	collector := solidCollector{found: into, area: area}
	s.eachMap(func(e ecs.Entity) { s.collect(&collector, e) })
	return collector.found
}

// eachMap visits the entities that have a map now. The query alone would not do: until the outermost loop over entities
// ends, it still shows the maps that were removed in that loop, and none that were added.
func (s *System) eachMap(visit func(e ecs.Entity)) {
	if s.host.World().Depth() == 0 {
		clear(s.addedInLoop)
	}
	for e := range s.mapQuery.All() {
		if s.maps.Has(e) && !s.addedInLoop[e] {
			visit(e)
		}
	}
	if len(s.addedInLoop) == 0 {
		return
	}
	for _, e := range slices.Sorted(maps.Keys(s.addedInLoop)) {
		if s.maps.Has(e) {
			visit(e)
		}
	}
}

// countMaps returns how many maps there are. Inside a loop over entities it may count too many.
func (s *System) countMaps() int {
	if s.host.World().Depth() == 0 {
		return s.mapQuery.Len()
	}
	return s.mapQuery.Len() + len(s.addedInLoop)
}

// trackAddedInLoops keeps addedInLoop.
func (s *System) trackAddedInLoops() {
	s.addedInLoop = map[ecs.Entity]bool{}
	s.maps.OnAdd(func(e ecs.Entity) {
		if s.host.World().Depth() > 0 {
			s.addedInLoop[e] = true
		}
	})
	pack.FrameEnd.On(s.host, func(float64) { clear(s.addedInLoop) })
}

// collect adds the solids of an entity's map, if it has one.
func (s *System) collect(c *solidCollector, e ecs.Entity) {
	if m := s.maps.Get(e); m != nil && m.built != nil {
		c.entity = e
		c.world = s.transforms.World(e)
		c.addMap(m)
	}
}

// solidsChanged emits [pack.SolidsChanged] for all of the world that a map could block.
func (s *System) solidsChanged(e ecs.Entity, m *Map) {
	if m.built != nil && m.built.wallIndex != nil {
		world := s.transforms.World(e)
		pack.SolidsChanged.Emit(s.host, rectToWorld(&world, m.solidExtent(&world)))
	}
}

// SolidAt reports whether any map blocks a point of the world. A one-way tile counts.
func (s *System) SolidAt(point pack.Vec) bool {
	s.scratchSolids = s.AppendSolids(s.scratchSolids[:0], pack.Rect{X: point.X, Y: point.Y})
	return slices.ContainsFunc(s.scratchSolids, func(solid pack.Solid) bool { return solidContains(solid, point) })
}

// searchMargin returns how far outside its cell, in the map's space, a tile may block.
func (m *Map) searchMargin(world *transform.Transform) float64 {
	const slack = 1e-6                                              // pixels, so that rounding loses no cell that only touches
	margin := m.overhang() + float64(2*m.built.table.reach) + slack // twice, for a corner of a turned tile
	if world.Rotation != 0 {                                        // a turned cell blocks as its upright bounds, which are larger
		side := max(m.TileSize.X, m.TileSize.Y)
		for i := range m.Layers {
			side = max(side, m.Layers[i].TileSize.X, m.Layers[i].TileSize.Y)
		}
		margin += side
	}
	return margin
}

func (c *solidCollector) addMap(m *Map) {
	near := grown(rectToLocal(&c.world, c.area), m.searchMargin(&c.world))
	for i := range m.Layers {
		if l := &m.Layers[i]; !l.Ghost && len(l.Tiles) > 0 {
			layout := m.gridOf(l)
			c.addLayer(m, &layout, l, near)
		}
	}
	walls := m.built.wallIndex
	for _, i := range walls.near(c.area, &c.world) {
		piece := &walls.pieces[i]
		if piece.figure.points == nil {
			c.addBox(piece.bounds, piece.oneWay)
		} else {
			c.addPosed(walls.posed[i], c.world.Position, piece.oneWay)
		}
	}
}

// addLayer looks at the cells of a layer that are in near, a rectangle of the map's space.
func (c *solidCollector) addLayer(m *Map, layout *grid.Grid, l *Layer, near pack.Rect) {
	var blank tileDef // stands for a tile that has no definition, which may still be in a solid layer
	layout.Visit(l.cells(), shifted(near, l.Offset.Scale(-1)), grid.Order{}, func(cell image.Point) {
		t := l.tileAt(cell)
		if t.ID() == 0 {
			return
		}
		def := m.built.table.get(t)
		if def == nil {
			def = &blank
		}
		if !def.solid && !l.Solid && !l.OneWay {
			return
		}
		box, oneWay := shifted(layout.Box(cell), l.Offset), def.oneWay || l.OneWay
		if l.TileSize != (pack.Vec{}) { // tiles' shapes are worked out for the map's own cells
			c.addBox(box, oneWay)
		} else {
			c.addTile(m, def, t, box, oneWay)
		}
	})
}

// addTile adds the solids of a tile that blocks, in a cell of the map's space.
func (c *solidCollector) addTile(m *Map, def *tileDef, t Tile, cell pack.Rect, oneWay bool) {
	switch {
	case def.parts != nil || !m.Orientation.isOrthogonal() || (m.Slopes && c.world.Rotation != 0):
		corner := c.world.Apply(cell.Min())
		for _, solid := range m.tileSolids(def, t, poseOf(&c.world)) {
			c.addPosed(solid, corner, oneWay)
		}
	case def.boxes == nil:
		c.addBox(cell, oneWay)
	default:
		for _, box := range def.boxes {
			c.addBox(m.stampOf(def, cell, t).box(box), oneWay)
		}
	}
}

// addBox adds a blocking rectangle of the map's space.
func (c *solidCollector) addBox(local pack.Rect, oneWay bool) {
	c.addIfTouching(rectToWorld(&c.world, local), nil, oneWay)
}

// addPosed adds a solid that is already turned and scaled, and is measured from a point of the world.
func (c *solidCollector) addPosed(solid pack.Solid, from pack.Vec, oneWay bool) {
	c.addIfTouching(shifted(solid.Bounds, from), solid.Hull, oneWay)
}

// addIfTouching keeps a solid whose bounds, in the world, overlap or touch the area.
func (c *solidCollector) addIfTouching(bounds pack.Rect, hull *pack.Hull, oneWay bool) {
	area := c.area
	touchesX := bounds.X <= area.X+area.W && area.X <= bounds.X+bounds.W
	touchesY := bounds.Y <= area.Y+area.H && area.Y <= bounds.Y+bounds.H
	if touchesX && touchesY {
		c.found = append(c.found, pack.Solid{Bounds: bounds, OneWay: oneWay, Entity: c.entity, Hull: hull})
	}
}
