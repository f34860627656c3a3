package geom

import "math"

// epsilon absorbs rounding: a length in pixels, or a sine, that is below it counts as none.
const epsilon = 1e-6

// Gap is the shortest way from one hull to another.
type Gap struct {
	Distance float64 // below zero if they overlap
	Normal   Vec     // from the first to the second
	Point    Vec     // on the first, if they are apart
}

// face is a side of a hull, and how far in front of it another's core is.
type face struct {
	index    int
	distance float64
}

// depthAlong returns how far the hindmost corner of the core is in front of the line through a point.
func (h *Hull) depthAlong(normal, point Vec) float64 {
	least := math.MaxFloat64
	for _, corner := range h.Points {
		if distance := normal.Dot(corner.Sub(point)); distance < least {
			least = distance
		}
	}
	return least
}

// bestFace returns the side of a that b is farthest in front of: the separating axis test.
func bestFace(a, b *Hull) face {
	best := face{distance: -math.MaxFloat64}
	for i, normal := range a.Normals {
		if distance := b.depthAlong(normal, a.Points[i]); distance > best.distance {
			best = face{index: i, distance: distance}
		}
	}
	return best
}

// GapBetween returns the gap from a to b. It takes an edge as a line with two sides.
func GapBetween(a, b *Hull) Gap { return gapGiven(a, b, bestFace(a, b), bestFace(b, a)) }

// gapGiven is GapBetween for a caller that has each hull's best face.
func gapGiven(a, b *Hull, faceA, faceB face) Gap {
	gap := Gap{Normal: Vec{Y: -1}, Point: a.Center} // for two circles in one place
	switch {
	case faceB.distance > faceA.distance:
		gap.Distance, gap.Normal = faceB.distance, Neg(b.Normals[faceB.index])
	case len(a.Normals) > 0:
		gap.Distance, gap.Normal = faceA.distance, a.Normals[faceA.index]
	}
	if coresApart := gap.Distance > -epsilon; coresApart {
		onA, onB := nearestPoints(a, b)
		gap.Point, gap.Distance = onA, onA.Distance(onB)
		if gap.Distance > epsilon {
			gap.Normal = onB.Sub(onA).Scale(1 / gap.Distance)
		}
	}
	gap.Distance -= a.Radius + b.Radius
	gap.Point = gap.Point.Add(gap.Normal.Scale(a.Radius))
	return gap
}

// nearestPoints returns the closest points of two cores that do not overlap. One of the two is always a corner, and a core
// has so few that trying each is quicker than a search.
func nearestPoints(a, b *Hull) (onA, onB Vec) {
	onA, onB, squared := nearestCorner(a, b)
	if otherB, otherA, otherSquared := nearestCorner(b, a); otherSquared < squared {
		return otherA, otherB
	}
	return onA, onB
}

// nearestCorner returns the corner of b that is nearest to a side of a, the point there, and their squared distance.
func nearestCorner(a, b *Hull) (onA, corner Vec, squared float64) {
	squared = math.MaxFloat64
	for i, from := range a.Points {
		side := a.Points[a.next(i)].Sub(from)
		perSquare := 0.0
		if len(a.Points) > 1 {
			perSquare = 1 / side.Dot(side)
		}
		for _, candidate := range b.Points {
			foot := from.Add(side.Scale(Clamp(candidate.Sub(from).Dot(side)*perSquare, 0, 1)))
			if way := candidate.Sub(foot); way.Dot(way) < squared {
				onA, corner, squared = foot, candidate, way.Dot(way)
			}
		}
	}
	return onA, corner, squared
}
