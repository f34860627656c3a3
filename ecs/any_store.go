package ecs

import "reflect"

// AnyStore is a [Store] for tools that know its type only by reflection.
type AnyStore struct{ *column }

// AnyStoreOf returns the world's store for T, without its type.
func AnyStoreOf[T any](w *World) AnyStore { return AnyStore{&StoreOf[T](w).column} }

// Type returns the type of the components.
func (s AnyStore) Type() reflect.Type { return s.valueType }

// Get returns the entity's component itself, which can be set, or the zero Value if it has none or is dead.
func (s AnyStore) Get(e Entity) reflect.Value { return s.current(e) }

// Set is [Store.Set]. It panics if the value has another type. To give an entity another's component, pass a copy of that:
// like any change, Set may move the components in the world.
func (s AnyStore) Set(e Entity, value reflect.Value) {
	if value.Type() != s.valueType {
		panic("ecs: a store of " + s.valueType.String() + " cannot hold a " + value.Type().String())
	}
	s.setValue(e, value)
}
