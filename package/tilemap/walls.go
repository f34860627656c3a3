package tilemap

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/package/transform"
)

// wall is something that blocks and is not a cell, in the map's space.
type wall struct {
	bounds pack.Rect
	oneWay bool
	figure figure // its real shape; with no points, that is its bounds
	object int    // Tiled's id, for errors
}

// addWalls adds the walls of an object that blocks. Its own properties win over its layer's. A tile object blocks by
// its tile's collision shapes, if that has any.
func (b *builtMap) addWalls(l *Layer, o *tiled.Object) {
	var tileFigures []figure
	if def := b.table.get(Tile(o.Tile)); def != nil {
		tileFigures = def.figures
	}
	properties := Properties(o.Properties)
	oneWay := properties.boolOr("one_way", l.OneWay)
	solid := properties.boolOr("solid", l.Solid || len(tileFigures) > 0)
	if l.Ghost || (!solid && !oneWay) {
		return
	}
	add := func(bounds pack.Rect, shape figure) {
		if bounds.W+bounds.H > 0 { // a line blocks, but a point does not
			b.walls = append(b.walls, wall{bounds: shifted(bounds, l.Offset), oneWay: oneWay, figure: shape.mapped(l.Offset.Add), object: o.ID})
		}
	}
	if len(tileFigures) == 0 {
		add(objectBounds(o), figureOf(o))
	}
	picture := stamp{area: pack.RectAround(pack.Vec(o.Size).Scale(0.5), pictureSize(o)), flips: Tile(o.Tile) & (FlipX | FlipY)}
	for _, shape := range tileFigures {
		placed := shape.mapped(func(p pack.Vec) pack.Vec { return objectToLayer(o, picture.point(p)) })
		add(polygon.Bounds(placed.points...), placed)
	}
}

// wallIndex finds a map's walls by place. It holds them turned and scaled as the map is. The map's position is left out,
// so a map that only moves is not indexed again.
type wallIndex struct {
	pieces []wall    // the walls, with a figure only if they block by it, and then cut into convex parts
	extent pack.Rect // of all the pieces, in the map's space

	filled bool // posed and boxes hold the pieces, in this pose
	pose   pose
	posed  []pack.Solid
	boxes  boxIndex[int]
}

// indexWalls gives a map its wallIndex. It fails for a wall that has to block by its real shape, and has none.
func (m *Map) indexWalls() error {
	index := &wallIndex{}
	for _, w := range m.built.walls {
		if !m.hasRealShapes() || len(w.figure.points) == 0 {
			index.add(wall{bounds: w.bounds, oneWay: w.oneWay})
			continue
		}
		parts, err := w.figure.convexParts()
		if err != nil {
			return fmt.Errorf("%s: object %d: %w", m.Path, w.object, err)
		}
		for _, part := range parts {
			index.add(wall{bounds: polygon.Bounds(part...), oneWay: w.oneWay, figure: figure{points: part}})
		}
	}
	m.built.wallIndex = index
	return nil
}

func (index *wallIndex) add(piece wall) {
	if len(index.pieces) == 0 {
		index.extent = piece.bounds
	}
	index.extent = union(index.extent, piece.bounds)
	index.pieces = append(index.pieces, piece)
}

// near returns the indexes, in order, of the pieces that may touch an area of the world.
func (index *wallIndex) near(area pack.Rect, world *transform.Transform) []int {
	if len(index.pieces) == 0 {
		return nil
	}
	if !index.filled || index.pose != poseOf(world) {
		index.fill(poseOf(world))
	}
	return index.boxes.find(grown(shifted(area, world.Position.Scale(-1)), indexSlack))
}

func (index *wallIndex) fill(now pose) {
	index.filled = true
	index.pose = now
	index.posed = index.posed[:0]
	index.boxes.clear()
	turned := transform.Transform{Rotation: now.rotation, Scale: now.scale}
	for i, piece := range index.pieces {
		solid := pack.Solid{Bounds: rectToWorld(&turned, piece.bounds)}
		if piece.figure.points != nil {
			solid = solidOf(mapPoints(piece.figure.points, now.apply))
		}
		index.posed = append(index.posed, solid)
		index.boxes.add(i, boxAround(solid.Bounds))
	}
}
