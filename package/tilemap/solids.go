package tilemap

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// wall is a blocking rectangle that is not a cell, in the map's space.
type wall struct {
	bounds pack.Rect
	oneWay bool
}

// solidCollector gathers the solids that touch an area, from one map after another.
type solidCollector struct {
	found  []pack.Solid
	area   pack.Rect           // of the world
	entity ecs.Entity          // that has the map being searched
	world  transform.Transform // that entity's
}

// AppendSolids appends the blocking cells, of every map, that overlap or touch an area of the world.
// It makes the system a [pack.SolidGrid]. The cells of a rotated map block as their upright bounds.
func (s *System) AppendSolids(into []pack.Solid, area pack.Rect) []pack.Solid {
	collector := solidCollector{found: into, area: area}
	for e, row := range s.mapQuery.All() {
		if m := row.A; m.built != nil {
			collector.entity = e
			collector.world = s.transforms.World(e)
			collector.addMap(m)
		}
	}
	return collector.found
}

// SolidAt reports whether any map blocks a point of the world. A one-way tile counts.
func (s *System) SolidAt(point pack.Vec) bool {
	s.scratchSolids = s.AppendSolids(s.scratchSolids[:0], pack.Rect{X: point.X, Y: point.Y})
	return slices.ContainsFunc(s.scratchSolids, func(solid pack.Solid) bool { return solid.Bounds.Contains(point) })
}

func (c *solidCollector) addMap(m *Map) {
	const slack = 1e-6 // pixels, so that rounding loses no cell that only touches
	margin := m.built.table.overhang + slack
	if c.world.Rotation != 0 { // a turned cell blocks as its upright bounds, which are larger
		margin += max(m.TileSize.X, m.TileSize.Y)
	}
	near := grown(rectToLocal(&c.world, c.area), margin)
	for i := range m.Layers {
		if !m.Layers[i].Ghost {
			c.addLayer(m, &m.Layers[i], near)
		}
	}
	for _, w := range m.built.walls {
		c.addIfTouching(w.bounds, w.oneWay)
	}
}

// addLayer looks at the cells of a layer that are in near, a rectangle of the map's space.
func (c *solidCollector) addLayer(m *Map, l *Layer, near pack.Rect) {
	var blank tileDef // stands for a tile that has no definition, which may still be in a solid layer
	left, top, right, bottom := l.cellRange(shifted(near, l.Offset.Scale(-1)), m.TileSize)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			t := l.Tiles[y*l.Width+x]
			if t.ID() == 0 {
				continue
			}
			def := m.built.table.get(t)
			if def == nil {
				def = &blank
			}
			if !def.solid && !l.Solid && !l.OneWay {
				continue
			}
			cell := l.cellRect(x, y, m.TileSize)
			oneWay := def.oneWay || l.OneWay
			if def.boxes == nil {
				c.addIfTouching(cell, oneWay)
			}
			for _, box := range def.boxes {
				c.addIfTouching(placeBox(def.area(cell, t), box, t), oneWay)
			}
		}
	}
}

// placeBox returns where a box, given as fractions of an unflipped tile, is when the tile covers area with its flips.
func placeBox(area, box pack.Rect, t Tile) pack.Rect {
	if t&FlipDiagonal != 0 {
		box = pack.Rect{X: box.Y, Y: box.X, W: box.H, H: box.W}
	}
	if t&FlipX != 0 {
		box.X = 1 - box.X - box.W
	}
	if t&FlipY != 0 {
		box.Y = 1 - box.Y - box.H
	}
	return pack.Rect{X: area.X + float64(box.X*area.W), Y: area.Y + float64(box.Y*area.H), W: box.W * area.W, H: box.H * area.H}
}

// addIfTouching keeps a blocking rectangle of the map's space, if it overlaps or touches the area.
func (c *solidCollector) addIfTouching(local pack.Rect, oneWay bool) {
	solid, area := rectToWorld(&c.world, local), c.area
	touchesX := solid.X <= area.X+area.W && area.X <= solid.X+solid.W
	touchesY := solid.Y <= area.Y+area.H && area.Y <= solid.Y+solid.H
	if touchesX && touchesY {
		c.found = append(c.found, pack.Solid{Bounds: solid, OneWay: oneWay, Entity: c.entity})
	}
}
