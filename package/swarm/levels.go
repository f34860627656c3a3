package swarm

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// levelTag is the tag that tilemap gives the maps of a world.
const levelTag = "level"

// level is one of the maps of a Tiled or LDtk world. The world has no cells of its own, so its grid takes theirs.
type level struct {
	entity ecs.Entity
	bounds pack.Rect
	z      float64
}

func hasTiles(m *tilemap.Map) bool {
	return slices.ContainsFunc(m.Layers, func(l tilemap.Layer) bool { return len(l.Tiles) > 0 })
}

// appendLevels appends the levels of an entity's map, from the front, if that is a world.
func (ts *terrains) appendLevels(levels []level, e ecs.Entity, m *tilemap.Map) []level {
	if m.Path == "" || hasTiles(m) {
		return levels
	}
	whole := ts.tiles.Bounds(e)
	for _, member := range ts.host.Tagged(levelTag) {
		if member == e || !ts.maps.Has(member) {
			continue
		}
		if bounds := ts.tiles.Bounds(member); whole.Contains(bounds.Center()) {
			levels = append(levels, level{entity: member, bounds: bounds, z: ts.transforms.World(member).Z})
		}
	}
	slices.SortFunc(levels, func(a, b level) int { return cmp.Or(cmp.Compare(b.z, a.z), cmp.Compare(a.entity, b.entity)) })
	return levels
}

// patternMap returns the map whose cells a terrain's have the shape and the numbers of.
func (t *terrain) patternMap() ecs.Entity {
	if len(t.levels) > 0 {
		return t.levels[0].entity
	}
	return t.entity
}

// mapAt returns the map whose tiles count at a point of a terrain. It is zero between the levels of a world.
func (t *terrain) mapAt(point pack.Vec) ecs.Entity {
	if len(t.levels) == 0 {
		return t.entity
	}
	for i := range t.levels {
		if t.levels[i].bounds.Contains(point) {
			return t.levels[i].entity
		}
	}
	return 0
}
