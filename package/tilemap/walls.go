package tilemap

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// wall is a blocking rectangle that is not a cell, in the map's space.
type wall struct {
	bounds pack.Rect
	oneWay bool
}

// wallIndex finds a map's walls by place. It holds them turned and scaled as the map is, because a turned wall blocks
// as its upright bounds. The map's position is left out, so a map that only moves is not indexed again.
type wallIndex struct {
	extent pack.Rect // of all the walls, in the map's space
	boxes  boxIndex[int]

	filled   bool // boxes holds the walls, with this rotation and scale
	rotation float64
	scale    pack.Vec
}

func newWallIndex(walls []wall) *wallIndex {
	index := &wallIndex{}
	for i, w := range walls {
		if i == 0 {
			index.extent = w.bounds
		}
		index.extent = union(index.extent, w.bounds)
	}
	return index
}

// wallsNear returns the indexes, in order, of the walls that may touch an area of the world.
func (b *builtMap) wallsNear(area pack.Rect, world *transform.Transform) []int {
	if len(b.walls) == 0 {
		return nil
	}
	index := b.wallIndex
	if !index.filled || index.rotation != world.Rotation || index.scale != world.Scale {
		index.fill(b.walls, world.Rotation, world.Scale)
	}
	return index.boxes.find(grown(shifted(area, world.Position.Scale(-1)), indexSlack))
}

func (index *wallIndex) fill(walls []wall, rotation float64, scale pack.Vec) {
	index.filled = true
	index.rotation = rotation
	index.scale = scale
	index.boxes.clear()
	turned := transform.Transform{Rotation: rotation, Scale: scale}
	for i, w := range walls {
		index.boxes.add(i, boxAround(rectToWorld(&turned, w.bounds)))
	}
}
