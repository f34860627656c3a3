package light

import (
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// edge is one side of a wall. The sides go clockwise round it.
type edge struct{ from, to pack.Vec }

// edgeKey is an edge rounded to a fine grid, so that two walls' copies of one side are equal.
type edgeKey struct{ fromX, fromY, toX, toY int64 }

func keyOf(from, to pack.Vec) edgeKey {
	const stepsPerPixel = 64
	round := func(coordinate float64) int64 { return int64(math.Round(coordinate * stepsPerPixel)) }
	return edgeKey{fromX: round(from.X), fromY: round(from.Y), toX: round(to.X), toY: round(to.Y)}
}

// walls finds the outlines of what casts shadows. It keeps its slices from frame to frame.
type walls struct {
	edges   []edge
	indexOf map[edgeKey]int // in edges, while they are being found
	solids  []pack.Solid
	corners []pack.Vec              // of one solid
	addEdge func(from, to pack.Vec) // add, bound once
}

// find fills w.edges with the sides of the walls in an area, but for those that two walls share.
func (w *walls) find(h *pack.Host, area pack.Rect) {
	w.edges = w.edges[:0]
	if w.indexOf == nil {
		w.indexOf = map[edgeKey]int{}
	}
	clear(w.indexOf)
	if tiles := pack.Get[pack.SolidGrid](h); tiles != nil {
		w.solids = tiles.AppendSolids(w.solids[:0], area)
		for i := range w.solids {
			w.addSolid(w.solids[i])
		}
	}
	if bodies := pack.Get[pack.StaticBodies](h); bodies != nil {
		bodies.OutlineStatic(area, w.addEdge)
	}
	w.edges = slices.DeleteFunc(w.edges, func(e edge) bool { return e.from == e.to })
}

func (w *walls) addSolid(solid pack.Solid) {
	w.corners = solid.AppendCorners(w.corners[:0])
	for i, corner := range w.corners {
		w.add(corner, w.corners[(i+1)%len(w.corners)])
	}
}

// add adds a side. If another wall has the same one the other way round, it is inside the two, and both are left as mere points.
func (w *walls) add(from, to pack.Vec) {
	key := keyOf(from, to)
	if _, isRepeat := w.indexOf[key]; isRepeat { // of a wall that lies exactly on another, as on a second layer
		return
	}
	if other, isShared := w.indexOf[keyOf(to, from)]; isShared {
		w.edges[other] = edge{}
		from = to
	}
	w.indexOf[key] = len(w.edges)
	w.edges = append(w.edges, edge{from: from, to: to})
}
