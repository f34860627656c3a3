package physics

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// role is a [Kind], or the lack of a body. The order matters: code compares roles, from least to most mobile.
type role uint8

const (
	absent role = iota // removed since it was read, or with no shape
	sensor             // an area with no body
	static
	kinematic
	dynamic
)

// isBody reports whether the role is static, kinematic or dynamic.
func (r role) isBody() bool { return r > sensor }

// moves reports whether the role is kinematic or dynamic.
func (r role) moves() bool { return r >= kinematic }

// noSlot stands for a tile, which has no place among the backend's colliders, or for no collider at all.
const noSlot = -1

// firstObstacleSlot stands for the first [Obstacle] of a search. The others count down from it.
const firstObstacleSlot = -2

// collider is the backend's copy of one entity's area and body, or of one solid tile or obstacle.
type collider struct {
	shape
	role                       role
	oneWay, passable, dropping bool
	character                  bool
	walking                    bool  // its last move was a walk, and not a slide
	onObstacle                 bool  // as in Body
	pushing                    bool  // it is in the middle of a push, so what it pushes must not stop at it
	ignoresLayers              bool  // saves reading its layerFilter when that ignores nothing
	lifted                     bool  // it is in a pile that is being spread, so it takes up no place
	spreadTried                bool  // it has been in such a pile since all the colliders were read
	blockedSteps, jammedSteps  uint8 // as in Body
	entity, parent, floor      ecs.Entity

	syncedCenter                  pack.Vec // its centre when its transform was last read or written
	velocity                      pack.Vec
	inverseMass, bounce, friction float64
	gravityScale, drag            float64
}

// layerFilter is a collider's layer and those that it ignores. It is seldom read, so it is stored apart.
type layerFilter struct {
	own     string
	ignored []string
	crowd   int32 // the one that it is in, counted from 1; 0 for none
}

// equals reports whether two filters let the same things through.
func (f *layerFilter) equals(other *layerFilter) bool {
	return f.own == other.own && slices.Equal(f.ignored, other.ignored)
}

// canTouch reports whether the colliders in two slots can make a contact.
func (a *arcade) canTouch(slot, otherSlot int32) bool {
	c, other := &a.colliders[slot], &a.colliders[otherSlot]
	if slot == otherSlot || other.role == absent {
		return false
	}
	if c.parent == other.entity || other.parent == c.entity {
		return false
	}
	if c.ignoresLayers && slices.Contains(a.filters[slot].ignored, a.filters[otherSlot].own) {
		return false
	}
	return !other.ignoresLayers || !slices.Contains(a.filters[otherSlot].ignored, a.filters[slot].own)
}

func (a *arcade) ignoresTiles(slot int32) bool {
	return a.colliders[slot].ignoresLayers && slices.Contains(a.filters[slot].ignored, TileLayer)
}

// blocks reports whether two colliders that can touch must also be kept from overlapping.
func blocks(c, other *collider) bool {
	if !c.role.isBody() || !other.role.isBody() {
		return false
	}
	if c.role != dynamic && other.role != dynamic {
		return false
	}
	passesThrough := c.role == dynamic && other.passable
	letsThrough := other.role == dynamic && c.passable
	return !passesThrough && !letsThrough
}

// oneWayBlocks applies the rule of one-way platforms to two colliders that would otherwise block each other: a platform
// blocks only what is on top of it and is not dropping. distance and normal are from other to c.
func oneWayBlocks(c, other *collider, distance float64, normal pack.Vec) bool {
	outside := distance >= -overlapTolerance
	if other.oneWay {
		standsOnOther := outside && other.isTop(normal) && !c.dropping
		if !standsOnOther {
			return false
		}
	}
	if c.oneWay && other.role == dynamic {
		return outside && c.isTop(opposite(normal)) && !other.dropping
	}
	return true
}

// isTop reports whether a normal is that of the part of a one-way platform which blocks.
func (c *collider) isTop(normal pack.Vec) bool {
	if c.hull != nil {
		return normal.Y <= -minOneWayFacing
	}
	return normal.Y <= -minFloorFacing
}

// isBuriedCorner reports whether a collider meets only the corner of a one-way polygon, while it is passing through
// another that joins it. A long slope is a row of those, and their corners must not be ledges under its surface.
func isBuriedCorner(c, other *collider, normal pack.Vec, neighbours []neighbour) bool {
	if !other.oneWay || other.hull == nil || other.hull.hasSideFacing(normal) {
		return false
	}
	return slices.ContainsFunc(neighbours, func(next neighbour) bool {
		if !next.oneWay || next.hull == nil || !next.bounds().grown(contactMargin).intersects(other.bounds()) {
			return false
		}
		distance, _, _ := separation(&c.shape, &next.shape)
		return distance < -overlapTolerance
	})
}
