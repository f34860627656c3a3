package pack

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// displacement is a component that was taken off to make room for another of its kind.
type displacement struct {
	addition
	value reflect.Value
}

// displace removes a component that a part is about to replace, so that the callbacks of both run.
func (h *Host) displace(e ecs.Entity, k *kind) {
	b, old := h.building, k.get(e)
	if b == nil || k.waiting[e] || !old.IsValid() {
		return
	}
	b.displaced = append(b.displaced, displacement{addition{e, k}, exported(old)})
	h.building = nil // what OnRemove does is no part of the build
	defer func() { h.building = b }()
	k.remove(e)
}

// restore puts back the components whose replacements were refused.
func (h *Host) restore(displaced []displacement) {
	for _, d := range displaced {
		if !d.kind.get(d.entity).IsValid() {
			d.kind.set(d.entity, d.value)
		}
	}
}

// exported copies a component without its private state, which OnRemove ends and OnAdd makes anew.
func exported(component reflect.Value) reflect.Value {
	out := reflect.New(component.Type()).Elem()
	if out.Kind() != reflect.Struct {
		out.Set(component)
		return out
	}
	for i := range out.NumField() {
		if out.Field(i).CanSet() {
			out.Field(i).Set(component.Field(i))
		}
	}
	return out
}

// removeComponent takes a component off, unless another on the entity requires it.
func (h *Host) removeComponent(e ecs.Entity, key string) error {
	k, err := h.kindOf(key)
	if err != nil {
		return err
	}
	for _, other := range h.kindOrder {
		if slices.Contains(other.Requires, key) && other.get(e).IsValid() {
			return fmt.Errorf("%s: the component %q cannot go while %q requires it", h.Describe(e), key, other.Key)
		}
	}
	k.remove(e)
	return nil
}
