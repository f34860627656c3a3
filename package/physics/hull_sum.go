package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// This file tests two shapes of which one or both are polygons. As with boxes, the moving shape shrinks to a point and
// the obstacle grows to their Minkowski sum, which here is a convex polygon with round corners.

// hullSum is all the places, counted from an obstacle's centre, in which a moving shape's centre would overlap it.
type hullSum struct {
	sides  []side
	radius float64
}

// sumMemory has room for the sides of any sum, so that making one allocates nothing.
type sumMemory [2 * maxPoints]side

// sumOf merges the obstacle's sides with those of the moving shape turned half round, in the order of their normals.
func sumOf(moving, obstacle *shape, memory *sumMemory) hullSum {
	var fixedMemory, turnedMemory [maxPoints]side
	fixed := obstacle.appendCore(fixedMemory[:0])
	turned := moving.appendCore(turnedMemory[:0])
	for i, s := range turned {
		turned[i] = sideOf(opposite(s.from), opposite(s.normal))
		turned[i].borrowed = true
	}
	i, j := firstInOrder(fixed), firstInOrder(turned)
	endI, endJ := i+len(fixed), j+len(turned)
	sides := memory[:0]
	for i < endI || j < endJ {
		p, q := &fixed[i%len(fixed)], &turned[j%len(turned)]
		// Two sides that face the same way are both taken, and make one.
		takeFixed := j == endJ || i < endI && p.order <= q.order+straightness
		takeTurned := !takeFixed || j < endJ && q.order <= p.order+straightness
		next := *q
		if takeFixed {
			next = *p
			i++
		}
		if takeTurned {
			j++
		}
		next.from = p.from.Add(q.from)
		sides = append(sides, next)
	}
	return hullSum{sides: sides, radius: moving.radius + obstacle.radius}
}

func firstInOrder(sides []side) (first int) {
	for i := range sides {
		if sides[i].order < sides[first].order {
			first = i
		}
	}
	return first
}

// hullSeparation is [separation] for polygons.
func hullSeparation(a, b *shape) (distance float64, normal pack.Vec, corner bool) {
	var memory sumMemory
	return sumOf(a, b, &memory).separation(a.center.Sub(b.center))
}

func (s hullSum) separation(point pack.Vec) (distance float64, normal pack.Vec, corner bool) {
	if arcCenter, ok := s.arcFacing(point); ok {
		away := point.Sub(arcCenter)
		return away.Len() - s.radius, away.Unit(), false
	}
	nearest := 0
	distance = math.Inf(-1)
	for i := range s.sides {
		if outside := s.sides[i].distanceTo(point); outside > distance {
			nearest = i
			distance = outside
		}
	}
	normal = s.sides[nearest].normal
	if s.radius > 0 {
		return distance - s.radius, normal, false
	}
	for _, i := range [...]int{nearest + 1, nearest + len(s.sides) - 1} {
		next := &s.sides[i%len(s.sides)]
		if next.distanceTo(point) > -overlapTolerance {
			// They are corner to corner. If the sum's is blunt, each still holds the other up.
			return distance, normalAtCorner(&s.sides[nearest], next), normal.Dot(next.normal) < straightness
		}
	}
	return distance, normal, false
}

// normalAtCorner picks one of two sides that meet, so that a seam feels like the surface that it is in.
func normalAtCorner(a, b *side) pack.Vec {
	if a.rank() > b.rank() || a.rank() == b.rank() && math.Abs(a.normal.Y) >= math.Abs(b.normal.Y) {
		return a.normal
	}
	return b.normal
}

// rank is higher for a side of a sum that is more likely to be a real surface. The obstacle's slope is: its tile's level
// and upright sides are hidden by the next tiles. The moving shape's own slanted side is least so.
func (s *side) rank() int {
	switch {
	case s.normal.X == 0:
		return 2
	case s.normal.Y == 0:
		return 1
	case s.borrowed:
		return 0
	}
	return 3
}

// arcFacing returns the centre of the round corner that is nearest to a point, or false if a side is nearer.
func (s hullSum) arcFacing(point pack.Vec) (pack.Vec, bool) {
	if s.radius == 0 {
		return pack.Vec{}, false
	}
	before := &s.sides[len(s.sides)-1]
	for i := range s.sides {
		after := &s.sides[i]
		away := point.Sub(after.from)
		pastBefore, shortOfAfter := before.normal.Cross(away), away.Cross(after.normal)
		if pastBefore >= 0 && shortOfAfter >= 0 && pastBefore+shortOfAfter > 0 {
			return after.from, true
		}
		before = after
	}
	return pack.Vec{}, false
}

// hullSweep is [sweep] for polygons. It clips the move by each side of the sum, as the slab test does by a box's.
func hullSweep(moving *shape, delta pack.Vec, obstacle *shape) (impact, bool) {
	if !moving.bounds().swept(delta).intersects(obstacle.bounds()) {
		return impact{}, false
	}
	var memory sumMemory
	sum := sumOf(moving, obstacle, &memory)
	start := moving.center.Sub(obstacle.center)
	fraction, leave := 0.0, 1.0
	for i := range sum.sides {
		outside := sum.sides[i].distanceTo(start) - sum.radius
		outward := delta.Dot(sum.sides[i].normal)
		switch {
		case min(outside, outside+outward) >= -epsilon:
			return impact{}, false
		case outward < 0:
			fraction = max(fraction, outside/-outward)
		case outward > 0:
			leave = min(leave, (-epsilon-outside)/outward)
		}
	}
	if fraction > leave {
		return impact{}, false
	}
	// If the point has come to the sides' lines beside a round corner, it has yet to reach the arc.
	if arcCenter, besideArc := sum.arcFacing(start.Add(delta.Scale(fraction))); besideArc {
		arcFraction, ok := sweepCircle(start.Sub(arcCenter), delta, sum.radius)
		if !ok {
			return impact{}, false
		}
		fraction = arcFraction
	}
	_, normal, corner := sum.separation(start.Add(delta.Scale(fraction)))
	approaching := delta.Dot(normal) < -epsilon*epsilon
	return impact{fraction: fraction, normal: normal, corner: corner}, approaching
}

// distanceThrough returns how far a shape that overlaps an obstacle must go along one of the axes to be clear of it.
func distanceThrough(moving *shape, direction pack.Vec, obstacle *shape) float64 {
	if moving.hull == nil && obstacle.hull == nil {
		return obstacle.center.Sub(moving.center).Dot(direction) + obstacle.half.Add(moving.half).Dot(abs(direction))
	}
	var memory sumMemory
	sum := sumOf(moving, obstacle, &memory)
	shortest := math.Inf(1)
	for _, s := range sum.sides {
		if outward := direction.Dot(s.normal); outward > 0 {
			shortest = min(shortest, (sum.radius-s.distanceTo(moving.center.Sub(obstacle.center)))/outward)
		}
	}
	return shortest
}

// contactPoint returns where two shapes touch. If they lie side to side, it is the point of that stretch which is
// nearest to the first one's centre. normal points at the first.
func contactPoint(a, b *shape, normal pack.Vec) pack.Vec {
	along := turnedRight(normal)
	_, firstA, lastA := a.leadingEdge(opposite(normal), along)
	surface, firstB, lastB := b.leadingEdge(normal, along)
	across := min(max(a.center.Dot(along), firstA), lastA)
	across = min(max(across, firstB), lastB)
	return normal.Scale(surface).Add(along.Scale(across))
}

// leadingEdge returns how far a shape reaches in a direction, and where its part that does so begins and ends along another.
func (s *shape) leadingEdge(direction, along pack.Vec) (reach, first, last float64) {
	const flatness = 0.25 // pixels, so that a side which is barely tilted counts whole
	var memory [maxPoints]side
	sides := s.appendCore(memory[:0])
	reach = math.Inf(-1)
	for i := range sides {
		reach = max(reach, sides[i].from.Dot(direction))
	}
	first, last = math.Inf(1), math.Inf(-1)
	for i := range sides {
		if corner := sides[i].from; corner.Dot(direction) >= reach-flatness {
			first = min(first, corner.Dot(along))
			last = max(last, corner.Dot(along))
		}
	}
	return s.center.Dot(direction) + reach + s.radius, s.center.Dot(along) + first, s.center.Dot(along) + last
}
