package tilemap

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// isWorld reports whether the map has no cells of its own, and spawns a map for each of its file's.
func (m *Map) isWorld() bool {
	return m.built != nil && m.built.source != nil && m.built.source.IsWorld
}

// worldSize is how much a world's maps hold between them, which has the limits of one map.
type worldSize struct{ cells, entities, tiles int }

// planMember plans the entity of one of a world's maps. That takes the world's settings.
func (s *System) planMember(world *Map, in objectLayer, o tiled.Object) plannedSpawn {
	member := Map{
		Path: pack.Asset(o.Member.Path), Level: o.Member.Level, Solid: world.Solid, OneWay: world.OneWay,
		Slopes: world.Slopes, EditorLook: world.EditorLook, Prefabs: world.Prefabs, inWorld: true,
		Layers: slices.DeleteFunc(slices.Clone(world.Layers), func(l Layer) bool { return l.Name == tiled.WorldLayer }),
	}
	parts := append(identityParts(objectOf(in, &o), o.Name), member)
	spawn := func(owner ecs.Entity) (ecs.Entity, error) {
		at := s.transforms.World(owner)
		place := placement{position: at.Apply(pack.Vec(o.Position)), scale: at.Scale, rotation: at.Rotation, z: at.Z + float64(o.Member.Depth)}
		e, err := s.host.SpawnData(map[string]any{}, append(parts, place)...)
		if err != nil {
			return 0, err
		}
		if err := in.worldSize.add(s.maps.Get(e)); err != nil {
			s.host.Destroy(e)
			return 0, err
		}
		return e, nil
	}
	return plannedSpawn{where: string(world.Path), spawn: spawn}
}

// add counts a map that has been spawned. It is nil if the game has destroyed it at once.
func (size *worldSize) add(m *Map) error {
	if m == nil {
		return nil
	}
	size.entities += len(m.built.spawned)
	size.tiles += m.built.table.made
	size.cells += len(m.built.table.dense) + len(m.built.table.sparse) // even a shared tile has a slot in each map
	for i := range m.Layers {
		size.cells += len(m.Layers[i].Tiles)
	}
	if size.cells > maxCells || size.entities > maxSpawns || size.tiles > maxTileDefs {
		return fmt.Errorf("the world's maps have over %d cells, %d entities or %d tiles in all: load its levels a few at a time",
			maxCells, maxSpawns, maxTileDefs)
	}
	return nil
}

var errWorldInWorld = errors.New("a world cannot hold another world")

// worldBounds returns the rectangle around those of a world's maps that are still there.
func (s *System) worldBounds(world *Map) (bounds pack.Rect) {
	for _, e := range world.built.spawned {
		if m := s.maps.Get(e); m == nil || m.isWorld() {
			continue
		}
		if bounds == (pack.Rect{}) {
			bounds = s.Bounds(e)
		}
		bounds = union(bounds, s.Bounds(e))
	}
	return bounds
}

// MapAt returns the entity of the map whose bounds hold a point of the world, or zero. It is never a whole world's.
// Of several, it takes the one with the highest Z, and then the lowest id.
func (s *System) MapAt(point pack.Vec) (found ecs.Entity) {
	var foundZ float64
	s.eachMap(func(e ecs.Entity) {
		if m := s.maps.Get(e); m.built == nil || m.isWorld() || !s.Bounds(e).Contains(point) {
			return
		}
		if z := s.transforms.World(e).Z; found == 0 || z > foundZ || (z == foundZ && e < found) {
			found, foundZ = e, z
		}
	})
	return found
}
