package scaler

import "cmp"

// The shape of a fork.
const (
	defaultForkSegments = 300
	widenedAt           = 0.4 // the share of the fork at which two whole roads lie side by side
	splitAt             = 0.5 // the share at which a gap starts to open
	bendAt              = 0.6 // the share at which the branches start to bend away
	forkShift           = 1.7 // half-widths from the middle to each branch's centre, at the fork's end
	forkCurve           = 2.0 // each branch's curve at the fork's end
	entryCurveSegments  = 120 // of the next stage, over which that curve dies away
)

const runoutSegments = 300 // of road past a finish line

// segment is one short, straight length of a track. What it holds is the same for every way through the stage.
type segment struct {
	curve      float64
	y          float64 // of its near edge, from the stage's start
	shift      float64 // of its near edge, towards the side that the stage is left by
	exitCurve  float64 // more curve, towards that side
	entryCurve float64 // more curve, towards the side that the stage was entered from
	tunnel     bool
	props      []prop
}

// track is a stage made ready to drive.
type track struct {
	*Stage
	pieces   []piece
	segments []segment // the body, then the fork or the runout
	body     int       // segments in the recipe
	length   int       // segments to the checkpoint or the finish line
	rise     float64   // the height of its end above its start
	next     [2]*track // left and right: the same if there is no fork, and nil at a goal
	forks    bool
	palette  palette
}

// isGoal reports whether the track ends in a finish line, and not in another stage.
func (tr *track) isGoal() bool { return tr.next[0] == nil }

// buildSegments turns the track's pieces into segments, and adds its fork or its runout. next must be set first.
func (tr *track) buildSegments(t *Tuning) {
	for _, p := range tr.pieces {
		for i := range p.length {
			y := tr.rise + float64(p.height*t.SegmentLength*ease(float64(i)/float64(p.length)))
			tr.segments = append(tr.segments, segment{curve: p.curve, y: y, tunnel: p.tunnel})
		}
		tr.rise += float64(p.height * t.SegmentLength)
	}
	tr.body = len(tr.segments)
	curved := min(entryCurveSegments, tr.body)
	for i := range curved {
		tr.segments[i].entryCurve = forkCurve * (1 - ease(float64(i)/float64(curved)))
	}
	if tr.forks {
		tr.addFork()
	}
	tr.length = len(tr.segments)
	if tr.isGoal() {
		for range runoutSegments {
			tr.segments = append(tr.segments, segment{y: tr.rise})
		}
	}
}

// addFork adds the level segments in which the road widens to two, splits and bends apart.
func (tr *track) addFork() {
	length := cmp.Or(tr.ForkSlices, defaultForkSegments)
	for i := range length {
		share := float64(i) / float64(length)
		tr.segments = append(tr.segments, segment{
			y:         tr.rise,
			shift:     ease(share/widenedAt) + float64((forkShift-1)*ease((share-splitAt)/(1-splitAt))),
			exitCurve: forkCurve * ease((share-bendAt)/(1-bendAt)),
		})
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
