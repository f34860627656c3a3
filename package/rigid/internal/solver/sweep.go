package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

const (
	// fastShare is how much of its thickness a body must move in a step to be swept. A slower one cannot get through anything.
	fastShare = 0.5
	// coreShare is how much of its thickness a swept shape may sink into what it hits, for contacts to push it out.
	coreShare = 0.25
	// stretchLength is how many pixels of a sweep are searched at a time, so that a long one stops at its first hit.
	stretchLength = 256
)

// sweeper is the memory that sweeps use.
type sweeper struct {
	sweep    geom.Sweep
	core     geom.Hull
	corePart [1]Vec
	crossed  []impact
	widened  []*Placed // kinematic shapes whose bounds hold all their way through this step
}

// impact is where in a step a swept shape meets another.
type impact struct {
	time float64
	gap  geom.Gap
	pair // the swept shape is b
}

// lookAheadOfKinematics widens the bounds of each fast kinematic shape to all its way, so that sweeps find it there. The
// dynamic bodies in that way wake and are swept, or else a bat would pass through a ball at rest.
func (w *World) lookAheadOfKinematics() {
	w.widened = w.widened[:0]
	for _, b := range w.bodies {
		if b.kind != Kinematic {
			continue
		}
		move, turned := b.Velocity.Scale(w.dt), float64(b.Spin*w.dt)
		swing := b.swingFor(turned)
		if move.Len()+swing <= max(fastShare*b.thickness, speculativeDistance) {
			continue
		}
		for i := range b.shapes {
			s := &b.shapes[i]
			s.bounds = s.bounds.Swept(move).Grown(swing)
			w.placeProxy(s)
			w.widened = append(w.widened, s)
			w.markInTheWayOf(s)
		}
	}
}

func (w *World) markInTheWayOf(s *Placed) {
	w.found = w.dynamics.Search(w.found[:0], s.bounds)
	for _, other := range w.found {
		if other.bounds.Meets(&s.bounds) && canMeet(s, other) {
			other.body.inTheWay, other.body.disturbed = true, true
		}
	}
}

// swingFor returns the farthest that a turn about its centre of mass takes any corner of the body.
func (b *Body) swingFor(turned float64) float64 {
	const diameter = 2 // of the circle that a corner goes round, in radii
	return float64(min(math.Abs(turned), diameter) * b.coreReach)
}

// sweepFastBodies is continuous collision: each body that has moved far for its size is taken back to the first thing on its
// way, where the next step's contacts stop it. Bullets go last, since they meet other dynamic bodies where those end up.
func (w *World) sweepFastBodies() {
	w.Crossings = w.Crossings[:0]
	for _, bullets := range [2]bool{false, true} {
		for _, b := range w.moving {
			m := &w.motions[b.motion]
			if b.kind != Dynamic || b.Bullet != bullets {
				continue
			}
			travel := m.moved.Len() + float64(math.Abs(m.turned)*b.coreReach)
			if (travel > fastShare*b.thickness || b.inTheWay) && m.isSound(b) {
				w.sweepBody(b, m)
			}
			b.inTheWay = false
		}
	}
	for _, s := range w.widened {
		s.bounds = s.Hull.Bounds()
	}
	slices.SortStableFunc(w.Crossings, func(a, b Contact) int {
		return cmp.Or(a.Keys[0].compare(b.Keys[0]), a.Keys[1].compare(b.Keys[1]))
	})
}

func (w *World) sweepBody(b *Body, m *motion) {
	first := impact{time: 1}
	w.crossed = w.crossed[:0]
	stretches := math.Max(math.Ceil(m.moved.Len()/stretchLength), 1)
	stretch := m.moved.Scale(1 / stretches)
	swing := b.swingFor(m.turned)
	for done := 0.0; done < first.time*stretches; done++ {
		for i := range b.shapes {
			s := &b.shapes[i]
			w.sweepShape(s, s.bounds.Shifted(stretch.Scale(done)).Swept(stretch).Grown(swing+slop), &first)
		}
	}
	for _, crossed := range w.crossed {
		if crossed.time <= first.time {
			c := Contact{Touching: true, Normal: crossed.gap.Normal, Point: crossed.gap.Point}
			c.name(crossed.pair)
			w.Crossings = append(w.Crossings, c)
		}
	}
	if first.a == nil {
		return
	}
	// From the hit on, it goes along with what it has hit.
	w.aim(first.b, first.a.body)
	other := &w.motions[first.a.body.motion]
	arm := b.center.Add(w.sweep.Move.Scale(first.time)).Sub(first.a.body.center)
	m.moved = first.a.body.center.Add(other.moved).Add(geom.TurnOf(other.turned).Apply(arm)).Sub(b.center)
	m.turned = float64(w.sweep.Turned*first.time) + other.turned
	// It has not fallen for the rest of the step, so it must not keep the speed of that fall.
	fall := w.gravity.Scale(b.GravityScale * w.dt * (1 - first.time))
	if fall.Dot(m.velocity) > fall.Dot(fall) {
		m.velocity = m.velocity.Sub(fall)
	}
}

// sweepShape tries a shape against all that is in an area, and makes first any hit that is earlier.
func (w *World) sweepShape(s *Placed, area geom.Box, first *impact) {
	if w.LoadTerrain != nil {
		w.LoadTerrain(area.Grown(slop))
	}
	w.found = w.others.Search(w.found[:0], area)
	if s.body.Bullet {
		w.found = w.dynamics.Search(w.found, area)
	}
	for _, other := range keepMeeting(w.found, area) {
		isBullet := other.body.kind == Dynamic && other.body.Bullet
		if isBullet || !canMeet(s, other) || !other.Hull.Faces(s.Hull.Center) || w.areJoined(s.body, other.body) {
			continue
		}
		w.aim(s, other.body)
		hit := impact{pair: pair{other, s}}
		if s.Sensor || other.Sensor {
			w.crossSensor(hit)
		} else if w.findImpact(&hit) && hit.time < first.time {
			*first = hit
		}
	}
}

// aim sets the sweep to a shape's way in this step as another body sees it, so that the other stands still.
func (w *World) aim(s *Placed, seenFrom *Body) {
	b, other := s.body, &w.motions[seenFrom.motion]
	m := &w.motions[b.motion]
	w.sweep.Hull, w.sweep.Pivot, w.sweep.Move, w.sweep.Turned = &s.Hull, b.center, m.moved, m.turned-other.turned
	if seenFrom.motion != 0 {
		arm := b.center.Sub(seenFrom.center)
		w.sweep.Move = geom.TurnOf(other.turned).Undo(arm.Add(m.moved).Sub(other.moved)).Sub(arm)
	}
}

func (w *World) crossSensor(hit impact) {
	const clearance = slop / 100 // pixels
	time, gap, ok := w.sweep.Impact(&hit.a.Hull, clearance)
	if ok && gap.Distance <= clearance && time > 0 {
		hit.time, hit.gap = time, gap
		w.crossed = append(w.crossed, hit)
	}
}

// findImpact fills in when the swept shape hits the other of a pair, if it does.
func (w *World) findImpact(hit *impact) bool {
	obstacle, s := hit.a, hit.b
	depth := float64(coreShare * s.Local.Thickness())
	if w.sweep.Grazes(&obstacle.Hull, depth) {
		return false
	}
	time, gap, ok := w.sweep.Impact(&obstacle.Hull, slop)
	if obstacle.OneWay && (s.body.Dropping || gap.Normal.Y > -minFloorFacing || gap.Distance < -oneWayDepth) {
		return false
	}
	if s.OneWay && gap.Normal.Y < minFloorFacing {
		return false
	}
	if time == 0 && gap.Distance <= slop {
		// They touch already, and stopping now would freeze the body. Only its core must not get through.
		w.corePart[0] = s.Hull.Center
		w.core = geom.Hull{Points: w.corePart[:], Center: s.Hull.Center, Radius: depth}
		w.sweep.Hull = &w.core
		time, gap, ok = w.sweep.Impact(&obstacle.Hull, depth)
		ok = ok && gap.Distance >= 0
	}
	hit.time, hit.gap = time, gap
	return ok
}
