package swarm

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
)

// maxCoordinate bounds a position or a distance, in pixels along each axis.
const maxCoordinate = 1e9

// inWorld is false for a point that is too far out, or NaN.
func inWorld(p pack.Vec) bool {
	return math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate
}

// PathOptions change what [System.Path] looks for.
type PathOptions struct {
	Diagonal bool       `doc:"Allows diagonal steps, but none that cuts a wall's corner."`
	Smooth   bool       `doc:"Leaves only the points at which to turn, with straight lines at any angle between them."`
	Radius   float64    `doc:"Keeps those lines so many pixels from walls."`
	Nearest  bool       `doc:"Ends as close as it can to a goal that cannot be reached, and starts beside a wall that it is in."`
	Grid     ecs.Entity `doc:"A tile map or a nav_grid. The default is the scene's."`
}

// SightOptions change what [System.Sees] looks for.
type SightOptions struct {
	Radius float64    `doc:"The line must also be clear for so many pixels to each side."`
	Grid   ecs.Entity `doc:"A tile map or a nav_grid. The default is the scene's."`
}

// Path returns the middles of the cells of a cheapest way between two points of the world, both ends included, or nil if
// there is none. The error is for a grid that is missing or cannot be used.
func (s *System) Path(from, to pack.Vec, options PathOptions) ([]pack.Vec, error) {
	t, err := s.terrains.get(options.Grid)
	if err != nil || !inWorld(from) || !inWorld(to) {
		return nil, err
	}
	start := t.grid.CellAt(route.Point(from))
	if options.Nearest {
		open, found := t.grid.NearestOpen(route.Point(from))
		if !found {
			return nil, nil
		}
		start = open
	}
	search := route.PathOptions{Diagonal: options.Diagonal, Nearest: options.Nearest}
	cells, _, found := t.grid.AppendPath(s.pathCells[:0], start, t.grid.CellAt(route.Point(to)), search)
	s.pathCells = cells
	if !found {
		return nil, nil
	}
	if options.Smooth {
		cells = t.grid.Smooth(cells, options.Radius)
	}
	points := make([]pack.Vec, len(cells))
	for i, c := range cells {
		points[i] = pack.Vec(t.grid.Center(c))
	}
	return points, nil
}

// Sees reports whether no wall is between two points, but for the cell that the first is in. In a scene with no grid, none is.
func (s *System) Sees(from, to pack.Vec, options SightOptions) (bool, error) {
	t, err := s.terrains.getIfAny(options.Grid)
	if t == nil {
		return err == nil, err
	}
	return t.grid.Sees(route.Point(from), route.Point(to), options.Radius), nil
}

// Cost returns the cost of the cell under a point. It is 0 in a wall, and off the grid.
func (s *System) Cost(point pack.Vec, grid ecs.Entity) (float64, error) {
	t, err := s.terrains.get(grid)
	if err != nil {
		return 0, err
	}
	return t.grid.Cost(t.grid.CellAt(route.Point(point))), nil
}

// SetCost gives the cell under a point a cost, which wins over its tiles and solids. 0 makes it a wall.
func (s *System) SetCost(point pack.Vec, cost float64, grid ecs.Entity) error {
	if err := route.CheckCost(cost); err != nil {
		return err
	}
	return s.editCost(point, &cost, grid)
}

// ResetCost undoes [System.SetCost] for the cell under a point.
func (s *System) ResetCost(point pack.Vec, grid ecs.Entity) error {
	return s.editCost(point, nil, grid)
}

func (s *System) editCost(point pack.Vec, cost *float64, grid ecs.Entity) error {
	t, err := s.terrains.get(grid)
	if err != nil {
		return err
	}
	c := t.grid.CellAt(route.Point(point))
	if !t.grid.Contains(c) {
		return fmt.Errorf("%v is outside the grid of %s", point, s.host.Describe(t.entity))
	}
	return s.terrains.edit(t, c, cost)
}

// Refresh has every grid read again, after Go code has written to a tile map or a [NavGrid] in place.
func (s *System) Refresh() { s.terrains.allChanged() }
