package swarm

import (
	"image"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// cellsOfMap returns the rectangle of cells that holds all of a map's layers. Where those do not say, as in a world, a map
// with only objects or one whose layers have cells of their own size, it holds the map's bounds.
func (ts *terrains) cellsOfMap(t *terrain, m *tilemap.Map) (first route.Cell, width, height int) {
	var cells image.Rectangle
	for i := range m.Layers {
		l := &m.Layers[i]
		cells = cells.Union(image.Rect(l.Column, l.Row, l.Column+l.Width, l.Row+l.Height()))
	}
	hasOwnSize := func(l tilemap.Layer) bool { return l.TileSize != pack.Vec{} }
	if bounds := ts.tiles.Bounds(t.entity); bounds.W > 0 && (cells.Empty() || slices.ContainsFunc(m.Layers, hasOwnSize)) {
		cells = image.Rectangle{}
		for _, corner := range (pack.Solid{Bounds: bounds}).AppendCorners(nil) {
			column, row := ts.tiles.CellAt(t.patternMap(), corner.Lerp(bounds.Center(), 1e-6)) // just inside
			cells = cells.Union(image.Rect(column, row, column+1, row+1))
		}
	}
	return route.Cell{Column: cells.Min.X, Row: cells.Min.Y}, cells.Dx(), cells.Dy()
}

// layoutOfMap measures where a map's cells are in the world, from its first.
func (ts *terrains) layoutOfMap(e ecs.Entity, first route.Cell) route.Layout {
	m := ts.maps.Get(e)
	origin := ts.tiles.CellCenter(e, first.Column, first.Row)
	to := func(column, row int) pack.Vec {
		return ts.tiles.CellCenter(e, first.Column+column, first.Row+row).Sub(origin)
	}
	across, down := to(2, 0).Scale(0.5), to(0, 2).Scale(0.5)
	layout := route.Layout{Origin: route.Point(origin), Across: route.Point(across), Down: route.Point(down)}
	if m.Orientation != tilemap.Staggered && m.Orientation != tilemap.Hexagonal {
		return layout
	}
	world := ts.transforms.World(e)
	if m.StaggerX {
		layout.OddColumn = route.Point(to(1, 0).Sub(across))
		layout.Corners = staggeredCorners(down, across, turned(pack.V(m.TileSize.X/2, 0), world))
	} else {
		layout.OddRow = route.Point(to(0, 1).Sub(down))
		layout.Corners = staggeredCorners(across, down, turned(pack.V(0, m.TileSize.Y/2), world))
	}
	return layout
}

// staggeredCorners returns the shape of cells that lie in shifted lines. It is given the way along a line from cell to
// cell, the way from line to line, and the way from a cell's middle to the tip that fits into the next line.
func staggeredCorners(along, between, tip pack.Vec) (corners []route.Point) {
	flank, halfSide := along.Scale(0.5), between.Sub(tip)
	half := []pack.Vec{flank.Sub(halfSide), flank.Add(halfSide), tip}
	if isDiamond := halfSide.Len() < 1e-6*tip.Len(); isDiamond {
		half = []pack.Vec{flank, tip}
	}
	for _, sign := range []float64{1, -1} {
		for _, corner := range half {
			corners = append(corners, route.Point(corner.Scale(sign)))
		}
	}
	return corners
}

// placeLayout takes a layout from an entity's own space to the world.
func placeLayout(l route.Layout, world transform.Transform) route.Layout {
	l.Origin = route.Point(world.Apply(pack.Vec(l.Origin)))
	for _, way := range []*route.Point{&l.Across, &l.Down, &l.OddRow, &l.OddColumn} {
		*way = route.Point(turned(pack.Vec(*way), world))
	}
	for i, corner := range l.Corners {
		l.Corners[i] = route.Point(turned(pack.Vec(corner), world))
	}
	return l
}

// turned takes a direction from an entity's own space to the world.
func turned(v pack.Vec, world transform.Transform) pack.Vec {
	return v.Mul(world.Scale).Rotate(world.Rotation)
}
