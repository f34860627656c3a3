package scaler

import "github.com/jengine-go/jengine/package/portable"

// leg is one way to drive a stage: entry is the branch of the last fork that led to it, and exit is the branch that
// it is left by. Each is -1 for left, 1 for right, and 0 for no fork or no choice yet.
type leg struct {
	*track      `keep:"-"`
	entry, exit float64
}

// nextLeg returns the leg that follows, whose track is nil after a goal. Its exit is not chosen yet.
func (l leg) nextLeg() leg {
	if !l.forks {
		return leg{track: l.next[0]}
	}
	return leg{track: l.next[branchIndex(l.exit)], entry: l.exit}
}

// leadsOn reports whether a stage follows the leg, and it is known which.
func (l leg) leadsOn() bool { return !l.isGoal() && (!l.forks || l.exit != 0) }

// curveOf returns a segment's curve, with what the forks at the leg's two ends add to it.
func (l leg) curveOf(s *segment) float64 {
	return s.curve + float64(l.entry*s.entryCurve) + float64(l.exit*s.exitCurve)
}

// endShift is how far the next stage's centre is from this one's.
func (l leg) endShift() float64 {
	if l.forks {
		return l.exit * forkShift
	}
	return 0
}

// branchIndex turns a side into an index for the pairs that hold the left branch at 0 and the right one at 1.
func branchIndex(side float64) int {
	if side > 0 {
		return 1
	}
	return 0
}

// pathSegment is a segment as one path meets it: with the forks' curves added, and measured from that path's origin.
type pathSegment struct {
	curve, y, shift float64
	tunnel          bool
	props           []prop
	entry           float64
}

// path is the road through a leg, with what lies behind and ahead of it, in that leg's coordinates.
type path struct {
	behind, here leg
}

// at returns the segment that is i from the leg's start. Off either end of the road it is flat and straight.
func (p *path) at(i int) pathSegment {
	// Find the leg that holds the segment, and the height and the shift at which that leg starts.
	l := p.here
	var y, shift float64
	if i < 0 {
		l = p.behind
		if l.track == nil || -i > l.length {
			return pathSegment{}
		}
		i += l.length
		y = -l.rise
		shift = -l.endShift()
	}
	for i >= l.length && l.leadsOn() {
		i -= l.length
		y += l.rise
		shift += l.endShift()
		l = l.nextLeg()
	}
	if i >= len(l.segments) {
		return pathSegment{y: y + l.rise, shift: shift}
	}
	s := &l.segments[i]
	shift += float64(l.exit * s.shift)
	return pathSegment{curve: l.curveOf(s), y: y + s.y, shift: shift, tunnel: s.tunnel, props: s.props, entry: l.entry}
}

// curve is at(i).curve, but quick within the leg: each step looks far ahead.
func (p *path) curve(i int) float64 {
	if i >= 0 && i < p.here.length {
		return p.here.curveOf(&p.here.segments[i])
	}
	return p.at(i).curve
}

// withExit returns the same path, but left by a given side.
func (p *path) withExit(side float64) path {
	other := *p
	other.here.exit = side
	return other
}

// ground returns the road's height and the place of its centre at any distance.
func (p *path) ground(z float64) (y, shift float64) {
	i := floor(z)
	near, far := p.at(i), p.at(i+1)
	return lerp(near.y, far.y, z-float64(i)), lerp(near.shift, far.shift, z-float64(i))
}

// safeSpeed returns the highest speed at z from which every corner ahead can still be braked for.
func (p *path) safeSpeed(t *Tuning, z float64) float64 {
	speed := 1.0
	first := floor(z)
	stoppingDistance := portable.Int(t.TopSpeed / (2 * t.Braking))
	for i := first; i <= first+1+stoppingDistance; i++ {
		if corner := t.cornerSpeed(p.curve(i)); corner < speed {
			speed = min(speed, t.speedAfter(corner, t.Braking, max(float64(i)-z, 0)))
		}
	}
	return speed
}
