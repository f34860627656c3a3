package crowd

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

const (
	// stiffness is the share of an overlap that one step undoes. Above two thirds, a circle among six would shake.
	stiffness = 0.4
	// squeeze is the overlap, as a share of the two radii, at which a circle stops pressing on the one ahead.
	// Without that, the weight of the back rows would crush the front ones into a heap.
	squeeze = 0.2
	// mostInRun bounds the circles that one is compared with in each run of cells, so that thousands on one spot, as from
	// a spawner, do not cost their square while they spread.
	mostInRun = 40
	// deadAhead is the cosine of the angle, about a degree, within which one circle would not slip off another by itself.
	deadAhead = 0.9998
	// oncoming is the cosine of the angle between two headings beyond which they are opposed.
	oncoming = -0.7
	// sidestep is how far either sort of pair moves aside, as a share of its push.
	sidestep = 0.5
	// oneSpot is the distance, as a share of the two radii, within which two circles have no direction between them.
	oneSpot = 1e-6
	// goldenAngle, in degrees, spreads any number of directions evenly.
	goldenAngle = 137.50776405
)

// Walker is how a circle takes part in a step.
type Walker struct {
	Heading   pack.Vec // where it wants to go, with length 1, or zero
	Lightness float64  // 1 over its mass; 0 if nothing moves it

	Push    pack.Vec // out: how far the others move it
	Blocked float64  // out: the share of its speed that it loses to one ahead; 1 or more is all of it
}

// pair is two circles, by their places in the list.
type pair struct{ first, second int32 }

// Separator works out the pushes within a crowd. It reuses its memory, and the zero value is ready.
type Separator struct {
	index Index
	pairs []pair // that overlap
	near  []int32
}

// Separate adds to each walker's Push and Blocked. The two lists match item for item.
func (s *Separator) Separate(circles []Circle, walkers []Walker) {
	s.index.Build(circles)
	s.pairs = s.pairs[:0]
	for i := range s.index.levels {
		l := &s.index.levels[i]
		s.pairWithin(l)
		for smaller := range i {
			s.pairBetween(l, &s.index.levels[smaller], circles)
		}
	}
	for _, p := range s.pairs {
		p.part(circles, walkers)
	}
}

// pairWithin tries each pair once: a circle looks at those after it in its cell, the cell to its right and the three below.
func (s *Separator) pairWithin(l *level) {
	pairs := s.pairs
	for i := range l.entries {
		e := &l.entries[i]
		pairs = slices.Grow(pairs, 4*mostInRun)
		beside, wrapped := l.run(e.bucket, 2)
		pairs = e.pairWith(beside[i+1-int(l.starts[e.bucket]):], pairs)
		below, wrappedBelow := l.run((e.bucket+l.rowStride-1)&l.mask, 3)
		pairs = e.pairWith(below, pairs)
		if len(wrapped)+len(wrappedBelow) > 0 {
			pairs = e.pairWith(wrappedBelow, e.pairWith(wrapped, pairs))
		}
	}
	s.pairs = pairs
}

// pairWith appends the overlaps with a run of others to a list that has room. It writes every pair and then counts it or
// not, which needs no jump. In a crowd, the processor would guess that jump wrong half of the time.
func (e *entry) pairWith(others []entry, pairs []pair) []pair {
	count, room := len(pairs), pairs[:cap(pairs)]
	circle, id := e.Circle, e.id
	others = others[:min(len(others), mostInRun)]
	for i := range others {
		room[count] = pair{id, others[i].id}
		if circle.overlaps(&others[i].Circle) {
			count++
		}
	}
	return room[:count]
}

func (s *Separator) pairBetween(larger, smaller *level, circles []Circle) {
	for i := range larger.entries {
		e := &larger.entries[i]
		s.near = smaller.appendNear(s.near[:0], e.Bounds())
		for _, id := range s.near {
			if e.overlaps(&circles[id]) {
				s.pairs = append(s.pairs, pair{e.id, id})
			}
		}
	}
}

func (c Circle) overlaps(other *Circle) bool {
	x, y, reach := other.Position.X-c.Position.X, other.Position.Y-c.Position.Y, c.Radius+other.Radius
	return float64(x*x)+float64(y*y) < reach*reach
}

// part pushes two circles that overlap apart. The lighter gives way more, and is slowed more.
func (p pair) part(circles []Circle, walkers []Walker) {
	a, b := &walkers[p.first], &walkers[p.second]
	lightness := a.Lightness + b.Lightness
	if lightness == 0 {
		return
	}
	first, second := &circles[p.first], &circles[p.second]
	toSecond, reach := second.Position.Sub(first.Position), first.Radius+second.Radius
	distance := toSecond.Len()
	normal := toSecond.Scale(1 / distance)
	if distance < oneSpot*reach { // any direction will do, but each pair needs its own
		normal = pack.V(1, 0).Rotate(goldenAngle * float64(3*p.first+p.second))
	}
	overlap := reach - distance
	push := normal.Scale(stiffness * overlap)
	aAhead, bAhead := a.Heading.Dot(normal), -b.Heading.Dot(normal)
	opposed := a.Heading.Dot(b.Heading) < oncoming && aAhead+bAhead > 0
	if opposed || aAhead > deadAhead || bAhead > deadAhead {
		// Both step to their right, to get past.
		push = push.Add(pack.V(push.Y, -push.X).Scale(sidestep))
	}
	aShare := a.Lightness / lightness
	a.Push = a.Push.Sub(push.Scale(aShare))
	b.Push = b.Push.Add(push.Scale(1 - aShare))
	if opposed { // waiting for each other would jam two streams for good
		return
	}
	pressure := overlap / (squeeze / 2 * reach) // each of two equals has half a share
	a.Blocked = max(a.Blocked, pressure*aAhead*aShare)
	b.Blocked = max(b.Blocked, pressure*bAhead*(1-aShare))
}
