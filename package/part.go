package pack

import "github.com/jengine-go/jengine/ecs"

// Part is a piece of an entity, for [Host.Spawn]. The built-in components are parts as they are;
// [With] makes one of any other.
type Part interface {
	// AddTo puts the part on an entity that is being built.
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
	return partFunc(func(h *Host, e ecs.Entity) { h.builder.fail(h.SetParent(e, parent)) })
}

// Child is a part that gives the entity a child, made of more parts.
func Child(parts ...Part) Part {
	return partFunc(func(h *Host, e ecs.Entity) {
		child := h.builder.newEntity(nil)
		Under(e).AddTo(h, child)
		addParts(h, child, parts)
	})
}

// OnUpdate is a part that calls fn on each [Update] for as long as the entity lives.
func OnUpdate(fn func(e ecs.Entity, dt float64)) Part { return listenerPart(Update, fn) }

// OnFixedUpdate is a part that calls fn on each [FixedUpdate] for as long as the entity lives.
func OnFixedUpdate(fn func(e ecs.Entity, dt float64)) Part { return listenerPart(FixedUpdate, fn) }

func listenerPart(hook Hook[float64], fn func(ecs.Entity, float64)) Part {
	return partFunc(func(h *Host, e ecs.Entity) { hook.On(h.For(e), func(dt float64) { fn(e, dt) }) })
}

func addParts(h *Host, e ecs.Entity, parts []Part) {
	for _, p := range parts {
		if p != nil {
			p.AddTo(h, e)
		}
	}
}
