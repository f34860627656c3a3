package swarm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	defaultRadius = 8   // pixels
	defaultSpeed  = 60  // pixels a second
	defaultLag    = 0.1 // seconds

	smallest = 0.01 // radius or mass
	largest  = 1e6  // radius, mass, speed or lag
)

// Facing says how an [Agent]'s transform shows where it is heading.
type Facing string

// The ways of facing. Both suit art that looks to the right.
const (
	NoFacing Facing = "none"   // leaves the transform alone, as the empty string does
	Flip     Facing = "flip"   // mirrors it while it heads left
	Rotate   Facing = "rotate" // turns it along its velocity
)

// Enum lists the ways of facing, for files and editors.
func (Facing) Enum() []string { return []string{string(NoFacing), string(Flip), string(Rotate)} }

// Agent is a circle that moves by itself, keeps apart from other agents and stays out of walls.
// It follows its Path if it has one, or else its Target, or else its Steer. A Go value that leaves Lag at 0 turns at once,
// where a file that leaves it out gets 0.1.
type Agent struct {
	Radius float64 `doc:"In pixels of the world, whatever the entity's scale."` // 0 is taken as 8
	Speed  float64 `doc:"Pixels a second."`                                     // 0 is taken as 60
	Lag    float64 `doc:"Seconds to make about two thirds of a change of velocity. 0 turns at once."`
	Mass   float64 `doc:"Of two agents that meet, the lighter gives way more."` // 0 is taken as 1

	Target pack.Ref   `doc:"What it makes for: round the walls if that has a flow_field, and otherwise straight."`
	Flee   bool       `doc:"Runs from the target instead."`
	Range  float64    `doc:"It ignores a target that is more pixels away than this. 0 for no limit."`
	Reach  float64    `doc:"It has arrived, and stops, when it is within so many pixels of its goal and can see it."`
	Path   []pack.Vec `doc:"Points of the world to go through. Each is dropped as it is passed."`
	Steer  pack.Vec   `doc:"Where it goes with no path and no target in range. Length 1 is full speed."`

	Fixed  bool   `doc:"It is never moved, and others keep out of it: for a pillar, or a hero that the game moves."`
	Ghost  bool   `doc:"Passes through other agents."`
	Flying bool   `doc:"Passes over walls, and so goes straight."`
	Facing Facing `doc:"Mirrors or turns the entity toward where it is heading."`

	Velocity pack.Vec `doc:"Pixels a second, before the crowd and the walls hold it back. Set by each step."`
	Arrived  bool     `doc:"Set by each step."`

	heldBack  float64    // the share of its speed that the crowd took in the last step
	arrivedAt ecs.Entity // the goal that Arrived is about; zero for the end of a path

	planned []pack.Vec // the way that GoTo or a detour last put in its path; all but the last point are only turns

	cutOff     bool     // its last search for a detour found none
	cutOffFrom pack.Vec // the point of its path that the search was for
}

// AddTo makes the component a [pack.Part]. A zero Radius is taken as 8, a zero Speed as 60 and a zero Mass as 1.
func (a Agent) AddTo(h *pack.Host, e ecs.Entity) {
	a.Radius = cmp.Or(a.Radius, defaultRadius)
	a.Speed = cmp.Or(a.Speed, defaultSpeed)
	a.Mass = cmp.Or(a.Mass, 1)
	a.Path = slices.Clone(a.Path)
	optin.Set[System](h, e, a)
}

// Arrival is an agent reaching its goal.
type Arrival struct {
	Entity ecs.Entity
	Goal   ecs.Entity // zero at the end of a path; for one of a field's points, the field's entity
}

// Arrived runs for each agent that has reached its goal in a step, once all have moved. It is aimed at the agent.
var Arrived = pack.NewHook[Arrival]("swarm.Arrived")

// checkNumbers returns an error for a number that a step cannot use. The comparisons are negated so that a NaN fails them.
func (a *Agent) checkNumbers() error {
	switch {
	case !(a.Radius >= smallest && a.Radius <= largest):
		return fmt.Errorf("the radius is %g, and must be from %g to %.0f", a.Radius, smallest, largest)
	case !(a.Mass >= smallest && a.Mass <= largest):
		return fmt.Errorf("the mass is %g, and must be from %g to %.0f", a.Mass, smallest, largest)
	case !(a.Speed >= 0 && a.Speed <= largest && a.Lag >= 0 && a.Lag <= largest):
		return fmt.Errorf("the speed and the lag are %g and %g, and must be from 0 to %.0f", a.Speed, a.Lag, largest)
	case !(a.Range >= 0 && a.Reach >= 0):
		return fmt.Errorf("the range and the reach are %g and %g, and must be 0 or more", a.Range, a.Reach)
	case !inWorld(a.Velocity) || !inWorld(a.Steer):
		return fmt.Errorf("the velocity and the steer are %v and %v, and the limit is %g along each axis", a.Velocity, a.Steer, maxCoordinate)
	case len(a.Path) > 0 && !inWorld(a.Path[0]):
		return badPathPoint(a.Path[0])
	}
	return nil
}

func badPathPoint(p pack.Vec) error {
	return fmt.Errorf("the path has the point %v, and the limit is %g along each axis", p, maxCoordinate)
}

func (a *Agent) check() error {
	if a.Facing != "" && a.Facing != NoFacing && a.Facing != Flip && a.Facing != Rotate {
		return fmt.Errorf("the facing %q is not one of %q", a.Facing, a.Facing.Enum())
	}
	if i := slices.IndexFunc(a.Path, func(p pack.Vec) bool { return !inWorld(p) }); i >= 0 {
		return badPathPoint(a.Path[i])
	}
	return a.checkNumbers()
}

func installAgents(h *pack.Host, changed func(ecs.Entity)) *roster[Agent] {
	agents := newRoster[Agent](h)
	pack.Register(h, pack.Component[Agent]{
		Key: "agent", Doc: "Moves the entity as one of a crowd.", Requires: []string{"transform"},
		Default: Agent{Radius: defaultRadius, Speed: defaultSpeed, Lag: defaultLag, Mass: 1, Facing: NoFacing},
		OnAdd: func(e ecs.Entity, a *Agent) error {
			if err := a.check(); err != nil {
				return err
			}
			changed(e)
			if !ecs.Has[transform.Interpolate](h.World(), e) && !h.Resuming() { // one from a save has all that it should
				transform.Interpolate{}.AddTo(h, e)
			}
			return nil
		},
		CheckChange: func(_ ecs.Entity, a *Agent) error { return a.check() },
		OnChange: func(e ecs.Entity, _ *Agent) error {
			changed(e)
			return nil
		},
	})
	return agents
}

// Push changes an agent's velocity by an impulse, divided by its mass. It wears off with the agent's Lag.
func (s *System) Push(e ecs.Entity, impulse pack.Vec) error {
	a, err := pack.Need[Agent](s.host, e)
	if err != nil {
		return err
	}
	velocity := &a.Velocity
	if body := ecs.Get[physics.Body](s.host.World(), e); body != nil {
		velocity = &body.Velocity
	}
	pushed := velocity.Add(impulse.Scale(1 / a.Mass))
	if !inWorld(pushed) {
		return fmt.Errorf("the impulse %v would take the velocity past %g", impulse, maxCoordinate)
	}
	*velocity = pushed
	return nil
}
