package rigid

import (
	"cmp"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
)

// nearlyZero is a distance, in pixels, that no game can tell from none.
const nearlyZero = 1e-12

// appendContacts appends one contact for each two entities that touched in the step, however many of their shapes did.
func (s *System) appendContacts(into []physics.Contact) []physics.Contact {
	start, sorted := len(into), true
	for _, list := range [][]solver.Contact{s.world.Contacts, s.world.Crossings} {
		for i := range list {
			if !list[i].Touching {
				continue
			}
			into = append(into, contactOf(&list[i]))
			if last := len(into) - 1; last > start && compareContacts(&into[last-1], &into[last]) >= 0 {
				sorted = false
			}
		}
	}
	if sorted { // and so with no repeats, as when each body has one shape
		return into
	}
	slices.SortStableFunc(into[start:], func(a, b physics.Contact) int { return compareContacts(&a, &b) })
	merged := into[:start+1]
	for i := start + 1; i < len(into); i++ {
		if last := &merged[len(merged)-1]; compareContacts(last, &into[i]) == 0 {
			mergeContact(last, &into[i])
		} else {
			merged = append(merged, into[i])
		}
	}
	return merged
}

// contactOf returns a contact as the lower of its entities sees it.
func contactOf(c *solver.Contact) physics.Contact {
	seen := physics.Contact{
		Entity: ecs.Entity(c.Names[1]), Other: ecs.Entity(c.Names[0]), Normal: c.Normal.Add(pack.Vec{}), // the sum turns -0 into 0
		Speed: c.Speed, Solid: !c.Sensor, Tile: source(c.Tags[0]) == fromTiles || source(c.Tags[1]) == fromTiles,
		Point: c.Point, Impulse: c.Impulse,
	}
	if seen.Point == (pack.Vec{}) { // which a script would not get
		seen.Point.Y = nearlyZero
	}
	if seen.Entity > seen.Other {
		seen.Entity, seen.Other, seen.Normal = seen.Other, seen.Entity, pack.Vec{}.Sub(c.Normal)
	}
	return seen
}

func compareContacts(a, b *physics.Contact) int {
	switch {
	case a.Entity != b.Entity:
		return cmp.Compare(a.Entity, b.Entity)
	case a.Other != b.Other:
		return cmp.Compare(a.Other, b.Other)
	}
	return cmp.Compare(tileSide(a), tileSide(b))
}

// tileSide tells apart a map's floors, ceilings, left walls and right walls, which physics reports as a contact each.
func tileSide(c *physics.Contact) float64 {
	switch {
	case !c.Tile || !c.Solid:
		return 0
	case math.Abs(c.Normal.X) > math.Abs(c.Normal.Y):
		return math.Copysign(2, c.Normal.X)
	}
	return math.Copysign(1, c.Normal.Y)
}

// mergeContact adds another pair of shapes to a contact. Its point is where the two push on average.
func mergeContact(c, more *physics.Contact) {
	if more.Impulse > c.Impulse {
		c.Normal = more.Normal
	}
	c.Impulse += more.Impulse
	if c.Impulse > 0 {
		c.Point = c.Point.Lerp(more.Point, more.Impulse/c.Impulse)
	}
	c.Speed, c.Solid = max(c.Speed, more.Speed), c.Solid || more.Solid
}
