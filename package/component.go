package pack

import (
	"fmt"
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Component describes a component type to scenes, scripts and editors. Only Key is required.
// Fields go by their json tag, or else by their name in snake_case.
type Component[T any] struct {
	Key string
	Doc string
	// Default gives the fields that a file or script leaves out.
	Default T
	// Requires lists the keys of components that the entity must also have.
	Requires []string
	// CheckChange refuses a bad value that a script or an editor writes, before OnChange sees it. It must change nothing,
	// since it is also given values that are only being tried: a tween's target is refused at the call that starts the tween.
	CheckChange func(e ecs.Entity, c *T) error
	// OnAdd runs when the entity is whole, however the component was added. An error takes it off again.
	// Like any pointer to a component, c is good only until the next spawn, destroy, add or remove.
	OnAdd func(e ecs.Entity, c *T) error
	// OnChange runs after a script or an editor writes to the component. An error undoes the write.
	OnChange func(e ecs.Entity, c *T) error
	// WriteThrough suits a component that sets up something else. Each such write, once it has been accepted, is
	// also made to the value that this returns, whose other fields stay as they are.
	WriteThrough func(e ecs.Entity) *T
	// OnRemove runs before a component whose OnAdd succeeded is removed, or its entity destroyed.
	OnRemove func(e ecs.Entity, c *T)
}

// ComponentInfo describes a registered component, for tools.
type ComponentInfo struct {
	Key, Doc, Package string
	Requires          []string
	Default           reflect.Value // a copy
	// Of returns an entity's component itself, to read without a copy, or the zero Value if it has none.
	// It is nil for a component that a script has declared: read that with [Host.Field].
	Of func(e ecs.Entity) reflect.Value
}

// Register makes a component type known by a key, and returns its store.
func Register[T any](h *Host, c Component[T]) *ecs.Store[T] {
	h.register(ecs.AnyStoreOf[T](h.world), &untypedComponent{
		key: c.Key, doc: c.Doc, requires: c.Requires, defaultValue: &c.Default,
		checkChange: c.CheckChange, onAdd: c.OnAdd, onChange: c.OnChange, onRemove: c.OnRemove, writeThrough: c.WriteThrough,
		call: func(callback any, e ecs.Entity, pointer any) error {
			component, _ := pointer.(*T)
			if onRemove, ok := callback.(func(ecs.Entity, *T)); ok {
				onRemove(e, component)
				return nil
			}
			return callback.(func(ecs.Entity, *T) error)(e, component)
		},
	})
	return ecs.StoreOf[T](h.world)
}

// Components describes every registered component, in the order of registering.
func (h *Host) Components() []ComponentInfo { return h.components.infos() }

// ComponentsOf returns the keys of an entity's registered components, in the order of registering.
func (h *Host) ComponentsOf(e ecs.Entity) []string { return h.components.keysOf(e) }

// Field reads a registered component as plain data: one field, a dotted path such as "position.x", or all of
// it for "". The result is nil if the entity is dead or lacks the component. It is for scripts and tools.
func (h *Host) Field(e ecs.Entity, key, field string) (any, error) {
	data, _, err := h.components.read(e, key, field)
	return data, err
}

// SetField decodes plain data strictly into what [Host.Field] would read. On an error nothing changes.
func (h *Host) SetField(e ecs.Entity, key, field string, data any) error {
	return h.components.edit(e, key, field, data)
}

// AddComponent adds a component by its key, in place of any of that key. fields is plain data, which is laid over the
// component's defaults, or nil.
func (h *Host) AddComponent(e ecs.Entity, key string, fields any) error {
	data, err := script.ValueOf(fields)
	if err != nil {
		return plaindata.At(key, err)
	}
	return h.builder.addComponent(e, key, data)
}

// RemoveComponent takes a component off by its key, unless another on the entity requires it.
func (h *Host) RemoveComponent(e ecs.Entity, key string) error { return h.components.remove(e, key) }

// Need returns the entity's component, or an error that says which is missing. It suits a command's handler.
func Need[T any](h *Host, e ecs.Entity) (*T, error) {
	if c := ecs.Get[T](h.world, e); c != nil {
		return c, nil
	}
	return nil, h.missingComponent(e, reflect.TypeFor[T]())
}

// missingComponent says why an entity has no component of a type.
func (h *Host) missingComponent(e ecs.Entity, goType reflect.Type) error {
	if err := h.Check(e); err != nil {
		return err
	}
	return fmt.Errorf("%s has no component %q", h.Describe(e), h.components.keyOfType(goType))
}
