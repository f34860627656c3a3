package physics

import (
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// maxPoints is the most corners that a polygon has. Testing two shapes costs the sum of their corners.
	maxPoints = 16
	// straightness is the angle, in radians, within which two directions count as one.
	straightness = 1e-9
)

// side is one side of a convex polygon. It ends where the next begins.
type side struct {
	from   pack.Vec
	normal pack.Vec // points outward
	order  float64  // goes from 0 to 4 as the normal turns clockwise from the right
	// borrowed is set on a side of a [hullSum] that comes from the moving shape alone.
	borrowed bool
}

func sideOf(from, normal pack.Vec) side {
	rightward := normal.X / (math.Abs(normal.X) + math.Abs(normal.Y))
	if normal.Y >= 0 {
		return side{from: from, normal: normal, order: 1 - rightward}
	}
	return side{from: from, normal: normal, order: 3 + rightward}
}

// distanceTo returns how far a point is outside the line of the side.
func (s *side) distanceTo(point pack.Vec) float64 { return point.Sub(s.from).Dot(s.normal) }

// turnedRight returns a direction turned a quarter clockwise on the screen. For a normal, that is along its side.
func turnedRight(v pack.Vec) pack.Vec { return pack.V(0-v.Y, v.X) }

// opposite returns -v, but never a negative zero.
func opposite(v pack.Vec) pack.Vec { return pack.Vec{}.Sub(v) }

// hull is a convex polygon around a shape's centre. Its sides go clockwise on the screen. A segment has two.
type hull struct{ sides []side }

// set makes the hull from its corners, which may go either way round. Repeated ones, and those on a straight side, are
// dropped. It returns false if they are not those of a convex polygon or a segment.
func (h *hull) set(corners []pack.Vec) bool {
	doubleArea := 0.0
	for i, corner := range corners {
		doubleArea += corner.Cross(corners[(i+1)%len(corners)])
	}
	if doubleArea < 0 {
		slices.Reverse(corners)
	}
	h.sides = h.sides[:0]
	for i, from := range corners {
		along := corners[(i+1)%len(corners)].Sub(from)
		if along.Len() < straightness {
			continue
		}
		next := sideOf(from, tidied(opposite(turnedRight(along.Unit()))))
		if len(h.sides) == 0 || !isSameWay(h.sides[len(h.sides)-1].normal, next.normal) {
			h.sides = append(h.sides, next)
		}
	}
	if last := len(h.sides) - 1; last > 0 && isSameWay(h.sides[last].normal, h.sides[0].normal) {
		h.sides = slices.Delete(h.sides, 0, 1) // the corners began in the middle of a side
	}
	return h.turnsOnce()
}

// turnsOnce reports whether the sides always turn clockwise, and go round exactly once.
func (h *hull) turnsOnce() bool {
	laps := 0
	for i, s := range h.sides {
		next := h.sides[(i+1)%len(h.sides)]
		if clockwise := s.normal.Cross(next.normal) > -straightness; !clockwise { // false for a NaN too
			return false
		}
		if next.order < s.order {
			laps++
		}
	}
	return laps == 1
}

// hasSideFacing reports whether a normal is that of one of the sides, and so not that of a corner.
func (h *hull) hasSideFacing(normal pack.Vec) bool {
	return slices.ContainsFunc(h.sides, func(s side) bool { return s.normal.Dot(normal) > 1-straightness })
}

func isSameWay(a, b pack.Vec) bool { return a.Dot(b) > 0 && math.Abs(a.Cross(b)) < straightness }

// tidied makes a unit vector that is level, upright or diagonal but for rounding exactly so. Floors and walls are told
// apart at those angles, and rounding must not decide.
func tidied(normal pack.Vec) pack.Vec {
	size := abs(normal)
	switch {
	case size.X < straightness:
		return pack.V(0, sign(normal.Y))
	case size.Y < straightness:
		return pack.V(sign(normal.X), 0)
	case math.Abs(size.X-size.Y) < straightness:
		return pack.V(sign(normal.X), sign(normal.Y)).Scale(math.Sqrt2 / 2)
	}
	return normal
}

// hullPool hands out hulls, and reuses their memory once it is reset.
type hullPool struct {
	hulls []*hull
	used  int
}

// reset takes back every hull, so the shapes that have one must not be used again.
func (p *hullPool) reset() { p.used = 0 }

// polygon returns the shape of some points, each of which place takes to the world, grown all round by a radius.
// One point gives a circle, and two a capsule. It returns false if there are none or too many, or they are not convex.
func (p *hullPool) polygon(points []pack.Vec, radius float64, place func(pack.Vec) pack.Vec) (shape, bool) {
	if len(points) == 0 || len(points) > maxPoints {
		return shape{}, false
	}
	extent := bounds{low: points[0], high: points[0]}
	for _, point := range points {
		extent = extent.union(bounds{low: point, high: point})
	}
	// The centre is found before the points are placed, so that it stays still as a plank turns about its middle.
	placed := shape{center: place(extent.low.Lerp(extent.high, 0.5)), radius: radius}
	var memory [maxPoints]pack.Vec
	corners := memory[:len(points)]
	for i, point := range points {
		corners[i] = place(point).Sub(placed.center)
		placed.half = pack.V(max(placed.half.X, math.Abs(corners[i].X)), max(placed.half.Y, math.Abs(corners[i].Y)))
	}
	isPoint := placed.half.Len() < straightness
	placed.half = placed.half.Add(pack.V(radius, radius))
	if isPoint {
		return placed, true
	}
	if p.used == len(p.hulls) {
		p.hulls = append(p.hulls, &hull{})
	}
	placed.hull = p.hulls[p.used]
	p.used++
	return placed, placed.hull.set(corners)
}

// solid returns the shape of a solid tile. One whose Hull has no area or is not convex blocks as its bounds.
func (p *hullPool) solid(tile *pack.Solid) shape {
	if tile.Hull == nil {
		return boxOf(tile.Bounds)
	}
	place := func(point pack.Vec) pack.Vec { return tile.Bounds.Min().Add(point.Mul(tile.Bounds.Size())) }
	if placed, ok := p.polygon(tile.Hull.Points, 0, place); ok {
		return placed
	}
	return boxOf(tile.Bounds)
}

// appendCore appends the sides of a shape without its rounding, around its centre. A circle's have no length.
func (s *shape) appendCore(into []side) []side {
	if s.hull != nil {
		return append(into, s.hull.sides...)
	}
	core := s.half.Sub(pack.V(s.radius, s.radius))
	return append(into,
		side{from: pack.V(core.X, -core.Y), normal: pack.V(1, 0), order: 0},
		side{from: pack.V(core.X, core.Y), normal: pack.V(0, 1), order: 1},
		side{from: pack.V(-core.X, core.Y), normal: pack.V(-1, 0), order: 2},
		side{from: pack.V(-core.X, -core.Y), normal: pack.V(0, -1), order: 3},
	)
}
