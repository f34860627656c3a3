package realm

import "fmt"

// point is a square's position, or a step from one square to another. y grows downward.
type point struct{ x, y int }

// directions are north, east, south and west. Where there is a choice, the earlier wins.
var directions = [4]point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

func (p point) add(q point) point { return point{p.x + q.x, p.y + q.y} }

func (p point) distance(q point) int { return abs(p.x-q.x) + abs(p.y-q.y) }

func abs(n int) int { return max(n, -n) }

// place is a square of a map.
type place struct {
	area *area `keep:"-"`
	point
}

// door returns the door on a square, or nil.
func (p place) door() *door { return p.area.contents[p.point].door }

// tile is a row of the tiles table: what one character of a map stands for.
type tile struct {
	glyph           rune
	gid             int
	solid, talkOver bool
	clutter         int // obstacles on a battlefield
}

// area is a row of the maps table.
type area struct {
	id, name      string
	rows          []string
	width, height int
	tiles         []*tile // row by row; empty if the rows had an error
	start         point
	doors         []*door
	items         []*item
	guards        []*guard
	contents      map[point]squareContents
	foes          []*foe
	encounter     float64   // the chance of a battle at each step
	people        []*person // those whose schedules ever bring them here
	origin        origin
}

// squareContents is what lies on a square besides its tile.
type squareContents struct {
	door  *door
	guard *guard
	items []*item
}

// door takes a party that steps on it to another square, if its needs are met.
type door struct {
	at     point
	to     place
	needs  []condition
	origin origin
}

// item is picked up by stepping on it, which sets its flag. It is there while that flag is 0.
type item struct {
	at         point
	flag, name string
	origin     origin
}

// guard is one of a map's fights: a foe that attacks whoever steps on its square. Beating it sets its flag, and it is
// there while that flag is 0.
type guard struct {
	at     point
	foe    *foe
	flag   string
	origin origin
}

// tile returns a square's tile, or nil outside the map.
func (a *area) tile(p point) *tile {
	if p.x < 0 || p.y < 0 || p.x >= a.width || p.y >= a.height {
		return nil
	}
	return a.tiles[p.y*a.width+p.x]
}

// isOpen reports whether a square is on the map, and is not solid.
func (a *area) isOpen(p point) bool {
	t := a.tile(p)
	return t != nil && !t.solid
}

// checkStandable says why nobody can stand on a square, if that is so.
func (a *area) checkStandable(p point) error {
	switch t := a.tile(p); {
	case len(a.tiles) == 0:
		return errAlreadyReported
	case t == nil:
		return fmt.Errorf("%d,%d is outside the map %q, which is %d by %d", p.x, p.y, a.id, a.width, a.height)
	case t.solid:
		return fmt.Errorf("%d,%d on the map %q is %q, which is solid", p.x, p.y, a.id, string(t.glyph))
	}
	return nil
}
