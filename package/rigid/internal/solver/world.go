// Package solver moves rigid bodies by the soft step method: each step is cut into substeps, in which contacts and joints
// are solved once as stiff damped springs, and once more with no spring, to take back the speed that the springs added.
//
// All that one step leaves for the next is in plain values that the caller owns or can copy: each [Body]'s exported
// fields and place, each joint's [Impulses], and [World.Contacts]. The rest is a cache, and no result depends on its past,
// since contacts are always solved in the order of their shapes' keys. So a caller rewinds by setting those values again.
//
// Lengths are pixels, times are seconds, and angles are radians, clockwise on the screen.
package solver

import (
	"math"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

// Vec is a point or a direction.
type Vec = geom.Vec

const (
	// MaxSpeed bounds a velocity, in pixels a second.
	MaxSpeed = 1e6
	// MaxSpin bounds a spin, in radians a second. At 60 steps a second it is half a turn in each.
	MaxSpin = 60 * math.Pi
	// MaxPlace bounds a coordinate, in pixels. Out there a float64 still tells apart a thousandth of a pixel.
	MaxPlace = 1e12

	// slop is the distance, in pixels, within which two shapes count as touching.
	slop = 0.5
	// speculativeDistance is how many pixels apart shapes get a contact, which lets them close that gap and no more.
	speculativeDistance = 4 * slop
)

// World is a set of bodies. Make one with [NewWorld].
type World struct {
	// Contacts are the pairs of shapes that were touching, or nearly, in the last step. They are sorted by their keys.
	Contacts []Contact
	// Crossings are the sensors that fast bodies went into during the last step, and may have left again.
	Crossings []Contact
	// Joints are those that the next step solves, in this order.
	Joints []Joint
	// Substeps is how many parts a step has. More make contacts and joints stiffer.
	Substeps int
	// LoadTerrain, if it is set, is called in a step with each area in which a body may be about to meet some. It may add
	// static bodies, and remove those that it has added.
	LoadTerrain func(area geom.Box)

	bodies []*Body
	byID   map[uint64]*Body
	broadPhase

	// The rest is good for one step, and is kept for its memory.
	dt, substep  float64
	gravity      Vec
	lastContacts []Contact
	touches      []touch // one for each of Contacts
	moving       []*Body
	motions      []motion    // the first stands for all that is still, and the others for each of moving
	drives       []drive     // one for each of motions
	turns        []geom.Turn // likewise, for joints: how it has turned since the step began
	contactRows  []contactRow
	bounces      []bouncePoint
	jointSpring  softness
	pointRows    []pointRow
	axisRows     []axisRow
	sweeper
}

// NewWorld returns an empty world.
func NewWorld(substeps int) *World { return &World{Substeps: substeps, byID: map[uint64]*Body{}} }

// Step moves the bodies on by dt seconds. Each one's result is in its exported fields, and its shapes stay where they were
// until it is placed there. If too many shapes are in one place it moves nothing, and returns the body of one of them.
func (w *World) Step(dt float64, gravity Vec) (crowded *Body) {
	w.dt, w.substep, w.gravity = dt, dt/float64(w.Substeps), gravity
	w.loadTerrain()
	shape := w.findPairs()
	if shape != nil {
		return shape.body
	}
	w.linkJoints()
	w.findContacts()
	w.lookAheadOfKinematics()
	w.wakeIslands()

	w.prepareMotions()
	w.prepareJoints()
	w.prepareContacts()
	for substep := range w.Substeps {
		w.integrateVelocities()
		w.warmStartJoints()
		w.warmStartContacts()
		w.solveJoints(withSprings)
		w.solveContacts(withSprings, substep)
		w.integratePositions()
		w.measureJoints()
		w.solveJoints(relaxing)
		w.solveContacts(relaxing, substep)
	}
	w.applyRestitution()
	w.storeContacts()

	w.sweepFastBodies()
	w.storeMotions()
	w.sleepIslands()
	return nil
}

func (w *World) loadTerrain() {
	if w.LoadTerrain == nil {
		return
	}
	w.moving = w.moving[:0] // a list of its own, since loading changes w.bodies
	for _, b := range w.bodies {
		if b.kind != Static {
			w.moving = append(w.moving, b)
		}
	}
	for _, b := range w.moving {
		for i := range b.shapes {
			if s := &b.shapes[i]; b.kind == Dynamic || s.Sensor {
				w.LoadTerrain(s.bounds.Grown(2 * speculativeDistance))
			}
		}
	}
}

// pass says which of a substep's two solves is running.
type pass bool

const (
	withSprings pass = true  // errors of position are pushed out
	relaxing    pass = false // only velocities are put right
)

// softness makes a constraint act as a damped spring, whatever the masses.
type softness struct {
	biasRate     float64 // the share of the error to close in a second
	massScale    float64
	impulseScale float64 // the share of the impulse so far that leaks away
}

// rigid is the softness of a constraint that is no spring.
func rigid() softness { return softness{massScale: 1} }

// spring returns the softness for a frequency and a damping ratio, from one implicit Euler substep of that spring.
func (w *World) spring(hertz, damping float64) softness {
	omega := 2 * math.Pi * hertz
	perSubstep := float64(w.substep * omega)
	drag := float64(2*damping) + perSubstep
	stiffness := float64(perSubstep * drag)
	return softness{biasRate: omega / drag, massScale: stiffness / (1 + stiffness), impulseScale: 1 / (1 + stiffness)}
}

// inverse returns 1/x, or 0 for a mass that nothing can move.
func inverse(x float64) float64 {
	if x > 0 {
		return 1 / x
	}
	return 0
}

// finite returns x, or 0 if it is a NaN or absurd, as it might be from a damaged save.
func finite(x float64) float64 {
	const most = 1e100
	if math.Abs(x) < most {
		return x
	}
	return 0
}
