package geom

import (
	"math"

	"github.com/jengine-go/jengine/package/portable"
)

// Hull is all that lies within Radius of a convex core. A core of one point makes a circle, and one of two a capsule.
type Hull struct {
	Points  []Vec // the core's corners, clockwise
	Normals []Vec // of the side that starts at each corner; a circle has none
	Center  Vec   // the mean of the corners
	Radius  float64
	// Edge marks one link of a chain, which blocks only on the side of its first normal.
	Edge bool
	// lean is, for each end of an edge, the cosine of the most that a contact's normal may lean over it: as far as the
	// next link's normal at a peak, and not at all where the chain is flat or hollow.
	lean [2]float64
}

// NewHull returns the hull of some corners, which it keeps.
func NewHull(radius float64, points ...Vec) Hull {
	h := Hull{Radius: radius}
	h.SetPoints(points)
	return h
}

// SetPoints gives the hull other corners, which it keeps. It uses its normals' memory again.
func (h *Hull) SetPoints(points []Vec) {
	h.Points, h.Normals, h.Center = points, h.Normals[:0], Vec{}
	for i, point := range points {
		h.Center = h.Center.Add(point.Scale(1 / float64(len(points))))
		if len(points) > 1 {
			h.Normals = append(h.Normals, outward(point, points[h.next(i)]))
		}
	}
}

// NewBox returns a box about the origin, whose corners are rounded by up to half of its shorter side.
func NewBox(half Vec, radius float64) Hull {
	radius = min(radius, half.X, half.Y)
	x, y := half.X-radius, half.Y-radius
	switch {
	case x < epsilon && y < epsilon:
		return NewHull(radius, Vec{})
	case x < epsilon || y < epsilon:
		return NewHull(radius, Vec{X: -x, Y: -y}, Vec{X: x, Y: y})
	}
	return NewHull(radius, Vec{X: -x, Y: -y}, Vec{X: x, Y: -y}, Vec{X: x, Y: y}, Vec{X: -x, Y: y})
}

// NewEdge returns the link of a chain between two points. One that runs to the right blocks from above. before and
// after are the chain's points on either side; where the chain ends, give the link's other end.
func NewEdge(before, from, to, after Vec) Hull {
	h := NewHull(0, from, to)
	h.Edge = true
	along := to.Sub(from).Unit()
	h.lean = [2]float64{leanAt(from.Sub(before).Unit(), along), leanAt(along, after.Sub(to).Unit())}
	return h
}

// leanAt returns a lean for the corner at which a chain turns from one direction to another.
func leanAt(in, out Vec) float64 {
	const slack = 0.01 // radians, so that rounding leaves no normal that neither link takes
	sin, cos := in.Cross(out), in.Dot(out)
	switch {
	case sin > epsilon:
		return cos - float64(slack*sin)
	case cos < 0 && sin > -epsilon: // it doubles back, as a free end does
		return -1
	}
	return 1
}

// next returns the index of the corner after one.
func (h *Hull) next(i int) int {
	if i+1 == len(h.Points) {
		return 0
	}
	return i + 1
}

// Place makes h a copy of a hull that is turned and then moved. It uses h's memory again.
func (h *Hull) Place(from *Hull, turn Turn, move Vec) {
	h.Points, h.Normals = h.Points[:0], h.Normals[:0]
	for _, point := range from.Points {
		h.Points = append(h.Points, turn.Apply(point).Add(move))
	}
	for _, normal := range from.Normals {
		h.Normals = append(h.Normals, turn.Apply(normal))
	}
	h.Center = turn.Apply(from.Center).Add(move)
	h.Radius, h.Edge, h.lean = from.Radius, from.Edge, from.lean
}

// Bounds returns the smallest box that holds the hull.
func (h *Hull) Bounds() Box {
	bounds := Box{Low: h.Center, High: h.Center}
	for _, point := range h.Points {
		bounds.include(Box{Low: point, High: point})
	}
	return bounds.Grown(h.Radius)
}

// Thickness returns the distance from the centre to the nearest side.
func (h *Hull) Thickness() float64 {
	if len(h.Normals) == 0 {
		return h.Radius
	}
	nearest := math.MaxFloat64
	for i, normal := range h.Normals {
		nearest = min(nearest, normal.Dot(h.Points[i].Sub(h.Center)))
	}
	return nearest + h.Radius
}

// CoreReach returns the distance from a point to the farthest corner of the core.
func (h *Hull) CoreReach(from Vec) float64 {
	reach := 0.0
	for _, point := range h.Points {
		reach = max(reach, point.Distance(from))
	}
	return reach
}

// Faces reports whether a point is on the side from which the hull blocks. Only an edge has another.
func (h *Hull) Faces(point Vec) bool { return !h.Edge || h.Normals[0].Dot(point.Sub(h.Points[0])) >= 0 }

// Moments are the integrals over an area of 1, of the position, and of the squared distance from the origin.
// Times a density they give a mass, its centre and its inertia.
type Moments struct {
	Area   float64
	First  Vec
	Second float64
}

// Add adds weight times the moments of a piece, which were taken about a point.
func (m *Moments) Add(piece Moments, about Vec, weight float64) {
	second := piece.Second + float64(2*about.Dot(piece.First)) + float64(piece.Area*about.Dot(about))
	m.Area += float64(weight * piece.Area)
	m.First = m.First.Add(piece.First.Add(about.Scale(piece.Area)).Scale(weight))
	m.Second += float64(weight * second)
}

// Moments returns the hull's, exactly: each side has a triangle to the centre and a strip outside, and each corner a sector.
func (h *Hull) Moments() Moments {
	var sum Moments
	r := h.Radius
	square := float64(r * r)
	if len(h.Normals) == 0 {
		sum.Add(Moments{Area: math.Pi * square, Second: math.Pi * square * square / 2}, h.Center, 1)
	}
	for i, normal := range h.Normals {
		from, to, nextNormal := h.Points[i], h.Points[h.next(i)], h.Normals[h.next(i)]
		a, b := from.Sub(h.Center), to.Sub(h.Center)
		triangle := Moments{Area: 1, First: a.Add(b).Scale(1.0 / 3), Second: (a.Dot(a) + a.Dot(b) + b.Dot(b)) / 6}
		sum.Add(triangle, h.Center, a.Cross(b)/2)

		length := from.Distance(to)
		strip := Moments{Area: 1, Second: (float64(length*length) + square) / 12}
		sum.Add(strip, from.Lerp(to, 0.5).Add(normal.Scale(r/2)), length*r)

		angle := math.Abs(portable.Atan2(normal.Cross(nextNormal), normal.Dot(nextNormal)))
		sector := Moments{Area: angle / 2, First: Perp(normal.Sub(nextNormal)).Scale(r / 3), Second: angle * square / 4}
		sum.Add(sector, to, square)
	}
	return sum
}

// Outline calls line for each piece of the way round the hull, clockwise. An edge is one line.
func (h *Hull) Outline(line func(from, to Vec)) {
	switch {
	case h.Edge:
		line(h.Points[0], h.Points[1])
	case len(h.Normals) == 0:
		h.outlineCorner(h.Center, Vec{X: 1}, Vec{X: -1}, line)
		h.outlineCorner(h.Center, Vec{X: -1}, Vec{X: 1}, line)
	default:
		for i, normal := range h.Normals {
			out, corner := normal.Scale(h.Radius), h.Points[h.next(i)]
			line(h.Points[i].Add(out), corner.Add(out))
			h.outlineCorner(corner, normal, h.Normals[h.next(i)], line)
		}
	}
}

// outlineCorner draws the arc about a corner from one normal to the next.
func (h *Hull) outlineCorner(corner, normal, last Vec, line func(from, to Vec)) {
	if h.Radius == 0 {
		return
	}
	step := TurnOf(math.Pi / 12)
	for normal != last {
		next := step.Apply(normal)
		if next.Cross(last) < epsilon {
			next = last
		}
		line(corner.Add(normal.Scale(h.Radius)), corner.Add(next.Scale(h.Radius)))
		normal = next
	}
}
