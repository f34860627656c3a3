package solver

import (
	"math"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

const (
	// jointRate is a joint's frequency as a spring, in cycles to the substep: the stiffest that stays steady.
	jointRate = 1.0 / 4
	// jointDamping is its damping ratio.
	jointDamping = 2
	// dragAcceleration is the most that a mouse joint with no MotorForce speeds its body up, in pixels a second, each second.
	dragAcceleration = 1e5
)

// JointKind says what a joint leaves free.
type JointKind uint8

// The kinds of joint.
const (
	Hinge    JointKind = iota // turning about the anchor
	Distance                  // all but the anchors' distance, or with a spring that too
	Rope                      // all, while the anchors are within Length
	Slider                    // sliding along the axis
	Weld                      // nothing, or with a spring some turning
	Wheel                     // sliding along the axis, and turning, which the motor drives
	Mouse                     // all, but a spring pulls B's anchor to A's
)

// Joint links two bodies. Its limits, its spring and its motor act on what its kind leaves free.
type Joint struct {
	A, B *Body
	Kind JointKind
	// Collide lets the two bodies touch each other.
	Collide bool
	next    [2]int32 // in A's and B's lists of joints
	rows    jointRows

	AnchorA, AnchorB Vec     // each in its body's own space
	Axis             Vec     // of length 1, in A's space
	Angle            float64 // B's less A's, at which the joint is straight
	Length           float64

	Min, Max       float64 // the limits, unless both are 0
	Hertz, Damping float64 // the spring, if Hertz is above 0
	MotorSpeed     float64
	MotorForce     float64 // 0 is no bound; with no speed either, there is no motor

	Impulses *Impulses
}

// jointRows says which of the step's rows are a joint's.
type jointRows struct{ firstAxis, endAxis, firstPoint, endPoint int32 }

// Impulses is what a joint carries from step to step. It is plain data, and is a part of saved games.
type Impulses struct {
	// Force and Torque are what it gave B in the last step that moved it.
	Force  Vec
	Torque float64

	// These are the impulses of the last substep, from which the next step starts.
	Point                       Vec
	Across, Turn                float64
	Spring, Motor, Lower, Upper float64
}

// jointLinks is a body's list of the joints that keep it from touching another. Indexes count from 1, and 0 ends it.
type jointLinks struct{ firstJoint, jointCount int32 }

// linkJoints makes each body's list, and stirs those that a motor or a kinematic body is driving.
func (w *World) linkJoints() {
	for _, b := range w.bodies {
		b.jointLinks = jointLinks{}
	}
	for i := range w.Joints {
		j := &w.Joints[i]
		bodies := [2]*Body{j.A, j.B}
		for side, b := range bodies {
			if other := bodies[1-side]; j.MotorSpeed != 0 || other.kind == Kinematic && other.isMoving() {
				b.disturbed = true
			}
			if !j.Collide {
				j.next[side] = b.firstJoint
				b.firstJoint = int32(i + 1)
				b.jointCount++
			}
		}
	}
}

// areJoined reports whether a joint keeps two bodies from touching.
func (w *World) areJoined(a, b *Body) bool {
	if b.jointCount < a.jointCount {
		a, b = b, a
	}
	for i := a.firstJoint; i != 0; {
		j := &w.Joints[i-1]
		if j.A == b || j.B == b {
			return true
		}
		i = j.next[0]
		if j.B == a {
			i = j.next[1]
		}
	}
	return false
}

// prepareJoints breaks each joint of a moving body into rows, each of which holds a point or one number.
func (w *World) prepareJoints() {
	w.pointRows, w.axisRows = w.pointRows[:0], w.axisRows[:0]
	w.jointSpring = w.spring(jointRate/w.substep, jointDamping)
	for i := range w.Joints {
		j := &w.Joints[i]
		j.rows = jointRows{}
		if w.motions[j.A.motion].perMass+w.motions[j.B.motion].perMass > 0 {
			j.rows.firstAxis, j.rows.firstPoint = int32(len(w.axisRows)), int32(len(w.pointRows))
			w.addRows(j)
			j.rows.endAxis, j.rows.endPoint = int32(len(w.axisRows)), int32(len(w.pointRows))
		}
	}
	w.measureJoints()
}

func (w *World) addRows(j *Joint) {
	saved := j.Impulses
	switch j.Kind {
	case Hinge:
		w.addMotor(j, turning)
		w.addSpringAndLimits(j, turning, 0)
		w.addPoint(j)
	case Weld:
		w.addLockOrSpring(j, turning, 0)
		w.addPoint(j)
	case Slider:
		w.addMotor(j, sliding)
		w.addSpringAndLimits(j, sliding, 0)
		w.addAxis(j, turning, lock, 0, &saved.Turn)
		w.addAxis(j, straying, lock, 0, &saved.Across)
	case Wheel:
		w.addMotor(j, turning)
		w.addSpringAndLimits(j, sliding, 0)
		w.addAxis(j, straying, lock, 0, &saved.Across)
	case Distance:
		w.addLockOrSpring(j, stretching, j.Length)
	case Rope:
		w.addAxis(j, stretching, upperLimit, j.Length, &saved.Upper)
	case Mouse:
		row := w.addPoint(j)
		row.drag = j
	}
}

func (w *World) addLockOrSpring(j *Joint, what measure, rest float64) {
	if j.Hertz == 0 {
		w.addAxis(j, what, lock, rest, &j.Impulses.Spring)
		return
	}
	w.addMotor(j, what)
	w.addSpringAndLimits(j, what, rest)
}

func (w *World) addMotor(j *Joint, what measure) {
	if j.MotorSpeed != 0 || j.MotorForce > 0 {
		w.addAxis(j, what, motor, 0, &j.Impulses.Motor)
	}
}

func (w *World) addSpringAndLimits(j *Joint, what measure, rest float64) {
	if j.Hertz > 0 {
		w.addAxis(j, what, spring, rest, &j.Impulses.Spring)
	}
	if j.Min != 0 || j.Max != 0 {
		w.addAxis(j, what, lowerLimit, j.Min, &j.Impulses.Lower)
		w.addAxis(j, what, upperLimit, j.Max, &j.Impulses.Upper)
	}
}

// bend returns how far B has turned from straight. Whole turns do not count, unless the limits span more than one.
func (j *Joint) bend() float64 {
	const whole = 2 * math.Pi
	angle := j.B.angle - j.A.angle - j.Angle
	if j.Kind != Hinge {
		return angle - float64(whole*math.Round(angle/whole))
	}
	if j.Max-j.Min >= whole {
		return angle
	}
	return angle - float64(whole*math.Round((angle-float64((j.Min+j.Max)/2))/whole))
}

// Travel returns what the limits act on, for the bodies as they were last placed: an angle, or else a distance.
func (j *Joint) Travel() float64 {
	if j.Kind == Hinge || j.Kind == Weld {
		return j.bend()
	}
	gap := j.B.ToWorld(j.AnchorB).Sub(j.A.ToWorld(j.AnchorA))
	if j.Kind == Slider || j.Kind == Wheel {
		return j.A.turn.Apply(j.Axis).Dot(gap)
	}
	return gap.Len()
}

// anchors is where a joint holds its bodies as the step begins.
type anchors struct {
	a, b       int32 // in World.motions
	armA, armB Vec   // from each centre of mass
	centers    Vec   // from A's to B's
}

func (j *Joint) anchors() anchors {
	return anchors{
		a: j.A.motion, b: j.B.motion, centers: j.B.center.Sub(j.A.center),
		armA: j.A.turn.Apply(j.AnchorA.Sub(j.A.localCenter)), armB: j.B.turn.Apply(j.AnchorB.Sub(j.B.localCenter)),
	}
}

// measureJoints works out how far each body has turned, and each axis row for where its bodies are now.
func (w *World) measureJoints() {
	if len(w.pointRows)+len(w.axisRows) == 0 {
		return
	}
	w.turns = w.turns[:0]
	for i := range w.motions {
		w.turns = append(w.turns, geom.SmallTurnOf(w.motions[i].turned))
	}
	w.measureAxes()
}

// warmStartJoints gives each row the impulse of the last substep.
func (w *World) warmStartJoints() {
	for i := range w.axisRows {
		row := &w.axisRows[i]
		row.apply(&w.motions[row.a], &w.motions[row.b], row.impulse)
	}
	for i := range w.pointRows {
		row := &w.pointRows[i]
		w.motions[row.a].take(row.impulse, row.nowA.Cross(row.impulse))
		w.motions[row.b].give(row.impulse, row.nowB.Cross(row.impulse))
	}
}

// solveJoints is one round of sequential impulses. Points come last, since a joint that comes apart looks worst.
func (w *World) solveJoints(kind pass) {
	held := rigid()
	if kind == withSprings {
		held = w.jointSpring
	}
	w.solveAxes(kind, held)
	w.solvePoints(kind, held)
}

// StoreImpulses puts what the last step found in a joint's Impulses. Call it for each joint after each step. It is not a
// stage of the step because the caller goes through its joints then anyway, and a second walk over many is slow.
func (w *World) StoreImpulses(j *Joint) {
	if j.rows == (jointRows{}) { // its bodies were still
		return
	}
	saved := j.Impulses
	saved.Force, saved.Torque = Vec{}, 0
	for i := j.rows.firstAxis; i < j.rows.endAxis; i++ {
		row := &w.axisRows[i]
		mean := finite(row.total / w.dt)
		*row.saved = finite(row.impulse)
		if row.measure == turning {
			saved.Torque += mean
		} else if mean != 0 {
			saved.Force = saved.Force.Add(row.direction.Scale(mean))
		}
	}
	for i := j.rows.firstPoint; i < j.rows.endPoint; i++ {
		row := &w.pointRows[i]
		saved.Point = finiteVec(row.impulse)
		saved.Force = saved.Force.Add(finiteVec(row.total.Scale(1 / w.dt)))
	}
}

func finiteVec(v Vec) Vec { return Vec{X: finite(v.X), Y: finite(v.Y)} }
