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

// gatherer collects the solids of one map that touch an area.
type gatherer struct {
	found  []pack.Solid
	area   pack.Rect
	entity ecs.Entity
	world  transform.Transform
}

// AppendSolids appends the blocking cells, of every map, that overlap or touch an area of the world.
// It makes the system a [pack.SolidGrid]. The cells of a rotated map block as their upright bounds.
func (s *System) AppendSolids(into []pack.Solid, area pack.Rect) []pack.Solid {
	g := gatherer{found: into, area: area}
	for e, row := range s.all.All() {
		m := row.A
		if m.built == nil {
			continue
		}
		g.entity, g.world = e, s.transforms.World(e)
		margin := m.built.kinds.reach + 1e-6 // so that rounding loses no cell that only touches
		if g.world.Rotation != 0 {
			margin += max(m.TileSize.X, m.TileSize.Y)
		}
		near := grown(rectToLocal(&g.world, area), margin)
		for i := range m.Layers {
			if !m.Layers[i].Ghost {
				g.layer(m, &m.Layers[i], near)
			}
		}
		for _, w := range m.built.walls {
			g.add(w.bounds, w.oneWay)
		}
	}
	return g.found
}

// SolidAt reports whether any map blocks a point of the world. A one-way tile counts.
func (s *System) SolidAt(point pack.Vec) bool {
	s.found = s.AppendSolids(s.found[:0], pack.Rect{X: point.X, Y: point.Y})
	return slices.ContainsFunc(s.found, func(solid pack.Solid) bool { return solid.Bounds.Contains(point) })
}

func (g *gatherer) layer(m *Map, l *Layer, near pack.Rect) {
	var plain kind
	left, top, right, bottom := l.span(shifted(near, l.Offset.Scale(-1)), m.TileSize)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			t := l.Tiles[y*l.Width+x]
			if t.ID() == 0 {
				continue
			}
			k := m.built.kinds.get(t)
			if k == nil {
				k = &plain
			}
			if !k.solid && !l.Solid && !l.OneWay {
				continue
			}
			cell := l.cell(x, y, m.TileSize)
			if k.boxes == nil {
				g.add(cell, k.oneWay || l.OneWay)
			}
			for _, box := range k.boxes {
				g.add(partOf(k.area(cell, t), box, t), k.oneWay || l.OneWay)
			}
		}
	}
}

// partOf returns a box, given as fractions of an unflipped tile, where the tile's flips put it.
func partOf(area, box pack.Rect, t Tile) pack.Rect {
	if t&FlipDiagonal != 0 {
		box = pack.Rect{X: box.Y, Y: box.X, W: box.H, H: box.W}
	}
	if t&FlipX != 0 {
		box.X = 1 - box.X - box.W
	}
	if t&FlipY != 0 {
		box.Y = 1 - box.Y - box.H
	}
	return pack.Rect{X: area.X + box.X*area.W, Y: area.Y + box.Y*area.H, W: box.W * area.W, H: box.H * area.H}
}

func (g *gatherer) add(local pack.Rect, oneWay bool) {
	b, a := rectToWorld(&g.world, local), g.area
	if b.X <= a.X+a.W && a.X <= b.X+b.W && b.Y <= a.Y+a.H && a.Y <= b.Y+b.H {
		g.found = append(g.found, pack.Solid{Bounds: b, OneWay: oneWay, Entity: g.entity})
	}
}
