package polygon

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// Triangulator cuts polygons into triangles by clipping ears. An ear is a corner that turns the polygon's own way, and whose
// triangle holds no other corner. The zero value is ready, and keeps its memory from call to call.
type Triangulator struct {
	points         []pack.Vec
	winding        float64  // 1 or -1, by which way round the points go
	previous, next []uint32 // the ring of the corners that are left
	dents          []uint32 // those that turn the other way, which are the only ones that can be in an ear
	indices        []uint32
}

// turnAt is twice the area of a triangle: above zero if it turns clockwise on the screen.
func turnAt(a, b, c pack.Vec) float64 { return b.Sub(a).Cross(c.Sub(a)) }

// Triangles returns three indexes into points for each triangle, which goes the same way round as the polygon.
// They are good until the next call.
func (t *Triangulator) Triangles(points []pack.Vec) []uint32 {
	t.start(points)
	corner, failures := uint32(0), 0
	for left := len(points); left >= 3; {
		// A polygon that crosses itself may have no ear. A corner is then cut anyway, so that this ends.
		if !t.isEar(corner) && failures < left {
			corner = t.next[corner]
			failures++
			continue
		}
		if failures == left {
			t.dents = t.dents[:0]
		}
		corner = t.cut(corner)
		failures = 0
		left--
	}
	return t.indices
}

func (t *Triangulator) start(points []pack.Vec) {
	t.points = points
	t.previous, t.next, t.dents, t.indices = t.previous[:0], t.next[:0], t.dents[:0], t.indices[:0]
	count := uint32(len(points))
	for i := range count {
		t.previous = append(t.previous, (i+count-1)%count)
		t.next = append(t.next, (i+1)%count)
	}
	t.winding = 1
	if doubleArea(points) < 0 {
		t.winding = -1
	}
	for i := range count {
		if t.turn(i) <= 0 {
			t.dents = append(t.dents, i)
		}
	}
}

// turn is above zero if a corner turns the polygon's own way.
func (t *Triangulator) turn(corner uint32) float64 {
	return t.winding * turnAt(t.points[t.previous[corner]], t.points[corner], t.points[t.next[corner]])
}

// isEar is also true of a corner that does not turn at all, since cutting it changes nothing.
func (t *Triangulator) isEar(corner uint32) bool {
	if turn := t.turn(corner); turn <= 0 {
		return turn == 0
	}
	a, b, c := t.points[t.previous[corner]], t.points[corner], t.points[t.next[corner]]
	for _, dent := range t.dents {
		p := t.points[dent]
		isInside := t.winding*turnAt(a, b, p) >= 0 && t.winding*turnAt(b, c, p) >= 0 && t.winding*turnAt(c, a, p) >= 0
		if isInside && p != a && p != b && p != c {
			return false
		}
	}
	return true
}

// cut takes a corner out of the ring, and returns one to try next.
func (t *Triangulator) cut(corner uint32) uint32 {
	before, after := t.previous[corner], t.next[corner]
	if t.turn(corner) > 0 {
		t.indices = append(t.indices, before, corner, after)
	}
	t.next[before], t.previous[after] = after, before
	t.dents = slices.DeleteFunc(t.dents, func(dent uint32) bool { return dent == corner || dent == before || dent == after })
	for _, neighbour := range [...]uint32{before, after} {
		if t.turn(neighbour) <= 0 {
			t.dents = append(t.dents, neighbour)
		}
	}
	return t.next[after] // not a neighbour, which would make a fan of slivers
}
