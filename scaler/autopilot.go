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

// clearance is the gap that the autopilot keeps between its centre and another car's.
const clearance = carWidth + 0.09

// Decide returns the controls for the next fixed step, for [System.SetControls]. It changes gear only if the car is in one.
func (a Autopilot) Decide(s *Status) Controls {
	centre := 0.0
	if s.Fork != nil {
		centre = a.side(s) * s.Fork.Shift
	}
	miss := a.line(s, centre) - s.Offset
	steer, speed := s.Push+6*miss, s.HoldAhead
	if miss*s.Push > 0 && math.Abs(miss) > 0.2 { // all the lock is in use, so only less speed moves the car inwards
		speed = min(speed, 0.75*s.Speed/math.Abs(s.Push))
	}
	// While a fork widens, cars bound for the other branch cut across.
	widening := s.Fork != nil && s.Fork.Widen < 10 && s.Fork.Split > 0
	for _, c := range s.Cars {
		switch gap := c.Offset - s.Offset; {
		case c.Distance < 0:
		case math.Abs(gap) < clearance-0.04:
			speed = min(speed, c.Speed+(c.Distance-3)/30)
		case widening && math.Abs(gap) < 2*clearance, gap*miss > 0 && math.Abs(gap) < math.Abs(miss)+carWidth:
			speed = min(speed, c.Speed+0.8*crashSpeed+c.Distance/60) // it may get in the way: meet it no faster than a bump
		}
	}
	controls := Controls{Steer: clamp(steer, -1, 1), Throttle: 1, Gear: s.Gear}
	if speed < 1 {
		controls.Throttle, controls.Brake = clamp((speed-s.Speed)*200, 0, 1), clamp((s.Speed-speed)*60, 0, 1)
	}
	if top := cmp.Or(s.lowGearTop, DefaultTuning().LowGearTop); s.Gear != NoGearbox && s.Speed < 0.68*top {
		controls.Gear = LowGear
	} else if s.Gear != NoGearbox && s.Speed > 0.935*top {
		controls.Gear = HighGear
	}
	return controls
}

func (a Autopilot) side(s *Status) float64 {
	if a.Route != "" {
		if letter := a.Route[max(s.Checkpoints, 0)%len(a.Route)]; letter == 'R' || letter == 'r' {
			return 1
		}
	}
	return -1
}

// line picks the offset to aim for: near the middle of the road, and clear of the cars that will be reached soonest.
func (Autopilot) line(s *Status, centre float64) float64 {
	best, least := centre, math.Inf(1)
	for step := -2.0; step <= 2; step++ {
		line := centre + step*0.38
		cost := 0.3*math.Abs(line-centre) + 0.2*math.Abs(line-s.Offset)
		for _, c := range s.Cars {
			soon := 1 - max(c.Distance, 0)/(15+90*max(s.Speed-c.Speed, 0))
			if c.Distance < -2 || soon <= 0 {
				continue
			}
			if math.Abs(c.Offset-line) < clearance {
				cost += 6 * soon
			} else if (c.Offset-line)*(c.Offset-s.Offset) < 0 && math.Abs(c.Offset-s.Offset) > carWidth/2 { // it is on the way there
				cost += 8 * soon * soon
			}
		}
		if cost < least {
			best, least = line, cost
		}
	}
	return best
}
