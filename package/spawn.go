package pack

import (
	"errors"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Spawn makes an entity from parts. Components' OnAdd callbacks run when all the parts are there, then
// [ObjectAdd], then scripts' init. If it cannot be made, the error is reported and the result is zero.
func (h *Host) Spawn(parts ...Part) ecs.Entity {
	e, err := h.builder.spawn(&blueprint{}, func(e ecs.Entity) { addParts(h, e, parts) })
	if err != nil {
		h.Report(h.labelled(err))
	}
	return e
}

// Add gives an entity more parts. A component that it already has is replaced: the old one's OnRemove runs, and
// then the new one's OnAdd. Errors are reported, and if the new component is refused, the old one is put back.
func (h *Host) Add(e ecs.Entity, parts ...Part) {
	if e == 0 && h.Resuming() {
		h.Report(h.labelled(errors.New("a part was added to entity 0: kept variables are filled only after the scene's function returns")))
	}
	if !h.world.Alive(e) {
		return
	}
	if err := h.builder.run(func() { addParts(h, e, parts) }); err != nil {
		h.Report(h.labelled(err))
	}
}

// SpawnPrefab makes the entity in a prefab file, such as "prefabs/coin.prefab". The parts are added after
// the file's components, and replace those of their type.
func (h *Host) SpawnPrefab(path string, parts ...Part) (ecs.Entity, error) {
	return h.SpawnData(path, parts...)
}

// SpawnData makes an entity from plain data: an entity as a scene file writes it, or a prefab's path.
// It is for packages whose own files or commands describe entities.
func (h *Host) SpawnData(data any, parts ...Part) (ecs.Entity, error) {
	return h.spawnData(data, nil, parts)
}

// spawnData is SpawnData with the number keys of the data, if a script gave it.
func (h *Host) spawnData(data any, keys *plaindata.NumberKeys, parts []Part) (ecs.Entity, error) {
	refuseInParallel(h.world)
	plan, err := h.prefabs.planData(data, keys)
	if err != nil {
		return 0, err
	}
	return h.builder.spawn(plan, func(e ecs.Entity) { addParts(h, e, parts) })
}
