package swarm

import (
	"cmp"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
)

// wallGap is how many pixels beyond its radius an agent looks for a wall across its path.
const wallGap = 1

// facesWall reports whether an agent has come up against a wall on the way to the next point of its path. It may have been
// pushed aside or overshot a turn, or the wall may be new.
func (m *member) facesWall(position pack.Vec) bool {
	a := m.agent
	if m.walls == nil || a.Flying {
		return false
	}
	ahead := position.Add(shortened(a.Path[0].Sub(position), a.Radius+wallGap))
	return !m.walls.Sees(route.Point(position), route.Point(ahead), 0)
}

// takeDetour finds an agent a way round the walls to where it was sent, or to the next point that the game has listed.
func (st *stepper) takeDetour(m *member, position pack.Vec) {
	a := m.agent
	if m.isInWall(position) { // no way starts there, and the step is about to put it outside
		return
	}
	for len(a.Path) > 1 && m.isInWall(a.Path[0]) {
		a.Path = a.Path[1:]
	}
	next := a.Path[0]
	if a.cutOff && a.cutOffFrom == next { // a search that fails visits every cell, so it is not repeated
		return
	}
	if turns := a.plannedTurnsLeft(); turns > 0 && st.planTo(m, position, turns) {
		return
	}
	// If the plan's end is cut off, it keeps to the old way as far as it can, and so waits at the door that has shut.
	a.planned = nil
	found := st.planTo(m, position, 0)
	a.cutOff, a.cutOffFrom = !found, next
}

// plannedTurnsLeft returns how many points at the front of the path are only the turns of a way that was planned for the agent.
// The game may have written to the path since, so they are recognised by their values.
func (a *Agent) plannedTurnsLeft() int {
	first := slices.Index(a.planned, a.Path[0])
	if first < 0 {
		return 0
	}
	rest := a.planned[first:]
	if len(rest) > len(a.Path) || !slices.Equal(rest, a.Path[:len(rest)]) {
		return 0
	}
	return len(rest) - 1
}

// planTo replaces an agent's path, up to the point at an index, with a new way there. It reports whether there is one.
func (st *stepper) planTo(m *member, position pack.Vec, index int) bool {
	a := m.agent
	end := a.Path[index]
	way, err := st.Path(position, end, PathOptions{Diagonal: true, Smooth: true, Radius: a.Radius})
	st.firstError = cmp.Or(st.firstError, err)
	if way == nil {
		return false
	}
	a.planned = skipNeedlessEnds(m.walls, position, append(way, end), a.Radius)
	a.Path = slices.Concat(a.planned, a.Path[index+1:])
	a.cutOff = false
	return true
}
