package tilemap

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/package/transform"
)

const maxSpawns = tiled.MaxObjects

// plannedSpawn is one of a level's entities, which is made only once the whole map has been checked.
type plannedSpawn struct {
	where string // its place in the level, for errors
	spawn func(owner ecs.Entity) (ecs.Entity, error)
}

// spawnAll makes the entities of the level on owner, and lists them in built. It stops at the first error.
func (s *System) spawnAll(owner ecs.Entity, built *builtMap, spawns []plannedSpawn) error {
	for _, planned := range spawns {
		e, err := planned.spawn(owner)
		if err != nil {
			return fmt.Errorf("%s: %w", planned.where, err)
		}
		built.spawned = append(built.spawned, e)
		// Spawning runs the game's code, which may have destroyed the map or given it another level.
		if m := s.maps.Get(owner); m == nil || m.built != built {
			s.destroySpawned(built)
			break
		}
	}
	return nil
}

// destroySpawned destroys what a level spawned, except for what is persistent. built may be nil.
func (s *System) destroySpawned(built *builtMap) {
	if built == nil {
		return
	}
	spawned := built.spawned
	built.spawned = nil
	s.destroyUnlessPersistent(spawned)
}

func (s *System) destroyUnlessPersistent(entities []ecs.Entity) {
	for _, e := range entities {
		if !s.host.Persistent(e) {
			s.host.Destroy(e)
		}
	}
}

// placement is a part that puts a spawned entity where the level says. It replaces the position of the entity's own
// transform, and combines with its scale, rotation and Z.
type placement struct {
	position, scale pack.Vec
	rotation, z     float64
}

func (p placement) AddTo(h *pack.Host, e ecs.Entity) {
	at := transform.At(0, 0)
	if own := ecs.Get[transform.Transform](h.World(), e); own != nil {
		at = *own
	}
	at.Position = p.position
	at.Scale = at.Scale.Mul(p.scale)
	at.Rotation += p.rotation
	at.Z += p.z
	at.AddTo(h, e)
}
