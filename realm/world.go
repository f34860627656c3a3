package realm

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// World is a realm's tables, checked and ready to play. It never changes, so any number of games on any
// goroutines can share one. Make it with [Load].
type World struct {
	areas   index[area]
	people  index[person]
	heroes  index[hero]
	foes    index[foe]
	config  config
	start   place
	options options
}

type config struct {
	virtues                []string
	virtueStart, virtueMax int
	startGold              int
	partyMax               int
	xpPerLevel             int
	revealTopics           bool
	goal                   []condition // what finishing the game means
	scriptSets             []string    // flags that the game's scripts set
	origin                 origin
	unread                 bool // as in index
}

// index is a table's rows, in the file's order and by id.
type index[T any] struct {
	all    []*T
	byID   map[string]*T
	unread bool // the table could not be read, so what refers to it is not judged
}

func (x *index[T]) add(id string, row *T) {
	if x.byID == nil {
		x.byID = map[string]*T{}
	}
	x.all, x.byID[id] = append(x.all, row), row
}

func (x *index[T]) find(what, id string) (*T, error) {
	if row := x.byID[id]; row != nil {
		return row, nil
	}
	if x.unread {
		return nil, errAlreadyReported
	}
	return nil, fmt.Errorf("there is no %s %q%s", what, id, plaindata.Hint(id, slices.Collect(maps.Keys(x.byID))))
}

type point struct{ x, y int }

// directions are north, east, south and west. Where there is a choice, the earlier wins.
var directions = [4]point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

func (p point) add(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) distance(q point) int { return abs(p.x-q.x) + abs(p.y-q.y) }
func abs(n int) int                  { return max(n, -n) }

// place is a square of a map.
type place struct {
	area *area
	point
}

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
	tiles         []*tile
	start         point
	doors         []*door
	items         []*item
	guards        []*guard
	spots         map[point]spot
	foes          []*foe
	encounter     float64
	people        []*person // those whose rounds ever bring them here
	origin        origin
}

// spot is what lies on a square besides its tile.
type spot struct {
	door  *door
	guard *guard
	items []*item
}

type door struct {
	at     point
	to     place
	needs  []condition
	origin origin
}

type item struct {
	at         point
	flag, name string
	origin     origin
}

type guard struct {
	at     point
	foe    *foe
	flag   string
	origin origin
}

// tile returns nil outside the map.
func (a *area) tile(p point) *tile {
	if p.x < 0 || p.y < 0 || p.x >= a.width || p.y >= a.height {
		return nil
	}
	return a.tiles[p.y*a.width+p.x]
}

func (a *area) open(p point) bool {
	t := a.tile(p)
	return t != nil && !t.solid
}

// standable says why nobody can stand on a square, if that is so.
func (a *area) standable(p point) error {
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

// place finds a square that can be stood on.
func (w *World) place(id string, p point) (place, error) {
	a, err := w.areas.find("map", id)
	if err != nil {
		return place{}, err
	}
	return place{a, p}, a.standable(p)
}

type person struct {
	id, name string
	gid      int
	rounds   []round            // by hour
	words    []string           // all that they know, folded, in the order offered
	answers  map[string]*answer // by folded word; keywords, name, job, look and bye are answers too
	absentIf []condition
	origin   origin
}

// round is one entry of a schedule.
type round struct {
	hour int
	place
	asleep bool
}

type answer struct {
	text, otherwise, again string
	needs                  []condition
	does                   []effect
	grant                  *effect
	done                   string
	origin                 origin
}

// build is what the party's and the foes' rows share.
type build struct {
	Name                                         string
	GID, HP, Attack, Defense, Reach, Move, Speed int
}

// hero is a row of the party table.
type hero struct {
	id string
	build
	companion bool
}

type foe struct {
	id string
	build
	count, gold, xp int
	onWin, onFlee   []effect
	origin          origin
}
