package solver

import (
	"math"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

// measure is a number that says how two joined bodies stand to each other.
type measure uint8

const (
	turning    measure = iota // B's angle, less A's
	sliding                   // how far B's anchor is along A's axis
	straying                  // how far it is beside that axis
	stretching                // the distance between the anchors
)

// role is what a row does about its measure.
type role uint8

const (
	lock       role = iota // holds it at the target
	spring                 // pulls it there
	motor                  // changes it at the joint's speed
	lowerLimit             // keeps it above the target
	upperLimit             // keeps it below
)

// axisRow holds, pulls, drives or limits one measure of a joint.
type axisRow struct {
	anchors
	joint     *Joint
	measure   measure
	role      role
	axis      Vec // along which it slides or strays, as the step began
	target    float64
	low, high float64 // bound the impulse
	soft      softness

	// The measure changes at direction·(B's velocity - A's) + leverB × B's spin - leverA × A's spin.
	direction      Vec
	leverA, leverB float64
	mass           float64
	excess         float64 // of the measure over the target

	impulse, total float64
	saved          *float64
}

func (w *World) addAxis(j *Joint, what measure, does role, target float64, saved *float64) {
	row := axisRow{
		anchors: j.anchors(), joint: j, measure: what, role: does, axis: j.A.turn.Apply(j.Axis), target: target,
		low: -math.MaxFloat64, high: math.MaxFloat64, saved: saved,
	}
	switch what {
	case turning:
		row.target -= j.bend()
	case straying:
		row.axis = geom.Perp(row.axis)
	default:
	}
	switch {
	case does == spring:
		row.soft = w.spring(j.Hertz, j.Damping)
	case does == motor && j.MotorForce > 0:
		row.low, row.high = -j.MotorForce*w.substep, j.MotorForce*w.substep
	case does == lowerLimit:
		row.low = 0
	case does == upperLimit:
		row.high = 0
	}
	row.impulse = geom.Clamp(finite(*saved), row.low, row.high)
	w.axisRows = append(w.axisRows, row)
}

func (w *World) measureAxes() {
	for i := range w.axisRows {
		row := &w.axisRows[i]
		a, b := &w.motions[row.a], &w.motions[row.b]
		if row.measure == turning {
			row.leverA, row.leverB = 1, 1
			row.mass, row.excess = inverse(a.perInertia+b.perInertia), b.turned-a.turned-row.target
			continue
		}
		armA, armB := w.turns[row.a].Apply(row.armA), w.turns[row.b].Apply(row.armB)
		gap := row.centers.Add(b.moved.Sub(a.moved)).Add(armB.Sub(armA))
		if row.measure == stretching {
			row.direction = gap.Unit()
		} else {
			row.direction = w.turns[row.a].Apply(row.axis)
		}
		row.leverA, row.leverB = armA.Add(gap).Cross(row.direction), armB.Cross(row.direction)
		swing := float64(a.perInertia*row.leverA*row.leverA) + float64(b.perInertia*row.leverB*row.leverB)
		row.mass, row.excess = inverse(a.perMass+b.perMass+swing), row.direction.Dot(gap)-row.target
	}
}

func (row *axisRow) apply(a, b *motion, impulse float64) {
	a.take(row.direction.Scale(impulse), impulse*row.leverA)
	b.give(row.direction.Scale(impulse), impulse*row.leverB)
}

func (w *World) solveAxes(kind pass, held softness) {
	for i := range w.axisRows {
		row := &w.axisRows[i]
		a, b := &w.motions[row.a], &w.motions[row.b]
		rate := row.direction.Dot(b.velocity.Sub(a.velocity)) + float64(b.spin*row.leverB) - float64(a.spin*row.leverA)
		soft := held
		switch {
		case row.role == motor:
			soft = rigid()
			rate -= row.joint.MotorSpeed
		case row.role == spring:
			soft = row.soft
		case row.role == lowerLimit && row.excess > 0, row.role == upperLimit && row.excess < 0:
			soft = softness{biasRate: 1 / w.substep, massScale: 1} // it may reach the limit in this substep, and no more
		}
		wrong := rate + float64(row.excess*soft.biasRate)
		impulse := row.impulse - float64(row.mass*soft.massScale*wrong) - float64(row.impulse*soft.impulseScale)
		impulse = geom.Clamp(impulse, row.low, row.high)
		row.apply(a, b, impulse-row.impulse)
		row.impulse = impulse
		if kind == relaxing {
			row.total += impulse
		}
	}
}
