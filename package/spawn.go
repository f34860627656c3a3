package pack

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

const (
	maxSpawnDepth = 64 // of spawns made by the callbacks of other spawns
	maxFaults     = 20 // spelt out for one scene or prefab
)

// Part is a piece of an entity, for [Host.Spawn]. The built-in components are parts as they are;
// [With] makes one of any other.
type Part interface {
	AddTo(h *Host, e ecs.Entity)
}

type partFunc func(h *Host, e ecs.Entity)

func (f partFunc) AddTo(h *Host, e ecs.Entity) { f(h, e) }

// With is a part that adds a component of any type, registered or not, exactly as it is given.
func With[T any](component T) Part {
	return partFunc(func(h *Host, e ecs.Entity) { ecs.Set(h.world, e, component) })
}

// Name is a part that names the entity.
func Name(name string) Part { return partFunc(func(h *Host, e ecs.Entity) { h.SetName(e, name) }) }

// Tags is a part that tags the entity.
func Tags(tags ...string) Part {
	return partFunc(func(h *Host, e ecs.Entity) {
		for _, tag := range tags {
			h.AddTag(e, tag)
		}
	})
}

// Persistent is a part that keeps the entity when the scene changes.
func Persistent() Part { return partFunc(func(h *Host, e ecs.Entity) { h.SetPersistent(e, true) }) }

// Under is a part that gives the entity a parent.
func Under(parent ecs.Entity) Part {
	return partFunc(func(h *Host, e ecs.Entity) { h.failBuild(h.SetParent(e, parent)) })
}

// Child is a part that gives the entity a child, made of more parts.
func Child(parts ...Part) Part {
	return partFunc(func(h *Host, e ecs.Entity) {
		child := h.begin(h.world.Spawn(), nil)
		Under(e).AddTo(h, child)
		h.addParts(child, parts)
	})
}

// OnUpdate is a part that calls fn on each [Update] for as long as the entity lives.
func OnUpdate(fn func(e ecs.Entity, dt float64)) Part { return listenerPart(Update, fn) }

// OnFixedUpdate is a part that calls fn on each [FixedUpdate] for as long as the entity lives.
func OnFixedUpdate(fn func(e ecs.Entity, dt float64)) Part { return listenerPart(FixedUpdate, fn) }

func listenerPart(hook Hook[float64], fn func(ecs.Entity, float64)) Part {
	return partFunc(func(h *Host, e ecs.Entity) { hook.On(h.For(e), func(dt float64) { fn(e, dt) }) })
}

// build gathers entities until they are whole, so that no callback sees one half made.
type build struct {
	made   []ecs.Entity
	places map[ecs.Entity]func(error) error // put the file and line in front of an error
	added  []addition
	faults []error

	displaced []displacement
	whole     bool // a fault undoes all of it
}

func (b *build) err() error {
	if more := len(b.faults) - maxFaults; more > 0 {
		return errors.Join(append(b.faults[:maxFaults], fmt.Errorf("and %d more", more))...)
	}
	return errors.Join(b.faults...)
}

type addition struct {
	entity ecs.Entity
	kind   *kind
}

// Spawn makes an entity from parts. Components' OnAdd callbacks run when all the parts are there, then
// [ObjectAdd], then scripts' init. If it cannot be made, the error is reported and the result is zero.
func (h *Host) Spawn(parts ...Part) ecs.Entity {
	e, err := h.spawn(&blueprint{}, parts)
	if err != nil {
		h.Report(fmt.Errorf("%s: %w", h.label, err))
	}
	return e
}

// Add gives an entity more parts. A component that it already has is replaced: the old one's OnRemove runs, and
// then the new one's OnAdd. Errors are reported, and a component that is refused gives way to the old one again.
func (h *Host) Add(e ecs.Entity, parts ...Part) {
	if !h.world.Alive(e) {
		return
	}
	if err := h.construct(func() { h.addParts(e, parts) }); err != nil {
		h.Report(fmt.Errorf("%s: %w", h.label, err))
	}
}

func (h *Host) spawn(plan *blueprint, parts []Part) (e ecs.Entity, err error) {
	err = h.construct(func() {
		h.building.whole = true
		e = h.raise(plan, 0)
		h.addParts(e, parts)
	})
	if err != nil {
		return 0, err
	}
	return e, nil
}

func (h *Host) addParts(e ecs.Entity, parts []Part) {
	for _, p := range parts {
		if p != nil {
			p.AddTo(h, e)
		}
	}
}

func (h *Host) begin(e ecs.Entity, place func(error) error) ecs.Entity {
	if b := h.building; b != nil {
		b.made = append(b.made, e)
		if place != nil {
			if b.places == nil {
				b.places = map[ecs.Entity]func(error) error{}
			}
			b.places[e] = place
		}
	}
	return e
}

func (h *Host) failBuild(err error) {
	if err != nil && h.building != nil {
		h.building.faults = append(h.building.faults, err)
	} else {
		h.Report(err)
	}
}

// construct runs assemble, and then the callbacks for all that it added.
func (h *Host) construct(assemble func()) error {
	if h.spawnDepth >= maxSpawnDepth {
		return fmt.Errorf("entities spawn each other more than %d deep", maxSpawnDepth)
	}
	b, outer := &build{}, h.building
	h.spawnDepth++
	defer func() { h.building = outer; h.spawnDepth-- }()
	h.building = b
	h.failBuild(h.attempt(func() error { assemble(); return nil }))
	h.building = nil

	for _, a := range b.added {
		if err := h.admit(a.entity, a.kind); err != nil {
			if place := b.places[a.entity]; place != nil && len(b.faults) < maxFaults {
				err = place(err)
			}
			b.faults = append(b.faults, err)
		}
	}
	if len(b.faults) > 0 {
		h.restore(b.displaced)
		if b.whole { // before ObjectAdd and scripts hear of it
			for _, e := range b.made {
				h.Destroy(e)
			}
		}
	}
	for _, e := range b.made {
		if h.world.Alive(e) {
			ObjectAdd.EmitTo(h, e, e)
		}
	}
	for _, a := range b.added {
		if a.kind == h.scriptKind {
			h.startScript(a.entity)
		}
	}
	return b.err()
}
