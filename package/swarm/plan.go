package swarm

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
)

// wallGap is how many pixels beyond its radius an agent looks for a wall across its path.
const wallGap = 1

// GoTo gives an agent a smooth path over the scene's grid, to a point or as close to it as it can get.
// It reports whether the path ends on the point.
func (s *System) GoTo(e ecs.Entity, point pack.Vec) (bool, error) {
	if !inWorld(point) {
		return false, badPathPoint(point)
	}
	t, err := s.terrains.getIfAny(0)
	if err != nil {
		return false, err
	}
	a, err := pack.Need[Agent](s.host, e)
	if err != nil {
		return false, err
	}
	if t == nil || a.Flying {
		a.Path, a.Arrived = []pack.Vec{point}, false
		return true, nil
	}
	from := s.transforms.World(e).Position
	path, err := s.Path(from, point, PathOptions{Diagonal: true, Smooth: true, Radius: a.Radius, Nearest: true})
	a.Path, a.Arrived, a.cutOff = path, false, false
	if len(path) == 0 {
		return false, err
	}
	reaches := t.grid.CellAt(route.Point(path[len(path)-1])) == t.grid.CellAt(route.Point(point))
	if reaches { // a point that is closer to a wall than the agent's radius would never be reached
		path = append(path, pack.Vec(t.grid.Slide(route.Point(point), route.Point{}, a.Radius)))
	}
	a.Path = skipNeedlessEnds(t.grid, from, path, a.Radius)
	a.planned = slices.Clone(a.Path)
	return reaches, nil
}

// skipNeedlessEnds spares an agent the middles of its first and last cells, where it can go straight past them.
func skipNeedlessEnds(grid *route.Grid, from pack.Vec, path []pack.Vec, radius float64) []pack.Vec {
	if len(path) > 1 && grid.Sees(route.Point(from), route.Point(path[1]), radius) {
		path = path[1:]
	}
	last := len(path) - 1
	if last < 1 || grid.CellAt(route.Point(path[last])) != grid.CellAt(route.Point(path[last-1])) {
		return path
	}
	if last > 1 {
		from = path[last-2]
	}
	if grid.Sees(route.Point(from), route.Point(path[last]), radius) {
		return slices.Delete(path, last-1, last)
	}
	return path
}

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
