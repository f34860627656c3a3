package scaler

import "cmp"

// The shape of a fork. Shifts are in half-widths from the trunk's centre to a branch's.
const (
	forkSlices = 300
	widenedAt  = 0.4 // the share of the fork at which two whole roads lie side by side
	splitAt    = 0.5 // and at which a gap starts to open
	bendAt     = 0.6 // and at which they start to bend away
	forkShift  = 1.7
	forkCurve  = 2.0
	tailSlices = 120 // of the next stage, over which the bend dies away

	runoutSlices = 300 // of road past a finish line
)

// segment is one entry of a stage's table.
type segment struct {
	curve  float64
	y      float64 // of its near edge, from the stage's start
	shift  float64 // of its near edge, towards the side that the stage is left by
	bend   float64 // more curve, towards that side
	tail   float64 // more curve, towards the side that the stage was entered from
	tunnel bool
	props  []prop
}

// track is a stage made ready to drive.
type track struct {
	*Stage
	pieces   []piece
	segments []segment // the body, then the fork or the runout
	body     int       // segments in the recipe
	length   int       // segments to the checkpoint or the finish line
	rise     float64
	next     [2]*track // left and right: the same if there is no fork, and nil at a goal
	forks    bool
	palette  palette
}

// lay builds the segment table. next must be set first.
func (tr *track) lay(t *Tuning) {
	for _, p := range tr.pieces {
		for i := range p.length {
			y := tr.rise + p.height*t.SegmentLength*ease(float64(i)/float64(p.length))
			tr.segments = append(tr.segments, segment{curve: p.curve, y: y, tunnel: p.tunnel})
		}
		tr.rise += p.height * t.SegmentLength
	}
	tr.body = len(tr.segments)
	tail := min(tailSlices, tr.body)
	for i := range tail {
		tr.segments[i].tail = forkCurve * (1 - ease(float64(i)/float64(tail)))
	}
	if tr.forks {
		n := cmp.Or(tr.ForkSlices, forkSlices)
		for i := range n {
			at := float64(i) / float64(n)
			shift := ease(at/widenedAt) + (forkShift-1)*ease((at-splitAt)/(1-splitAt))
			tr.segments = append(tr.segments, segment{y: tr.rise, shift: shift, bend: forkCurve * ease((at-bendAt)/(1-bendAt))})
		}
	}
	tr.length = len(tr.segments)
	if tr.next[0] == nil {
		for range runoutSlices {
			tr.segments = append(tr.segments, segment{y: tr.rise})
		}
	}
}

// pieceAt returns the number, from 1, and the text of the piece that holds a segment or is nearest to it.
func (tr *track) pieceAt(i int) (int, string) {
	n := 0
	for ; n < len(tr.pieces)-1 && i >= tr.pieces[n].length; n++ {
		i -= tr.pieces[n].length
	}
	return n + 1, tr.pieces[n].text
}

// leg is one way to drive a stage. A side is -1 for left, 1 for right, and 0 for no fork.
type leg struct {
	*track
	entry, exit float64
}

// onward returns the leg that follows, whose track is nil after a goal. Its exit is not chosen yet.
func (l leg) onward() leg {
	if !l.forks {
		return leg{track: l.next[0]}
	}
	return leg{track: l.next[branch(l.exit)], entry: l.exit}
}

func (l leg) curveOf(s *segment) float64 { return s.curve + l.entry*s.tail + l.exit*s.bend }

// endShift is how far the next stage's centre is from this one's.
func (l leg) endShift() float64 {
	if l.forks {
		return l.exit * forkShift
	}
	return 0
}

func branch(side float64) int {
	if side > 0 {
		return 1
	}
	return 0
}

// slice is a segment as one path meets it.
type slice struct {
	curve, y, shift float64
	tunnel          bool
	props           []prop
	entry           float64
}

// path is the road through a leg, with what lies behind and ahead of it, in that leg's coordinates.
type path struct {
	behind, here leg
}

// at returns the slice i segments from the leg's start. Off either end of the road it is flat and straight.
func (p *path) at(i int) slice {
	l, y, shift := p.here, 0.0, 0.0
	if i < 0 {
		if l = p.behind; l.track == nil || -i > l.length {
			return slice{}
		}
		i, y, shift = i+l.length, -l.rise, -l.endShift()
	}
	for i >= l.length && l.next[0] != nil && (!l.forks || l.exit != 0) {
		i, y, shift = i-l.length, y+l.rise, shift+l.endShift()
		l = l.onward()
	}
	if i >= len(l.segments) {
		return slice{y: y + l.rise, shift: shift}
	}
	s := &l.segments[i]
	return slice{l.curveOf(s), y + s.y, shift + l.exit*s.shift, s.tunnel, s.props, l.entry}
}

// curve is at(i).curve, but quick within the leg: each step looks far ahead.
func (p *path) curve(i int) float64 {
	if i >= 0 && i < p.here.length {
		return p.here.curveOf(&p.here.segments[i])
	}
	return p.at(i).curve
}

// leaving returns the same path, but left by a given side.
func (p *path) leaving(side float64) path {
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

// hold returns the highest speed at z from which every corner ahead can still be braked for.
func (p *path) hold(t *Tuning, z float64) float64 {
	speed, first := 1.0, floor(z)
	for i := first; i <= first+1+int(t.TopSpeed/(2*t.Braking)); i++ {
		if corner := t.cornerSpeed(p.curve(i)); corner < speed {
			speed = min(speed, t.reach(corner, t.Braking, max(float64(i)-z, 0)))
		}
	}
	return speed
}
