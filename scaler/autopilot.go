package scaler

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Autopilot is a driver that sees only the bag. As the component cd_autopilot, beside a cd_drive, it works the
// controls just before each fixed step, over whatever a script has set. It does not start the drive.
type Autopilot struct {
	Route string `doc:"The branch to take from each stage in turn, as the letters L and R. It repeats; empty is always left."`
}

// AddTo makes the component a [pack.Part].
func (a Autopilot) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, a) }

func (a Autopilot) check() error {
	if strings.Trim(a.Route, "LRlr") != "" {
		return fmt.Errorf("the route is %.40q, and must be made of the letters L and R", a.Route)
	}
	return nil
}

// How the autopilot drives. Offsets are in half-widths of the road, and distances in segments.
const (
	clearance    = carWidth + 0.09 // the gap that it keeps between its centre and another car's
	steerGain    = 6               // steering for each half-width that the car is off its target
	slideOffset  = 0.2             // being this far outside the target in a corner means that the car is sliding
	slidePush    = 0.75            // the centrifugal push that it slows down to in a slide, which leaves some steering over
	followGap    = 3               // how far it stays behind a car that it cannot pass
	throttleGain = 200             // throttle for each unit of speed below the target
	brakeGain    = 60              // brake for each unit of speed above the target

	// It changes gear at these shares of low gear's top speed. The gap stops it from changing to and fro.
	changeDownBelow = 0.68
	changeUpAbove   = 0.935
)

// Decide returns the controls for the next fixed step, for [System.SetControls]. It changes gear only if the car is in one.
func (a Autopilot) Decide(s *Status) Controls {
	centre := 0.0
	if s.Fork != nil {
		centre = a.branchSide(s) * s.Fork.Shift
	}
	toTarget := a.targetOffset(s, centre) - s.Offset
	steer := s.Push + float64(steerGain*toTarget)
	controls := Controls{Steer: clamp(steer, -1, 1), Throttle: 1, Gear: a.chooseGear(s)}
	if speed := a.targetSpeed(s, toTarget); speed < 1 {
		controls.Throttle = clamp((speed-s.Speed)*throttleGain, 0, 1)
		controls.Brake = clamp((s.Speed-speed)*brakeGain, 0, 1)
	}
	return controls
}

// targetSpeed returns the highest speed that is safe for the road and the traffic ahead. toTarget is how far across
// the road the car is about to move.
func (Autopilot) targetSpeed(s *Status, toTarget float64) float64 {
	speed := s.HoldAhead
	sliding := toTarget*s.Push > 0 && math.Abs(toTarget) > slideOffset
	if sliding { // the steering is at full lock, so only less speed moves the car inwards
		speed = min(speed, slidePush*s.Speed/math.Abs(s.Push))
	}
	// While a fork widens, cars bound for the other branch cut across.
	widening := s.Fork != nil && s.Fork.Widen < 10 && s.Fork.Split > 0
	for _, other := range s.Cars {
		if other.Distance < 0 {
			continue
		}
		gap := other.Offset - s.Offset
		straightAhead := math.Abs(gap) < clearance-0.04
		mayCutIn := widening && math.Abs(gap) < 2*clearance
		onWayToTarget := gap*toTarget > 0 && math.Abs(gap) < math.Abs(toTarget)+carWidth
		switch {
		case straightAhead: // close up, and then match its speed
			speed = min(speed, other.Speed+(other.Distance-followGap)/30)
		case mayCutIn, onWayToTarget: // be slow enough that meeting it is a bump, and not a crash
			speed = min(speed, other.Speed+0.8*crashSpeed+other.Distance/60)
		}
	}
	return speed
}

// chooseGear returns the gear that suits the car's speed.
func (Autopilot) chooseGear(s *Status) Gear {
	lowGearTop := cmp.Or(s.lowGearTop, DefaultTuning().LowGearTop)
	switch {
	case s.Gear == NoGearbox:
		return NoGearbox
	case s.Speed < changeDownBelow*lowGearTop:
		return LowGear
	case s.Speed > changeUpAbove*lowGearTop:
		return HighGear
	}
	return s.Gear
}

// branchSide returns the side that Route picks at this stage's fork: -1 for left and 1 for right.
func (a Autopilot) branchSide(s *Status) float64 {
	if a.Route != "" {
		if letter := a.Route[max(s.Checkpoints, 0)%len(a.Route)]; letter == 'R' || letter == 'r' {
			return 1
		}
	}
	return -1
}

// targetOffset picks the offset to aim for. It tries five across the road, and takes the one that costs least: near
// the middle, near where the car already is, and clear of the cars that will be reached soonest.
func (Autopilot) targetOffset(s *Status, centre float64) float64 {
	const (
		spacing       = 0.38 // half-widths between the offsets that are tried
		offCentreCost = 0.3  // for each half-width from the middle of the road
		moveCost      = 0.2  // for each half-width that the car must move
		blockedCost   = 6    // for a car at the offset
		crossingCost  = 8    // for a car between here and the offset
	)
	best, leastCost := centre, math.Inf(1)
	for step := -2.0; step <= 2; step++ {
		offset := centre + float64(step*spacing)
		cost := float64(offCentreCost*math.Abs(offset-centre)) + float64(moveCost*math.Abs(offset-s.Offset))
		for _, other := range s.Cars {
			// Urgency falls from 1, for a car alongside, to 0 at a distance that grows with the closing speed.
			urgency := 1 - max(other.Distance, 0)/(15+float64(90*max(s.Speed-other.Speed, 0)))
			passed := other.Distance < -2
			if passed || urgency <= 0 {
				continue
			}
			between := (other.Offset-offset)*(other.Offset-s.Offset) < 0 && math.Abs(other.Offset-s.Offset) > carWidth/2
			if math.Abs(other.Offset-offset) < clearance {
				cost += float64(blockedCost * urgency)
			} else if between {
				cost += float64(crossingCost * urgency * urgency)
			}
		}
		if cost < leastCost {
			best, leastCost = offset, cost
		}
	}
	return best
}
