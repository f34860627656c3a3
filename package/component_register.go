package pack

import (
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
)

// This file is the part of Register that does not need the component's Go type. The compiler copies generic code for
// each type, so keeping that part small keeps every game small.

// untypedComponent is a [Component] without its type.
type untypedComponent struct {
	key, doc     string
	requires     []string
	defaultValue any // a *T

	checkChange, onAdd, onChange, onRemove, writeThrough any // funcs, which may be nil ones
	// call runs one of the first four. pointer is a *T, or nil.
	call func(callback any, e ecs.Entity, pointer any) error
}

// isSet reports whether a callback of an untypedComponent was given.
func isSet(callback any) bool { return !reflect.ValueOf(callback).IsNil() }

// pointerTo returns a component's address, or nil for the zero Value.
func pointerTo(component reflect.Value) any {
	if !component.IsValid() {
		return nil
	}
	return component.Addr().Interface()
}

// newComponentType returns a type that can be read and written, with no default and no callbacks.
func (h *Host) newComponentType(key string, store ecs.AnyStore) *componentType {
	return &componentType{
		ComponentInfo: ComponentInfo{Key: key, Package: h.pkg, Default: reflect.New(store.Type()).Elem()},
		givesWay:      h.givesWay,
		get:           store.Get,
		set:           store.Set,
		remove:        store.Remove,
		awaitingAdd:   map[ecs.Entity]bool{},
	}
}

// register makes a component known by its key, and connects its callbacks to its store.
func (h *Host) register(store ecs.AnyStore, c *untypedComponent) {
	guarded := func(callback any) func(ecs.Entity) error {
		if !isSet(callback) {
			return func(ecs.Entity) error { return nil }
		}
		return func(e ecs.Entity) error {
			return h.reporter.catch(func() error { return c.call(callback, e, pointerTo(store.Get(e))) })
		}
	}
	t := h.newComponentType(c.key, store)
	t.Doc = c.doc
	t.Requires = c.requires
	t.Default = codec.Clone(reflect.ValueOf(c.defaultValue).Elem())
	if isSet(c.checkChange) {
		t.checkChange = func(e ecs.Entity, value reflect.Value) error {
			return h.reporter.catch(func() error { return c.call(c.checkChange, e, pointerTo(value)) })
		}
	}
	t.onAdd = guarded(c.onAdd)
	t.onChange = guarded(c.onChange)
	if isSet(c.writeThrough) {
		t.writeThrough = func(e ecs.Entity, field string, data any) error {
			return h.reporter.catch(func() error {
				target := reflect.ValueOf(c.writeThrough).Call([]reflect.Value{reflect.ValueOf(e)})[0]
				return t.codec.Write(target.Elem(), field, data)
			})
		}
	}
	if err := h.components.add(t); err != nil {
		h.failRegistration("%w", err)
		return
	}
	if !isSet(c.onAdd) && !isSet(c.onRemove) && len(c.requires) == 0 {
		return // a store with no observers is quicker
	}
	store.OnAdd(func(e ecs.Entity) { h.builder.noteAdded(e, t) })
	store.OnReplace(func(e ecs.Entity) { h.builder.makeRoom(e, t) })
	store.OnRemove(func(e ecs.Entity) {
		if t.awaitingAdd[e] {
			delete(t.awaitingAdd, e)
		} else if isSet(c.onRemove) {
			h.reporter.guard(h.owner.label, "removing "+c.key, func() { _ = c.call(c.onRemove, e, pointerTo(store.Get(e))) }) // it has no result
		}
	})
}
