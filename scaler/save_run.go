package scaler

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Limits on a save's numbers. No drive comes near them, and within them every loop and every conversion is safe.
const (
	maxSavedTotal  = 1e15 // for what adds up as a drive goes on, such as its clock and its odometer
	maxSavedOffset = 1000 // half-widths
)

// savedRun is a [run] in a save. Players keep saves, so no field of these types may be renamed.
type savedRun struct {
	Stage    string
	Exit     Side
	Behind   *savedLeg `json:",omitempty"` // nil in the stage that the drive began in
	Controls Controls
	Dice     string // in hexadecimal

	Phase              Phase
	Clock, Elapsed     float64
	Z, LastZ           float64
	Offset, LastOffset float64
	Speed              float64
	Lean               float64
	Heading            float64
	SmoothedSide       float64
	Odometer           int
	CrashTime          float64
	Visited            []string
	Checkpoints        int
	Traffic            []savedCar
}

// savedLeg is the stage before the one that the car is in.
type savedLeg struct {
	Stage string
	Entry Side `json:",omitempty"` // empty if no fork led to it
	Exit  Side
}

// savedCar is another car. Its speed follows from its lane.
type savedCar struct {
	Art           int
	Lane          int // -1, 0 or 1
	Z, LastZ      float64
	Side          Side
	OnOtherBranch bool
}

func (r *run) toSaved() (savedRun, error) {
	dice, err := r.dice.MarshalBinary()
	saved := savedRun{
		Stage: r.here.ID, Exit: sideOf(r.here.exit), Controls: r.controls, Dice: hex.EncodeToString(dice),
		Phase: r.phase, Clock: r.clock, Elapsed: r.elapsed, Z: r.z, LastZ: r.lastZ, Offset: r.offset, LastOffset: r.lastOffset,
		Speed: r.speed, Lean: r.lean, Heading: r.heading, SmoothedSide: r.smoothedSide, Odometer: r.odometer,
		CrashTime: r.crashTime, Visited: r.visited, Checkpoints: r.checkpoints,
	}
	if r.behind.track != nil {
		saved.Behind = &savedLeg{Stage: r.behind.ID, Exit: sideOf(r.behind.exit)}
		if r.behind.entry != 0 {
			saved.Behind.Entry = sideOf(r.behind.entry)
		}
	}
	for _, c := range r.traffic {
		saved.Traffic = append(saved.Traffic, savedCar{
			Art: c.art, Lane: int(math.Round(c.lane / laneWidth)), Z: c.z, LastZ: c.lastZ, Side: sideOf(c.side), OnOtherBranch: c.onOtherBranch,
		})
	}
	return saved, err
}

// restoreRun checks a saved run against the course, and returns it ready to drive on.
func (c *course) restoreRun(saved *savedRun) (run, error) {
	r := run{
		course: c, controls: saved.Controls, phase: saved.Phase, clock: saved.Clock, elapsed: saved.Elapsed,
		z: saved.Z, lastZ: saved.LastZ, offset: saved.Offset, lastOffset: saved.LastOffset, speed: saved.Speed, lean: saved.Lean,
		heading: saved.Heading, smoothedSide: saved.SmoothedSide, odometer: saved.Odometer, crashTime: saved.CrashTime,
		visited: saved.Visited, checkpoints: saved.Checkpoints,
	}
	var err error
	r.path, err = c.restorePath(saved)
	if err != nil {
		return run{}, err
	}
	if err := r.checkRestored(); err != nil {
		return run{}, err
	}
	if err := r.controls.clampToRange(); err != nil {
		return run{}, plaindata.At("controls", err)
	}
	dice, err := hex.DecodeString(saved.Dice)
	if err != nil || r.dice.UnmarshalBinary(dice) != nil {
		return run{}, plaindata.At("dice", plaindata.Mismatch("the state of the dice", saved.Dice))
	}
	return r, plaindata.At("traffic", r.restoreTraffic(saved.Traffic))
}

// restorePath finds a saved run's stages. If the table has changed, and the stage behind no longer leads to the one that
// the car is in, the road starts here.
func (c *course) restorePath(saved *savedRun) (path, error) {
	byID := map[string]*track{}
	for _, tr := range c.tracks {
		byID[tr.ID] = tr
	}
	p := path{here: leg{track: byID[saved.Stage], exit: saved.Exit.sign()}}
	if p.here.track == nil {
		err := fmt.Errorf("unknown stage %q%s", saved.Stage, plaindata.Hint(saved.Stage, slices.Collect(maps.Keys(byID))))
		return path{}, plaindata.At("stage", err)
	}
	if saved.Behind == nil {
		return p, nil
	}
	behind := leg{track: byID[saved.Behind.Stage], exit: saved.Behind.Exit.sign()}
	if saved.Behind.Entry != "" {
		behind.entry = saved.Behind.Entry.sign()
	}
	if behind.track != nil && behind.nextLeg().track == p.here.track {
		p.behind = behind
		p.here.entry = behind.nextLeg().entry
	}
	return p, nil
}

// checkRestored returns an error for the first part of a restored run that no drive could have left.
func (r *run) checkRestored() error {
	if !slices.Contains(r.phase.Enum(), string(r.phase)) {
		return plaindata.At("phase", plaindata.Mismatch("a phase", string(r.phase)))
	}
	// Once the race is over, the car rolls on past the stage's end. This is more than it takes to stop.
	furthest := float64(r.here.length) + r.TopSpeed/r.Braking + r.TopSpeed
	return checkFields(
		inRange("clock", r.clock, 0, maxSavedTotal),
		inRange("elapsed", r.elapsed, 0, maxSavedTotal),
		inRange("z", r.z, 0, furthest),
		inRange("last_z", r.lastZ, r.z-r.TopSpeed, r.z),
		inRange("offset", r.offset, -maxSavedOffset, maxSavedOffset),
		inRange("last_offset", r.lastOffset, -maxSavedOffset, maxSavedOffset),
		inRange("speed", r.speed, 0, 1),
		inRange("lean", r.lean, -1, 1),
		inRange("heading", r.heading, -maxSavedTotal, maxSavedTotal),
		inRange("smoothed_side", r.smoothedSide, -1, 1),
		inRange("odometer", float64(r.odometer), 0, maxSavedTotal),
		inRange("crash_time", r.crashTime, 0, maxSavedTotal),
		inRange("visited", float64(len(r.visited)), 1, maxStages),
		inRange("checkpoints", float64(r.checkpoints), 0, maxSavedTotal),
	)
}

// restoreTraffic adds the saved cars. If the drive now lists fewer arts, a car takes one of those.
func (r *run) restoreTraffic(cars []savedCar) error {
	if len(cars) > maxTraffic {
		return fmt.Errorf("it has %d cars, and may have %d", len(cars), maxTraffic)
	}
	const sight = 3 * trafficHorizon // a car is dropped before it is this far from the player's
	for i, saved := range cars {
		err := checkFields(
			inRange("art", float64(saved.Art), 0, maxArts-1),
			inRange("lane", float64(saved.Lane), -1, 1),
			inRange("z", saved.Z, r.z-sight, r.z+sight),
			inRange("last_z", saved.LastZ, r.z-sight, r.z+sight),
		)
		if err != nil {
			return plaindata.At(strconv.Itoa(i), err)
		}
		c := carInLane(saved.Lane)
		c.art = saved.Art % len(r.carArts)
		c.z, c.lastZ = saved.Z, saved.LastZ
		c.side = saved.Side.sign()
		c.onOtherBranch = saved.OnOtherBranch
		r.traffic = append(r.traffic, c)
	}
	return nil
}
