package physics

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// maxWallDepth is how many walls deep a body can be and still find its way out.
const maxWallDepth = 16

// obstacleKind picks the solids that deepestOverlap looks at.
type obstacleKind bool

const (
	walls        obstacleKind = true  // static bodies and tiles
	movingBodies obstacleKind = false // kinematic and dynamic bodies
)

// deepestOverlap finds the obstacle that the collider in a slot would overlap the most if it had the shape placed.
// It returns the obstacle's shape and the shortest move out of it. One-way platforms do not count, nor does an
// [Obstacle]. The shape is good until the next search.
func (a *arcade) deepestOverlap(slot int32, placed shape, kind obstacleKind) (obstacle shape, wayOut pack.Vec, found bool) {
	depth := overlapTolerance
	for _, other := range a.cachedNeighbours(slot, placed.bounds()) {
		isWall := other.role == static
		if !other.solid || other.oneWay || other.isObstacle() || isWall != (kind == walls) {
			continue
		}
		if !isWall && a.colliders[slot].oneWay {
			continue // bodies may be passing up through it
		}
		distance, normal, _ := separation(&placed, &other.shape)
		if -distance > depth {
			depth = -distance
			obstacle = other.shape
			wayOut = normal.Scale(-distance)
			found = true
		}
	}
	return obstacle, wayOut, found
}

// resolveOverlaps takes a dynamic collider out of what it was put inside. It jumps out of walls, but it slides out of
// other bodies, so that they never squeeze it into a wall. It reports whether it tried to slide, which may have failed.
func (a *arcade) resolveOverlaps(slot int32) (slid bool) {
	c := &a.colliders[slot]
	if _, wayOut, stuck := a.deepestOverlap(slot, c.shape, walls); stuck {
		c.center = c.center.Add(a.wayOutOfWalls(slot, wayOut))
	}
	_, wayOut, stuck := a.deepestOverlap(slot, c.shape, movingBodies)
	if !stuck || a.spreadsPiles() && a.spreadPile(slot) {
		return false
	}
	a.slide(slot, wayOut, 0)
	return true
}

// wayOutOfWalls returns a move that clears every wall, or zero if it finds none. It tries firstTry, but the way out
// of one tile may only lead into the next. Then it takes the shortest move that goes straight along an axis.
func (a *arcade) wayOutOfWalls(slot int32, firstTry pack.Vec) (best pack.Vec) {
	placed := a.colliders[slot].shape
	placed.center = placed.center.Add(firstTry)
	if _, _, stuck := a.deepestOverlap(slot, placed, walls); !stuck {
		return firstTry
	}
	shortest := math.Inf(1)
	for _, direction := range [...]pack.Vec{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}} {
		if delta, ok := a.wayOutAlong(slot, direction); ok && delta.Len() < shortest {
			best = delta
			shortest = delta.Len()
		}
	}
	return best
}

// wayOutAlong returns the move in one direction that clears every wall, or false if there are too many in the way.
func (a *arcade) wayOutAlong(slot int32, direction pack.Vec) (pack.Vec, bool) {
	start := a.colliders[slot].shape
	placed := start
	for range maxWallDepth {
		wall, _, stuck := a.deepestOverlap(slot, placed, walls)
		if !stuck {
			return placed.center.Sub(start.center), true
		}
		toFarSide := distanceThrough(&placed, direction, &wall)
		placed.center = placed.center.Add(direction.Scale(toFarSide))
	}
	return pack.Vec{}, false
}
