package physics

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// A body slides out of another by the shortest way. That fails when a third is in the way, as it is for bodies that are
// spawned at one point. Those are spread out instead: each jumps to a free place nearby that it could have walked to.
const (
	// minPile is how many bodies must be in one place to be spread out at once.
	minPile = 6
	// maxJammedSteps is how many steps in a row a body in a smaller pile tries to slide out, before it jumps.
	maxJammedSteps = 5
	// pileSpacing is the gap that is left between bodies, in pixels, so that they do not start in contact.
	pileSpacing = 1.0 / 16
	// One search looks at this many places, and this many more for each body. The next takes strides twice as long.
	baseSearchPlaces, searchPlacesPerBody = 64, 4
	// All the searches together look at this many in a step, and this many more for each collider. So a step takes
	// linear time even in a world that has no room. Bodies that are left over wait for the next.
	basePlaceBudget, placeBudgetPerCollider = 1024, 16
)

// spreadsPiles is false for older recordings, in which a pile stays as it is.
func (a *arcade) spreadsPiles() bool { return a.rules != pack.RulesPlatform }

// spreadPile spreads out the bodies that are piled on the one in a slot, if there are enough, and reports whether it did.
func (a *arcade) spreadPile(slot int32) bool {
	c := &a.colliders[slot]
	if c.spreadTried {
		return false
	}
	pile := append(a.pile[:0], slot)
	for _, other := range a.cachedNeighbours(slot, c.bounds()) {
		if overlapsBody(c.shape, other) && a.areAlike(slot, other.slot) {
			pile = append(pile, other.slot)
		}
	}
	a.pile = pile
	if len(pile) < minPile {
		return false
	}
	slices.Sort(pile[1:]) // so that who goes where does not depend on the grid
	a.spread(pile)
	return true
}

// escapeJam counts the steps for which a body has stayed inside another, and at the limit takes it out.
func (a *arcade) escapeJam(slot int32) {
	c := &a.colliders[slot]
	inside := func(other neighbour) bool { return overlapsBody(c.shape, other) }
	if c.oneWay || !slices.ContainsFunc(a.cachedNeighbours(slot, c.bounds()), inside) {
		c.jammedSteps = 0
		return
	}
	c.jammedSteps = min(c.jammedSteps+1, maxJammedSteps)
	if c.jammedSteps == maxJammedSteps && a.placeBudget > 0 {
		c.jammedSteps = 0
		a.spread([]int32{slot})
	}
}

// overlapsBody reports whether a neighbour is a dynamic body that the shape must not overlap, and does.
func overlapsBody(placed shape, other neighbour) bool {
	return other.role == dynamic && isInTheWay(placed, other)
}

// isInTheWay reports whether a neighbour keeps a shape from being where it is.
func isInTheWay(placed shape, other neighbour) bool {
	if !other.solid || other.oneWay {
		return false
	}
	distance, _, _ := separation(&placed, &other.shape)
	return distance < -contactMargin
}

// areAlike reports whether two bodies can share a search for places: the same things block them, and neither is over
// twice the other's size.
func (a *arcade) areAlike(slot, otherSlot int32) bool {
	half, otherHalf := a.colliders[slot].half, a.colliders[otherSlot].half
	similarX := half.X <= 2*otherHalf.X && otherHalf.X <= 2*half.X
	similarY := half.Y <= 2*otherHalf.Y && otherHalf.Y <= 2*half.Y
	return similarX && similarY && a.filters[slot].equals(&a.filters[otherSlot])
}

// spread moves the bodies of a pile to free places around the first. Those for which there is no room stay.
func (a *arcade) spread(pile []int32) {
	places := lattice{start: a.colliders[pile[0]].center}
	for _, slot := range pile {
		c := &a.colliders[slot]
		c.lifted = true
		c.spreadTried = true
		places.half = pack.V(max(places.half.X, c.half.X), max(places.half.Y, c.half.Y))
	}
	places.spacing = places.half.Scale(2).Add(pack.V(pileSpacing, pileSpacing))
	waiting := pile
	for goOn := true; goOn; {
		free, walledIn := a.findPlaces(waiting[0], places, len(waiting))
		for i, center := range free {
			a.putDown(waiting[i], center)
		}
		waiting = waiting[len(free):]
		// Small bodies amid large ones would never get out of the crowd in strides of their own size.
		places.spacing = places.spacing.Scale(2)
		goOn = len(waiting) > 0 && !walledIn && a.placeBudget > 0
	}
	for _, slot := range waiting {
		a.colliders[slot].lifted = false
	}
	a.search.invalidate()
}

// putDown moves a lifted body to its place.
func (a *arcade) putDown(slot int32, center pack.Vec) {
	c := &a.colliders[slot]
	c.lifted = false
	c.center = center
	a.noteMoved(slot)
	a.moved = append(a.moved, slot)
}

// lattice is the places that a pile's bodies may go to.
type lattice struct {
	start, spacing pack.Vec
	half           pack.Vec // of a box that any of the bodies fits in
}

// place is a point of a lattice, counted from its start.
type place struct{ column, row int32 }

func (l lattice) offsetOf(p place) pack.Vec {
	return pack.V(float64(p.column), float64(p.row)).Mul(l.spacing)
}

// floodFill is the memory of findPlaces.
type floodFill struct {
	queue   []place // every place that has been reached, in order
	visited int     // how many of those have been looked at
	reached map[place]bool
	free    []pack.Vec
}

// start begins again from the lattice's start.
func (f *floodFill) start() {
	if f.reached == nil {
		f.reached = map[place]bool{}
	}
	for _, p := range f.queue { // clear would cost as much as the largest fill so far
		delete(f.reached, p)
	}
	*f = floodFill{queue: f.queue[:0], reached: f.reached, free: f.free[:0]}
	f.add(place{})
}

func (f *floodFill) add(p place) {
	f.reached[p] = true
	f.queue = append(f.queue, p)
}

func (f *floodFill) isDone() bool { return f.visited == len(f.queue) }

// findPlaces returns up to count centres, nearest first, at which a box would overlap nothing. It is a flood fill for
// the body in a slot, which passes over dynamic bodies but not through walls. walledIn says that it had nowhere left to go.
func (a *arcade) findPlaces(slot int32, places lattice, count int) (free []pack.Vec, walledIn bool) {
	walker := a.colliders[slot]
	f := &a.flood
	f.start()
	for range min(baseSearchPlaces+searchPlacesPerBody*count, a.placeBudget) {
		if f.isDone() || len(f.free) == count {
			break
		}
		a.placeBudget--
		here := f.queue[f.visited]
		f.visited++
		walker.center = places.start.Add(places.offsetOf(here))
		box := shape{center: walker.center, half: places.half}
		withNextPlaces := shape{center: box.center, half: places.half.Add(places.spacing)}
		neighbours := a.findNeighbours(slot, withNextPlaces.bounds())
		if !slices.ContainsFunc(neighbours, func(other neighbour) bool { return !other.lifted && isInTheWay(box, other) }) {
			f.free = append(f.free, box.center)
		}
		for _, way := range [...]place{{row: -1}, {column: -1}, {column: 1}, {row: 1}} {
			next := place{column: here.column + way.column, row: here.row + way.row}
			if !f.reached[next] && !hitsWall(&walker, places.offsetOf(way), neighbours) {
				f.add(next)
			}
		}
	}
	return f.free, f.isDone()
}

// hitsWall reports whether a move would be stopped by anything but a dynamic body.
func hitsWall(c *collider, delta pack.Vec, neighbours []neighbour) bool {
	return slices.ContainsFunc(neighbours, func(other neighbour) bool {
		if !other.solid || other.role == dynamic {
			return false
		}
		_, hit := sweepSolid(c, delta, other.collider)
		return hit
	})
}
