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

// Set is [Store.Set]. It panics, and changes nothing, if the value cannot be assigned to a component.
func (s AnyStore) Set(e Entity, value reflect.Value) {
	own := reflect.New(s.valueType).Elem() // the value may be another entity's component, which a change may move
	own.Set(value)
	s.setValue(e, own)
}
