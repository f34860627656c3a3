package swarm

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/swarm/internal/crowd"
	"github.com/jengine-go/jengine/package/swarm/route"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// minFlipHeading is how far to the side an agent must head to be mirrored, so that one going up or down does not flicker.
	minFlipHeading = 0.1
	// recovery is the share of its speed that an agent regains in a step once its way is clear. If it set off at once, it
	// would stop and start in turn, and a queue would tremble.
	recovery = 0.05
)

// member is an agent during a step. Nothing is spawned or destroyed meanwhile, so its pointers stay good.
type member struct {
	entity    ecs.Entity
	agent     *Agent
	transform *transform.Transform
	body      *physics.Body // may be nil
	walls     *route.Grid   // nil if none stop it
	hasParent bool
}

// stepper moves the agents. Nothing in it lasts from one step to the next but its memory.
type stepper struct {
	*System
	places    *ecs.Store[transform.Transform]
	bodies    *ecs.Store[physics.Body]
	separator crowd.Separator

	// These three match item for item.
	members []member
	circles []crowd.Circle
	walkers []crowd.Walker

	sceneWalls *route.Grid
	targets    targets
	arrivals   []Arrival
	firstError error // is reported after the step, since a listener may spawn or destroy
}

func newStepper(s *System) *stepper {
	w := s.host.World()
	return &stepper{
		System: s, places: ecs.StoreOf[transform.Transform](w), bodies: ecs.StoreOf[physics.Body](w), targets: newTargets(s.fields),
	}
}

func (st *stepper) step(dt float64) {
	if len(st.agents.candidates()) == 0 {
		return
	}
	st.prepare()
	st.gather(dt)
	st.separator.Separate(st.circles, st.walkers)
	for i := range st.members {
		st.move(&st.members[i], st.circles[i].Position, &st.walkers[i], dt)
	}
	st.finder.forget()
	st.host.Report(cmp.Or(st.firstError, st.targets.firstError))
	for _, arrival := range st.arrivals {
		if st.agents.Has(arrival.Entity) { // an earlier listener may have destroyed it
			Arrived.EmitTo(st.host, arrival.Entity, arrival)
		}
	}
}

func (st *stepper) prepare() {
	st.arrivals = st.arrivals[:0]
	st.targets.forget()
	t, err := st.terrains.getIfAny(0)
	st.sceneWalls, st.firstError = nil, err
	if t != nil {
		st.sceneWalls = t.grid
	}
}

// gather lists the agents and steers each, before any has moved.
func (st *stepper) gather(dt float64) {
	entities := st.agents.candidates()
	st.resize(len(entities))
	count := 0
	for _, e := range entities {
		m := &st.members[count]
		position, usable := st.read(m, e)
		if !usable {
			continue
		}
		circle, walker := &st.circles[count], &st.walkers[count]
		*circle, *walker = crowd.Circle{Position: position}, crowd.Walker{}
		if !m.agent.Ghost {
			circle.Radius = m.agent.Radius
		}
		if !m.agent.Fixed {
			walker.Heading = st.steer(m, position, dt)
		}
		if !m.agent.Fixed && m.body == nil {
			walker.Lightness = 1 / m.agent.Mass
		}
		count++
	}
	st.resize(count)
}

func (st *stepper) resize(count int) {
	st.members = slices.Grow(st.members[:0], count)[:count]
	st.circles = slices.Grow(st.circles[:0], count)[:count]
	st.walkers = slices.Grow(st.walkers[:0], count)[:count]
}

// read fills in a member, and returns where it is in the world.
func (st *stepper) read(m *member, e ecs.Entity) (position pack.Vec, usable bool) {
	m.entity, m.agent, m.transform, m.body = e, st.agents.Get(e), st.places.Get(e), st.bodies.Get(e)
	if m.agent == nil || m.transform == nil {
		return pack.Vec{}, false
	}
	m.walls, m.hasParent = st.sceneWalls, st.host.Parent(e) != 0
	position = m.transform.Position
	if m.hasParent {
		position = st.transforms.World(e).Position
	}
	if m.body != nil && inWorld(m.body.Velocity) {
		m.agent.Velocity = m.body.Velocity
	}
	return position, st.isUsable(m, position)
}

// isUsable catches what Go code has written in place, so that one bad number spoils no other agent.
func (st *stepper) isUsable(m *member, position pack.Vec) bool {
	err := m.agent.checkNumbers()
	if !inWorld(position) {
		err = fmt.Errorf("it is at %v, and the limit is %g along each axis", position, maxCoordinate)
	}
	if err != nil && st.firstError == nil {
		st.firstError = fmt.Errorf("the agent of %s: %w", st.host.Describe(m.entity), err)
	}
	return err == nil
}

// move takes an agent one step at its velocity, as far as the crowd and the walls let it.
func (st *stepper) move(m *member, from pack.Vec, walker *crowd.Walker, dt float64) {
	a := m.agent
	if a.Fixed {
		return
	}
	m.face(walker.Heading)
	if m.body != nil {
		m.body.Velocity = a.Velocity
		return
	}
	velocity := a.Velocity
	a.heldBack = min(max(walker.Blocked, a.heldBack-recovery), 1)
	if forward := velocity.Dot(walker.Heading); forward > 0 {
		velocity = velocity.Sub(walker.Heading.Scale(forward * a.heldBack))
	}
	// The limit on the push keeps a heap from bursting.
	move := velocity.Scale(dt).Add(shortened(walker.Push, a.Radius))
	to := from.Add(move)
	if m.walls != nil && !a.Flying {
		to = pack.Vec(m.walls.Slide(route.Point(from), route.Point(move), a.Radius))
	}
	if !m.hasParent {
		m.transform.Position = to
	} else if to != from {
		st.transforms.SetWorldPosition(m.entity, to)
	}
}

func (m *member) face(heading pack.Vec) {
	switch {
	case m.agent.Facing == Flip && math.Abs(heading.X) >= minFlipHeading:
		m.transform.Scale.X = math.Copysign(m.transform.Scale.X, heading.X)
	case m.agent.Facing == Rotate && heading != pack.Vec{} && m.agent.Velocity != pack.Vec{}:
		m.transform.Rotation = m.agent.Velocity.Angle() // which turns smoothly, as the heading does not
	}
}

// shortened returns v with at most a length.
func shortened(v pack.Vec, length float64) pack.Vec {
	if v.Dot(v) > length*length {
		return v.Unit().Scale(length)
	}
	return v
}
