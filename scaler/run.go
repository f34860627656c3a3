package scaler

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	blendSlices  = 180 // over which one stage's palette becomes the next's
	ghostSlices  = 100 // for which the branch not taken is still drawn
	crashBraking = 2.5
)

// run is one drive over a course. Distances are in segments, and offsets in half-widths, from the start of the
// stage that the car is in.
type run struct {
	*course
	path     // here.exit follows the side that the car is on
	controls Controls
	random   *rand.Rand

	phase            Phase
	clock, elapsed   float64
	z, offset, speed float64
	lastZ            float64 // a step ago, to draw between steps
	lastOffset       float64
	lean, heading    float64
	favour           float64  // follows here.exit smoothly
	odometer         int      // segments in the stages already driven
	wrecked          float64  // seconds since a crash
	visited          []string // the last maxStages at most, for a route may loop for ever
	checkpoints      int
	traffic          []car
	events           []Event // not yet published
}

// park puts the car at rest at the start of a stage.
func (r *run) park(tr *track) {
	*r = run{
		course: r.course, path: path{here: leg{track: tr, exit: -1}}, random: r.random, controls: Controls{Gear: r.controls.Gear},
		phase: Idle, clock: tr.Seconds, visited: append(r.visited[:0], tr.ID), traffic: r.traffic[:0], events: r.events,
	}
}

// start sets a parked car off. The controls that it had stay as they are.
func (r *run) start(tr *track, random *rand.Rand) {
	controls := r.controls
	r.park(tr)
	r.phase, r.random, r.controls = Driving, random, controls
	for range 4 * tr.Traffic { // a place that is taken is tried again
		r.addCar(25, trafficHorizon)
	}
	r.raise(Event{Kind: EventStarted})
}

func (r *run) quit() {
	r.phase, r.speed, r.lean, r.wrecked, r.controls = Idle, 0, 0, 0, Controls{Gear: r.controls.Gear}
	r.lastZ, r.lastOffset = r.z, r.offset // or frames between steps would go on showing the last step's motion
	for i := range r.traffic {
		r.traffic[i].lastZ = r.traffic[i].z
	}
}

func (r *run) raise(e Event) {
	e.Stage = r.here.ID
	r.events = append(r.events, e)
}

func (r *run) racing() bool { return r.phase == Driving || r.phase == Crashed }

func (r *run) step(dt float64) {
	r.lastZ, r.lastOffset = r.z, r.offset
	if r.phase == Idle {
		return
	}
	before, curve, steer := r.speed, r.at(floor(r.z)).curve, 0.0
	switch r.phase {
	case Driving:
		steer = r.controls.Steer
		r.pedal(dt)
		r.offset += r.Steering * r.speed * (steer - r.push(curve)) * dt
		r.offset = clamp(r.offset, -r.MaxOffset, r.MaxOffset)
	case Crashed:
		r.tumble(dt)
	default:
		r.speed = max(r.speed-r.Braking/2*dt, 0)
	}
	r.z += (before + r.speed) / 2 * r.TopSpeed * dt
	if r.offset != 0 {
		r.here.exit = math.Copysign(1, r.offset)
	}
	r.meetScenery(dt)
	r.moveTraffic(dt)
	r.heading += curve * (r.z - r.lastZ)
	r.lean += (steer*min(4*r.speed, 1) - r.lean) * min(10*dt, 1)
	r.favour += clamp(r.leaning()-r.favour, -2*dt, 2*dt)
	if r.racing() {
		r.keepTime(dt)
	}
}

// leaning is the side of the fork on the screen that the car is on, or has taken.
func (r *run) leaning() float64 {
	if r.haunted() {
		return r.here.entry
	}
	return r.here.exit
}

// haunted is true while the branch not taken is still in sight.
func (r *run) haunted() bool { return r.here.entry != 0 && r.z < ghostSlices }

// push is the steering that would just cancel a curve's centrifugal push.
func (r *run) push(curve float64) float64 { return r.Centrifugal * curve * r.speed }

func (r *run) centre() float64 {
	_, shift := r.ground(r.z)
	return shift
}

func (r *run) offRoad() bool { return math.Abs(r.offset-r.centre()) > 1 }

func (r *run) pedal(dt float64) {
	pull, top := r.Acceleration, 1.0
	if r.controls.Gear == LowGear {
		pull, top = pull*r.LowGearPull, r.LowGearTop
	} else if r.controls.Gear == HighGear && r.speed < r.HighGearFrom {
		pull *= r.HighGearPull
	}
	speed := r.speed + pull*r.controls.Throttle*dt
	if r.speed > top { // the engine holds the car back after a change down
		speed = max(r.speed-r.Acceleration*dt, top)
	} else if r.controls.Throttle == 0 && r.controls.Brake == 0 {
		speed -= r.Coasting * dt
	}
	speed -= r.Braking * r.controls.Brake * dt
	if speed > r.OffRoadSpeed && r.offRoad() {
		speed = max(speed-r.OffRoadDrag*dt, r.OffRoadSpeed)
	}
	r.speed = clamp(speed, 0, max(top, r.speed))
}

func (r *run) crash(cause Obstacle) {
	r.phase, r.wrecked = Crashed, 0
	r.raise(Event{Kind: EventCrashed, With: cause})
}

// tumble stops a crashed car, and in the last quarter of its time carries it back to the middle of the road.
func (r *run) tumble(dt float64) {
	r.speed = max(r.speed-crashBraking*dt, 0)
	r.wrecked += dt
	left := r.CrashSeconds - r.wrecked
	if left < r.CrashSeconds/4 {
		r.offset = lerp(r.offset, r.centre(), dt/(max(left, 0)+dt))
	}
	if left < dt/2 {
		r.phase, r.speed, r.offset, r.wrecked = Driving, 0, r.centre(), 0
		r.raise(Event{Kind: EventRecovered})
	}
}

func (r *run) keepTime(dt float64) {
	r.clock, r.elapsed = r.clock-dt, r.elapsed+dt
	for r.z >= float64(r.here.length) {
		if r.here.next[0] == nil {
			r.phase, r.clock, r.wrecked = Finished, max(r.clock, 0), 0
			r.raise(Event{Kind: EventFinished, Seconds: r.clock})
			return
		}
		r.rebase()
	}
	if r.clock < dt/2 {
		r.phase, r.clock, r.wrecked = TimeUp, 0, 0
		r.raise(Event{Kind: EventTimeUp})
	}
}

// rebase moves the origin to the start of the next stage, down the branch that the car is on.
func (r *run) rebase() {
	from := r.here
	length, shift := float64(from.length), from.endShift()
	r.behind, r.here = from, from.onward()
	r.z, r.lastZ, r.offset, r.lastOffset = r.z-length, r.lastZ-length, r.offset-shift, r.lastOffset-shift
	r.here.exit = math.Copysign(1, r.offset)
	r.odometer += from.length
	r.clock += r.here.Seconds
	r.visit()
	r.rebaseTraffic(from)
	if from.forks {
		r.raise(Event{Kind: EventFork, Side: sideOf(from.exit)})
	}
	r.raise(Event{Kind: EventCheckpoint})
	r.raise(Event{Kind: EventExtended, Seconds: r.here.Seconds})
}

// visit notes that the car has come on into the stage that it is in.
func (r *run) visit() {
	if r.checkpoints++; len(r.visited) == maxStages {
		r.visited = slices.Delete(r.visited, 0, 1)
	}
	r.visited = append(r.visited, r.here.ID)
}

// blend is how far the last stage's palette has become this one's.
func (r *run) blend() float64 {
	if r.behind.track == nil {
		return 1
	}
	return ease(r.z / min(blendSlices, float64(r.here.length)))
}
