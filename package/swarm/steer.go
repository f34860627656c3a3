package swarm

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
)

const (
	// onPoint is how many pixels from a point of its path an agent counts as being on it.
	onPoint = 0.25
	// leaveMargin is how far, as a share of its radius, an agent that has arrived must be moved away to have left.
	// Without it, one that is jostled would arrive again and again.
	leaveMargin = 0.5
	// settledSpeed, in pixels a second, is the difference from the wanted velocity that is made up at once.
	settledSpeed = 0.01
)

// steer sets an agent's velocity, and returns where it is heading, with length 1, or zero.
func (st *stepper) steer(m *member, position pack.Vec, dt float64) pack.Vec {
	a := m.agent
	if len(a.Path) > 0 {
		return st.followPath(m, position, dt)
	}
	if target := st.targets.find(a.Target); target != nil {
		if target.grid != nil {
			m.walls = target.grid
		}
		heading, goal := target.lead(position, a.Flee, !a.Flying)
		if goal != nil && (a.Range == 0 || position.Distance(goal.position) <= a.Range) {
			return st.pursue(m, position, heading, goal, dt)
		}
	}
	// The end of a path stays reached until the agent is given something else to do.
	a.Arrived = a.Arrived && a.arrivedAt == 0 && a.Steer == pack.Vec{}
	a.accelerate(shortened(a.Steer, 1), dt)
	return a.Steer.Unit()
}

// pursue heads for a goal, or away from it, unless the agent has arrived.
func (st *stepper) pursue(m *member, position, heading pack.Vec, goal *goal, dt float64) pack.Vec {
	a := m.agent
	offset := goal.position.Sub(position)
	squared, reach := offset.Dot(offset), a.Radius+goal.radius+a.Reach
	leaveAt := reach + float64(leaveMargin*a.Radius)
	isNear := !a.Flee && squared <= leaveAt*leaveAt
	if isNear && (squared <= reach*reach || m.isAsCloseAsItFits(position, goal.position)) && m.sees(position, goal.position) {
		if !a.Arrived || a.arrivedAt != goal.entity {
			st.arrive(m, goal.entity)
		}
		a.accelerate(pack.Vec{}, dt)
		return pack.Vec{}
	}
	a.Arrived = a.Arrived && isNear && a.arrivedAt == goal.entity
	a.accelerate(heading, dt)
	a.stopShortOf(offset, heading, dt)
	return heading
}

// isAsCloseAsItFits reports whether the walls let an agent no nearer to a point. One that is deep in a corner is out of
// reach of any circle.
func (m *member) isAsCloseAsItFits(position, point pack.Vec) bool {
	if m.walls == nil || m.agent.Flying || m.isInWall(point) {
		return false
	}
	closest := m.walls.Slide(route.Point(point), route.Point{}, m.agent.Radius)
	return position.Distance(pack.Vec(closest)) <= onPoint
}

func (st *stepper) followPath(m *member, position pack.Vec, dt float64) pack.Vec {
	a := m.agent
	a.Arrived = false
	for len(a.Path) > 1 && m.hasPassed(position) {
		a.Path = a.Path[1:]
	}
	if m.facesWall(position) {
		st.takeDetour(m, position)
	}
	if !st.isUsable(m, position) { // the point that is now first has not been checked
		return pack.Vec{}
	}
	offset := a.Path[0].Sub(position)
	if distance := offset.Len(); len(a.Path) == 1 && (distance <= onPoint || distance <= a.Reach && m.sees(position, a.Path[0])) {
		a.Path, a.planned = nil, nil
		st.arrive(m, 0)
		return pack.Vec{}
	}
	heading := offset.Unit()
	a.accelerate(heading, dt)
	a.stopShortOf(offset, heading, dt)
	return heading
}

// hasPassed reports whether an agent can turn to the second point of its path. In a crowd, not all can tread on the first.
func (m *member) hasPassed(position pack.Vec) bool {
	a := m.agent
	distance := position.Distance(a.Path[0])
	return distance <= onPoint || distance <= a.Radius && m.sees(position, a.Path[1])
}

// sees reports whether no wall that stops the agent hides a point. A goal that is itself in a wall, as a gate is, is not hidden.
func (m *member) sees(from, to pack.Vec) bool {
	return m.walls == nil || m.agent.Flying || m.walls.Sees(route.Point(from), route.Point(to), 0) || m.isInWall(to)
}

func (m *member) isInWall(point pack.Vec) bool {
	cell := m.walls.CellAt(route.Point(point))
	return m.walls.Contains(cell) && m.walls.Cost(cell) == route.Wall
}

func (st *stepper) arrive(m *member, at ecs.Entity) {
	m.agent.Arrived, m.agent.arrivedAt, m.agent.Velocity = true, at, pack.Vec{}
	st.arrivals = append(st.arrivals, Arrival{Entity: m.entity, Goal: at})
}

// accelerate turns the velocity toward a direction, whose length is the share of the agent's speed.
func (a *Agent) accelerate(direction pack.Vec, dt float64) {
	wanted := direction.Scale(a.Speed)
	change := wanted.Sub(a.Velocity)
	if a.Lag <= dt || change.Dot(change) < settledSpeed*settledSpeed {
		a.Velocity = wanted
		return
	}
	a.Velocity = a.Velocity.Add(change.Scale(dt / a.Lag))
}

// stopShortOf has an agent land on a point ahead that this step would take it past.
func (a *Agent) stopShortOf(offset, heading pack.Vec, dt float64) {
	const ahead = 0.99 // the cosine of the angle within which the point must be
	move := a.Velocity.Scale(dt)
	if offset.Dot(offset) < move.Dot(move) && heading.Dot(offset.Unit()) > ahead && move.Dot(offset) > 0 {
		a.Velocity = offset.Scale(1 / dt)
	}
}
