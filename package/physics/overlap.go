package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// maxEscapes is how many walls deep a body can be and still find its way out.
const maxEscapes = 16

// deepest returns the solid that an item would overlap the most in some place: among walls, or among the rest.
func (a *arcade) deepest(i int32, s shape, walls bool) (worst shape, out pack.Vec, found bool) {
	depth := 2 * epsilon
	for _, n := range a.around(i, s.bounds()) {
		if n.solid && !n.oneWay && (n.role == static) == walls && (walls || !a.items[i].oneWay) {
			if distance, normal, _ := gap(s, n.shape); -distance > depth {
				depth, worst, out, found = -distance, n.shape, normal.Scale(-distance), true
			}
		}
	}
	return worst, out, found
}

// free takes a dynamic item out of what it was put inside. Another body never squeezes it into a wall.
func (a *arcade) free(i int32) {
	it := &a.items[i]
	if _, out, stuck := a.deepest(i, it.shape, true); stuck {
		it.center = it.center.Add(a.escape(i, out))
	}
	if _, out, stuck := a.deepest(i, it.shape, false); stuck {
		a.slide(i, out, 0)
	}
}

// escape returns the shortest move that clears every wall: the hint, or one straight along an axis.
// The way out of one tile may only lead into the next.
func (a *arcade) escape(i int32, hint pack.Vec) (best pack.Vec) {
	start := a.items[i].shape
	s := start
	s.center = s.center.Add(hint)
	if _, _, stuck := a.deepest(i, s, true); !stuck {
		return hint
	}
	shortest := math.Inf(1)
	for _, way := range [...]pack.Vec{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}} {
		s = start
		for range maxEscapes {
			wall, _, stuck := a.deepest(i, s, true)
			if !stuck {
				if d := s.center.Sub(start.center); d.Len() < shortest {
					best, shortest = d, d.Len()
				}
				break
			}
			s.center = s.center.Add(way.Scale(wall.center.Sub(s.center).Dot(way) + wall.half.Add(s.half).Dot(abs(way))))
		}
	}
	return best
}
