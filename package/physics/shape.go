package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// epsilon absorbs rounding. Shapes that overlap by fewer pixels only touch, so sliding never catches on a seam.
	epsilon = 1e-6
	// overlapTolerance is the depth, in pixels, that still counts as outside. It is more than a sweep lets in.
	overlapTolerance = 2 * epsilon
	// contactMargin is the distance, in pixels, within which solid shapes touch.
	contactMargin = 1e-3
	// minFloorFacing is how far up a normal must point to be a floor's: the cosine of about 45 degrees.
	minFloorFacing = 0.7
	// minOneWayFacing is how far up the side of a one-way polygon must face to block: the cosine of about 80 degrees.
	minOneWayFacing = 0.17
)

// shape is an upright box with round corners. A circle is one whose corners meet. Sweeping one shape against another is
// the same as sweeping a point against their Minkowski sum, which is such a box too. So one test serves every pair.
//
// With a hull it is that polygon instead, grown all round by the radius, and half only bounds it.
type shape struct {
	center, half pack.Vec // half is half of the whole size, corners included
	radius       float64  // of the corners
	hull         *hull
}

// bounds is an upright rectangle, given by its top left and bottom right corners.
type bounds struct{ low, high pack.Vec }

func abs(v pack.Vec) pack.Vec { return pack.V(math.Abs(v.X), math.Abs(v.Y)) }

// sign counts zero as negative, so that two shapes in one place part upward.
func sign(n float64) float64 { return float64(2*bit(n > 0) - 1) }

// finite reports whether v has no NaN or infinity: those give NaN when they are taken from themselves.
func finite(v pack.Vec) bool { return v.X-v.X == 0 && v.Y-v.Y == 0 }

func boxOf(r pack.Rect) shape { return shape{center: r.Center(), half: abs(r.Size()).Scale(0.5)} }

func boundsOf(r pack.Rect) bounds {
	box := boxOf(r)
	return box.bounds()
}

func (s *shape) bounds() bounds { return bounds{s.center.Sub(s.half), s.center.Add(s.half)} }

// grown returns b with a margin on every side.
func (b bounds) grown(margin float64) bounds {
	return bounds{b.low.Sub(pack.V(margin, margin)), b.high.Add(pack.V(margin, margin))}
}

// swept returns the bounds of all that b covers on a move.
func (b bounds) swept(delta pack.Vec) bounds {
	return bounds{
		low:  b.low.Add(pack.V(min(delta.X, 0), min(delta.Y, 0))),
		high: b.high.Add(pack.V(max(delta.X, 0), max(delta.Y, 0))),
	}
}

// intersects is also true of bounds that only share an edge.
func (b bounds) intersects(other bounds) bool {
	return b.low.X <= other.high.X && other.low.X <= b.high.X && b.low.Y <= other.high.Y && other.low.Y <= b.high.Y
}

func (b bounds) contains(other bounds) bool {
	return b.low.X <= other.low.X && other.high.X <= b.high.X && b.low.Y <= other.low.Y && other.high.Y <= b.high.Y
}

// union returns the bounds around both.
func (b bounds) union(other bounds) bounds {
	return bounds{
		low:  pack.V(min(b.low.X, other.low.X), min(b.low.Y, other.low.Y)),
		high: pack.V(max(b.high.X, other.high.X), max(b.high.Y, other.high.Y)),
	}
}

func (b bounds) rect() pack.Rect {
	return pack.Rect{X: b.low.X, Y: b.low.Y, W: b.high.X - b.low.X, H: b.high.Y - b.low.Y}
}

// separation returns the distance from b to a, which is negative if they overlap, and the direction that takes a away
// from b. corner is set for two square-cornered boxes that lie diagonally, so that no two faces can meet.
func separation(a, b *shape) (distance float64, normal pack.Vec, corner bool) {
	if a.hull != nil || b.hull != nil {
		return hullSeparation(a, b)
	}
	return boxSeparation(a.center.Sub(b.center), a, b)
}

// boxSeparation is separation for two boxes, with the first one's centre at an offset from the other's.
func boxSeparation(offset pack.Vec, a, b *shape) (distance float64, normal pack.Vec, corner bool) {
	radius := a.radius + b.radius
	gap := abs(offset).Sub(a.half).Sub(b.half) // between the bounds, on each axis
	fromArcCenter := gap.Add(pack.V(radius, radius))
	if facesArc := radius > 0 && fromArcCenter.X > 0 && fromArcCenter.Y > 0; facesArc {
		length := fromArcCenter.Len()
		return length - radius, pack.V(sign(offset.X)*fromArcCenter.X/length, sign(offset.Y)*fromArcCenter.Y/length), false
	}
	corner = radius == 0 && min(gap.X, gap.Y) > -overlapTolerance
	if gap.X > gap.Y && !corner {
		return gap.X, pack.V(sign(offset.X), 0), false
	}
	return max(gap.X, gap.Y), pack.V(0, sign(offset.Y)), corner
}
