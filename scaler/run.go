package scaler

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	blendSegments       = 180 // over which one stage's palette becomes the next's
	otherBranchSegments = 100 // after a fork, for which the branch not taken is still drawn
	crashBraking        = 2.5 // top speeds a second that a crashed car loses
	leanRate            = 10  // how fast the car's lean follows the steering, per second
	leanPerSpeed        = 4   // so the car leans fully from a quarter of top speed, and less below that
	sideRate            = 2   // how far smoothedSide moves in a second

	startTrafficGap = 25 // segments ahead of the starting line that are free of traffic
	triesPerCar     = 4  // at the start, for a random place may be taken already
)

// run is one drive over a course. Distances are in segments, and offsets in half-widths, from the start of the
// stage that the car is in.
type run struct {
	*course  `keep:"-"`
	path     // here.exit follows the side that the car is on
	controls Controls
	dice     rand.PCG

	phase        Phase
	clock        float64  // seconds left
	elapsed      float64  // seconds driven
	z            float64  // along the road
	offset       float64  // across the road; right is positive
	speed        float64  // a share of the top speed
	lastZ        float64  // z a step ago, to draw between steps
	lastOffset   float64  // offset a step ago
	lean         float64  // the steering, smoothed
	heading      float64  // the sum of the curves driven
	smoothedSide float64  // follows forkSide gradually, so that the ground does not jump when the car changes sides
	odometer     int      // segments in the stages already driven
	crashTime    float64  // seconds since a crash
	visited      []string // stage ids: the last maxStages at most, for a route may loop for ever
	checkpoints  int
	traffic      []car
	events       []Event // not yet published
}

// park puts the car at rest at the start of a stage. It keeps the gear, and any events that are not yet published.
func (r *run) park(tr *track) {
	*r = run{
		course:   r.course,
		path:     path{here: leg{track: tr, exit: -1}},
		controls: Controls{Gear: r.controls.Gear},
		dice:     r.dice,
		phase:    Idle,
		clock:    tr.Seconds,
		visited:  append(r.visited[:0], tr.ID),
		traffic:  r.traffic[:0],
		events:   r.events,
	}
}

// start sets the car off from the start of a stage, with fresh traffic. The controls stay as they are.
func (r *run) start(tr *track, dice rand.PCG) {
	controls := r.controls
	r.park(tr)
	r.phase = Driving
	r.dice = dice
	r.controls = controls
	for range triesPerCar * tr.Traffic {
		r.tryAddCar(startTrafficGap, trafficHorizon)
	}
	r.raise(Event{Kind: EventStarted})
}

// quit stops the car, and the traffic, where they are.
func (r *run) quit() {
	r.phase = Idle
	r.speed = 0
	r.lean = 0
	r.crashTime = 0
	r.controls = Controls{Gear: r.controls.Gear}
	r.lastZ, r.lastOffset = r.z, r.offset // or frames between steps would go on showing the last step's motion
	for i := range r.traffic {
		r.traffic[i].lastZ = r.traffic[i].z
	}
}

// raise queues an event of the current stage, for the system to publish.
func (r *run) raise(e Event) {
	e.Stage = r.here.ID
	r.events = append(r.events, e)
}

// racing reports whether the clock is running.
func (r *run) racing() bool { return r.phase == Driving || r.phase == Crashed }

// step advances the car, the traffic and the clock by one fixed step.
func (r *run) step(dt float64) {
	r.lastZ, r.lastOffset = r.z, r.offset
	if r.phase == Idle {
		return
	}
	speedBefore := r.speed
	curve := r.at(floor(r.z)).curve
	steer := 0.0
	switch r.phase {
	case Driving:
		steer = r.controls.Steer
		r.applyPedals(dt)
		r.offset += float64(r.Steering * r.speed * (steer - r.centrifugalPush(curve)) * dt)
		r.offset = clamp(r.offset, -r.MaxOffset, r.MaxOffset)
	case Crashed:
		r.stepCrash(dt)
	default: // the race is over, and the car rolls to a halt
		r.speed = max(r.speed-float64(r.Braking/2*dt), 0)
	}
	r.z += float64((speedBefore + r.speed) / 2 * r.TopSpeed * dt)
	if r.offset != 0 {
		r.here.exit = math.Copysign(1, r.offset)
	}
	r.collideWithScenery(dt)
	r.moveTraffic(dt)
	r.heading += float64(curve * (r.z - r.lastZ))
	r.lean += float64((float64(steer*min(leanPerSpeed*r.speed, 1)) - r.lean) * min(leanRate*dt, 1))
	r.smoothedSide += clamp(r.forkSide()-r.smoothedSide, -sideRate*dt, sideRate*dt)
	if r.racing() {
		r.advanceClock(dt)
	}
}

// forkSide is the side of the fork on the screen that the car is on, or has taken.
func (r *run) forkSide() float64 {
	if r.otherBranchVisible() {
		return r.here.entry
	}
	return r.here.exit
}

// otherBranchVisible is true while the branch not taken is still in sight.
func (r *run) otherBranchVisible() bool { return r.here.entry != 0 && r.z < otherBranchSegments }

// centrifugalPush is the steering that would just cancel a curve's centrifugal push.
func (r *run) centrifugalPush(curve float64) float64 { return float64(r.Centrifugal * curve * r.speed) }

// roadCentre returns the offset of the middle of the road beside the car. It is 0 except in a fork.
func (r *run) roadCentre() float64 {
	_, shift := r.ground(r.z)
	return shift
}

func (r *run) offRoad() bool { return math.Abs(r.offset-r.roadCentre()) > 1 }

// applyPedals changes the speed by one step's throttle, brake and drag.
func (r *run) applyPedals(dt float64) {
	acceleration := r.Acceleration
	topSpeed := 1.0
	if r.controls.Gear == LowGear {
		acceleration *= r.LowGearPull
		topSpeed = r.LowGearTop
	} else if r.controls.Gear == HighGear && r.speed < r.HighGearFrom {
		acceleration *= r.HighGearPull
	}
	speed := r.speed + float64(acceleration*r.controls.Throttle*dt)
	if r.speed > topSpeed { // the engine holds the car back after a change down
		speed = max(r.speed-float64(r.Acceleration*dt), topSpeed)
	} else if r.controls.Throttle == 0 && r.controls.Brake == 0 {
		speed -= float64(r.Coasting * dt)
	}
	speed -= float64(r.Braking * r.controls.Brake * dt)
	if speed > r.OffRoadSpeed && r.offRoad() {
		speed = max(speed-float64(r.OffRoadDrag*dt), r.OffRoadSpeed)
	}
	r.speed = clamp(speed, 0, max(topSpeed, r.speed))
}

func (r *run) crash(cause Obstacle) {
	r.phase = Crashed
	r.crashTime = 0
	r.raise(Event{Kind: EventCrashed, With: cause})
}

// stepCrash stops a crashed car, and in the last quarter of its time carries it back to the middle of the road.
func (r *run) stepCrash(dt float64) {
	r.speed = max(r.speed-float64(crashBraking*dt), 0)
	r.crashTime += dt
	remaining := r.CrashSeconds - r.crashTime
	if remaining < r.CrashSeconds/4 {
		r.offset = lerp(r.offset, r.roadCentre(), dt/(max(remaining, 0)+dt))
	}
	if remaining < dt/2 { // zero, give or take rounding
		r.phase = Driving
		r.speed = 0
		r.offset = r.roadCentre()
		r.crashTime = 0
		r.raise(Event{Kind: EventRecovered})
	}
}

// advanceClock counts down, takes the car on past any checkpoint, and ends the race at a goal or when time is up.
func (r *run) advanceClock(dt float64) {
	r.clock -= dt
	r.elapsed += dt
	for r.z >= float64(r.here.length) {
		if r.here.isGoal() {
			r.phase = Finished
			r.clock = max(r.clock, 0)
			r.crashTime = 0
			r.raise(Event{Kind: EventFinished, Seconds: r.clock})
			return
		}
		r.enterNextStage()
	}
	if r.clock < dt/2 { // zero, give or take rounding
		r.phase = TimeUp
		r.clock = 0
		r.crashTime = 0
		r.raise(Event{Kind: EventTimeUp})
	}
}

// enterNextStage takes the branch that the car is on, and tops up the clock. From then on, distances and offsets are
// measured from the start of the new stage.
func (r *run) enterNextStage() {
	from := r.here
	length, shift := float64(from.length), from.endShift()
	r.behind, r.here = from, from.nextLeg()
	r.z -= length
	r.lastZ -= length
	r.offset -= shift
	r.lastOffset -= shift
	r.here.exit = math.Copysign(1, r.offset)
	r.odometer += from.length
	r.clock += r.here.Seconds
	r.recordCheckpoint()
	r.carryTrafficOver(from)
	if from.forks {
		r.raise(Event{Kind: EventFork, Side: sideOf(from.exit)})
	}
	r.raise(Event{Kind: EventCheckpoint})
	r.raise(Event{Kind: EventExtended, Seconds: r.here.Seconds})
}

// recordCheckpoint counts a checkpoint, and adds the stage that the car has just entered to its route.
func (r *run) recordCheckpoint() {
	r.checkpoints++
	if len(r.visited) == maxStages {
		r.visited = slices.Delete(r.visited, 0, 1)
	}
	r.visited = append(r.visited, r.here.ID)
}

// paletteBlend is how far the last stage's palette has become this one's.
func (r *run) paletteBlend() float64 {
	if r.behind.track == nil {
		return 1
	}
	return ease(r.z / min(blendSegments, float64(r.here.length)))
}
