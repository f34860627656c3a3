package solver

import (
	"slices"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

const (
	// roomShare is how much room a moving shape gets around it in its tree, as a share of its width and height together.
	roomShare = 0.06
	// lookAhead is for how many seconds of its travel it gets room too. That is at most maxLookAhead times its width and
	// height together, so that a shower of small shapes has few pairs.
	lookAhead    = 0.1
	maxLookAhead = 1.5
	// basePairs, and pairsPerShape for each shape, bound the pairs. A heap has a few for each, but n shapes in one place have
	// n²/2, which would soon take all memory.
	basePairs     = 250_000
	pairsPerShape = 64
)

// proxy is a shape's entry in the broad phase.
type proxy struct {
	loose   geom.Box // its bounds with room to move, as its tree has them
	paired  geom.Box // loose, as it was when pairs were last found
	tree    *geom.Tree[*Placed]
	leaf    int32
	changed bool // it is in broadPhase.changed
}

// pair is two shapes that may touch, the one with the lower key first.
type pair struct{ a, b *Placed }

func (p pair) compare(other pair) int {
	if p.a != other.a {
		return p.a.Key.compare(other.a.Key)
	}
	return p.b.Key.compare(other.b.Key)
}

// broadPhase keeps the list of the pairs of shapes whose loose bounds meet.
type broadPhase struct {
	dynamics, others geom.Tree[*Placed]
	shapeCount       int
	pairs            []pair // sorted
	changed          []*Placed
	lostPairs        bool // some in pairs may no longer belong there
	newPairs         []pair
	found            []*Placed
}

// placeProxy gives a shape new loose bounds, if it has none or has left them.
func (p *broadPhase) placeProxy(s *Placed) {
	needed := s.bounds.Grown(speculativeDistance)
	if s.tree != nil && s.loose.Holds(&needed) {
		return
	}
	s.loose = needed
	if b := s.body; b.kind != Static {
		size := s.bounds.High.Sub(s.bounds.Low)
		span := size.X + size.Y
		ahead := b.Velocity.Scale(min(lookAhead, maxLookAhead*span*inverse(b.Velocity.Len())))
		s.loose = needed.Grown(float64(roomShare * span)).Swept(ahead)
	}
	if s.tree != nil {
		s.tree.Move(s.leaf, s.loose)
		p.lostPairs = true
	} else {
		s.tree, s.paired = &p.others, geom.Nowhere()
		if s.body.kind == Dynamic {
			s.tree = &p.dynamics
		}
		s.leaf = s.tree.Add(s, s.loose)
		p.shapeCount++
	}
	if !s.changed {
		s.changed = true
		p.changed = append(p.changed, s)
	}
}

func (p *broadPhase) removeProxy(s *Placed) {
	s.tree.Remove(s.leaf)
	p.shapeCount--
	s.tree, s.loose = nil, geom.Nowhere()
	p.lostPairs = true
}

// findPairs brings the pairs up to date. Only a shape that has left its loose bounds searches.
// If there would be too many pairs it adds none, and returns the shape at which it gave up.
func (p *broadPhase) findPairs() (crowded *Placed) {
	p.dynamics.Tidy()
	p.others.Tidy()
	if p.lostPairs {
		p.pairs = slices.DeleteFunc(p.pairs, func(old pair) bool { return !old.a.loose.Meets(&old.b.loose) })
		p.lostPairs = false
	}
	p.newPairs = p.newPairs[:0]
	for _, s := range p.changed {
		if s.tree == nil { // it has been removed since
			continue
		}
		p.findPairsOf(s)
		if len(p.pairs)+len(p.newPairs) > basePairs+pairsPerShape*p.shapeCount {
			return s
		}
	}
	for _, s := range p.changed {
		s.paired, s.changed = s.loose, false
	}
	clear(p.changed)
	p.changed = p.changed[:0]
	slices.SortFunc(p.newPairs, pair.compare)
	p.mergePairs()
	return nil
}

func (p *broadPhase) findPairsOf(s *Placed) {
	p.found = p.others.Search(p.dynamics.Search(p.found[:0], s.loose), s.loose)
	for _, other := range p.found {
		if s.paired.Meets(&other.paired) || !canMeet(s, other) {
			continue
		}
		switch {
		case s.Key.compare(other.Key) < 0:
			p.newPairs = append(p.newPairs, pair{s, other})
		case !other.changed: // or else it finds this pair itself
			p.newPairs = append(p.newPairs, pair{other, s})
		}
	}
}

// mergePairs sorts the new pairs in among the old, from the back.
func (p *broadPhase) mergePairs() {
	old, added := len(p.pairs), len(p.newPairs)
	p.pairs = append(p.pairs, p.newPairs...)
	for added > 0 {
		if old > 0 && p.pairs[old-1].compare(p.newPairs[added-1]) > 0 {
			p.pairs[old+added-1] = p.pairs[old-1]
			old--
		} else {
			p.pairs[old+added-1] = p.newPairs[added-1]
			added--
		}
	}
}

// canMeet reports whether two shapes make a contact when they touch.
func canMeet(a, b *Placed) bool {
	if a.body == b.body || slices.Contains(a.Ignore, b.Layer) || slices.Contains(b.Ignore, a.Layer) {
		return false
	}
	if a.Sensor || b.Sensor {
		return a.body.kind != Static || b.body.kind != Static
	}
	return (a.body.kind == Dynamic || b.body.kind == Dynamic) && (!a.Local.Edge || !b.Local.Edge)
}

// Search appends the shapes whose bounds meet a box, in the order of their keys.
func (w *World) Search(into []*Placed, box geom.Box) []*Placed {
	start := len(into)
	into = w.others.Search(w.dynamics.Search(into, box), box)
	return into[:start+len(keepMeeting(into[start:], box))]
}

// keepMeeting takes the past out of what a tree has found: it keeps the shapes whose own bounds meet a box, and sorts them.
func keepMeeting(found []*Placed, box geom.Box) []*Placed {
	found = slices.DeleteFunc(found, func(s *Placed) bool { return !s.bounds.Meets(&box) })
	slices.SortFunc(found, func(a, b *Placed) int { return a.Key.compare(b.Key) })
	return found
}
