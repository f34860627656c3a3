package scaler

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

func TestPedalsAndGears(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		controls                    Controls
		from, offset, seconds, want float64
	}{
		"a fifth a second":         {Controls{Throttle: 1}, 0, 0, 2, 0.4},
		"top speed":                {Controls{Throttle: 1}, 0, 0, 6, 1},
		"half throttle":            {Controls{Throttle: 0.5}, 0, 0, 2, 0.2},
		"braking":                  {Controls{Brake: 1}, 1, 0, 0.5, 0.5},
		"no reversing":             {Controls{Brake: 1}, 1, 0, 2, 0},
		"coasting":                 {Controls{}, 1, 0, 2, 0.8},
		"low gear pulls":           {Controls{Throttle: 1, Gear: LowGear}, 0, 0, 1, 0.3},
		"low gear tops out":        {Controls{Throttle: 1, Gear: LowGear}, 0, 0, 5, 0.62},
		"changing down":            {Controls{Throttle: 1, Gear: LowGear}, 1, 0, 5, 0.62},
		"high gear from rest":      {Controls{Throttle: 1, Gear: HighGear}, 0, 0, 1, 0.12},
		"high gear at speed":       {Controls{Throttle: 1, Gear: HighGear}, 0.5, 0, 1, 0.7},
		"off the road":             {Controls{Throttle: 1}, 1, 2, 1, 0.7},
		"off the road, in the end": {Controls{Throttle: 1}, 1, -2, 5, 0.25},
	} {
		r := started(t, road("s:1000"))
		r.controls, r.speed, r.offset = c.controls, c.from, c.offset
		r.seconds(c.seconds)
		near(t, name, r.speed, c.want, 1e-9)
	}
}

func TestCornersPushWithTheSquareOfSpeed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ speed, steer, want float64 }{{1, 0, -3.6}, {0.5, 0, -0.9}, {1 / 1.8, 1, 0}, {1, 1, -1.6}} {
		r := started(t, road("c:6:1000"))
		r.speed, r.controls = c.speed, Controls{Steer: c.steer, Throttle: 1e-12}
		r.seconds(0.25)
		near(t, fmt.Sprint("the drift at ", c.speed), r.offset, c.want/4, 1e-6)
	}
	r := started(t, road("c:6:1000"))
	r.controls = Controls{Steer: -1, Throttle: 1}
	r.seconds(10)
	near(t, "the furthest offset", r.offset, -3, 0)
}

func TestTheClockRunsOutAndTheCarStops(t *testing.T) {
	t.Parallel()
	d := road("s:500")
	d.Stages[0].Seconds = 11
	r := started(t, d)
	r.seconds(1)
	r.controls.Throttle = 1
	r.seconds(10)
	if r.phase != TimeUp || r.clock != 0 || !r.raised(EventTimeUp) {
		t.Fatalf("the phase is %s with %v left", r.phase, r.clock)
	}
	if r.seconds(5); r.speed != 0 || r.z < 500 || r.raised(EventFinished) {
		t.Errorf("it rolled to %v, at %v, and raised %v", r.z, r.speed, r.events)
	}
}

func TestACrashStopsTheCarAndPutsItBackAfterThreeSeconds(t *testing.T) {
	t.Parallel()
	for cause, arrange := range map[Obstacle]func(*run){
		"prop":   func(r *run) { r.offset = 1.6 },
		"tunnel": func(r *run) { r.offset = -2.5 },
		"car":    func(r *run) { r.traffic = []car{{z: 10, speed: 0.3}} },
	} {
		d := road("s:30 t:200 s:500")
		d.Crashes, d.Stages[0].Scenery = true, []Scenery{{Art: "rock", Side: Right, Solid: true}}
		r := started(t, d)
		r.speed, r.controls.Throttle = 1, 1
		arrange(r)
		for i := 0; i < 120 && r.phase == Driving; i++ {
			r.step(pack.FixedStep)
		}
		if last := r.events[len(r.events)-1]; last.Kind != EventCrashed || last.With != cause {
			t.Fatalf("%s: the events are %v", cause, r.events)
		}
		var s Status
		clock := r.clock
		r.seconds(1)
		if r.fillStatus(&s); s.Phase != Crashed || s.Speed != 0 {
			t.Errorf("%s: after a second it is %s at %v", cause, s.Phase, s.Speed)
		}
		if r.seconds(2 - pack.FixedStep); r.phase != Crashed {
			t.Errorf("%s: it recovered early", cause)
		}
		if r.step(pack.FixedStep); r.phase != Driving || r.offset != 0 || !r.raised(EventRecovered) {
			t.Errorf("%s: after three seconds it is %s at offset %v", cause, r.phase, r.offset)
		}
		near(t, "the time lost", clock-r.clock, 3, 1e-6)
	}
}

func TestWithoutCrashesAPropBlocksUntilTheCarSteersRound(t *testing.T) {
	t.Parallel()
	d := road("s:500")
	d.Stages[0].Scenery = []Scenery{{Art: "rock", Solid: true, From: 20, To: 21}, {Art: "fern", From: 5, To: 6}}
	r := started(t, d)
	r.speed, r.offset, r.controls.Throttle = 1, 1.6, 1
	if r.seconds(2); r.phase != Driving || floor(r.z) != 19 || !r.raised(EventBumped) {
		t.Fatalf("it is %s at %v", r.phase, r.z)
	}
	r.controls.Steer = -1
	if r.seconds(3); r.z < 21 {
		t.Errorf("it is stuck at %v", r.z)
	}
}

func TestATunnelsWallsHoldTheCar(t *testing.T) {
	t.Parallel()
	r := started(t, road("s:5 t:500"))
	r.speed, r.controls = 1, Controls{Steer: 1, Throttle: 1}
	r.seconds(3)
	near(t, "the car's side", r.offset+carWidth/2, tunnelWall, 1e-9)
}

func TestNoSpeedCarriesOneCarThroughAnother(t *testing.T) {
	t.Parallel()
	fast := DefaultTuning()
	fast.TopSpeed = 600 // ten segments a step
	for gap := 2.0; gap < 30; gap += 0.7 {
		r := started(t, road("s:5000"), WithTuning(fast))
		r.speed, r.controls.Throttle, r.traffic = 1, 1, []car{{z: gap, speed: 0.1}}
		if r.seconds(1); len(r.traffic) == 0 || r.traffic[0].z < r.z || !r.raised(EventBumped) {
			t.Fatalf("from %v behind, the car went through", gap)
		}
	}
	r := started(t, road("s:500"))
	r.traffic = []car{{z: -10, speed: 0.5}, {z: -24, speed: 0.5}}
	if r.seconds(2); r.traffic[0].z > -r.cameraSetback() || r.traffic[0].z-r.traffic[1].z < carLength {
		t.Errorf("cars behind a stopped one are at %v", r.traffic)
	}
}

func TestTheSideOfTheGapPicksTheBranch(t *testing.T) {
	t.Parallel()
	for offset, want := range map[float64]string{-1.7: "dunes", -0.1: "dunes", 0.1: "pines", 3: "pines"} {
		r := started(t, forked(0))
		r.z, r.offset, r.speed, r.clock, r.events = 599.9, offset, 0.25, 5, nil
		r.step(pack.FixedStep)
		events := []Event{
			{Kind: EventFork, Stage: want, Side: sideOf(offset)}, {Kind: EventCheckpoint, Stage: want},
			{Kind: EventExtended, Stage: want, Seconds: r.here.Seconds},
		}
		if !slices.Equal(r.events, events) {
			t.Errorf("at %v the events are %v", offset, r.events)
		}
		near(t, "the clock", r.clock, 5+r.here.Seconds, 0.02)
		near(t, "the offset", r.offset, offset-math.Copysign(forkShift, offset), 0.01)
	}
}

func TestCarsOnTheOtherBranchNeverCollide(t *testing.T) {
	t.Parallel()
	for side, hit := range map[float64]bool{-1: true, 1: false} {
		d := forked(0)
		d.Crashes = true
		r := started(t, d)
		r.fly(Autopilot{"L"}, func() bool { return r.z < 590 })
		r.traffic = []car{{z: 610, speed: 0.3, side: side}}
		r.fly(Autopilot{"L"}, func() bool { r.traffic[0].lane = r.offset - r.roadCentre(); return r.here.ID == "bay" })
		r.controls, r.speed = Controls{Steer: -0.6, Throttle: 1}, 1
		r.seconds(0.5)
		if r.raised(EventCrashed) != hit {
			t.Errorf("with a car on the %s branch, the events are %v", sideOf(side), r.events)
		}
		if r.seconds(2); !hit && len(r.traffic) != 0 {
			t.Errorf("the ghost's cars stay: %v", r.traffic)
		}
	}
}

func TestTheAutopilotFinishesAnyAcceptedStage(t *testing.T) {
	t.Parallel()
	random, accepted := rand.New(rand.NewPCG(5, 5)), 0
	for range 150 {
		var recipe Recipe
		for range 1 + random.IntN(10) {
			curve, height := float64(random.IntN(25)-12)/2, random.IntN(41)-20
			kinds := []string{"s", fmt.Sprint("c:", curve), fmt.Sprint("c:", 6-12*random.IntN(2)), fmt.Sprint("h:", height),
				fmt.Sprint("ch:", curve, ":", height), "t", fmt.Sprint("tc:", curve)}
			recipe += Recipe(fmt.Sprintf("%s:%d ", kinds[random.IntN(len(kinds))], 1+random.IntN([]int{8, 60, 200}[random.IntN(3)])))
		}
		par, err := Par(recipe)
		must(t, err)
		d := Drive{Crashes: true, Props: []string{"rock"}, Stages: []Stage{{ID: "any", Seconds: 1.1 * par, Recipe: recipe}}}
		if Check(nil, d) != nil {
			continue
		}
		accepted++
		r := started(t, d)
		if r.fly(Autopilot{}, func() bool { return !r.offRoad() }); r.phase != Finished {
			t.Errorf("%q, par %.2f: %s at %.1f, offset %.2f", recipe, par, r.phase, r.z, r.offset)
		}
	}
	if accepted < 50 {
		t.Errorf("only %d stages were accepted", accepted)
	}
}

func TestTheAutopilotTakesItsBranchThroughTraffic(t *testing.T) {
	t.Parallel()
	d := forked(7)
	d.Crashes = true
	r := started(t, d)
	for seed := range uint64(80) {
		r.events = nil
		r.start(r.tracks[0], *rand.NewPCG(seed, 0))
		r.fly(Autopilot{[]string{"L", "R"}[seed%2]}, func() bool { return r.here.ID == "bay" })
		if r.here.track != r.tracks[1+seed%2] || r.raised(EventCrashed) {
			t.Errorf("seed %d: %v", seed, r.events)
		}
	}
}

func TestTheAutopilotPassesTrafficWithoutCrashing(t *testing.T) {
	t.Parallel()
	d := road("s:300 c:4:300 c:-6:150 s:200 tc:3:300 c:-3:300 c:5:200 s:300")
	d.Crashes, d.Stages[0].Traffic = true, 8
	par, err := Par(d.Stages[0].Recipe)
	must(t, err)
	for seed := range uint64(12) {
		r := started(t, d)
		r.start(r.tracks[0], *rand.NewPCG(seed, 0))
		if r.fly(Autopilot{}, nil); r.raised(EventCrashed) || !r.raised(EventPassed) || r.elapsed > 1.25*par {
			t.Errorf("seed %d: %.1f s for a par of %.1f, with %v", seed, r.elapsed, par, r.events)
		}
	}
}

func TestTheAutopilotChangesUpHoweverShortTheLowGear(t *testing.T) {
	t.Parallel()
	tuning := DefaultTuning()
	tuning.LowGearTop = 0.3
	r := started(t, road("s:900"), WithTuning(tuning))
	r.controls.Gear = LowGear
	r.fly(Autopilot{}, nil)
	near(t, "the speed at the line", r.speed, 1, 0)
}

func TestACarIsPassedOnlyIfThePlayerGetsBy(t *testing.T) {
	t.Parallel()
	r := started(t, road("s:900"))
	r.speed, r.controls.Throttle = 1, 1
	r.traffic = []car{{z: 0.5, lane: laneWidth, speed: 0.36}, {z: 1.25, speed: 0.44}} // the second stops it short of the first
	if r.step(pack.FixedStep); r.z > r.traffic[0].z || r.raised(EventPassed) {
		t.Errorf("at %v, with a car at %v, the events are %v", r.z, r.traffic[0].z, r.events)
	}
}

func TestHittingACarNeverSpeedsThePlayerUp(t *testing.T) {
	t.Parallel()
	d := road("s:900")
	d.Stages[0].Scenery = []Scenery{{Art: "rock", Side: Right, Offset: 1.1, Solid: true, From: 1, To: 2}}
	r := started(t, d)
	r.z, r.speed, r.offset, r.traffic = 0.2, 1, 1.1, []car{{z: 1.45, lane: 1.1, speed: 0.44}}
	r.step(pack.FixedStep)
	near(t, "the speed after a rock and a car at once", r.speed, crawlSpeed, 0)
}

func TestALoopRemembersItsLastStagesAndKeepsItsTurns(t *testing.T) {
	t.Parallel()
	r := started(t, Drive{Route: true, Stages: []Stage{{ID: "lap", Seconds: 60, Recipe: "s:120", Left: "lap", Right: "lap"}}})
	var s Status
	for lap := range 3 * maxStages {
		r.fillStatus(&s)
		if want := []float64{-1, 1, 1}[lap%3]; len(s.Route) != min(lap+1, maxStages) || (Autopilot{"LRR"}).branchSide(&s) != want {
			t.Fatalf("on lap %d the route has %d stages, and the autopilot is not on side %v", lap, len(s.Route), want)
		}
		r.z = float64(r.here.length)
		r.enterNextStage()
	}
}
