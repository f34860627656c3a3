package pack

import (
	"reflect"

	"github.com/jengine-go/jengine/ecs"
)

// Bag publishes a Go struct to scripts under a name, for Entity.get_custom and Entity.set_custom.
// A field is converted only when it is read. Scripts and scenes may write the fields tagged `script:"write"`.
type Bag[T any] struct {
	Name string
	Doc  string
	// Read returns the entity's bag, or nil if it has none. If Read is nil the bag is the entity's component
	// of type T, which the first write adds.
	Read func(e ecs.Entity) *T
	// OnWrite runs after a field is written. An error undoes the write.
	OnWrite func(e ecs.Entity, bag *T, field string) error
}

// BagInfo describes a typed bag, for tools.
type BagInfo struct {
	Name, Doc, Package string
	Type               reflect.Type
}

// RegisterBag gives a bag's name a type.
func RegisterBag[T any](h *Host, bag Bag[T]) {
	read := bag.Read
	isComponent := read == nil
	if h.givesWay && !isComponent {
		h.failRegistration("the bag %q gives way, so it must be a component, with no Read: older games' entities must lack it", bag.Name)
		return
	}
	if isComponent {
		read = ecs.StoreOf[T](h.world).Get
	}
	err := h.bags.add(&typedBag{
		BagInfo:  BagInfo{Name: bag.Name, Doc: bag.Doc, Package: h.pkg, Type: reflect.TypeFor[T]()},
		givesWay: h.givesWay,
		get:      func(e ecs.Entity) reflect.Value { return reflect.ValueOf(read(e)).Elem() },
		create: func(e ecs.Entity) {
			if isComponent && read(e) == nil {
				ecs.Set(h.world, e, *new(T))
			}
		},
		onWrite: func(e ecs.Entity, field string) error {
			if bag.OnWrite == nil {
				return nil
			}
			return h.reporter.catch(func() error { return bag.OnWrite(e, read(e), field) })
		},
	})
	if err != nil {
		h.failRegistration("%w", err)
	} else if isComponent {
		KeepComponent[T](h, "bag "+bag.Name)
	}
}

// Bags describes the typed bags, in the order of registering.
func (h *Host) Bags() []BagInfo { return h.bags.infos() }

// BagsOf returns the names of an entity's bags, sorted.
func (h *Host) BagsOf(e ecs.Entity) []string { return h.bags.namesOf(e) }

// Custom returns a copy of one field of an entity's bag, or of the whole bag for "". What is absent is nil.
func (h *Host) Custom(e ecs.Entity, bag, field string) (any, error) {
	return h.bags.read(e, bag, field)
}

// SetCustom writes a copy of a value to a field of an entity's bag. In a free bag, nil removes the field.
func (h *Host) SetCustom(e ecs.Entity, bag, field string, value any) error {
	return h.bags.write(e, bag, field, value, nil)
}
