package physics

import pack "github.com/jengine-go/jengine/package"

// findTouching records what a collider touches now that everything has moved, and tells its body on which sides.
func (a *arcade) findTouching(slot int32) {
	c := &a.colliders[slot]
	sides := touchedSides{floorFacing: a.floorFacing(c)}
	neighbours := a.findNeighbours(slot, c.bounds().grown(contactMargin))
	for _, other := range neighbours {
		distance, normal, corner := separation(&c.shape, &other.shape)
		corner = corner && (normal.X == 0 || normal.Y == 0) // two slopes hold up a pointed foot on their peak
		// Solids touch when they rest face to face. Anything else has to overlap.
		if other.solid && (distance > contactMargin || corner || !oneWayBlocks(c, other.collider, distance, normal)) {
			continue
		}
		if !other.solid && distance >= -epsilon {
			continue
		}
		if other.solid && other.oneWay && isBuriedCorner(c, other.collider, normal, neighbours) {
			continue
		}
		// Both of a pair find each other, and the lower slot records it. Static colliders and obstacles do not search.
		if other.role == static || other.slot > slot || other.isObstacle() {
			a.addContact(c, other, normal, 0)
		}
		if other.solid {
			sides.add(a, c, other, normal)
		}
	}
	body := a.bodies.Get(c.entity)
	if body == nil {
		return
	}
	body.OnFloor = sides.floor.collider != nil
	body.OnWall = sides.wall
	body.OnCeiling = sides.ceiling
	body.Floor = 0
	if body.OnFloor {
		body.Floor = sides.floor.entity
	}
	body.onObstacle = sides.floor.isObstacle()
	if body.onObstacle {
		a.weighOn(c, sides.floor)
	}
}

// floorFacing returns how far up a normal must point to be that of a floor for a collider.
func (a *arcade) floorFacing(c *collider) float64 {
	if c.walking {
		if character := a.characters.Get(c.entity); character != nil {
			return character.gait().floorFacing
		}
	}
	return minFloorFacing
}

// touchedSides sorts the solids that a collider touches into floors, walls and ceilings.
type touchedSides struct {
	floorFacing   float64 // as minFloorFacing
	floor         neighbour
	wall, ceiling bool
	steep         pack.Vec // the normal of the last wall, or slope that is too steep to stand on
}

// add takes one solid. normal points at c.
func (s *touchedSides) add(a *arcade, c *collider, other neighbour, normal pack.Vec) {
	switch facing := normal.Dot(a.up); {
	case facing >= s.floorFacing:
		if c.walking { // its velocity is level, although it goes downhill
			normal = a.up
		}
		s.standOn(c, other, normal)
	case facing <= -minFloorFacing:
		s.ceiling = true
	case c.walking && facing > -straightness:
		s.wall = true
		// Where a steep slope meets another or a wall it can slide no further, and must be able to jump out.
		if a.level(normal).Dot(a.level(s.steep)) < 0 && normal.Add(s.steep).Dot(a.up) > minOneWayFacing {
			s.standOn(c, other, a.up)
		}
		s.steep = normal
	default:
		s.wall = true
	}
}

func (s *touchedSides) standOn(c *collider, other neighbour, normal pack.Vec) {
	takingOff := c.velocity.Dot(normal) > epsilon && other.role != dynamic
	// Of two floors, the more mobile one carries it.
	if !takingOff && (s.floor.collider == nil || other.role > s.floor.role) {
		s.floor = other
	}
}
