package pack

import (
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// replacedComponent is a component that was taken off to make room for another of its type.
type replacedComponent struct {
	addedComponent
	value componentValue
}

// addComponent adds a component from plain data over its defaults, in place of any that the entity has.
func (b *builder) addComponent(e ecs.Entity, key string, data script.Value) error {
	t, err := b.components.lookUp(key)
	if err != nil {
		return err
	}
	if err := b.entities.check(e); err != nil {
		return err
	}
	value, err := t.decodeOver(t.defaults(), data.Plain(), data.Keys)
	if err != nil {
		return plaindata.At(key, err)
	}
	return b.run(func() {
		b.makeRoom(e, t)
		t.put(e, value)
	})
}

// makeRoom removes a component that the current build is about to replace, so that the callbacks of both run.
func (b *builder) makeRoom(e ecs.Entity, t *componentType) {
	job := b.current
	if job == nil || t.awaitingAdd[e] || !t.isOn(e) {
		return
	}
	job.replaced = append(job.replaced, replacedComponent{addedComponent{e, t}, t.copyFrom(e)})
	b.current = nil // what OnRemove does is no part of the build
	defer func() { b.current = job }()
	t.remove(e)
}

// putBack restores the components whose replacements were refused.
func putBack(replaced []replacedComponent) {
	for _, old := range replaced {
		if !old.component.isOn(old.entity) {
			old.component.put(old.entity, old.value)
		}
	}
}

// exportedFields copies a component without its unexported fields.
func exportedFields(component reflect.Value) reflect.Value {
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
