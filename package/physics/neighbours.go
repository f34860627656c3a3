package physics

import (
	"cmp"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/portable"
)

// A long move or ray is cut into segments that are searched in turn, so that a diagonal searches no huge square.
const (
	segmentLength = 128  // pixels
	maxSegments   = 1024 // bounds the work: past this, the segments grow longer instead
)

// segmentCount returns how many segments a move or a ray of some length has.
func segmentCount(length float64) int {
	if length <= segmentLength {
		return bit(length > 0)
	}
	return portable.Int(min(math.Ceil(length/segmentLength), maxSegments))
}

// neighbour is a collider that a search found.
type neighbour struct {
	*collider
	slot  int32 // noSlot for a tile, and firstObstacleSlot or less for an obstacle
	solid bool  // it blocks the collider that the search was for
}

func (n neighbour) isTile() bool { return n.slot == noSlot }

func (n neighbour) isObstacle() bool { return n.slot <= firstObstacleSlot }

// searchCache holds the last search for neighbours, which serves again while one collider moves within its area.
type searchCache struct {
	neighbours []neighbour
	area       bounds
	slot       int32 // the collider that it was for

	leavesOutFloor bool // searches skip the obstacles of the entity that the collider stands on

	// These lists are kept between searches only to reuse their memory.
	candidates        []int32
	solids            []pack.Solid
	tileColliders     []collider
	obstacles         []Obstacle
	obstacleColliders []collider
	hulls             hullPool // of the tiles and the obstacles
}

// invalidate keeps the last search from serving again. Call it when other colliders may have moved.
func (s *searchCache) invalidate() { s.slot = noSlot }

// findNeighbours returns the colliders, tiles and obstacles in an area that the collider in a slot can touch. With noSlot it
// returns all of them. The result is good until the next search.
func (a *arcade) findNeighbours(slot int32, area bounds) []neighbour {
	s := &a.search
	s.neighbours = s.neighbours[:0]
	s.area = area
	s.slot = slot
	s.hulls.reset()
	for _, otherSlot := range a.findCandidates(slot, area) {
		other := &a.colliders[otherSlot]
		if slot == noSlot {
			if other.role != absent {
				s.neighbours = append(s.neighbours, neighbour{collider: other, slot: otherSlot})
			}
		} else if a.canTouch(slot, otherSlot) {
			solid := blocks(&a.colliders[slot], other)
			s.neighbours = append(s.neighbours, neighbour{collider: other, slot: otherSlot, solid: solid})
		}
	}
	if a.tiles != nil && (slot == noSlot || !a.ignoresTiles(slot)) {
		a.addTileNeighbours(slot, area)
	}
	if a.obstacles != nil {
		a.addObstacleNeighbours(slot, area)
	}
	return s.neighbours
}

// addTileNeighbours adds the solid tiles in an area to the search, each as a static collider.
func (a *arcade) addTileNeighbours(slot int32, area bounds) {
	s := &a.search
	s.solids = a.tiles.AppendSolids(s.solids[:0], area.rect())
	if len(s.solids) > 1 && a.rules != pack.RulesPlatform { // several maps come in the order that they are stored
		slices.SortStableFunc(s.solids, func(x, y pack.Solid) int { return cmp.Compare(x.Entity, y.Entity) })
	}
	s.tileColliders = s.tileColliders[:0]
	for i := range s.solids {
		tile := &s.solids[i]
		if ownTile := slot != noSlot && tile.Entity == a.colliders[slot].entity; ownTile {
			continue
		}
		s.tileColliders = append(s.tileColliders, collider{shape: s.hulls.solid(tile), role: static, oneWay: tile.OneWay, entity: tile.Entity})
	}
	// Pointers into the list are taken only now that it has stopped growing.
	solid := slot != noSlot && a.colliders[slot].role == dynamic
	for i := range s.tileColliders {
		s.neighbours = append(s.neighbours, neighbour{collider: &s.tileColliders[i], slot: noSlot, solid: solid})
	}
}

// cachedNeighbours is findNeighbours, but it reuses the last search if that was for the same collider and covers
// the area. No other collider may have moved since that search.
func (a *arcade) cachedNeighbours(slot int32, area bounds) []neighbour {
	if a.search.slot == slot && a.search.area.contains(area) {
		return a.search.neighbours
	}
	return a.findNeighbours(slot, area.grown(contactMargin))
}
