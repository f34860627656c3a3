package pack

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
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
	// OnAdd runs when the entity is whole, however the component was added. An error takes it off again.
	// Like any pointer to a component, c is good only until the next spawn, destroy, add or remove.
	OnAdd func(e ecs.Entity, c *T) error
	// OnChange runs after a script or an editor writes to the component. An error undoes the write.
	OnChange func(e ecs.Entity, c *T) error
	// OnRemove runs before a component whose OnAdd succeeded is removed, or its entity destroyed.
	OnRemove func(e ecs.Entity, c *T)
}

// ComponentInfo describes a registered component, for tools.
type ComponentInfo struct {
	Key, Doc, Package string
	Requires          []string
	Default           reflect.Value // a copy
}

// kind is a registered component without its type.
type kind struct {
	ComponentInfo
	order   int
	get     func(ecs.Entity) reflect.Value // invalid if absent
	set     func(ecs.Entity, reflect.Value)
	remove  func(ecs.Entity)
	added   func(ecs.Entity) error
	changed func(ecs.Entity) error
	waiting map[ecs.Entity]bool // have it, and its OnAdd has not succeeded
}

type components struct {
	kinds     map[string]*kind
	kindOrder []*kind
}

// Register makes a component type known by a key, and returns its store.
func Register[T any](h *Host, c Component[T]) *ecs.Store[T] {
	store := ecs.StoreOf[T](h.world)
	for _, other := range h.kindOrder {
		if other.Key == c.Key || other.Default.Type() == reflect.TypeFor[T]() {
			h.fault("component %q (%s) clashes with %q (%s) of package %s", c.Key, reflect.TypeFor[T](), other.Key, other.Default.Type(), other.Package)
			return store
		}
	}
	if c.Key == "" {
		h.fault("the component %s has no key", reflect.TypeFor[T]())
		return store
	}
	callback := func(fn func(ecs.Entity, *T) error) func(ecs.Entity) error {
		return func(e ecs.Entity) error {
			if fn == nil {
				return nil
			}
			return h.attempt(func() error { return fn(e, store.Get(e)) })
		}
	}
	k := &kind{
		ComponentInfo: ComponentInfo{c.Key, c.Doc, h.pkg, c.Requires, codec.Clone(reflect.ValueOf(&c.Default).Elem())},
		order:         len(h.kindOrder),
		get:           func(e ecs.Entity) reflect.Value { return reflect.ValueOf(store.Get(e)).Elem() },
		set: func(e ecs.Entity, v reflect.Value) {
			value, _ := reflect.TypeAssert[T](v)
			store.Set(e, value)
		},
		remove:  store.Remove,
		added:   callback(c.OnAdd),
		changed: callback(c.OnChange),
		waiting: map[ecs.Entity]bool{},
	}
	if h.kinds == nil {
		h.kinds = map[string]*kind{}
	}
	h.kinds[c.Key], h.kindOrder = k, append(h.kindOrder, k)
	if c.OnAdd == nil && c.OnRemove == nil && len(c.Requires) == 0 {
		return store
	}
	store.OnAdd(func(e ecs.Entity) { h.arriving(e, k) })
	store.OnReplace(func(e ecs.Entity) { h.displace(e, k) })
	store.OnRemove(func(e ecs.Entity) {
		if k.waiting[e] {
			delete(k.waiting, e)
		} else if c.OnRemove != nil {
			h.guard("removing "+c.Key, func() { c.OnRemove(e, store.Get(e)) })
		}
	})
	return store
}

func (h *Host) arriving(e ecs.Entity, k *kind) {
	k.waiting[e] = true
	note := func() { h.building.added = append(h.building.added, addition{e, k}) }
	if h.building != nil {
		note()
	} else if err := h.construct(note); err != nil { // it was set straight on the world
		h.Report(err)
	}
}

// admit checks what a new component requires, and runs its OnAdd.
func (h *Host) admit(e ecs.Entity, k *kind) (err error) {
	if !k.waiting[e] {
		return nil
	}
	for _, key := range k.Requires {
		if needed := h.kinds[key]; needed == nil || !needed.get(e).IsValid() {
			err = fmt.Errorf("it requires the component %q", key)
		}
	}
	if err == nil {
		err = k.added(e)
	}
	if err != nil {
		err = fmt.Errorf("%s: component %q: %w", h.Describe(e), k.Key, err)
		k.remove(e)
	}
	delete(k.waiting, e)
	return err
}

// Components describes every registered component, in the order of registering.
func (h *Host) Components() []ComponentInfo {
	infos := make([]ComponentInfo, len(h.kindOrder))
	for i, k := range h.kindOrder {
		infos[i] = k.ComponentInfo
		infos[i].Default = codec.Clone(k.Default)
	}
	return infos
}

// ComponentsOf returns the keys of an entity's registered components, in the order of registering.
func (h *Host) ComponentsOf(e ecs.Entity) []string {
	var keys []string
	for _, k := range h.kindOrder {
		if k.get(e).IsValid() {
			keys = append(keys, k.Key)
		}
	}
	return keys
}

func (h *Host) kindOf(key string) (*kind, error) {
	if k := h.kinds[key]; k != nil {
		return k, nil
	}
	return nil, fmt.Errorf("unknown component %q%s", key, plaindata.Hint(key, slices.Collect(maps.Keys(h.kinds))))
}

// Field reads a registered component as plain data: one field, a dotted path such as "position.x", or all of
// it for "". The result is nil if the entity is dead or lacks the component. It is for scripts and tools.
func (h *Host) Field(e ecs.Entity, key, field string) (any, error) {
	k, err := h.kindOf(key)
	if err != nil {
		return nil, err
	}
	return codec.Read(k.get(e), field)
}

// SetField decodes plain data strictly into what [Host.Field] would read. On an error nothing changes.
func (h *Host) SetField(e ecs.Entity, key, field string, data any) error {
	k, err := h.kindOf(key)
	if err = cmp.Or(err, h.Check(e)); err != nil {
		return err
	}
	value := k.get(e)
	if !value.IsValid() {
		return fmt.Errorf("%s has no component %q", h.Describe(e), key)
	}
	before := reflect.New(value.Type()).Elem()
	before.Set(value)
	if err := codec.Write(value, field, data); err != nil {
		return plaindata.At(key, err)
	}
	if err := k.changed(e); err != nil {
		k.set(e, before)
		return plaindata.At(key, err)
	}
	return nil
}

// addComponent adds a component from plain data over its defaults, in place of any that the entity has.
func (h *Host) addComponent(e ecs.Entity, key string, data any) error {
	k, err := h.kindOf(key)
	if err = cmp.Or(err, h.Check(e)); err != nil {
		return err
	}
	value, err := overlay(k.Default, data)
	if err != nil {
		return plaindata.At(key, err)
	}
	return h.construct(func() {
		h.displace(e, k)
		k.set(e, value)
	})
}

// overlay returns a copy of base with data, if any, decoded over it.
func overlay(base reflect.Value, data any) (reflect.Value, error) {
	value := codec.Clone(base)
	if data == nil {
		return value, nil
	}
	return value, codec.DecodeComponent(data, value)
}

// Need returns the entity's component, or an error that says which is missing. It suits a command's handler.
func Need[T any](h *Host, e ecs.Entity) (*T, error) {
	if c := ecs.Get[T](h.world, e); c != nil {
		return c, nil
	}
	key := reflect.TypeFor[T]().String()
	for _, k := range h.kindOrder {
		if k.Default.Type() == reflect.TypeFor[T]() {
			key = k.Key
		}
	}
	return nil, cmp.Or(h.Check(e), fmt.Errorf("%s has no component %q", h.Describe(e), key))
}
