package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	epsilon  = 1e-6 // shapes that overlap by less than this only touch, so sliding never catches on a seam
	touching = 1e-3 // shapes that are closer than this touch
	level    = 0.7  // a normal that points up by at least this much is a floor's
)

// shape is an upright box with round corners. A circle is all corner. One shape swept against another is a
// point swept against a third of the same form, so one test serves every pair.
type shape struct {
	center, half pack.Vec // half is of the whole, with its corners
	radius       float64
}

// bounds is a rectangle by its corners.
type bounds struct{ low, high pack.Vec }

func abs(v pack.Vec) pack.Vec { return pack.V(math.Abs(v.X), math.Abs(v.Y)) }

// sign counts zero as negative, so that two shapes in one place part upward.
func sign(n float64) float64 {
	if n > 0 {
		return 1
	}
	return -1
}

func finite(v pack.Vec) bool { return v.X-v.X == 0 && v.Y-v.Y == 0 }

func boxOf(r pack.Rect) shape { return shape{center: r.Center(), half: abs(r.Size()).Scale(0.5)} }

func (s shape) bounds() bounds { return bounds{s.center.Sub(s.half), s.center.Add(s.half)} }

func (b bounds) grown(by float64) bounds {
	return bounds{b.low.Sub(pack.V(by, by)), b.high.Add(pack.V(by, by))}
}

// along returns the bounds of all that b covers on a move.
func (b bounds) along(d pack.Vec) bounds {
	return bounds{b.low.Add(pack.V(min(d.X, 0), min(d.Y, 0))), b.high.Add(pack.V(max(d.X, 0), max(d.Y, 0)))}
}

func (b bounds) meets(o bounds) bool {
	return b.low.X <= o.high.X && o.low.X <= b.high.X && b.low.Y <= o.high.Y && o.low.Y <= b.high.Y
}

func (b bounds) holds(o bounds) bool {
	return b.low.X <= o.low.X && o.high.X <= b.high.X && b.low.Y <= o.low.Y && o.high.Y <= b.high.Y
}

func (b bounds) rect() pack.Rect {
	return pack.Rect{X: b.low.X, Y: b.low.Y, W: b.high.X - b.low.X, H: b.high.Y - b.low.Y}
}

// gap returns the distance from b to a, which is negative if they overlap, and the way to move a to widen it.
// corner is set for two boxes that are no nearer than corner to corner.
func gap(a, b shape) (distance float64, normal pack.Vec, corner bool) {
	p, r := a.center.Sub(b.center), a.radius+b.radius
	q := abs(p).Sub(a.half).Sub(b.half)
	if inner := q.Add(pack.V(r, r)); r > 0 && inner.X > 0 && inner.Y > 0 {
		length := inner.Len()
		return length - r, pack.V(sign(p.X)*inner.X/length, sign(p.Y)*inner.Y/length), false
	}
	corner = r == 0 && min(q.X, q.Y) > -2*epsilon
	if q.X > q.Y && !corner {
		return q.X, pack.V(sign(p.X), 0), false
	}
	return max(q.X, q.Y), pack.V(0, sign(p.Y)), corner
}

// impact is where a moving shape first meets another.
type impact struct {
	at     float64 // the share of the move
	normal pack.Vec
	corner bool
}

// slab returns the shares of a move of d from p between which it is less than half from zero.
func slab(p, d, half float64) (enter, leave float64, ok bool) {
	if inner := half - epsilon; min(p, p+d) >= inner || max(p, p+d) <= -inner {
		return 0, 0, false
	}
	if d == 0 {
		return 0, 1, true
	}
	return (-sign(d)*half - p) / d, (sign(d)*(half-epsilon) - p) / d, true
}

// sweep moves a by d toward b. If they overlap already, it hits at once unless it is on its way out.
func sweep(a shape, d pack.Vec, b shape) (impact, bool) {
	p, half, r := a.center.Sub(b.center), a.half.Add(b.half), a.radius+b.radius
	enterX, leaveX, okX := slab(p.X, d.X, half.X)
	enterY, leaveY, okY := slab(p.Y, d.Y, half.Y)
	at := max(enterX, enterY, 0)
	if !okX || !okY || at > min(leaveX, leaveY, 1) {
		return impact{}, false
	}
	if reached, core := p.Add(d.Scale(at)), half.Sub(pack.V(r, r)); r > 0 && math.Abs(reached.X) > core.X && math.Abs(reached.Y) > core.Y {
		// It has reached the square around a round corner.
		from, length := p.Sub(pack.V(sign(reached.X)*core.X, sign(reached.Y)*core.Y)), d.Len()
		ahead, aside := -from.Dot(d)/length, math.Abs(from.X*d.Y-from.Y*d.X)/length
		if !(ahead > 0 && aside < r-epsilon) {
			return impact{}, false
		}
		if at = max(ahead-math.Sqrt(r*r-aside*aside), 0) / length; at > 1 {
			return impact{}, false
		}
	}
	a.center = a.center.Add(d.Scale(at))
	_, normal, corner := gap(a, b)
	return impact{at, normal, corner}, d.Dot(normal) < -epsilon*epsilon
}
