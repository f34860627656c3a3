package route

import (
	"math"
	"slices"
)

// PathOptions change what [Grid.AppendPath] looks for.
type PathOptions struct {
	// Diagonal allows steps across corners. Hexagons have none.
	Diagonal bool
	// Nearest ends the path as close to the goal as it can get, if the goal is a wall, cut off or off the grid.
	Nearest bool
}

// AppendPath appends the cells of a cheapest way between two cells, both included, and returns its cost.
// If there is none, as when an end is a wall or off the grid, it appends nothing and reports false.
func (g *Grid) AppendPath(into []Cell, from, to Cell, options PathOptions) (path []Cell, cost float64, found bool) {
	if g.Cost(from) == Wall || g.Cost(to) == Wall && !options.Nearest {
		return into, 0, false
	}
	s := &g.paths
	s.begin(g, options.Diagonal)
	s.aim, s.aimCost = to, g.cheapest()
	s.offer(from, 0, 0, noStep)
	end := g.searchToward(to)
	if end != to && !options.Nearest {
		return into, 0, false
	}
	path = append(into, end)
	for c := end; c != from; {
		c = g.tiling.neighbour(c, int(s.nodes[g.index(c)].back))
		path = append(path, c)
	}
	slices.Reverse(path[len(into):])
	return path, s.nodes[g.index(end)].cost, true
}

// searchToward runs the search until it settles the goal. Failing that, it returns the nearest cell that it did settle,
// and of several the first, which is the cheapest to reach.
func (g *Grid) searchToward(goal Cell) (nearest Cell) {
	least := math.Inf(1)
	for least > 0 {
		c, more := g.paths.settleNext()
		if !more {
			break
		}
		if steps := g.tiling.stepsBetween(c, goal, true); steps < least {
			nearest, least = c, steps
		}
	}
	return nearest
}

// Smooth takes the needless cells out of a path, in place, and leaves those at which a walker has to turn. It goes in
// straight lines between their middles, and a radius keeps it that far from the corners of walls.
// A line crosses no cell that costs more than any that it replaces, so a path still keeps to a road and out of a swamp.
func (g *Grid) Smooth(path []Cell, radius float64) []Cell {
	kept := min(len(path), 1)
	for from := 0; from < len(path)-1; kept++ {
		from += g.longestShortcut(path[from:], radius)
		path[kept] = path[from]
	}
	return path[:kept]
}

// longestShortcut returns how many steps at the start of a path one line can replace. It doubles the line until that
// fails, and then halves the difference: trying every length would take the square of the time.
func (g *Grid) longestShortcut(path []Cell, radius float64) int {
	good, bad := 1, len(path)
	for bad-good > 1 {
		try := (good + bad) / 2
		if bad == len(path) {
			try = min(2*good, len(path)-1)
		}
		if g.isShortcut(path[:try+1], radius) {
			good = try
		} else {
			bad = try
		}
	}
	return good
}

// isShortcut reports whether a line can replace a stretch of a path.
func (g *Grid) isShortcut(stretch []Cell, radius float64) bool {
	limit := math.Inf(1)
	for _, c := range stretch {
		limit = min(limit, g.Cost(c))
	}
	from, to := g.Center(stretch[0]), g.Center(stretch[len(stretch)-1])
	_, blocked := g.walk(from, to, func(c Cell) bool { return g.Cost(c) == Wall || g.Cost(c) > limit })
	return !blocked && g.Cost(stretch[0]) == limit && g.flanksAreClear(from, to, radius)
}
