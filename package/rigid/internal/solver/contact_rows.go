package solver

import (
	"math"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

const (
	// contactRate is a contact's frequency as a spring, in cycles to the substep: 30 Hz with four substeps at 60 a second.
	contactRate = 1.0 / 8
	// contactDamping is its damping ratio, so high that bodies that overlap ooze apart and never spring.
	contactDamping = 10
	// maxPushSpeed is how fast bodies that overlap are pushed apart at most, in pixels a second.
	maxPushSpeed = 300
	// minBounceSpeed is the slowest hit that bounces, in pixels a second. It is above what gravity adds in a step.
	minBounceSpeed = 30
	// bounceRounds is how often the bounces are solved, so that a box that lands flat leaves flat.
	bounceRounds = 4
)

// contactRow is a contact as the substeps solve it: one or two points that push, and friction between them.
// A lever is the cross product of a body's arm with a direction: the spin that a push there gives, for an inertia of 1.
type contactRow struct {
	a, b    int32 // in World.motions
	contact int32
	count   int8
	firm    bool // one body is not dynamic, so the contact can be stiffer
	bouncy  bool
	normal  Vec
	points  [2]contactPoint

	gripLeverA, gripLeverB float64
	gripMass, grip         float64
	friction               float64
}

type contactPoint struct {
	leverA, leverB float64
	distance       float64 // as the step began
	mass           float64
	push           float64 // the impulse of this substep
	total          float64 // those of all so far
}

// prepareContacts makes a row for each contact that blocks a moving body, with the impulses that it had in the last step.
func (w *World) prepareContacts() {
	w.contactRows = w.contactRows[:0]
	for i := range w.touches {
		t, c := &w.touches[i], &w.Contacts[i]
		a, b := t.a.body, t.b.body
		if c.Sensor || a.motion == 0 && b.motion == 0 {
			continue
		}
		if t.resting { // it has just been woken
			t.manifold.Collide(&t.a.Hull, &t.b.Hull, speculativeDistance)
		}
		if t.manifold.Count == 0 {
			continue
		}
		w.contactRows = append(w.contactRows, contactRow{})
		row := &w.contactRows[len(w.contactRows)-1]
		row.a, row.b, row.contact = a.motion, b.motion, int32(i)
		row.firm = a.kind != Dynamic || b.kind != Dynamic
		row.friction = math.Sqrt(t.a.Friction * t.b.Friction)
		row.prepare(t, c, &w.motions[row.a], &w.motions[row.b])
	}
}

func (row *contactRow) prepare(t *touch, c *Contact, a, b *motion) {
	m := &t.manifold
	row.normal, row.count, row.grip = m.Normal, int8(m.Count), finite(c.Grip)
	massFor := func(leverA, leverB float64) float64 {
		return inverse(a.perMass + b.perMass + float64(a.perInertia*leverA*leverA) + float64(b.perInertia*leverB*leverB))
	}
	var middle Vec
	fastest := 0.0
	for i := range m.Count {
		found, p := &m.Points[i], &row.points[i]
		p.leverA, p.leverB = found.At.Sub(t.a.body.center).Cross(m.Normal), found.At.Sub(t.b.body.center).Cross(m.Normal)
		p.distance, p.mass = found.Distance, massFor(p.leverA, p.leverB)
		switch found.Feature {
		case c.Features[0]:
			p.push = finite(c.Pushes[0])
		case c.Features[1]:
			p.push = finite(c.Pushes[1])
		}
		middle = middle.Add(found.At)
		if closing := -p.parting(m.Normal, a, b); closing > fastest {
			fastest = closing
		}
	}
	middle = middle.Scale(1 / float64(m.Count))
	tangent := geom.Perp(m.Normal)
	row.gripLeverA, row.gripLeverB = middle.Sub(t.a.body.center).Cross(tangent), middle.Sub(t.b.body.center).Cross(tangent)
	row.gripMass = massFor(row.gripLeverA, row.gripLeverB)
	row.bouncy = fastest > minBounceSpeed && t.a.Bounce+t.b.Bounce > 0

	c.Normal, c.Point, c.Speed = m.Normal, middle, fastest
	c.Features[0], c.Features[1] = m.Points[0].Feature, m.Points[m.Count-1].Feature
	if c.Touching {
		c.Speed = 0
	}
}

// parting returns how fast two bodies move apart at the point.
func (p *contactPoint) parting(normal Vec, a, b *motion) float64 {
	return normal.Dot(b.velocity.Sub(a.velocity)) + float64(b.spin*p.leverB) - float64(a.spin*p.leverA)
}

// warmStartContacts gives each contact the impulses of the last substep, which are most of what this one needs.
func (w *World) warmStartContacts() {
	motions := w.motions
	for i := range w.contactRows {
		row := &w.contactRows[i]
		p, q := &row.points[0], &row.points[1] // a point that is not there pushes with 0
		impulse := row.normal.Scale(p.push + q.push).Add(geom.Perp(row.normal).Scale(row.grip))
		motions[row.a].take(impulse, float64(p.push*p.leverA)+float64(q.push*q.leverA)+float64(row.grip*row.gripLeverA))
		motions[row.b].give(impulse, float64(p.push*p.leverB)+float64(q.push*q.leverB)+float64(row.grip*row.gripLeverB))
	}
}

// solveContacts is one round of sequential impulses. Each point pushes until the bodies stop closing, or close no more than
// the gap that is left. Most of a step's time is spent here.
//
// Two things keep a tall pile from leaning as it settles. A contact's points take turns at going first. And friction, which
// holds up to Coulomb's limit, is solved only while relaxing, so that it does not answer the springs' motion.
func (w *World) solveContacts(kind pass, substep int) {
	perSubstep := 1 / w.substep
	soft, firm := rigid(), rigid()
	if kind == withSprings {
		soft, firm = w.spring(contactRate*perSubstep, contactDamping), w.spring(2*contactRate*perSubstep, contactDamping)
	}
	motions := w.motions
	for i := range w.contactRows {
		row := &w.contactRows[i]
		a, b := &motions[row.a], &motions[row.b]
		spring := &soft
		if row.firm {
			spring = &firm
		}
		velocity, spinA, spinB := b.velocity.Sub(a.velocity), a.spin, b.spin
		parting, parted := row.normal.Dot(velocity), row.normal.Dot(b.moved.Sub(a.moved))
		added, pressure := 0.0, 0.0
		first := substep & int(row.count-1)
		for j := range int(row.count) {
			p := &row.points[(first+j)&1]
			distance := p.distance + parted + float64(b.turned*p.leverB) - float64(a.turned*p.leverA)
			bias, mass, kept := float64(distance*perSubstep), p.mass, p.push
			if distance <= 0 {
				bias = geom.Clamp(float64(distance*spring.biasRate), -maxPushSpeed, 0)
				mass *= spring.massScale
				kept -= float64(kept * spring.impulseScale)
			}
			push := kept - float64(mass*(parting+bias+float64(spinB*p.leverB)-float64(spinA*p.leverA)))
			if push < 0 {
				push = 0
			}
			change := push - p.push
			p.push = push
			if kind == relaxing {
				p.total += push
			}
			added += change
			pressure += push
			parting += float64(change * (a.perMass + b.perMass))
			spinA -= float64(change * (a.perInertia * p.leverA))
			spinB += float64(change * (b.perInertia * p.leverB))
		}
		impulse := row.normal.Scale(added)
		if kind == relaxing {
			tangent, limit := geom.Perp(row.normal), float64(row.friction*pressure)
			sliding := tangent.Dot(velocity) + float64(spinB*row.gripLeverB) - float64(spinA*row.gripLeverA)
			grip := geom.Clamp(row.grip-float64(row.gripMass*sliding), -limit, limit)
			change := grip - row.grip
			row.grip = grip
			impulse = impulse.Add(tangent.Scale(change))
			spinA -= float64(change * (a.perInertia * row.gripLeverA))
			spinB += float64(change * (b.perInertia * row.gripLeverB))
		}
		a.velocity, a.spin = a.velocity.Sub(impulse.Scale(a.perMass)), spinA
		b.velocity, b.spin = b.velocity.Add(impulse.Scale(b.perMass)), spinB
	}
}

// bouncePoint is a point of a contact that hit fast enough to bounce.
type bouncePoint struct {
	row     *contactRow
	point   *contactPoint
	parting float64 // the speed to leave at
	push    float64
}

// applyRestitution sends bodies that have hit apart again, at a share of the speed that they had before the step: Newton's law.
func (w *World) applyRestitution() {
	w.bounces = w.bounces[:0]
	for i := range w.contactRows {
		row := &w.contactRows[i]
		if !row.bouncy {
			continue
		}
		t := &w.touches[row.contact]
		for j, found := range t.manifold.Points[:row.count] {
			closing := row.normal.Dot(t.a.body.VelocityAt(found.At).Sub(t.b.body.VelocityAt(found.At)))
			if p := &row.points[j]; p.total > 0 && closing > minBounceSpeed {
				w.bounces = append(w.bounces, bouncePoint{row: row, point: p, parting: closing * max(t.a.Bounce, t.b.Bounce)})
			}
		}
	}
	for range bounceRounds {
		for i := range w.bounces {
			bounce := &w.bounces[i]
			row, p := bounce.row, bounce.point
			a, b := &w.motions[row.a], &w.motions[row.b]
			change := max(float64(p.mass*(bounce.parting-p.parting(row.normal, a, b))), -bounce.push)
			bounce.push += change
			p.total += change
			a.take(row.normal.Scale(change), change*p.leverA)
			b.give(row.normal.Scale(change), change*p.leverB)
		}
	}
}

// storeContacts keeps the impulses for the next step, and says which contacts touch.
func (w *World) storeContacts() {
	for i := range w.contactRows {
		row := &w.contactRows[i]
		c, p, q := &w.Contacts[row.contact], &row.points[0], &row.points[1]
		c.Pushes[0], c.Pushes[1], c.Grip = finite(p.push), finite(q.push), finite(row.grip)
		c.Impulse = finite(p.total + q.total)
		// Bodies that are closing in meet in the step that stops them, so that the first report has the impulse.
		within := p.distance < slop || row.count == 2 && q.distance < slop
		c.Touching = c.Impulse > 0 || within && (c.Touching || c.Speed < sleepSpeed)
	}
}
