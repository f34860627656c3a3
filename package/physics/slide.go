package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const maxSlides = 8

// strike is an impact and what was struck.
type strike struct {
	impact
	neighbour
}

// rank orders strikes along a move of some length. Meeting a box corner to corner comes just after meeting a face
// in the same place: at a seam that face turns the move, and the corner is never met.
func (s impact) rank(length float64) float64 {
	if s.corner {
		return s.at*length + 10*epsilon
	}
	return s.at * length
}

// stops returns where a solid item stops one that is moving.
func stops(it *item, d pack.Vec, other *item) (impact, bool) {
	hit, ok := sweep(it.shape, d, other.shape)
	if ok && (it.oneWay || other.oneWay) {
		distance, _, _ := gap(it.shape, other.shape)
		ok = supports(it, other, distance, hit.normal)
	}
	return hit, ok
}

// advance moves an item by d, or as far as the first solid in the way, and notes the rest that it crosses.
func (a *arcade) advance(i int32, d pack.Vec) (first strike, struck bool) {
	it, pieces := &a.items[i], strides(d)
	piece := d.Scale(1 / float64(pieces))
	length := piece.Len()
	for done := 0; done < pieces && !struck; done++ {
		near := a.around(i, it.bounds().along(piece))
		for _, n := range near {
			if !n.solid || n.shoving || it.role != dynamic {
				continue
			}
			if hit, ok := stops(it, piece, n.item); ok && (!struck || hit.rank(length) < first.rank(length)) {
				first, struck = strike{hit, n}, true
			}
		}
		gone := piece
		if struck {
			gone, first.at = piece.Scale(first.at), (float64(done)+first.at)/float64(pieces)
		}
		for _, n := range near {
			if !n.solid {
				if hit, ok := sweep(it.shape, gone, n.shape); ok {
					a.note(it, n, hit.normal, max(n.velocity.Sub(it.velocity).Dot(hit.normal), 0))
				}
			}
		}
		it.center = it.center.Add(gone)
	}
	if struck { // so that rounding never adds up
		if distance, _, _ := gap(it.shape, first.shape); math.Abs(distance) < 4*epsilon {
			it.center = it.center.Sub(first.normal.Scale(distance))
		}
	}
	return first, struck
}

// slide moves a dynamic item by d, along whatever it meets. If the move takes time it is the item's own, and each
// hit changes velocities. It returns the length of the path.
func (a *arcade) slide(i int32, d pack.Vec, seconds float64) (path float64) {
	it := &a.items[i]
	for range maxSlides {
		hit, struck := a.advance(i, d)
		if !struck {
			path += d.Len()
			break
		}
		path += d.Len() * hit.at
		speed := 0.0
		if d = d.Scale(1 - hit.at); seconds > 0 {
			speed = a.collide(it, hit.item, hit.normal)
			seconds *= 1 - hit.at
			d = it.velocity.Scale(seconds)
		}
		a.note(it, hit.neighbour, hit.normal, speed)
		d = d.Sub(hit.normal.Scale(min(d.Dot(hit.normal), 0)))
	}
	a.grid.put(i, it.bounds())
	return path
}

// collide changes the velocities of a dynamic item and of what it has hit, and returns how fast they closed.
func (a *arcade) collide(it, other *item, normal pack.Vec) float64 {
	relative, light, otherLight := it.velocity.Sub(other.velocity), it.lightness, other.lightness
	facing, bounce := normal.Dot(a.up), max(it.bounce, other.bounce)
	falls := a.settle != pack.Vec{}
	switch {
	case other.role == kinematic && (it.character || falls && facing >= level && bounce == 0):
		relative = it.velocity // a rider's velocity is its own: the platform carries it
	case other.role == dynamic && falls && facing >= level && other.floor != 0:
		// What stands on the floor does not give way from above, so a stack comes to rest.
		otherLight = 0
		relative = relative.Add(a.up.Scale(min(other.velocity.Dot(a.up), 0)))
	}
	closing := -relative.Dot(normal)
	if closing <= 0 {
		return 0
	}
	if closing <= 2*math.Abs(a.settle.Dot(normal)) {
		bounce = 0 // it is only resting
	}
	change := normal.Scale(closing * (1 + bounce))
	if friction := max(it.friction, other.friction); friction > 0 && !it.character {
		slip := relative.Add(normal.Scale(closing))
		change = change.Sub(slip.Unit().Scale(min(slip.Len(), friction*closing*(1+bounce))))
	}
	share := light / (light + otherLight)
	it.velocity, other.velocity = it.velocity.Add(change.Scale(share)), other.velocity.Sub(change.Scale(1-share))
	return closing
}
