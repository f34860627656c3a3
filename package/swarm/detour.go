package swarm

import (
	"cmp"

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

// takeDetour puts a way round the walls in front of an agent's path.
func (st *stepper) takeDetour(m *member, position pack.Vec) {
	a := m.agent
	for len(a.Path) > 1 && m.isInWall(a.Path[0]) {
		a.Path = a.Path[1:]
	}
	next := a.Path[0]
	if a.cutOff && a.cutOffFrom == next { // a search that fails visits every cell, so it is not repeated
		return
	}
	detour, err := st.Path(position, next, PathOptions{Diagonal: true, Smooth: true, Radius: a.Radius})
	st.firstError = cmp.Or(st.firstError, err)
	a.cutOff, a.cutOffFrom = detour == nil, next
	if detour != nil {
		detour = skipNeedlessEnds(m.walls, position, append(detour, next), a.Radius)
		a.Path = append(detour, a.Path[1:]...)
	}
}
