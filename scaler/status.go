package scaler

import (
	"cmp"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

const nearestCars = 8 // how many a status lists

// Phase is what a drive is doing.
type Phase string

// The phases. The clock runs while Driving and Crashed. After Finished and TimeUp the car rolls to a halt.
const (
	Idle     Phase = "idle"
	Driving  Phase = "driving"
	Crashed  Phase = "crashed"
	Finished Phase = "finished"
	TimeUp   Phase = "timeup"
)

// Enum lists the phases, for typings and editors.
func (Phase) Enum() []string { return []string{"idle", "driving", "crashed", "finished", "timeup"} }

// Status is the cd_drive bag. Distances are in segments, offsets in half-widths of the road with right positive,
// and speeds are shares of the top speed.
type Status struct {
	Phase    Phase
	Clock    float64 `doc:"Seconds left."`
	Elapsed  float64 `doc:"Seconds driven."`
	Speed    float64
	Gear     Gear
	Throttle float64
	Brake    float64
	Offset   float64 `doc:"From the road's centre, or in a fork from the middle of the two branches."`
	OffRoad  bool
	Lean     float64 `doc:"The steering, smoothed, from -1 to 1: for the car's picture."`
	Crash    float64 `doc:"How far through a crash the car is, from 0 to 1."`
	Distance float64 `doc:"Since the start."`
	Progress float64 `doc:"Through this stage, from 0 to 1."`

	Stage       string   `doc:"Its id."`
	StageName   string   `doc:"Its name, or else its id."`
	Route       []string `doc:"The ids of the stages so far, ending with this one. The last 256 at most."`
	Checkpoints int      `doc:"Passed since the start."`
	Theme       string
	LastTheme   string  `doc:"The theme that is fading out."`
	Blend       float64 `doc:"How far the last stage's palette has become this one's, from 0 to 1."`

	Curve     float64 `doc:"Under the car."`
	Push      float64 `doc:"The steering that would cancel the centrifugal push. Past 1 or -1, the car slides."`
	HoldAhead float64 `doc:"The speed that the road ahead allows."`
	Slope     float64 `doc:"Rise over run, under the car."`
	Heading   float64 `doc:"The sum of the curves of all segments driven: for sliding a backdrop."`
	Tunnel    bool    `doc:"Whether the car is in one."`
	Fork      *Fork   `doc:"Absent if the stage ends in none."`
	Cars      []Car   `doc:"Up to eight, nearest first, and none from a branch not taken."`

	Events pack.Events[Event]

	fork       Fork    // what Fork points to, so that a step allocates nothing
	lowGearTop float64 // for the autopilot
}

// Fork is the fork that ends a stage. Its distances are from the car, and are negative once passed.
type Fork struct {
	Widen     float64 `doc:"To where the road starts to widen."`
	Split     float64 `doc:"To where a gap opens."`
	Distance  float64 `doc:"To the end, where the branch is taken."`
	Shift     float64 `doc:"Beside the car, the branches' centres are at minus and plus this offset."`
	Side      Side    `doc:"The branch that the car is on course for."`
	Left      string  `doc:"A stage's id."`
	Right     string
	LeftName  string
	RightName string
}

// Car is another car.
type Car struct {
	Distance float64 `doc:"Ahead of the player's; negative behind."`
	Offset   float64 `doc:"Where it would be if it were alongside."`
	Speed    float64
}

// title is the stage's name, or else its id.
func (s *Stage) title() string { return cmp.Or(s.Name, s.ID) }

// fillStatus fills in all of a status but its events, reusing its memory.
func (r *run) fillStatus(s *Status) {
	here := r.here
	under := r.at(floor(r.z))
	centre := r.roadCentre()
	*s = Status{
		Phase: r.phase, Clock: r.clock, Elapsed: r.elapsed, Speed: r.speed, Gear: r.controls.Gear,
		Throttle: r.controls.Throttle, Brake: r.controls.Brake, Offset: r.offset, OffRoad: r.offRoad(), Lean: r.lean,
		Crash: r.crashTime / r.CrashSeconds, Distance: float64(r.odometer) + r.z, Progress: min(r.z/float64(here.length), 1),
		Stage: here.ID, StageName: here.title(), Route: r.visited, Checkpoints: r.checkpoints,
		Theme: here.Theme, LastTheme: here.Theme, Blend: r.paletteBlend(),
		Curve: under.curve, Push: r.centrifugalPush(under.curve), HoldAhead: r.safeSpeed(r.Tuning, r.z),
		Slope: (r.at(floor(r.z)+1).y - under.y) / r.SegmentLength, Heading: r.heading, Tunnel: under.tunnel,
		Cars: s.Cars[:0], Events: s.Events, lowGearTop: r.LowGearTop,
	}
	if s.Blend < 1 {
		s.LastTheme = r.behind.Theme
	}
	if here.forks {
		body, end := float64(here.body), float64(here.length)
		s.fork = Fork{
			Widen: body - r.z, Split: lerp(body, end, splitAt) - r.z, Distance: end - r.z, Shift: math.Abs(centre), Side: sideOf(here.exit),
			Left: here.Left, Right: here.Right, LeftName: here.next[0].title(), RightName: here.next[1].title(),
		}
		s.Fork = &s.fork
	}
	for i := range r.traffic {
		if c := &r.traffic[i]; !c.onOtherBranch {
			s.Cars = append(s.Cars, Car{Distance: c.z - r.z, Offset: r.offsetOf(c, centre), Speed: c.speed})
		}
	}
	slices.SortStableFunc(s.Cars, func(a, b Car) int { return cmp.Compare(math.Abs(a.Distance), math.Abs(b.Distance)) })
	s.Cars = s.Cars[:min(len(s.Cars), nearestCars)]
}
