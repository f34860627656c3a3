package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// impact is where a moving shape first meets another.
type impact struct {
	fraction float64  // of the move, from 0 to 1
	normal   pack.Vec // points at the moving shape
	corner   bool     // they meet corner to corner
}

// cornerPenalty, in pixels, sorts a corner just after a face that is met in the same place. At the seam between two
// tiles the face then turns the move, and the next tile's corner is never met.
const cornerPenalty = 10 * epsilon

// sortDistance is how far along a move of some length the impact is, for choosing the first of several.
func (i impact) sortDistance(length float64) float64 {
	if i.corner {
		return float64(i.fraction*length) + cornerPenalty
	}
	return i.fraction * length
}

// sweep finds where a shape that moves by delta first meets an obstacle. If they overlap already, it hits at once,
// unless it is on its way out.
func sweep(moving *shape, delta pack.Vec, obstacle *shape) (impact, bool) {
	if moving.hull != nil || obstacle.hull != nil {
		return hullSweep(moving, delta, obstacle)
	}
	// Sweep a point, from start, against the sum of the two shapes, centred on zero.
	start := moving.center.Sub(obstacle.center)
	half := moving.half.Add(obstacle.half)
	radius := moving.radius + obstacle.radius

	enterX, leaveX, okX := slab(start.X, delta.X, half.X)
	enterY, leaveY, okY := slab(start.Y, delta.Y, half.Y)
	fraction := max(enterX, enterY, 0)
	if !okX || !okY || fraction > min(leaveX, leaveY, 1) {
		return impact{}, false
	}

	// The point has reached the sum's bounds. If that is beside a round corner, it has yet to reach the arc.
	reached := start.Add(delta.Scale(fraction))
	core := half.Sub(pack.V(radius, radius))
	if besideArc := radius > 0 && math.Abs(reached.X) > core.X && math.Abs(reached.Y) > core.Y; besideArc {
		arcCenter := pack.V(sign(reached.X)*core.X, sign(reached.Y)*core.Y)
		arcFraction, ok := sweepCircle(start.Sub(arcCenter), delta, radius)
		if !ok {
			return impact{}, false
		}
		fraction = arcFraction
	}

	_, normal, corner := boxSeparation(moving.center.Add(delta.Scale(fraction)).Sub(obstacle.center), moving, obstacle)
	approaching := delta.Dot(normal) < -epsilon*epsilon
	return impact{fraction: fraction, normal: normal, corner: corner}, approaching
}

// surelyMisses is a quick test that spares most sweeps in a crowd: of a box that a move of some length leads away from,
// or falls short of.
func surelyMisses(moving *shape, delta pack.Vec, length float64, obstacle *shape) bool {
	if moving.hull != nil || obstacle.hull != nil {
		return false
	}
	radius := moving.radius + obstacle.radius
	core := moving.half.Add(obstacle.half).Sub(pack.V(radius, radius))
	away := moving.center.Sub(obstacle.center) // from the nearest point of their sum, without its rounding
	if core != (pack.Vec{}) {
		away = away.Sub(pack.V(min(max(away.X, -core.X), core.X), min(max(away.Y, -core.Y), core.Y)))
	}
	reach := radius + length + contactMargin
	return bit(away.Dot(delta) > 0)|bit(away.Dot(away) > reach*reach) != 0
}

// slab is one axis of the slab test. It returns the fractions of a move at which a point enters and leaves the range
// from -half to half, or false if the point stays outside it.
func slab(start, delta, half float64) (enter, leave float64, ok bool) {
	if inner := half - epsilon; min(start, start+delta) >= inner || max(start, start+delta) <= -inner {
		return 0, 0, false
	}
	if delta == 0 {
		return 0, 1, true
	}
	return (float64(-sign(delta)*half) - start) / delta, (float64(sign(delta)*(half-epsilon)) - start) / delta, true
}

// sweepCircle returns the fraction of a move at which a point meets a circle around zero, or false if it does not.
func sweepCircle(start, delta pack.Vec, radius float64) (float64, bool) {
	length := delta.Len()
	// Where the circle's centre is: how far along the line of the move, and how far to the side of it.
	ahead := -start.Dot(delta) / length
	aside := math.Abs(float64(start.X*delta.Y)-float64(start.Y*delta.X)) / length
	if onCourse := ahead > 0 && aside < radius-epsilon; !onCourse {
		return 0, false
	}
	fraction := max(ahead-math.Sqrt(float64(radius*radius)-float64(aside*aside)), 0) / length
	if fraction > 1 {
		return 0, false
	}
	return fraction, true
}
