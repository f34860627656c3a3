package tilemap

import (
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/transform"
)

// outlineSlack, as a fraction of a solid's bounds, is the rounding that an outline overlooks.
const outlineSlack = 1e-9

// pose is how a map is turned and scaled. Outlines depend on that, and not on where the map is.
type pose struct {
	rotation float64
	scale    pack.Vec
}

func poseOf(world *transform.Transform) pose {
	return pose{rotation: world.Rotation, scale: world.Scale}
}

func (p pose) apply(point pack.Vec) pack.Vec { return point.Mul(p.scale).Rotate(p.rotation) }

// solidOf returns the solid for a convex polygon, whose corners may go either way round. It overwrites them.
// An upright rectangle gets no outline.
func solidOf(corners []pack.Vec) pack.Solid {
	bounds := polygon.Bounds(corners...)
	if hasArea := bounds.W > 0 && bounds.H > 0; !hasArea {
		return pack.Solid{Bounds: bounds}
	}
	doubleArea := 0.0
	for i, p := range corners {
		corners[i] = pack.V(snapToEnds((p.X-bounds.X)/bounds.W), snapToEnds((p.Y-bounds.Y)/bounds.H))
	}
	for i, p := range corners {
		doubleArea += p.Cross(corners[(i+1)%len(corners)])
	}
	if isBox := math.Abs(doubleArea) > 2-outlineSlack; isBox {
		return pack.Solid{Bounds: bounds}
	}
	if doubleArea < 0 {
		slices.Reverse(corners)
	}
	return pack.Solid{Bounds: bounds, Hull: &pack.Hull{Points: corners}}
}

// snapToEnds makes a fraction that is all but 0 or 1 exactly so, which keeps a side upright after a quarter turn.
func snapToEnds(fraction float64) float64 {
	if end := math.Round(fraction); math.Abs(fraction-end) < outlineSlack {
		return end
	}
	return fraction
}

// solidContains reports whether a point is in the part of a solid that blocks.
func solidContains(solid pack.Solid, point pack.Vec) bool {
	if !solid.Bounds.Contains(point) {
		return false
	}
	if solid.Hull == nil {
		return true
	}
	fraction := pack.V((point.X-solid.Bounds.X)/solid.Bounds.W, (point.Y-solid.Bounds.Y)/solid.Bounds.H)
	corners := solid.Hull.Points
	for i, from := range corners {
		side := corners[(i+1)%len(corners)].Sub(from)
		if side.Cross(fraction.Sub(from)) < -outlineSlack {
			return false
		}
	}
	return true
}

// outlineCache holds the solids of each tile that searches have met, with its flips, for as long as the map keeps its pose.
type outlineCache struct {
	pose   pose
	solids map[Tile][]pack.Solid
}

// tileSolids returns the real shapes by which a tile blocks, measured in the world from the top left of its cell.
func (m *Map) tileSolids(def *tileDef, t Tile, now pose) []pack.Solid {
	cache := m.built.outlines
	if cache.solids == nil || cache.pose != now {
		*cache = outlineCache{pose: now, solids: map[Tile][]pack.Solid{}}
	}
	if def.parts == nil {
		t = 0 // all tiles that fill their cells are alike
	}
	solids, known := cache.solids[t]
	if known {
		return solids
	}
	for _, part := range m.tileParts(def, t) {
		solids = append(solids, solidOf(mapPoints(part, now.apply)))
	}
	cache.solids[t] = solids
	return solids
}

// tileParts returns the convex polygons by which a tile blocks, in the map's pixels from the top left of its cell.
func (m *Map) tileParts(def *tileDef, t Tile) (parts [][]pack.Vec) {
	cell := pack.Rect{W: m.TileSize.X, H: m.TileSize.Y}
	if def.parts == nil {
		return [][]pack.Vec{mapPoints(m.built.cellParts[0], stamp{area: cell}.point)}
	}
	placed := m.stampOf(def, cell, t)
	if def.partsFitCell {
		placed.area = cell
	}
	for _, part := range def.parts {
		parts = append(parts, mapPoints(part, placed.point))
	}
	return parts
}
