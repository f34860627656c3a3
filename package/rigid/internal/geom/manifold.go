package geom

import "math"

const (
	// faceBias, in pixels, keeps two sides that lie flat on each other from taking turns as the reference.
	faceBias = 0.05
	// flushCosine is how nearly a gap must lie along a side's normal for round hulls to meet at that side: within a degree.
	flushCosine = 0.99985
)

// Manifold is where two hulls touch, or nearly do.
type Manifold struct {
	Normal Vec // from the first hull to the second
	Points [2]ManifoldPoint
	Count  int
}

// ManifoldPoint is one place of a [Manifold].
type ManifoldPoint struct {
	At       Vec     // halfway between the two surfaces
	Distance float64 // below zero if they overlap
	// Feature names the corners and sides that meet, so that the point is known again in the next step.
	Feature uint16
}

// Collide sets m to the places at which two hulls are within a margin of each other. They may not both be edges.
func (m *Manifold) Collide(a, b *Hull, margin float64) {
	m.Count = 0
	switch {
	case a.Edge:
		m.collideEdge(a, b, margin)
	case b.Edge:
		m.collideEdge(b, a, margin)
		m.Normal = Neg(m.Normal)
	default:
		m.collideFaces(a, b, bestFace(a, b), margin)
	}
}

// collideFaces picks the side that parts two hulls best, and clips the other hull to it. A round corner that meets
// another gives one point instead. It returns the normal, even if there is no point.
func (m *Manifold) collideFaces(a, b *Hull, faceA face, margin float64) Vec {
	radius := a.Radius + b.Radius
	if faceA.distance > radius+margin {
		return Vec{}
	}
	faceB := bestFace(b, a)
	if faceB.distance > radius+margin {
		return Vec{}
	}
	if len(a.Normals) == 0 || len(b.Normals) == 0 {
		return m.setOnePoint(a, b, gapGiven(a, b, faceA, faceB), margin)
	}
	if faceB.distance > faceA.distance+faceBias {
		m.clip(b, a, faceB.index, margin)
		m.flip()
	} else {
		m.clip(a, b, faceA.index, margin)
	}
	if radius > 0 {
		if gap := gapGiven(a, b, faceA, faceB); m.Count == 0 || gap.Normal.Dot(m.Normal) < flushCosine {
			return m.setOnePoint(a, b, gap, margin)
		}
	}
	return m.Normal
}

// setOnePoint makes a gap the only point, if it is within the margin, and returns its normal.
func (m *Manifold) setOnePoint(a, b *Hull, gap Gap, margin float64) Vec {
	m.Normal, m.Count = gap.Normal, 0
	if gap.Distance > margin {
		return m.Normal
	}
	half := float64(gap.Distance / 2)
	at := gap.Point.Add(gap.Normal.Scale(half))
	// A circle's centre gives the place even when it is inside the other core.
	if len(a.Normals) == 0 {
		at = a.Center.Add(gap.Normal.Scale(a.Radius + half))
	} else if len(b.Normals) == 0 {
		at = b.Center.Sub(gap.Normal.Scale(b.Radius + half))
	}
	m.Points[0], m.Count = ManifoldPoint{At: at, Distance: gap.Distance}, 1
	return m.Normal
}

// flip turns a manifold from b to a into one from a to b, with the features that clipping the other way gives.
func (m *Manifold) flip() {
	m.Normal = Neg(m.Normal)
	for i := range m.Count {
		feature := m.Points[i].Feature
		m.Points[i].Feature = feature<<8 | feature>>8
	}
}

// clip cuts the side of other that faces one of reference's down to that side's length, and keeps its two ends.
func (m *Manifold) clip(reference, other *Hull, side int, margin float64) {
	normal, start, end := reference.Normals[side], reference.Points[side], reference.next(side)
	m.Normal, m.Count = normal, 0
	facing, most := 0, math.MaxFloat64
	for i, candidate := range other.Normals {
		if dot := candidate.Dot(normal); dot < most {
			facing, most = i, dot
		}
	}
	// Both outlines go clockwise, so the two sides run opposite ways.
	along, behind := Perp(normal), other.next(facing)
	length := along.Dot(reference.Points[end].Sub(start))
	first, last := other.Points[behind], other.Points[facing]
	low, high := along.Dot(first.Sub(start)), along.Dot(last.Sub(start))
	if high < 0 || low > length {
		return
	}
	ends := [2]Vec{first, last}
	if low < 0 {
		ends[0] = first.Lerp(last, -low/(high-low))
	}
	if high > length {
		ends[1] = first.Lerp(last, (length-low)/(high-low))
	}
	features := [2]int{side<<8 | behind, end<<8 | facing}
	for i := range min(2, len(other.Points)) {
		distance := normal.Dot(ends[i].Sub(start)) - reference.Radius - other.Radius
		if distance <= margin {
			at := ends[i].Sub(normal.Scale(other.Radius + float64(distance/2)))
			m.Points[m.Count] = ManifoldPoint{At: at, Distance: distance, Feature: uint16(features[i])}
			m.Count++
		}
	}
}

// collideEdge is collideFaces for a link of a chain. A normal that leans over an end further than the chain turns there
// would catch a sliding body on the seam. So at a peak it is left to the next link, and elsewhere it is set upright.
func (m *Manifold) collideEdge(edge, b *Hull, margin float64) {
	if !edge.Faces(b.Center) {
		return
	}
	front := edge.Normals[0]
	normal := m.collideFaces(edge, b, face{distance: b.depthAlong(front, edge.Points[0])}, margin)
	if normal == (Vec{}) || normal == front {
		return
	}
	lean := edge.lean[0]
	if front.Cross(normal) > 0 {
		lean = edge.lean[1]
	}
	cosine := normal.Dot(front)
	switch {
	case lean == 1:
		m.clip(edge, b, 0, margin)
	case cosine < lean || cosine < -epsilon:
		m.Count = 0
	}
}
