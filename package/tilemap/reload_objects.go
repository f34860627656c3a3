package tilemap

import (
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// objectChange is what a reload does to a level's entities.
type objectChange struct {
	kept, outdated []ecs.Entity
	spawns         []plannedSpawn
	raise          map[ecs.Entity]float64 // the change in Z of those that are kept, as layers come and go
}

// placedObject is an object of a file, with all else that its entity was made from.
type placedObject struct {
	object   tiled.Object
	key      layerKey
	layer    tiled.Layer // only its settings
	animated bool
	z        float64
}

// placedObjects returns the objects of a map's file, in the order that they are planned in.
func (m *Map) placedObjects() (placed []placedObject) {
	sources := m.built.source.Layers
	layers := layersByKey(m.Layers)
	counts := map[string]int{}
	for _, source := range sources {
		inLayer := placedObject{key: layerKey{name: source.Name, namesake: counts[source.Name]}}
		counts[source.Name]++
		inLayer.layer = tiled.Layer{Offset: source.Offset, Parallax: source.Parallax, Tint: source.Tint, Mode: source.Mode}
		if l := layers[inLayer.key]; l != nil {
			inLayer.z = l.Z
		}
		for _, o := range source.Objects {
			def := m.built.table.get(Tile(o.Tile))
			inLayer.object = o
			inLayer.animated = def != nil && len(def.frames) > 0
			placed = append(placed, inLayer)
		}
	}
	return placed
}

// isLike reports whether two objects make the same entity, but for its Z.
func (p placedObject) isLike(other placedObject) bool {
	other.z = p.z
	return reflect.DeepEqual(p, other)
}

// isScenery reports whether an object is only a picture, with nothing that a game would know it by.
func isScenery(o *tiled.Object) bool {
	return o.Shape == "tile" && o.Name == "" && o.Class == "" && len(o.Properties) == 0
}

// compareObjects works out which entities a new file replaces. spawns has a plan for each of its objects. Objects are
// matched by their ids, which a map from before Tiled 0.11 lacks: then all are replaced.
func (s *System) compareObjects(before, after *Map, spawns []plannedSpawn) objectChange {
	oldObjects := map[int]placedObject{}
	for _, placed := range before.placedObjects() {
		oldObjects[placed.object.ID] = placed
	}
	entities := map[int]ecs.Entity{}
	for _, e := range before.built.spawned {
		if object := s.objects.Get(e); object != nil {
			entities[object.ID] = e
		}
	}
	change := objectChange{raise: map[ecs.Entity]float64{}}
	hasNewPicture := map[layerKey]bool{}
	for i, placed := range after.placedObjects() {
		o := &placed.object
		old, existed := oldObjects[o.ID]
		e, alive := entities[o.ID]
		// A later entity is drawn on top, so scenery that is in front of a new picture has to be made after it.
		wouldBeCovered := alive && hasNewPicture[placed.key] && isScenery(o)
		switch {
		case o.ID != 0 && alive && s.host.Persistent(e):
			change.raise[e] = 0
		case o.ID == 0 || !existed || !placed.isLike(old) || wouldBeCovered:
			change.spawns = append(change.spawns, spawns[i])
			hasNewPicture[placed.key] = hasNewPicture[placed.key] || o.Shape == "tile"
		case alive:
			change.raise[e] = placed.z - old.z
		}
	}
	for _, e := range before.built.spawned {
		_, stays := change.raise[e]
		if fromRows := !s.objects.Has(e); stays || fromRows {
			change.kept = append(change.kept, e)
		} else {
			change.outdated = append(change.outdated, e)
		}
	}
	return change
}

// finishChange follows the spawning of a new file's entities, which may fail. It deals with those of the old file.
func (s *System) finishChange(change objectChange) {
	for _, e := range change.kept {
		if own := s.transforms.Of(e); own != nil {
			own.Z += change.raise[e]
		}
	}
	s.destroyUnlessPersistent(change.outdated)
}
