package solver

import (
	"math"

	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

// motion is what the substeps read and change of a body. It fills one cache line.
type motion struct {
	velocity            Vec
	spin                float64
	moved               Vec     // its centre of mass, since the step began
	turned              float64 // likewise
	perMass, perInertia float64
}

// give applies an impulse, and its moment about the centre of mass.
func (m *motion) give(impulse Vec, moment float64) {
	m.velocity.X += float64(impulse.X * m.perMass)
	m.velocity.Y += float64(impulse.Y * m.perMass)
	m.spin += float64(moment * m.perInertia)
}

// take applies the opposite of what give does.
func (m *motion) take(impulse Vec, moment float64) {
	m.velocity.X -= float64(impulse.X * m.perMass)
	m.velocity.Y -= float64(impulse.Y * m.perMass)
	m.spin -= float64(moment * m.perInertia)
}

// drive is what each substep does to a body's velocity, before any contact or joint.
type drive struct {
	gain           Vec
	spinGain       float64
	kept, spinKept float64 // the shares that drag leaves
}

// prepareMotions lists the bodies that move in this step, each with a motion and a drive.
func (w *World) prepareMotions() {
	w.moving = w.moving[:0]
	w.motions = append(w.motions[:0], motion{})
	w.drives = append(w.drives[:0], drive{})
	for _, b := range w.bodies {
		b.motion, b.Moved, b.Failed = 0, false, false
		if !b.isMoving() {
			continue
		}
		b.motion = int32(len(w.motions))
		m, d := motion{velocity: b.Velocity, spin: b.Spin}, drive{kept: 1, spinKept: 1}
		if b.kind == Dynamic {
			m.perMass, m.perInertia = b.InverseMass()
			d.gain = w.gravity.Scale(b.GravityScale).Add(b.Force.Scale(m.perMass)).Scale(w.substep)
			d.spinGain = b.Torque * m.perInertia * w.substep
			d.kept, d.spinKept = w.keptUnder(b.Drag), w.keptUnder(b.SpinDrag)
		}
		if b.FixedRotation {
			m.spin = 0
		}
		w.moving = append(w.moving, b)
		w.motions = append(w.motions, m)
		w.drives = append(w.drives, d)
	}
}

// keptUnder returns the share of a speed that a drag leaves after one substep.
func (w *World) keptUnder(drag float64) float64 {
	if drag == 0 {
		return 1
	}
	return portable.Exp(-drag * w.substep)
}

// integrateVelocities is the first half of a semi-implicit Euler step: gravity, forces and drag.
func (w *World) integrateVelocities() {
	for i := range w.motions {
		m, d := &w.motions[i], &w.drives[i]
		m.velocity = m.velocity.Scale(d.kept).Add(d.gain)
		m.spin = float64(m.spin*d.spinKept) + d.spinGain
	}
}

// integratePositions is the second half, with the velocities that the constraints have left.
func (w *World) integratePositions() {
	for i := range w.motions {
		m := &w.motions[i]
		m.limitSpeed()
		m.moved = m.moved.Add(m.velocity.Scale(w.substep))
		m.turned += float64(m.spin * w.substep)
	}
}

func (m *motion) limitSpeed() {
	if m.velocity.Dot(m.velocity) > MaxSpeed*MaxSpeed {
		m.velocity = m.velocity.Scale(MaxSpeed / m.velocity.Len())
	}
	m.spin = geom.Clamp(m.spin, -MaxSpin, MaxSpin)
}

// isSound reports whether the motion of a body leaves it in the world, with no NaN.
func (m *motion) isSound(b *Body) bool {
	end := b.center.Add(m.moved)
	return math.Abs(end.X) < MaxPlace && math.Abs(end.Y) < MaxPlace && !math.IsNaN(m.velocity.X+m.velocity.Y+m.spin+m.turned)
}

// storeMotions gives each moving body its result, and counts how long it has been at rest.
func (w *World) storeMotions() {
	for _, b := range w.moving {
		m := &w.motions[b.motion]
		m.limitSpeed()
		if !m.isSound(b) {
			*m, b.Failed = motion{}, true
		}
		b.Moved, b.Velocity, b.Spin, b.Turned = true, m.velocity, m.spin, m.turned
		b.End = b.origin.Add(m.moved)
		if b.localCenter != (Vec{}) { // the origin swings about the centre of mass
			arm := b.turn.Apply(b.localCenter)
			b.End = b.End.Add(arm.Sub(geom.TurnOf(m.turned).Apply(arm)))
		}
		speed := m.velocity.Len() + float64(math.Abs(m.spin)*b.reach)
		travel := m.moved.Len() + float64(math.Abs(m.turned)*b.reach) // being pushed out of an overlap moves it with no speed
		if speed < sleepSpeed && travel < sleepSpeed*w.dt {
			b.Rest += w.dt
		} else {
			b.Rest = 0
		}
	}
}
